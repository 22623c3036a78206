"""Foundry's RollTables, as it exports them and as they lie in its packs."""

import html
import re
from collections.abc import Iterator, Mapping
from typing import Any

from companion.refusal import Refusal
from companion.rules.core.words import quoted
from companion.rules.tables.model import Fault, Method, RandomTable, Reading, TableRow
from companion.rules.tables.phrases import Dice, as_cell, bracketed, literal
from companion.rules.tables.spans import Span, dice_for, read_die

DEEPEST = 3  # levels of JSON that are looked into

_BREAK = re.compile(r"<br\b[^<>]*>|</(?:p|div|li|h\d|tr)>", re.IGNORECASE)
_WHOLE = re.compile(r"(-?\d{1,7})(?:\.0)?")
_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)
_ENRICHED = re.compile(
    r"\[\[(?:/\w+ )?(?P<dice>(?:[^][]|\[[^][]*\])*)\]\](?:\{(?P<after>[^{}]*)\})?"
    r"|[@&](?P<kind>\w+)\[(?P<target>[^][]*)\](?:\{(?P<label>[^{}]*)\})?"
)


def roll_tables_in(value: Any, depth: int = 0) -> Iterator[dict[str, Any]]:
    """Every RollTable in a value of JSON."""
    if isinstance(value, dict) and _results(value) is not None:
        yield value
    elif isinstance(value, dict | list) and depth < DEEPEST:
        for inner in value.values() if isinstance(value, dict) else value:
            yield from roll_tables_in(inner, depth + 1)


def _results(record: Mapping[str, Any]) -> list[Any] | None:
    embedded = record.get("embedded")
    for listed in (_at(embedded, "results"), embedded, record.get("results")):
        if isinstance(listed, dict):
            listed = list(listed.values())
        if isinstance(listed, list) and (
            any(_at(one, "range") for one in listed) or (listed and "formula" in record)
        ):
            return listed
    return [] if "formula" in record and record.get("results") == [] else None


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(value: Any) -> str:
    return str(value) if type(value) in (str, int, float) else ""


def read_roll_table(record: Mapping[str, Any], unnamed: str) -> Reading:
    """One RollTable."""
    treasure = bool(_at(record, "flags", "ose", "treasure"))
    once = record.get("replacement") is False and not treasure
    rows, unread = [], []
    for number, result in enumerate(_results(record) or (), 1):
        row = TableRow(
            (_words_of(result),), once=once, struck=once and _at(result, "drawn") is True
        )
        weight, span = _whole(_at(result, "weight")), _span(_at(result, "range"))
        if treasure and weight is not None and 0 <= weight <= 100:
            rows.append(row._replace(weight=weight))
        elif span and not treasure:
            rows.append(row._replace(span=span))
        else:
            lacking = "percentage" if treasure else "range"
            unread.append(
                f"Result {number}, {quoted(row.text or _text(result))}, has no {lacking}."
            )
    rows.sort(key=lambda row: row.span)
    dice, guesses = ("", ()) if treasure else _dice(_text(record.get("formula")), rows)
    table = RandomTable(
        name=as_cell(_text(record.get("name"))) or unnamed,
        rows=tuple(rows),
        method=Method.PERCENT if treasure else Method.RANGE,
        dice=dice,
        note="\n".join(_lines(_text(record.get("description")))),
    )
    return Reading(table, tuple(unread), guesses)


def _whole(value: Any) -> int | None:
    if type(value) is int and abs(value) < 10**7:
        return value
    found = _WHOLE.fullmatch(_text(value).strip())
    return int(found[1]) if found else None


def _span(ends: Any) -> Span | None:
    low, high = map(_whole, ends) if isinstance(ends, list) and len(ends) == 2 else (None, None)
    return Span(low, high) if low is not None and high is not None and low <= high else None


def _dice(formula: str, rows: list[TableRow]) -> tuple[str, tuple[Fault, ...]]:
    """A table's dice. To Foundry a d66 has 66 faces."""
    dice = re.sub(r"^1?d(666?)$", r"1-\1", "".join(formula.lower().split()))
    try:
        read_die(dice)
    except Refusal:
        dice = dice_for([Span(1, 1), *(row.span for row in rows)])
        why = f"The formula {quoted(formula)} is not understood" if formula else "It has no formula"
        return dice, (Fault(f"{why}, so it is rolled on {dice}."),)
    return dice, ()


def _words_of(result: Any) -> str:
    if not isinstance(result, dict):
        return ""
    texts = filter(None, (_text(result.get(key)) for key in ("name", "text", "description")))
    said = list(dict.fromkeys(filter(None, map(_cell, texts))))
    points_at = map(result.get, ("documentCollection", "collection", "documentUuid"))
    if said and any("RollTable" in _text(one) for one in points_at if one):
        said[0] = f"[{said[0]}]"
    return ": ".join(said)


def _lines(markup: str) -> list[str]:
    text = html.unescape(_TAG.sub("", _BREAK.sub("\0", markup)))
    return list(filter(None, map(as_cell, text.split("\0"))))


def _cell(markup: str) -> str:
    """Foundry's HTML as a cell. Its inline rolls and links to tables are rolled here too."""
    text, cell, done = "\n".join(_lines(markup)), "", 0
    for found in _ENRICHED.finditer(text) if "[" in text else ():
        cell += literal(text[done : found.start()]) + _enriched(found)
        done = found.end()
    return (cell + literal(text[done:])).replace("\n", "\\n")


def _enriched(found: re.Match[str]) -> str:
    if found["kind"]:
        words = literal(found["label"] or found["target"])
        return f"[{words}]" if "RollTable" in found["kind"] + found["target"] else words
    dice = re.sub(r"\[[^][]*\]|#.*", "", found["dice"]).strip()
    label = found["after"] or ""
    if isinstance(bracketed(dice), Dice) and dice not in label:
        return f"[{dice}] {literal(label)}".strip()
    return literal(label) or f"[{literal(dice)}]"
