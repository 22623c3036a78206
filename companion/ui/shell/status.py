"""The quiet line that says what was just done, offers Undo, and shows any earlier date in use."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.tx import Action
from companion.campaign.journal import backdating
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import Tone, set_icon
from companion.ui.core.widgets.layout import SPRING, row
from companion.ui.core.widgets.marks import secret_mark, tells_a_secret
from companion.ui.core.widgets.text import ElidedLabel, button, explain, set_tone


class StatusLine(View):
    """The line at the foot of the window."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.words = ElidedLabel(tone="muted")
        self._refused: Action[object] | None = None
        self._undo = button("Undo", controller.undo, look="link")
        self._redo = button("Redo", controller.redo, look="link")
        self._allow = button("Allow anyway", lambda: self._retry(allow=True), look="link")
        self._again = button("Try again", lambda: self._retry(allow=False), look="link")
        self._earlier = button("Earlier date", self._choose_date, look="pill")
        self._earlier.setCheckable(True)
        explain(self._earlier, "Book what comes next under an earlier date or session")
        self._today = button("Back to today", lambda: controller.book_under(None), look="link")
        self._eye = secret_mark()
        said = self._eye, self.words, self._undo, self._redo, self._allow, self._again
        # Outside any layout, or each change of words would lay out the whole window again.
        self._strip = QWidget(self)
        self._strip.setLayout(row(*said, SPRING, self._earlier, self._today))
        self.setFixedHeight(26)
        controller.performed.connect(self._report)
        controller.said.connect(self._say)
        controller.refused.connect(self._complain)
        controller.failed.connect(self._offer_again)

    def refresh(self) -> None:
        """Clear the line. What was said for one audience must not stay up for the next."""
        self._say("")
        self._show_backdate()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._strip.resize(self.size())

    def _show_backdate(self) -> None:
        when = self.controller.backdate
        words = (
            self.controller.ask(lambda reader: backdating.in_words(reader, when)) if when else None
        )
        if words is None:
            self.controller.backdate = None
        self._earlier.setText(f" Booking under {words}" if words else " Earlier date")
        self._earlier.setChecked(bool(words))
        set_icon(self._earlier, "calendar-arrow-left", "accent" if words else "muted")
        self._today.setVisible(bool(words))

    def _choose_date(self) -> None:
        self._show_backdate()  # the click has toggled the button
        self.controller.run("backdate", self)

    def _say(self, words: str, tone: Tone = "muted") -> None:
        self.words.setText(words)
        set_tone(explain(self.words, words), tone)
        self._eye.setVisible(tone == "secret")
        self._undo.hide()
        self._allow.hide()
        self._again.hide()
        self._redo.setVisible(words.startswith("Undone"))

    def _report(self, outcome: Outcome[object]) -> None:
        tone: Tone = "secret" if tells_a_secret(self.controller, outcome) else "muted"
        self._say(outcome.headline(self.controller.audience) or "Done.", tone)
        self._undo.setVisible(outcome.changed)

    def _complain(self, words: str, action: Action[object] | None) -> None:
        self._say(words, "bad")
        self._refused = action
        self._allow.setVisible(action is not None)

    def _offer_again(self, words: str, action: Action[object]) -> None:
        self._say(words, "bad")
        self._refused = action
        self._again.show()

    def _retry(self, *, allow: bool) -> None:
        if self._refused:
            self.controller.attempt(self._refused, allow=allow)
