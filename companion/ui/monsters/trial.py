"""One monster, in some number, against the party: asked here, and answered off this thread."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QProgressBar, QWidget

from companion.campaign.monsters.proving import contenders
from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count, listing, percent
from companion.rules.monsters import proving
from companion.rules.monsters.matchup import MOST_ON_A_SIDE, FightTally
from companion.rules.monsters.proving import Contender, Curve, Watch
from companion.rules.monsters.stat_block import StatBlock
from companion.ui.core.controller import Controller, bugs_reported
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.fields import NumberField
from companion.ui.core.widgets.layout import SPRING, column, panel, refill, row, section
from companion.ui.core.widgets.marks import Bar
from companion.ui.core.widgets.text import ElidedLabel, explain, hint, label
from companion.ui.monsters.curve import CurveChart
from companion.ui.monsters.worker import Worker


def _fight(
    party: Sequence[Contender], foes: Contender, rules: Rulebook, charted: bool, watch: Watch
) -> Iterator[FightTally | Curve]:
    fight = proving.matchup(party, [foes], rules)
    yield proving.prove(fight, watch)
    if not charted:
        yield proving.curve(fight, watch)


class Trial(QWidget):
    """Shows the party's chances against a monster.

    The last answer stays up until the next one comes, unless there is no longer a question.
    """

    def __init__(self, controller: Controller, columns: int = 2) -> None:
        super().__init__()
        self._controller, self._columns = controller, columns
        self._party: list[Contender] = []
        self._block: StatBlock | None = None
        self._asked: tuple[object, ...] = ()
        self._curve: Curve | None = None
        self.worker = Worker(self)
        self.worker.answered.connect(self._show_answer)
        controller.audience_changed.connect(self._begin_again)
        self._number = NumberField("How many", 1, 1, MOST_ON_A_SIDE)
        self._number.changed.connect(self._ask)
        self._chance, self._margin = (
            label(look="figure", tone="accent"),
            label("", "small", "muted"),
        )
        self._chance.setAccessibleName("Chance of victory")
        self._words, self._left_out = hint(), label("", "small", "muted", wrap=True)
        self._progress = QProgressBar(maximum=0)
        self._progress.setAccessibleName("Fighting it out")
        self._chart, self._deaths = CurveChart(), column()
        self._chart.picked.connect(lambda number: self._number.setText(str(number)))
        for figure in (self._chance, self._margin):
            figure.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._results = panel(
            column(
                (section("Victory by number of monsters", (self._chart, 1)), 1),
                section("Chance of dying", self._deaths),
                section("Not modelled", self._left_out),
                gap=GAP + TIGHT,
            )
        )
        against = row(label("How many", tone="muted"), self._number, self._progress, SPRING)
        top = row((against, 1), column(self._chance, self._margin, gap=0))
        self._progress.setFixedWidth(48)
        self.setLayout(column(top, self._words, (self._results, 1_000), SPRING))

    def send(self, people: Sequence[int], *, fresh: bool = False) -> None:
        """Who is to fight, from the next `face` on."""
        self._party = self._controller.ask(lambda reader: contenders(reader, people, fresh=fresh))

    def face(self, block: StatBlock | None) -> None:
        self._block = block
        self._ask()

    @bugs_reported()
    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.worker.busy:
            self.worker.stop()
            self._asked = ()

    def _begin_again(self) -> None:
        """So that no answer about a secret monster lingers."""
        self._give_up("")
        self._ask()

    def _ask(self) -> None:
        rules = self._controller.rules
        try:
            number = self._number.value or 1
        except Refusal as refusal:
            self._give_up(str(refusal))
            return
        if self._block is None:
            self._give_up("")
            return
        if not self._party:
            self._give_up("Nobody is fit to fight it. The party comes from the Party tab.")
            return
        self._left_out.setText(_sentence(listing(proving.not_modelled(self._block, rules))))
        # Its name changes nothing, so typing one asks nothing new.
        foes = proving.monsters(replace(self._block, name=""), 1, rules)
        asked = (number, foes, self._party, rules)
        if asked == self._asked or not self.isVisible():
            return
        if asked[1:] != self._asked[1:]:
            self._curve = None
        self._asked = asked
        self._progress.show()
        foes = replace(foes, number=number)
        self.worker.start(partial(_fight, self._party, foes, rules, self._curve is not None))

    def _give_up(self, why: str) -> None:
        self.worker.stop()
        self._asked = ()
        self._words.setText(why)
        for words in (self._chance, self._margin, self._left_out):
            words.clear()
        self._chart.show_curve(None, 0)
        refill(self._deaths)
        self._results.hide()
        self._progress.hide()

    def _show_answer(self, answer: FightTally | Curve | Refusal) -> None:
        if isinstance(answer, Refusal):
            self._give_up(str(answer))
            return
        if isinstance(answer, FightTally):
            self._show_tally(answer)
        else:
            self._curve = answer
        if self._curve:
            self._progress.hide()
            self._chart.show_curve(self._curve, self._number.value or 1)
            self._words.setText(f"{self._length} {_even_in_words(self._curve)}")

    def _show_tally(self, tally: FightTally) -> None:
        self._chance.setText(percent(tally.wins[0]))
        self._margin.setText(f"chance of victory, ± {max(tally.margin, 0.001):.1%}")
        explain(self._chance, f"Of {tally.fights:,} fights to the death. The margin is at 95%.")
        draws = f" {percent(tally.draws)} are drawn." if tally.draws >= 0.01 else ""
        self._length = f"A fight averages {tally.rounds:,.1f} rounds.{draws}"
        if not tally.rounds:
            self._length = "Neither side can hurt the other."
        self._words.setText(self._length)
        refill(self._deaths, self._death_bars(tally.deaths[0]))
        self._results.show()

    def _death_bars(self, deaths: Sequence[float]) -> QLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(WIDE)
        grid.setVerticalSpacing(2)
        for place, (who, chance) in enumerate(zip(self._party, deaths, strict=True)):
            name, figure = ElidedLabel(who.fighter.name, "small"), label(percent(chance), "small")
            figure.setAlignment(Qt.AlignmentFlag.AlignRight)
            figure.setFixedWidth(34)
            bar = Bar(chance, "bad")
            bar.setFixedWidth(22 * self._columns)
            line = row((explain(name, _in_brief(who)), 1), bar, figure, gap=TIGHT)
            grid.addLayout(line, *divmod(place, self._columns))
        for place in range(self._columns):
            grid.setColumnStretch(place, 1)
        return grid


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def _even_in_words(curve: Curve) -> str:
    if curve.even:
        return f"The most even fight is against {curve.even:,}."
    if max(curve.chances.values()) < 0.5:
        return "They are unlikely to beat even one."
    return f"{count(max(curve.chances), 'monster')} would not be enough."


def _in_brief(who: Contender) -> str:
    fighter, dice = who.fighter, who.hit_points
    hit_points = "hit points rolled afresh" if dice.count else f"{dice.plus} hp"
    gear = fighter.weapon.label.lower() + (" and shield" if fighter.shielded else "")
    gear = listing(attack.damage for attack in who.attacks if attack.damage) or gear
    return f"{fighter.name}: AC {fighter.guard}, {hit_points}, {gear}"
