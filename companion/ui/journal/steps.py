"""The days and the write-up of "Record session"."""

from collections.abc import Mapping, Sequence

from companion.campaign.core.clock import LONGEST_ADVANCE
from companion.campaign.journal.sessions import SessionPage, session_page
from companion.campaign.party.people import PersonSummary
from companion.ui.core.controller import Controller
from companion.ui.core.parts import RecordStep
from companion.ui.core.theme import WIDE
from companion.ui.core.widgets.actions import fields_in
from companion.ui.core.widgets.choices import Tick
from companion.ui.core.widgets.dates import RealDateField
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, column, row
from companion.ui.core.widgets.marks import SecretBox
from companion.ui.core.widgets.text import button, explain, label
from companion.ui.core.widgets.writing.field import MarkdownField


class Days(RecordStep):
    """The card for the days out and in town."""

    title = "Days out, and days in town"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.out = NumberField("Days out", 1, 0, LONGEST_ADVANCE)
        self.back = Tick("They came back", value=True)
        self._in_town = NumberField("Days in town since", 0, 0, LONGEST_ADVANCE)
        self.second_party = Tick("A second party")
        explain(
            self.second_party, "They are out until that day, and the campaign's clock stays put."
        )
        out, since = (
            row(self.out, label("days out")),
            row(self._in_town, label("days in town since")),
        )
        days = row(out, since, SPRING, gap=2 * WIDE)
        self.setLayout(column(days, row(self.back, self.second_party, SPRING, gap=2 * WIDE)))
        for field in fields_in(self):
            field.changed.connect(self._follow)

    @property
    def in_town(self) -> int:
        return (self._in_town.value or 0) if self._in_town.isEnabled() else 0

    def _follow(self) -> None:
        self._in_town.setEnabled(self.back.value and not self.second_party.value)
        self.changed.emit()


class WriteUp(RecordStep):
    """The card for the title and the notes."""

    title = "What happened"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._started: int | None = None
        self._stored: tuple[str, ...] = ()  # what the session under way had of its own
        self._put_away: str | None = None
        self.heading = TextField("Title of the session", hint="A title")
        self.played = RealDateField("Played on")
        self.notes = MarkdownField(
            controller,
            "What happened",
            "For the summary. You can write this later, too.",
            lines=5,
            draft=True,
        )
        self._secrets = MarkdownField(controller, "Referee's notes", lines=2, draft=True)
        self._secret_box = SecretBox("Referee's notes", self._secrets)
        top = row((self.heading, 1), label("played on", tone="muted"), self.played)
        self._unfolded = False
        self._unfold = button("Add notes for yourself", self._open_secrets, "plus", "link")
        self.setLayout(column(top, self.notes, row(self._unfold, SPRING), self._secret_box))
        for field in (self.heading, self.notes, self._secrets):
            field.changed.connect(self.changed)

    @property
    def secrets(self) -> str:
        return self._secrets.value if self._put_away is None else self._put_away

    def writing(self) -> dict[str, str]:
        texts = {"title": self.heading.value, "recap": self.notes.value, "secrets": self.secrets}
        return {name: text for name, text in texts.items() if text not in self._stored}

    def take_up(self, writing: Mapping[str, str]) -> None:
        self.heading.value, self.notes.value = writing.get("title", ""), writing.get("recap", "")
        self._put_away = writing.get("secrets", "")

    def carry_on(self, started: SessionPage | None) -> None:
        """Fill the fields. From whatever was written while the session was under way."""
        if started and started.id != self._started:
            whole = self.controller.campaign.ask(lambda reader: session_page(reader, started.id))
            self.heading.value = self.heading.value or whole.title
            self.notes.value = self.notes.value or whole.notes
            self._stored = whole.title, whole.notes, whole.referee_notes or ""
            self.played.value = whole.played_on
            self._put_away = self.secrets or whole.referee_notes
        self._started = started.id if started else None

    def refresh(self, party: Sequence[PersonSummary]) -> None:
        secrets, watched = self.secrets, self.controller.watched
        self._put_away, self._secrets.value = (secrets, "") if watched else (None, secrets.strip())
        self._unfolded = self._unfolded or bool(secrets)
        self._secret_box.setVisible(self._unfolded and not watched)
        self._unfold.setVisible(not (self._unfolded or watched))

    def _open_secrets(self) -> None:
        self._unfolded = True
        self.refresh(())
        self._secrets.setFocus()
