"""One campaign's rules: what the referee has made of what a release gave them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

from companion.rules.core import merging
from companion.rules.core.declarations import Cells, Choice, Number, Rule, Table

T = TypeVar("T")


class OfferedChange(NamedTuple):
    """A change that this release has made to a rule, which the campaign may take or leave."""

    rule: Rule[Any]
    value: object  # what the campaign would store
    changes: tuple[str, ...]


class Rulebook:
    """A frozen set of rules, read as `rules[COINS]` or `rules[LEVELS]`.

    `stored` and `given` are JSON values by key: the rule in force, and the standard that the
    campaign last took or turned down. With neither, every rule is standard. What a release has
    added since is merged in on reading.
    """

    def __init__(
        self,
        stored: Mapping[str, object] | None = None,
        given: Mapping[str, object] | None = None,
        presets: Sequence[str] = (),
    ) -> None:
        self._stored, self._given = dict(stored or {}), dict(given or {})
        self.presets = tuple(presets)
        self._merged: dict[str, tuple[object, object]] = {}
        self._values: dict[str, Any] = {}

    def __getitem__(self, rule: Rule[T]) -> T:
        if rule.key not in self._values:
            self._values[rule.key] = rule.read(self.stored(rule))
        value: T = self._values[rule.key]
        return value

    def stored(self, rule: Rule[Any]) -> object:
        """The rule in force, as JSON values."""
        return self._merge(rule)[0]

    def given(self, rule: Rule[Any]) -> object:
        """The standard that the referee's own changes are measured from."""
        return self._merge(rule)[1]

    def agrees_with(self, other: "Rulebook", rule: Rule[Any]) -> bool:
        """Whether the two would store a rule alike."""
        return self._merge(rule) == other._merge(rule)

    def is_standard(self, rule: Rule[Any]) -> bool:
        """Whether the rule is as in a new campaign with no preset."""
        return bool(self[rule] == _new_rulebook()[rule])

    def is_default(self, rule: Rule[Any]) -> bool:
        """Whether the rule is as in a new campaign of the same game."""
        new = _new_rulebook(self.presets)
        # What is stored alike need not be read, and reading every table is slow.
        return self.stored(rule) == new.stored(rule) or bool(self[rule] == new[rule])

    def changed(
        self,
        stored: Mapping[str, object],
        given: Mapping[str, object] | None = None,
        presets: Sequence[str] | None = None,
    ) -> "Rulebook":
        """A copy with some rules replaced. `check` says whether they still fit together."""
        copy = Rulebook(
            {**self._stored, **stored},
            {**self._given, **(given or {})},
            self.presets if presets is None else presets,
        )
        copy._values = {key: value for key, value in self._values.items() if key not in stored}
        return copy

    def check(self, rules: Iterable[Rule[Any]]) -> None:
        """Refuse unless each of those can be read, and fits the tables that it leans on."""
        for rule in rules:
            self[rule]
            if isinstance(rule, Table) and rule.check:
                rule.check(self)

    def offered_change(self, rule: Rule[Any]) -> OfferedChange | None:
        """What this release would change in a rule, where the referee has not changed it."""
        (stored, given), standard = self._merge(rule), rule.standard(*self.presets)
        if given == standard:
            return None
        if isinstance(rule, Table):
            cells = merging.mended(
                rule, *cast(tuple[Cells, Cells, Cells], (stored, given, standard))
            )
            changes = tuple(merging.differences(rule, cast(Cells, stored), cells))
            return OfferedChange(rule, cells, changes) if changes else None
        if stored != given:
            return None
        return OfferedChange(
            rule, standard, (f"{in_words(rule, stored)} → {in_words(rule, standard)}",)
        )

    def _merge(self, rule: Rule[Any]) -> tuple[object, object]:
        if rule.key not in self._merged:
            self._merged[rule.key] = self._with_additions(rule)
        return self._merged[rule.key]

    def _with_additions(self, rule: Rule[Any]) -> tuple[object, object]:
        if rule.key not in self._stored:
            if not self._given:
                return (rule.standard(*self.presets),) * 2
            return (rule.standard() if rule.older is None else rule.older,) * 2
        stored = self._stored[rule.key]
        given = self._given.get(rule.key, stored)
        if not (isinstance(rule, Table) and _are_rows(stored) and _are_rows(given)):
            return stored, given
        cells, given = (
            merging.with_new_columns(rule, cast(Cells, rows)) for rows in (stored, given)
        )
        if not (new := self._new_rows(rule)):
            return cells, given
        standard = rule.standard(*self.presets)
        # The referee's own class of that name keeps its own levels, and gains none of ours.
        owners = {row[rule.columns[0]] for row in cells} if rule.belongs_to else set()
        gained = [row for row in new if row[rule.columns[0]] not in owners]
        return (
            merging.with_rows(rule, cells, standard, gained.__contains__),
            merging.with_rows(rule, given, standard, new.__contains__),
        )

    def _new_rows(self, table: Table[Any]) -> Cells:
        """The rows that this release adds, and that the campaign gains unasked."""
        given = self._given.get(table.key)
        if not ((table.grows or table.belongs_to) and _are_rows(given)):
            return []
        if owner := table.belongs_to:
            names = {owner.name_of(row)[0] for row in self._new_rows(owner)}
            return [row for row in table.standard(*self.presets) if row[table.columns[0]] in names]
        known = set(map(table.name_of, cast(Cells, given)))
        # A row that only a preset has belongs to another game's list, and so is offered.
        new = set(map(table.name_of, table.standard())) - known
        return [row for row in table.standard(*self.presets) if table.name_of(row) in new]


@cache
def _new_rulebook(presets: tuple[str, ...] = ()) -> Rulebook:
    return Rulebook(presets=presets)


def _are_rows(stored: object) -> bool:
    """Whether a stored value is a table's rows.

    Anything else is left as it is, for `Table.read` to refuse.
    """
    return isinstance(stored, list) and all(isinstance(row, dict) for row in stored)


def in_words(rule: Rule[Any], value: Any) -> str:
    """A setting's value as the referee reads it."""
    match rule:
        case Number():
            return rule.show(value)
        case Choice():
            return rule.options[value]
        case _:
            return "On" if value else "Off"
