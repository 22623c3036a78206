"""Splitting a hoard."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.moves import people_among
from companion.campaign.core.tx import Tx
from companion.campaign.treasury.estates import pass_on_late
from companion.campaign.treasury.shares import (
    Share,
    Split,
    divide,
    earn_for_item,
    fellow_earners,
    hand_out,
    outsiders_paid,
    shares_in_words,
)
from companion.refusal import Refusal
from companion.rules.core.money import GP, Money, check_amount, show_gp
from companion.rules.core.words import listing, quoted, tidy_name
from companion.rules.treasury.experience import Purse
from companion.rules.treasury.hoards import Find, heaped
from companion.rules.treasury.natures import tidy_nature
from companion.store.treasury.hoards import Hoard, HoardShare
from companion.store.treasury.items import Item


@dataclass(frozen=True)
class HoardSplit(Event, kind="hoard_split", section=Section.TREASURE):
    name: str
    finds: list[str]
    outsiders: list[tuple[str, Money]]

    def words(self, context: EventContext) -> str:
        shares = shares_in_words(context, self.outsiders)
        return f"{self.name or 'The hoard'}: {listing(self.finds)}" + (shares and f". {shares}")


def after_sharing(tx: Tx, shares: Sequence[Share]) -> None:
    """Pass on the shares of any who have died since earning them."""
    for person_id in people_among(*(share.person_id for share in shares)):
        pass_on_late(tx, person_id)


def is_kept(find: Find) -> bool:
    """Whether a find becomes an item, and is not split as money."""
    return find.kept or find.value is None


def coins_in(finds: Sequence[Find]) -> Purse:
    """The money in a hoard. What there is to split."""
    sold = [find for find in finds if not is_kept(find)]
    ordinary = sum(find.value or 0 for find in sold if find.ordinary)
    return Purse(sum(find.value or 0 for find in sold) - ordinary, ordinary)


def _in_words(tx: Tx, find: Find) -> str:
    name = tidy_name(find.name, "Each find")
    name = f"{find.quantity:,} {name}" if find.quantity > 1 and not find.coins else name
    notes = [] if find.coins or find.value is None else [show_gp(find.value)]
    if is_kept(find):
        notes.append(f"to {tx.name(find.taker)}" if find.taker else "kept by the party")
    return f"{name} ({', '.join(notes)})" if notes else name


def split_hoard(
    tx: Tx, name: str, finds: Sequence[Find], shares: Sequence[Share], coin: Money = GP
) -> Split:
    """Book a hoard: split its money, and enter its items."""
    hoard, result = book_hoard(tx, name, finds, shares, coin)
    for find in filter(is_kept, finds):
        earn_for_item(tx, hoard.event_id, tx.add(item_of(find, hoard)))
    after_sharing(tx, shares)
    left = (
        f", with {show_gp(result.fund.total)} left over for the fund" if result.fund.total else ""
    )
    tx.say(f"{hoard.name or 'The hoard'} is split: {show_gp(coins_in(finds).total)}{left}")
    return result


def book_hoard(
    tx: Tx,
    name: str,
    finds: Sequence[Find],
    shares: Sequence[Share],
    coin: Money,
    hoard: Hoard | None = None,
) -> tuple[Hoard, Split]:
    """Book a hoard without its items.

    Its event and its money. A correction passes the `hoard` that it books anew.
    """
    if not finds:
        raise Refusal("The hoard is empty.")
    for find in finds:
        if is_kept(find) and find.quantity < 1:
            raise Refusal(f"There must be at least one of {quoted(find.name)}.")
        if find.value:
            check_amount(find.value)
    shares = [share for share in shares if share.weight]
    for share in shares:
        if share.person_id is None:
            tidy_name(share.outsider, "An outsider")
    result = divide(coins_in(finds), shares, coin)

    name = tidy_name(name, "A hoard", optional=True)
    told = [_in_words(tx, find) for find in heaped(finds)]
    event = HoardSplit(name, told, outsiders_paid(shares, result))
    takers = [share.person_id for share in shares] + [f.taker for f in finds if is_kept(f)]
    event_id = tx.log(event, *people_among(*takers, *fellow_earners(tx)))
    # A true nature is kept on its item alone, since players may see a hoard corrected.
    entered = json.dumps([asdict(replace(find, true_nature="")) for find in finds])
    if hoard is None:
        hoard = tx.add(Hoard(name=name, event_id=event_id, coin=coin, finds=entered))
    else:
        hoard.name, hoard.event_id, hoard.coin, hoard.finds = name, event_id, coin, entered
        for row in tx.rows(HoardShare, "hoard_id = ?", hoard.id):
            tx.delete(row)
    for share in shares:
        tx.add(
            HoardShare(
                hoard_id=hoard.id,
                person_id=share.person_id,
                outsider=share.outsider,
                weight=str(share.weight),
            )
        )
    hand_out(tx, event_id, shares, result)
    return hoard, result


def finds_from_json(stored: str) -> list[Find]:
    """A hoard's finds, as they were entered."""
    return [Find(**find) for find in json.loads(stored)]


def item_of(find: Find, hoard: Hoard) -> Item:
    """The item that a kept find becomes."""
    return Item(
        name=tidy_name(find.name, "Each find"),
        quantity=find.quantity,
        value=find.value,
        recovered=not find.ordinary,
        hoard_id=hoard.id,
        found_as=find.name,
        true_nature=tidy_nature(find.true_nature),
        owner_id=find.taker or None,
    )
