"""Players' spending between sessions, booked as one step."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.hooks import Hook
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.journal import sessions
from companion.campaign.journal.doings import Did, note_doing
from companion.campaign.party.naming import Names, means_the_fund
from companion.campaign.treasury import debts, purses, shopping
from companion.campaign.treasury.deposits import bare_name
from companion.campaign.treasury.outlets import Outlay, save_for, spend_on
from companion.campaign.treasury.upkeep import UpkeepPaid
from companion.refusal import Refusal, RuleBroken
from companion.rules.core.money import Money, Xp, show_gp
from companion.rules.core.words import capitalised, count, quoted
from companion.rules.treasury.experience import EXPENSES, UPKEEP
from companion.rules.treasury.outlets import OutletSave
from companion.rules.treasury.prices import basket_for
from companion.store.core.ledger import OUTSIDE, AccountKind
from companion.store.party import Role
from companion.store.treasury.reports import EARLIER_PAYMENTS, PAID_IN_SESSION

# What a line can be besides an outlet.
WAGES, GIFT, LEFT_OUT = ":wages", ":gift", ":left out"
LOAN, REPAYMENT, DOING = ":loan", ":repayment", ":doing"


@dataclass(frozen=True)
class Request:
    """One thing that a player asked for. Where who or how much is None, a `doubt` says why."""

    text: str
    person_id: int | None = None
    outlet: str = LEFT_OUT
    amount: Money | None = None
    purpose: str = ""
    the_rest: bool = False  # with no amount: all that is left in the purse
    ordinary_first: bool = False
    typed_save: int | None = None
    typed_mishap: int | None = None
    doubt_who: str = ""
    doubt_amount: str = ""
    remark: str = ""
    row: int = field(default=0, compare=False)  # of the message


@dataclass(frozen=True)
class RequestResult:
    """What came of a request, or why nothing could."""

    cost: Money = 0
    xp: Xp = 0
    note: str = ""
    save: OutletSave | None = None
    lines: tuple[ChronicleLine, ...] = ()
    refusal: Refusal | None = None
    repeat: bool = False  # of something booked earlier, as when a message is pasted twice

    @property
    def foreseen(self) -> list[ChronicleLine]:
        """What anyone may be told before the dice are thrown."""
        return [line for line in self.lines if line.certain and not line.event.secret]


class Bill(NamedTuple):
    """Something that the clock charges, and that a player's message must not book again."""

    outlet: str
    label: str
    event_kind: str
    applies: Callable[[Reader, int], object]  # whether the clock charges that person


BILLS: Hook[Bill] = Hook()
UPKEEP_BILL = Bill(
    UPKEEP, "upkeep", UpkeepPaid.kind, lambda reader, who: reader.person(who).role is Role.CHARACTER
)


class PersonTotal(NamedTuple):
    """What one person's lines cost and earn."""

    person_id: int
    cost: Money
    xp: Xp


def person_totals(
    requests: Sequence[Request], results: Sequence[RequestResult]
) -> list[PersonTotal]:
    """What each person's lines come to."""
    theirs: dict[int, list[RequestResult]] = {}
    for request, result in zip(requests, results, strict=True):
        if request.person_id and result.cost:
            theirs.setdefault(request.person_id, []).append(result)
    return [
        PersonTotal(person_id, sum(one.cost for one in lines), sum(one.xp for one in lines))
        for person_id, lines in theirs.items()
    ]


def book_downtime(
    tx: Tx,
    requests: Sequence[Request],
    report: Callable[[Sequence[RequestResult]], object] = lambda results: None,
) -> list[RequestResult]:
    """Book players' requests.

    All or nothing. Every line is tried first, so that `report` can mark each one at fault.
    """
    results = [_try(tx, request) for request in requests]
    report(results)
    faults = [(r, one.refusal) for r, one in zip(requests, results, strict=True) if one.refusal]
    if faults:
        # "Allow anyway" is offered only when it would be enough.
        request, refusal = min(faults, key=lambda fault: isinstance(fault[1], RuleBroken))
        more = (
            f" And {count(len(faults) - 1, 'other needs', 'others need')} mending."
            if len(faults) > 1
            else ""
        )
        raise type(refusal)(f"Line {request.row}, {quoted(request.text)}: {refusal}{more}")
    booked = [one.cost for one in results if one.cost]
    total = f"{show_gp(sum(booked))} in {count(len(booked), 'payment')}"
    if doings := sum(request.outlet == DOING for request in requests):
        total = f"{total} and {count(doings, 'doing')}" if booked else count(doings, "doing")
    if repeats := sum(one.repeat for one in results):
        total += f", of which {count(repeats, 'looks', 'look')} booked already"
    tx.say(f"Downtime comes to {total}" if booked or doings else "There is nothing to book")
    return results


def _try(tx: Tx, request: Request) -> RequestResult:
    try:
        with tx.savepoint():
            return _book(tx, request)
    except Refusal as refusal:
        return RequestResult(refusal=refusal)


def _book(tx: Tx, request: Request) -> RequestResult:
    if request.outlet == LEFT_OUT:
        return RequestResult(note=request.remark or "Left out.")
    if request.person_id is None:
        raise Refusal(request.doubt_who or "Choose who spends it.")
    if request.outlet == DOING:
        return _keep_doing(tx, request.person_id, request.purpose)
    if note := _left_to_the_clock(tx, request.person_id, request.outlet):
        return RequestResult(note=note)
    outlay = _outlay(tx, request.person_id, request)
    logged, held = len(tx.logged), tx.purse(outlay.person_id).total
    save = None
    if hand_over := {GIFT: _give, LOAN: _lend, REPAYMENT: _repay}.get(outlay.outlet):
        note = hand_over(tx, outlay)
    else:
        save, order = save_for(tx, outlay), shopping.order_in(tx, outlay)
        spend_on(tx, outlay)
        note = f"Added to their gear: {order.label}." if order else _off_the_list(tx, outlay)
    lines = tuple(chronicle.lines(tx, tx.logged[logged:]))
    moves = [move for line in lines for move in line.context.moves]
    if any(account.kind is AccountKind.XP_DEBT and amount > 0 for account, amount in moves):
        note = f"An XP debt is paid first. {note}".strip()
    xp = sum(amount for account, amount in moves if account.kind is AccountKind.XP)
    cost = held - tx.purse(outlay.person_id).total
    if twin := _booked_already(tx, outlay.person_id, lines):
        note = f"The same was booked on {twin.day}. {note}".strip()
    return RequestResult(cost, xp, note, save, lines, repeat=twin is not None)


def _keep_doing(tx: Tx, person_id: int, text: str) -> RequestResult:
    logged = len(tx.logged)
    note_doing(tx, person_id, text)
    lines = tuple(chronicle.lines(tx, tx.logged[logged:]))
    if twin := _booked_already(tx, person_id, lines):
        return RequestResult(note=f"The same was booked on {twin.day}.", lines=lines, repeat=True)
    return RequestResult(note="It costs nothing, and is kept for the summary.", lines=lines)


def _off_the_list(reader: Reader, outlay: Outlay) -> str:
    basket = basket_for(outlay.purpose, reader.rules) if outlay.outlet == EXPENSES else None
    return f"Not added to their gear: the list price is {show_gp(basket.cost)}." if basket else ""


def _give(tx: Tx, outlay: Outlay) -> str:
    taker = Names(tx).owner(outlay.purpose)
    purses.give(tx, outlay.person_id, taker, outlay.amount, ordinary_first=outlay.ordinary_first)
    return "A gift earns nothing until it is spent."


def _other_side(reader: Reader, words: str) -> int:
    """Whom a loan is with. "The innkeeper" is an outsider, but an unknown name may be a slip."""
    names = Names(reader)
    described = re.match(r"(?:an?|the|my|his|her|their) ", words, re.IGNORECASE)
    outside = described and not names.matching(words) and not means_the_fund(words)
    return OUTSIDE if outside else names.owner(words)


def _lend(tx: Tx, outlay: Outlay) -> str:
    debts.add_debt(
        tx,
        _other_side(tx, outlay.purpose),
        outlay.person_id,
        outlay.amount,
        outsider=capitalised(outlay.purpose),
        reason="a loan",
        lent=True,
        ordinary_first=outlay.ordinary_first,
    )
    return "The debt is kept under Debts."


def _repay(tx: Tx, outlay: Outlay) -> str:
    """Pay off what is owed to someone, the oldest debt first."""
    owed = [d for d in debts.open_debts(tx, outlay.person_id) if d.debtor == outlay.person_id]
    theirs = [d for d in owed if d.outsider and bare_name(d.outsider) == bare_name(outlay.purpose)]
    if not theirs:
        creditor = _other_side(tx, outlay.purpose)
        theirs = [debt for debt in owed if debt.creditor == creditor != OUTSIDE]
        if not theirs:
            if creditor == OUTSIDE:
                spend_on(tx, replace(outlay, outlet=EXPENSES, purpose=f"repaying {outlay.purpose}"))
            else:
                _give(tx, outlay)
            return "No such debt is on the books."
    owing, left = sum(debts.left_of(tx, debt) for debt in theirs), outlay.amount
    if left > owing:
        raise Refusal(f"The debt is {show_gp(owing)}, not {show_gp(left)}.")
    for debt in theirs:
        if part := min(left, debts.left_of(tx, debt)):
            debts.repay(tx, debt.id, part, ordinary_first=outlay.ordinary_first)
            left -= part
    return ""


def _booked_already(tx: Tx, person_id: int, lines: Sequence[ChronicleLine]) -> ChronicleLine | None:
    """The same payment or doing, in this session or its downtime but by an earlier action."""
    own = [one for one in lines if one.context.money(person_id) < 0 or isinstance(one.event, Did)]
    for paid in own[:1]:
        found = tx.report(
            EARLIER_PAYMENTS, tx.when.session_id, paid.event.kind, person_id, tx.logged[0]
        )
        for earlier in chronicle.lines(tx, [event_id for (event_id,) in found]):
            if earlier.words == paid.words:
                return earlier
    return None


def _outlay(reader: Reader, person_id: int, request: Request) -> Outlay:
    amount = request.amount
    if amount is None and request.the_rest:
        amount = reader.purse(person_id).total
        if not amount:
            raise Refusal(f"{reader.name(person_id)} has nothing left.")
    if amount is None:
        raise Refusal(request.doubt_amount or "Say how much.")
    if request.outlet == WAGES:  # of hands that the clock does not know
        request = replace(request, outlet=EXPENSES, purpose=f"wages {request.purpose}".strip())
    return Outlay(
        person_id,
        request.outlet,
        amount,
        request.purpose,
        request.ordinary_first,
        request.typed_save,
        request.typed_mishap,
    )


def _left_to_the_clock(reader: Reader, person_id: int, outlet: str) -> str:
    """Why upkeep or wages are not booked from a message, if the clock books them."""
    bill = next((one for one in reader.subscribers(BILLS) if one.outlet == outlet), None)
    if bill is None:
        return ""
    latest = sessions.find_session(reader)
    if charged := _charged(reader, person_id, latest.id if latest else None, bill.event_kind):
        since = f" since session {latest.number} began" if latest else ""
        return f"Not charged twice: the clock has booked {show_gp(charged)} of {bill.label}{since}."
    if bill.applies(reader, person_id):
        return f"Not charged twice: the clock books {bill.label} as time passes."
    return ""


def _charged(reader: Reader, person_id: int, session_id: int | None, kind: str) -> Money:
    paid: Money = reader.report(
        PAID_IN_SESSION, session_id, kind, person_id, AccountKind.RECOVERED, AccountKind.ORDINARY
    ).fetchone()[0]
    return paid
