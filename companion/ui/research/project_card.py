"""The chosen project: its steps, and the next thing to do about it."""

from PySide6.QtCore import Qt

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.reader import Place
from companion.campaign.core.tx import Action
from companion.campaign.research import aids, attempts, projects
from companion.campaign.research.project_views import AidStep, ProjectView, Stage
from companion.rules.core.calendar import DAY, show_day
from companion.rules.core.money import show_gp
from companion.rules.core.words import count, percent
from companion.ui.core.controller import Controller
from companion.ui.core.theme import WIDE, font
from companion.ui.core.widgets.actions import ActionBar, ActionDialog
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.layout import SPRING, Card, column, panel, row
from companion.ui.core.widgets.marks import Bar, RealDice
from companion.ui.core.widgets.text import ElidedLabel, explain, hint, label, more_button, set_tone
from companion.ui.research.add_step import AddStep
from companion.ui.research.tiles import Step, StepTiles


class ProjectCard(Card):
    """The chosen project's card."""

    _bench: ProjectView

    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._shown: int | None = None
        self._name = TextField("Spell's name")
        self._name.setProperty("look", "title")
        self._name.committed.connect(self._rename)
        self._terms = ElidedLabel(look="small", tone="muted")
        self._chance = label(tone="accent")
        self._chance.setFont(font(28, strong=True))
        self._chance.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._tiles = StepTiles()
        self._tiles.picked.connect(self._pick)

        self._begin = ActionBar(controller, "Begin attempt", self._plan_beginning)
        self._begin.previewed.connect(self._word_beginning)
        self._work, self._done = hint(), Bar()
        self._done.setFixedWidth(180)
        self._running = panel(row((self._work, 1), self._done, gap=WIDE))
        self._running.setMinimumHeight(32)
        self._lose: DropDown[int | None] = DropDown("On a failure, lose")
        self._dice = RealDice(hint="d100")
        self._roll = ActionBar(controller, "Roll", self._plan_roll, [self._dice])
        self._roll.previewed.connect(self._word_roll)
        self._roll.done.connect(self._rolled)
        self._odds = Bar(tone="good")
        self._odds.setFixedWidth(80)
        losing = label("On a failure, lose", tone="muted")
        choices = row(losing, self._lose.fitted(), SPRING, self._odds, self._dice)
        self._rolling = panel(column(choices, self._roll))

        odds = column(self._chance, label("chance of success", "small", "muted"), gap=0)
        more, menu = more_button("More for this project")
        menu.addAction("Add gold or an aid…", lambda: self._pick(Step()))
        self._early = menu.addAction("End the work today", self._cut_short)
        menu.addAction("Give up this spell…", self._abandon)
        top = row((column(self._name, self._terms, gap=0), 1), odds, more, gap=WIDE)
        super().__init__("", top, self._tiles, self._begin, self._running, self._rolling)

    def show_bench(self, project: ProjectView) -> None:
        if project.id != self._shown:
            self._clear_choices()
        self._bench, self._shown, ready = project, project.id, project.ready
        self._name.value = project.name
        level = f"Level {project.level}" + (f": {project.design.gist}" if project.design else "")
        days = count(project.outlook.attempt_days, "day")
        self._terms.setText(f"{level} · {show_gp(ready.price)} a step · {days} an attempt")
        self._chance.setText(percent(ready.chance))
        steps = f"{count(ready.gold_steps, 'step')} of gold and {count(ready.aids, 'aid')}"
        explain(self._chance, f"{steps}, at 20% each")
        self._tiles.show_bench(project)

        working = project.stage in (Stage.RUNNING, Stage.PAUSED)
        self._early.setVisible(working)
        self._running.setVisible(working)
        self._begin.setVisible(project.outlook.roll_in is None)
        self._rolling.setVisible(project.stage is Stage.ROLL_DUE)
        if working:
            self._show_work()
        elif project.stage is Stage.ROLL_DUE:
            steps_held: list[tuple[int | None, str]] = [(a.id, a.label) for a in project.aids[::-1]]
            steps_held += [(attempts.GOLD, "Gold")] if ready.gold_steps else []
            (_, usual), *others = steps_held or [(None, "Nothing")]
            self._lose.offer([(None, usual), *others])  # the rules' own choice needs no picking
            self._odds.show_share(float(ready.chance))
        self._begin.refresh()
        self._roll.refresh()

    def _day(self, days_off: int) -> str:
        return show_day(self._bench.now + days_off * DAY, self._controller.rules)

    def _show_work(self) -> None:
        project, left = self._bench, self._bench.outlook.roll_in or 0
        words = f"The roll falls due on {self._day(left)}. Days adventuring would put it off."
        if project.stage is Stage.PAUSED:
            words = f"The work waits for {project.caster}, with {count(left, 'day')} still to do."
        self._work.setText(words)
        self._done.show_share(1 - left / project.outlook.attempt_days)

    def _plan_beginning(self) -> Action[object] | None:
        if not self._shown or self._bench.outlook.roll_in is not None:
            return None
        return lambda tx: attempts.begin_attempt(tx, self._bench.id)

    def _word_beginning(self, outcome: object) -> None:
        # Not being ready yet is a project's usual state, and no cause for alarm.
        set_tone(self._begin.words, "muted")
        if outcome and not self._begin.allow.value:
            project, outlook = self._bench, self._bench.outlook
            words = f"Begun today, the roll falls due on {self._day(outlook.attempt_days)}."
            lost = "one aid" if project.aids else "a step of gold"
            cost = f" A failure loses {lost} and {count(outlook.retry_days, 'day')}."
            self._begin.words.setText(words + cost * (project.ready.chance < 1))

    def _plan_roll(self) -> Action[object] | None:
        if not self._shown or self._bench.stage is not Stage.ROLL_DUE:
            return None
        project_id, typed, lose = self._bench.id, self._dice.value, self._lose.value
        return lambda tx: attempts.roll_attempt(tx, project_id, typed, lose)

    def _word_roll(self, outcome: object) -> None:
        if outcome and not (self._roll.allow.value or self._dice.reason):
            due = self._day(self._bench.outlook.roll_in or 0)
            self._roll.words.setText(
                f"Due since {due}: {self._bench.ready.percent} or less on d100."
            )

    def _clear_choices(self) -> None:
        self._dice.value = self._lose.value = None
        self._begin.allow.value = self._roll.allow.value = False

    def _rolled(self, outcome: Outcome[int | None]) -> None:
        self._clear_choices()
        if outcome.value:  # its side effects are the next thing to write down
            self._controller.go(Place("research", "books", outcome.value))

    def _cut_short(self) -> None:
        project_id = self._bench.id
        self._controller.attempt(lambda tx: attempts.cut_short(tx, project_id))

    def _rename(self) -> None:
        project_id, name = self._bench.id, self._name.value
        self._controller.attempt(lambda tx: projects.rename_project(tx, project_id, name))

    def _pick(self, step: Step) -> None:
        if step.aid:
            self._lose_aid(step.aid)
        else:
            AddStep(self._controller, self, self._bench).open()

    def _lose_aid(self, aid: AidStep) -> None:
        def plan() -> Action[object]:
            return lambda tx: aids.lose_aid(tx, aid.id)

        words = hint(
            "If play has taken this aid away, lose it here. Only a new source restores it."
        )
        title = f"{aid.label}: {aid.source}"
        ActionDialog(self._controller, self, title, "Lose the aid", plan, words).open()

    def _abandon(self) -> None:
        project = self._bench

        def plan() -> Action[object]:
            return lambda tx: projects.abandon_project(tx, project.id)

        words = hint("What was prepared for one spell is no use for another.")
        ActionDialog(
            self._controller, self, f"Give up {project.name}", "Give up", plan, words
        ).open()
