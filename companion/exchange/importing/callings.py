"""A class as referees write it: MU, Fighting-Man, F2, 3rd level dwarf, Elf F/MU 2/1."""

import re
from dataclasses import dataclass, field

from companion.exchange.importing.columns import bare
from companion.rules.core.rulebook import Rulebook
from companion.rules.party.classes import CLASSES, HUMAN, LEVELS, RACES, may_take
from companion.rules.retainers.terms import WAGES

LONGEST_SPELLING = 4  # words

_CLASS_SPELLINGS = {
    "fighter": "f ftr ft fgt fm fightingman fightingwoman fightingmen warrior",
    "magic-user": "m mu mage magician wizard magicusers",
    "cleric": "c cl clr cle priest priestess",
    "thief": "t th thf rogue",
}
_RACE_SPELLINGS = {
    HUMAN: "man woman",
    "dwarf": "d dwarven dwarvish",
    "elf": "e elven elvish",
    "halfling": "h hobbit",
}
_NO_CLASS = "nm normalman normalhuman zerolevel zero commoner classless noclass creature"
_JOBS = (
    "torchbearer linkboy lanternbearer porter bearer manatarms womanatarms mercenary hireling"
    " henchman retainer pet dog wardog guarddog mule guide servant squire sergeant"
)
_FILLING = {"level", "lvl", "lv", "l", "st", "nd", "rd", "and"}


@dataclass
class Calling:
    """The classes, levels, race and job that some words name."""

    classes: list[str] = field(default_factory=list)
    levels: list[int] = field(default_factory=list)
    race: str = ""
    job: bool = False


def races(rules: Rulebook) -> dict[str, str]:
    """The races. Keys by spelling."""
    return {
        bare(spelling): race.key
        for race in rules[RACES]
        for spelling in (*_RACE_SPELLINGS.get(race.key, "").split(), race.key, race.label)
    }


def _vocabulary(rules: Rulebook) -> dict[str, tuple[str, str]]:
    """Every word for a class or a race.

    The later of two spellings stands, so a campaign's own names beat every nickname.
    """
    keys = {one.key for one in rules[CLASSES]}
    words = {bare(row.title): ("title", "") for row in rules[LEVELS]}
    words |= {bare(job): ("job", "") for job in (*_JOBS.split(), *(r.name for r in rules[WAGES]))}
    words |= dict.fromkeys(_NO_CLASS.split(), ("nothing", ""))
    words |= {bare(row.title): ("class", row.class_key) for row in rules[LEVELS] if row.level == 1}
    for spelling, key in races(rules).items():
        words[spelling] = ("class" if key in keys else "race", key)
    for key in keys & set(_CLASS_SPELLINGS):
        words |= dict.fromkeys(_CLASS_SPELLINGS[key].split(), ("class", key))
    return words | {bare(s): ("class", c.key) for c in rules[CLASSES] for s in (c.key, c.label)}


def read_calling(text: str, rules: Rulebook) -> Calling | None:
    """Read a class as it is written. None if any word of it is unknown."""
    vocabulary, calling = _vocabulary(rules), Calling()
    words = re.findall(r"\d{1,3}|[^\W\d_]+", re.sub(r"(?<=\d)th\b", "", text[:200].lower()))
    while words:
        runs = ("".join(words[:size]) for size in range(1, LONGEST_SPELLING + 1))
        known = [(size, run) for size, run in enumerate(map(bare, runs), 1) if run in vocabulary]
        size, spelling = known[-1] if known else (1, "")
        match vocabulary.get(spelling):
            case ("class", key) if key not in calling.classes:
                calling.classes.append(key)
            case ("title", _) if not calling.classes:  # "Fighter (Hero)" is a fighter
                return None
            case ("race", key):
                calling.race = key
            case ("job", _):
                calling.job = True
            case None if words[0].isdecimal():
                calling.levels.append(int(words[0]))
            case None if words[0] not in _FILLING:
                return None
        del words[:size]
    return calling


def classes_of(race_key: str, rules: Rulebook) -> list[str]:
    """The classes that a race stands for.

    For "Dwarf" or "Elf" given as a class, as B/X has them.
    """
    wanted = ["fighter", "magic-user"] if race_key == "elf" else ["fighter"]
    known = {one.key for one in rules[CLASSES]}
    return [key for key in wanted if key in known and may_take(race_key, key, rules)]
