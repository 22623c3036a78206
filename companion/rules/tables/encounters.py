"""Tables for an encounter that are made from a campaign's own rules: the meeting, and people."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import groupby, product

from companion.rules.core.rulebook import Rulebook
from companion.rules.party.classes import CLASSES, keyed
from companion.rules.screen.checks import FOE_SURPRISED, IN_SIX, reaction
from companion.rules.tables.model import Method, RandomTable, TableRow
from companion.rules.tables.npcs import Calling, calling_named, npc
from companion.rules.tables.phrases import literal
from companion.rules.tables.results import Part
from companion.rules.tables.rolling import Pieces, Procedure, Roller
from companion.rules.tables.spans import Span

MEETING = "meeting"  # the tag of a table that says how foes are met, which a room's key leaves out
MAGIC_PERCENT_A_LEVEL = 5

_TAG = "from the house rules"
_USUAL_SURPRISE = 2  # in six
_SURPRISES = {
    (False, False): "Neither side is surprised",
    (True, False): "The party is surprised",
    (False, True): "They are surprised",
    (True, True): "Both sides are surprised",
}
# The tables that someone has a chance at, by the class that they play as.
_MAGIC = {
    "fighter": ("Magic sword", "Magic plate", "Magic shield"),
    "magic-user": ("Wand or staff", "Magic ring", "Miscellaneous magic"),
    "cleric": ("Magic blunt weapon", "Magic plate", "Magic shield"),
    "thief": ("Magic sword", "Magic ring"),
}
_ROLLED_LEVEL = re.compile(r"level (\d{1,2}d[1-9]\d?(?:\+\d{1,2})?) (.+)", re.IGNORECASE)


@lru_cache(maxsize=2)
def meeting_tables(rules: Rulebook) -> tuple[RandomTable, ...]:
    """Surprise and distance, underground and outdoors, and a monster's reaction."""
    return (
        _meeting("Meeting underground", "2d4x10 feet", "1d3x10 feet", rules),
        _meeting("Meeting outdoors", "4d6x10 yards", "1d3x10 yards", rules),
        _reactions(rules),
    )


def _meeting(name: str, far: str, near: str, rules: Rulebook) -> RandomTable:
    sixths = {row.key: row.usual for row in rules[IN_SIX]}
    ours, theirs = (sixths.get(key, _USUAL_SURPRISE) for key in ("surprised", FOE_SURPRISED))
    rows = []
    for party, foes in product((False, True), repeat=2):
        if weight := (ours if party else 6 - ours) * (theirs if foes else 6 - theirs):
            words = f"{_SURPRISES[party, foes]}, at {near if party or foes else far}"
            rows.append(TableRow((rf"\n{words}. Reaction: [Monster reaction].",), weight=weight))
    note = f"Surprise follows “{IN_SIX.label}” in House rules."
    return RandomTable(name, tuple(rows), tags=(_TAG, MEETING, "part"), note=note)


def _reactions(rules: Rulebook) -> RandomTable:
    rows = []
    for words, alike in groupby(range(2, 13), partial(reaction, rules=rules)):
        totals = list(alike)
        rows.append(TableRow((literal(words),), Span(totals[0], totals[-1])))
    return RandomTable("Monster reaction", tuple(rows), Method.RANGE, "2d6", tags=(_TAG, MEETING))


def people(rules: Rulebook) -> Iterator[Procedure]:
    """One procedure for each class, as an example of the names that `person_named` answers to."""
    for one in rules[CLASSES]:
        if found := person_named(f"Level 1d8 {one.label.lower()}", rules):
            yield found


def person_named(name: str, rules: Rulebook) -> Procedure | None:
    """The procedure for a name such as "Hero", "Level 5 cleric" or "Level 1d4+2 thief"."""
    rolled = _ROLLED_LEVEL.fullmatch(name)
    if not (calling := calling_named(f"level 1 {rolled[2]}" if rolled else name, rules)):
        return None

    def roll(roller: Roller) -> tuple[Pieces, None]:
        level = max(roller.dice(rolled[1]).natural, 1) if rolled else calling.level
        return list(_person(calling._replace(level=level), rules, roller)), None

    note = (
        "Someone with a name, gear and spells. Any row can ask for one, as [Hero], [Level 5 cleric]"
        f" or [2 Level 1d4 thief]. Each has {MAGIC_PERCENT_A_LEVEL}% a level of each kind of magic"
        " item for their class.\nRuling: their scores are average, they wear their class's best"
        " kit, and the first spell of each level is one for a fight."
    )
    return Procedure(name, roll, (_TAG, "people"), note)


def _person(calling: Calling, rules: Rulebook, roller: Roller) -> Iterator[str | Part]:
    """Their words, which `foes.py` reads back as the same person."""
    block, one = npc(calling, rules, roller.rng), keyed(CLASSES, calling.class_key, rules)
    chance = MAGIC_PERCENT_A_LEVEL * block.level
    lucky = [table for table in _MAGIC[one.plays_as] if roller.rng.randint(1, 100) <= chance]
    yield f"{block.name} "
    yield roller.table("Given name")
    yield f" (level {block.level} {one.label.lower()}"
    yield f" of {block.alignment}" if block.alignment else ""
    yield f"; {', '.join(block.gear).lower()}" if block.gear else ""
    yield f"; spells: {', '.join(block.spells)}" if block.spells else ""
    for number, table in enumerate(lucky):
        yield ", " if number else "; magic: "
        yield roller.table(table)
    yield ")"
