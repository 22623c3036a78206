"""One kept result: its words, rolling any part of it again, and what it can become."""

from collections.abc import Iterator
from html import escape
from itertools import islice

from PySide6.QtCore import QUrl
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDialog, QSizePolicy, QTextBrowser, QWidget

from companion.campaign.tables import results
from companion.campaign.tables.results import Result
from companion.refusal import Missing, Refusal
from companion.rules.core.prose import without_links
from companion.rules.core.words import signed
from companion.rules.tables.results import NOTHING, Part, PartKind, Path
from companion.ui.core import theme
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import GAP, TIGHT, Tone
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.layout import SPRING, column, discard, panel, refill, row
from companion.ui.core.widgets.marks import RealDice
from companion.ui.core.widgets.text import button, explain, label
from companion.ui.tables.uses import uses

MOST_PARTS_OFFERED = 500
_SHORT_RESULT = 140  # letters, which are shown large
_WORDS_OF_A_PART = 40


class ResultView(QWidget):
    """A result. A click on its words chooses the part that gave them, as the list of parts does."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._result: Result | None = None
        self._words = QTextBrowser(openLinks=False)
        self._words.setAccessibleName("Result")
        self._words.setMinimumHeight(76)
        self._words.anchorClicked.connect(self._pick)
        self._part = DropDown[Path]("Part to roll again", [((), "")])
        self._part.changed.connect(self._show_part)
        self._die = RealDice("Real die for the part")
        self._die.returnPressed.connect(self._roll_again)
        self._trouble = label(tone="bad", wrap=True)
        self._uses = _Wrapping()
        again = row(button("Roll again", self._roll_again), SPRING, self._die)
        paper = panel(column(self._words, margin=GAP), "well")
        self.setLayout(column((paper, 1), self._trouble, self._part, again, self._uses))

    def show_result(self, result: Result | None) -> None:
        another = not (result and self._result and result.id == self._result.id)
        self._result = result
        parts = islice(result.parts.walk(), MOST_PARTS_OFFERED) if result else ()
        offered = [(path, _part_words(path, one)) for path, one in parts if _rolls(one)]
        self._part.offer(offered or [((), "")])
        if another:
            self._part.value, self._die.value = (), None
        self._part.setVisible(len(offered) > 1)
        self._uses.hold(uses(self._controller, self, result) if result else [])
        self._show_part()

    def _show_part(self) -> None:
        whole = self._result.parts if self._result else None
        part = whole.at(self._part.value) if whole else None
        scrolled = self._words.verticalScrollBar().value()
        self._words.setHtml(_as_html(whole, self._part.value) if whole else "")
        self._words.verticalScrollBar().setValue(scrolled)
        explain(self._words, _thrown(whole) if whole else "")
        self._die.setVisible(bool(part and part.dice))
        self._die.ask_for(part.dice[:12] if part else "")
        self._say(" ".join(whole.faults[:2]) if whole else "")

    def _say(self, trouble: str) -> None:
        self._trouble.setText(trouble)
        self._trouble.setVisible(bool(trouble))

    def _pick(self, link: QUrl) -> None:
        path = tuple(int(index) for index in link.fragment().split(".") if index)
        self._part.value = () if path == self._part.value else path
        self._show_part()

    def _roll_again(self) -> None:
        if not self._result:
            return
        result_id, path = self._result.id, self._part.value
        try:
            typed = None if self._die.isHidden() else self._die.value
            self._controller.perform(lambda tx: results.roll_again(tx, result_id, path, typed))
        except Refusal as refusal:
            self._say(str(refusal))
        else:
            self._die.value = None


def _rolls(part: Part) -> bool:
    return part.kind is not PartKind.SAME


def _thrown(part: Part) -> str:
    """What the dice showed for a part."""
    modifier = f" {signed(part.modifier)}" if part.modifier else ""
    return f"{part.natural:,} on {part.dice}{modifier}" if part.dice else ""


def _part_words(path: Path, part: Part) -> str:
    if not path:
        return " · ".join(filter(None, ["The whole result", _thrown(part)]))
    indent = "  " * min(len(path) - 1, 6)
    if part.kind is PartKind.DICE:
        return indent + _thrown(part)
    source = f"{part.percent}% {part.source}" if part.kind is PartKind.CHANCE else part.source
    words = (" ".join(one.split())[:_WORDS_OF_A_PART] for one in (part.words, source))
    return indent + " · ".join(filter(None, [*words, _thrown(part)]))


def _stretches(whole: Part) -> Iterator[tuple[Path, str, bool]]:
    """A result's words with their parts, and whether they are within `%%` marks."""
    secret = False
    for path, words in whole.runs():
        for number, stretch in enumerate(words.split("%%")):
            secret ^= number > 0
            yield path, stretch, secret


def _as_html(whole: Part, chosen: Path) -> str:
    """A result's words, each stretch a link to its part. Those of the chosen part are marked."""
    stretches = []
    for number, (path, words, secret) in enumerate(_stretches(whole)):
        part, shown = whole.at(path), escape(without_links(words)).replace("\n", "<br>")
        plain: Tone = "secret" if secret else "text"
        if part and path and _rolls(part) and number < 2 * MOST_PARTS_OFFERED:
            marked = bool(chosen) and path[: len(chosen)] == chosen
            ink = theme.colours["bad" if part.fault else "accent" if marked else plain]
            paper = f"background-color: {theme.colours['chosen']}" if marked else ""
            style = f"text-decoration: none; color: {ink}; {paper}"
            shown = f'<a href="#{".".join(map(str, path))}" style="{style}">{shown}</a>'
        elif secret:
            shown = f'<span style="color: {theme.colours[plain]}">{shown}</span>'
        stretches.append(shown)
    size = 17 if len(whole.text) <= _SHORT_RESULT else 14
    text = "".join(stretches) if whole.text.strip() else NOTHING
    return f'<div style="font-size: {size}px">{text}</div>'


class _Wrapping(QWidget):
    """Buttons in as many rows as its width calls for."""

    def __init__(self) -> None:
        super().__init__()
        self._held: list[QWidget] = []
        self._lines: list[list[QWidget]] = []
        self._column = column(gap=TIGHT)
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def hold(self, widgets: list[QWidget]) -> None:
        old, self._held = self._held, widgets
        for widget in widgets:
            widget.setParent(self)  # for its style, which its width depends on
        self._arrange()
        for widget in old:
            discard(widget)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        lines: list[list[QWidget]] = []
        room = 0
        for widget in self._held:
            if (width := widget.sizeHint().width()) > room:
                lines.append([])
                room = self.width()
            lines[-1].append(widget)
            room -= width + TIGHT
        if lines != self._lines:
            for number, line in enumerate(self._lines):
                item = self._column.itemAt(number)
                for widget in line:
                    if item and (layout := item.layout()):
                        layout.removeWidget(widget)
            self._lines = lines
            refill(self._column, *(row(*line, SPRING, gap=TIGHT) for line in lines))
            for widget in self._held:
                widget.show()


class _OneResult(View):
    """A result that keeps itself fresh, outside the Tables tab."""

    def __init__(self, controller: Controller, result_id: int) -> None:
        super().__init__(controller)
        self._result_id, self._view = result_id, ResultView(controller)
        self.setLayout(column(self._view))

    def refresh(self) -> None:
        try:
            result = self.controller.ask(lambda r: results.kept_result(r, self._result_id))
        except Missing:
            result = None
        self._view.show_result(result)


def show_result(controller: Controller, parent: QWidget, result_id: int) -> QDialog | None:
    """The dialog that shows a kept result wherever the referee is."""
    if controller.watched:
        controller.said.emit("The result is kept in Tables, out of the players' sight.")
        return None
    result = controller.ask(lambda reader: results.kept_result(reader, result_id))
    dialog = Dialog(parent, result.name, (_OneResult(controller, result_id), 1), width=480)
    dialog.body.addLayout(row(SPRING, button("Close", dialog.accept)))
    if len(result.text) > 2 * _SHORT_RESULT:
        dialog.resize(680, min(720, parent.window().height()))
    controller.went.connect(dialog.accept)
    return dialog


def roll_table(controller: Controller, parent: QWidget, name: str) -> QDialog | None:
    """Roll a table, keep the result, and show it."""
    outcome = controller.attempt(lambda tx: results.roll_table(tx, name))
    return show_result(controller, parent, outcome.value.id) if outcome else None
