"""Where a character is."""

from enum import StrEnum

from companion.rules.core.declarations import Choice


class Status(StrEnum):
    """Where someone is, or that they are out of play."""

    IN_TOWN = "in town"
    ADVENTURING = "adventuring"
    AWAY = "away"
    RETIRED = "retired"
    DEAD = "dead"


ACTIVE = (Status.IN_TOWN, Status.ADVENTURING)  # upkeep and wages pause for anyone else


ABSENTEES = Choice(
    "absentees",
    "Time",
    "Those who miss a session",
    {"away": "Go away until they next play", "stay": "Stay in town and pay"},
    help="Upkeep and wages pause for those who are away.",
)
