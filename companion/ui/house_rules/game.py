"""The two questions about the game: as a campaign is made, and when its referee thinks again."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.tx import Action
from companion.campaign.treasury.changeover import Difference, change_game
from companion.rules.core.presets import QUESTIONS, Question
from companion.ui.core.controller import Controller
from companion.ui.core.theme import TIGHT
from companion.ui.core.widgets.actions import ActionDialog
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import column, form
from companion.ui.core.widgets.text import hint


class QuestionField(QWidget):
    """A question's answers, over a line on what the chosen one means."""

    changed = Signal()

    def __init__(self, question: Question, presets: Sequence[str] = ()) -> None:
        super().__init__()
        self.title = question.label
        self._answer = DropDown(question.label, [(one, one.label) for one in question.answers])
        self._answer.value = question.answer_in(presets)
        self._meaning = hint(self._answer.value.meaning)
        self._answer.changed.connect(lambda: self._meaning.setText(self._answer.value.meaning))
        self._answer.changed.connect(self.changed)
        self.setLayout(column(self._answer, self._meaning, gap=TIGHT))
        self.setFocusProxy(self._answer)

    @property
    def preset(self) -> str:
        return self._answer.value.preset


def presets_of(fields: Sequence[QuestionField]) -> list[str]:
    """The presets that the answers stand for."""
    return [field.preset for field in fields if field.preset]


def change_the_game(controller: Controller, parent: QWidget) -> None:
    """Open the dialog that changes the game, over a list of all that would change."""
    fields = [QuestionField(question, controller.rules.presets) for question in QUESTIONS]
    were = presets_of(fields)
    differences = Grid[Difference](
        "What changes",
        [
            Column("What changes", lambda one: Cell(one.what, tip=one.what)),
            Column("Now", lambda one: Cell(one.before, tone="muted", tip=one.before)),
            Column("Then", lambda one: one.after),
        ],
        empty="Whatever would change is listed here.",
        choosable=False,
    )

    def plan() -> Action[object] | None:
        presets = presets_of(fields)
        return partial(change_game, presets=presets) if presets != were else None

    def show(outcome: Outcome[list[Difference]] | None) -> None:
        differences.show_rows(outcome.value if outcome else [])

    pieces = form(*((field.title, field) for field in fields)), (differences, 1)
    dialog = ActionDialog(controller, parent, "Change the game", "Change", plan, *pieces, width=900)
    dialog.bar.idle = "A change applies from now on, and can be undone."
    dialog.bar.previewed.connect(show)
    dialog.resize(900, 640)
    dialog.open()
