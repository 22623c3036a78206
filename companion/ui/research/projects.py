"""Every open project, beside the chosen one and its planner."""

from companion.campaign.core.reader import Place
from companion.campaign.research.project_views import ProjectView, Stage, project_views
from companion.rules.core.money import show_gp
from companion.ui.core.controller import Controller, View
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import (
    SPRING,
    Card,
    EmptyOr,
    EmptyState,
    between,
    column,
    divider,
    row,
    scrolling,
)
from companion.ui.core.widgets.text import (
    ElidedLabel,
    button,
    explain,
    icon_button,
    label,
    more_button,
)
from companion.ui.research import opening, pool
from companion.ui.research.new_project import new_project
from companion.ui.research.planner import PlannerCard
from companion.ui.research.project_card import ProjectCard


def _project(one: ProjectView) -> Cell:
    note = f"{one.caster} · level {one.level}\n{one.progress}"
    due = one.stage is Stage.ROLL_DUE
    return Cell(one.name, note, note_tone="accent" if due else "muted", strong=True)


class Projects(View):
    """The Projects page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._list = Grid[ProjectView]("Projects", [Column("", _project)], row_height=76)
        self._list.chose.connect(self._show_project)
        self._whose, self._pool = ElidedLabel(tone="muted"), label(look="strong")
        explain(self._whose, "Gold that is set aside for research, and can go to any spell")
        more, menu = more_button("More for research")
        menu.addAction("Enter a project already begun…", self._enter_project)
        menu.addAction(
            "Enter gold already in the pool…",
            lambda: opening.enter_pool(controller, self, self._caster),
        )
        footer = row(
            (self._whose, 1),
            self._pool,
            icon_button("Add gold to the pool", self._fill, "cash-plus"),
        )
        tools = [row(button("New", self._new, "plus"), more, gap=TIGHT)]
        projects = Card("Projects", (self._list, 1), divider(), footer, tools=tools)
        self._bench, self._planner = ProjectCard(controller), PlannerCard(controller)
        nothing = EmptyState(
            "book-open-variant",
            "No research under way",
            "A caster researches a new spell with gold, helpful finds and weeks of work. Start a "
            "project to see what it will cost.",
            button("New project", self._new, "plus", "primary"),
            button("Add gold to a pool", self._fill, "cash-plus"),
            button("Enter one already begun", self._enter_project),
        )
        self._planner.setMaximumHeight(400)
        chosen = scrolling(column(self._bench, (self._planner, 9), SPRING, gap=GAP + TIGHT))
        self._stack = EmptyOr(
            self, nothing, row((between(projects, 280, 420), 1), (chosen, 3), gap=WIDE)
        )

    @property
    def _caster(self) -> int | None:
        return self._list.chosen.person_id if self._list.chosen else None

    def refresh(self) -> None:
        found = self.controller.ask(project_views)
        self._list.show_rows(found)
        self._show_project()
        self._stack.show_contents(bool(found))

    def reveal(self, place: Place) -> None:
        self._list.choose(place.id)

    def _show_project(self) -> None:
        if chosen := self._list.chosen:
            self._whose.setText(f"{chosen.caster}'s pool")
            self._pool.setText(show_gp(chosen.pool))
            self._bench.show_bench(chosen)
            self._planner.show_bench(chosen)

    def _new(self) -> None:
        new_project(self.controller, self, self._caster)

    def _fill(self) -> None:
        pool.fill_pool(self.controller, self, self._caster)

    def _enter_project(self) -> None:
        opening.enter_project(self.controller, self, self._caster)
