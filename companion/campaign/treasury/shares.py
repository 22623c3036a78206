"""Sharing treasure out: who has a claim, and what each one gets."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from companion.campaign.core.chronicle import lines
from companion.campaign.core.events import EventContext
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.journal.sessions import fallen_in, followers, session_page
from companion.campaign.party.experience import earn, earn_shares, shares_of_xp
from companion.campaign.treasury.purses import earns_on_recovery, take_in
from companion.rules.core.money import Money, show_gp
from companion.rules.core.words import listing
from companion.rules.treasury.experience import TREASURE_XP, Purse, earns_by_spending, xp_for
from companion.rules.treasury.hoards import split
from companion.store.core.ledger import PARTY
from companion.store.treasury.hoards import LAST_HOARD_OF_SESSION, Hoard, HoardShare
from companion.store.treasury.items import Item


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


def shares_in_words(context: EventContext, outsiders: Sequence[tuple[str, Money]]) -> str:
    """Who took what. From the entries, so that the chronicle tells what really moved."""
    takers: dict[Money, list[str]] = {}
    paid = [(context.name(person), context.money(person)) for person in context.people]
    for name, amount in [*paid, *outsiders]:
        if amount:
            takers.setdefault(amount, []).append(name)
    parts = [
        f"{listing(names)} {'take' if names[1:] else 'takes'} {show_gp(amount)}"
        + (" each" if names[1:] else "")
        for amount, names in takers.items()
    ]
    if context.money(PARTY):
        parts.append(f"{show_gp(context.money(PARTY))} goes to the fund")
    return "; ".join(parts)


def divide(coins: Purse, shares: Sequence[Share], coin: Money) -> Split:
    """Work out each share of some money.

    Recovered and ordinary money are each split by weight, so that everyone gets both.
    """
    weights = [share.weight for share in shares]
    recovered, recovered_left = split(coins.recovered, weights, coin)
    ordinary, ordinary_left = split(coins.ordinary, weights, coin)
    return Split(tuple(map(Purse, recovered, ordinary)), Purse(recovered_left, ordinary_left))


def outsiders_paid(shares: Sequence[Share], result: Split) -> list[tuple[str, Money]]:
    """What each outsider's share comes to."""
    paid = zip(shares, result.amounts, strict=True)
    return [(share.outsider, coins.total) for share, coins in paid if share.person_id is None]


def _earns_together(reader: Reader) -> bool:
    return not earns_by_spending(reader.rules) and reader.rules[TREASURE_XP] == "party"


def fellow_earners(tx: Tx) -> list[int]:
    """Who earns by a hoard whether or not they take any: in play, the session's survivors."""
    when = tx.when
    if not (_earns_together(tx) and when.in_play and when.session_id):
        return []
    fallen = fallen_in(tx, when.session_id)
    return [one for one in session_page(tx, when.session_id).people if one not in fallen]


def _earn_together(tx: Tx, event_id: int, treasure: Money, shares: Sequence[Share]) -> bool:
    """Divide treasure's XP evenly among an event's people, if it goes so and any of them earns."""
    if not _earns_together(tx):
        return False
    people = lines(tx, [event_id])[0].context.people
    outsiders = sum(share.person_id is None for share in shares)
    parts = shares_of_xp(tx, xp_for(treasure, 0), people, outsiders)
    earn_shares(tx, event_id, parts)
    return bool(parts)


def hand_out(tx: Tx, event_id: int, shares: Sequence[Share], result: Split) -> None:
    """Pay each share, and the remainder to the fund. An outsider's share never enters the books."""
    if _earn_together(tx, event_id, sum(result.amounts, result.fund).recovered, shares):
        earned = (Purse(ordinary=coins.total) for coins in result.amounts)
        result = Split(tuple(earned), Purse(ordinary=result.fund.total))
    for share, coins in zip(shares, result.amounts, strict=True):
        if share.person_id is not None:
            take_in(tx, event_id, share.person_id, coins)
    take_in(tx, event_id, PARTY, result.fund)


def earn_for_item(tx: Tx, event_id: int, item: Item) -> None:
    """Earn for an item that has changed hands.

    Where XP is earned on recovery, a valued item earns when it reaches a character. Where the
    party earns together, it earns with its hoard, whoever keeps it.
    """
    if item.recovered and item.value and item.hoard_id:
        shares, found = shares_of(tx, item.hoard_id), tx.get(Hoard, item.hoard_id).event_id
        item.recovered = not (found == event_id and _earn_together(tx, found, item.value, shares))
    if item.recovered and item.value and item.owner_id and earns_on_recovery(tx, item.owner_id):
        earn(tx, event_id, tx.person(item.owner_id), item.value)
        item.recovered = False


def shares_of(reader: Reader, hoard_id: int) -> list[Share]:
    """The shares in which a hoard was split."""
    rows = reader.rows(HoardShare, "hoard_id = ?", hoard_id)
    return [Share(row.person_id, Fraction(row.weight), row.outsider) for row in rows]


def shares_in(reader: Reader, session_id: int) -> list[Share]:
    """The shares to suggest.

    For more treasure in that session: as its last hoard was shared, else as agreed today.

    Whoever died in it has none.
    """
    hoard_id = reader.report(LAST_HOARD_OF_SESSION, session_id).fetchone()[0]
    weights = {follower.id: follower.share for follower in followers(reader)}
    people = session_page(reader, session_id).people
    if hoard_id:
        weights = dict.fromkeys(people, Fraction(0))
        weights |= {s.person_id: s.weight for s in shares_of(reader, hoard_id) if s.person_id}
    weights |= dict.fromkeys(fallen_in(reader, session_id), Fraction(0))
    return [Share(person_id, weights.get(person_id, Fraction(1))) for person_id in people]
