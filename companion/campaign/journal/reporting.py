"""Which parts the session report has."""

from enum import Enum

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.store.core.campaign import CampaignInfo


class ReportPart(Enum):
    """A part of the report that can be left out, in the report's order. The names are stored."""

    RECAP = "The recap"
    TREASURE = "Treasure"
    DEEDS = "Foes and deeds"
    FORTUNES = "Levels and deaths"
    LEARNED = "What was learned"
    EXPERIENCE = "Experience"
    TOWN = "In town"
    EARLIER = "Before this session"
    CORRECTIONS = "Corrections"
    COMING = "Coming up"


def reported_parts(reader: Reader) -> list[ReportPart]:
    """The parts that the referee has not left out."""
    return [part for part in ReportPart if part.name not in reader.info.unreported.split()]


def report_part(tx: Tx, part: ReportPart, *, wanted: bool) -> None:
    """Put a part into every session's report, or leave it out."""
    parts = {*reported_parts(tx), part} if wanted else {*reported_parts(tx)} - {part}
    left_out = (one.name for one in ReportPart if one not in parts)
    tx.get(CampaignInfo, tx.info.id).unreported = " ".join(left_out)
    tx.say(f"“{part.value}” is {'put into' if wanted else 'left out of'} the summary")
