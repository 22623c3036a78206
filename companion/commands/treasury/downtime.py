"""Booking players' spending."""

import os
from argparse import Namespace
from pathlib import Path

from companion.campaign.campaign import Campaign
from companion.campaign.core.tx import Tx
from companion.campaign.treasury.downtime import LEFT_OUT, RequestResult, book_downtime
from companion.commands.core.command import FILE, command, option
from companion.exchange.core.files import read_text
from companion.exchange.treasury.downtime.messages import read_downtime
from companion.refusal import Refusal
from companion.rules.core.money import show_xp_change


@command(
    FILE,
    option("text", metavar="TEXT", help="the lines themselves, or a file of them"),
    option("--allow", action="store_true", help="allow what a rule forbids, as an override"),
)
def downtime(arguments: Namespace) -> None:
    """Book downtime lines, all or nothing, rolling any saves."""
    text = _given(arguments.text)

    def book(tx: Tx) -> list[str]:
        requests = read_downtime(tx, text)
        if all(request.outlet == LEFT_OUT for request in requests):
            raise Refusal("There is no spending in that. Try “Ysolde: 300 carousing”.")
        told = zip(requests, book_downtime(tx, requests), strict=True)
        return [_in_words(request.text, result) for request, result in told]

    with Campaign.open(arguments.file) as campaign:
        print("\n".join(campaign.perform(book, allow=arguments.allow).value))


def _given(text: str) -> str:
    # Path.is_file would raise on a message too long to be a name.
    if os.path.isfile(text):  # noqa: PTH113
        return read_text(Path(text))
    return text.encode(errors="surrogateescape").decode(errors="replace")  # under an ASCII locale


def _in_words(text: str, result: RequestResult) -> str:
    first, *others = [line.words for line in result.lines] or [f"“{text}”"]
    first += f" → {show_xp_change(result.xp)}" if result.xp else ""
    return " ".join([*(f"{sentence}." for sentence in (first, *others)), result.note]).strip()
