"""A retainer's terms of service, edited in place."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from companion.campaign.party.sheet import Sheet
from companion.campaign.retainers import leaving, loyalty, wages
from companion.campaign.retainers.loyalty import MOST_ADVENTURES
from companion.campaign.retainers.roster import Retainer, retainer
from companion.rules.core.calendar import show_date, show_day
from companion.rules.core.money import show_gp
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.upkeep import WEEKLY, Living
from companion.ui.core.controller import Controller
from companion.ui.core.parts import SheetPart
from companion.ui.core.theme import GAP, TIGHT
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.layout import SPRING, column, divider, form, panel, row, scrolling
from companion.ui.core.widgets.text import button, hint, label
from companion.ui.retainers import changes
from companion.ui.retainers.fields import TermsFields


class TermsPage(SheetPart):
    """The sheet's page on a retainer's terms."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._who: Sheet
        self._one: Retainer | None = None
        self._facts = hint()
        self._terms = TermsFields(controller)
        self._kept: DropDown[Living | None] = DropDown("Upkeep")
        self._adventures = NumberField("Adventures survived", None, 0, MOST_ADVENTURES)
        service = row(self._adventures, label("adventures survived", tone="muted"), SPRING)
        self._form = panel(form(*self._terms.rows(), self._kept, ("Service", service)))
        self._class = button(
            "Give a class", lambda: changes.give_class(controller, self, self._who)
        )
        self._promote = button("Make a PC", lambda: changes.promote(controller, self, self._who))
        self._rehire = button("Rehire", lambda: changes.rehire(controller, self, self._who.id))
        self._serving = panel(
            row(
                button("Train", self._with_them(changes.train)),
                button("Transfer", self._with_them(changes.hand_over)),
                button("Dismiss", self._dismiss),
            )
        )
        changing = column(self._serving, row(self._rehire, self._class, self._promote))
        inside = column(self._facts, self._form, divider(), changing, SPRING, gap=GAP + TIGHT)
        self.setLayout(column(scrolling(inside)))
        self._terms.committed.connect(self._set_terms)
        self._kept.changed.connect(self._keep)
        self._adventures.committed.connect(self._set_adventures)

    def refresh(self, who: Sheet) -> None:
        self._who, rules = who, self.controller.rules
        self._one = one = self.controller.ask(lambda reader: retainer(reader, who.id))
        serving, alive = one is not None and one.ending is None, who.status is not Status.DEAD
        self._form.setVisible(serving)
        self._serving.setVisible(serving)
        self._rehire.setVisible(alive and not serving)
        self._class.setVisible(alive and who.standing is None)
        self._promote.setVisible(alive)
        self._facts.setText(self._in_brief(one) if one and serving else "In nobody's service.")
        kept = [(way, f"Kept {way}, {show_gp(rules[WEEKLY[way]])} a week") for way in Living]
        self._kept.offer([(None, "Lives on the wage"), *kept])
        if one:
            self._terms.value, self._kept.value = one.terms, one.kept
            self._adventures.value = one.adventures

    def _in_brief(self, one: Retainer) -> str:
        words = f"Has served {one.employer} since {show_date(one.began, self.controller.rules)}."
        if one.wage_due is None or not one.terms.wage:
            return words
        return f"{words} The next pay day is {show_day(one.wage_due, self.controller.rules)}."

    def _with_them(
        self, dialog: Callable[[Controller, QWidget, Retainer], None]
    ) -> Callable[[], object]:
        return lambda: dialog(self.controller, self, self._one) if self._one else None

    def _set_terms(self) -> None:
        person_id = self._who.id
        self.controller.attempt(lambda tx: wages.set_terms(tx, person_id, self._terms.value))

    def _keep(self) -> None:
        person_id, living = self._who.id, self._kept.value
        self.controller.attempt(lambda tx: wages.set_keep(tx, person_id, living))

    def _set_adventures(self) -> None:
        person_id, number = self._who.id, self._adventures.value or 0
        self.controller.attempt(lambda tx: loyalty.set_adventures(tx, person_id, number))

    def _dismiss(self) -> None:
        person_id = self._who.id
        self.controller.attempt(lambda tx: leaving.let_go(tx, person_id))
