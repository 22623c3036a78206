"""Filling, giving out, buying, entering and handing out vials, and setting what is true of them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.tx import Action, Tx
from companion.campaign.holy_water import trade, truth, vials
from companion.campaign.holy_water.rituals import clerics
from companion.campaign.holy_water.shrines import ShrinePage, shrines
from companion.campaign.holy_water.vials import Contents, VialLot
from companion.campaign.party.people import everyone
from companion.campaign.treasury import items
from companion.refusal import Refusal
from companion.rules.core.money import show_gp
from companion.rules.core.words import count, listing
from companion.rules.holy_water.rituals import MOST_VIALS, VIAL_PRICE
from companion.store.core.ledger import PARTY
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown, Tick, Ticks
from companion.ui.core.widgets.fields import AmountField, NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, column, form, scrolling, section
from companion.ui.core.widgets.marks import SecretBox
from companion.ui.core.widgets.people import FUND, options
from companion.ui.core.widgets.text import hint
from companion.ui.holy_water.natures import nature_choice


def _someone(controller: Controller, name: str) -> DropDown[int]:
    """A drop-down of owners. Anyone, or the fund. It starts at a cleric."""
    choice = DropDown(name, [*options(controller.ask(everyone)), FUND])
    choice.value = next((cleric.id for cleric in controller.ask(clerics)), PARTY)
    return choice


def fill(controller: Controller, parent: QWidget, shrine: ShrinePage) -> None:
    """Open the dialog that fills vials."""
    stocked = sorted(
        (s for s in controller.ask(shrines) if s.containers), key=lambda s: s.id != shrine.id
    )
    sources = [(s.id, f"Sanctified containers ({s.containers:,} at {s.name})") for s in stocked]
    into: DropDown[int | None] = DropDown("Into", [*sources, (None, "Ordinary vials")])
    most = min([shrine.water, *(s.containers for s in stocked[:1])])
    number, owner = NumberField("How many", most, 1, MOST_VIALS), _someone(controller, "For")

    def pour(tx: Tx) -> None:
        vials.fill_vials(tx, shrine.id, number.value or 0, owner.value, into.value)

    words = hint("In an ordinary vial, holy water lapses at the next sunset or sunrise.")
    fields = form(number, into, owner)
    ActionDialog(controller, parent, "Fill vials", "Fill", lambda: pour, fields, words).open()


def give_out(controller: Controller, parent: QWidget, shrine: ShrinePage) -> None:
    """Open the dialog that gives water out."""
    price = controller.rules[VIAL_PRICE]
    number = NumberField("How many", shrine.water, 1, MOST_VIALS)
    takers = [(0, "The congregation, for nothing"), (price, f"Others, at {show_gp(price)} a vial")]
    each, donation = DropDown("To", takers), AmountField(controller, "Donation")
    paid_to = _someone(controller, "Money goes to")

    def give(tx: Tx) -> None:
        paid = each.value * (number.value or 0) + (donation.value or 0)
        trade.give_out(tx, shrine.id, number.value or 0, paid, paid_to.value)

    fields = form(number, each, donation, paid_to)
    ActionDialog(
        controller, parent, "Give out water from the font", "Give", lambda: give, fields
    ).open()


def buy(controller: Controller, parent: QWidget) -> None:
    """Open the dialog that buys vials."""
    buyer, temple = (
        DropDown("Buyer", options(controller.ask(everyone))),
        TextField("From", hint="a temple"),
    )
    number = NumberField("How many", 1, 1, MOST_VIALS)
    member, donation = Tick("A member of the congregation"), AmountField(controller, "Donation")
    water = nature_choice("Water")

    def pay(tx: Tx) -> None:
        trade.buy_vials(
            tx,
            buyer.value,
            number.value or 0,
            temple.value,
            congregation=member.value,
            donation=donation.value or 0,
            water=water.value,
        )

    price = show_gp(controller.rules[VIAL_PRICE])
    words = hint(f"Members pay nothing. Others pay {price} a vial, and are expected to donate.")
    secret = [] if controller.watched else [SecretBox("As it truly is", form(water))]
    fields = form(buyer, temple, number, member, donation)
    ActionDialog(
        controller, parent, "Buy holy water", "Buy", lambda: pay, fields, words, *secret
    ).open()


class _ContentsBox(SecretBox):
    def __init__(self, contents: Contents) -> None:
        self._choices = [
            nature_choice(*pair) for pair in zip(("Water", "Container"), contents, strict=True)
        ]
        super().__init__("As it truly is", form(*self._choices))

    @property
    def value(self) -> Contents:
        return Contents(*(choice.value for choice in self._choices))


def enter(controller: Controller, parent: QWidget) -> None:
    """Open the dialog that enters vials already owned."""
    owner, number = _someone(controller, "Owner"), NumberField("How many", 1, 1, MOST_VIALS)
    contents = _ContentsBox(Contents())

    def add(tx: Tx) -> None:
        vials.enter_vials(tx, owner.value, number.value or 0, contents.value)

    words = hint("For what the party already has: nothing is rolled, charged or earned.")
    fields = form(owner, number)
    ActionDialog(
        controller, parent, "Add vials", "Add", lambda: add, fields, contents, words
    ).open()


def set_truth(controller: Controller, parent: QWidget, lot: VialLot) -> None:
    """Open the dialog that sets what is true of a lot."""
    assert lot.truth
    was = lot.truth.contents
    contents = _ContentsBox(was)

    def plan() -> Action[object] | None:
        change = partial(truth.set_vial_truth, item_id=lot.id, contents=contents.value)
        return None if contents.value == was else change

    words = hint("After its first sunset or sunrise, water is holy only in a holy container.")
    title = f"The truth of {count(lot.vials, 'vial')}"
    ActionDialog(controller, parent, title, "Set", plan, contents, words).open()


def hand_out(controller: Controller, parent: QWidget, lot: VialLot) -> None:
    """Open the dialog that shares a lot among the party."""
    each = NumberField("Vials each", 1, 1, MOST_VIALS)
    takers: Ticks[int] = Ticks("To")
    takers.offer(
        one
        for one in [*options(controller.ask(everyone)), FUND]
        if one[0] != (lot.owner_id or PARTY)
    )

    def give(tx: Tx) -> None:
        number = each.value or 1
        if number * len(takers.value) > lot.vials:
            raise Refusal(f"There are only {count(lot.vials, 'vial')}.")
        for taker in takers.value:
            items.give_item(tx, lot.id, taker, number)
        tx.say(f"{count(number, 'vial')} each for {listing(map(tx.name, takers.value))}")

    fields = form(each), section("To", scrolling(column(takers, SPRING)))
    ActionDialog(
        controller,
        parent,
        "Hand out vials",
        "Hand out",
        lambda: give if takers.value else None,
        *fields,
    ).open()
