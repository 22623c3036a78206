"""What can become of a captive or a carcass."""

from enum import StrEnum
from math import ceil

from companion.rules.core.calendar import DAY, Time
from companion.rules.core.declarations import Number
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.stat_block import TOPIC
from companion.rules.party.hit_dice import HitDice


class CaptiveFate(StrEnum):
    """What can be made of a captive."""

    MINION = "minion"
    MOUNT = "mount"
    TAXIDERMY = "taxidermy"
    PARTS = "parts"
    GLADIATOR = "gladiator"
    MENAGERIE = "menagerie"
    DISSECTION = "dissection"


FOR_THE_LIVING = (
    CaptiveFate.MINION,
    CaptiveFate.MOUNT,
    CaptiveFate.GLADIATOR,
    CaptiveFate.MENAGERIE,
)
PARTS = ("oil", "poison", "antitoxin")

TRAINING = Number(
    "mount_training_days", TOPIC, "Days to train a mount, per hit die", 14, least=1, ruling=True
)
WITH_A_TRAINER = Number(
    "mount_trainer_percent",
    TOPIC,
    "Per cent of that time with a paid trainer",
    50,
    least=1,
    most=100,
    ruling=True,
)


def training_time(hit_dice: HitDice, rules: Rulebook, *, trainer: bool) -> Time:
    """How long a mount takes to train. In whole days. A plus on the dice adds nothing."""
    days = hit_dice.dice * rules[TRAINING] * (rules[WITH_A_TRAINER] if trainer else 100) / 100
    return ceil(days) * DAY
