"""Poison, brewed or bought, which its buyer then has as an item."""

import re

from companion.campaign.core.tx import Tx
from companion.campaign.treasury import items
from companion.campaign.treasury.outlets import Outlay, OutletHandler, book_plainly
from companion.rules.core.words import LONGEST_NAME, capitalised

POISONS = "poisons"  # the outlet


def _book(tx: Tx, outlay: Outlay) -> None:
    book_plainly(tx, outlay)
    kind = " ".join(outlay.purpose.split())
    says_so = re.search(r"poison|venom", kind, re.IGNORECASE)
    name = capitalised(kind) if says_so else f"Poison ({kind})" if kind else "Poison"
    items.add_item(tx, name[:LONGEST_NAME], outlay.person_id, value=outlay.amount)


POISONS_HANDLER = OutletHandler(POISONS, _book, asks="Which poison?")
