"""What is written in "Record session" and not yet recorded, kept in a file beside the campaign.

It is no part of the campaign, so it makes no undo step and reaches no export.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QSettings


@runtime_checkable
class Written(Protocol):
    """A step that holds writing which would be hard to type again."""

    def writing(self) -> dict[str, str]:
        """Its texts, under names that no other step uses."""

    def take_up(self, writing: Mapping[str, str]) -> None:
        """Fill the fields from texts that were kept."""


def _file(campaign: Path) -> QSettings:
    return QSettings(f"{campaign} unrecorded.ini", QSettings.Format.IniFormat)


def keep_writing(campaign: Path, steps: Iterable[object]) -> None:
    """Replace what is kept. With nothing written, there is no file."""
    file = _file(campaign)
    file.clear()
    for step in steps:
        for name, text in step.writing().items() if isinstance(step, Written) else ():
            if text.strip():
                file.setValue(name, text)
    file.sync()
    if not file.allKeys() and file.status() is QSettings.Status.NoError:
        Path(file.fileName()).unlink(missing_ok=True)


def restore_writing(campaign: Path, steps: Iterable[object]) -> bool:
    """Give the steps what was kept, and say whether there was anything."""
    file = _file(campaign)
    writing = {name: str(file.value(name)) for name in file.allKeys()}
    for step in steps if writing else ():
        if isinstance(step, Written):
            step.take_up(writing)
    return bool(writing)
