"""A retainer's advancement."""

from dataclasses import dataclass
from typing import ClassVar

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.tx import Tx
from companion.campaign.party.experience import careers
from companion.campaign.party.people import take_class
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.retainers.employment import in_service
from companion.campaign.treasury.purses import pay
from companion.rules.core.money import Money, check_amount, show_gp
from companion.rules.core.rulebook import Rulebook
from companion.rules.party.classes import CLASSES, keyed
from companion.rules.retainers.terms import TRAINING_XP

TRAINING = "training"


@dataclass(frozen=True)
class Trained(Event, kind="trained", section=Section.SPENDING):
    outlet: ClassVar[str] = TRAINING

    def words(self, context: EventContext) -> str:
        pupil = context.name(context.people[-1])
        return f"{context.who} spends {show_gp(context.paid_out)} on training {pupil}"

    @staticmethod
    def earners(payer: int, pupil: int, rules: Rulebook) -> list[int]:
        who = {"retainer": [pupil], "payer": [payer], "both": [pupil, payer]}[rules[TRAINING_XP]]
        return list(dict.fromkeys(who))


@dataclass(frozen=True)
class GivenClass(Event, kind="given_class", section=Section.RETAINERS):
    label: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} takes up the {self.label.lower()} class"


def give_class(tx: Tx, retainer_id: int, class_key: str) -> None:
    """Give a retainer a class."""
    take_class(tx, retainer_id, class_key)
    tx.log(GivenClass(keyed(CLASSES, class_key, tx.rules).label), retainer_id)


def train(
    tx: Tx,
    retainer_id: int,
    amount: Money,
    payer_id: int | None = None,
    *,
    ordinary_first: bool = False,
) -> None:
    """Pay for a retainer's training.

    The employer pays, unless another does. Only recovered money earns XP.
    """
    check_amount(amount)
    employer_id = in_service(tx, retainer_id).employer_id
    payer = payer_id or employer_id
    require_alive(tx, payer)
    earners = Trained.earners(payer, retainer_id, tx.rules)
    tx.require(
        retainer_id not in earners or careers(tx, retainer_id),
        f"{tx.name(retainer_id)} has no class, and so would earn no XP.",
    )
    pay(
        tx,
        Trained(),
        payer,
        amount,
        retainer_id,
        outlet=TRAINING,
        earners=earners,
        ordinary_first=ordinary_first,
    )
