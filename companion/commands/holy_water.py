"""The odds of a new shrine."""

from argparse import Namespace

from companion.commands.core.command import JSON, command, option, show
from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.holy_water.plans import RitualPlanner, spreads
from companion.rules.holy_water.rituals import CURSE, PARTS, Rite

HIGHEST_LEVEL = 100


@command(
    option("--level", type=int, required=True, metavar="L", help="the cleric's level"),
    option("--same-day", action="store_true", help="all four rituals on one day, not one a day"),
    option("--natural-curse", action="store_true", help="two ones curse, whatever the bonus"),
    JSON,
)
def shrine_odds(arguments: Namespace) -> None:
    """The chances that a new shrine's first batch is holy, plain or cursed."""
    if not 1 <= arguments.level <= HIGHEST_LEVEL:
        raise Refusal(f"A cleric's level is from 1 to {HIGHEST_LEVEL}.")
    rules = Rulebook({CURSE.key: "natural"} if arguments.natural_curse else {})
    rites = (*PARTS, Rite.WATER)
    days = next(spreads(rites, 1 if arguments.same_day else len(rites)))
    chances = RitualPlanner(arguments.level, (), rules).chances({}, days)
    show({nature.value: float(share) for nature, share in chances.items()}, arguments)
