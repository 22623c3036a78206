"""What a level is good for: attacks, saves, skills, spells and turning."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from itertools import takewhile
from math import ceil
from typing import Annotated, Literal, Protocol, TypeVar, get_args

from pydantic import Field

from companion.refusal import Refusal
from companion.rules.core.declarations import Choice, Table
from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.party.classes import CLASSES, TOPIC, LevelNumber, ability, keyed, race_class
from companion.rules.party.hit_dice import HitDice, WrittenHitDice, read_hit_dice

SaveKey = Literal["poison", "wands", "stone", "breath", "spells"]
SAVE_KEYS: tuple[SaveKey, ...] = get_args(SaveKey)
# Where the tables have rows of these names, they serve in place of the fighter's.
MONSTER, NORMAL_HUMAN = "monster", "normal human"
MATRIX_COLUMNS = range(9, 1, -1)
Needed = Annotated[int, Field(ge=-20, le=40)]
Percent = Annotated[int, Field(ge=0, le=200)]
Slots = Annotated[int, Field(ge=0, le=50)]
Turn = Annotated[str, Field(pattern=r"^([TDN]|[2-9]|1[0-2])$")]


@dataclass(frozen=True)
class LevelBand:
    """A row for some levels of one class."""

    class_key: str
    from_level: LevelNumber
    to_level: LevelNumber | None = None


@dataclass(frozen=True, kw_only=True)
class Saves(LevelBand):
    """The five saves for some levels of a class."""

    poison: Needed
    wands: Needed
    stone: Needed
    breath: Needed
    spells: Needed


@dataclass(frozen=True)
class SaveName:
    """What a campaign calls a save."""

    key: SaveKey
    label: str
    covers: str = ""


@dataclass(frozen=True, kw_only=True)
class CombatRank(LevelBand):
    """The combat rank for some levels of a class."""

    rank: Annotated[int, Field(ge=1)]


@dataclass(frozen=True, kw_only=True)
class AttackRow:
    """A row of an attack matrix."""

    ac_9: Needed
    ac_8: Needed
    ac_7: Needed
    ac_6: Needed
    ac_5: Needed
    ac_4: Needed
    ac_3: Needed
    ac_2: Needed
    never_under: Needed | None = None
    never_over: Needed | None = None

    def needed(self, armour_class: int) -> int:
        """The d20 that hits an armour class.

        Past either end of the matrix, each point of armour counts for one, within any bounds.
        """
        nearest = min(max(armour_class, 2), 9)
        on_the_matrix: int = getattr(self, f"ac_{nearest}")
        needed = on_the_matrix + nearest - armour_class
        needed = needed if self.never_under is None else max(needed, self.never_under)
        return needed if self.never_over is None else min(needed, self.never_over)


@dataclass(frozen=True)
class CharacterAttack(AttackRow):
    """The attack row of one combat rank."""

    rank: int


@dataclass(frozen=True)
class MonsterAttack(AttackRow):
    """A monsters' attack row.

    Serves hit dice up to `to_hit_dice`, or all that are left if that is empty.
    """

    hd_band: str
    to_hit_dice: WrittenHitDice | None = None


@dataclass(frozen=True)
class ThiefSkills:
    """A thief's chances at one level."""

    level: LevelNumber
    open_locks: Percent
    remove_traps: Percent
    pick_pockets: Percent
    move_silently: Percent
    hide_in_shadows: Percent
    climb_walls: Percent
    hear_noise_in_6: Annotated[int, Field(ge=0, le=6)]


@dataclass(frozen=True)
class SpellSlots:
    """A class's spells a day at one level."""

    class_key: str
    level: LevelNumber
    spell_level_1: Slots = 0
    spell_level_2: Slots = 0
    spell_level_3: Slots = 0
    spell_level_4: Slots = 0
    spell_level_5: Slots = 0
    spell_level_6: Slots = 0


@dataclass(frozen=True)
class Turning:
    """One kind of undead, against each level of cleric.

    A number is the 2d6 needed; T turns, D destroys and N does nothing.
    """

    undead: str
    level_1: Turn
    level_2: Turn
    level_3: Turn
    level_4: Turn
    level_5: Turn
    level_6: Turn
    level_7: Turn
    level_8: Turn
    level_9: Turn | None = None
    level_10: Turn | None = None
    level_11: Turn | None = None

    @property
    def entries(self) -> list[str]:
        """Its entries from level 1 up, as far as they go."""
        return list(takewhile(bool, (getattr(self, one.name) for one in fields(self)[1:])))


def _check_bands(rules: Rulebook) -> None:
    if len(rules[SAVE_NAMES]) != 5:
        raise Refusal("There are five saving throws to name.")
    for table in (SAVES, RANKS):
        rows: Iterable[LevelBand] = rules[table]
        others = {row.class_key for row in rows} & {MONSTER, NORMAL_HUMAN}
        for key in {"fighter", *others, *(one.key for one in rules[CLASSES])}:
            bands = sorted((r for r in rows if r.class_key == key), key=lambda r: r.from_level)
            starts = [1, *((band.to_level or 0) + 1 for band in bands[:-1])]
            if [band.from_level for band in bands] != starts:
                raise Refusal(f"{table.label}: {key} needs rows from level 1 up, with no gap.")
    ranks = {row.rank for row in rules[CHARACTER_ATTACKS]}
    if missing := {1, *(row.rank for row in rules[RANKS])} - ranks:
        raise Refusal(f"{CHARACTER_ATTACKS.label} has no row for rank {min(missing)}.")


SAVES = Table(
    "saves",
    TOPIC,
    "Saving throws",
    Saves,
    check=_check_bands,
    belongs_to=CLASSES,
    help=f"Rows for “{MONSTER}” go by hit dice, and “{NORMAL_HUMAN}” serves less than one. "
    "Without them, both save as fighters.",
)
PARALYSIS = Choice(
    "paralysis_save",
    TOPIC,
    "Paralysis is saved against as",
    {"wands": "Wands", "stone": "Stone"},
    presets={"bx": "stone"},
)
SAVE_NAMES = Table("save_names", TOPIC, "Names of saving throws", SaveName, ("key",))
RANKS = Table("attack_ranks", TOPIC, "Combat ranks", CombatRank, belongs_to=CLASSES)
CHARACTER_ATTACKS = Table("attack_characters", TOPIC, "Attack matrix", CharacterAttack, ("rank",))
MONSTER_ATTACKS = Table(
    "attack_monsters", "Monsters", "Monsters' attack matrix", MonsterAttack, named_by=("hd_band",)
)
THIEF_SKILLS = Table("thief_skills", TOPIC, "Thief skills", ThiefSkills, ("level",))
SPELL_SLOTS = Table(
    "spell_slots", TOPIC, "Spells a day", SpellSlots, ("class_key", "level"), belongs_to=CLASSES
)
TURNING = Table("turning", TOPIC, "Turning undead", Turning, ("undead",))

SKILLS = {
    "open_locks": "Open locks",
    "remove_traps": "Remove traps",
    "pick_pockets": "Pick pockets",
    "move_silently": "Move silently",
    "hide_in_shadows": "Hide in shadows",
    "climb_walls": "Climb walls",
}


class _Levelled(Protocol):
    @property
    def level(self) -> int: ...


B = TypeVar("B", bound=LevelBand)
L = TypeVar("L", bound=_Levelled)


def _band(rows: Iterable[B], class_key: str, level: int) -> B:
    reached = (
        row for row in rows if row.class_key == class_key and row.from_level <= max(level, 1)
    )
    return max(reached, key=lambda row: row.from_level)


def _reached(rows: Iterable[L], level: int) -> L | None:
    return max((row for row in rows if row.level <= level), key=lambda r: r.level, default=None)


def combat_rank(class_key: str, level: int, rules: Rulebook) -> int:
    """The combat rank of a class at a level."""
    return _band(rules[RANKS], class_key, level).rank


def attack_row(rank: int, rules: Rulebook) -> AttackRow:
    """The attack row of a combat rank."""
    return next(row for row in rules[CHARACTER_ATTACKS] if row.rank == rank)


def monster_attack_row(hit_dice: HitDice, rules: Rulebook) -> MonsterAttack:
    """The attack row for those hit dice."""
    for row in rules[MONSTER_ATTACKS]:
        top = read_hit_dice(row.to_hit_dice) if row.to_hit_dice else hit_dice
        if (hit_dice.dice, hit_dice.plus) <= (top.dice, top.plus):
            return row
    return rules[MONSTER_ATTACKS][-1]


def attack_row_for_thac0(thac0: int, rules: Rulebook) -> MonsterAttack:
    """The attack row that hits armour class 0 on that roll. The matrix's, if it has one."""
    for row in rules[MONSTER_ATTACKS]:
        if row.needed(0) == thac0:
            return row
    needed = {f"ac_{armour}": thac0 - armour for armour in MATRIX_COLUMNS}
    return replace(rules[MONSTER_ATTACKS][-1], hd_band=f"THAC0 {thac0}", to_hit_dice=None, **needed)


def saves(class_key: str, level: int, rules: Rulebook, race_key: str = "") -> dict[str, Reasoned]:
    """The d20 needed for each save. Dwarves and halflings read the table some levels up."""
    limit = race_class(race_key, class_key, rules)
    bonus = limit.save_level_bonus if limit else 0
    row = _band(rules[SAVES], class_key, level + bonus)
    why = f"for a {class_key} of level {level}" + (f", {bonus} levels up by race" if bonus else "")
    return {name.key: Reasoned(getattr(row, name.key), why) for name in rules[SAVE_NAMES]}


def against_magic(key: str, wisdom: int | None, rules: Rulebook) -> Modifier:
    """What Wisdom adds to a save. Whether another kind of harm is magical, the referee says."""
    magical = key in ("wands", "spells")
    return Modifier(
        ability(wisdom, rules).wisdom_magic_save_modifier if wisdom and magical else 0, "Wisdom"
    )


def monster_saves(hit_dice: HitDice, rules: Rulebook) -> dict[str, Reasoned]:
    """The saves for those hit dice."""
    weak = (hit_dice.dice, hit_dice.plus) < (1, 0)
    return _saves_or_a_fighters(NORMAL_HUMAN if weak else MONSTER, ceil(hit_dice.dice), rules)


def zero_level_prowess(rules: Rulebook) -> tuple[AttackRow, dict[str, Reasoned]]:
    """The attack row and the saves of someone who has neither a class nor hit dice."""
    named = (row for row in rules[MONSTER_ATTACKS] if row.hd_band == NORMAL_HUMAN)
    attack = next(named, None) or monster_attack_row(read_hit_dice("1"), rules)
    return attack, _saves_or_a_fighters(NORMAL_HUMAN, 1, rules)


def _saves_or_a_fighters(key: str, level: int, rules: Rulebook) -> dict[str, Reasoned]:
    listed = any(row.class_key == key for row in rules[SAVES])
    return saves(key if listed else "fighter", level, rules)


def thief_skills(level: int, rules: Rulebook) -> ThiefSkills | None:
    """A thief's chances at that level."""
    return _reached(rules[THIEF_SKILLS], level)


def spell_slots(class_key: str, level: int, rules: Rulebook) -> tuple[int, ...]:
    """Spells a day by spell level, up to the highest castable. Empty for those who cast none."""
    rows = rules[SPELL_SLOTS]
    if all(row.class_key != class_key for row in rows):
        class_key = keyed(CLASSES, class_key, rules).plays_as
    row = _reached((row for row in rows if row.class_key == class_key), level)
    slots = [getattr(row, f"spell_level_{number}") for number in range(1, 7)] if row else []
    while slots and not slots[-1]:
        slots.pop()
    return tuple(slots)


def turning(level: int, rules: Rulebook) -> dict[str, str]:
    """Each undead's entry for a cleric. The last column serves every higher level."""
    return {row.undead: row.entries[: max(level, 1)][-1] for row in rules[TURNING]}
