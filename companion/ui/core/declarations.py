"""The types with which `ui/wiring.py` declares the window's pages, parts and commands.

Each names its code by a path under `companion.ui`, such as "treasury.purses:Purses", which is
imported when it is first used.
"""

from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Any, NamedTuple

from companion.campaign.core.reader import Place
from companion.campaign.party.sheet import Sheet


def load(path: str) -> Any:
    """Import the class or function at that path."""
    return resolve_name(f"companion.ui.{path}")


class Page(NamedTuple):
    """A page of a tab. `view` is the path of its `View`.

    One that lists several kinds of thing is `also` reached by the other kinds' keys.
    """

    key: str
    label: str
    view: str
    also: tuple[str, ...] = ()


class Tab(NamedTuple):
    """A tab, with one `view` or several `pages`. With no icon it has no button in the row."""

    key: str
    label: str
    icon: str = ""
    view: str = ""
    pages: tuple[Page, ...] = ()


class Command(NamedTuple):
    """Something that a menu, a button or Ctrl+K does.

    `does` is a place to go to, or the path of a function of the controller and a parent widget.
    A dialog that it returns is opened. The window's own commands leave `does` empty.
    """

    label: str
    does: str | Place = ""
    shortcuts: tuple[str, ...] = ()
    needs_campaign: bool = True

    @property
    def subject(self) -> str:
        """The tab that it goes to, or the subject whose code it runs."""
        return self.does.tab if isinstance(self.does, Place) else self.does.split(".")[0]


class PersonCommand(NamedTuple):
    """An item of the sheet's menu. Its command is also given the person's id."""

    id: str
    applies: Callable[[Sheet], bool] = lambda who: True


class Parts(NamedTuple):
    """What subjects add to the pages of other subjects."""

    commands: Mapping[str, Command]
    person_menu: tuple[PersonCommand, ...]
    sheet: tuple[str, ...]  # the paths of `SheetPart`s
    sheet_pages: tuple[Page, ...]  # whole pages of the sheet, each a `SheetPart`
    steps_while_out: tuple[str, ...]  # the paths of `RecordStep`s
    steps_in_town: tuple[str, ...]
    note: tuple[str, ...]  # the paths of `NotePart`s
