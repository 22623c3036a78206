"""Knowing what an item is from its name: a ware, a weapon, armour, or simply a thing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

from companion.rules.combat.weapons import WEAPONS, Weapon, arm_named, listed_in, plus_in, runs_in
from companion.rules.core.rulebook import Rulebook
from companion.rules.gear.tables import ARMOUR, SUNDRIES, WEIGHTS, ArmourPiece, Weight
from companion.rules.treasury.prices import EQUIPMENT, Equipment, ware_named

NO_WARE = "nothing listed"  # chosen for an item whose name misleads, such as a toy sword

_SUNDRY = {"gear", "provisions", "tack"}
_BEARERS = {"animal", "vehicle"}
_COUNTED = re.compile(r"\b(?:piece|item)s? of ")  # jewellery has no singular

Named = TypeVar("Named", bound=ArmourPiece | Weight)


@dataclass(frozen=True)
class Thing:
    """What the rules know of a kind of item. An unknown one has no weight."""

    ware: Equipment | None = None
    weapon: Weapon | None = None
    armour: ArmourPiece | None = None
    weight: int = 0  # of each, in coins
    sundry: bool = False  # one of the small things that are weighed once, all together
    plus: int = 0

    @property
    def slot(self) -> str:
        """Where it is worn or held, if it can be."""
        return self.armour.worn_on if self.armour else "hand" if self.weapon else ""

    @property
    def bears(self) -> int:
        """The coins' weight that a beast or a cart takes."""
        ware = self.ware
        return (ware.capacity_coins or 0) if ware and ware.category in _BEARERS else 0

    @property
    def label(self) -> str:
        """What it is taken for, if it is taken for anything."""
        kind = self.armour or self.weapon
        return self.ware.name if self.ware else kind.label if kind else ""


def _closed_up(name: str) -> str:
    return re.sub(r"[\W\d_]", "", name.lower()).replace("armour", "armor")


def _longest(rows: Iterable[Named], runs: set[str]) -> Named | None:
    """The row with the longest spelling among those runs of words."""
    found: list[tuple[int, Named]] = []
    for row in rows:
        spellings = map(_closed_up, (row.label, *listed_in(row.also_called)))
        found += [(len(spelling), row) for spelling in spellings if spelling in runs]
    return max(found, key=lambda match: match[0])[1] if found else None


def _armour_named(name: str, runs: set[str], rules: Rulebook) -> ArmourPiece | None:
    """The armour that a name means. "Plate +1" is some, and a silver plate is none."""
    whole = _closed_up(name).replace("magic", "")
    bare = [row for row in rules[ARMOUR] if row.worn_on == "body" and whole == row.counts_as]
    return _longest(rules[ARMOUR], runs | {whole}) or next(iter(bare), None)


def _weapon_ware(runs: set[str], rules: Rulebook) -> Equipment | None:
    """The ware that a weapon is one of, so that a "Battle axe +1" weighs as a battle axe."""
    wares = (w for w in rules[EQUIPMENT] if "weapon" in w.category and _closed_up(w.name) in runs)
    return max(wares, key=lambda ware: len(ware.name), default=None)


@lru_cache(maxsize=4_096)
def thing_named(name: str, rules: Rulebook, chosen: str = "") -> Thing:
    """What an item of that name is. `chosen` is the referee's word for it, which prevails."""
    if chosen:
        thing = Thing() if chosen == NO_WARE else thing_named(chosen, rules)
        return replace(thing, plus=plus_in(name))
    ware, plus = ware_named(name, rules), plus_in(name)
    runs = set(map(_closed_up, runs_in(name))) - {""}
    if armour := _armour_named(name, runs, rules):
        ware = ware or ware_named(armour.label, rules)
        return Thing(ware, armour=armour, weight=(ware and ware.weight_coins) or 0, plus=plus)

    head, of, _ = _COUNTED.sub("", name.lower()).partition(" of ")
    words = {form for word in head.split() for form in (word, word.removesuffix("s"))}
    treasure = None if ware else _longest(rules[WEIGHTS], set(map(_closed_up, words)))
    if (arm := arm_named(name, rules)) and not (ware and "weapon" not in ware.category):
        ware = ware or _weapon_ware(runs, rules)
        listed = ware.weight_coins if ware else None
        if treasure and of:  # a staff of healing is heavier than a quarterstaff
            listed = treasure.weight_coins
        return Thing(
            ware, arm.weapon, None, arm.weapon.weight if listed is None else listed, plus=plus
        )
    if ware:
        sundry = ware.weight_coins is None and ware.category in _SUNDRY
        return Thing(ware, weight=ware.weight_coins or 0, sundry=sundry, plus=plus)
    return Thing(weight=treasure.weight_coins if treasure else 0, plus=plus)


def supply_named(name: str, rules: Rulebook) -> str:
    """The supply that a name means, as it is counted: "Torches" for "torch". Or nothing."""
    ware = ware_named(name, rules)
    return ware.bundle[0] if ware and ware.is_supply and not plus_in(name) else ""


def choices(rules: Rulebook) -> list[str]:
    """All that an item can be said to be, in alphabetical order."""
    labels = [row.label for row in rules[ARMOUR]] + [row.label for row in rules[WEAPONS]]
    names = {ware.name for ware in rules[EQUIPMENT]}.union(labels)
    return sorted(names | {row.label for row in rules[WEIGHTS] if row.key != SUNDRIES})
