"""Files in and out."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from companion.exchange.core.spreadsheets import is_workbook, sheets_as_text
from companion.refusal import MachineFault, Refusal
from companion.store.core.drafts import drafted
from companion.store.core.formats import is_campaign

LARGEST_FILE = 5_000_000  # bytes
NEXT_PART = "\n\f\n"  # between the sheets of a workbook, or files that came together

Folder = Mapping[str, str | bytes]  # text or pictures by relative path

_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


def read_bytes(path: Path, largest: int = LARGEST_FILE) -> bytes:
    """A file's bytes. Refuses one that is missing or too large."""
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise MachineFault(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > largest:
        raise Refusal(f"{path.name} is larger than {largest // 1_000_000} MB, the most we read.")
    if not data.strip():
        raise Refusal(f"{path.name} is empty.")
    return data


def read_text(path: Path, largest: int = LARGEST_FILE) -> str:
    """A file as text. A workbook comes as its cells would be pasted."""
    from bs4.dammit import UnicodeDammit

    data = read_bytes(path, largest)
    if is_workbook(data):
        return NEXT_PART.join(sheets_as_text(data, path.name))
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or _CONTROLS.search(text):
        raise Refusal(f"{path.name} is neither text nor a workbook.")
    return text


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a failure to write in the block into a message."""
    try:
        yield
    except OSError as error:
        raise MachineFault(f"{path} cannot be written: {error.strerror}.") from None


def write_file(path: Path, content: str | bytes) -> None:
    """Write a file, whole or not at all, and never over a campaign."""
    data = content.encode() if isinstance(content, str) else content
    with writing(path):
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            path.write_bytes(data)
        elif is_campaign(path):
            raise Refusal(f"That would overwrite the campaign {path.name}. Choose another name.")
        else:
            with drafted(path) as draft:
                draft.write_bytes(data)


def write_folder(path: Path, files: Folder) -> None:
    """Write a folder of files, whole or not at all.

    Only into a new or empty folder: one for the players must hold nothing left from before.
    """
    with writing(path):
        if path.exists() and (path.is_file() or any(path.iterdir())):
            raise Refusal(f"{path} is already in use. Choose a new or empty folder.")
        with drafted(path) as draft:
            draft.mkdir()
            for name, text in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(text.encode() if isinstance(text, str) else text)
