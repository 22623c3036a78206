"""What the dead leave behind."""

from companion.rules.core.declarations import Number
from companion.rules.treasury.experience import Purse

INHERITANCE_TAX = Number(
    "inheritance_tax",
    "Money and experience",
    "Tax on an estate, per cent",
    0,
    most=100,
    help="Offered whenever an estate is settled, where it can still be changed.",
    ruling=True,
)


def tax_on(coins: Purse, percent: int) -> Purse:
    """The tax on some money. From each kind of money alike, rounded in the heir's favour."""
    return Purse(coins.recovered * percent // 100, coins.ordinary * percent // 100)
