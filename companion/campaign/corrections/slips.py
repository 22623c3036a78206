"""Striking out a small thing that never happened, or that is then booked again by hand."""

from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.tx import Tx
from companion.campaign.corrections.changes import Change, correcting
from companion.campaign.corrections.dealings import other_half
from companion.campaign.corrections.striking import strike, uncorrected_event
from companion.campaign.journal.doings import Did
from companion.campaign.party.experience import XpAwarded
from companion.campaign.treasury.deposits import DepositSpent
from companion.campaign.treasury.items import ItemGone
from companion.campaign.treasury.purses import Given, Received
from companion.campaign.treasury.sales import ItemSold
from companion.refusal import Refusal
from companion.store.treasury.items import Item


def is_slip(line: ChronicleLine) -> bool:
    """Whether that line can simply be struck out."""
    kinds = Received | Given | XpAwarded | ItemSold | ItemGone | DepositSpent | Did
    return isinstance(line.event, kinds)


def strike_out(tx: Tx, event_id: int) -> list[Change]:
    """Strike out a small event. An item that was sold or lost comes back."""
    line = uncorrected_event(tx, event_id)
    if not is_slip(line):
        raise Refusal("That cannot simply be struck out.")
    if other_half(tx, line):
        raise Refusal("That was part of a loan or a repayment. Correct the debt's line.")
    with correcting(tx) as changes:
        strike(tx, line)
        if isinstance(line.event, ItemSold | ItemGone):
            tx.get(Item, line.event.item_id).gone = ""
    return changes
