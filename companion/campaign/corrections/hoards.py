"""Correcting a hoard: its finds, its shares, or both."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.corrections.changes import Change, correcting
from companion.campaign.corrections.striking import EARNED, rebooking, uncorrected_event
from companion.campaign.party.whereabouts import as_if_alive
from companion.campaign.treasury import hoards
from companion.campaign.treasury.hoards import finds_from_json
from companion.campaign.treasury.shares import Share, earn_for_item, shares_of
from companion.refusal import Refusal
from companion.rules.core.money import GP, Money, show_gp
from companion.rules.treasury.experience import XP_EARNED
from companion.rules.treasury.hoards import Find
from companion.store.core.ledger import PARTY, AccountKind
from companion.store.treasury.hoards import Hoard
from companion.store.treasury.items import Item

STRUCK_OUT = "struck out"


@dataclass(frozen=True)
class HoardAsEntered:
    """A hoard's finds and shares, as the referee gave them."""

    name: str
    finds: Sequence[Find]
    shares: Sequence[Share]
    coin: Money = GP


def _hoard_of(reader: Reader, event_id: int) -> Hoard:
    found = reader.rows(Hoard, "event_id = ?", event_id)
    if not found:
        raise Refusal("That is not a hoard.")
    return found[0]


def as_entered(reader: Reader, event_id: int) -> HoardAsEntered:
    """The hoard that an event split, ready to be edited."""
    hoard = _hoard_of(reader, event_id)
    finds = finds_from_json(hoard.finds)
    return HoardAsEntered(hoard.name, finds, shares_of(reader, hoard.id), hoard.coin)


def correct_hoard(tx: Tx, event_id: int, right: HoardAsEntered) -> list[Change]:
    """Book a past hoard anew. With no finds, there never was a hoard."""
    with correcting(tx) as changes:
        wrong = rebook_hoard(tx, uncorrected_event(tx, event_id), right)
    was, now = (show_gp(hoards.coins_in(one.finds).total) for one in (wrong, right))
    how = (
        "struck out"
        if not right.finds
        else "corrected" + (f" from {was} to {now}" if was != now else "")
    )
    tx.say(f"{right.name.strip() or 'The hoard'} is {how}")
    return changes


def rebook_hoard(tx: Tx, line: ChronicleLine, right: HoardAsEntered) -> HoardAsEntered:
    """Strike a hoard out and book the right one, within a correction. Returns the wrong one."""
    wrong, hoard = as_entered(tx, line.id), _hoard_of(tx, line.id)
    earners = {account.owner for account, _ in line.context.moves if account.kind in EARNED}
    with rebooking(tx, line), _earning_as_booked(tx, line), as_if_alive(tx, earners):
        if right.finds:
            hoards.book_hoard(tx, right.name, right.finds, right.shares, right.coin, hoard)
        _correct_items(tx, hoard, wrong.finds, right.finds)
    return wrong


@contextmanager
def _earning_as_booked(tx: Tx, line: ChronicleLine) -> Iterator[None]:
    """Earn XP by the setting that held when the hoard was booked.

    A setting changed since then rewrites nothing.
    """
    kinds = {account.kind for account, _ in line.context.moves if account.owner > PARTY}
    today = tx.rules
    then = "spending" if AccountKind.RECOVERED in kinds else today[XP_EARNED]
    then = "recovery" if any(kind.is_xp for kind in kinds) else then
    if then != today[XP_EARNED]:
        tx.rules = today.changed({XP_EARNED.key: then})
    yield
    tx.rules = today


def _correct_items(tx: Tx, hoard: Hoard, wrong: Sequence[Find], right: Sequence[Find]) -> None:
    """A find that is still listed keeps its item, with all that has been learnt of it since."""
    items = tx.rows(Item, "hoard_id = ? AND gone IS NOT ?", hoard.id, STRUCK_OUT)
    listed = list(filter(hoards.is_kept, right))
    for was in sorted(filter(hoards.is_kept, wrong), key=lambda find: find not in listed):
        alike = [f for f in listed if (f.name, f.quantity) == (was.name, was.quantity)]
        find, parts = was if was in alike else next(iter(alike), None), _take_parts(items, was)
        if find is None:
            for item in parts:
                tx.require(
                    not item.gone, f"{item.name} has since been {item.gone}, and that stands."
                )
                item.gone = item.gone or STRUCK_OUT
        else:
            listed.remove(find)
            _amend(tx, hoard, parts, was, find)
    for find in listed:
        earn_for_item(tx, hoard.event_id, tx.add(hoards.item_of(find, hoard)))


def _take_parts(items: list[Item], find: Find) -> list[Item]:
    """Out of `items`. A lot may since have been parted into several."""
    alike = [item for item in items if item.found_as == find.name]
    alike.sort(
        key=lambda i: (
            i.quantity != find.quantity,
            i.value != find.value,
            not _with_its_taker(find, i),
        )
    )
    parts: list[Item] = []
    for item in alike:
        if sum(part.quantity for part in parts) < find.quantity:
            parts.append(item)
    items[:] = [item for item in items if item.id not in {part.id for part in parts}]
    return parts


def _amend(tx: Tx, hoard: Hoard, parts: Sequence[Item], was: Find, find: Find) -> None:
    moved = any(item.gone or not _with_its_taker(was, item) for item in parts)
    tx.require(find == was or not moved, f"{was.name} has since changed hands, and that stands.")
    # Any XP that it earned on recovery is struck out with the hoard, so it earns again.
    fresh = hoards.item_of(was if moved else find, hoard)
    earn_for_item(tx, hoard.event_id, fresh)
    for item in parts if find != was and not moved else ():
        item.owner_id, item.recovered = fresh.owner_id, fresh.recovered
        if find.value != was.value:
            item.value = find.value and find.value * item.quantity // find.quantity


def _with_its_taker(find: Find, item: Item) -> bool:
    return item.owner_id == (find.taker or None)
