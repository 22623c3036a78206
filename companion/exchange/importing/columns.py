"""What a column can mean, and the headings that referees give it."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache, lru_cache

from companion.campaign.core.search import folded
from companion.rules.party.classes import ABILITIES

NOTES = "notes"
LEFT_OUT = ""
STRAY = "stray"  # past the end of the header
MANY = (NOTES, "referee_notes", "gear", "recovered_gp", "ordinary_gp")  # from several columns


class TableKind(StrEnum):
    """Whether a table holds people or monsters."""

    PEOPLE = "people"
    MONSTERS = "monsters"


# A key, then its label and its other spellings. The key and the label are spellings too.
_SHARED = {
    "hit_dice": "Hit dice: hd",
    "ac": "Armour class: armorclass dac",
    "aac": "Ascending AC: ascendingarmorclass ascendingarmourclass",
    NOTES: "Notes: note comments comment remarks description",
}
_COLUMNS = {
    TableKind.PEOPLE: {
        "name": "Name: character characters pc pcs charactername charname char pcname names hero"
        " adventurer playercharacter retainer retainername henchman hireling fullname",
        "player": "Player: playedby playername playersname owner",
        "class": "Class: cls classlevel classlvl classandlevel characterclass raceclass profession",
        "race": "Race: species ancestry kindred kin",
        "level": "Level: lvl lv lev currentlevel",
        "xp": "XP: exp experience experiencepoints xps totalxp xptotal currentxp",
        "xp_percent": "XP bonus: xpbonuspercent percentxp bonus bonuspercent xpmod xpmodifier"
        " expbonus exppercent primerequisitebonus experiencebonus",
        "recovered_gp": "Recovered money: recovered recoveredgold goldrecovered gprecovered",
        "ordinary_gp": "Ordinary money: ordinary ordinarygold goldordinary gpordinary gold gp"
        " goldpieces money cash coins purse wealth sp silver cp copper ep electrum pp platinum",
        "living": "Living: upkeep lifestyle standardofliving livingstandard",
        **{key: f"{name}: {name[0]}".rstrip("C") for key, name in ABILITIES.items()},
        "hp": "Hit points: hits currenthp hps",
        "max_hp": "Most hit points: maxhp hpmax maxhitpoints",
        "drained": "Levels drained:",
        "status": "Status:",
        "second_class": "Second class:",
        "second_xp": "Second XP:",
        "is_retainer": "A retainer:",
        "employer": "Employer: employedby hiredby master boss serves retainerof",
        "job": "Job: type role occupation",
        "wage": "Wage: wages pay salary",
        "share": "Share: shares treasureshare",
        "troops": "Troops:",
        "loyalty": "Loyalty:",
        "gear": "Gear: equipment items inventory possessions weapon weapons armor armour",
        "stat_line": "Stat line: stats",
        **_SHARED,
        "referee_notes": "Referee's notes: dmnotes gmnotes dmsnotes gmsnotes secret secrets morale"
        " ml",
    },
    TableKind.MONSTERS: {
        "name": "Name: monster monsters creature monstername",
        "move": "Move: mv movement speed",
        "fly": "Flying move: flying",
        "attacks": "Attacks: attack att atk at noofattacks",
        "damage": "Damage: dmg dam",
        "morale": "Morale: ml",
        "size": "Size:",
        "traits": "Traits: special abilities",
        "swarm": "Swarm:",
        "drain": "Drain:",
        "magical": "Magical:",
        "undead": "Undead:",
        "appearing": "Number appearing: na noappearing noenc",
        "lair_percent": "In lair: percentinlair lair",
        "treasure": "Treasure type: tt hoardclass",
        "extra_gold": "Extra gold: extragp",
        "tags": "Tags:",
        "revealed": "Revealed:",
        **_SHARED,
    },
}
_ONLY_PEOPLE = {"class", "player", "race", "employer", "wage", "str", "cha", "living"}


@lru_cache(maxsize=1_024)  # every row asks for every class and title
def bare(text: str) -> str:
    """A heading. Without case, accents, spaces or marks."""
    return re.sub(r"[\W_]", "", folded(text).replace("%", "percent"))


def labels(kind: TableKind) -> dict[str, str]:
    """What to call each meaning, by its key."""
    return {key: words.partition(":")[0] for key, words in _COLUMNS[kind].items()}


@cache
def _spellings(kind: TableKind) -> dict[str, str]:
    return {
        bare(spelling): key
        for key, words in _COLUMNS[kind].items()
        for label, _, others in [words.partition(":")]
        for spelling in (key, label, *others.split())
    }


def meaning(header: str, kind: TableKind) -> str | None:
    """What a heading means. A unit in brackets makes no difference."""
    known, header = _spellings(kind), header[:80]
    return known.get(bare(header)) or known.get(bare(header.partition("(")[0]))


def known_meanings(headers: Iterable[str], kind: TableKind) -> set[str]:
    """The meanings among those headings."""
    return {key for header in headers if (key := meaning(header, kind))}


def kind_of(headers: Sequence[str]) -> TableKind:
    """Whether those headings are of people or of monsters."""
    people = known_meanings(headers, TableKind.PEOPLE)
    monstrous = "hit_dice" in people and not people & _ONLY_PEOPLE
    return TableKind.MONSTERS if monstrous else TableKind.PEOPLE


def meanings(headers: Sequence[str], kind: TableKind) -> list[str]:
    """A meaning for each heading.

    Columns that we do not know go to the notes, and so does the second of a kind.
    """
    keys, names = [meaning(header, kind) or NOTES for header in headers], [*map(bare, headers)]
    if "name" in names and {"character", "pc", "charactername"} & set(names):
        keys[names.index("name")] = NOTES if "player" in keys else "player"  # not the character's
    return [key if key in MANY or key not in keys[:at] else NOTES for at, key in enumerate(keys)]
