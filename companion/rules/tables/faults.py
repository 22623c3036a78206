"""What is wrong with a table: gaps, overlaps, tables that are missing, and endless loops."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from companion.rules.core.dice import bounds
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.words import listing, quoted
from companion.rules.tables.model import Fault, Method, RandomTable, name_key
from companion.rules.tables.phrases import Call, Choice, Phrase, in_brackets
from companion.rules.tables.rolling import DEEPEST, Lookup, meaning
from companion.rules.tables.spans import OPEN, Span, merged

MOST_GAPS_NAMED = 8
_ODD_BRACKET = "A bracket has no partner. For a plain one, write \\[ or \\]."


class Inspector:
    """Finds the faults of tables that roll one another. What it learns of one serves the next."""

    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup
        self._ends: dict[str, bool] = {}  # by name, whether a roll on a table can ever end

    def faults(self, table: RandomTable) -> list[Fault]:
        """All that is wrong with a table."""
        if not table.rows:
            return [Fault("It has no rows.")]
        found = [] if table.in_order else [*_gaps(table), *_overlaps(table)]
        in_rows = [Fault(_ODD_BRACKET, index) for index in table.odd_brackets]
        for phrase, indexes in table.bracketed.items():
            in_rows += (Fault(one, index) for one in self._missing(phrase) for index in indexes)
        found += sorted(dict.fromkeys(in_rows), key=lambda fault: fault.row or 0)
        if len(table.struck) == len(table.rows):
            found.append(Fault("Every row is struck out."))
        elif not self._can_end(table):
            found.append(Fault("It never ends: whatever comes up leads into an endless loop."))
        return found

    def _missing(self, phrase: Phrase) -> Iterator[str]:
        for call in _calls(phrase):
            if meaning(call, self._lookup)[1]:
                continue
            name = "of that name" if call.name == call.source else f"called {quoted(call.name)}"
            yield f"{quoted(f'[{call.source}]')} is not understood: there is no table {name}."

    def _can_end(self, table: RandomTable) -> bool:
        """Gather the tables whose ending is in doubt, then clear them until no more can be."""
        doubtful: dict[str, RandomTable] = {}
        waiting = [table]
        while waiting:
            one = waiting.pop()
            if (key := name_key(one.name)) in self._ends:
                continue
            self._ends[key] = False
            if self._ends_now(one):
                self._ends[key] = True
            else:
                doubtful[key] = one
                waiting += rolled_by(one, self._lookup)
        cleared = True
        while cleared:
            cleared = False
            for key in reversed(list(doubtful)):
                if self._ends_now(doubtful[key]):
                    self._ends[key] = cleared = True
                    del doubtful[key]
        return self._ends[name_key(table.name)]

    def _ends_now(self, table: RandomTable) -> bool:
        """Whether a table can end, going by the tables that are known to so far."""
        if table.apart:
            return all(map(self._ends_now, table.by_column))
        in_doubt = (rows for one, rows in table.bracketed.items() if not self._phrase_ends(one))
        if not (doubtful := set(chain.from_iterable(in_doubt)) - table.struck):
            return True
        if table.method is Method.PERCENT:
            return all(table.rows[index].weight < 100 for index in doubtful)

        def can_come_up(indexes: Iterable[int]) -> bool:
            return any(table.die.ways(table.spans[index]) for index in indexes)

        others = set(range(len(table.rows))) - doubtful - table.struck
        return can_come_up(others) or not can_come_up(doubtful)

    def _phrase_ends(self, phrase: Phrase, depth: int = 0) -> bool:
        if isinstance(phrase, Choice) and depth < DEEPEST:
            options = map(in_brackets, phrase.options)
            return any(all(self._phrase_ends(one, depth + 1) for one in inner) for inner in options)
        if not isinstance(phrase, Call):
            return True
        call, found = meaning(phrase, self._lookup)
        if not isinstance(found, RandomTable) or self._ends.get(name_key(found.name)):
            return True
        return bool(call.times) and bounds(read_dice(call.times))[0] < 1


def rolled_by(table: RandomTable, lookup: Lookup) -> Iterator[RandomTable]:
    """The tables that a table's rows roll, some perhaps more than once."""
    return (found for _, found in calls_of(table, lookup))


def calls_of(table: RandomTable, lookup: Lookup) -> Iterator[tuple[Call, RandomTable]]:
    """Each call in a table's rows that names a table, with that table."""
    for phrase in table.bracketed:
        for written in _calls(phrase):
            call, found = meaning(written, lookup)
            if isinstance(found, RandomTable):
                yield call, found


def _calls(phrase: Phrase, depth: int = 0) -> Iterator[Call]:
    if isinstance(phrase, Call):
        yield phrase
    elif isinstance(phrase, Choice) and depth < DEEPEST:
        for option in phrase.options:
            for inner in in_brackets(option):
                yield from _calls(inner, depth + 1)


def _gaps(table: RandomTable) -> Iterator[Fault]:
    covered = [Span(-OPEN, -OPEN - 1), *merged(table.spans), Span(OPEN + 1, OPEN)]
    between = (Span(before.high + 1, after.low - 1) for before, after in pairwise(covered))
    gaps = [str(Span(one[0], one[-1])) for one in map(table.die.within, between) if one]
    if len(gaps) > MOST_GAPS_NAMED:
        gaps[MOST_GAPS_NAMED:] = [f"{len(gaps) - MOST_GAPS_NAMED:,} more"]
    if gaps:
        yield Fault(f"There is a gap: no row for {listing(gaps, 'or')} on {table.dice}.")


def _overlaps(table: RandomTable) -> Iterator[Fault]:
    furthest = None
    for index in sorted(range(len(table.rows)), key=table.spans.__getitem__):
        span = table.spans[index]
        if furthest and span.low <= furthest.high:
            yield Fault(f"The rows for {furthest} and {span} overlap, so both come up.", index)
        if not furthest or span.high > furthest.high:
            furthest = span
