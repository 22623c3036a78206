"""Training and advertising, as they arrive from a downtime line or the sheet."""

import re

from companion.campaign.core.reader import Reader
from companion.campaign.core.search import folded
from companion.campaign.core.tx import Tx
from companion.campaign.retainers.advertising import ADVERTISING, advertise
from companion.campaign.retainers.applicants import kinds_wanted
from companion.campaign.retainers.employment import employment_of, serving, staff
from companion.campaign.retainers.training import TRAINING, train
from companion.campaign.retainers.wages import WagesPaid
from companion.campaign.treasury.downtime import WAGES, Bill
from companion.campaign.treasury.outlets import Outlay, OutletHandler
from companion.refusal import Refusal
from companion.rules.core.words import listing, quoted


def _own(reader: Reader, person_id: int) -> list[str]:
    return [reader.name(employment.retainer_id) for employment in staff(reader, person_id)]


def _pupil(reader: Reader, outlay: Outlay) -> int:
    """The retainer whom an outlay trains.

    By the start of a name or a job, among their own retainers first. One alone needs no name.
    """
    wanted = folded(outlay.purpose).strip()
    if not wanted and employment_of(reader, outlay.person_id):
        return outlay.person_id
    own = staff(reader, outlay.person_id)
    for among in (own, serving(reader)) if wanted else (own,):
        names = {e.retainer_id: (folded(reader.name(e.retainer_id)), folded(e.job)) for e in among}
        found = [who for who, (name, _) in names.items() if name == wanted] or [
            who for who, known in names.items() if any(_fits(wanted, word) for word in known)
        ]
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(f"Say who is trained: {listing(map(reader.name, found), 'or')}.")
    if wanted:
        raise Refusal(f"No retainer is called {quoted(outlay.purpose)}.")
    raise Refusal(f"{reader.name(outlay.person_id)} has no retainer to train.")


def _fits(wanted: str, name: str) -> bool:
    """ "ta" fits Tam Reed, and so does "sword drill for Tam"."""
    words = re.findall(r"\w+", wanted)
    return bool(name) and (name.startswith(wanted) or name.split()[0] in words)


def _train(tx: Tx, outlay: Outlay) -> None:
    pupil = _pupil(tx, outlay)
    train(tx, pupil, outlay.amount, outlay.person_id, ordinary_first=outlay.ordinary_first)


def _advertise(tx: Tx, outlay: Outlay) -> None:
    wanted = re.sub(r"(?i)^(for\s+)?(an?\s+)?", "", outlay.purpose)
    first = outlay.ordinary_first
    advertise(tx, outlay.person_id, outlay.amount, wanted, weeks=1, ordinary_first=first)


TRAINING_HANDLER = OutletHandler(TRAINING, _train, "Which retainer?", _own)
ADVERTISING_HANDLER = OutletHandler(
    ADVERTISING, _advertise, "For whom?", lambda reader, _: kinds_wanted(reader)
)


WAGES_BILL = Bill(WAGES, "wages", WagesPaid.kind, staff)
