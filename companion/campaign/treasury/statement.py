"""How much XP someone has, and why: every gain and loss, read back from the ledger."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.events import Section
from companion.campaign.core.reader import Reader
from companion.campaign.journal.awards import PartyAwarded
from companion.campaign.party import experience
from companion.campaign.party.experience import XpAwarded
from companion.campaign.party.people import Joined
from companion.campaign.treasury.hoards import HoardSplit, finds_from_json
from companion.rules.core.calendar import show_day
from companion.rules.core.money import GP, XP, Xp, show_gp, show_xp_amount
from companion.rules.core.words import count, signed
from companion.rules.party.classes import CLASSES, keyed
from companion.rules.treasury.experience import OUTLETS
from companion.store.core.chronicle import XP_CHANGES
from companion.store.core.ledger import AccountKind
from companion.store.party import Career
from companion.store.treasury.hoards import Hoard

MOST_HEADS = 50
ROUNDING: Xp = 2
EARNED = (AccountKind.XP, AccountKind.XP_HELD, AccountKind.XP_DEBT)


@dataclass(frozen=True)
class XpLine:
    """One gain or loss, or a run of payments of upkeep, and the total after it."""

    day: str
    what: str
    working: str
    change: Xp
    total: Xp


@dataclass(frozen=True)
class XpStatement:
    """The XP of one of someone's classes, in date order. The last total is the sheet's."""

    class_label: str
    lines: tuple[XpLine, ...]


def xp_statements(reader: Reader, person_id: int) -> list[XpStatement]:
    """A statement for each of someone's classes, the active one first."""
    return [
        XpStatement(keyed(CLASSES, one.class_key, reader.rules).label, tuple(_lines(reader, one)))
        for one in experience.careers(reader, person_id)
    ]


def _lines(reader: Reader, career: Career) -> Iterator[XpLine]:
    whose = {"person": career.person_id, "career": career.id, "debts": career.active}
    changes = reader.report(XP_CHANGES, **whose).fetchall()
    told = {line.id: line for line in chronicle.lines(reader, [row[0] for row in changes])}
    total = 0
    run: list[ChronicleLine] = []  # of upkeep and wages, which would drown the rest
    for place, (event_id, at, change) in enumerate(changes, 1):
        total, line = total + change, told.get(event_id)
        if line is None:  # a secret
            yield XpLine(show_day(at, reader.rules), "Entered by the referee", "", change, total)
            continue
        run.append(line)
        following = told.get(changes[place][0]) if place < len(changes) else None
        if not (_is_routine(line) and following and _is_routine(following)):
            whole = _as_one(run)
            what = f"Upkeep and wages, {count(len(run), 'payment')}" if run[1:] else line.words
            gained = sum(row[2] for row in changes[place - len(run) : place])
            yield XpLine(line.day, what, _working(reader, career, whole), gained, total)
            run = []
    # Rarely, a corrected event and its negation do not cancel in this account.
    if left := reader.balance(experience.xp_account(career)) - total:
        yield XpLine("", "Corrections", "", left, total + left)


def _is_routine(line: ChronicleLine) -> bool:
    return line.event.section is Section.UPKEEP


def _as_one(run: list[ChronicleLine]) -> ChronicleLine:
    """The last of some lines, with all that they moved."""
    moves = tuple(move for line in run for move in line.context.moves)
    return replace(run[-1], context=replace(run[-1].context, moves=moves))


def _working(reader: Reader, career: Career, line: ChronicleLine) -> str:
    """How a gain was reckoned."""
    if isinstance(line.event, Joined):
        return "brought along"
    gain = line.context.moved(career.person_id, *EARNED)
    repaid = line.context.moved(career.person_id, AccountKind.XP_DEBT)
    if isinstance(line.event, XpAwarded):
        steps = ["by the referee, with no bonus"]
    else:
        steps = _reckoning(reader, career, line, gain) if gain > 0 else []
    if repaid:
        debt = show_xp_amount(abs(repaid))
        steps.append(f"less {debt} of debt" if repaid > 0 else f"a debt of {debt}")
    return ", ".join(steps)


def _reckoning(reader: Reader, career: Career, line: ChronicleLine, gain: Xp) -> list[str]:
    """The steps from what an event moved to the XP that it gave.

    The ledger keeps results alone, so today's bonus and rates are tried, and told only if they
    give that very result. Where they have changed since, the plain rate is told.
    """
    percent = experience.xp_percent(reader, career).value
    bonus = [f"{signed(percent)}% bonus"] if percent else []
    rates = dict.fromkeys(
        [Fraction(1), *(Fraction(o.xp_multiplier) for o in reader.rules[OUTLETS])]
    )
    own = abs(line.context.moved(career.person_id, AccountKind.RECOVERED))
    before_bonus = Fraction(gain * 100, 100 + percent) if percent > -100 else Fraction(0)
    for whole, words, shared in _sources(reader, line, career.person_id):
        for rate in filter(None, rates):
            heads = round(whole * rate / before_bonus) if before_bonus else 0
            # XP is rounded, and one sharer of money takes the odd hundredths.
            slack = heads * rate * XP / GP if heads > 1 else ROUNDING
            fits = heads and abs(whole * rate / heads - before_bonus) <= slack
            if fits and heads <= (MOST_HEADS if shared else 1):
                times = [f"× {float(rate):g}"] if rate != 1 else []
                return [words + (f" ÷ {heads}" if heads > 1 else ""), *times, *bonus]
    if own:
        return [f"{show_gp(own)} of treasure", f"at {gain * GP / (own * XP):.3g} XP each"]
    return []


def _sources(reader: Reader, line: ChronicleLine, person_id: int) -> Iterator[tuple[Xp, str, bool]]:
    """What a gain may have been reckoned from: the XP in it, its words, and if it may be shared."""
    context = line.context
    if isinstance(line.event, PartyAwarded):
        yield line.event.award.xp, show_xp_amount(line.event.award.xp), True
    hoards = (
        reader.rows(Hoard, "event_id = ?", line.id) if isinstance(line.event, HoardSplit) else []
    )
    finds = [find for one in hoards for find in finds_from_json(one.finds) if not find.ordinary]
    kept = sum(find.value or 0 for find in finds if find.kept and find.taker == person_id)
    recovered = [n for account, n in context.moves if account.kind is AccountKind.RECOVERED]
    for money, shared in (
        (abs(context.moved(person_id, AccountKind.RECOVERED)), False),
        (max(context.money(person_id), 0) + kept, False),
        (-sum(n for n in recovered if n < 0), len(context.people) > 1),
        (sum(find.value or 0 for find in finds), True),
    ):
        yield money * XP // GP, f"{show_gp(money)} of treasure", shared
