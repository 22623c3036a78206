"""Money left with a moneychanger for a named purpose. It earns at once, and never again."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import ClassVar, NamedTuple

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable, folded
from companion.campaign.core.tx import Tx
from companion.campaign.party.experience import active_career, xp_percent
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.treasury import items
from companion.campaign.treasury.outlets import Outlay, OutletHandler, pay_outlay
from companion.refusal import Refusal
from companion.rules.core.money import Money, Xp, check_amount, show_gp, show_xp_change
from companion.rules.core.words import quoted, tidy_name
from companion.rules.treasury.experience import BANKING, Purse, spending_multiplier, xp_for
from companion.store.core.ledger import WORLD, XP_WORLD, Account, AccountKind, Move, transfer
from companion.store.treasury.deposits import (
    DEPOSITS_HELD,
    OWNERS_OF_MISSING_DEPOSITS,
    XP_DEBTORS,
    Deposit,
)


class DepositLot(NamedTuple):
    """The part of a deposit that earned at one rate. Ordinary money earned at none."""

    account: Account
    amount: Money
    xp_rate: Fraction


@dataclass(frozen=True)
class Savings:
    """All that one person has banked for one purpose. The lots that earned least come first."""

    owner_id: int
    owner: str
    purpose: str
    lots: tuple[DepositLot, ...]

    @property
    def id(self) -> int:
        return min(lot.account.ref for lot in self.lots)

    @property
    def amount(self) -> Money:
        return sum(lot.amount for lot in self.lots)

    @property
    def ordinary(self) -> Money:
        return sum(lot.amount for lot in self.lots if not lot.xp_rate)

    @property
    def xp(self) -> Xp:
        """The debt that diverting all of it would bring."""
        return _earned(self.lots)


@dataclass(frozen=True)
class Banked(Event, kind="banked", section=Section.SPENDING):
    outlet: ClassVar[str] = BANKING
    purpose: str

    def words(self, context: EventContext) -> str:
        banked = show_gp(context.moved(context.people[0], AccountKind.DEPOSIT))
        return f"{context.who} banks {banked} toward {self.purpose}"


@dataclass(frozen=True)
class DepositSpent(Event, kind="deposit_spent", section=Section.SPENDING):
    purpose: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} pays {show_gp(context.paid_out)} from the deposit for {self.purpose}"


@dataclass(frozen=True)
class DepositDiverted(Event, kind="deposit_diverted", section=Section.SPENDING):
    purpose: str

    def words(self, context: EventContext) -> str:
        taken, debt = (
            context.money(context.people[0]),
            -context.moved(context.people[0], AccountKind.XP_DEBT),
        )
        owing = f", and owes {show_xp_change(debt).lstrip('+')}" if debt else ""
        return f"{context.who} takes back {show_gp(taken)} banked toward {self.purpose}{owing}"


def savings(reader: Reader, owner: int | None = None) -> list[Savings]:
    """Deposits that still hold money: everyone's, or one person's."""
    rows = reader.report(DEPOSITS_HELD, kind=AccountKind.DEPOSIT, owner=owner)
    found: dict[tuple[int, str], tuple[str, list[DepositLot]]] = {}
    for holder, ref, held, purpose, xp_rate in rows.fetchall():
        lot = DepositLot(Account(holder, AccountKind.DEPOSIT, ref), held, Fraction(xp_rate))
        found.setdefault((holder, bare_name(purpose)), (purpose, []))[1].append(lot)
    return [
        Savings(holder, reader.name(holder), purpose, tuple(sorted(lots, key=lambda x: x.xp_rate)))
        for (holder, _), (purpose, lots) in found.items()
    ]


def banked(reader: Reader) -> Counter[int]:
    """All that each person has in deposits."""
    totals: Counter[int] = Counter()
    for owner, _, held, *_ in reader.report(DEPOSITS_HELD, kind=AccountKind.DEPOSIT, owner=None):
        totals[owner] += held
    return totals


def xp_debtors(reader: Reader) -> list[tuple[str, Xp]]:
    """Who owes XP for diverted money, and how much."""
    return reader.report(XP_DEBTORS, AccountKind.XP_DEBT).fetchall()


def bare_name(purpose: str) -> str:
    """A purpose without its case or its article.

    So that "a ship", "my ship" and "Ship" are one thing.
    """
    first, _, rest = " ".join(folded(purpose).split()).partition(" ")
    dropped = rest and first in ("a", "an", "the", "my", "our", "his", "her", "their")
    return rest if dropped else f"{first} {rest}".strip()


def _saved_for(reader: Reader, owner: int, purpose: str) -> Savings | None:
    mine = savings(reader, owner)
    return next((one for one in mine if bare_name(one.purpose) == bare_name(purpose)), None)


def bank(tx: Tx, outlay: Outlay) -> None:
    """Bank money toward a purpose. With no purpose named, it joins their only deposit."""
    owner, mine = outlay.person_id, savings(tx, outlay.person_id)
    named = outlay.purpose.strip() or (mine[0].purpose if len(mine) == 1 else "")
    purpose = _purpose(tx, owner, named)
    payment = pay_outlay(tx, Banked(purpose), outlay)
    _lodge(tx, payment.event_id, owner, purpose, payment.coins, payment.xp)


def open_deposit(tx: Tx, event_id: int, owner: int, purpose: str, coins: Purse) -> None:
    """Enter a deposit that was made before the books began.

    An opening balance. It earns nothing: its recovered part is taken to have earned already.
    """
    check_amount(coins.total)
    career, multiplier = active_career(tx, owner), spending_multiplier(BANKING, tx.rules)
    earned = xp_for(coins.recovered, xp_percent(tx, career).value, multiplier) if career else 0
    _lodge(tx, event_id, owner, _purpose(tx, owner, purpose), coins, earned)


def pass_deposits(tx: Tx, event_id: int, owner: int, heir: int, tax: Fraction = Fraction()) -> None:
    """Pass someone's deposits on.

    To an heir, less that share in tax. Diverting them costs the heir what they had earned.
    """
    for lot in (lot for one in savings(tx, owner) for lot in one.lots):
        taxed = int(lot.amount * tax)
        inherited = transfer(lot.account, lot.account._replace(owner=heir), lot.amount - taxed)
        tx.post(event_id, inherited + transfer(lot.account, WORLD, taxed))


def _purpose(reader: Reader, owner: int, purpose: str) -> str:
    if not purpose.strip():
        raise Refusal("Say what the money is banked for.")
    saved = _saved_for(reader, owner, purpose)
    return saved.purpose if saved else tidy_name(purpose, "A deposit")


def _lodge(tx: Tx, event_id: int, owner: int, purpose: str, coins: Purse, xp: Xp) -> None:
    earning = Fraction(xp, coins.recovered or 1)
    for amount, xp_rate in ((coins.recovered, earning), (coins.ordinary, Fraction())):
        if amount:
            saved = _saved_for(tx, owner, purpose)
            refs = (
                [lot.account.ref for lot in saved.lots if lot.xp_rate == xp_rate] if saved else []
            )
            ref = refs[0] if refs else tx.add(Deposit(purpose=purpose, xp_rate=str(xp_rate))).id
            tx.post(event_id, transfer(WORLD, Account(owner, AccountKind.DEPOSIT, ref), amount))


def spend_deposit(
    tx: Tx, owner: int, purpose: str, amount: Money, *, item: str = "", to: Account = WORLD
) -> int:
    """Pay for the named thing, which earns no more, and return the event. An `item` is theirs."""
    saved = _holding(tx, owner, purpose, amount)
    lots = _take(reversed(saved.lots), amount)
    if item.strip():
        items.add_item(tx, item, owner, value=amount)
    return tx.log(DepositSpent(saved.purpose), owner, moves=_moves(lots, to))


def divert(tx: Tx, owner: int, purpose: str, amount: Money) -> None:
    """Take money out of a deposit for something else.

    It comes back as ordinary money, with a debt of the XP that it had earned.
    """
    saved = _holding(tx, owner, purpose, amount)
    lots = _take(saved.lots, amount)
    debt = transfer(Account(owner, AccountKind.XP_DEBT), XP_WORLD, _earned(lots))
    moves = _moves(lots, Account(owner, AccountKind.ORDINARY)) + debt
    tx.log(DepositDiverted(saved.purpose), owner, moves=moves)


def _holding(tx: Tx, owner: int, purpose: str, amount: Money) -> Savings:
    check_amount(amount)
    require_alive(tx, owner)
    saved = _saved_for(tx, owner, purpose)
    if saved is None:
        raise Refusal(f"{tx.name(owner)} has nothing banked toward {quoted(purpose)}.")
    if amount > saved.amount:
        raise Refusal(f"The deposit holds {show_gp(saved.amount)}, not {show_gp(amount)}.")
    return saved


def _take(lots: Iterable[DepositLot], amount: Money) -> list[DepositLot]:
    taken = []
    for lot in lots:
        taken.append(lot._replace(amount=min(lot.amount, amount)))
        amount -= taken[-1].amount
    return taken


def _moves(lots: Iterable[DepositLot], target: Account) -> list[Move]:
    return [move for lot in lots for move in transfer(lot.account, target, lot.amount)]


def _earned(lots: Iterable[DepositLot]) -> Xp:
    return ceil(sum(lot.amount * lot.xp_rate for lot in lots))


def _purposes(reader: Reader, owner: int) -> list[str]:
    return [one.purpose for one in savings(reader, owner)]


def check_deposits(reader: Reader) -> Iterator[str]:
    """Every deposit account has its purpose."""
    for (owner,) in reader.report(OWNERS_OF_MISSING_DEPOSITS, AccountKind.DEPOSIT).fetchall():
        yield f"{reader.name(owner)} has money banked for a purpose that is missing."


def find_deposits(reader: Reader) -> Iterator[Findable]:
    """Deposits, for search."""
    for one in savings(reader):
        yield Findable(one.purpose, f"Deposit, {one.owner}", Place("treasury", "deposits", one.id))


BANKING_HANDLER = OutletHandler(BANKING, bank, "Banked toward what?", _purposes)
