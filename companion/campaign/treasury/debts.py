"""Money owed by the party, to it, or within it."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.campaign.core.due import Due
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable
from companion.campaign.core.tx import Tx
from companion.campaign.treasury.purses import give, pay_from
from companion.refusal import Refusal
from companion.rules.core.calendar import Time
from companion.rules.core.money import Money, check_amount, show_gp
from companion.rules.core.words import tidy_name
from companion.store.core.ledger import OUTSIDE, PARTY, WORLD, Account, AccountKind, transfer
from companion.store.treasury.debts import Debt


@dataclass(frozen=True)
class DebtView:
    """A debt that is not yet cleared."""

    id: int
    debtor: int
    debtor_name: str
    creditor_name: str  # empty where the books were corrected
    reason: str
    left: Money
    due: Time | None
    has_earned: bool

    @property
    def words(self) -> str:
        return f"{self.debtor_name} owes {show_gp(self.left)}{_to(self.creditor_name)}"


def _to(creditor: str) -> str:
    return creditor and " to " + creditor.replace("The party fund", "the party fund")


@dataclass(frozen=True)
class _Dealing:
    debt_id: int
    debtor: int
    creditor: int
    outsider: str
    amount: Money

    def sentence(self, context: EventContext, verb: str) -> str:
        debtor, creditor = (
            self.outsider if side == OUTSIDE else context.name(side)
            for side in (self.debtor, self.creditor)
        )
        return f"{debtor} {verb} {show_gp(self.amount)}{_to(creditor)}"


@dataclass(frozen=True)
class DebtIncurred(_Dealing, Event, kind="debt_incurred", section=Section.SPENDING, announced=True):
    reason: str

    def words(self, context: EventContext) -> str:
        return self.sentence(context, "owes") + (self.reason and f": {self.reason}")


@dataclass(frozen=True)
class DebtRepaid(_Dealing, Event, kind="debt_repaid", section=Section.SPENDING):
    def words(self, context: EventContext) -> str:
        return self.sentence(context, "pays back")


@dataclass(frozen=True)
class DebtWrittenOff(_Dealing, Event, kind="debt_written_off", section=Section.SPENDING):
    def words(self, context: EventContext) -> str:
        return self.sentence(context, "no longer owes")


@dataclass(frozen=True)
class DebtPassed(_Dealing, Event, kind="debt_passed", section=Section.DEATHS):
    def words(self, context: EventContext) -> str:
        return self.sentence(context, "now owes")


def account_of(debt: Debt) -> Account:
    """The account that holds what is left of a debt."""
    return Account(debt.debtor, AccountKind.DEBT, debt.id)


def left_of(reader: Reader, debt: Debt) -> Money:
    """What is still owed."""
    return -reader.balance(account_of(debt))


def _terms(debt: Debt, amount: Money) -> tuple[int, int, int, str, Money]:
    return debt.id, debt.debtor, debt.creditor, debt.outsider, amount


def _sides(debt: Debt) -> list[int]:
    return [side for side in (debt.debtor, debt.creditor) if side > PARTY]


_UNPAID = "(SELECT sum(amount) FROM entry WHERE owner = debtor AND kind = ? AND ref = debt.id)"


def open_debts(reader: Reader, side: int | None = None) -> list[Debt]:
    """The debts that are not cleared. Everyone's, or those that someone owes or is owed."""
    involves = "coalesce(?, debtor) IN (debtor, creditor)"
    return reader.rows(Debt, f"{involves} AND {_UNPAID}", side, AccountKind.DEBT)


def _owing(reader: Reader, debt: Debt) -> DebtView:
    def name(owner: int) -> str:
        return debt.outsider if owner == OUTSIDE else reader.name(owner)

    return DebtView(
        id=debt.id,
        debtor=debt.debtor,
        debtor_name=name(debt.debtor),
        creditor_name=name(debt.creditor),
        reason=debt.reason,
        left=left_of(reader, debt),
        due=debt.due,
        has_earned=debt.has_earned,
    )


def debt_views(reader: Reader, side: int | None = None) -> list[DebtView]:
    """The debts that are not cleared, as they are listed."""
    return [_owing(reader, debt) for debt in open_debts(reader, side)]


def owe(tx: Tx, debt: Debt, amount: Money, into: Account = WORLD) -> None:
    """Add to a debt. `into` is the account that the money reaches, if any does."""
    incurred = DebtIncurred(*_terms(debt, amount), debt.reason)
    tx.log(incurred, *_sides(debt), moves=transfer(account_of(debt), into, amount))


def add_debt(
    tx: Tx,
    debtor: int,
    creditor: int,
    amount: Money,
    *,
    outsider: str = "",
    reason: str = "",
    due: Time | None = None,
    lent: bool = False,
    ordinary_first: bool = False,
) -> int:
    """Add a debt, and return its id.

    When it is `lent`, the money changes hands now. A loan from outside is ordinary money.
    """
    check_amount(amount)
    if debtor == creditor:
        raise Refusal("A debt needs two sides, and one of them in the party.")
    debt = Debt(
        debtor=debtor,
        creditor=creditor,
        outsider=tidy_name(outsider, "An outsider") if OUTSIDE in (debtor, creditor) else "",
        reason=tidy_name(reason, "A debt", optional=True),
        due=due,
    )
    tx.add(debt)
    if lent and debtor == OUTSIDE:
        incurred = DebtIncurred(*_terms(debt, amount), debt.reason)
        event_id = pay_from(tx, incurred, creditor, amount, ordinary_first=ordinary_first)
        tx.post(event_id, transfer(account_of(debt), WORLD, amount))
    elif lent and creditor == OUTSIDE:
        owe(tx, debt, amount, Account(debtor, AccountKind.ORDINARY))
    else:
        if lent:
            give(tx, creditor, debtor, amount, ordinary_first=ordinary_first)
        owe(tx, debt, amount)
    return debt.id


def _owed(tx: Tx, debt_id: int, amount: Money) -> Debt:
    check_amount(amount)
    debt = tx.get(Debt, debt_id)
    if amount > (left := left_of(tx, debt)):
        raise Refusal(f"The debt is {show_gp(left)}, not {show_gp(amount)}.")
    return debt


def repay(tx: Tx, debt_id: int, amount: Money, *, ordinary_first: bool = False) -> None:
    """Pay back some of a debt.

    To an outsider it is spending; within the party, a gift; from an outsider, ordinary money.
    """
    debt = _owed(tx, debt_id, amount)
    repaid = DebtRepaid(*_terms(debt, amount))
    moves = transfer(WORLD, account_of(debt), amount)
    if debt.creditor == OUTSIDE:
        event_id = pay_from(
            tx,
            repaid,
            debt.debtor,
            amount,
            earning=not debt.has_earned,
            ordinary_first=ordinary_first,
        )
    else:
        event_id = tx.log(repaid, *_sides(debt))
        if debt.debtor == OUTSIDE:
            moves += transfer(WORLD, Account(debt.creditor, AccountKind.ORDINARY), amount)
        else:
            give(tx, debt.debtor, debt.creditor, amount, ordinary_first=ordinary_first)
    tx.post(event_id, moves)


def write_off(
    tx: Tx, debt_id: int, amount: Money, source: Account = WORLD, cause: int | None = None
) -> None:
    """Forgive some of a debt. `source` is the account that makes it good, if any does."""
    debt = _owed(tx, debt_id, amount)
    moves = transfer(source, account_of(debt), amount)
    tx.log(DebtWrittenOff(*_terms(debt, amount)), *_sides(debt), moves=moves, cause=cause)


def pass_debt(tx: Tx, debt: Debt, giver: int, taker: int | None, cause: int | None = None) -> None:
    """Pass a debt on.

    Someone takes over one side of it. With nobody to take it, or owed to oneself, it ends.
    """
    left, was = left_of(tx, debt), account_of(debt)
    if taker is None or taker in (debt.debtor, debt.creditor):
        write_off(tx, debt.id, left, cause=cause)
        return
    if debt.debtor == giver:
        debt.debtor = taker
    else:
        debt.creditor = taker
    moves = transfer(account_of(debt), was, left)
    tx.log(DebtPassed(*_terms(debt, left)), *_sides(debt), moves=moves, cause=cause)


def debts_due(reader: Reader, by: Time) -> Iterator[Due]:
    """Debts with a date, for the Due list."""
    for debt in reader.rows(Debt, f"due <= ? AND {_UNPAID}", by, AccountKind.DEBT):
        yield Due(debt.due or 0, _owing(reader, debt).words, Place("treasury", "debts", debt.id))


def find_debts(reader: Reader) -> Iterator[Findable]:
    """Debts, for search."""
    for owing in debt_views(reader):
        yield Findable(owing.words, "Debt", Place("treasury", "debts", owing.id), owing.reason)
