"""The foes of recent fights, for which the party has had no award yet."""

from companion.campaign.core import chronicle
from companion.campaign.core.reader import Reader
from companion.campaign.journal import sessions
from companion.campaign.journal.awards import Foes, PartyAwarded
from companion.campaign.screen.fight.ending import FightEnded
from companion.store.journal.sessions import EVENTS_OF_TWO_KINDS


def fights_to_award(reader: Reader) -> dict[int, list[Foes]]:
    """Those overcome in each fight since the last session was recorded, by the fight's event."""
    latest = sessions.find_session(reader)
    under_way = latest is not None and latest.ended is None
    ids = reader.report(
        EVENTS_OF_TWO_KINDS, latest and latest.id, under_way, FightEnded.kind, PartyAwarded.kind
    )
    fights: dict[int, list[Foes]] = {}
    for line in chronicle.lines(reader, [event_id for (event_id,) in ids]):
        if isinstance(line.event, FightEnded) and line.event.overcome:
            fights[line.id] = [Foes(*foes, "from the fight") for foes in line.event.overcome]
        elif isinstance(line.event, PartyAwarded):
            fights = {key: foes for key, foes in fights.items() if key not in line.event.fights}
    return fights
