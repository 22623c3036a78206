"""Colours, fonts, spacing and icons."""

from functools import cache
from string import Template
from typing import Literal

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from companion.resources import resource

# The spacing scale.
TIGHT, GAP, WIDE = 4, 8, 16
ICON = 18
FIELD_HEIGHT, LINK_HEIGHT = 32, 22  # as the style sheet makes them

Tone = Literal[
    "page", "card", "line", "track", "chosen", "text", "muted", "accent", "on_accent",
    "good", "bad", "gold", "secret", "secret_tint",
]  # fmt: skip

_LIGHT = {
    "page": "#F4EFE6", "card": "#FFFDF8", "line": "#E3DACB", "track": "#E9E1D2",
    "chosen": "#F4E1DA", "text": "#2A2420", "muted": "#6F6354", "accent": "#8B2C20",
    "on_accent": "#FFFFFF", "good": "#356F42", "bad": "#B3261E", "gold": "#946508",
    "secret": "#55409A", "secret_tint": "#EBE5F7",
}  # fmt: skip
_DARK = {
    "page": "#1B1A18", "card": "#252321", "line": "#3C3935", "track": "#3C3935",
    "chosen": "#3D2B26", "text": "#EFE9DF", "muted": "#A89E8F", "accent": "#E08A6C",
    "on_accent": "#1B1A18", "good": "#82BE94", "bad": "#F2938A", "gold": "#E2B350",
    "secret": "#C6B6F5", "secret_tint": "#342D4A",
}  # fmt: skip
_ROLES = {
    QPalette.ColorRole.Window: "page",
    QPalette.ColorRole.Base: "card",
    QPalette.ColorRole.Button: "card",
    QPalette.ColorRole.WindowText: "text",
    QPalette.ColorRole.Text: "text",
    QPalette.ColorRole.ButtonText: "text",
    QPalette.ColorRole.PlaceholderText: "muted",
    QPalette.ColorRole.Highlight: "accent",
    QPalette.ColorRole.HighlightedText: "on_accent",
    QPalette.ColorRole.Link: "accent",
}

colours: dict[str, str] = {}


def colour(tone: Tone) -> QColor:
    """A tone in the present theme."""
    return QColor(colours[tone])


@cache
def load_fonts() -> None:
    """Make the bundled fonts known to Qt."""
    for path in resource("fonts").glob("*.?tf"):
        QFontDatabase.addApplicationFont(str(path))


@cache
def font(size: int = 13, *, strong: bool = False) -> QFont:
    """The interface font. For what is painted by hand. Shared, so never alter it."""
    made = QFont("Inter", weight=QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    made.setPixelSize(size)
    made.setFeature(QFont.Tag("lnum"), 1)  # headings inherit it: their own 1 looks like an I
    return made


def _application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


def choose_colours(appearance: str) -> None:
    """Set the palette.

    "light", "dark", or anything else to follow the system. Then `apply_style`.
    """
    app = _application()
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = appearance == "dark" or (appearance != "light" and system_is_dark)
    if colours == (wanted := _DARK if dark else _LIGHT):
        return
    if not colours:
        load_fonts()
        app.setStyle("Fusion")
        app.setFont(font())
    colours.update(wanted)
    palette = QPalette(colour("card"), colour("page"))
    for role, tone in _ROLES.items():
        palette.setColor(role, QColor(colours[tone]))
    app.setPalette(palette)
    for widget in app.allWidgets():
        if isinstance(widget, QLabel | QAbstractButton) and (name := widget.property("icon_name")):
            set_icon(widget, name, widget.property("icon_tone"), widget.property("icon_size"))


@cache
def _style(dark: bool) -> str:
    marks = resource("icons", "dark" if dark else "light").as_posix()
    style = Template(resource("style.qss").read_text(encoding="utf-8"))
    return style.substitute(_DARK if dark else _LIGHT, marks=marks)


def apply_style(window: QWidget) -> None:
    """Give a window the style sheet. A widget has its true size only once it is inside.

    With the sheet on the application, each step of nesting a page would restyle all within it.
    """
    if (wanted := _style(colours == _DARK)) != window.styleSheet():
        window.setStyleSheet(wanted)


@cache
def _picture(name: str, fill: str, size: int) -> QPixmap:
    svg = resource("icons", f"{name}.svg").read_text(encoding="utf-8")
    picture = QPixmap(size * 2, size * 2)  # sharp at 200%
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(QByteArray(svg.replace("<svg ", f'<svg fill="{fill}" ').encode())).render(
            painter
        )
    picture.setDevicePixelRatio(2)
    return picture


def picture(name: str, tone: Tone = "text", size: int = ICON) -> QPixmap:
    """A Material Design icon from `resources/icons`."""
    return _picture(name, colours[tone], size)


def set_icon(
    widget: QLabel | QAbstractButton, name: str, tone: Tone = "text", size: int = ICON
) -> None:
    """Give a widget an icon. An icon that follows light and dark."""
    widget.setProperty("icon_name", name)
    widget.setProperty("icon_tone", tone)
    widget.setProperty("icon_size", size)
    if isinstance(widget, QLabel):
        widget.setPixmap(picture(name, tone, size))
    else:
        widget.setIcon(QIcon(picture(name, tone, size)))
