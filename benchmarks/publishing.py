"""Times publishing the sample's site with 5,000 public notes and 200 pictures."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from companion.campaign.campaign import Campaign
from companion.campaign.core.pictures import add_picture
from companion.campaign.core.reader import Audience
from companion.campaign.journal.notes import add_note
from companion.cli import main
from companion.exchange.exporting.site.publishing import publish

NOTES, PICTURES = 5_000, 200
TEXT = "## Seen\n\nWren met **the ferryman** at [[Note {}]]. %%He lies.%%\n\n- reeds\n- eels\n\n"


def write_notes(tx):
    pictures = [
        add_picture(tx, b"\x89PNG\r\n\x1a\n" + os.urandom(200_000)) for _ in range(PICTURES)
    ]
    for number in range(NOTES):
        text = TEXT.format(number * 7 % NOTES) + "The water is black and still. " * 20
        text += f"\n\n![[{pictures[number]}]]" if number < PICTURES else ""
        add_note(tx, f"Note {number}", text, secret=False)


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        folder = Path(name)
        main(["demo", str(folder / "large.campaign")])
        with Campaign.open(folder / "large.campaign") as campaign:
            campaign.perform(write_notes)
            began, spent = perf_counter(), process_time()
            pages = campaign.ask(lambda reader: publish(reader, folder / "site"), Audience.PLAYERS)
            took, spent = perf_counter() - began, process_time() - spent
            print(f"{pages:,} pages in {took:.1f} s, {spent:.1f} s of it on the processor")
