"""Mending the past: an event is struck out and booked anew, and all that came after it stands."""

from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.corrections.attendance import AttendanceCorrected
from companion.campaign.corrections.days import DaysCorrected
from companion.campaign.corrections.dealings import is_dealing
from companion.campaign.corrections.slips import is_slip
from companion.campaign.corrections.spending import as_paid
from companion.campaign.journal.awards import PartyAwarded
from companion.campaign.journal.sessions import SetOut
from companion.campaign.party.drain import Drained
from companion.campaign.party.whereabouts import Died
from companion.campaign.treasury.estates import EstateSettled
from companion.campaign.treasury.hoards import HoardSplit


def is_correctable(line: ChronicleLine) -> bool:
    """Whether there is a dialog to correct that line."""
    kinds = (
        HoardSplit,
        PartyAwarded,
        Drained,
        Died,
        EstateSettled,
        SetOut,
        AttendanceCorrected,
        DaysCorrected,
    )
    return isinstance(line.event, kinds) or is_slip(line) or is_dealing(line) or bool(as_paid(line))
