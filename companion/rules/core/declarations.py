"""The types with which a subject declares its settings, rulings and tables.

A declaration in a module that `rules/wiring.py` lists is copied into every campaign, and shown
on the House rules page.
"""

import csv
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from companion.refusal import Refusal
from companion.resources import resource
from companion.rules.core.words import listing, quoted

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


R_co = TypeVar("R_co", covariant=True)


PRESETS = {"pahvelorn": "Vaults of Pahvelorn", "bx": "B/X", "by-the-book": "XP by the book"}


MOST_ROWS = 2_000


Cells = list[dict[str, str]]

_DRESSED_NUMBER = re.compile(r"[-−]?\d{1,3}(,\d{3})*(\.\d+)?")


@dataclass(eq=False)
class Rule(ABC, Generic[T_co]):
    """One setting, number or table. `key` is permanent: campaigns store the rule under it.

    `ruling` marks it as ours. A rule that is added to a released game, and whose standard would
    change a figure, says in `older` what a campaign from before it goes on with.
    """

    key: str
    topic: str
    label: str
    help: str = field(default="", kw_only=True)
    ruling: bool = field(default=False, kw_only=True)
    older: object = field(default=None, kw_only=True)

    @abstractmethod
    def standard(self, *presets: str) -> object:
        """What a new campaign stores, as plain JSON values. Of several presets, the last wins."""

    @abstractmethod
    def read(self, stored: Any) -> T_co:
        """The checked value of what was stored or typed."""


def _by_preset(values: Mapping[str, T], presets: Sequence[str], default: T) -> T:
    """The value for those presets. One that is for several together, as "a b", comes first."""
    together = (key for key in values if " " in key and set(key.split()) <= set(presets))
    return next((values[key] for key in (*together, *reversed(presets)) if key in values), default)


@dataclass(eq=False)
class Choice(Rule[str]):
    """A setting. One of `options` (key to label). The first is the default."""

    options: Mapping[str, str]
    presets: Mapping[str, str] = field(default_factory=dict)

    def standard(self, *presets: str) -> str:
        return _by_preset(self.presets, presets, next(iter(self.options)))

    def read(self, stored: Any) -> str:
        if not isinstance(stored, str) or stored not in self.options:
            raise Refusal(f"{self.label} must be {listing(self.options, 'or')}.")
        return stored


@dataclass(eq=False)
class Switch(Rule[bool]):
    """A setting that is on or off."""

    default: bool = False
    presets: Mapping[str, bool] = field(default_factory=dict)

    def standard(self, *presets: str) -> bool:
        return _by_preset(self.presets, presets, self.default)

    def read(self, stored: Any) -> bool:
        if not isinstance(stored, bool):
            raise Refusal(f"{self.label} must be on or off.")
        return stored


@dataclass(eq=False)
class Number(Rule[int]):
    """A whole number, from `least` to `most`."""

    default: int
    least: int = 0
    most: int = 1_000
    presets: Mapping[str, int] = field(default_factory=dict, kw_only=True)

    def standard(self, *presets: str) -> int:
        return _by_preset(self.presets, presets, self.default)

    def read(self, stored: Any) -> int:
        if type(stored) is not int or not self.least <= stored <= self.most:
            raise Refusal(
                f"{self.label} must be from {self.show(self.least)} to {self.show(self.most)}."
            )
        return stored

    def show(self, value: int) -> str:
        return f"{value:,}"


@dataclass(eq=False)
class Table(Rule[tuple[R_co, ...]]):
    """A table.

    `resources/tables/<key>.csv`, read as frozen `row`s. An empty cell takes the field's default.

    No two rows may share their `unique` columns. `check` refuses what a single row cannot show. A
    preset's own version lies in a folder of the preset's name.

    A release's new rows reach older campaigns unasked only where that changes no figure: in a list
    that `grows`, and in a table whose first column names a new row of the one that it `belongs_to`.
    Any others are offered.
    """

    row: type[R_co]
    unique: tuple[str, ...] = ()
    check: Callable[[Any], None] | None = None  # given the whole Rulebook
    _: KW_ONLY
    named_by: tuple[str, ...] = ()
    grows: bool = False
    belongs_to: "Table[Any] | None" = None

    @property
    def columns(self) -> list[str]:
        return [column.name for column in fields(self.row)]  # type: ignore[arg-type]

    def name_of(self, cells: Mapping[str, str]) -> tuple[str, ...]:
        """What tells a row from the others, from one release to the next."""
        naming = self.named_by or self.unique or self.columns[:2]
        return tuple(str(cells.get(column, "")) for column in naming)

    def standard(self, *presets: str) -> Cells:
        paths = (
            resource("tables", folder, f"{self.key}.csv") for folder in reversed(["", *presets])
        )
        return [dict(row) for row in _shipped_rows(next(filter(Path.exists, paths)))]

    def read(self, stored: Any) -> tuple[R_co, ...]:
        if not isinstance(stored, list) or not all(isinstance(row, dict) for row in stored):
            raise Refusal(f"{self.label} must be a table.")
        if not 0 < len(stored) <= MOST_ROWS:
            raise Refusal(f"{self.label} needs from 1 to {MOST_ROWS:,} rows.")
        rows = tuple(self._read_row(number, cells) for number, cells in enumerate(stored, 1))
        seen: dict[tuple[object, ...], int] = {}
        for number, row in enumerate(rows if self.unique else (), 1):
            first = seen.setdefault(tuple(getattr(row, name) for name in self.unique), number)
            if first != number:
                raise Refusal(f"{self.label}: rows {first} and {number} are for the same thing.")
        return rows

    @cached_property
    def _adapter(self) -> TypeAdapter[R_co]:
        return TypeAdapter(self.row)

    def _read_row(self, number: int, cells: dict[str, str]) -> R_co:
        filled = {column: _plain(text) for column, text in cells.items() if text != ""}
        try:
            return self._adapter.validate_python(filled)
        except ValidationError as error:
            fault = error.errors()[0]
            column = str(fault["loc"][0]) if fault["loc"] else ""
            typed = quoted(str(filled[column])) if column in filled else "an empty cell"
            raise Refusal(
                f"{self.label}, row {number}, {column.replace('_', ' ')}: {typed} will not do. "
                f"{fault['msg']}."
            ) from None
        except Refusal as refusal:
            raise Refusal(f"{self.label}, row {number}: {refusal}") from None


@cache
def _shipped_rows(path: Path) -> Cells:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _plain(cell: object) -> object:
    """A cell's number without its dress. 2,000 and −1, as a referee types them."""
    if isinstance(cell, str) and _DRESSED_NUMBER.fullmatch(cell):
        return cell.replace(",", "").replace("−", "-")
    return cell
