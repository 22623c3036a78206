"""Starting a campaign file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from companion.campaign.campaign import Campaign
from companion.campaign.treasury.opening import begin_at
from companion.refusal import Refusal
from companion.rules.core.calendar import CALENDAR, Date, month_names, time_of
from companion.rules.core.presets import QUESTIONS
from companion.rules.core.rulebook import Rulebook
from companion.ui.core.preferences import unused_path
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import form, row
from companion.ui.core.widgets.text import ElidedLabel, button, hint, label
from companion.ui.house_rules.game import QuestionField, presets_of


class NewCampaign(Dialog):
    """The dialog that makes a campaign.

    One that is `continuing` from paper starts at its own date and session number.
    """

    def __init__(
        self,
        parent: QWidget,
        folder: Path,
        show_campaign: Callable[[Campaign], None],
        *,
        continuing: bool,
    ) -> None:
        self._folder, self._take_up = folder, show_campaign
        self._name = TextField("Name", hint="The Sunken Vaults")
        self._questions = [QuestionField(question) for question in QUESTIONS]
        self._calendar = DropDown("Calendar", list(CALENDAR.options.items())[:2])
        self._day, self._year = NumberField("Day", 1, 1, 31), NumberField("Year", 1, 1)
        self._month: DropDown[int] = DropDown("Month")
        self._session = NumberField("Next session", 1, 1)
        self._where = ElidedLabel(str(folder), tone="muted")
        self._problem = label(tone="bad", wrap=True)
        today = row(self._day, (self._month, 1), label("year", tone="muted"), self._year)
        fields = form(
            self._name,
            *((field.title, field) for field in self._questions),
            self._calendar,
            ("Today", today),
            self._session,
            ("Folder", row((self._where, 1), button("Change", self._choose_folder))),
        )
        for piece in (today, self._session):
            fields.setRowVisible(piece, continuing)
        words = (
            "Next, bring in the party. Then Campaign → Opening balances takes the fund, "
            "deposits and drains. None of it earns or costs anything."
            if continuing
            else "Every rule can be changed later, under House rules."
        )
        title = "Continue an existing campaign" if continuing else "New campaign"
        super().__init__(parent, title, fields, hint(words), width=660)
        create = button("Create", self._create, look="primary")
        self.body.addLayout(row((self._problem, 1), create, button("Cancel", self.reject)))
        self._name.returnPressed.connect(self._create)
        self._calendar.changed.connect(self._offer_months)
        self._offer_months()

    @property
    def _rules(self) -> Rulebook:
        return Rulebook({CALENDAR.key: self._calendar.value})

    def _offer_months(self) -> None:
        self._month.offer(enumerate(month_names(self._rules), 1))

    def _choose_folder(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, "Keep it in", str(self._folder)):
            self._folder = Path(chosen)
            self._where.setText(chosen)

    def _create(self) -> None:
        try:
            today = Date(self._year.value or 1, self._month.value, self._day.value or 1)
            now, session = time_of(today, self._rules), self._session.value or 1
            name = self._name.value.strip() or "My campaign"
            campaign = Campaign.create(
                unused_path(self._folder, name), name, *presets_of(self._questions)
            )
        except Refusal as refusal:
            self._problem.setText(str(refusal))
            return
        campaign.perform(lambda tx: begin_at(tx, self._calendar.value, now, session))
        campaign.forget_history()
        self.accept()
        self._take_up(campaign)
