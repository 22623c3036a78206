"""Showing a document, and handing it out."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QResizeEvent, QTextDocument
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QPushButton, QTextBrowser, QWidget

from companion.campaign.core.pictures import pictures_in
from companion.exchange.core.document import Document
from companion.exchange.core.file_names import file_name
from companion.exchange.core.files import Folder, write_file, write_folder
from companion.exchange.core.html import to_html
from companion.exchange.core.markdown import to_discord, to_markdown
from companion.refusal import Refusal
from companion.ui.core import theme
from companion.ui.core.controller import Controller, commit_typing
from companion.ui.core.pictures import decoded
from companion.ui.core.printing import to_pdf
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.layout import SPRING, row
from companion.ui.core.widgets.links import address, follow, link_tip
from companion.ui.core.widgets.text import button, explain, hint

_IMAGE = QTextDocument.ResourceType.ImageResource


class DocumentView(QTextBrowser):
    """Shows a document as it would be handed out. With a controller, its links can be followed."""

    def __init__(self, name: str, controller: Controller | None = None) -> None:
        super().__init__(openLinks=False)
        self._controller = controller
        self.anchorClicked.connect(self._follow)
        self.highlighted.connect(self._explain)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Its room is kept, since the page would be laid out again whenever it came or went.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().rangeChanged.connect(self._offer_scrolling)
        self._offer_scrolling()
        self._html = ""
        self._pictures: dict[QUrl, QImage] = {}  # those of this page, before they are fitted

    def show_document(self, document: Document | None) -> None:
        locate = address if self._controller else lambda node: None
        html = to_html(document, theme.colours, locate) if document else ""
        if html != self._html:  # setting a page is slow, and loses what was selected
            self._html, scrolled = html, self.verticalScrollBar().value()
            self._pictures = {}
            self.document().setLayoutEnabled(False)  # or Qt lays it out again and again
            self.setHtml(html)
            self.document().setLayoutEnabled(True)
            self.verticalScrollBar().setValue(scrolled)

    def loadResource(self, kind: int, name: QUrl | str) -> QImage | None:
        """A stored picture. Nothing is ever read from a file or an address."""
        url = QUrl(name)
        if self._controller and url.scheme() == "picture":
            with suppress(Refusal):
                found = self._controller.ask(lambda r: pictures_in(r, f"![[{url.path()}]]"))
                for data in found.values():
                    self._pictures[url] = decoded(data)
                    return self._fitted(self._pictures[url])
        return None

    def _fitted(self, picture: QImage) -> QImage:
        """A picture no wider than the page. Qt would shrink it too, but into jagged lines."""
        room = self.viewport().width() - 2 * self.document().documentMargin()
        if not 0 < room * self.devicePixelRatio() < picture.width():
            return picture
        smooth = Qt.TransformationMode.SmoothTransformation
        fitted = picture.scaledToWidth(int(room * self.devicePixelRatio()), smooth)
        fitted.setDevicePixelRatio(self.devicePixelRatio())
        return fitted

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            for url, picture in self._pictures.items():
                self.document().addResource(_IMAGE, url, self._fitted(picture))
        super().resizeEvent(event)

    def _offer_scrolling(self) -> None:
        self.verticalScrollBar().setEnabled(self.verticalScrollBar().maximum() > 0)

    def _explain(self, url: QUrl) -> None:
        explain(self, link_tip(url.toString()))

    def _follow(self, url: QUrl) -> None:
        if self._controller:
            follow(self._controller, self, bytes(url.toEncoded().data()).decode())


def save_as(
    controller: Controller,
    parent: QWidget,
    name: str,
    suffix: str,
    content: Callable[[], str | bytes | Folder],
) -> bool:
    """Save a file or a folder.

    Ask where, beside the campaign by default, and say how it went. No `suffix` is a folder.
    """
    offered = controller.campaign.file.path.with_name(f"{file_name(name)}.{suffix}".rstrip("."))
    kinds = f"*.{suffix}" if suffix else "A new folder (*)"
    chosen, _ = QFileDialog.getSaveFileName(parent, "Export", str(offered), kinds)
    if not chosen:
        return False
    try:
        if isinstance(made := content(), str | bytes):
            write_file(Path(chosen), made)
        else:
            write_folder(Path(chosen), made)
    except Refusal as refusal:
        controller.refused.emit(str(refusal), None)
        return False
    controller.said.emit(f"Saved {chosen}.")
    return True


def export_button(
    controller: Controller, document: Callable[[], Document], text: str = "Export"
) -> QPushButton:
    """A menu of every way to hand out a document."""
    made = button(text, icon="export-variant")

    def save(suffix: str, write: Callable[[Document], str | bytes]) -> None:
        commit_typing()
        page = document()
        save_as(controller, made, page.title, suffix, lambda: write(page))

    menu = QMenu(made)
    menu.addAction("Save as PDF…", lambda: save("pdf", to_pdf))
    menu.addAction("Save as a web page…", lambda: save("html", to_html))
    menu.addAction("Save as Markdown…", lambda: save("md", to_markdown))
    menu.addSeparator()
    menu.addAction("Copy as Markdown", lambda: copy_markdown(controller, document))
    menu.addAction("Copy for Discord", lambda: copy_for_discord(controller, made, document))
    made.setMenu(menu)
    return made


def copy_markdown(controller: Controller, document: Callable[[], Document]) -> None:
    """Put a document on the clipboard as Markdown."""
    commit_typing()
    QApplication.clipboard().setText(to_markdown(document()))
    controller.said.emit("Copied as Markdown.")


def copy_for_discord(
    controller: Controller, parent: QWidget, document: Callable[[], Document]
) -> None:
    """Put a document on the clipboard as Discord posts.

    The first post is copied at once. If there are more, a dialog hands them out in turn.
    """
    commit_typing()
    posts = to_discord(document())
    copied = 0

    def copy_next() -> None:
        nonlocal copied
        QApplication.clipboard().setText(posts[copied])
        copied += 1
        words.setText(f"Post {copied} of {len(posts)} is copied. Paste it into Discord.")
        controller.said.emit(words.text())
        more.setEnabled(copied < len(posts))

    words, more = hint(), button("Copy the next post", copy_next, look="primary")
    copy_next()
    if len(posts) > 1:
        dialog = Dialog(parent, "Discord takes 2,000 letters at a time", words)
        dialog.body.addLayout(row(SPRING, more, button("Close", dialog.accept)))
        dialog.open()
