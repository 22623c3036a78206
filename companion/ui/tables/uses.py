"""What a result can become: the buttons under it."""

from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from companion.campaign.core.tx import Action
from companion.campaign.journal import notes
from companion.campaign.tables import noting
from companion.campaign.tables.results import Result
from companion.refusal import Refusal
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.layout import form
from companion.ui.core.widgets.text import button


def uses(controller: Controller, parent: QWidget, result: Result) -> list[QWidget]:
    """The buttons that take a result into the books."""

    def copy() -> None:
        QApplication.clipboard().setText(result.text)
        controller.said.emit("The result is copied.")

    return [
        button("Put in a note…", lambda: _to_a_note(controller, parent, result), look="link"),
        button("Copy", copy, look="link"),
    ]


def _to_a_note(controller: Controller, parent: QWidget, result: Result) -> None:
    entries = controller.ask(notes.note_list)
    options = [(None, "A new note"), *((one.id, one.title) for one in entries)]
    note, title = DropDown[int | None]("Note", options), TextField("Title", noting.title_of(result))
    secret = Tick("As a secret passage, which players do not see")
    secret.value = True
    fields = form(note, title, secret)

    def plan() -> Action[object] | None:
        chosen = next((one for one in entries if one.id == note.value), None)
        fields.setRowVisible(title, not chosen)
        fields.setRowVisible(secret, bool(chosen and not chosen.secret))
        if chosen:
            hidden = secret.value and not chosen.secret
            return partial(
                noting.add_to_note, result_id=result.id, note_id=chosen.id, secret=hidden
            )
        if not title.value.strip():
            raise Refusal("The note needs a title.")
        return partial(noting.make_note, result_id=result.id, title=title.value)

    ActionDialog(controller, parent, "Put the result in a note", "Put it in", plan, fields).open()
