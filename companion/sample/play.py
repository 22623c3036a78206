"""The run of the sample: a founding, then sessions with downtime between them."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from companion.campaign.campaign import Campaign
from companion.campaign.core.clock import advance
from companion.campaign.core.tx import Tx
from companion.campaign.journal import sessions
from companion.campaign.party.people import everyone
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY
from companion.rules.party.whereabouts import Status
from companion.sample.core.evening import Evening
from companion.sample.core.tales import illustrated
from companion.sample.wiring import ADVENTURE, DOWNTIME, FOUNDING, Scenes
from companion.store.core.copies import new_database
from companion.store.party import Role

NAME = "The Sunken Vaults"
SESSIONS = 12
MOST_SESSIONS = 2_000
FIRST_EVENING = date(2025, 1, 9)


def play_sample(
    path: Path,
    last: int = SESSIONS,
    seed: int = 1,
    progress: Callable[[int, int], None] = lambda done, of: None,
) -> None:
    """Play the sample campaign into a new file. Leaves no file behind if it is cut short."""
    if not 0 <= last <= MOST_SESSIONS:
        raise Refusal(f"The sample has from 0 to {MOST_SESSIONS:,} sessions.")
    with new_database(path) as draft, Campaign.create(draft, NAME, seed=seed) as campaign:
        campaign.perform(partial(_scenes, FOUNDING, Evening(0, last)))
        for number in range(1, last + 1):
            progress(number, last)
            campaign.perform(partial(_session, Evening(number, last)))
            campaign.forget_history()


def _scenes(scenes: Scenes, evening: Evening, tx: Tx) -> None:
    for scene in scenes:
        scene(tx, evening)


def _session(evening: Evening, tx: Tx) -> None:
    able = (Status.IN_TOWN, Status.AWAY)
    company = sorted(p.id for p in everyone(tx, Role.CHARACTER) if p.status in able)
    # The founders come every week, so that other subjects' scenes can count on them.
    came = company[:4] + [person_id for person_id in company[4:] if tx.rng.random() < 0.75]
    evening.party = came + [f.id for f in sessions.followers(tx) if f.leader_id in came]
    played_on = FIRST_EVENING + timedelta(weeks=evening.number - 1)
    tale = evening.tale
    sessions.start_session(tx, evening.party, played_on)
    report = sessions.SessionReport(
        evening.party,
        played_on,
        days_out=tx.rng.randint(1, 4),
        title=tale.title,
        notes=illustrated(tx, tale.notes),
        referee_notes=tale.secret,
    )
    sessions.record_session(tx, report, during=[partial(_scenes, ADVENTURE, evening)])
    advance(tx, DAY)
    _scenes(DOWNTIME, evening, tx)
    advance(tx, (2 if evening.number == evening.last else tx.rng.randint(4, 9)) * DAY)
