"""What every view is given: the open campaign, and who may be looking at it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar, cast
from weakref import WeakSet

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QWidget
from shiboken6 import isValid

from companion.campaign.campaign import Campaign
from companion.campaign.core.outcome import Outcome
from companion.campaign.core.reader import Audience, Place, Reader
from companion.campaign.core.tx import Action, Tx, When
from companion.refusal import MachineFault, Refusal, RuleBroken
from companion.rules.core.rulebook import Rulebook
from companion.rules.treasury.experience import earns_by_spending
from companion.ui.core.declarations import Parts, load

T = TypeVar("T")


class Runner(Protocol):
    """How a query or an action is run: `at_once`, or by `work.progress_runner` if it is slow."""

    def __call__(self, work: Callable[[], T]) -> T: ...


def at_once(work: Callable[[], T]) -> T:
    """Run work on the window's own thread."""
    return work()


class Controller(QObject):
    """The window's way to the campaign: views ask and act through it, and hear of changes."""

    changed = Signal()  # the campaign, or how it is to be shown
    audience_changed = Signal()
    performed = Signal(object)  # an Outcome
    said = Signal(str)
    refused = Signal(str, object)  # why, and the action if it may be allowed anyway
    failed = Signal(str, object)  # what is wrong with the machine, and the action to try again
    went = Signal(object)  # a Place

    def __init__(
        self, campaign: Campaign, parts: Parts, audience: Audience = Audience.REFEREE
    ) -> None:
        super().__init__()
        self.campaign = campaign
        self.parts = parts
        self.audience = audience
        self.edition = 0  # counts each `changed` and `audience_changed`
        self.changed.connect(self._count)
        self.audience_changed.connect(self._count)
        self.backdate: When | None = None  # while set, actions are booked under this date
        self._joined: Action[object] | None = None

    def _count(self) -> None:
        self.edition += 1

    @property
    def rules(self) -> Rulebook:
        return self.campaign.rules

    @property
    def by_spending(self) -> bool:
        """Whether XP comes of spending. If not, the window knows only one kind of money."""
        return earns_by_spending(self.rules)

    @property
    def watched(self) -> bool:
        """Whether players can see the screen."""
        return self.audience is Audience.PLAYERS

    def show_to(self, audience: Audience) -> None:
        """Switch between the referee's view and the players'."""
        commit_typing()
        self.audience = audience
        self.audience_changed.emit()

    def book_under(self, when: When | None) -> None:
        """Book what follows under an earlier date, or under today again."""
        self.backdate = when
        self.changed.emit()

    def ask(self, query: Callable[[Reader], T]) -> T:
        """Run a query as whoever is looking."""
        return self.campaign.ask(query, self.audience)

    def preview(self, action: Action[T], *, allow: bool = False) -> Outcome[T]:
        """What an action would do."""
        return self.campaign.preview(action, allow=allow, when=self.backdate)

    def perform(
        self, action: Action[T], *, allow: bool = False, run: Runner = at_once
    ) -> Outcome[T]:
        """Do an action, and refresh the views.

        Raises a `Refusal` for the caller to show beside its fields.
        """
        commit_typing()
        joined, self._joined = self._joined, None

        def whole(tx: Tx) -> T:
            value = action(tx)
            if joined:
                joined(tx)
            return value

        outcome = run(lambda: self.campaign.perform(whole, allow=allow, when=self.backdate))
        self.changed.emit()
        self.performed.emit(outcome)
        return outcome

    @contextmanager
    def joined(self, action: Action[object]) -> Iterator[None]:
        """Make an action part of the step that the block performs, such as saving a field."""
        self._joined = action
        try:
            yield
        finally:
            self._joined = None

    def attempt(self, action: Action[T], *, allow: bool = False) -> Outcome[T] | None:
        """Do an action, and report a refusal instead of raising it.

        For one click or an edit in place. A refusal goes to the status line.
        """
        try:
            return self.perform(action, allow=allow)
        except MachineFault as fault:  # what was typed stays in its field
            self.failed.emit(str(fault), action)
        except Refusal as refusal:
            self.changed.emit()  # puts back what the field held
            self.refused.emit(str(refusal), action if isinstance(refusal, RuleBroken) else None)
        return None

    def undo(self) -> None:
        self._step(self.campaign.next_undo, self.campaign.undo, "Undone")

    def redo(self) -> None:
        self._step(self.campaign.next_redo, self.campaign.redo, "Redone")

    def _step(
        self, name: Callable[[Audience], str | None], take: Callable[[], None], done: str
    ) -> None:
        commit_typing()
        if (words := name(self.audience)) is not None:
            take()
            self.changed.emit()
            self.said.emit(f"{done}: {words}." if words else f"{done}.")

    def run(self, command_id: str, parent: QWidget, *arguments: Any) -> None:
        """Carry out a command of the wiring. This is how a subject reaches one above it."""
        does = self.parts.commands[command_id].does
        if isinstance(does, Place):
            self.go(does._replace(id=arguments[0]) if arguments else does)
        elif isinstance(made := load(does)(self, parent, *arguments), QDialog):
            made.open()

    def go(self, place: Place) -> None:
        """Show a tab, a page or a thing."""
        commit_typing()
        self.went.emit(place)


class Editor(Protocol):
    """A field that is edited in place."""

    def commit(self) -> None: ...

    def window(self) -> QWidget: ...


# Fields join this as they are typed in. Looking through Qt's thousands of widgets would be slow.
typed_in: WeakSet[Editor] = WeakSet()


def commit_typing() -> None:
    """Save the field that is being typed in.

    Text edited in place is saved before anything else happens. There is no Save button.
    """
    for field in list(typed_in):
        window = field.window() if isValid(field) else None
        if window and window.isVisible() and cast(object, window.focusWidget()) is field:
            field.commit()


@contextmanager
def bugs_reported() -> Iterator[None]:
    """Report an exception instead of raising it.

    For a Qt override that reads the campaign. An exception raised through Qt can crash PySide.
    """
    try:
        yield
    except Exception as bug:
        sys.excepthook(type(bug), bug, bug.__traceback__)


class View(QWidget):
    """A widget that shows part of the campaign.

    Redraws when the campaign changes, or when next shown if it is hidden.

    Build widgets once and fill them in `refresh`, so that typing never loses its place.
    """

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self._stale, self._drawn = True, False
        self._within: list[View] = []  # just shown, and waiting for this one
        controller.changed.connect(self._outdate)
        controller.audience_changed.connect(self._change_audience)

    def refresh(self) -> None:
        """Fill the widgets from the campaign."""
        raise NotImplementedError

    def reveal(self, place: Place) -> None:
        """Bring that thing into view, after a search or a click in the Due list."""

    @bugs_reported()
    def catch_up(self) -> None:
        """Redraw just before being shown, so that Qt lays the widgets out only once."""
        if self._stale:
            self._redraw()

    @bugs_reported()
    def showEvent(self, event: QShowEvent) -> None:
        # Qt shows a page's parts before the page, which has yet to fill in their fields.
        outer = self.parentWidget()
        while outer and not (isinstance(outer, View) and outer._stale):
            outer = outer.parentWidget()
        shown, self._within = [self, *self._within], []
        if isinstance(outer, View):
            outer._within += shown
            return
        for view in shown:
            if view._stale and view.isVisible():
                view._redraw()

    def _change_audience(self) -> None:
        """Redraw even when hidden, so that no secret lingers in the window.

        A dialog that is put away keeps its choices for the referee's return.
        """
        if isinstance(self.window(), QDialog) or not self._drawn:
            self._outdate()
        else:
            self._redraw()

    def _outdate(self) -> None:
        self._stale = True
        if self.isVisible():
            self._redraw()

    def _redraw(self) -> None:
        self._stale, self._drawn = False, True
        self.refresh()
