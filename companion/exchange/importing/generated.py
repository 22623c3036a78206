"""A character from the randomcharacter generator, which gives neither name nor level."""

import re
from collections.abc import Mapping
from typing import Any

from companion.exchange.core.records import as_text
from companion.exchange.importing.draft import Piece
from companion.rules.core.money import COIN, NUMBER

_MONEY = re.compile(rf"{NUMBER} ?{COIN}", re.IGNORECASE)
# What follows from class and scores in this game, or repeats them.
_DERIVED = {"attr", "saves", "thac9", "to_hit", "attack_bonus", "skills", "system"}


def is_generated(value: Mapping[str, Any]) -> bool:
    """Whether some JSON is the generator's."""
    return isinstance(value.get("attributes"), list)


def generated_piece(value: Mapping[str, Any]) -> Piece:
    """A generated character, by column."""
    pairs = (pair for pair in value["attributes"] if isinstance(pair, list) and len(pair) == 2)
    listed = value.get("equipment") or []
    things = [
        as_text(thing).strip() for thing in (listed if isinstance(listed, list) else [listed])
    ]
    name = f"New {as_text(value.get('class')).lower() or 'character'}"
    fields = {
        "name": value.get("name") or name,
        "class": value.get("class"),
        **{as_text(ability): score for ability, score in pairs},
        "gold": " + ".join(filter(_MONEY.fullmatch, things)),
        "gear": "".join(f"{thing}; " for thing in things if not _MONEY.fullmatch(thing)),
    }
    rest = value.keys() - fields.keys() - _DERIVED - {"attributes", "equipment"}
    fields |= {key: value[key] for key in value if key in rest and value[key] is not None}
    nameless = not value.get("name")
    return Piece(fields, (["The generator gives no name."] if nameless else []), nameless)
