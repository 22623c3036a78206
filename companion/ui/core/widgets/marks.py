"""Small things that read at a glance: bars, odds, secrets and the moon."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QWidget

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.reader import Audience
from companion.rules.core.calendar import Time, moon_phase
from companion.rules.core.words import percent
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, ICON, TIGHT, Tone, colour, font, set_icon
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.layout import SPRING, Piece, column, fill, row
from companion.ui.core.widgets.text import ElidedLabel, button, explain, glyph, label

BAR = 6


def paint_bar(painter: QPainter, area: QRectF, share: float, tone: Tone) -> None:
    """Draw a bar, filled from 0 to 1."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour("track"))
    painter.drawRoundedRect(area, 3, 3)
    if share > 0:
        filled = QRectF(area)
        filled.setWidth(max(BAR, area.width() * min(share, 1)))
        painter.setBrush(colour(tone))
        painter.drawRoundedRect(filled, 3, 3)
    painter.restore()


class Bar(QWidget):
    """A bar, filled from 0 to 1."""

    def __init__(self, share: float = 0, tone: Tone = "accent", height: int = BAR) -> None:
        super().__init__()
        self._share, self._tone = share, tone
        self.setFixedHeight(height)
        self.setMinimumWidth(40)

    def show_share(self, share: float) -> None:
        self._share = share
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(120, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_bar(painter, QRectF(self.rect()), self._share, self._tone)


class Odds(QWidget):
    """The odds of a roll. What is needed, a small bar, and the chance."""

    def __init__(self, words: str = "", chance: Fraction | float = 0, tone: Tone = "good") -> None:
        super().__init__()
        self._words, self._bar, self._figure = ElidedLabel(tone="muted"), Bar(tone=tone), label()
        self._figure.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._figure.setFixedWidth(40)
        self.setLayout(row((self._words, 3), (self._bar, 2), self._figure))
        self.show_odds(words, chance)

    def show_odds(self, words: str, chance: Fraction | float, reasons: object = "") -> None:
        self._words.setText(words)
        self._bar.show_share(float(chance))
        self._figure.setText(percent(chance))
        explain(self, reasons)


class RealDice(NumberField):
    """A box for what real dice showed, labelled "Your roll" over `hint`, such as "2d6".

    Beside every roll. Left empty, the program rolls; pass its `value` on as `typed`.
    """

    _CAPTION, _INSET, _DIGITS = "Your roll", 9, 44

    def __init__(self, name: str = "Real dice", hint: str = "optional") -> None:
        super().__init__(name)
        self.ask_for(hint)
        explain(
            self,
            "If you roll your own dice, type what they show, before modifiers. "
            "Leave it empty and the program rolls.",
        )

    def ask_for(self, hint: str) -> None:
        """Say which dice, or what they are for."""
        self._hint = hint
        words = max(map(QFontMetrics(font(10)).horizontalAdvance, (self._CAPTION, hint)))
        self.setTextMargins(words, 0, 0, 0)
        self.setFixedWidth(self._INSET + words + self._DIGITS)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """The label is inside the box, so that it needs no room in a row and stays when filled."""
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setFont(font(10))
            painter.setPen(colour("muted"))
            area = self.rect().adjusted(self._INSET, 0, 0, 0)
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, f"{self._CAPTION}\n{self._hint}")


def secret_mark() -> QLabel:
    """The icon that marks a secret."""
    return glyph("eye-off-outline", "secret", 14)


def show_moon(mark: QLabel, at: Time, size: int = ICON) -> None:
    """Make a label show the moon's phase."""
    phase = moon_phase(at)
    set_icon(mark, f"moon-{phase.replace(' ', '-')}", "muted", size)
    explain(mark, f"The moon: {phase}").setAccessibleName(f"The moon: {phase}")


def tells_a_secret(controller: Controller, outcome: Outcome[object] | None) -> bool:
    """Whether its headline, as now shown, says more than players would be told."""
    return bool(
        outcome and outcome.headline(controller.audience) != outcome.headline(Audience.PLAYERS)
    )


class SecretPill(QFrame):
    """A short secret. Given None, as the players' results have it, it is not there at all."""

    def __init__(self, text: str | None = None, reasons: object = "") -> None:
        super().__init__()
        self.setProperty("look", "secret")
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self._words = label(look="small", tone="secret")
        inside = row(secret_mark(), self._words, gap=TIGHT + 2)
        inside.setContentsMargins(GAP, 3, GAP + 2, 3)
        self.setLayout(inside)
        self.show_secret(text, reasons)

    def show_secret(self, text: str | None, reasons: object = "") -> None:
        self._words.setText(text or "")
        explain(self, reasons if text else "")
        if self.parent() or not text:  # showing it before it has a parent would make a window
            self.setVisible(bool(text))


class Curtain(QWidget):
    """Fields that may have a secret typed or picked in them.

    Closed, it takes them out of the window as they are, and shows `words` in their place.
    """

    def __init__(self, fields: QWidget, words: str, reveal: Callable[[], None]) -> None:
        super().__init__()
        self._fields = fields
        said = label(words, tone="secret", wrap=True)
        self._notice = QFrame()
        self._notice.setProperty("look", "secret")
        self._notice.setLayout(row(secret_mark(), (said, 1), button("Show it to them", reveal)))
        self._notice.setContentsMargins(GAP, GAP, GAP, GAP)
        self._column = column(self._notice, fields)
        self.setLayout(self._column)
        self._notice.hide()

    def draw(self, *, closed: bool) -> None:
        self._notice.setVisible(closed)
        if closed:
            self._fields.setParent(None)
        elif not self._fields.parent():
            self._column.addWidget(self._fields)
            self._fields.show()


class SecretBox(QFrame):
    """The referee's part of a page. While players are watching, hide it and empty what is in it."""

    def __init__(self, title: str, *pieces: Piece, tools: Iterable[Piece] = ()) -> None:
        super().__init__()
        self.setProperty("look", "secret")
        top = row(secret_mark(), label(title, "section", "secret"), SPRING)
        fill(top, tools)
        self.setLayout(column(top, *pieces, margin=GAP + TIGHT))
