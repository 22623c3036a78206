"""Entering what was read. Like opening balances, it earns and charges nothing."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace

from companion.campaign.core.reader import Reader
from companion.campaign.core.search import folded
from companion.campaign.core.tx import Tx
from companion.campaign.monsters import bestiary
from companion.campaign.monsters.bestiary import BestiaryEntry
from companion.campaign.party import people
from companion.exchange.core.existing import Existing
from companion.exchange.importing import enrolling
from companion.exchange.importing.arrivals import Arrival, refuse_faults
from companion.exchange.monsters.bestiary import block_record
from companion.exchange.party.roster import Member
from companion.refusal import Refusal, RuleBroken
from companion.rules.core.words import count, listing
from companion.rules.monsters.stat_block import StatBlock

MOST_NAMED = 4


def namesakes(reader: Reader, arrivals: Sequence[Arrival]) -> list[int | None]:
    """For each arrival, the person or the referee's own monster of that name, each at most once."""
    known: dict[tuple[type, str], list[int]] = {}
    for person in people.everyone(reader, dead=True):
        known.setdefault((Member, folded(person.name)), []).append(person.id)
    if any(isinstance(one.read, BestiaryEntry) for one in arrivals):
        for entry in filter(lambda entry: entry.own, bestiary.bestiary(reader)):
            known.setdefault((BestiaryEntry, folded(entry.block.name)), []).append(entry.id)
    found: list[int | None] = []
    for one in arrivals:
        same = known.get((type(one.read), folded(one.name)))
        found.append(same.pop(0) if same and not one.row.nameless else None)
    return found


def already_here(arrivals: Sequence[Arrival], same: Sequence[int | None]) -> str:
    """A sentence naming those who are in the campaign already."""
    names = [one.name for one, known in zip(arrivals, same, strict=True) if known]
    verb = "are" if names[1:] else "is"
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1:,} more"]
    return f"{listing(names)} {verb} already in the campaign." if names else ""


def book_arrivals(
    tx: Tx,
    arrivals: Sequence[Arrival],
    existing: Existing,
    skip: Callable[[Arrival], None] | None = None,
) -> list[int]:
    """Enter the rows, and return the monsters among them.

    All or nothing, unless there is a `skip` to be told of each bad row, with its fault.
    """
    bad = [one for one in arrivals if isinstance(one.read, Refusal)]
    if not skip or len(bad) == len(arrivals):
        refuse_faults(bad)
    same = [None] * len(arrivals) if existing is Existing.ADD else namesakes(tx, arrivals)
    rows = [
        (one, known)
        for one, known in zip(arrivals, same, strict=True)
        if not (known and existing is Existing.SKIP)
    ]
    if not rows:
        raise Refusal("That leaves nothing to import.")
    standard = {_as_exported(tx, e.block): e for e in bestiary.bestiary(tx) if not e.own}
    monsters: list[int] = []
    tally: Counter[str] = Counter()
    entered: list[tuple[Arrival, Member, int]] = []
    # Characters first, since retainers name them.
    for one, known in sorted(rows, key=lambda row: bool(getattr(row[0].read, "employer", ""))):
        with _alone(tx, one, skip):
            if isinstance(one.read, BestiaryEntry):
                usual = standard.get(_as_exported(tx, one.read.block))
                monsters.append(_enter_monster(tx, one.read, known, usual))
                tally["standard" if usual else "updated" if known else "monster"] += 1
            elif isinstance(one.read, Member):
                entered.append((one, one.read, enrolling.enter(tx, one.read, known)))
                tally["updated" if known else one.read.recruit.role] += 1
            elif skip:
                skip(one)
    if not tally:
        raise Refusal("None of the rows can be entered.")
    for one, member, person_id in entered:  # last, since the dead hire nobody
        with _alone(tx, one, None):
            enrolling.settle_status(tx, member, person_id)
    left_out = len(rows) - tally.total()
    more = f", {count(left_out, 'row is', 'rows are')} left out" if left_out else ""
    tx.say(_in_words(tally) + more)
    return monsters


@contextmanager
def _alone(tx: Tx, one: Arrival, skip: Callable[[Arrival], None] | None) -> Iterator[None]:
    """Skip a row that is refused, or else blame it. A rule that may be set aside is not skipped."""
    try:
        with tx.savepoint() if skip and isinstance(one.read, Member) else nullcontext():
            yield
    except Refusal as refusal:
        if not skip or isinstance(refusal, RuleBroken):
            raise type(refusal)(f"{one.row.place}: {refusal}") from None
        skip(replace(one, read=refusal))


def _as_exported(tx: Tx, block: StatBlock) -> tuple[object, ...]:
    """What our own export says of a monster, which is all that can be compared."""
    return tuple(block_record(block, tx.rules).items())


def _enter_monster(
    tx: Tx, new: BestiaryEntry, known: int | None, standard: BestiaryEntry | None
) -> int:
    """Add or update a monster.

    One that is word for word a standard monster is not entered twice.
    """
    if standard:
        old = standard
    elif known:
        old = bestiary.entry(tx, known)
        if new.block != old.block:
            block = replace(new.block, notes=new.block.notes or old.block.notes)
            bestiary.update_monster(tx, known, block)
    else:
        return bestiary.add_monster(tx, new.block, new.tags, revealed=new.revealed)
    if new.tags and new.tags != old.tags:
        bestiary.tag_monster(tx, old.id, new.tags)
    if new.revealed and not old.revealed:
        bestiary.reveal_monster(tx, old.id)
    return old.id


def _in_words(tally: Counter[str]) -> str:
    kinds = [kind for kind in ("character", "retainer", "monster") if tally[kind]]
    verb = "joins" if sum(tally[kind] for kind in kinds) == 1 else "join"
    parts = {
        f"{listing(count(tally[kind], kind) for kind in kinds)} {verb} the campaign": kinds,
        f"{count(tally['updated'], 'is', 'are')} updated": tally["updated"],
        f"{count(tally['standard'], 'is', 'are')} in the standard bestiary": tally["standard"],
    }
    return ", ".join(words for words, any_such in parts.items() if any_such)
