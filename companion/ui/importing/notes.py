"""Importing a folder of Markdown into the notebook."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from companion.campaign.core.reader import Place
from companion.exchange.core.existing import Existing
from companion.exchange.importing.notebook import book_vault, notes_already_here
from companion.exchange.importing.vault import Vault, read_vault
from companion.refusal import Refusal
from companion.rules.core.words import count
from companion.ui.core.controller import Controller
from companion.ui.core.pictures import decoded
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import NotesField
from companion.ui.core.widgets.layout import SPRING, form, row
from companion.ui.core.widgets.text import button, label
from companion.ui.core.work import progress_runner, run_with_progress

_EXISTING = {
    Existing.SKIP: "Keep the notebook's",
    Existing.UPDATE: "Take the folder's",
    Existing.ADD: "Keep both",
}


def import_notes(controller: Controller, parent: QWidget) -> QDialog | None:
    """Ask for a folder, read it, and show what would come in."""
    try:
        if controller.watched:
            raise Refusal("Notes cannot be imported while players are watching.")
        if chosen := QFileDialog.getExistingDirectory(parent, "A folder of Markdown notes"):
            vault = run_with_progress(
                parent, "Reading the notes", lambda step: read_vault(Path(chosen), decoded, step)
            )
            return VaultDialog(controller, parent, vault)
    except Refusal as refusal:
        controller.refused.emit(str(refusal), None)
    return None


class VaultDialog(Dialog):
    """What a folder of notes holds, and what is left out, before it is imported."""

    def __init__(self, controller: Controller, parent: QWidget, vault: Vault) -> None:
        self._controller, self._vault = controller, vault
        public = sum(not note.secret for note in vault.notes)
        self._words = label(
            f"{count(len(vault.notes), 'note')} and {count(len(vault.pictures), 'picture')}. "
            f"Players will see {public:,} of the notes: those with “publish: true”.",
            wrap=True,
        )
        super().__init__(parent, "Import a folder of notes", self._words, width=620)
        self._existing = DropDown("Same title", _EXISTING.items())
        if same := controller.ask(lambda reader: notes_already_here(reader, vault)):
            self.body.addLayout(form((f"{same:,} here already", self._existing)))
        if lost := vault.faults + vault.remarks:
            listed = NotesField("Left out", lines=6)
            listed.setReadOnly(True)
            listed.value = "\n".join(lost)
            self.body.addLayout(form(listed))
        go = button("Import", self._import, look="primary")
        self.body.addLayout(row(SPRING, go, button("Cancel", self.reject)))

    def _import(self) -> None:
        existing = self._existing.value
        run = progress_runner(self._controller.campaign, self, "Importing the notes")
        try:
            self._controller.perform(lambda tx: book_vault(tx, self._vault, existing), run=run)
        except Refusal as refusal:
            self._words.setText(str(refusal))
            return
        self.accept()
        self._controller.go(Place("journal", "notes"))
