"""The card of a deposit, a debt or a regular payment."""

from typing import TypeVar

from PySide6.QtWidgets import QPushButton

from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.layout import SPRING, Card, column, divider, refill, row
from companion.ui.core.widgets.mixed_list import Detail, MixedList
from companion.ui.core.widgets.text import hint, label
from companion.ui.core.widgets.widths import narrow

T = TypeVar("T")


class SumCard(Detail[T]):
    """A sum of money and some words on it, over buttons that each say what they do."""

    def __init__(self, page: MixedList) -> None:
        super().__init__(page)
        self._sum, self._words = label(look="figure", tone="gold"), label(wrap=True)
        self._buttons = column(gap=WIDE)
        inside = narrow(self._sum, self._words, divider(), self._buttons)
        self._card = Card("Sum", inside, SPRING)
        self.setLayout(column(self._card))

    def offer(self, *buttons: tuple[QPushButton, str]) -> None:
        """Replace the buttons. Each comes with its explanation."""
        for one, _ in buttons:
            one.setFixedWidth(140)
        refill(self._buttons, *(row(one, (hint(words), 1), gap=WIDE) for one, words in buttons))

    def show_sum(self, title: str, whose: str, amount: str, words: str) -> None:
        self._card.title.setText(title)
        self._card.subtitle.setText(whose)
        self._sum.setText(amount)
        self._words.setText(words)
        self._words.setVisible(bool(words))
