"""The corrections that a session's report announces."""

from sys import maxsize
from typing import NamedTuple

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.reader import Reader
from companion.campaign.corrections.attendance import AttendanceCorrected
from companion.campaign.corrections.days import DaysCorrected
from companion.campaign.corrections.striking import StruckOut
from companion.campaign.journal import sessions
from companion.store.core.row import as_list
from companion.store.journal.sessions import BOOKED_LATE

_KINDS = as_list([StruckOut.kind, DaysCorrected.kind, AttendanceCorrected.kind])


class Erratum(NamedTuple):
    """A line that was struck out of an earlier session, and what was booked `instead`.

    With nothing `struck`, the session itself was corrected, and the one line says how. `instead`
    is None where the campaign did not note it.
    """

    number: int
    struck: ChronicleLine | None
    instead: list[ChronicleLine] | None


def errata(reader: Reader, session_id: int) -> list[Erratum]:
    """Corrections to earlier sessions, made since the session before this one began."""
    before = sessions.previous(reader, session_id)
    if before is None:
        return []
    following = next(sessions.after(reader, session_id), None)
    since = sessions.beginning(reader, before).id
    until = sessions.beginning(reader, following.id).id if following else maxsize
    found = []
    rows = reader.report(BOOKED_LATE, _KINDS, since, until, session_id).fetchall()
    for event_id, cause_id, number in rows:
        for line in chronicle.lines(reader, [event_id]) if number else ():
            if isinstance(line.event, StruckOut):
                ids = line.event.instead
                instead = None if ids is None else chronicle.lines(reader, ids)
                # Through its cause, so that what was secret stays so.
                found += [
                    Erratum(number, one, instead) for one in chronicle.lines(reader, [cause_id])
                ]
            else:
                found.append(Erratum(number, None, [line]))
    return found
