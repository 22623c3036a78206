"""What someone has on them, which of it is in use, and the numbers that follow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from companion.rules.combat.weapons import PLUS, Arm, Gain, is_silver, plus_in
from companion.rules.core.dice import mean
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count, signed
from companion.rules.gear.tables import LOAD, LOADS, SUNDRIES, limit_of, weight_of
from companion.rules.gear.things import Thing
from companion.rules.party.classes import CharacterClass

UNARMOURED = 9


@dataclass(frozen=True)
class Possession:
    """An item that someone has on them.

    `worn` is the referee's word. Until it is given, the best that their class allows is in use.
    """

    id: int
    name: str
    quantity: int
    thing: Thing
    plus: int = 0
    worn: bool | None = None

    @property
    def label(self) -> str:
        return with_plus(self.name, self.plus)

    @property
    def weight(self) -> int:
        return self.thing.weight * self.quantity

    @property
    def protection(self) -> int:
        return self.thing.armour.ac_bonus + self.plus if self.thing.armour else 0

    @property
    def arm(self) -> Arm | None:
        weapon = self.thing.weapon
        return Arm(weapon, self.plus, is_silver(self.name)) if weapon else None


@dataclass(frozen=True)
class Outfit:
    """All that someone has on them. `in_use` is by slot: "body", "arm", "hand" and so on."""

    carried: tuple[Possession, ...]
    in_use: dict[str, Possession]
    weapons: tuple[Possession, ...]  # the one in hand first, and then the best
    warnings: dict[int, str]  # by item, of what their class may not use

    def wears(self, item_id: int) -> bool:
        return any(one.id == item_id for one in self.in_use.values())


def with_plus(name: str, plus: int | None) -> str:
    """An item's name with its magic plus, in place of any other that the name gives."""
    if plus is None or plus == plus_in(name):
        return name
    bare = " ".join(PLUS.sub("", name, 1).split())
    return f"{bare} {signed(plus)}" if plus else bare


def _barred(thing: Thing, classes: Sequence[CharacterClass], rules: Rulebook) -> str:
    """The rule against a thing, if none of those classes may use it."""
    if not (classes and thing.slot):
        return ""
    limits, who = [limit_of(one, rules) for one in classes], classes[0].label.lower()
    if thing.armour and not any(limit.allows_armour(thing.armour.key) for limit in limits):
        return f"The {who} class may not wear this."
    if thing.weapon and not any(limit.allows_weapon(thing.weapon.key) for limit in limits):
        return f"The {who} class may not wield this."
    return ""


@lru_cache(maxsize=256)
def _in_a_melee(arm: Arm, shield: bool) -> tuple[object, ...]:
    """What makes one weapon a better draw than another."""
    has = arm.weapon.has
    awkward = has(Gain.UNWIELDY) or (shield and has(Gain.TWO_HANDS))
    damage = mean(read_dice(arm.weapon.damage)) + arm.plus
    return not has(Gain.MISSILE), not awkward, damage, has(Gain.RIPOSTES), arm.weapon.weight


def outfit_of(
    carried: Sequence[Possession],
    classes: Sequence[CharacterClass],
    rules: Rulebook,
    *,
    any_armour: bool = False,
) -> Outfit:
    """Sort out what is in use.

    Better armour goes on by itself, but a weapon that was put in hand stays there. `any_armour`
    is for someone whose typed armour class may well count armour that their class forbids.
    """
    warnings = {one.id: rule for one in carried if (rule := _barred(one.thing, classes, rules))}

    def usable(one: Possession) -> bool:
        allowed = one.id not in warnings or (any_armour and one.thing.armour is not None)
        return allowed if one.worn is None else one.worn

    armour = sorted((one for one in carried if one.thing.armour), key=lambda one: -one.protection)
    in_use: dict[str, Possession] = {}
    for one in filter(usable, armour):
        in_use.setdefault(one.thing.slot, one)

    def worth(one: Possession) -> tuple[object, ...]:
        return bool(one.worn), usable(one), _in_a_melee(one.arm or Arm(), "arm" in in_use)

    weapons = sorted((one for one in carried if one.thing.weapon), key=worth, reverse=True)
    if weapons and usable(weapons[0]):
        in_use["hand"] = weapons[0]
    return Outfit(tuple(carried), in_use, tuple(weapons), warnings)


def armour_class(outfit: Outfit, dexterity_bonus: int = 0) -> Reasoned:
    """The armour class that follows from what is worn."""
    worn = [Modifier(-one.protection, one.label) for one in outfit.in_use.values()]
    return Reasoned(UNARMOURED, "unarmoured").plus([*worn, Modifier(-dexterity_bonus, "Dexterity")])


def _weights(things: Sequence[Possession], rules: Rulebook) -> Iterator[Modifier]:
    for one in sorted(things, key=lambda one: -one.weight):
        yield Modifier(
            one.weight, one.name if one.quantity == 1 else f"{one.name} × {one.quantity:,}"
        )
    if any(one.thing.sundry for one in things):
        yield Modifier(weight_of(SUNDRIES, rules), "sundry gear")


def load(things: Sequence[Possession], rules: Rulebook) -> Reasoned:
    """What those things weigh, in coins."""
    weights = [weight for weight in _weights(things, rules) if weight.amount]
    if not weights:
        return Reasoned(0, "coins: nothing of any weight")
    return Reasoned(*weights[0]).plus(weights[1:])


def greatest_load(rules: Rulebook) -> int:
    """The most that a person can move with."""
    return max(band.to_coins for band in rules[LOADS])


def move(outfit: Outfit, coins: int, rules: Rulebook) -> Reasoned:
    """A person's move in inches, with a load of so many coins."""
    bands = sorted(rules[LOADS], key=lambda band: band.to_coins)
    if rules[LOAD] == "ignored":
        return Reasoned(bands[0].move, "inches, since load is ignored")
    if rules[LOAD] == "armour":
        worn = (one.thing.armour for one in outfit.in_use.values())
        paces = [(piece.move, piece.label) for piece in worn if piece and piece.move is not None]
        inches, armour = min(paces, default=(bands[0].move, "no armour"))
        return Reasoned(inches, f"inches in {armour.lower()}")
    carrying = f"inches with a load of {count(coins, 'coin')}"
    for band in bands:
        if coins <= band.to_coins:
            return Reasoned(
                band.move, f"{carrying} ({band.label.lower()}: up to {band.to_coins:,})"
            )
    return Reasoned(0, f"{carrying} (nobody moves with over {bands[-1].to_coins:,})")
