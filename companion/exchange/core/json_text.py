"""JSON as it is pasted or saved."""

import json
import re
from collections.abc import Iterator
from typing import Any

from companion.refusal import Refusal

_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]|\s*\[\s*\]\s*$')


def is_json(text: str) -> bool:
    """Whether some text begins as JSON does."""
    return bool(_JSON.match(text))


def json_values(text: str) -> Iterator[Any]:
    """The JSON values in some text. One value, a list, or one to a line as in a Foundry pack."""
    decoder, space, reached = json.JSONDecoder(), re.compile(r"\s*"), 0
    while (gap := space.match(text, reached)) and gap.end() < len(text):
        try:
            value, reached = decoder.raw_decode(text, gap.end())
            json.dumps(value, ensure_ascii=False).encode()  # half of a surrogate pair is no text
        except json.JSONDecodeError as error:
            raise Refusal(f"The JSON is broken at line {error.lineno}: {error.msg}.") from None
        except (RecursionError, ValueError):
            raise Refusal("The JSON holds something that cannot be read.") from None
        yield from value if isinstance(value, list) else [value]
