"""What a hoard weighs."""

import re
from collections.abc import Iterable

from companion.rules.core.money import GP
from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.gear.tables import COIN, weight_of
from companion.rules.gear.things import thing_named
from companion.rules.treasury.hoards import Find

_COINS = re.compile(r"(\d[\d,]*)(?:\.\d+)? [cspeg]p\b")


def _weight(find: Find, rules: Rulebook) -> int:
    if not find.coins:
        return thing_named(find.name, rules).weight * find.quantity
    counts = [int(number.replace(",", "")) for number in _COINS.findall(find.name)]
    return (sum(counts) or (find.value or 0) // GP) * weight_of(COIN, rules)


def hoard_weight(finds: Iterable[Find], rules: Rulebook) -> Reasoned:
    """The weight of some finds, in coins. What is not in the tables weighs nothing."""
    return Reasoned(0, "coins").plus(Modifier(_weight(find, rules), find.name) for find in finds)
