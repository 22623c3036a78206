"""Classes, races, abilities and levels."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, Protocol, TypeVar

from pydantic import Field

from companion.refusal import Refusal
from companion.rules.core.declarations import Table
from companion.rules.core.money import XP, Xp
from companion.rules.core.reasons import Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count, listing, quoted, signed
from companion.rules.party.hit_dice import WrittenHitDice

ABILITIES = {
    "str": "Strength",
    "int": "Intelligence",
    "wis": "Wisdom",
    "con": "Constitution",
    "dex": "Dexterity",
    "cha": "Charisma",
}
SCORES = range(3, 19)
AVERAGE_SCORE = 10  # stands in for one that nobody wrote down
HERO_LEVEL = 4  # of a fighter
HUMAN = "human"

TOPIC = "Classes and races"
Archetype = Literal["fighter", "magic-user", "cleric", "thief"]
LevelNumber = Annotated[int, Field(ge=1, le=100)]

_SCORE = rf"({'|'.join(ABILITIES)}) (\d{{1,2}})"
_SCORES = f"{_SCORE}(, ?{_SCORE})*"
_BONUS = rf"\d{{1,3}}: ?{_SCORES}"


@dataclass(frozen=True)
class CharacterClass:
    """A class. `plays_as` says whose skills, spells and outlets a home-made class has.

    A class with a `race` is that race's alone. `needs` is its least scores, as "dex 9, con 9".
    `xp_bonuses`, as "10: str 13, int 16; 5: str 13", replace the prime requisite's: the best that
    is met applies. It builds a stronghold from its name level, unless `builds_from` says otherwise.
    """

    key: str
    label: str
    plays_as: Archetype
    prime_requisite: Literal["str", "int", "wis", "con", "dex", "cha"]
    name_level: LevelNumber
    race: str = ""
    needs: Annotated[str, Field(pattern=f"^({_SCORES})?$")] = ""
    xp_bonuses: Annotated[str, Field(pattern=f"^({_BONUS}(; ?{_BONUS})*)?$")] = ""
    builds_from: LevelNumber | None = None


@dataclass(frozen=True)
class Race:
    """A race."""

    key: str
    label: str
    small: bool = False
    keen_eyed: bool = False
    two_classes: bool = False


@dataclass(frozen=True)
class RaceClass:
    """A class that a race may take. A race with no such rows may take any."""

    race_key: str
    class_key: str
    max_level: LevelNumber | None = None
    save_level_bonus: Annotated[int, Field(ge=0, le=20)] = 0


@dataclass(frozen=True)
class Level:
    """One level of one class."""

    class_key: str
    level: LevelNumber
    title: str
    xp: Annotated[int, Field(ge=0, le=10**9)]
    hit_dice: WrittenHitDice


@dataclass(frozen=True, kw_only=True)
class Ability:
    """What one ability score gives."""

    score: int
    prime_requisite_xp_percent: Annotated[int, Field(ge=-100, le=1000)]
    constitution_hp_per_die: Annotated[int, Field(ge=-10, le=10)]
    constitution_survival_percent: int | None = None
    dexterity_missile_modifier: int
    intelligence_extra_languages: int
    strength_melee_modifier: int = 0
    dexterity_ac_bonus: int = 0
    strength_open_doors_in_6: Annotated[int, Field(ge=0, le=6)] | None = None
    wisdom_magic_save_modifier: int = 0
    intelligence_literacy: str = ""


def _check_levels(rules: Rulebook) -> None:
    for one in rules[CLASSES]:
        rows = levels_of(one.key, rules)
        if not rows or [row.level for row in rows] != list(range(1, len(rows) + 1)):
            raise Refusal(f"{one.label} needs levels from 1 up, with none missing.")
        thresholds = [row.xp for row in rows]
        if thresholds[0] or thresholds != sorted(set(thresholds)):
            raise Refusal(f"{one.label} must start at 0 XP and need more for each level.")


def _check_abilities(rules: Rulebook) -> None:
    if {row.score for row in rules[ABILITY_TABLE]} != set(SCORES):
        raise Refusal("Abilities needs one row for each score from 3 to 18.")


def _check_races(rules: Rulebook) -> None:
    if all(race.key != HUMAN for race in rules[RACES]):
        raise Refusal(f"Races needs a row with the key “{HUMAN}”.")
    for one in rules[CLASSES]:
        if one.race:
            keyed(RACES, one.race, rules)


CLASSES = Table("classes", TOPIC, "Classes", CharacterClass, ("key",), grows=True)
LEVELS = Table(
    "levels", TOPIC, "Levels", Level, ("class_key", "level"), _check_levels, belongs_to=CLASSES
)
RACES = Table("races", TOPIC, "Races", Race, ("key",), _check_races, grows=True)
RACE_CLASSES = Table(
    "demihumans", TOPIC, "Demihuman limits", RaceClass, ("race_key", "class_key"), belongs_to=RACES
)
ABILITY_TABLE = Table("abilities", TOPIC, "Abilities", Ability, ("score",), _check_abilities)


class Keyed(Protocol):
    """A row with a permanent key."""

    @property
    def key(self) -> str: ...


K = TypeVar("K", bound=Keyed)


def keyed(table: Table[K], key: str, rules: Rulebook) -> K:
    """The row with that permanent key."""
    for row in rules[table]:
        if row.key == key:
            return row
    raise Refusal(f"{table.label} has no {quoted(key)}.")


def ability(score: int, rules: Rulebook) -> Ability:
    """The row for an ability score."""
    return next(row for row in rules[ABILITY_TABLE] if row.score == score)


def effects_of(key: str, score: int, rules: Rulebook) -> list[str]:
    """What the table of abilities gives for that score, apart from XP."""
    row, effects = ability(score, rules), []
    if key == "con" and row.constitution_hp_per_die:
        effects.append(f"{signed(row.constitution_hp_per_die)} hp on each hit die")
    if key == "con" and row.constitution_survival_percent is not None:
        effects.append(f"{row.constitution_survival_percent}% to survive adversity")
    if key == "dex" and row.dexterity_missile_modifier:
        effects.append(f"{signed(row.dexterity_missile_modifier)} to hit with missiles")
    if key == "int" and row.intelligence_extra_languages:
        effects.append(count(row.intelligence_extra_languages, "extra language"))
    if key == "int" and row.intelligence_literacy:
        effects.append(row.intelligence_literacy)
    if key == "wis" and row.wisdom_magic_save_modifier:
        effects.append(f"{signed(row.wisdom_magic_save_modifier)} to saves against magic")
    if key == "dex" and row.dexterity_ac_bonus:
        better = "better" if row.dexterity_ac_bonus > 0 else "worse"
        effects.append(f"armour class {abs(row.dexterity_ac_bonus)} {better}")
    if key == "str" and row.strength_melee_modifier:
        effects.append(f"{signed(row.strength_melee_modifier)} to hit and damage in melee")
    if key == "str" and row.strength_open_doors_in_6 is not None:
        effects.append(f"opens doors on {row.strength_open_doors_in_6} in 6")
    return effects


def unmet(least: str, scores: Mapping[str, int | None]) -> list[str]:
    """Those of some least scores that are not met, in words. An unknown one counts as average."""
    wanted = ((key, int(score)) for key, score in re.findall(_SCORE, least))
    return [f"{ABILITIES[key]} {n}" for key, n in wanted if (scores[key] or AVERAGE_SCORE) < n]


def class_of_race(race_key: str, rules: Rulebook) -> CharacterClass | None:
    """The class that a race is, in a game that has race as class."""
    return next((one for one in rules[CLASSES] if one.race == race_key), None)


def race_class(race_key: str, class_key: str, rules: Rulebook) -> RaceClass | None:
    """A race's limits in a class, if it has any."""
    rows = (row for row in rules[RACE_CLASSES] if row.race_key == race_key)
    return next((row for row in rows if row.class_key == class_key), None)


def may_take(race_key: str, class_key: str, rules: Rulebook) -> bool:
    """Whether a class is open to a race."""
    if keyed(CLASSES, class_key, rules).race not in ("", race_key):
        return False
    limited = any(row.race_key == race_key for row in rules[RACE_CLASSES])
    return not limited or race_class(race_key, class_key, rules) is not None


def levels_of(class_key: str, rules: Rulebook, race_key: str = HUMAN) -> list[Level]:
    """The levels open to that race in that class, lowest first."""
    rows = sorted(
        (row for row in rules[LEVELS] if row.class_key == class_key), key=lambda r: r.level
    )
    limit = race_class(race_key, class_key, rules)
    return rows[: limit.max_level] if limit else rows


def level_for(xp: Xp, levels: Iterable[Level]) -> int:
    """The level that so much XP reaches."""
    return max(1, sum(row.xp * XP <= xp for row in levels))


def xp_percent(class_key: str, scores: dict[str, int | None], rules: Rulebook) -> Reasoned:
    """The prime requisite's bonus. An unknown score gives none."""
    one = keyed(CLASSES, class_key, rules)
    if one.xp_bonuses:
        bonuses = (bonus.split(":") for bonus in one.xp_bonuses.split(";"))
        met = [int(percent) for percent, least in bonuses if not unmet(least, scores)]
        keys = dict.fromkeys(key for key, _ in re.findall(_SCORE, one.xp_bonuses))
        held = listing(f"{ABILITIES[key]} {scores[key] or 'unknown'}" for key in keys)
        return Reasoned(max(met, default=0), f"per cent for {held}")
    prime = one.prime_requisite
    score = scores[prime]
    if score is None:
        return Reasoned(0, f"per cent, with {ABILITIES[prime]} unknown")
    bonus = ability(score, rules).prime_requisite_xp_percent
    return Reasoned(bonus, f"per cent for {ABILITIES[prime]} {score}")


def best_class(scores: dict[str, int], race_key: str, rules: Rulebook) -> CharacterClass:
    """The class whose prime requisite is highest."""
    open_to_them = tuple(one for one in rules[CLASSES] if may_take(race_key, one.key, rules))
    return max(open_to_them or rules[CLASSES], key=lambda one: scores[one.prime_requisite])


@dataclass(frozen=True)
class Name:
    """A given name and a byname, for random people."""

    given: str
    byname: str = ""


NAMES = Table("names", TOPIC, "Names for rolled characters", Name)
