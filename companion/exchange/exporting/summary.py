"""A session in full detail. What is posted to the players is the shorter `session_report`."""

from collections.abc import Iterator, Sequence

from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.events import Section
from companion.campaign.core.reader import Reader
from companion.campaign.journal import sessions
from companion.campaign.journal.sessions import SessionPage
from companion.campaign.treasury.hoards import HoardSplit
from companion.exchange.core.document import Block, Bullets, Document, Figures, Prose, part
from companion.exchange.core.markup import written
from companion.exchange.exporting.session_news import (
    Tally,
    arrears,
    coming_up,
    opening,
    reported,
    sentence,
    standing_lines,
    subtitle,
    tallies,
    whole_xp,
    xp_after,
)
from companion.exchange.holy_water import vials_part
from companion.exchange.retainers import loyalty_part
from companion.exchange.treasury.summary import savings_part
from companion.rules.core.money import show_gp
from companion.rules.core.words import listing
from companion.store.core.ledger import PARTY

# What subjects add at the end, in order. Each minds `reader.audience`.
SUMMARY_PARTS = (savings_part, vials_part, loyalty_part)

_LAID_OUT = (
    Section.DEEDS,
    Section.TREASURE,
    Section.SPENDING,
    Section.UPKEEP,
    Section.ROLLS,
    Section.BOOKS,
)


def summary(reader: Reader, number: int | None = None, *, recap: bool = True) -> Document:
    """Everything about a session and its downtime, by default the latest."""
    session = reported(reader, number)
    lines = standing_lines(reader, session.id)

    def told(section: Section) -> Bullets:
        more = arrears(lines) if section is Section.RETAINERS else []
        return _bullets([line for line in lines if line.event.section is section] + more)

    blocks: list[Block] = [Prose(opening(reader, session, lines))]
    blocks += part(Section.DEEDS.value, written(reader, session.notes), told(Section.DEEDS))
    blocks += part(Section.TREASURE.value, *_treasure(reader, lines))
    blocks += part("Spending and experience", _spending(lines), _earnings(reader, session, lines))
    for section in Section:
        if section not in _LAID_OUT:
            blocks += part(section.value, told(section))
    if recap:
        blocks += part("Before this session", _downtime_before(reader, session))
    blocks += part("Coming up", coming_up(reader, session))
    for extra in SUMMARY_PARTS:
        blocks += extra(reader, session)
    if reader.for_referee:
        blocks += part("Referee's notes", written(reader, session.referee_notes), secret=True)
        blocks += part(Section.BOOKS.value, told(Section.BOOKS), secret=True)
    return Document(session.heading, subtitle(reader, session), blocks)


def _bullets(lines: Sequence[ChronicleLine]) -> Bullets:
    return Bullets([sentence(line) for line in lines])


def _treasure(reader: Reader, lines: Sequence[ChronicleLine]) -> Iterator[Block]:
    others = []
    for line in lines:
        if isinstance(hoard := line.event, HoardSplit):
            paid = [
                (reader.name(owner), line.context.money(owner)) for owner in line.context.people
            ]
            paid += [*hoard.outsiders, (reader.name(PARTY), line.context.money(PARTY))]
            yield Prose(f"{hoard.name or 'The haul'}: {listing(hoard.finds)}.")
            yield Figures(["Who", "Share"], [[name, show_gp(got)] for name, got in paid if got])
        elif line.event.section is Section.TREASURE:
            others.append(line)
    yield _bullets(others)


def _spending(lines: Sequence[ChronicleLine]) -> Bullets:
    """The lines of spending. Each person's together, since a player looks for their own."""
    theirs: dict[str, list[ChronicleLine]] = {}
    for line in lines:
        if line.event.section is Section.SPENDING:
            theirs.setdefault(line.context.who, []).append(line)
    return _bullets([line for one in theirs.values() for line in one])


def _earnings(reader: Reader, session: SessionPage, lines: Sequence[ChronicleLine]) -> Figures:
    totals, rows = tallies(lines), []
    for person_id in dict.fromkeys([*session.people, *totals]) if totals else ():
        if standing := xp_after(reader, person_id, session):
            spent, earned, _ = totals.get(person_id, Tally())
            figures = [show_gp(spent) if spent else "", whole_xp(earned) if earned else ""]
            rows.append([reader.name(person_id), *figures, *standing])
    return Figures(["Who", "Spent", "Earned", "Total XP", "Next level at"], rows)


def _downtime_before(reader: Reader, session: SessionPage) -> Bullets:
    """The downtime before a session.

    In brief: much of it arrives after the previous summary has been posted.
    """
    downtime = standing_lines(reader, sessions.previous(reader, session.id), play=False)
    spending = [
        f"{reader.name(person)} {_in_brief(tally)}."
        for person, tally in tallies(downtime).items()
        if tally.spent
    ]
    news = _bullets([line for line in downtime if line.event.announced] + arrears(downtime))
    return Bullets([*spending, *news.items])


def _in_brief(tally: Tally) -> str:
    words, otherwise = f"spent {show_gp(tally.spent)}", tally.earned - tally.by_spending
    if tally.by_spending > 0:
        words += f", for {whole_xp(tally.by_spending).lstrip('+')}"
    if otherwise > 0:
        words += f", and earned {whole_xp(otherwise).lstrip('+')} in other ways"
    return words
