"""The odds of any dice."""

from argparse import Namespace

from companion.commands.core.command import JSON, command, option, show
from companion.rules.core.dice import bounds, mean
from companion.rules.core.dice_notation import read_dice


@command(option("dice", nargs="+", metavar="EXPR", help="such as 3d6-3"), JSON)
def dice_odds(arguments: Namespace) -> None:
    """The lowest, highest and mean result of some dice."""
    dice = read_dice(" ".join(arguments.dice))
    low, high = bounds(dice)
    show({"min": low, "max": high, "mean": float(mean(dice))}, arguments)
