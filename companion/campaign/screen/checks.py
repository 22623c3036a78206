"""Every roll open to a character, from their real level, drain, squalor and gear."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction

from companion.campaign.combat import fighter_of, gear_of, natural_attacks
from companion.campaign.core.reader import Reader
from companion.campaign.party.sheet import Sheet, sheet
from companion.campaign.research.scrolls import scrolls_carried
from companion.rules.combat import blows
from companion.rules.combat.blows import Manner
from companion.rules.combat.fighters import stand_in
from companion.rules.combat.settings import AT_ZERO
from companion.rules.core.dice import Pool, distribution
from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.targets import Target, at_least, at_most
from companion.rules.core.words import percent
from companion.rules.party.classes import ABILITIES, ability
from companion.rules.party.prowess import SAVE_NAMES, SKILLS, against_magic, thief_skills
from companion.rules.retainers.loyalty import charisma_modifier
from companion.rules.screen import checks, thievery
from companion.rules.screen.checks import IN_SIX

ATTACKS, SAVES, ABILITY_CHECKS = "Attacks", "Saving throws", "Abilities"
THIEVERY, TURNING, EXPLORING = "Thievery", "Turning undead", "Exploring"
WANDERING = "in six wandering"  # the key of that check

_UNSEEN = ("remove_traps", "move_silently", "hide_in_shadows")


class Stake(Enum):
    """What a roll does to the books, besides being written down."""

    FALL = auto()
    LIFE = auto()


@dataclass(frozen=True)
class Circumstances:
    """What the referee says of a roll.

    `modifier` is the referee's own, in the points of whichever dice are rolled.
    """

    modifier: int = 0
    armour_class: int = 9
    in_plate: bool = False


@dataclass(frozen=True)
class Check:
    """One roll. `barred` names a rule against trying it. `results` word each throw of the dice."""

    key: str
    group: str
    label: str
    target: Target
    success: str = "succeeds"
    failure: str = "fails"
    results: Mapping[int, str] | None = None
    note: str = ""
    barred: str = ""
    secret: bool = False
    damage: str = ""
    stake: Stake | None = None
    uses_item: int | None = None


def checks_for(reader: Reader, person_id: int | None, given: Circumstances) -> list[Check]:
    """The rolls open to someone. With nobody chosen, the rolls that need nobody."""
    extra = Modifier(given.modifier, "referee")
    if person_id is None:
        return list(_exploring(None, extra, reader.rules))
    who = sheet(reader, person_id)
    return [
        *_attacks(reader, who, given),
        *_saves(who, extra, reader.rules),
        *_abilities(who, extra),
        *_thievery(reader, who, extra),
        *_turning(who, extra),
        *_exploring(who, extra, reader.rules),
    ]


def _attacks(reader: Reader, who: Sheet, given: Circumstances) -> Iterator[Check]:
    foe = stand_in(given.armour_class, reader.rules, in_plate=given.in_plate)
    fighter = fighter_of(reader, who.id)
    ways = {
        str(arm) if fighter.armed else "Attack": replace(fighter, arm=arm)
        for arm in gear_of(reader, who).arms
    }
    own = () if fighter.armed else natural_attacks(who)
    ways = {
        f"{a.name.capitalize()} {a.damage}": replace(fighter, damage=a.damage) for a in own
    } or ways
    for name, armed in ways.items():
        for manner in blows.manners(armed, foe, reader.rules):
            blow = blows.blow(armed, foe, reader.rules, manner, given.modifier)
            label = name if manner is Manner.USUAL else f"{name}, {manner.lower()}"
            damage = blow.damage if manner.wounds else ""
            yield Check(
                label,
                ATTACKS,
                label,
                blow.to_hit,
                "hits",
                "misses",
                note=damage and f"Damage {damage}",
                barred=blows.barred(armed, manner),
                damage=damage,
            )


def _save(who: Sheet, key: str, *extra: Modifier) -> Target:
    return at_least("d20", who.saves[key], [*who.luck, *extra])


def _saves(who: Sheet, extra: Modifier, rules: Rulebook) -> Iterator[Check]:
    for name in rules[SAVE_NAMES]:
        save = _save(who, name.key, against_magic(name.key, who.scores["wis"], rules), extra)
        yield Check(f"save {name.key}", SAVES, name.label, save, "saves", note=name.covers)
    fall, note = _save(who, "stone", extra), "Failure kills"
    if rules[checks.DEADLY_FALLS]:
        yield Check("fall", SAVES, "A high fall", fall, "lives", note=note, stake=Stake.FALL)
    if rules[AT_ZERO] == "save":
        life = _save(who, "poison", extra)
        yield Check("life", SAVES, "At 0 hit points", life, "lives", note=note, stake=Stake.LIFE)


def _abilities(who: Sheet, extra: Modifier) -> Iterator[Check]:
    for key, score in who.scores.items():
        if score:
            target = checks.ability_check(key, score, [*who.luck, extra])
            yield Check(f"ability {key}", ABILITY_CHECKS, ABILITIES[key], target)


def _thievery(reader: Reader, who: Sheet, extra: Modifier) -> Iterator[Check]:
    thief, rules = who.as_a("thief"), reader.rules
    row = thief_skills(thief.level.value, rules) if thief else None
    if row is None or thief is None:
        return
    gear = gear_of(reader, who)
    for key, skill in who.skills.items():
        target = at_most("d100", skill, [thievery.armour_penalty(gear.armour, rules), extra])
        barred = "A shield rules out climbing." if key == "climb_walls" and gear.shield else ""
        note = _second_chance(who, key, target, rules)
        yield Check(
            key, THIEVERY, SKILLS[key], target, note=note, barred=barred, secret=key in _UNSEEN
        )
    ears = at_most("d6", Reasoned(row.hear_noise_in_6, f"in six at level {row.level}"), [extra])
    note = _second_chance(who, checks.HEAR_NOISE, ears, rules)
    yield Check("listen", THIEVERY, "Listen", ears, note=note, secret=True)

    first = rules[thievery.MAPS_FROM]
    too_soon = f"A thief reads maps from level {first}." if thief.level.value < first else ""
    maps = at_most("d100", Reasoned(rules[thievery.MAPS], "per cent"), [extra])
    yield Check("map", THIEVERY, "Read a map", maps, barred=too_soon)

    mastery = rules[thievery.SURE_SCROLLS]
    cast, how, unready = _save(who, "spells", extra), "A save against spells. ", ""
    if rules[thievery.THIEF_SCROLLS] == "chance":
        cast = at_most("d100", Reasoned(rules[thievery.SCROLL_CHANCE], "per cent"), [extra])
        how = ""
        unready = (
            f"A thief reads scrolls from level {mastery}." if thief.level.value < mastery else ""
        )
    elif thief.level.value >= mastery:
        cast = replace(cast, settled=True, because="Never fails")
    scrolls = scrolls_carried(reader, who.id)
    casting = Check(
        "scroll", THIEVERY, "Cast from a scroll", cast, "casts it", "miscasts it", barred=unready
    )
    if not scrolls:
        yield casting
    for one in scrolls:
        yield replace(
            casting,
            key=f"scroll {one.item_id}",
            label=one.title,
            note=f"{how}The scroll is used up either way.",
            barred=unready
            if "magic-user" in one.traditions
            else "A thief cannot use a cleric's scroll.",
            uses_item=one.item_id,
        )


def _second_chance(who: Sheet, key: str, skill: Target, rules: Rulebook) -> str:
    """Anyone may try all but locks and traps, and a thief's skill follows when that fails."""
    in_six = {row.key: (row.label, row.target(who.race)) for row in rules[IN_SIX]}
    dexterity, surprise = who.scores["dex"], in_six.get(checks.FOE_SURPRISED)
    nimble = ("Dexterity", checks.ability_check("dex", dexterity, who.luck)) if dexterity else None
    first = {
        "pick_pockets": nimble,
        "climb_walls": nimble,
        "move_silently": surprise,
        "hide_in_shadows": surprise,
        checks.HEAR_NOISE: in_six.get(checks.HEAR_NOISE),
    }.get(key)
    if first is None or not rules[thievery.SECOND_CHANCE]:
        return ""
    both = thievery.with_second_chance(first[1].chance, skill.chance)
    return f"A second chance after anyone's “{first[0]}” roll fails: {percent(both)} in all"


def _turning(who: Sheet, extra: Modifier) -> Iterator[Check]:
    sure = {"T": (True, "Turned"), "D": (True, "Destroyed"), "N": (False, "No effect")}
    for undead, entry in who.turning.items():
        if entry in sure:
            target = Target("2d6", Reasoned(0, ""), settled=sure[entry][0], because=sure[entry][1])
        else:
            target = at_least("2d6", Reasoned(int(entry), "on the table"), [*who.luck, extra])
        success = "destroyed" if entry == "D" else "turned"
        yield Check(f"turn {undead}", TURNING, undead, target, success, "not turned")


def _exploring(who: Sheet | None, extra: Modifier, rules: Rulebook) -> Iterator[Check]:
    manner = charisma_modifier(who.scores["cha"] if who else None, rules)
    friendly = at_least("2d6", Reasoned(checks.FRIENDLY, "to be positive"), [manner, extra])
    results = {n: checks.reaction(n + manner.amount + extra.amount, rules) for n in range(2, 13)}
    odds = dict.fromkeys(results.values(), Fraction())
    for natural, share in distribution(Pool(2, 6)):
        odds[results[natural]] += share
    note = ", ".join(f"{result} {percent(share)}" for result, share in odds.items()).capitalize()
    yield Check("reaction", EXPLORING, "Reaction", friendly, results=results, note=note)
    strength = who and who.scores["str"]
    brawn = ability(strength, rules).strength_open_doors_in_6 if strength else None
    for row in rules[IN_SIX]:
        target = row.target(who.race if who else None, [extra])
        if row.key == checks.FORCE_DOOR and brawn is not None:
            target = at_most("d6", Reasoned(brawn, f"in six for Strength {strength}"), [extra])
        key = f"in six {row.key}"
        yield Check(key, EXPLORING, row.label, target, row.success, row.failure, secret=row.secret)
    drops = at_most("d100", Reasoned(rules[checks.DROPS], "per cent"), [extra])
    if rules[checks.DROPS]:
        yield Check("drop", EXPLORING, "Drops what is held", drops, "drops it", "holds on")
