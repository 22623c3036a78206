"""Pictures, which live in the campaign file under names made from their content."""

import re
from hashlib import sha256

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.refusal import Refusal
from companion.rules.core.prose import picture_names
from companion.store.journal.notes import HAS_PICTURE, PICTURE_DATA, Picture

LARGEST_PICTURE = 10_000_000  # bytes

_SIGNATURES = {
    "png": rb"\x89PNG\r\n\x1a\n",
    "jpg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"RIFF....WEBP",
}


def picture_name(data: bytes) -> str:
    """The name that a picture is stored under. Refuses one of another kind, or too large."""
    if len(data) > LARGEST_PICTURE:
        raise Refusal(f"A picture can be up to {LARGEST_PICTURE // 1_000_000} MB.")
    for suffix, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return f"{sha256(data).hexdigest()[:16]}.{suffix}"
    raise Refusal("That is not a PNG, JPEG, GIF or WebP picture.")


def add_picture(tx: Tx, data: bytes) -> str:
    """Store a picture unless it is there already, and return its name."""
    name = picture_name(data)
    if not tx.report(HAS_PICTURE, name).fetchone():
        emptied = tx.rows(Picture, "name = ?", name)  # as in an older backup opened by itself
        (emptied[0] if emptied else tx.add(Picture(name=name, data=data))).data = data
    tx.say("A picture is added")
    return name


def pictures_in(reader: Reader, text: str) -> dict[str, bytes]:
    """The stored pictures that this audience sees in a text, by name and in order."""
    names = dict.fromkeys(picture_names(reader.prose(text)))
    return {name: data for name in names for (data,) in reader.report(PICTURE_DATA, name) if data}
