"""Records in JSON or YAML, wherever they are nested: in a list, under a key, or by name."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from companion.exchange.core.records import as_text
from companion.exchange.importing import columns
from companion.exchange.importing.columns import TableKind
from companion.refusal import Refusal

DEEPEST = 4  # levels of nesting that are looked into
LONGEST_YAML = 200_000  # letters

# A list of records, or a key with more indented under it.
_YAML = re.compile(
    r"(?:\s*(?:#.*|---)\n)*+\s*(?:- \w[\w ]*: .*\n  \w|\w.{0,80}:\s*\n(?: +\w|\s*- \w+:))"
)
_REPEATED_NAME = re.compile(r"^(?:second|third|fourth|fifth) | no\. \d+$")


def is_yaml(text: str) -> bool:
    """Whether some text begins as nested YAML does."""
    return bool(_YAML.match(text[:2_000]))


def yaml_value(text: str) -> Any:
    """What some YAML holds, with every figure as it was typed. None if it is not plain YAML."""
    import yaml

    if len(text) > LONGEST_YAML:
        raise Refusal(f"YAML can be up to {LONGEST_YAML:,} letters long.")
    try:
        # An alias can make a few lines stand for millions.
        if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(text, yaml.BaseLoader)):
            return None
        value = yaml.load(text, yaml.BaseLoader)
        json.dumps(value, ensure_ascii=False).encode()  # half of a surrogate pair is no text
    except (yaml.YAMLError, RecursionError, ValueError):
        return None
    return value


def records_in(value: Any, name: str = "", depth: int = 0) -> Iterator[dict[str, object]]:
    """Every record in a value, by column. One that has no name takes the key that it is under."""
    if isinstance(value, dict):
        fields = by_column(value)
        plain = [key for key in value if not isinstance(value[key], dict | list)]
        if "name" in _known(plain) and (len(_known(fields)) > 1 or not _has_records(value, depth)):
            yield fields
        elif name and len(_known(plain)) > 1:
            yield {"name": name} | fields
        elif depth < DEEPEST:
            for key, inner in value.items():
                yield from records_in(inner, key, depth + 1)
    elif isinstance(value, list) and depth < DEEPEST:
        for inner in value:
            yield from records_in(inner, "", depth + 1)


def _has_records(value: Mapping[str, Any], depth: int) -> bool:
    return any(next(records_in(inner, "", depth + 1), None) for inner in value.values())


def _known(keys: Any) -> set[str]:
    return {meaning for kind in TableKind for meaning in columns.known_meanings(keys, kind)}


def by_column(record: Mapping[str, Any]) -> dict[str, object]:
    """A record made flat. A part such as "stats", whose keys are columns, gives its own."""
    fields: dict[str, object] = {}
    for key, value in record.items():
        is_a_part = isinstance(value, dict) and len(_known(value) - {"name", "notes"}) > 1
        if is_a_part and not columns.is_secret(key) and _known([key]) <= {"stat_line", "traits"}:
            fields = {inner: _cell(inner, cell) for inner, cell in value.items()} | fields
        else:
            fields[key] = _cell(key, value)
    return fields


def _cell(key: str, value: Any, depth: int = 0) -> str:
    """A value as one cell. What is under a secret key is marked as secret."""
    if not isinstance(value, dict | list):
        return as_text(value)
    if depth > DEEPEST:
        return "…"
    if isinstance(value, list):
        seam = "\n" if _known([key]) & {"traits", "notes"} else "; "
        return seam.join(filter(None, (_cell(key, one, depth + 1) for one in value)))
    cells = {inner: cell for inner in value if (cell := _cell(inner, value[inner], depth + 1))}
    if written := cells.get("raw") or cells.get("value"):
        return written
    if "name" in cells and cells.keys() <= {"name", "desc", "description"}:
        return _entry(key, cells["name"], cells.get("desc") or cells.get("description", ""))
    pairs = ((f"{inner}: {cell}", columns.is_secret(inner)) for inner, cell in cells.items())
    return ", ".join(f"%%{words}%%" if secret else words for words, secret in pairs)


def _entry(key: str, name: str, words: str) -> str:
    """A trait or an attack, as Fantasy Statblocks lists them."""
    name, words = _REPEATED_NAME.sub("", name), re.sub(r"\\([^\w\s]|_)", r"\1", words)
    if "attacks" not in _known([key]):
        return f"{name}: {' '.join(words.split())}"
    times, dice = re.split(r"(?<=\d × )|$", words, maxsplit=1)
    return f"{times}{name} ({dice})" if dice else f"{name} ({words})"
