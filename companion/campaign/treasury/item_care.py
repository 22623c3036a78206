"""What is known of an item: its name and worth, where it is, its charges, its true nature."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.hooks import Hook
from companion.campaign.core.links import keep_links
from companion.campaign.core.moves import people_among
from companion.campaign.core.tx import Tx
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.treasury.items import put, take_item
from companion.refusal import Refusal
from companion.rules.combat.weapons import plus_in
from companion.rules.core.money import Money, check_amount, show_gp
from companion.rules.core.words import (
    count,
    quoted,
    refuse_secret_passage,
    signed,
    tidy_name,
    tidy_note,
)
from companion.rules.gear.things import NO_WARE, choices, thing_named
from companion.rules.treasury.natures import read_nature, tidy_nature
from companion.store.core.ledger import PARTY
from companion.store.treasury.items import Item

MOST_CHARGES = 9_999
MOST_PLUS = 9
MOST_WEIGHT = 1_000_000

# Called with an item whose true nature has just been revealed.
ON_REVEAL: Hook[Callable[[Tx, Item], None]] = Hook()


@dataclass(frozen=True)
class ChargesUsed(Event, kind="charges_used", section=Section.BOOKS):
    item: str
    used: int
    left: int

    def words(self, context: EventContext) -> str:
        return f"{self.item}: {count(self.used, 'charge')} used, {self.left or 'none'} left"


@dataclass(frozen=True)
class NatureRevealed(Event, kind="nature_revealed", section=Section.TREASURE):
    item: str
    nature: str

    def words(self, context: EventContext) -> str:
        return f"The truth about {self.item} is out: {self.nature}"


def value_item(tx: Tx, item_id: int, value: Money | None) -> None:
    """Set an item's value, or make it unknown."""
    item = take_item(tx, item_id)
    if value:
        check_amount(value)
    item.value = value
    tx.say(f"{item.name} is {'not yet valued' if value is None else 'worth ' + show_gp(value)}")


def rename_item(tx: Tx, item_id: int, name: str) -> None:
    """Give an item another name."""
    item = take_item(tx, item_id)
    was, item.name = item.name, tidy_name(name, "An item")
    keep_links(tx, was, item.name)
    for packed in tx.rows(Item, "packed_on = ?", item_id):
        packed.place = item.name
    tx.say(f"{was} is now called {item.name}")


def keep_item(
    tx: Tx, item_id: int, holder_id: int | None = None, place: str = "", quantity: int | None = None
) -> None:
    """Say where an item is.

    Lend it or leave it somewhere; its owner stays the same. With neither, the owner has it.
    """
    item = take_item(tx, item_id, quantity)
    if holder_id:
        require_alive(tx, holder_id)
    put(tx, item, holder_id, "" if holder_id else tidy_name(place, "A place", optional=True))
    holder = tx.name(holder_id or item.owner_id or PARTY)
    tx.say(f"{item.name} is left: {item.place}" if item.place else f"{holder} holds {item.name}")


def set_ware(tx: Tx, item_id: int, ware: str) -> None:
    """Say what an item counts as, whatever it is called. Nothing goes back to its name."""
    item = take_item(tx, item_id)
    if ware and ware not in (NO_WARE, *choices(tx.rules)):
        raise Refusal(f"{quoted(ware)} is not in the tables.")
    item.ware = ware
    tx.say(f"{item.name} counts as {ware.lower() or 'what its name says'}")


def set_plus(tx: Tx, item_id: int, plus: int | None) -> None:
    """Set an item's magic plus. None goes back to what its name says."""
    item = take_item(tx, item_id)
    if plus is not None and abs(plus) > MOST_PLUS:
        raise Refusal(f"A plus is from −{MOST_PLUS} to {MOST_PLUS}.")
    item.plus = plus
    tx.say(f"{item.name} is {'as its name says' if plus is None else signed(plus)}")


def set_weight(tx: Tx, item_id: int, coins: int | None) -> None:
    """Set what each of a lot weighs. None goes back to the tables."""
    item = take_item(tx, item_id)
    if coins is not None and not 0 <= coins <= MOST_WEIGHT:
        raise Refusal(f"A weight is from 0 to {MOST_WEIGHT:,} coins.")
    item.weight = coins
    tx.say(f"{item.name} weighs {'what the tables say' if coins is None else count(coins, 'coin')}")


def set_charges(tx: Tx, item_id: int, charges: int | None) -> None:
    """Set an item's charges. None for something that has no use for them."""
    item = take_item(tx, item_id)
    if charges is not None and not 0 <= charges <= MOST_CHARGES:
        raise Refusal(f"An item has from 0 to {MOST_CHARGES:,} charges.")
    item.charges = charges
    tx.say(f"{item.name} has {'no charges' if charges is None else count(charges, 'charge')}")


def use_charges(tx: Tx, item_id: int, used: int = 1) -> None:
    """Use some of an item's charges."""
    item = take_item(tx, item_id)
    if item.charges is None or not 1 <= used <= item.charges:
        raise Refusal(f"{item.name} has {count(item.charges or 0, 'charge')}.")
    item.charges -= used
    user = item.holder_id or item.owner_id
    tx.log(ChargesUsed(item.name, used, item.charges), *people_among(user))


def set_true_nature(tx: Tx, item_id: int, nature: str) -> None:
    """Note in secret what an item really is."""
    item = take_item(tx, item_id)
    item.true_nature = tidy_nature(nature)
    tx.say(f"The true nature of {item.name} is noted", secret=True)


def reveal_nature(tx: Tx, item_id: int) -> None:
    """Reveal an item's true nature.

    The players learn what it is, and it goes by that name from now on. What follows the name in
    brackets becomes its charges and its notes.
    """
    item = take_item(tx, item_id)
    if not item.true_nature:
        raise Refusal(f"{item.name} is just what it seems.")
    tx.log(NatureRevealed(item.name, item.true_nature), *people_among(item.owner_id))
    was = item.ware or thing_named(item.name, tx.rules).label
    nature = read_nature(item.true_nature)
    keep_links(tx, item.name, nature.name)
    item.name, item.true_nature = nature.name, ""
    item.charges = item.charges if nature.charges is None else nature.charges
    item.notes = "; ".join(filter(None, (item.notes, nature.notes)))
    if not thing_named(item.name, tx.rules).label:  # a sword that proves to be "Frostbite"
        item.ware = was
    if plus_in(item.name):
        item.plus = None
    for follow in tx.subscribers(ON_REVEAL):
        follow(tx, item)


def set_notes(tx: Tx, item_id: int, notes: str) -> None:
    """Note what the players know of an item's powers."""
    item = take_item(tx, item_id)
    refuse_secret_passage(notes)
    item.notes = " ".join(tidy_note(notes).split())
    tx.say(f"The notes on {item.name} are changed")
