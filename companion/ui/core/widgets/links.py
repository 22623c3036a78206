"""Links in the window: following one, and showing where a thing is mentioned."""

from html import escape
from urllib.parse import quote, unquote

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLabel, QWidget

from companion.campaign.core.links import link_target, mentions
from companion.campaign.core.reader import Place
from companion.campaign.core.search import Findable
from companion.exchange.core.document import Node
from companion.ui.core import theme
from companion.ui.core.controller import Controller

MOST_MENTIONS = 12


def place_address(place: Place) -> str:
    """A place as the address of a link."""
    return f"place:{place.tab}/{place.page}/{place.id or 0}"


def address(node: Node) -> str:
    """Where a link leads, or a picture is found, within the window."""
    if node.tag == "img":
        return f"picture:{node.text}"
    if node.place and node.place.tab == "tables":
        return f"roll:{quote(node.text, safe='')}"
    return place_address(node.place) if node.place else f"unmade:{quote(node.text, safe='')}"


def follow(controller: Controller, parent: QWidget, link: str) -> None:
    """Go where a link leads. A link to a table rolls it, and one to nothing offers to make it."""
    scheme, _, rest = link.partition(":")
    if scheme == "place":
        tab, page, number = rest.split("/")
        controller.go(Place(tab, page, int(number)))
    elif scheme == "roll":
        controller.run("roll_table", parent, unquote(rest))
    elif scheme == "unmade":
        controller.run("new_note", parent, unquote(rest))
    elif scheme.lower() in ("http", "https", "mailto"):
        QDesktopServices.openUrl(QUrl(link))


def link_tip(link: str) -> str:
    """What a click would do, where that is more than going somewhere in the window."""
    tips = {"roll": "Roll this table", "unmade": "Make a note of this name", "place": ""}
    return tips.get(link.partition(":")[0], link)


def anchor(words: str, place: Place) -> str:
    """Words that link to a place, as rich text."""
    style = f"color: {theme.colours['accent']}; text-decoration: none"
    return f'<a href="{place_address(place)}" style="{style}">{escape(words)}</a>'


class LinkLabel(QLabel):
    """A quiet line of rich text with `anchor`s in it. It is hidden while empty."""

    def __init__(self, controller: Controller, name: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.controller = controller
        self.setAccessibleName(name)
        self.setProperty("tone", "muted")
        self.setMinimumWidth(1)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.LinksAccessibleByMouse
            | Qt.TextInteractionFlag.LinksAccessibleByKeyboard
        )
        self.linkActivated.connect(self._follow)
        controller.audience_changed.connect(self._forget)
        self._audience = controller.audience
        self.hide()

    def show_links(self, text: str) -> None:
        self._audience = self.controller.audience
        self.setText(text)
        self.setVisible(bool(text))

    def _forget(self) -> None:
        """A hidden page may not be filled again at once, and no secret may linger in it."""
        if self._audience is not self.controller.audience:
            self.show_links("")

    def _follow(self, link: str) -> None:
        follow(self.controller, self, link)


class Mentions(LinkLabel):
    """When a thing last came up, and what links to it."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, "Mentions")

    def show_name(self, name: str) -> None:
        """For a thing that several rows may share, such as a spell, whose links lead to one."""
        target = self.controller.ask(lambda reader: link_target(reader, name))
        self.show_place(target.place if target else None)

    def show_place(self, place: Place | None) -> None:
        found = self.controller.ask(lambda reader: mentions(reader, place)) if place else []
        played = [one for one in found if one.session_number is not None]
        last = max(played, key=lambda one: one.session_number or 0, default=None)
        said = (
            f"Last came up in {anchor(f'session {last.session_number}', last.place)}. "
            if last
            else ""
        )
        self.show_links(f"{said}Mentioned in: {_listed(found)}" if found else "")


def _listed(found: list[Findable]) -> str:
    shown = " · ".join(anchor(one.name, one.place) for one in found[:MOST_MENTIONS])
    return shown + (f" and {len(found) - MOST_MENTIONS:,} more" if found[MOST_MENTIONS:] else "")
