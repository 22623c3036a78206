"""Saying what will happen before it does."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Protocol, TypeVar, cast

from PySide6.QtCore import QEvent, QSize, Qt, Signal, SignalInstance
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QLineEdit, QPushButton, QWidget

from companion.campaign.core.tx import Action, Tx
from companion.refusal import Refusal, RuleBroken
from companion.ui.core.controller import Controller, Runner, View, at_once, commit_typing
from companion.ui.core.theme import GAP, WIDE, Tone
from companion.ui.core.widgets.choices import Tick
from companion.ui.core.widgets.keyboard import focus_first, tab_on
from companion.ui.core.widgets.layout import Piece, column, row
from companion.ui.core.widgets.marks import secret_mark, tells_a_secret
from companion.ui.core.widgets.text import button, label, set_tone

T = TypeVar("T")

_TITLE_BAR = 40

# Reads the fields. None means that they are not filled in yet; a Refusal, that they are wrong.
Plan = Callable[[], Action[object] | None]


class Field(Protocol):
    """Any widget that says when its value changes."""

    @property
    def changed(self) -> SignalInstance: ...


class ActionBar(View):
    """A button beside a live preview of what it will do, or of why it cannot."""

    previewed = Signal(object)  # the Outcome, or None
    done = Signal(object)  # the Outcome

    def __init__(
        self,
        controller: Controller,
        verb: str,
        plan: Plan,
        fields: Iterable[Field] = (),
        idle: str = "",
    ) -> None:
        super().__init__(controller)
        self._plan = plan
        self._previewed, self._acting = -1, False
        self.idle = idle  # what it says until the fields are filled in
        self.ready = ""  # what it says in place of a preview that is shown elsewhere
        self.run: Runner = at_once
        self._fields: list[Field] = []
        self.words = label(wrap=True)
        self.allow = Tick("Allow anyway")
        self.button = button(verb, self.act, look="primary")
        self._eye = secret_mark()
        self.row = row(self._eye, (column(self.words, self.allow, gap=0), 1), self.button)
        self.setLayout(self.row)
        self._eye.hide()
        self.allow.hide()
        self.allow.changed.connect(self.refresh)
        self.watch(*fields)

    def watch(self, *fields: Field) -> None:
        for field in fields:
            self._fields.append(field)
            field.changed.connect(self.refresh)
            within = field.findChildren(QLineEdit) if isinstance(field, QWidget) else ()
            for line in [field] if isinstance(field, QLineEdit) else within:
                line.returnPressed.connect(self.button.click)

    def _redraw(self) -> None:
        # Else its page has just refreshed it, or `act` is about to.
        if self._previewed != self.controller.edition and not self._acting:
            super()._redraw()

    def refresh(self) -> None:
        self.preview()

    def preview(self) -> None:
        """Rehearse the action, and say what it would do."""
        self._previewed = self.controller.edition
        outcome = None
        try:
            if action := self._plan():
                try:
                    outcome = self.run(partial(self.controller.preview, action))
                    self.allow.value = False
                    self.allow.hide()
                except RuleBroken:
                    self.allow.show()
                    outcome = self.run(
                        partial(self.controller.preview, action, allow=self.allow.value)
                    )
            else:
                self.allow.hide()
            words = (
                self.ready or outcome.headline(self.controller.audience) if outcome else self.idle
            )
            complaint = next(filter(None, (getattr(f, "reason", "") for f in self._fields)), "")
        except Refusal as refusal:
            words, complaint = "", str(refusal)
            self.allow.setVisible(isinstance(refusal, RuleBroken) or self.allow.value)
        self.words.setText(f"{complaint} {words}".strip())
        secret = not (complaint or self.ready) and tells_a_secret(self.controller, outcome)
        self._eye.setVisible(secret)
        tone: Tone = "secret" if secret else "good" if outcome else "muted"
        set_tone(self.words, "bad" if complaint else tone)
        self.button.setEnabled(outcome is not None)
        self.previewed.emit(outcome)

    def rename(self, verb: str) -> None:
        self.button.setText(verb)
        self.button.setAccessibleName(verb)

    def complain(self, words: str) -> None:
        self.words.setText(words)
        set_tone(self.words, "bad")

    def act(self) -> None:
        commit_typing()
        self._acting = True
        try:
            action = self._plan()
            outcome = action and self.controller.perform(
                action, allow=self.allow.value, run=self.run
            )
        except Refusal as refusal:
            self.complain(str(refusal))
            return
        finally:
            self._acting = False
        if outcome:
            self.allow.value = False
            self.done.emit(outcome)
            if self.window().isVisible():  # a dialog has closed by now
                self.refresh()


def on_ctrl_enter(form: QWidget, finish: Callable[[], object]) -> None:
    """Finish a form from any field, even one of several lines in which Enter begins the next."""
    for keys in ("Ctrl+Return", "Ctrl+Enter"):
        QShortcut(QKeySequence(keys), form).activated.connect(finish)


class Dialog(QDialog):
    """The base of every dialog. Opened with `open()`, and gone once closed."""

    def __init__(self, parent: QWidget, title: str, *pieces: Piece, width: int = 520) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.addActions(parent.window().actions())  # the shortcuts that no dialog may block
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.body = column(label(title, "heading", wrap=True), *pieces, gap=WIDE, margin=WIDE + GAP)
        self.setLayout(self.body)
        self.setMinimumWidth(width)
        on_ctrl_enter(self, self._press_main_button)

    def _press_main_button(self) -> None:
        shown = (one for one in self.findChildren(QPushButton) if one.isVisible())
        main = [one for one in shown if one.property("look") == "primary"]
        if len(main) == 1:
            main[0].click()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_on(self, forward)

    def showEvent(self, event: QShowEvent) -> None:
        room = self.screen().availableSize() - QSize(0, _TITLE_BAR)
        self.resize(self.size().boundedTo(room))
        super().showEvent(event)
        if self.focusWidget() is None:
            focus_first(self)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest:  # Qt makes no room for text that wraps
            needed = self.body.minimumHeightForWidth(self.width())
            self.resize(self.width(), max(self.height(), needed))
        return handled

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(focus := self.focusWidget(), QCheckBox) or (
            isinstance(focus, QComboBox) and not focus.isEditable()
        ):  # any other field has its own use for Enter
            self._press_main_button()


class ActionDialog(Dialog):
    """A dialog for one action.

    Fields, a preview and one button. Every field inside `pieces` is watched.
    """

    def __init__(
        self,
        controller: Controller,
        parent: QWidget,
        title: str,
        verb: str,
        plan: Plan,
        *pieces: Piece,
        width: int = 520,
    ) -> None:
        super().__init__(parent, title, *pieces, width=width)
        self.bar = ActionBar(controller, verb, plan, fields_in(self))
        self.bar.done.connect(self.accept)
        self.bar.row.addWidget(button("Cancel", self.reject))
        self.body.addWidget(self.bar)


def for_each(action: Callable[[Tx, T], object], things: Sequence[T], done: str) -> Action[None]:
    """An action on each selected thing, as one step. Several are announced as "3 " + `done`."""

    def on_all(tx: Tx) -> None:
        for thing in things:
            action(tx, thing)
        if len(things) > 1:
            tx.say(f"{len(things):,} {done}")

    return on_all


def fields_in(widget: QWidget) -> list[Field]:
    """The outermost widgets within that have a `changed` signal."""
    found: list[Field] = []
    for child in widget.children():
        if hasattr(child, "changed") and isinstance(child, QWidget):
            found.append(cast(Field, child))
        elif isinstance(child, QWidget):
            found += fields_in(child)
    return found
