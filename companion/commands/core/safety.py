"""The whole campaign as JSON, and back."""

from argparse import Namespace
from pathlib import Path

from companion.campaign.campaign import Campaign
from companion.campaign.diagnosis import restore_from_dump
from companion.commands.core.command import FILE, OUT, command, option
from companion.commands.core.output import deliver
from companion.exchange.core.files import read_bytes
from companion.store.core.dump import LARGEST_DUMP, dump


@command(FILE, OUT)
def dump_campaign(arguments: Namespace) -> None:
    """Write the whole campaign as JSON, secrets included."""
    with Campaign.open(arguments.file, read_only=True) as campaign:
        deliver(campaign.ask(lambda _: dump(campaign.file.db)), arguments)


@command(FILE, option("dump", type=Path, metavar="DUMP"))
def restore(arguments: Namespace) -> None:
    """Make a new campaign file from a dump. Never overwrites."""
    written = read_bytes(arguments.dump, LARGEST_DUMP)
    restore_from_dump(arguments.file, written, arguments.dump.name)
