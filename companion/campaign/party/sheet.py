"""A person's sheet: everything that follows from class, level, gear, drain and squalor."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import ceil

from companion.campaign.core.hooks import Hook
from companion.campaign.core.links import readable
from companion.campaign.core.reader import Place, Reader, cached
from companion.campaign.party import experience
from companion.campaign.party.carrying import carried_by
from companion.refusal import Refusal
from companion.rules.core.money import XP, Money, Xp
from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.gear import outfit as gear
from companion.rules.gear.outfit import Outfit
from companion.rules.party import prowess
from companion.rules.party.classes import (
    ABILITIES,
    AVERAGE_SCORE,
    CLASSES,
    HUMAN,
    RACES,
    CharacterClass,
    Race,
    ability,
    keyed,
    level_for,
    race_class,
)
from companion.rules.party.hit_dice import ZERO_LEVEL_DIE, HitDice, monster_dice, read_hit_dice
from companion.rules.party.prowess import AttackRow
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.experience import (
    EXPENSES,
    OUTLETS,
    Purse,
    earns_by_spending,
    gold_for,
)
from companion.rules.treasury.upkeep import SQUALOR, SQUALOR_SKILLS, Living
from companion.store.party import PERSON_IDS, Career, Person, Role

# Short remarks for the roster, such as "preparing Ember Lash".
REMARKS: Hook[Callable[[Reader, Person], Iterable[str]]] = Hook()


@dataclass(frozen=True)
class ClassStanding:
    """Where someone stands.

    In one class. `level` is the level in play: the level by XP, less any drained.
    """

    career_id: int
    character_class: CharacterClass
    level: Reasoned
    title: str
    hit_dice: HitDice
    xp: Xp
    xp_percent: Reasoned
    percent_is_typed: bool
    level_xp: Xp
    next_xp: Xp | None
    gold_to_next: Money | None  # recovered money to spend on expenses, any XP debt included
    by_spending: bool  # or else that much is to be found
    spell_slots: tuple[int, ...]

    @property
    def progress(self) -> float:
        if self.next_xp is None:
            return 1
        return (self.xp - self.level_xp) / (self.next_xp - self.level_xp)


@dataclass(frozen=True)
class Sheet:
    """A person with every derived number.

    `saves` and `attack` are the table's numbers; `luck` is what to add to those rolls.
    """

    id: int
    name: str
    player: str
    role: Role
    race: Race
    status: Status
    scores: dict[str, int | None]
    standings: tuple[ClassStanding, ...]  # the active class first; none for a zero-level or a beast
    drained: int
    xp_debt: Xp
    outfit: Outfit
    armour: Reasoned  # the armour class
    armour_by_gear: Reasoned  # the same, unless the referee has typed another
    armour_is_typed: bool
    load: Reasoned  # in coins
    move: Reasoned  # in inches
    melee_bonus: Reasoned
    missile_bonus: Reasoned
    hit_dice: HitDice
    stat_line: str
    hit_points: int | None
    max_hit_points: int | None
    rank: int
    attack: AttackRow
    saves: dict[str, Reasoned]
    luck: tuple[Modifier, ...]
    skills: dict[str, Reasoned]
    turning: dict[str, str]
    purse: Purse
    living: Living
    living_paid: Living
    notes: str
    referee_notes: str | None

    @property
    def standing(self) -> ClassStanding | None:
        return self.standings[0] if self.standings else None

    @property
    def armour_class(self) -> int:
        return self.armour.value

    @property
    def level(self) -> int:
        return self.standing.level.value if self.standing else 0

    def as_a(self, archetype: str) -> ClassStanding | None:
        """Their standing in a class that plays as a fighter, magic-user, cleric or thief."""
        return _as_a(self.standings, archetype)

    @property
    def calling(self) -> str:
        """Dwarf fighter, or Magic-user."""
        names = "/".join(standing.character_class.label for standing in self.standings)
        if self.race.key == HUMAN or names.lower() == self.race.label.lower():
            return names or ("Creature" if self.stat_line else "Zero-level")
        return f"{self.race.label} {names.lower()}".strip()


def _as_a(standings: Iterable[ClassStanding], archetype: str) -> ClassStanding | None:
    return next((s for s in standings if s.character_class.plays_as == archetype), None)


def standing_in(reader: Reader, career: Career) -> ClassStanding:
    """Where someone stands in one class."""
    person, rules = reader.person(career.person_id), reader.rules
    levels, xp = (
        experience.levels_open(reader, career),
        reader.balance(experience.xp_account(career)),
    )
    by_xp = level_for(xp, levels)
    level = Reasoned(by_xp, "by XP").plus([Modifier(-min(person.drained, by_xp), "drained")])
    row = levels[max(level.value, 1) - 1]
    percent = experience.xp_percent(reader, career)
    next_xp = levels[by_xp].xp * XP if by_xp < len(levels) else None
    gold = None
    if next_xp is not None:
        gold = gold_for(next_xp - xp + experience.xp_debt(reader, person.id), percent.value)
    if gold and earns_by_spending(rules):
        multiplier = keyed(OUTLETS, EXPENSES, rules).xp_multiplier
        gold = ceil(gold / multiplier) if multiplier else None
    return ClassStanding(
        career_id=career.id,
        character_class=keyed(CLASSES, career.class_key, rules),
        level=level,
        title=row.title,
        hit_dice=read_hit_dice(row.hit_dice),
        xp=xp,
        xp_percent=percent,
        percent_is_typed=career.xp_percent is not None,
        level_xp=levels[by_xp - 1].xp * XP,
        next_xp=next_xp,
        gold_to_next=gold,
        by_spending=earns_by_spending(rules),
        spell_slots=prowess.spell_slots(career.class_key, level.value, rules),
    )


def standing_as(reader: Reader, person_id: int, archetype: str) -> ClassStanding | None:
    """What `Sheet.as_a` gives, without the work of a whole sheet."""
    careers = experience.careers(reader, person_id)
    return _as_a((standing_in(reader, career) for career in careers), archetype)


def luck_of(reader: Reader, person_id: int) -> tuple[Modifier, ...]:
    """The modifiers to most of someone's rolls."""
    squalid, penalty = reader.person(person_id).living_paid is Living.SQUALID, reader.rules[SQUALOR]
    return (Modifier(-penalty, "squalor"),) if squalid and penalty else ()


@cached
def sheet(reader: Reader, person_id: int) -> Sheet:
    """A person's sheet."""
    person, rules = reader.person(person_id), reader.rules
    standings = tuple(
        standing_in(reader, career) for career in experience.careers(reader, person_id)
    )
    squalid = person.living_paid is Living.SQUALID

    attack: AttackRow
    if standings:
        hit_dice, level = standings[0].hit_dice, standings[0].level.value
        class_key = standings[0].character_class.key
        rank = prowess.combat_rank(class_key, level, rules)
        attack = prowess.attack_row(rank, rules)
        saves = prowess.saves(class_key, level, rules, person.race_key)
    else:  # attacks and saves by its hit dice
        hit_dice = read_hit_dice(person.hit_dice or "1")
        least = min(hit_dice.dice, Fraction(1))
        hit_dice = replace(hit_dice, dice=max(hit_dice.dice - person.drained, least))
        class_key, level = "fighter", ceil(hit_dice.dice)
        rank = prowess.combat_rank(class_key, level, rules)
        attack, saves = prowess.zero_level_prowess(rules)
        if person.hit_dice:
            hit_dice = monster_dice(hit_dice, rules)
            attack = prowess.monster_attack_row(hit_dice, rules)
            saves = prowess.monster_saves(hit_dice, rules)
        else:
            hit_dice = replace(hit_dice, sides=rules[ZERO_LEVEL_DIE])
        if (limit := race_class(person.race_key, class_key, rules)) and limit.save_level_bonus:
            saves = prowess.saves(class_key, level, rules, person.race_key)
    if person.hit_dice_lost:
        hit_dice = replace(hit_dice, dice=max(hit_dice.dice - person.hit_dice_lost, Fraction(1)))

    cleric = _as_a(standings, "cleric")
    typed, classes = person.armour_class_typed, [one.character_class for one in standings]
    outfit = gear.outfit_of(carried_by(reader, person_id), classes, rules, any_armour=typed)
    strength, dexterity = (
        ability(person.scores[k] or AVERAGE_SCORE, rules) for k in ("str", "dex")
    )
    by_gear = gear.armour_class(outfit, dexterity.dexterity_ac_bonus)
    load = gear.load(outfit.carried, rules)
    return Sheet(
        id=person.id,
        name=person.name,
        player=person.player,
        role=person.role,
        race=keyed(RACES, person.race_key, rules),
        status=person.status,
        scores=person.scores,
        standings=standings,
        drained=person.drained,
        xp_debt=experience.xp_debt(reader, person_id),
        outfit=outfit,
        armour=Reasoned(person.armour_class, "as typed") if typed else by_gear,
        armour_by_gear=by_gear,
        armour_is_typed=typed,
        load=load,
        move=_own_move(person.stat_line) or gear.move(outfit, load.value, rules),
        melee_bonus=_for_score(strength.strength_melee_modifier, person, "str"),
        missile_bonus=_for_score(dexterity.dexterity_missile_modifier, person, "dex"),
        hit_dice=hit_dice,
        stat_line=person.stat_line,
        hit_points=person.hit_points,
        max_hit_points=person.max_hit_points,
        rank=rank,
        attack=attack,
        saves=saves,
        luck=luck_of(reader, person_id),
        skills=_skills(reader, _as_a(standings, "thief"), squalid),
        turning=prowess.turning(cleric.level.value, rules) if cleric else {},
        purse=reader.purse(person_id),
        living=person.living,
        living_paid=person.living_paid,
        notes=readable(reader, person.notes),
        referee_notes=reader.secret(person.referee_notes),
    )


@lru_cache(maxsize=256)
def _own_move(line: str) -> Reasoned | None:
    """The move that a creature's stat line gives, whatever it carries."""
    if not line:
        return None
    from companion.rules.monsters.reading import stat_line  # slow to import, and seldom needed

    try:
        inches = stat_line.read_stat_line(line[: stat_line.LONGEST_STAT_LINE]).move
    except Refusal:  # the field takes any text
        return None
    return None if inches is None else Reasoned(inches, "inches, by its stat line")


def _for_score(bonus: int, person: Person, key: str) -> Reasoned:
    return Reasoned(bonus, f"for {ABILITIES[key]} {person.scores[key] or 'unknown'}")


def _skills(reader: Reader, thief: ClassStanding | None, squalid: bool) -> dict[str, Reasoned]:
    row = prowess.thief_skills(thief.level.value, reader.rules) if thief else None
    if row is None:
        return {}
    squalor = [Modifier(-reader.rules[SQUALOR_SKILLS] * squalid, "squalor")]
    why = f"per cent at level {row.level}"
    return {key: Reasoned(getattr(row, key), why).plus(squalor) for key in prowess.SKILLS}


def check_sheets(reader: Reader) -> Iterable[str]:
    """Everyone's sheet can be made."""
    for (person_id,) in reader.report(PERSON_IDS).fetchall():
        sheet(reader, person_id)
    return ()


def sheet_place(person: Person) -> Place:
    """Where someone's sheet is in the window."""
    return Place("party" if person.role is Role.CHARACTER else "retainers", id=person.id)


def remarks(reader: Reader, person_id: int) -> list[str]:
    """What other subjects have to say of someone, for the roster."""
    return [
        remark
        for source in reader.subscribers(REMARKS)
        for remark in source(reader, reader.person(person_id))
    ]
