"""Every export, with a look at it first, and the players' site."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from companion.campaign.core.reader import Audience
from companion.exchange.core.document import Bullets, Document, Figures, Prose
from companion.exchange.core.files import Folder
from companion.exchange.core.records import Records, as_text, to_spreadsheet_csv
from companion.exchange.exporting.catalogue import EXPORTS, FORMATS, Actors, Made, written
from companion.exchange.exporting.site.publishing import publish
from companion.refusal import Refusal
from companion.rules.core.words import count
from companion.ui.core.controller import Controller, commit_typing
from companion.ui.core.printing import to_pdf
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.documents import DocumentView, save_as
from companion.ui.core.widgets.grid import TWO_LINES, Grid
from companion.ui.core.widgets.layout import SPRING, column, panel, row
from companion.ui.core.widgets.text import button, label, set_tone
from companion.ui.core.work import Progress, progress_runner, run_with_progress

GLIMPSE, GLIMPSE_COLUMNS, GLIMPSE_BLOCKS = 40, 9, 120
SITE = "The players' site"
_AUDIENCES = {Audience.PLAYERS: "For the players", Audience.REFEREE: "For the referee"}


def _preview_of(made: Made, title: str) -> Document:
    """An export's preview. The start of it: a whole book or ledger would be slow to lay out."""
    match made:
        case Document():
            blocks = made.blocks[:GLIMPSE_BLOCKS]
            more = [Prose("…")] if len(made.blocks) > GLIMPSE_BLOCKS else []
            return Document(made.title, made.subtitle, [*blocks, *more], made.dense)
        case Records(keys, rows):
            shown = keys[:GLIMPSE_COLUMNS]
            cells = [[as_text(one[key]) for key in shown] for one in rows[:GLIMPSE]]
            size = f"{count(len(rows), 'row')} of {len(keys)} columns, which begin:"
            return Document(title, size, [Figures(shown, cells, len(shown))], dense=True)
        case str():
            lines = made.splitlines()
            return Document(title, count(len(lines), "line"), [Bullets(lines[:GLIMPSE])])
        case _:
            names = list(made.folder if isinstance(made, Actors) else made)
            size = f"A folder of {count(len(names), 'file')}"
            return Document(title, size, [Bullets(names[:GLIMPSE])], dense=True)


class ExportDialog(Dialog):
    """The dialog for every export. `only` is a person or a monster to export alone."""

    def __init__(
        self,
        controller: Controller,
        parent: QWidget,
        what: str = "party",
        form: str = "",
        only: int | None = None,
    ) -> None:
        commit_typing()
        self._controller = controller
        self._made: Made = ""
        self._what = Grid[str](
            "What to export",
            [Column("", lambda key: Cell(EXPORTS[key].label, EXPORTS[key].about, strong=True))],
            row_height=TWO_LINES,
        )
        self._what.show_rows(list(EXPORTS), key=str)
        self._what.choose(what)
        self._format: DropDown[str] = DropDown("Format")
        self._only: DropDown[int | None] = DropDown("Who or what")
        audiences = [Audience.PLAYERS] if controller.watched else Audience
        self._audience = DropDown("For whom", [(one, _AUDIENCES[one]) for one in audiences])
        self._paper, self._words = DocumentView("The export"), label(wrap=True)
        self._copy = button("Copy", self._to_clipboard, "content-copy")
        self._save = button("Save…", self._to_file, "export-variant", "primary")
        listed = panel(column(self._what, margin=WIDE // 2), "card")
        listed.setFixedWidth(270)
        shown = column(
            row((self._format, 1), (self._only, 1), (self._audience, 1)),
            (panel(column(self._paper, margin=WIDE), "card"), 1),
        )
        super().__init__(
            parent,
            "Export",
            (row(listed, (shown, 1), gap=WIDE), 1),
            row((self._words, 1), self._copy, self._save, button("Close", lambda: self.reject())),
        )
        self.resize(min(1_160, parent.window().width()), min(660, parent.window().height()))
        self._offer(only)
        self._format.value, self._only.value = form, only
        self._show()
        self._what.chose.connect(self._turn)
        self._audience.changed.connect(self._show)
        self._format.changed.connect(self._show)
        self._only.changed.connect(self._show)
        controller.refused.connect(self._complain)

    def _offer(self, only: int | None = None) -> None:
        """Someone who is asked for by name is offered, even if they are dead or dismissed."""
        export = EXPORTS[self._what.chosen_key]
        subjects = self._controller.ask(export.subjects)
        if only and only not in subjects:
            subjects[only] = self._controller.ask(lambda reader: reader.name(only))
        self._audience.value = export.audience
        self._format.offer((key, FORMATS[key].label) for key in export.formats)
        self._only.offer([(None, "All of them"), *subjects.items()])
        self._only.setVisible(bool(subjects))

    def _turn(self) -> None:
        self._only.value = None  # a person's id is no monster's
        self._offer()
        self._show()

    def _show(self) -> None:
        export, form, only = EXPORTS[self._what.chosen_key], self._format.value, self._only.value
        audience = self._audience.value
        campaign = self._controller.campaign
        make = partial(export.make, form=form, chosen=[only] if only else None)
        try:
            self._made = progress_runner(campaign, self, export.label)(
                lambda: campaign.ask(make, audience)
            )
        except Refusal as refusal:
            self._paper.show_document(None)
            self._complain(str(refusal))
            self._save.setEnabled(False)
            self._copy.setEnabled(False)
            return
        self._paper.show_document(_preview_of(self._made, export.label))
        secret = audience is Audience.REFEREE
        self._words.setText(
            "This copy may hold secrets." if secret else "This copy holds no secret."
        )
        set_tone(self._words, "secret" if secret else "muted")
        self._save.setEnabled(True)
        self._copy.setEnabled(form in ("md", "csv", "json", "lines"))

    def _complain(self, words: str) -> None:
        self._words.setText(words)
        set_tone(self._words, "bad")

    def _to_clipboard(self) -> None:
        QApplication.clipboard().setText(str(written(self._made, self._format.value, to_pdf)))
        self._words.setText("Copied.")
        set_tone(self._words, "good")

    def _to_file(self) -> None:
        export, made, form = EXPORTS[self._what.chosen_key], self._made, self._format.value

        def write(progress: Progress) -> str | bytes | Folder:
            if isinstance(made, Records) and form == "csv":
                return to_spreadsheet_csv(made)
            content = written(made, form, lambda document: to_pdf(document, progress))
            progress(1, 1)
            return content

        name = self._only.currentText() if self._only.value else export.label
        content = partial(run_with_progress, self, export.label, write)
        if save_as(self._controller, self, name, FORMATS[form].suffix, content):
            self.accept()


def export_sheet(controller: Controller, parent: QWidget, person_id: int) -> ExportDialog:
    """The export dialog, open at one person's sheet."""
    return ExportDialog(controller, parent, "sheets", only=person_id)


def export_key(controller: Controller, parent: QWidget, note_id: int) -> ExportDialog:
    """The export dialog, open at the key of one dungeon level."""
    return ExportDialog(controller, parent, "key", only=note_id)


class SiteDialog(Dialog):
    """Says how publishing went, and offers the site or another folder for it."""

    def __init__(self, controller: Controller, parent: QWidget) -> None:
        self._campaign, self._window = controller.campaign, parent.window()
        self._folder = Path()
        self._words = label(wrap=True)
        self._look = button("Open in the browser", self._browse, look="primary")
        elsewhere = button("Publish to another folder…", self._choose)
        close = button("Close", lambda: self.accept())
        super().__init__(parent, SITE, self._words, row(elsewhere, SPRING, self._look, close))

    def publish_to(self, folder: Path) -> None:
        def work(progress: Progress) -> int:
            with self._campaign.file.lent(lambda: None):
                return self._campaign.ask(
                    lambda reader: publish(reader, folder, progress), Audience.PLAYERS
                )

        self._folder = folder
        try:
            pages = count(run_with_progress(self._window, SITE, work), "page")
        except Refusal as refusal:
            self._say(str(refusal), published=False)
        else:
            self._say(
                f"{pages}, with no secret, are in {folder}. Send that folder to the players, or put"
                " it on any web host. Publishing again brings it up to date.",
                published=True,
            )

    def _say(self, words: str, *, published: bool) -> None:
        self._words.setText(words)
        set_tone(self._words, "text" if published else "bad")
        self._look.setEnabled(published)

    def _choose(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, SITE, str(self._folder.parent)):
            self.publish_to(Path(chosen))

    def _browse(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._folder / "index.html"))


def publish_site(controller: Controller, parent: QWidget) -> SiteDialog:
    """Publish the site beside the campaign's file, and say where it is."""
    commit_typing()
    file = controller.campaign.file.path
    dialog = SiteDialog(controller, parent)
    dialog.publish_to(file.with_name(f"{file.stem} site"))
    return dialog
