"""What the sample's referee wrote after each evening."""

import tomllib
from dataclasses import dataclass
from functools import cache

from companion.campaign.core.pictures import add_picture
from companion.campaign.core.tx import Tx
from companion.resources import resource
from companion.rules.core.prose import picture_names


@dataclass(frozen=True)
class Tale:
    """One session's write-up and hoard."""

    title: str
    notes: str
    hoard_name: str
    hoard: str
    secret: str = ""


@cache
def _tales() -> list[Tale]:
    written = tomllib.loads(resource("sample", "tales.toml").read_text(encoding="utf-8"))
    return [Tale(**tale) for tale in written["tale"]]


def tale_of(session_number: int) -> Tale:
    """The tale of a session. A long sample tells them over again."""
    return _tales()[(session_number - 1) % len(_tales())]


def illustrated(tx: Tx, text: str) -> str:
    """A text whose pictures, named by their files, have been put into the campaign."""
    for file in picture_names(text):
        text = text.replace(file, add_picture(tx, resource("sample", file).read_bytes()))
    return text
