"""What overcoming a monster is worth."""

from dataclasses import dataclass
from math import floor
from typing import Annotated

from pydantic import Field

from companion.rules.core.declarations import Choice, Number, Table
from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count
from companion.rules.monsters.standard import known_traits
from companion.rules.monsters.stat_block import MOST_XP, StatBlock
from companion.rules.party.advancement import TOPIC
from companion.rules.party.hit_dice import HitDice, WrittenHitDice, read_hit_dice

Points = Annotated[int, Field(ge=0, le=MOST_XP)]


@dataclass(frozen=True)
class MonsterWorth:
    """The XP for a monster of those hit dice or more. The first row serves any fewer."""

    from_hit_dice: WrittenHitDice
    xp: Points
    each_special_ability: Points = 0
    more_for_each_further_die: Points = 0  # added to both figures

    @property
    def least(self) -> HitDice:
        return read_hit_dice(self.from_hit_dice)


MONSTERS_EARN = Choice(
    "monsters_earn",
    TOPIC,
    "XP for monsters",
    {"none": "None", "hit_dice": "So much a hit die", "table": "By the table"},
    presets={"by-the-book": "hit_dice", "bx by-the-book": "table"},
    help="A monster that has a figure of its own earns that, unless monsters earn none.",
)
XP_A_HIT_DIE = Number("xp_a_hit_die", TOPIC, "XP for a monster's hit die", 100, most=10_000)
MONSTER_XP = Table(
    "monster_xp", TOPIC, "XP for monsters, by hit dice", MonsterWorth, ("from_hit_dice",)
)


def special_abilities(block: StatBlock, rules: Rulebook) -> int:
    """A monster's asterisks, or else its special attacks and defences.

    A trait that only betters its armour or its blows is none, nor is one of no use in a fight.
    """
    if block.special_abilities is not None:
        return block.special_abilities
    known = known_traits(block, rules)
    plain = {
        row.name.casefold() for row in known if any((row.armour, row.damage, row.attack, row.no_xp))
    }
    special = [t for t in block.traits if t.combat and t.name.casefold() not in plain]
    return len(special) + (bool(block.drain) and not any(row.drain for row in known))


def xp_for_monster(block: StatBlock, rules: Rulebook) -> Reasoned:
    """The whole points that one such monster earns."""
    dice = block.hit_dice
    if rules[MONSTERS_EARN] == "none":
        return Reasoned(0, "as monsters earn none")
    if block.xp is not None:
        return Reasoned(block.xp, "in its own entry")
    why = f"for {HitDice(dice.dice, dice.plus)} hit dice"
    if rules[MONSTERS_EARN] == "hit_dice":
        return Reasoned(floor((dice.dice + (dice.plus > 0)) * rules[XP_A_HIT_DIE]), why)
    rows = sorted(rules[MONSTER_XP], key=lambda row: row.least)
    reached = [row for row in rows if (row.least.dice, row.least.plus) <= (dice.dice, dice.plus)]
    row = reached[-1] if reached else rows[0]
    further = max(0, floor(dice.dice - row.least.dice)) * row.more_for_each_further_die
    specials = special_abilities(block, rules)
    bonus = Modifier(
        specials * (row.each_special_ability + further),
        f"for {count(specials, 'special ability', 'special abilities')}",
    )
    return Reasoned(row.xp + further, why).plus([bonus])
