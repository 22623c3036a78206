"""Splitting a hoard."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction

from companion.campaign.books import Books
from companion.campaign.experience import earn
from companion.campaign.happenings import Happening, Scene, Section
from companion.campaign.purses import earns_on_recovery, people_among, take_in
from companion.campaign.sessions import fallen_in, followers, session_page
from companion.campaign.tx import Action, Tx
from companion.hooks import Hook
from companion.refusal import Refusal
from companion.rules.experience import Purse
from companion.rules.hoards import Find, split
from companion.rules.money import GP, Money, check_amount, show_gp
from companion.rules.words import listing, tidy_name
from companion.store.ledger import PARTY
from companion.store.tables.treasure import Hoard, HoardShare, Item


@dataclass(frozen=True)
class Share:
    """A claim on a hoard, by a person or by a named outsider."""

    person_id: int | None
    weight: Fraction = Fraction(1)
    outsider: str = ""


@dataclass(frozen=True)
class Split:
    """What each share comes to, in the order of the shares."""

    amounts: tuple[Purse, ...]
    fund: Purse


@dataclass(frozen=True)
class WaitingHoard:
    """One that the referee has prepared, as it would be pasted. `take` marks it as gone."""

    name: str
    text: str
    take: Action[object]


WAITING_HOARDS: Hook[Callable[[Books], Iterable[WaitingHoard]]] = Hook("companion.campaign")
# Called with each person who has just had a share, who may have died since earning it.
ON_SHARE: Hook[Callable[[Tx, int], None]] = Hook("companion.campaign")


@dataclass(frozen=True)
class HoardSplit(Happening, kind="hoard_split", section=Section.TREASURE):
    name: str
    finds: list[str]
    outsiders: list[tuple[str, Money]]

    def words(self, scene: Scene) -> str:
        shares = shares_in_words(scene, self.outsiders)
        return f"{self.name or 'The hoard'}: {listing(self.finds)}" + (shares and f". {shares}")


def shares_in_words(scene: Scene, outsiders: Sequence[tuple[str, Money]]) -> str:
    """From the entries, so that the chronicle tells what really moved."""
    takers: dict[Money, list[str]] = {}
    paid = [(scene.name(person), scene.money(person)) for person in scene.people]
    for name, amount in [*paid, *outsiders]:
        if amount:
            takers.setdefault(amount, []).append(name)
    parts = [
        f"{listing(names)} {'take' if names[1:] else 'takes'} {show_gp(amount)}"
        + (" each" if names[1:] else "")
        for amount, names in takers.items()
    ]
    if scene.money(PARTY):
        parts.append(f"{show_gp(scene.money(PARTY))} goes to the fund")
    return "; ".join(parts)


def divide(coins: Purse, shares: Sequence[Share], coin: Money) -> Split:
    """Recovered and ordinary money are each split by weight, so that everyone gets both."""
    weights = [share.weight for share in shares]
    recovered, recovered_left = split(coins.recovered, weights, coin)
    ordinary, ordinary_left = split(coins.ordinary, weights, coin)
    return Split(tuple(map(Purse, recovered, ordinary)), Purse(recovered_left, ordinary_left))


def outsiders_paid(shares: Sequence[Share], result: Split) -> list[tuple[str, Money]]:
    paid = zip(shares, result.amounts, strict=True)
    return [(share.outsider, coins.total) for share, coins in paid if share.person_id is None]


def hand_out(tx: Tx, event_id: int, shares: Sequence[Share], result: Split) -> None:
    """An outsider's share never enters the books."""
    for share, coins in zip(shares, result.amounts, strict=True):
        if share.person_id is not None:
            take_in(tx, event_id, share.person_id, coins)
    take_in(tx, event_id, PARTY, result.fund)


def after_sharing(tx: Tx, shares: Sequence[Share]) -> None:
    for person_id in people_among(*(share.person_id for share in shares)):
        for follow in ON_SHARE:
            follow(tx, person_id)


def reach(tx: Tx, event_id: int, item: Item) -> None:
    """Where XP is earned on recovery, a valued item earns when it reaches a character."""
    if item.recovered and item.value and item.owner_id and earns_on_recovery(tx, item.owner_id):
        earn(tx, event_id, tx.person(item.owner_id), item.value)
        item.recovered = False


def is_kept(find: Find) -> bool:
    return find.kept or find.value is None


def coins_in(finds: Sequence[Find]) -> Purse:
    """What there is to split."""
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
    hoard, result = book_hoard(tx, name, finds, shares, coin)
    for find in filter(is_kept, finds):
        reach(tx, hoard.event_id, tx.add(item_of(find, hoard)))
    after_sharing(tx, shares)
    left = f", with {show_gp(result.fund.total)} left over for the fund" * bool(result.fund.total)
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
    """Its event and its money. A correction passes the `hoard` that it books anew."""
    if not finds:
        raise Refusal("The hoard is empty.")
    for find in finds:
        if find.value:
            check_amount(find.value)
    shares = [share for share in shares if share.weight]
    for share in shares:
        if share.person_id is None:
            tidy_name(share.outsider, "An outsider")
    result = divide(coins_in(finds), shares, coin)

    name = tidy_name(name, "A hoard", optional=True)
    happening = HoardSplit(name, [_in_words(tx, f) for f in finds], outsiders_paid(shares, result))
    takers = [share.person_id for share in shares] + [f.taker for f in finds if is_kept(f)]
    event_id = tx.log(happening, *people_among(*takers))
    entered = json.dumps([asdict(find) for find in finds])
    if hoard is None:
        hoard = tx.add(Hoard(name=name, event_id=event_id, coin=coin, finds=entered))
    else:
        hoard.name, hoard.event_id, hoard.coin, hoard.finds = name, event_id, coin, entered
        for row in tx.all(HoardShare, HoardShare.hoard_id == hoard.id):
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


def item_of(find: Find, hoard: Hoard) -> Item:
    return Item(
        name=tidy_name(find.name, "Each find"),
        quantity=find.quantity,
        value=find.value,
        recovered=not find.ordinary,
        hoard_id=hoard.id,
        found_as=find.name,
        owner_id=find.taker or None,
    )


def shares_of(books: Books, hoard_id: int) -> list[Share]:
    rows = books.all(HoardShare, HoardShare.hoard_id == hoard_id)
    return [Share(row.person_id, Fraction(row.weight), row.outsider) for row in rows]


def shares_in(books: Books, session_id: int) -> list[Share]:
    """For more treasure in that session: as its last hoard was shared, else as agreed today.

    Whoever died in it has none.
    """
    query = (
        "SELECT max(hoard.id) FROM event JOIN hoard ON event_id = event.id"
        " WHERE session_id = ? AND in_play AND +struck_by IS NULL"
    )
    hoard_id = books.db.execute(query, (session_id,)).fetchone()[0]
    weights = {follower.id: follower.share for follower in followers(books)}
    people = session_page(books, session_id).people
    if hoard_id:
        weights = dict.fromkeys(people, Fraction(0))
        weights |= {s.person_id: s.weight for s in shares_of(books, hoard_id) if s.person_id}
    weights |= dict.fromkeys(fallen_in(books, session_id), Fraction(0))
    return [Share(person_id, weights.get(person_id, Fraction(1))) for person_id in people]
