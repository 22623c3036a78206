"""The odds of a morale check."""

from argparse import Namespace

from companion.commands.core.command import JSON, command, option, show
from companion.rules.core.reasons import Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.retainers.loyalty import by_loyalty


@command(
    option("--loyalty", type=int, required=True, metavar="N", help="with every modifier added"),
    JSON,
)
def morale_odds(arguments: Namespace) -> None:
    """The chances that a retainer flees, follows orders or obeys eagerly."""
    odds = by_loyalty(Reasoned(arguments.loyalty, "loyalty"), Rulebook()).odds
    show({behaviour.value: float(chance) for behaviour, chance in odds.items()}, arguments)
