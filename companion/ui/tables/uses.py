"""What a result can become: the buttons under it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QApplication, QDialog, QWidget

from companion.campaign.core.tx import Action
from companion.campaign.journal import notes
from companion.campaign.tables import hoards, noting
from companion.campaign.tables.foes import foes_named
from companion.campaign.tables.results import Result
from companion.exchange.treasury.hoard import read_hoard
from companion.refusal import Refusal
from companion.rules.core.money import show_gp
from companion.rules.core.words import count, listing, quoted
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import NotesField, TextField
from companion.ui.core.widgets.layout import column, form
from companion.ui.core.widgets.text import button, explain, hint


def uses(controller: Controller, parent: QWidget, result: Result) -> list[QWidget]:
    """The buttons that take a result into the books."""

    def copy() -> None:
        QApplication.clipboard().setText(result.text)
        controller.said.emit("The result is copied.")

    return [
        *_for_foes(controller, parent, result),
        *_for_treasure(controller, parent, result),
        button("Put in a note…", lambda: _to_a_note(controller, parent, result), look="link"),
        button("Copy", copy, look="link"),
    ]


def _for_foes(controller: Controller, parent: QWidget, result: Result) -> Iterator[QWidget]:
    if not (bands := controller.ask(lambda reader: foes_named(reader, result.text))):
        return
    who = listing(map(str, bands))

    # Imported here, so that the tab opens without loading the Screen's and the Monsters' pages.
    from companion.ui.monsters.lair_dialogs import new_lair
    from companion.ui.monsters.proving import try_against
    from companion.ui.screen.mustering import fight_against

    def leave_for(page: Callable[..., None], *arguments: object) -> None:
        """A dialog that shows the result makes way for the page that it leads to."""
        window = parent.window()
        if isinstance(window, QDialog) and (behind := window.parentWidget()):
            window.accept()
            window = behind
        page(controller, window, *arguments)

    fight = button("Fight them", partial(leave_for, fight_against, bands), look="link")
    trial = button("Can the party win?", partial(leave_for, try_against, bands), look="link")
    yield explain(fight, f"Start a fight with {who}")
    yield explain(trial, f"Open the proving ground with {who}")
    if monsters := [band for band in bands if not band.block.class_key]:
        most = max(monsters, key=lambda band: band.number)
        lair = button("Make a lair…", partial(leave_for, new_lair, *most), look="link")
        yield explain(lair, f"Make a lair for {most}")


def _for_treasure(controller: Controller, parent: QWidget, result: Result) -> Iterator[QWidget]:
    if lines := controller.ask(lambda reader: hoards.treasure_in(reader, result.parts)):
        prepare = partial(_to_a_hoard, controller, parent, lines)
        yield button("Prepare as a hoard…", prepare, look="link")


def _to_a_hoard(controller: Controller, parent: QWidget, lines: list[str]) -> None:
    name = TextField("Name of the hoard", hint="Where is it? Players see this once it is split")
    text = NotesField("Hoard", "", lines=7)
    text.setPlainText("\n".join(lines))
    titles = {one.title.casefold() for one in controller.ask(notes.note_list)}
    unused = next(f"Hoard {n}" for n in range(1, len(titles) + 2) if f"hoard {n}" not in titles)
    worth = hint()
    about = hint("What is between %% marks is an item's true nature, which only you see.")

    def plan() -> Action[object] | None:
        reading = read_hoard(text.value, controller.rules)
        total = sum(find.value or 0 for find in reading.finds)
        unread = listing(map(quoted, reading.unread))
        told = count(len(reading.finds), "find"), f", worth {show_gp(total)}" if total else ""
        worth.setText("".join(told) + (unread and f". Not understood: {unread}"))
        return partial(hoards.prepare_hoard, name=name.value.strip() or unused, text=text.value)

    pieces = form(name), column(text, worth, about)
    ActionDialog(
        controller, parent, "Prepare a hoard", "Prepare it", plan, *pieces, width=640
    ).open()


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
