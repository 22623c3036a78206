"""What research will cost."""

from argparse import Namespace

from companion.commands.core.command import JSON, command, option, show
from companion.rules.core.money import GP
from companion.rules.core.rulebook import Rulebook
from companion.rules.research.planner import HOLDS, expected, fresh_outlook


@command(
    option("--level", type=int, required=True, metavar="L", help="the spell's level"),
    option("--aids", type=int, default=0, metavar="N", help="aids in hand at the start"),
    JSON,
)
def research_odds(arguments: Namespace) -> None:
    """Expected gold and days to research a spell, holding at each number of steps."""
    outlook = fresh_outlook(arguments.level, arguments.aids, Rulebook())
    plans = {hold: expected(outlook, hold) for hold in HOLDS}
    rows = [{"hold": n, "gp": float(p.gold / GP), "days": float(p.days)} for n, p in plans.items()]
    show(rows, arguments)
