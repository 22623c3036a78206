"""Making, advancing and checking a campaign."""

from argparse import Namespace

from companion.campaign.campaign import Campaign
from companion.campaign.core.check import faults
from companion.campaign.core.clock import advance
from companion.commands.core.command import FILE, as_utf_8, command, option
from companion.commands.core.damage import backup_offer
from companion.rules.core.calendar import DAY
from companion.rules.core.declarations import PRESETS


@command(
    FILE,
    option("--preset", choices=PRESETS, action="append", default=[], help="may be repeated"),
    option("--name", default=""),
)
def new(arguments: Namespace) -> None:
    """Make an empty campaign. Never overwrites."""
    name = arguments.name or as_utf_8(arguments.file.stem)
    Campaign.create(arguments.file, name, *dict.fromkeys(arguments.preset)).close()


@command(FILE, option("--days", type=int, required=True, metavar="N"))
def advance_clock(arguments: Namespace) -> None:
    """Advance the clock, booking what falls due."""
    with Campaign.open(arguments.file) as campaign:
        print(campaign.perform(lambda tx: advance(tx, arguments.days * DAY)).headline())


@command(FILE)
def check(arguments: Namespace) -> int:
    """Check the file, and every balance against the ledger. Status 1 on any mismatch."""
    with Campaign.open(arguments.file, read_only=True) as campaign:
        found = campaign.ask(faults)
    print("\n".join(found) or "The file is whole and the books balance.")
    if found and (offer := backup_offer(arguments.file)):
        print(offer)
    return 1 if found else 0
