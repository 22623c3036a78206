"""Correcting an award: its foes, its size, or who shared it."""

from collections.abc import Sequence

from companion.campaign.core.tx import Tx
from companion.campaign.corrections.changes import Change, correcting
from companion.campaign.corrections.striking import rebooking, uncorrected_event
from companion.campaign.journal.awards import Award, PartyAwarded, award_party
from companion.campaign.party.whereabouts import as_if_alive
from companion.refusal import Refusal


def correct_award(tx: Tx, event_id: int, right: Award, people: Sequence[int]) -> list[Change]:
    """Book a past award anew. With no foes and no XP, there never was one."""
    line = uncorrected_event(tx, event_id)
    if not isinstance(line.event, PartyAwarded):
        raise Refusal("That is not an award.")
    stands = right.foes or right.other
    with correcting(tx) as changes, rebooking(tx, line), as_if_alive(tx, people):
        if stands:
            award_party(tx, right, people)
    tx.say(f"The award is {'corrected' if stands else 'struck out'}")
    return changes
