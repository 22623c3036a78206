"""Surveillance, which buys the oldest rumour that the party has not heard."""

from companion.campaign.core.tx import Tx
from companion.campaign.journal.revealing import reveal_note, unheard_rumours
from companion.campaign.treasury.outlets import Outlay, OutletHandler, book_plainly

SURVEILLANCE = "surveillance"  # the outlet


def _book(tx: Tx, outlay: Outlay) -> None:
    book_plainly(tx, outlay)
    if unheard := unheard_rumours(tx):
        reveal_note(tx, unheard[0])


SURVEILLANCE_HANDLER = OutletHandler(SURVEILLANCE, _book)
