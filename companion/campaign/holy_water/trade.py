"""Water that changes hands: free to a congregation, and at a price to anyone else."""

from dataclasses import dataclass

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.moves import people_among
from companion.campaign.core.tx import Tx
from companion.campaign.holy_water.shrines import standing_shrine, take_stock
from companion.campaign.holy_water.vials import Contents, add_lot, in_vials
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.treasury import purses
from companion.rules.core.money import Money, check_amount, show_gp
from companion.rules.core.words import count, tidy_name
from companion.rules.holy_water.rituals import VIAL_PRICE, Nature, Rite
from companion.rules.treasury.experience import Purse
from companion.store.core.ledger import PARTY


@dataclass(frozen=True)
class WaterGivenOut(Event, kind="water_given_out", section=Section.HOLY_WATER):
    shrine: str
    vials: int

    def words(self, context: EventContext) -> str:
        if not context.paid_out:
            return f"The congregation of {self.shrine} is given {in_vials(self.vials)}"
        taker = context.who if context.people else "the party fund"
        paid = show_gp(-context.paid_out)
        return f"Outsiders pay {taker} {paid} for {in_vials(self.vials)} from {self.shrine}"


@dataclass(frozen=True)
class VialsBought(Event, kind="vials_bought", section=Section.HOLY_WATER):
    temple: str
    vials: int

    def words(self, context: EventContext) -> str:
        vials = f"{in_vials(self.vials)} from {self.temple}"
        if context.paid_out:
            return f"{context.who} buys {vials} for {show_gp(context.paid_out)}"
        return f"{context.who} is given {vials}"


@dataclass(frozen=True)
class CurseGivenOut(
    Event, kind="curse_given_out", section=Section.HOLY_WATER, secret=True, announced=True
):
    vials: int

    def words(self, context: EventContext) -> str:
        return f"Truly cursed water goes home with them: {count(self.vials, 'vial')}"


def give_out(tx: Tx, shrine_id: int, vials: int, paid: Money = 0, to: int = PARTY) -> None:
    """Hand out water.

    From the font: free to the congregation, or to others for a price and a donation.
    """
    lots = take_stock(tx, shrine_id, Rite.WATER, vials)
    given = WaterGivenOut(standing_shrine(tx, shrine_id).name, vials)
    event_id = tx.log(given, *people_among(to if paid else None))
    if paid:
        check_amount(paid)
        purses.take_in(tx, event_id, to, Purse(0, paid))
    if cursed := sum(lot.vials for lot in lots if lot.nature is Nature.CURSED):
        tx.log(CurseGivenOut(cursed), cause=event_id)


def buy_vials(
    tx: Tx,
    buyer: int,
    vials: int,
    temple: str = "",
    *,
    congregation: bool = False,
    donation: Money = 0,
    water: Nature = Nature.HOLY,
) -> int:
    """Buy vials. From a temple outside the party, in sanctified containers. Returns the item."""
    require_alive(tx, buyer)
    temple = tidy_name(temple, "A temple", optional=True) or "a temple"
    item = add_lot(tx, buyer, vials, Contents(water), temple)
    if price := donation + (0 if congregation else vials * tx.rules[VIAL_PRICE]):
        check_amount(price)
        purses.pay(tx, VialsBought(temple, vials), buyer, price)
    else:
        tx.log(VialsBought(temple, vials), buyer)
    return item.id
