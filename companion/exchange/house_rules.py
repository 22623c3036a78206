"""House rules as a file, to carry to another campaign."""

import json

from pydantic import BaseModel, JsonValue, ValidationError

from companion.refusal import Refusal
from companion.rules.core.declarations import PRESETS
from companion.rules.core.rulebook import Rulebook
from companion.rules.wiring import RULES
from companion.store.core.migrations import given_in_format_1


class _Saved(BaseModel, defer_build=True):
    house_rules: dict[str, JsonValue]
    given: dict[str, JsonValue] | None = None  # format 1 did not save these two
    presets: list[str] = []


def write_house_rules(rules: Rulebook) -> str:
    """The rules in force as JSON, with what a later release needs to bring them up to date."""
    saved = {
        "house_rules": {key: rules.stored(rule) for key, rule in RULES.items()},
        "given": {key: rules.given(rule) for key, rule in RULES.items()},
        "presets": rules.presets,
    }
    return json.dumps(saved, ensure_ascii=False, indent=1)


def read_house_rules(text: str) -> dict[str, object]:
    """A file's rules by key, with the rows and columns added since. `set_rules` checks them."""
    try:
        saved = _Saved.model_validate_json(text)
    except ValidationError:
        raise Refusal("That is not a file of house rules.") from None
    presets, given = (
        (saved.presets, saved.given) if saved.given else given_in_format_1(saved.house_rules)
    )
    rules = Rulebook(saved.house_rules, given, [one for one in presets if one in PRESETS])
    return {
        key: rules.stored(RULES[key]) if key in RULES else value
        for key, value in saved.house_rules.items()
    }
