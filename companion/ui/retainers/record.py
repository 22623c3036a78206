"""How the retainers were treated, in "Record session"."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QLayout

from companion.campaign.core.tx import Action, Tx
from companion.campaign.party.people import PersonSummary
from companion.campaign.retainers import leaving, loyalty
from companion.campaign.retainers.employment import employment_of
from companion.campaign.retainers.roster import Retainer, all_retainers
from companion.refusal import Refusal
from companion.rules.core.reasons import Modifier
from companion.rules.retainers.loyalty import MORALE_SYSTEM, MOST_SWAY, RECHECK, TREATMENTS
from companion.store.retainers import Ending
from companion.ui.core.controller import Controller
from companion.ui.core.parts import RecordStep
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, column, refill, row
from companion.ui.core.widgets.marks import SecretBox, SecretPill
from companion.ui.core.widgets.text import ElidedLabel, explain, hint, icon_button

_OTHER, _DESERTED = Modifier(1, ""), Modifier(0, "deserted")


@dataclass(eq=False)
class _Entry:
    """One thing that befell a retainer.

    Kept apart from its fields, which are taken away while players are watching.
    """

    retainer_id: int
    what: Modifier


class TreatmentStep(RecordStep):
    """The card for rewards and slights in a session."""

    title = "How the retainers were treated"
    rare = True

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._along: dict[int, Retainer] = {}
        self._entries: list[_Entry] = []
        self._significant = False
        self._who: DropDown[int | None] = DropDown("Which retainer").fitted()
        self._what: DropDown[Modifier | None] = DropDown("What happened to them")
        self._what.changed.connect(self._add)
        self._event = Tick("A significant event")
        explain(self._event, "A loyalty roll for each of them will wait in the Due list.")
        self._event.changed.connect(self._mark)
        self._lines = column()
        self._box = SecretBox("Loyalty", row(self._who, (self._what, 1), self._event), self._lines)
        self._hidden = hint("This step is put away while players are watching.")
        self.setLayout(column(self._box, self._hidden))

    def applies(self, party: Sequence[PersonSummary]) -> bool:
        return bool(self._along)

    def refresh(self, party: Sequence[PersonSummary]) -> None:
        came, watched, rules = (
            {who.id for who in party},
            self.controller.watched,
            self.controller.rules,
        )
        self._along = {one.id: one for one in self.controller.ask(all_retainers) if one.id in came}
        self._entries = [entry for entry in self._entries if entry.retainer_id in self._along]
        self._who.offer([(None, "All of them"), *((r.id, r.name) for r in self._along.values())])
        usual = [Modifier(row.amount, row.reason) for row in rules[TREATMENTS] if row.amount]
        options = [
            *((m, str(m)) for m in usual),
            (_OTHER, "Something else"),
            (_DESERTED, "Deserted"),
        ]
        self._what.offer([(None, "Nothing unusual"), *([] if watched else options)])
        marks = rules[RECHECK] == "event" and rules[MORALE_SYSTEM] == "original"
        self._significant = self._significant and marks
        self._event.setVisible(marks)
        self._event.value = self._significant and not watched
        self._box.setVisible(not watched)
        self._hidden.setVisible(watched)
        self._show_entries()

    def during(self) -> Action[object] | None:
        entries = [(entry.retainer_id, entry.what) for entry in self._entries]
        marked = list(self._along) if self._significant else []

        def book(tx: Tx) -> None:
            # An earlier step, such as a drain, may have killed some of them.
            for retainer_id, what in entries:
                if what is _DESERTED and employment_of(tx, retainer_id):
                    leaving.let_go(tx, retainer_id, Ending.DESERTED)
                elif employment_of(tx, retainer_id):
                    loyalty.treat(tx, retainer_id, *what)
            if still_there := [who for who in marked if employment_of(tx, who)]:
                loyalty.mark_event(tx, still_there)

        return book if entries or marked else None

    def _mark(self) -> None:
        self._significant = self._event.value
        self.changed.emit()

    def _add(self) -> None:
        if what := self._what.value:
            who = [self._who.value] if self._who.value else self._along
            self._entries += [_Entry(retainer_id, what) for retainer_id in who]
            self._what.value = None
            self._show_entries()
            self.changed.emit()

    def _remove(self, entry: _Entry) -> None:
        self._entries.remove(entry)
        self._show_entries()
        self.changed.emit()

    def _show_entries(self) -> None:
        deserting = [one for one in self._along.values() if one.secrets and one.secrets.deserting]
        warnings = (SecretPill(f"{one.name} will desert at the first chance") for one in deserting)
        entries = [] if self.controller.watched else self._entries
        refill(self._lines, *(row(pill, SPRING) for pill in warnings), *map(self._line, entries))

    def _line(self, entry: _Entry) -> QLayout:
        name = self._along[entry.retainer_id].name
        remove = icon_button(f"Take this back for {name}", lambda: self._remove(entry), "close")
        if entry.what is _DESERTED:
            return row((ElidedLabel(f"{name} deserted", "strong"), 1), remove)
        reason = TextField(f"Reason for {name}", entry.what.why, "What happened?")
        amount = NumberField(f"Change for {name}", entry.what.amount, -MOST_SWAY, MOST_SWAY)

        def follow() -> None:
            try:
                entry.what = Modifier(amount.value or 0, reason.value)
            except Refusal:  # booking refuses a change of nothing, and says what would do
                entry.what = Modifier(0, reason.value)
            self.changed.emit()

        reason.changed.connect(follow)
        amount.changed.connect(follow)
        return row((ElidedLabel(name, "strong"), 1), (reason, 3), amount, remove)
