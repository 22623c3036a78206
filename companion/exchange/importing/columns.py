"""What a column can mean, and the headings that referees give it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cache, lru_cache

from companion.campaign.core.search import folded
from companion.rules.core.money import COIN
from companion.rules.core.words import quoted
from companion.rules.party.classes import ABILITIES

NOTES = "notes"
REFEREE_NOTES = "referee_notes"
LEFT_OUT = ""
STRAY = "stray"  # past the end of the header
HIDDEN = " (hidden)"  # after the heading of a column that its workbook hides
MONEY = ("recovered_gp", "ordinary_gp")
AMOUNTS = ("xp", "bank", *MONEY)
MANY = (NOTES, REFEREE_NOTES, "gear", *MONEY)  # from several columns
OURS = ({"xp_percent", "recovered_gp"}, {"lair_percent", "extra_gold"})  # in our own exports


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
        "alignment": "Alignment: al align",
        "level": "Level: lvl lv lev currentlevel",
        "xp": "XP: exp experience experiencepoints xps totalxp xptotal currentxp",
        "xp_percent": "XP bonus: xpbonuspercent percentxp bonus bonuspercent xpmod xpmodifier"
        " expbonus exppercent primerequisitebonus experiencebonus",
        "recovered_gp": "Recovered money: recovered recoveredgold goldrecovered gprecovered",
        "ordinary_gp": "Ordinary money: ordinary ordinarygold goldordinary gpordinary gold gp"
        " goldpieces money cash coins purse wealth sp silver cp copper ep electrum pp platinum",
        "bank": "Banked money: banked savings saved deposit deposits inbank bankgp bankgold"
        " bankedgold bankedgp goldinbank goldbanked",
        "spells": "Spells: spellbook spellsknown knownspells",
        "location": "Location: whereabouts where",
        "living": "Living: upkeep lifestyle standardofliving livingstandard",
        **{key: f"{name}: {name[0]}".rstrip("C") for key, name in ABILITIES.items()},
        "hp": "Hit points: hits currenthp hps",
        "max_hp": "Most hit points: maxhp hpmax maxhitpoints",
        "drained": "Levels drained:",
        "status": "Status: state fate",
        "alive": "Alive:",
        "dead": "Dead: deceased",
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
        REFEREE_NOTES: "Referee's notes: morale ml",
    },
    TableKind.MONSTERS: {
        "name": "Name: monster monsters creature monstername",
        "move": "Move: mv movement speed",
        "feet": "Move in feet a round:",
        "fly": "Flying move: flying",
        "attacks": "Attacks: attack att atk at noofattacks noattacks numberofattacks actions",
        "damage": "Damage: dmg dam damageattack",
        "morale": "Morale: ml moral mor",
        "size": "Size:",
        "traits": "Traits: special abilities",
        "swarm": "Swarm:",
        "drain": "Drain:",
        "magical": "Magical:",
        "undead": "Undead:",
        "appearing": "Number appearing: na noappearing noenc number no app numappearing",
        "lair_percent": "In lair: percentinlair lair lairpercent",
        "treasure": "Treasure type: tt hoardclass treas",
        "extra_gold": "Extra gold: extragp",
        "saves": "Saves: sv save saveas savingthrow savingthrows",
        "thac0": "THAC0: thaco",
        "xp": "XP: exp xpvalue",
        "special_abilities": "Special abilities, counted:",
        "tags": "Tags:",
        "revealed": "Revealed:",
        **_SHARED,
    },
}
_ONLY_PEOPLE = {"class", "player", "race", "employer", "wage", "str", "cha", "living"}
# All that a hidden column may fill. Whatever else it holds is the referee's.
_FIGURES = {"name", "class", "level", "xp_percent", "hp", "max_hp", "ac", *AMOUNTS, *ABILITIES}
_SECRET = re.compile(
    r"\b(?:secrets?|hidden|private|confidential|spoilers?|true|real|[dg] ?m'?s?|ref|referee'?s?"
    r"|judge'?s?|(?:game|dungeon) ?master'?s?|not for players|[dg]m(?:only|notes?|info))\b"
)
# What may follow an amount's heading in brackets and leave it the same amount.
_SAME_AMOUNT = re.compile(
    rf"(?:in )?{COIN}|total|current|now|so far|to date|carried|on hand|purse|points|hidden|"
)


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


def bracketed(header: str) -> str:
    """What a heading says in brackets."""
    return " ".join(re.findall(r"[(\[]([^()\[\]]*)", header.removesuffix(HIDDEN))).strip().lower()


def is_secret(header: str) -> bool:
    """Whether a heading says that players are not to read what is under it."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[-_.]", " ", header).replace("’", "'")
    return bool(_SECRET.search(words.lower()))


@lru_cache(maxsize=4_096)
def meaning(header: str, kind: TableKind) -> str | None:
    """What a heading means. "Gold (gp)" is gold, but "Gold (spent)" is not."""
    known, shown = _spellings(kind), header.removesuffix(HIDDEN)[:80]
    outside = re.split(r"[(\[]", shown)[0]
    key = known.get(bare(shown)) or known.get(bare(f"{bracketed(shown)} {outside}"))
    if not key:
        key = known.get(bare(outside))
        key = None if key in AMOUNTS and not _SAME_AMOUNT.fullmatch(bracketed(shown)) else key
    if kind is TableKind.PEOPLE and is_secret(shown if key in _FIGURES else header):
        return REFEREE_NOTES
    return key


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

    Columns that we do not know go to the notes. So does the second of a kind, where the first is
    the one whose heading has nothing in brackets.
    """
    keys, names = [meaning(header, kind) or NOTES for header in headers], [*map(bare, headers)]
    if "name" in names and {"character", "pc", "charactername"} & set(names):
        keys[names.index("name")] = NOTES if "player" in keys else "player"  # not the character's
    taken = set()
    for at in sorted(range(len(keys)), key=lambda at: headers[at].count("(")):
        if keys[at] in taken and keys[at] not in MANY:
            secret = kind is TableKind.PEOPLE and is_secret(headers[at])
            keys[at] = REFEREE_NOTES if secret else NOTES
        taken.add(keys[at])
    return keys


def doubts(headers: Sequence[str], keys: Sequence[str], kind: TableKind) -> Iterator[str]:
    """A remark on each column that does not hold what its first word would suggest."""
    for header, key in zip(headers, keys, strict=True):
        if key == REFEREE_NOTES and header.endswith(HIDDEN):
            yield f"{quoted(header)} is kept in the referee's notes."
        elif key == NOTES and meaning(header.partition("(")[0], kind) in AMOUNTS:
            yield f"{quoted(header)} is kept as a note, and not counted."
