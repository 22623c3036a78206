"""Monsters against the party: asked here, and answered off this thread."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QProgressBar, QWidget

from companion.campaign.monsters.proving import contenders
from companion.campaign.research.in_battle import prepared_effects
from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import listing, percent
from companion.rules.monsters import proving, story
from companion.rules.monsters.left_out import not_modelled
from companion.rules.monsters.matchup import MOST_ON_A_SIDE, Cause, FightTally
from companion.rules.monsters.proving import ALL_TACTICS, Contender, Curve, Tactics, Watch
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.tables.npcs import contender
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.layout import SPRING, column, panel, refill, row, section
from companion.ui.core.widgets.marks import Bar
from companion.ui.core.widgets.text import ElidedLabel, explain, hint, label
from companion.ui.monsters.curve import CurveChart
from companion.ui.monsters.worker import Worker

_PAUSE = 20  # milliseconds, in which the page is painted and more keys may come
_SURE = 0.95


def _fight(
    party: Sequence[Contender],
    foes: Sequence[Contender],
    rules: Rulebook,
    tactics: Tactics,
    charted: bool,
    watch: Watch,
) -> Iterator[FightTally | Curve]:
    fight = proving.matchup(party, foes, rules, tactics)
    yield proving.prove(fight, watch)
    if not charted:
        yield proving.curve(fight, watch)


class Question(NamedTuple):
    """Who fights whom, and how. `party` and `turncoats`, who side with the monster, are ids."""

    monster: StatBlock
    party: Sequence[int]
    allies: Sequence[tuple[StatBlock, int]] = ()
    turncoats: Sequence[int] = ()
    tactics: Tactics = ALL_TACTICS
    fresh: bool = False  # whether hit points are rolled for each fight


class Trial(QWidget):
    """Shows the party's chances against a monster, and any allies of its.

    The last answer stays up until the next one comes, unless there is no longer a question.
    """

    def __init__(self, controller: Controller, columns: int = 1) -> None:
        super().__init__()
        self._controller, self._columns = controller, columns
        self._party: list[Contender] = []
        self._foes: list[Contender] = []
        self._question: Question | None = None
        self._tactics = ALL_TACTICS
        self._asked: tuple[object, ...] = ()
        self._curve: Curve | None = None
        self._wins = 0.0  # at the number asked about
        self._soon = QTimer(self, singleShot=True, interval=_PAUSE)
        self._soon.timeout.connect(self._begin)
        self.worker = Worker(self)
        self.worker.answered.connect(self._show_answer)
        controller.audience_changed.connect(self._begin_again)
        self._number = NumberField("How many", 1, 1, MOST_ON_A_SIDE)
        self._number.changed.connect(self._soon.start)
        self._chance, self._margin = (
            label(look="figure", tone="accent"),
            label("", "small", "muted"),
        )
        self._chance.setAccessibleName("Chance of victory")
        self._words, self._left_out = hint(), label("", "small", "muted", wrap=True)
        self._warning, self._sides = (
            label(tone="bad", wrap=True),
            label("", "small", "muted", wrap=True),
        )
        self._progress = QProgressBar(maximum=0)
        self._progress.setAccessibleName("Fighting it out")
        self._chart, self._deaths = CurveChart(), column()
        self._chart.picked.connect(lambda number: self._number.setText(str(number)))
        for figure in (self._chance, self._margin):
            figure.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._results = panel(
            column(
                (section("Victory by number of monsters", (self._chart, 1)), 1),
                section("Chance of falling", self._deaths),
                section("Left out of these fights", self._left_out),
                gap=GAP + TIGHT,
            )
        )
        against = row(label("How many", tone="muted"), self._number, self._progress, SPRING)
        top = row((against, 1), self._chance)
        self._progress.setFixedWidth(48)
        self._results.hide()
        self.setLayout(
            column(
                column(top, self._margin, gap=0),
                self._warning,
                self._sides,
                self._words,
                (self._results, 1_000),
                SPRING,
            )
        )

    @property
    def busy(self) -> bool:
        return self._soon.isActive() or self.worker.busy

    @property
    def number(self) -> int:
        """How many of the monster there are."""
        return self._number.meant or 1

    @number.setter
    def number(self, number: int) -> None:
        self._number.setText(str(number))

    def ask(self, question: Question | None) -> None:
        """Answer that, once the window has nothing else to do."""
        self._question = question
        if question is None:
            self._give_up("")
        else:
            self._soon.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._soon.start()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.worker.busy:
            self.worker.stop()
            self._asked = ()

    def _begin_again(self) -> None:
        """So that no answer about a secret monster lingers."""
        self._give_up("")
        self._soon.start()

    def _ready(self, people: Sequence[int], *, fresh: bool) -> list[Contender]:
        return self._controller.ask(
            lambda reader: contenders(reader, people, fresh=fresh, prepared=prepared_effects)
        )

    def _begin(self) -> None:
        question, rules = self._question, self._controller.rules
        if question is None or not self.isVisible():
            return
        try:
            number = self._number.value or 1
        except Refusal as refusal:
            self._give_up(str(refusal))
            return
        if not (party := self._ready(question.party, fresh=question.fresh)):
            self._give_up("Nobody is fit to fight it. The party comes from the Party tab.")
            return
        first = contender(question.monster, 1, rules)
        allies = [contender(block, many, rules) for block, many in question.allies]
        allies += self._ready(question.turncoats, fresh=question.fresh)
        asked = (number, first, allies, party, question.tactics, rules)
        if asked == self._asked:
            return
        if asked[1:] != self._asked[1:]:
            self._curve = None
        self._asked, self._party, self._tactics = asked, party, question.tactics
        self._progress.show()
        self._foes = [replace(first, number=number), *allies]
        charted = self._curve is not None
        self.worker.start(partial(_fight, party, self._foes, rules, self._tactics, charted))

    def _give_up(self, why: str) -> None:
        self.worker.stop()
        self._asked = ()
        self._words.setText(why)
        for words in (self._chance, self._margin, self._left_out, self._sides, self._warning):
            words.clear()
        self._warning.hide()
        self._chart.show_curve(None, 0)
        refill(self._deaths)
        self._results.hide()
        self._progress.hide()

    def _show_answer(self, answer: FightTally | Curve | Refusal) -> None:
        if isinstance(answer, Refusal):
            self._give_up(str(answer))
            return
        if isinstance(answer, FightTally):
            self._wins = answer.wins[0]
            self._show_tally(answer)
        else:
            self._curve = answer
        if self._curve:
            self._progress.hide()
            self._chart.show_curve(self._curve.knowing(self.number, self._wins), self.number)
            self._words.setText(f"{self._story} {story.even_in_words(self._curve)}")

    def _show_tally(self, tally: FightTally) -> None:
        self._chance.setText(percent(tally.wins[0]))
        self._margin.setText(f"chance of victory, ± {max(tally.margin, 0.001):.1%}")
        explain(self._chance, f"Of {tally.fights:,} fights. The margin is at 95%.")
        party, foes, rules = self._party, self._foes, self._controller.rules
        left_out = not_modelled([*foes, *party], rules, self._tactics)
        self._left_out.setText(story.left_out_in_words(left_out))
        # What is left out of the party's side could only help it, and a sure win needs no help.
        doubtful = left_out if tally.wins[0] < _SURE else not_modelled(foes, rules, self._tactics)
        self._warning.setText(story.warning(doubtful))
        self._warning.setVisible(bool(self._warning.text()))
        self._sides.setText(
            f"Party: {story.side_in_brief(party)}. Foes: {story.side_in_brief(foes)}."
        )
        self._story = story.story(tally, party, foes)
        self._words.setText(self._story)
        refill(self._deaths, self._fall_bars(tally.falls[0]))
        self._results.show()

    def _fall_bars(self, falls: Sequence[Mapping[Cause, float]]) -> QLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(GAP + TIGHT)
        grid.setVerticalSpacing(2)
        for place, (who, causes) in enumerate(zip(self._party, falls, strict=True)):
            chance = story.chance_of_falling(causes)
            name, figure = ElidedLabel(who.fighter.name, "small"), label(percent(chance), "small")
            figure.setAlignment(Qt.AlignmentFlag.AlignRight)
            figure.setFixedWidth(34)
            bar = Bar(chance, "bad")
            bar.setFixedWidth(56)
            line = row(
                (explain(name, _in_brief(who, causes, self._foes)), 1), bar, figure, gap=TIGHT
            )
            grid.addLayout(line, *divmod(place, self._columns))
        for place in range(self._columns):
            grid.setColumnStretch(place, 1)
        return grid


def _in_brief(who: Contender, causes: Mapping[Cause, float], foes: Sequence[Contender]) -> str:
    fighter, dice = who.fighter, who.hit_points
    hit_points = "hit points rolled afresh" if dice.count else f"{dice.plus} hp"
    gear = fighter.weapon.label.lower() + (" and shield" if fighter.shielded else "")
    gear = listing(attack.damage for attack in who.attacks if attack.damage) or gear
    likeliest = sorted(causes, key=lambda cause: -causes[cause])[:3]
    fates = (f"{percent(causes[one])} {story.cause_in_words(one, foes)}" for one in likeliest)
    return ". ".join([f"{fighter.name}: AC {fighter.guard}, {hit_points}, {gear}", *fates])
