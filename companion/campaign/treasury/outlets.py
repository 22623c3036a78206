"""Spending by outlet, and the save that a class outlet calls for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.hooks import Hook
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.party.sheet import sheet
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.treasury.purses import Payment, pay
from companion.rules.core.money import Money, check_amount, show_gp
from companion.rules.core.reasons import Modifier
from companion.rules.core.targets import at_least
from companion.rules.core.words import tidy_name
from companion.rules.party.classes import keyed
from companion.rules.party.prowess import SAVE_NAMES
from companion.rules.treasury.experience import OUTLETS
from companion.rules.treasury.outlets import (
    OFF_CLASS,
    OUTLET_SAVES,
    OutletSave,
    is_at_home,
    mishaps_of,
)
from companion.store.core.ledger import WORLD, Account


@dataclass(frozen=True)
class Outlay:
    """One piece of spending. In "1500 research (Fear)" the `purpose` is "Fear"."""

    person_id: int
    outlet: str
    amount: Money
    purpose: str = ""
    ordinary_first: bool = False
    typed_save: int | None = None  # what real dice showed
    typed_mishap: int | None = None


@dataclass(frozen=True)
class OutletHandler:
    """A subject that books an outlet's outlays itself, wherever they were entered.

    `asks` prompts for the purpose, and `suggests` some for that person. Where the outlet has a
    save, `saves` says whether this outlay calls for it.
    """

    outlet: str
    book: Callable[[Tx, Outlay], object]
    asks: str = "On what?"
    suggests: Callable[[Reader, int], Iterable[str]] = lambda reader, person_id: ()
    saves: Callable[[Reader, Outlay], bool] = lambda reader, outlay: True


OUTLET_HANDLERS: Hook[OutletHandler] = Hook()


@dataclass(frozen=True)
class OutletPaid(Event, kind="outlet_paid", section=Section.SPENDING):
    outlet: str
    label: str
    purpose: str

    def words(self, context: EventContext) -> str:
        spent = f"{context.who} spends {show_gp(context.paid_out)} on {self.label.lower()}"
        return spent + (self.purpose and f" ({self.purpose})")


@dataclass(frozen=True)
class MishapAvoided(Event, kind="mishap_avoided", section=Section.BOOKS, announced=True):
    label: str

    def words(self, context: EventContext) -> str:
        return (
            f"{context.who} makes the save for {self.label.lower()} with {context.rolls[0].total}"
        )


@dataclass(frozen=True)
class MishapBefell(Event, kind="mishap_befell", section=Section.SPENDING, announced=True):
    label: str
    what: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} fails the save for {self.label.lower()}. {self.what.rstrip('.')}"


@dataclass(frozen=True)
class MishapSecret(
    Event, kind="mishap_secret", section=Section.SPENDING, secret=True, by_chance=True
):
    truth: str

    def words(self, context: EventContext) -> str:
        return f"Behind {context.who}'s mishap: {self.truth.rstrip('.')}"


def handler_of(reader: Reader, outlet: str) -> OutletHandler:
    """The handler that books an outlet's outlays."""
    return next(
        (one for one in reader.subscribers(OUTLET_HANDLERS) if one.outlet == outlet),
        OutletHandler(outlet, book_plainly),
    )


def outlet_save(reader: Reader, person_id: int, outlet_key: str) -> OutletSave | None:
    """The save that an outlet calls for. What they would need today, if the outlet has a save."""
    outlet = keyed(OUTLETS, outlet_key, reader.rules)
    if outlet.save is None or not reader.rules[OUTLET_SAVES]:
        return None
    who = sheet(reader, person_id)
    classes = [standing.character_class for standing in who.standings]
    modifiers = list(who.luck)
    if not is_at_home(outlet, [name for one in classes for name in (one.key, one.plays_as)]):
        modifiers.append(Modifier(-reader.rules[OFF_CLASS], "for another class's outlet"))
    against = outlet.save_name or keyed(SAVE_NAMES, outlet.save, reader.rules).label.lower()
    return OutletSave(against, at_least("1d20", who.saves[outlet.save], modifiers))


def save_for(reader: Reader, outlay: Outlay) -> OutletSave | None:
    """The save that booking this outlay would roll."""
    save = outlet_save(reader, outlay.person_id, outlay.outlet)
    return save if save and handler_of(reader, outlay.outlet).saves(reader, outlay) else None


def spend_on(tx: Tx, outlay: Outlay) -> None:
    """Book an outlay through whichever subject looks after its outlet."""
    handler_of(tx, outlay.outlet).book(tx, outlay)


def pay_outlay(
    tx: Tx, event: Event, outlay: Outlay, *, to: Account = WORLD, save: bool = True
) -> Payment:
    """Book an outlay under an event of the caller's.

    Pay, earn, and roll any save. XP is earned either way.
    """
    check_amount(outlay.amount)
    require_alive(tx, outlay.person_id)
    # Worked out first, so that a level won by this payment does not change the odds shown.
    needed = outlet_save(tx, outlay.person_id, outlay.outlet) if save else None
    payment = pay(
        tx,
        event,
        outlay.person_id,
        outlay.amount,
        outlet=outlay.outlet,
        to=to,
        ordinary_first=outlay.ordinary_first,
    )
    if needed:
        _roll_save(tx, outlay, needed, payment.event_id)
    return payment


def _roll_save(tx: Tx, outlay: Outlay, save: OutletSave, cause: int) -> None:
    label = keyed(OUTLETS, outlay.outlet, tx.rules).label
    saved, rolls = tx.roll_for(save.target, outlay.typed_save)
    if saved:
        tx.log(MishapAvoided(label), outlay.person_id, rolls=rolls, cause=cause)
        return
    what, secret = "Something unintended happens", ""
    if mishaps := mishaps_of(outlay.outlet, tx.rules):
        rolls.append(tx.roll(f"1d{len(mishaps)}", typed=outlay.typed_mishap))
        mishap = mishaps[rolls[1].total - 1]
        what, secret = mishap.what, mishap.secret
    tx.log(MishapBefell(label, what), outlay.person_id, rolls=rolls, cause=cause)
    if secret:
        tx.log(MishapSecret(secret), outlay.person_id, cause=cause)


def book_plainly(tx: Tx, outlay: Outlay) -> None:
    """Book an outlay that leaves nothing behind it."""
    purpose = tidy_name(outlay.purpose, "An expense", optional=True)
    label = keyed(OUTLETS, outlay.outlet, tx.rules).label
    pay_outlay(tx, OutletPaid(outlay.outlet, label, purpose), outlay)
