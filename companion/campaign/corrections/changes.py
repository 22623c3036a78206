"""What a correction comes to for each person, once everything is booked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from companion.campaign.core import chronicle
from companion.campaign.core.tx import Tx
from companion.campaign.corrections.striking import StruckOut
from companion.campaign.party.experience import LevelChanged, careers, levels_open, xp_account
from companion.campaign.treasury import debts, estates
from companion.rules.core.money import Money, Xp
from companion.rules.party.classes import level_for
from companion.rules.party.whereabouts import Status
from companion.store.core.chronicle import EventRow
from companion.store.core.ledger import PARTY, Account, AccountKind
from companion.store.party import DRAINS_AND_STATUSES


class Totals(NamedTuple):
    """Where one person stands, before or after a correction."""

    purse: Money
    debt: Money
    xp: Xp
    level: int  # in play
    status: str


@dataclass(frozen=True)
class Change:
    """What a correction changes for one person, or for the fund."""

    owner: int
    name: str
    before: Totals
    after: Totals


@contextmanager
def correcting(tx: Tx) -> Iterator[list[Change]]:
    """Wrap a correction, and work out what it changes.

    Yields a list that is filled as the block ends, when only the net changes are announced.
    """
    start = len(tx.logged)
    were = _conditions(tx)
    changes: list[Change] = []
    yield changes
    with tx.dated(None):
        for owner in sorted({account.owner for account in _moved(tx, start)} & were.keys()):
            estates.pass_on_late(tx, owner)
        _ease_debts(tx, _moved(tx, start))
        moved = _moved(tx, start)
        _announce_levels(tx, start, moved)
    are = _conditions(tx)
    people = {person_id for person_id, now in are.items() if now != were.get(person_id)}
    for owner in sorted(people | {account.owner for account in moved if account.owner >= PARTY}):
        now = are.get(owner, (0, ""))
        before = _figures(tx, owner, moved, *were.get(owner, now))
        if before != (after := _figures(tx, owner, Counter(), *now)):
            changes.append(Change(owner, tx.name(owner), before, after))


def _conditions(tx: Tx) -> dict[int, tuple[int, str]]:
    """Everyone's drained levels and status."""
    rows = tx.report(DRAINS_AND_STATUSES)
    return {person_id: (drained, Status[status]) for person_id, drained, status in rows}


def _moved(tx: Tx, start: int) -> Counter[Account]:
    moved: Counter[Account] = Counter()
    for line in chronicle.lines(tx, tx.logged[start:]):
        for account, amount in line.context.moves:
            moved[account] += amount
    return moved


def _figures(tx: Tx, owner: int, less: Counter[Account], drained: int, status: str) -> Totals:
    def held(*accounts: Account) -> int:
        return sum(tx.balance(account) - less[account] for account in accounts)

    owed = [debts.account_of(debt) for debt in debts.open_debts(tx, owner) if debt.debtor == owner]
    owed += [account for account in less if account[:2] == (owner, AccountKind.DEBT)]
    classes = careers(tx, owner)
    levels = [level_for(held(xp_account(c)), levels_open(tx, c)) - drained for c in classes]
    return Totals(
        purse=held(Account(owner, AccountKind.RECOVERED), Account(owner, AccountKind.ORDINARY)),
        debt=-held(*set(owed)),
        xp=held(*map(xp_account, classes)),
        level=max(levels[0], 0) if levels else 0,
        status=status,
    )


def _ease_debts(tx: Tx, gained: Counter[Account]) -> None:
    """What one correction gives back first makes good what an earlier one left owing."""
    for debt in debts.open_debts(tx):
        purse = Account(
            debt.debtor, AccountKind.RECOVERED if debt.has_earned else AccountKind.ORDINARY
        )
        amount = min(gained[purse], debts.left_of(tx, debt))
        if debt.from_correction and amount > 0:
            debts.write_off(tx, debt.id, amount, purse)
            gained[purse] -= amount


def _announce_levels(tx: Tx, start: int, moved: Counter[Account]) -> None:
    lines = chronicle.lines(tx, tx.logged[start:])
    # Levels crossed while old and new XP were both on the books were never really reached.
    for line in lines:
        if isinstance(line.event, LevelChanged):
            tx.unlog(line.id)
    strikers = [tx.get(EventRow, line.id) for line in lines if isinstance(line.event, StruckOut)]
    for owner in sorted({account.owner for account in moved if account.kind is AccountKind.XP}):
        for career in careers(tx, owner):
            levels, xp = levels_open(tx, career), tx.balance(xp_account(career))
            was, level = level_for(xp - moved[xp_account(career)], levels), level_for(xp, levels)
            if level != was:
                _strike_levels_above(tx, owner, level, strikers)
                tx.log(LevelChanged(was, level, levels[level - 1].title), owner)


def _strike_levels_above(tx: Tx, owner: int, level: int, strikers: Sequence[EventRow]) -> None:
    for striker in strikers:
        for line in chronicle.caused_by(tx, striker.cause_id, LevelChanged):
            assert isinstance(line.event, LevelChanged)
            if line.context.people == (owner,) and line.event.level > level:
                tx.get(EventRow, line.id).struck_by = striker.id
