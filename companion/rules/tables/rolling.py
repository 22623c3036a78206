"""Rolling a table, or one part of a result again."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from random import Random

from companion.refusal import Refusal
from companion.rules.core.dice_notation import roll
from companion.rules.core.words import LONGEST_NOTE, quoted
from companion.rules.tables.model import Method, RandomTable, name_key
from companion.rules.tables.phrases import Call, Choice, Dice, Phrase, bracketed, phrases
from companion.rules.tables.results import Finding, Part, PartKind, Path
from companion.rules.tables.spans import Die

DEEPEST = 50
MOST_ROLLS = 10_000
LONGEST_RESULT = LONGEST_NOTE
MOST_MODIFIER = 1_000

_DICE_TO_A_ROLL = 10  # so that a fistful of dice counts for more than one roll
_TRIES = 20  # at missing the struck rows by luck, before the odds are worked out

Pieces = Sequence[str | Part]


@dataclass(frozen=True)
class Procedure:
    """A name that code answers, where rows cannot: an NPC, or a sword's mind.

    `roll` builds its pieces with the roller's `words`, `dice` and `table`, and may add a find.
    Each piece can be rolled again alone, so a find must not copy what a piece says.
    """

    name: str
    roll: Callable[["Roller"], tuple[Pieces, Finding | None]]
    tags: tuple[str, ...] = ()
    note: str = ""


Rollable = RandomTable | Procedure
Lookup = Callable[[str], Rollable | None]


def meaning(call: Call, lookup: Lookup) -> tuple[Call, Rollable | None]:
    """What a call asks for, given which tables there are, and the table that it names."""
    if whole := lookup(call.source):
        return Call(call.source, call.source), whole
    return call, lookup(call.name)


class Roller:
    """Rolls one result, within the limits on its depth and size."""

    def __init__(self, lookup: Lookup, rng: Random) -> None:
        self.rng = rng
        # The draw-once rows that have come up, by the name of their table.
        self.drawn: dict[str, set[int]] = defaultdict(set)
        self._lookup = lookup
        self._last: dict[str, str] = {}
        self._within: list[str] = []
        self.rolls = self._letters = 0

    def table(self, name: str, modifier: int = 0, typed: int | None = None) -> Part:
        """Roll the table of that name. `typed` is what a real die showed."""
        if abs(modifier) > MOST_MODIFIER:
            raise Refusal(f"A modifier can be up to {MOST_MODIFIER:,} either way.")
        found = self._lookup(name)
        return self._roll(found, modifier, typed) if found else self._missing(name)

    def dice(self, dice: str, typed: int | None = None) -> Part:
        """Roll dice. The part's `natural` is their total."""
        thrown = roll(dice, self.rng, typed=typed)
        total = thrown.natural
        self._spend(rolls=1 + len(thrown.faces) // _DICE_TO_A_ROLL)
        shown = f"{total:,}" if abs(total) >= 10_000 else str(total)
        return Part(PartKind.DICE, dice, (shown,), dice=dice, natural=total)

    def words(self, cell: str) -> tuple[str | Part, ...]:
        """Roll all that there is to roll in a text that is written as a row is."""
        return tuple(self._phrase(phrase) for phrase in phrases(cell))

    def again(self, result: Part, path: Path, typed: int | None = None) -> Part:
        """The result with one part rolled afresh, or given a real die. Repeats of it follow."""
        if not (old := result.at(path)):
            raise Refusal("That part is no longer in the result.")
        if typed is not None and not old.dice:
            raise Refusal("No one die was thrown for that. Choose one of its parts.")
        for place, part in result.walk():
            if place < path and place != path[: len(place)] and part.kind is PartKind.TABLE:
                self._last[name_key(part.source)] = part.text
        with self._inside(result.source, levels=len(path) // 2 or 1):
            new = _with_repeats(result.with_part(path, self._afresh(old, typed)), {})
            self.rolls = self._letters = 0
            self._spend(rolls=sum(1 for _ in new.walk()) // 2, letters=len(new.text))
        return new

    def _afresh(self, old: Part, typed: int | None) -> Part:
        match old.kind:
            case PartKind.TABLE:
                return self.table(old.source, old.modifier, typed)
            case PartKind.DICE:
                return self.dice(old.source, typed)
            case PartKind.CHANCE:
                return self._chance(old.source, old.percent, typed)
            case PartKind.SAME:
                raise Refusal(f"That repeats {quoted(old.source)}. Roll the first one again.")
        new = self._phrase(bracketed(old.source), typed)
        return new if isinstance(new, Part) else old

    def _phrase(self, phrase: Phrase, typed: int | None = None) -> str | Part:
        match phrase:
            case Dice(source):
                return self.dice(source)
            case Choice(source, options):
                die = Die.flat(len(options))
                natural = self._throw(die, typed)
                with self._inside(self._within[-1] if self._within else source):
                    pieces = self.words(options[natural - 1])
                return Part(PartKind.CHOICE, source, pieces, dice=die.name, natural=natural)
            case Call():
                return self._call(*meaning(phrase, self._lookup), typed)
        self._spend(letters=len(phrase))
        return phrase

    def _call(self, call: Call, found: Rollable | None, typed: int | None) -> Part:
        if not found:
            return self._missing(call.source, call.name)
        if call.same and (last := self._last.get(name_key(found.name))) is not None:
            self._spend(rolls=1, letters=len(last))
            return Part(PartKind.SAME, found.name, (last,))
        if not call.times:
            return self._roll(found)
        times = self.dice(call.times, typed).natural
        taken: set[int] | None = set() if call.different else None
        pieces = tuple(self._roll(found, taken=taken) for _ in range(times))
        dice = "" if call.times.isdecimal() else call.times
        return Part(PartKind.SEVERAL, call.source, pieces, ", ", dice, times)

    def _missing(self, source: str, name: str = "") -> Part:
        self._spend(rolls=1, letters=len(source))
        kind = PartKind.TABLE if name in ("", source) else PartKind.SEVERAL
        fault = f"There is no table called {quoted(name or source)}."
        return Part(kind, source, (f"[{source}: no such table]",), fault=fault)

    def _roll(
        self,
        found: Rollable,
        modifier: int = 0,
        typed: int | None = None,
        taken: set[int] | None = None,
    ) -> Part:
        with self._inside(found.name):
            if isinstance(found, RandomTable) and not (found.apart or _each_alone(found)):
                part = self._one_throw(found, modifier, typed, taken)
            elif typed is not None:
                raise Refusal(f"{quoted(found.name)} takes several dice. Roll it, then set each.")
            elif isinstance(found, Procedure):
                pieces, find = found.roll(self)
                part = Part(PartKind.TABLE, found.name, tuple(pieces), find=find)
            else:
                part = self._many_throws(found, modifier)
        self._last[name_key(found.name)] = part.text
        return part

    def _one_throw(
        self, table: RandomTable, modifier: int, typed: int | None, taken: set[int] | None
    ) -> Part:
        gone = table.struck.union(self.drawn.get(table.home, ()), taken or ())
        if typed is None:
            natural = self._throw_for_a_row(table, modifier, gone)
        else:
            natural = table.die.shown(typed)
        if natural is None:
            return _faulty(table, "has no rows left" if table.rows else "has no rows")
        part = Part(PartKind.TABLE, table.name, (), "", table.die.name, natural, modifier)
        if not (covering := table.rows_at(natural, modifier)):
            gap = _faulty(table, f"has no row for {natural + modifier}")
            return replace(part, pieces=gap.pieces, fault=gap.fault)
        if not (indexes := [index for index in covering if index not in gone]):
            raise Refusal(f"That row of {quoted(table.name)} is struck out. Roll again.")
        self._spend(rolls=len(indexes) - 1)
        pieces: list[str | Part] = []
        for index in indexes:
            if taken is not None:
                taken.add(index)
            if table.rows[index].once:
                self.drawn[table.home].add(index)
            pieces += ["; "] * bool(pieces)
            pieces += self.words(_whole_row(table, index))
        return replace(part, pieces=tuple(pieces))

    def _throw_for_a_row(
        self, table: RandomTable, modifier: int, gone: Collection[int]
    ) -> int | None:
        """A throw that gives a row which is not gone, or None if there is no such row."""
        if len(gone) >= len(table.rows):
            return None
        for _ in range(_TRIES):
            natural = table.die.throw(self.rng)
            covering = table.rows_at(natural, modifier)
            if not covering or any(index not in gone for index in covering):
                return natural
        self._spend(rolls=len(table.rows) // 100)
        spans = [span for index, span in enumerate(table.naturals(modifier)) if index not in gone]
        if not any(ways := [table.die.ways(span) / table.die.every_way for span in spans]):
            return None
        return table.die.throw(self.rng, self.rng.choices(spans, ways)[0])

    def _many_throws(self, table: RandomTable, modifier: int) -> Part:
        """A table whose columns are rolled apart, or whose rows each have a percentage."""
        pieces: list[str | Part] = []
        if table.apart:
            for heading, column in zip(table.columns, table.by_column, strict=True):
                pieces += [f"{'; ' if pieces else ''}{heading}: ", self._roll(column, modifier)]
            return Part(PartKind.TABLE, table.name, tuple(pieces), modifier=modifier)
        for index, row in enumerate(table.rows):
            if not row.struck and index not in self.drawn.get(table.home, ()):
                pieces.append(chance := self._chance(_whole_row(table, index), row.weight))
                if row.once and chance.natural <= row.weight:
                    self.drawn[table.home].add(index)
        return Part(PartKind.TABLE, table.name, tuple(pieces), "; ")

    def _chance(self, cell: str, percent: int, typed: int | None = None) -> Part:
        self._spend(rolls=1)
        natural = self._throw(Die.flat(100), typed)
        pieces = self.words(cell) if natural <= percent else ()
        return Part(PartKind.CHANCE, cell, pieces, dice="d100", natural=natural, percent=percent)

    def _throw(self, die: Die, typed: int | None) -> int:
        return die.throw(self.rng) if typed is None else die.shown(typed)

    @contextmanager
    def _inside(self, name: str, levels: int = 1) -> Iterator[None]:
        self._within += [name] * levels
        if len(self._within) > DEEPEST:
            looped = max(self._within, key=self._within.count)
            raise Refusal(
                f"{quoted(looped)} leads more than {DEEPEST} tables deep. Does it roll itself"
                " without end?"
            )
        self._spend(rolls=1)
        yield
        del self._within[-levels:]

    def _spend(self, rolls: int = 0, letters: int = 0) -> None:
        self.rolls += rolls
        self._letters += letters
        for spent, most, unit in (
            (self.rolls, MOST_ROLLS, "rolls"),
            (self._letters, LONGEST_RESULT, "letters"),
        ):
            if spent > most:
                names = list(dict.fromkeys(map(quoted, self._within))) or ["That"]
                by_way = f", by way of {' and '.join(names[1:][-2:])}" if names[1:] else ""
                raise Refusal(f"{names[0]} asks for more than {most:,} {unit} at once{by_way}.")


def _each_alone(table: RandomTable) -> bool:
    return table.method is Method.PERCENT


def _whole_row(table: RandomTable, index: int) -> str:
    """A row as one cell, in which each column has its heading."""
    cells = table.rows[index].cells
    if not table.columns:
        return cells[0]
    headed = zip(table.columns, cells, strict=True)
    return "; ".join(f"{_plain(heading)}: {cell}" for heading, cell in headed if cell)


def _plain(text: str) -> str:
    """A cell that holds nothing to roll."""
    return "".join(
        letter if letter.isalpha() or letter == " " else f"\\{letter}" for letter in text
    )


def _faulty(table: RandomTable, trouble: str) -> Part:
    fault = f"{quoted(table.name)} {trouble}."
    return Part(PartKind.TABLE, table.name, (f"[{table.name} {trouble}]",), fault=fault)


def _with_repeats(part: Part, last: dict[str, str]) -> Part:
    """The part with each `[same name]` saying what that table now last said."""
    key = name_key(part.source)
    if part.kind is PartKind.SAME:
        return replace(part, pieces=(last[key],)) if key in last else part
    pieces = (one if isinstance(one, str) else _with_repeats(one, last) for one in part.pieces)
    part = replace(part, pieces=tuple(pieces))
    if part.kind is PartKind.TABLE:
        last[key] = part.text
    return part
