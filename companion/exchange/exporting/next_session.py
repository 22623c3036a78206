"""The next session, for a table with no laptop: one page of figures, and then the story so far."""

from collections import Counter
from collections.abc import Iterator, Sequence

from companion.campaign.core import due
from companion.campaign.core.reader import Reader
from companion.campaign.holy_water.vials import vial_lots
from companion.campaign.journal import notes, reminders, sessions
from companion.campaign.monsters.pins import pinned_monsters
from companion.campaign.party.sheet import Sheet, sheet
from companion.exchange.core.document import (
    Block,
    Bullets,
    Columns,
    Document,
    Figures,
    PageBreak,
    Prose,
    Ruled,
    part,
)
from companion.exchange.core.markup import written
from companion.exchange.exporting.party import fighting_table, service_table
from companion.exchange.exporting.session_news import dated
from companion.exchange.exporting.sheets import dateline, spells, traits
from companion.exchange.monsters.stat_lines import one_line
from companion.rules.core.calendar import WEEK, moon_phase
from companion.rules.core.prose import link_to
from companion.rules.core.words import count
from companion.rules.party.hit_dice import HIT_POINTS
from companion.rules.party.prowess import SKILLS
from companion.store.journal.notes import NoteKind

LOOKS_AHEAD = 2 * WEEK
MOST_DUE = 8


def next_session_sheet(reader: Reader, heroes: Sequence[int]) -> Document:
    """The page for the next session.

    For the characters expected, and the retainers who go with them.
    """
    followers = [one.id for one in sessions.followers(reader) if one.leader_id in heroes]
    party = [sheet(reader, person_id) for person_id in dict.fromkeys([*heroes, *followers])]
    fighting = fighting_table(party, reader.rules, hit_points=reader.rules[HIT_POINTS] != "session")
    minded = [[who.name, "; ".join(things)] for who in party if (things := [*_mind(reader, who)])]
    blocks = [
        *part("In a fight", fighting),
        *part("Retainers", service_table(reader, party)),
        *part("To keep in mind", Figures(["Who", "What"], minded, words=2)),
        *part("Last rolled", Bullets(_last_rolled(reader))),
        *part("Coming up", Bullets(_coming_up(reader))),
        Columns(
            [
                part("Treasure found", Ruled(5)),
                part("Days out, deaths, drains and loyalties", Ruled(5))
                if reader.for_referee
                else part("Notes", Ruled(5)),
            ]
        ),
    ]
    if story := _story(reader):
        blocks += [PageBreak(), *story]
    latest = sessions.find_session(reader)
    number = latest.number if latest and latest.ended is None else sessions.next_number(reader)
    subtitle = f"{dateline(reader)} · {moon_phase(reader.now)} moon"
    return Document(f"Session {number}", subtitle, blocks, dense=True, one_page=True)


def _story(reader: Reader) -> list[Block]:
    """The last recap, the open threads, and whatever is pinned."""
    last = sessions.find_session(reader)
    if last and last.ended is None and (before := sessions.previous(reader, last.id)):
        last = sessions.session_page(reader, before)
    blocks = part("Last time", written(reader, last.notes)) if last else []
    threads = (one for one in notes.notes(reader, NoteKind.THREAD) if not one.closed)
    lines = (
        f"- {link_to(one.title)}{' (secret)' if one.secret else ''} {_first_line(one.text)}"
        for one in threads
    )
    blocks += part("Open threads", written(reader, "\n".join(lines)))
    for note in notes.pinned_notes(reader):
        body = written(reader, note.text or link_to(note.title))
        blocks += part(note.title, body, secret=note.secret)
        blocks += part("The truth of it", written(reader, note.truth), secret=True)
    for monster in pinned_monsters(reader):
        block = monster.block
        line = Prose(one_line(block, reader.rules, named=False, special=False))
        blocks += part(
            block.name, line, traits(block, reader.rules), written(reader, block.notes), secret=True
        )
    return blocks


def _first_line(text: str) -> str:
    """A note's first line, with any secret passage that runs on from it closed."""
    line = text.partition("\n")[0]
    return f"{line}%%" if line.count("%%") % 2 else line


def _mind(reader: Reader, who: Sheet) -> Iterator[str]:
    yield from map(str, who.luck)
    if who.drained:
        yield f"{count(who.drained, 'level')} drained"
    if who.skills:
        yield ", ".join(f"{SKILLS[key].lower()} {s.value}%" for key, s in who.skills.items())
    if turns := [f"{undead.lower()} {n}" for undead, n in who.turning.items() if n != "N"]:
        yield f"turns {', '.join(turns)}"
    for level, slots, known in spells(reader, who).rows:
        yield f"spells of {level.lower()} ({slots})" + (known and f": {known}")
    vials: Counter[str] = Counter()
    for lot in vial_lots(reader):
        if lot.bearer_id == who.id and not lot.lapsed:
            vials[f" (truly {lot.truth.nature})" if lot.truth else ""] += lot.vials
    yield from (f"{count(n, 'vial')} of holy water{truth}" for truth, n in vials.items())


def _last_rolled(reader: Reader) -> list[str]:
    """How the weather, the town and the factions stand."""
    return [
        f"{one.text}{' (secret)' if one.secret else ''}: {one.latest}"
        for one in reminders.reminders(reader)
        if one.latest
    ][:MOST_DUE]


def _coming_up(reader: Reader) -> list[str]:
    soon = [one for one in due.dues(reader, reader.now + LOOKS_AHEAD) if not one.routine]
    lines = [dated(reader, d) for d in soon[:MOST_DUE]]
    return lines + ([f"And {len(soon) - MOST_DUE:,} more."] if len(soon) > MOST_DUE else [])
