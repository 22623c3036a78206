"""A shopping list, whose numbers count things and whose prices are the equipment list's."""

import re

from companion.exchange.treasury.downtime.clauses import LARGEST_COUNT
from companion.rules.core.money import GP
from companion.rules.core.rulebook import Rulebook
from companion.rules.treasury.prices import Basket, basket_for, order_for

BUYS = re.compile(
    r"\b(?:buys?|buying|bought|purchas(?:e[sd]?|ing)|pick(?:s|ed)? up|gets?|grabs?)\b:?", re.I
)

_NUMBERED = re.compile(r"(?:^|, | and )(\d+) (?!f(?:t|oot)\b|x )(.+?)(?=,| and |$)", re.I)


def shopping_list(words: str, rules: Rulebook) -> Basket | None:
    """What the words after "buys" ask for. None if any number in them may be a price."""
    if any(_may_be_a_price(int(n), things, rules) for n, things in _NUMBERED.findall(words)):
        return None
    return basket_for(words, rules)


def _may_be_a_price(number: int, things: str, rules: Rulebook) -> bool:
    """ "50 plate mail" and "40 plate mail" may, where "10 shields" and "2 rope" count."""
    order = order_for(things, rules)
    if order and order.ware.price == number * GP and things.lower() in order.ware.name.lower():
        return True
    return number > LARGEST_COUNT and not re.search(r"(?<!s)s\b", things)
