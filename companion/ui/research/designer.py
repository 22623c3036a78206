"""The spell designer: choices in the middle, and what they come to on the right."""

from dataclasses import replace
from itertools import count

from PySide6.QtWidgets import QLayout

from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.tx import Action
from companion.campaign.research import designs, projects
from companion.campaign.research.casters import same_name
from companion.exchange.core.document import Document
from companion.exchange.research import design_card, research_terms
from companion.rules.combat.effect_table import effects_named, in_words
from companion.rules.core.reasons import Modifier
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import signed
from companion.rules.research.base_spells import spells_to_build_on
from companion.rules.research.design import Design
from companion.rules.research.reach import reach
from companion.rules.research.steps import HIGHEST_LEVEL
from companion.ui.combat import compose_effects
from companion.ui.core.controller import Controller, View, commit_typing
from companion.ui.core.theme import GAP, TIGHT, WIDE, font
from companion.ui.core.widgets.actions import ActionBar, for_each
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.documents import export_button
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.grid import TWO_LINES, Grid
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    EmptyOr,
    EmptyState,
    between,
    column,
    divider,
    refill,
    row,
    scrolling,
)
from companion.ui.core.widgets.text import ElidedLabel, button, icon_button, label
from companion.ui.research.choosing import CasterChoice
from companion.ui.research.design_form import DesignForm
from companion.ui.research.measures import measure_rows
from companion.ui.research.new_project import go_to_project

_USUAL_CASTER = 5


def _listed(kept: tuple[int, Design]) -> Cell:
    design = kept[1]
    kind = "Ritual" if design.is_ritual else f"Level {design.level}"
    return Cell(design.name, f"{kind} · {design.gist}", strong=True)


def _reason(part: Modifier) -> QLayout:
    amount = label(signed(part.amount) if part.amount else "free", "strong")
    amount.setFixedWidth(30)
    return row(amount, (label(part.why, wrap=True), 1))


def _floor(design: Design) -> str:
    effect = design.floor
    return f"{effect.label}: never below level {effect.levels}." if effect.levels > 1 else ""


class Designer(View):
    """The Spell designer page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._kept: dict[int, Design] = {}
        self._list = Grid[tuple[int, Design]](
            "Designs", [Column("", _listed)], row_height=TWO_LINES
        )
        self._list.chose.connect(self._show_design)
        kept = Card("Designs", (self._list, 1), tools=[button("New", self._new, "plus")])

        self._name = TextField("Design's name")
        self._name.setProperty("look", "title")
        self._name.committed.connect(self._rename)
        self._form = DesignForm()
        self._form.edited.connect(self._keep)
        top = row(
            (self._name, 1), icon_button("Delete the design", self._discard, "trash-can-outline")
        )
        inside = column(self._form)
        self._result = _DesignResult(controller)

        nothing = EmptyState(
            "auto-fix",
            "No spells of your own yet",
            "Pick an effect or a spell to build on, add features, and see what "
            "level it comes to and what it costs to research.",
            button("Design a spell", self._new, "plus", "primary"),
        )
        choices = Card("", top, (scrolling(inside), 1))
        left, right = between(kept, 214, 420), between(self._result, 290, 560)
        self._stack = EmptyOr(self, nothing, row((left, 2), (choices, 5), (right, 3), gap=WIDE))

    def refresh(self) -> None:
        self._kept = self.controller.ask(designs.designs)
        self._list.show_rows([*self._kept.items()], lambda kept: kept[0])
        self._result.caster.refresh()
        self._show_design()
        self._stack.show_contents(bool(self._kept))

    def reveal(self, place: Place) -> None:
        self._list.choose(place.id)

    def _show_design(self) -> None:
        if not self._list.chosen:
            return
        design_id, design = self._list.chosen
        own = [d for other, d in self._kept.items() if other != design_id and not d.is_ritual]
        self._name.value = design.name
        self._form.show_design(
            design, spells_to_build_on(self.controller.rules) + own, self.controller.rules
        )
        self._result.show_design(design)

    def _new(self) -> None:
        commit_typing()
        names = (f"New spell {number}".removesuffix(" 1") for number in count(1))
        name = next(n for n in names if not any(same_name(n, d.name) for d in self._kept.values()))
        if outcome := self.controller.attempt(lambda tx: designs.save_design(tx, Design(name))):
            self._list.choose(outcome.value)
            self._name.setFocus()
            self._name.selectAll()

    def _rename(self) -> None:
        self._keep(self._form.value)

    def _keep(self, design: Design) -> None:
        design_id, named = self._list.chosen_key, replace(design, name=self._name.value)
        self.controller.attempt(lambda tx: designs.save_design(tx, named, design_id))

    def _discard(self) -> None:
        ids = [design_id for design_id, _ in self._list.selected]
        self.controller.attempt(for_each(designs.discard_design, ids, "designs are deleted"))


class _DesignResult(Card):
    """What a design comes to, and the button that starts research."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._design = Design()
        self._rules: Rulebook | None = None  # by which it was worked out
        self._level = label(tone="accent")
        self._level.setFont(font(28, strong=True))
        self._terms = ElidedLabel(look="small", tone="muted")
        self._reasons, self._measures = column(gap=TIGHT), column(gap=TIGHT)
        self._caster_level = NumberField("Caster level", _USUAL_CASTER, 1, 100)
        self._caster_level.changed.connect(self._show_measures)
        self.caster = CasterChoice(controller)
        self._start = ActionBar(controller, "Start research", self._plan)
        self._start.done.connect(lambda outcome: go_to_project(controller, outcome))
        self._begun = button("Open the project", self._open_project, "arrow-right")
        self.caster.changed.connect(self._show_start)
        top = row(self._level, SPRING, export_button(controller, self._card, "Export card"))
        at = row(label("At caster level", "section"), SPRING, self._caster_level)
        self._in_fight = label(look="small", tone="muted", wrap=True)
        compose = row(
            button("Set its effect in a fight", self._compose_effects, look="link"), SPRING
        )
        fight = column(compose, self._in_fight, gap=0)
        inside = column(self._reasons, divider(), at, self._measures, divider(), fight, SPRING)
        start = column(self.caster, self._start, self._begun, gap=GAP)
        super().__init__(
            "", column(top, self._terms, gap=0), (scrolling(inside), 1), divider(), start
        )

    def show_design(self, design: Design) -> None:
        if (design, self._controller.rules) != (self._design, self._rules):  # new labels are slow
            self._design, self._rules = design, self._controller.rules
            self._show_working(design)
        self._show_start()

    def _show_working(self, design: Design) -> None:
        self._level.setText("A ritual" if design.is_ritual else f"Level {design.level}")
        if design.is_ritual:
            self._terms.setText(
                f"It comes to level {design.level}, and no spell is above {HIGHEST_LEVEL}"
            )
        else:
            self._terms.setText(research_terms(design.level, self._controller.rules))
        refill(self._reasons, *map(_reason, design.parts))
        self._reasons.addWidget(label(_floor(design), "small", "muted", wrap=True))
        self._show_measures()
        told = "\n".join(map(in_words, effects_named(design.name, self._controller.rules)))
        self._in_fight.setText(told or "None is set, so you rule on it at the table.")

    def _compose_effects(self) -> None:
        name = self._design.name
        compose_effects(self._controller, self, {name: effects_named(name, self._controller.rules)})

    def _project_id(self, reader: Reader) -> int | None:
        if not self.caster.count():
            return None
        project = projects.project_named(reader, self.caster.value, self._design.name)
        return project.id if project else None

    def _show_start(self) -> None:
        begun = self._controller.ask(self._project_id) is not None
        self._begun.setVisible(begun)
        self._start.allow.value = False
        self._start.setVisible(not begun)
        self._start.refresh()

    def _open_project(self) -> None:
        self._controller.go(Place("research", "projects", self._controller.ask(self._project_id)))

    @property
    def _at(self) -> int:
        return self._caster_level.meant or _USUAL_CASTER

    def _show_measures(self) -> None:
        refill(self._measures, *measure_rows(reach(self._design, self._at, self._controller.rules)))

    def _card(self) -> Document:
        return design_card(self._design, self._at, self._controller.rules)

    def _plan(self) -> Action[object] | None:
        person_id, design = self.caster.person_id, self._design
        return (lambda tx: projects.research_design(tx, person_id, design)) if design.name else None
