"""The session report: what the players will ask about, short enough to read on a phone."""

from collections.abc import Iterator, Sequence

from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.events import Section
from companion.campaign.core.reader import Reader
from companion.campaign.corrections.errata import errata
from companion.campaign.journal import sessions
from companion.campaign.journal.awards import PartyAwarded
from companion.campaign.journal.doings import Did
from companion.campaign.journal.reporting import ReportPart, reported_parts
from companion.campaign.journal.revealing import learned
from companion.campaign.journal.sessions import SessionPage
from companion.exchange.core.document import (
    Block,
    Bullets,
    Document,
    Figures,
    Markup,
    Node,
    Prose,
    part,
)
from companion.exchange.core.markup import written
from companion.exchange.exporting.report_words import corrections, doings, in_short, is_news
from companion.exchange.exporting.session_news import (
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

MOST_COMING_UP = 3

_PARTS = {
    Section.TREASURE: ReportPart.TREASURE,
    Section.DEEDS: ReportPart.DEEDS,
    Section.MONSTERS: ReportPart.DEEDS,
    Section.LEVELS: ReportPart.FORTUNES,
    Section.DEATHS: ReportPart.FORTUNES,
}


def session_report(reader: Reader, number: int | None = None) -> Document:
    """The report of a session and its downtime, by default the latest."""
    session = reported(reader, number)
    lines = standing_lines(reader, session.id)
    earlier = standing_lines(reader, sessions.previous(reader, session.id), play=False)
    news = _news(lines)
    told = learned(reader, session.id)
    parts: dict[ReportPart, list[Block]] = {
        **{one: [Bullets([in_short(line) for line in news[one]])] for one in _PARTS.values()},
        ReportPart.LEARNED: [written(reader, "\n".join(_item(one.text) for one in told))],
        ReportPart.EXPERIENCE: [_experience(reader, session, lines, earlier)],
        ReportPart.TOWN: [_paragraphs(news[ReportPart.TOWN] + arrears(lines))],
        ReportPart.EARLIER: [_paragraphs([*filter(_outlasts, earlier), *arrears(earlier)])],
        ReportPart.CORRECTIONS: [Bullets(list(corrections(errata(reader, session.id))))],
        ReportPart.COMING: [Bullets(coming_up(reader, session).items[:MOST_COMING_UP])],
    }
    blocks: list[Block] = [Prose(opening(reader, session, lines))]
    for one in reported_parts(reader):
        if one is ReportPart.RECAP:
            blocks += part("What happened", written(reader, session.notes))
        else:
            blocks += part(one.value, *parts[one])
    if reader.for_referee:
        blocks += _secrets(reader, session, lines)
    return Document(session.heading, subtitle(reader, session), blocks, one_page=True)


def _news(lines: Sequence[ChronicleLine]) -> dict[ReportPart, list[ChronicleLine]]:
    """The public news, by the part that tells it. An award tells of its own fights."""
    awards = (line.event for line in lines if isinstance(line.event, PartyAwarded))
    awarded = {fight for award in awards for fight in award.fights}
    news: dict[ReportPart, list[ChronicleLine]] = {one: [] for one in ReportPart}
    for line in lines:
        if is_news(line) and not line.event.secret and line.id not in awarded:
            news[_PARTS.get(line.event.section, ReportPart.TOWN)].append(line)
    return news


def _outlasts(line: ChronicleLine) -> bool:
    """Whether a line of the last downtime is worth telling, in case it missed the last report."""
    told = line.event.announced or isinstance(line.event, Did)
    return told and is_news(line) and not line.event.secret


def _item(markdown: str) -> str:
    return "- " + markdown.strip().replace("\n", "\n  ")


def _paragraphs(lines: Sequence[ChronicleLine]) -> Markup:
    """A paragraph for each person, led by their name, since a player looks for their own."""
    theirs: dict[str, list[ChronicleLine]] = {}
    loose = []
    for line in lines:
        names = map(line.context.name, line.context.people)
        if doers := [name for name in names if line.words.startswith(name)]:
            theirs.setdefault(max(doers, key=len), []).append(line)
        else:
            loose.append(in_short(line))
    paragraphs = [
        (Node("strong", children=(Node("text", name),)), Node("text", doings(name, own)))
        for name, own in theirs.items()
    ]
    rest = [(Node("text", " ".join(loose)),)] if loose else []
    return Markup(tuple(Node("p", children=one) for one in [*paragraphs, *rest]))


def _experience(
    reader: Reader,
    session: SessionPage,
    lines: Sequence[ChronicleLine],
    earlier: Sequence[ChronicleLine],
) -> Figures:
    """The XP of everyone who has earned any, in this session or the downtime before it."""
    periods = {"Last downtime": tallies(earlier), "This session": tallies(lines)}
    earned = {
        header: {person: one.earned for person, one in period.items() if one.earned}
        for header, period in periods.items()
        if any(one.earned for one in period.values())
    }
    earners = [person for period in earned.values() for person in period]
    rows = []
    for person in dict.fromkeys([*(one for one in session.people if one in earners), *earners]):
        if standing := xp_after(reader, person, session):
            gains = [whole_xp(one[person]) if person in one else "" for one in earned.values()]
            rows.append([reader.name(person), *(g.removesuffix(" XP") for g in gains), *standing])
    return Figures(["Who", *earned, "Total", "Next level"], rows)


def _secrets(
    reader: Reader, session: SessionPage, lines: Sequence[ChronicleLine]
) -> Iterator[Block]:
    """What only the referee's copy has. The secret rolls are too many for it."""
    unseen = [one for one in lines if one.event.secret and one.event.section is not Section.ROLLS]
    yield from part("Referee's notes", written(reader, session.referee_notes), secret=True)
    yield from part("Behind the screen", Bullets([sentence(one) for one in unseen]), secret=True)
    yield from vials_part(reader, session)
    yield from loyalty_part(reader, session)
