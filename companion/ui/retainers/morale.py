"""Morale for everyone on the expedition at once."""

from collections.abc import Collection
from fractions import Fraction

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from companion.campaign.core.outcome import Outcome
from companion.campaign.core.tx import Action
from companion.campaign.retainers import morale
from companion.campaign.retainers.morale import Danger
from companion.campaign.retainers.roster import Retainer, all_retainers
from companion.refusal import Refusal
from companion.rules.core.words import percent
from companion.rules.party.whereabouts import ACTIVE, Status
from companion.rules.retainers.loyalty import MOST_SWAY, Behaviour, Morale
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT, Tone
from companion.ui.core.widgets.actions import ActionBar, Dialog, Field
from companion.ui.core.widgets.choices import DropDown, Tick
from companion.ui.core.widgets.fields import NumberField, TextField
from companion.ui.core.widgets.layout import SPRING, column, panel, row, scrolling
from companion.ui.core.widgets.marks import Bar, RealDice, SecretPill
from companion.ui.core.widgets.text import button, explain, label, set_tone

BEHAVIOURS: dict[Behaviour, tuple[str, Tone]] = {
    Behaviour.FLEES: ("Flees or refuses", "bad"),
    Behaviour.FOLLOWS: ("Follows orders", "gold"),
    Behaviour.EAGER: ("Obeys eagerly", "good"),
}
_PILL, _CHANCE, _DICE, _RESULT, _LINE, _MOST_LINES = 176, 92, 96, 112, 38, 8


def in_36ths(chance: Fraction) -> str:
    """A chance on 2d6, in words."""
    return f"{chance * 36} in 36"


def dice_of(outcome: Outcome[object], controller: Controller, retainer_id: int) -> str:
    """What a check showed. Nothing, while players are watching."""
    lines = outcome.lines(controller.audience)
    return "".join(line.dice for line in lines if retainer_id in line.context.people)


def _fixed(widget: QWidget, width: int) -> QWidget:
    widget.setFixedWidth(width)
    return widget


class _MoraleLine(QWidget):
    """One retainer. The players' has no odds in it."""

    changed = Signal()

    def __init__(self, one: Retainer, ticked: bool) -> None:
        super().__init__()
        self.id = one.id
        self.tick, self.dice = Tick(one.label, ticked), RealDice(f"Real dice for {one.name}", "2d6")
        self.tick.setMinimumWidth(120)
        self._result = label(look="strong")
        self._pill = SecretPill()
        self._chances = {way: (Bar(tone=tone), label()) for way, (_, tone) in BEHAVIOURS.items()}
        secrets = [_fixed(panel(row(self._pill, SPRING)), _PILL)]
        for bar, figure in self._chances.values():
            secrets.append(_fixed(panel(row((bar, 1), _fixed(figure, 40), gap=TIGHT + 2)), _CHANCE))
        shown = secrets if one.secrets else []
        self.setLayout(
            row((self.tick, 1), *shown, _fixed(self.dice, _DICE), _fixed(self._result, _RESULT))
        )
        self._secrets = secrets  # or Qt would delete those that are not laid out
        self.tick.changed.connect(self.changed)
        self.dice.changed.connect(self.changed)

    def show_odds(self, now: Morale) -> None:
        reasons = "\n".join([str(now.score), *map(str, now.modifiers)])
        self._pill.show_secret(str(now), reasons)
        for way, chance in now.odds.items():
            bar, figure = self._chances[way]
            bar.show_share(float(chance))
            explain(figure, in_36ths(chance)).setText(percent(chance))

    def show_result(self, behaviour: Behaviour | None, dice: str) -> None:
        words, tone = BEHAVIOURS[behaviour] if behaviour else ("", "text")
        explain(self._result, dice).setText(words)
        set_tone(self._result, tone)
        self.dice.value = None


def _at_hand(retainers: list[Retainer]) -> list[Retainer]:
    """The retainers to check. Those on the expedition. If nobody is out, those who would go."""
    return [one for one in retainers if one.status is Status.ADVENTURING] or [
        one for one in retainers if one.terms.comes_along and one.status is Status.IN_TOWN
    ]


class MoraleDialog(Dialog):
    """The dialog that checks morale.

    It stays open, for the results to be read and for the next check.
    """

    def __init__(self, controller: Controller, parent: QWidget, only: Collection[int] = ()) -> None:
        self._controller = controller
        retainers, heroes = controller.ask(
            lambda reader: (all_retainers(reader), morale.heroes(reader))
        )
        retainers = [one for one in retainers if one.status in ACTIVE or one.id in only]
        out = [one for one in retainers if one.id in only] or _at_hand(retainers)
        self._lines = [
            _MoraleLine(one, one in out) for one in sorted(retainers, key=lambda r: r not in out)
        ]
        leaders = [(None, "No hero"), *((who.id, who.name) for who in heroes)]
        self._leader = DropDown[int | None]("Led in combat by", leaders).fitted()
        explain(self._leader, "A fighter of 4th level or more raises their morale.")
        self._situation = NumberField("Modifier", None, -MOST_SWAY, MOST_SWAY, "0")
        self._occasion = TextField("Occasion", hint="For the summary: when the roof falls in")
        danger = row((self._occasion, 1), label("Led in combat by", tone="muted"), self._leader)
        heads = row(SPRING)
        if not controller.watched:
            danger.addLayout(row(label("Modifier", tone="muted"), self._situation))
            for name in ("Flees", "Follows", "Eager"):
                heads.addWidget(_fixed(label(name, "section"), _CHANCE))
        heads.addWidget(_fixed(label(), _DICE + GAP + _RESULT))
        listed = scrolling(column(heads, *self._lines, SPRING, gap=TIGHT))
        listed.setFixedHeight(min(len(self._lines), _MOST_LINES) * _LINE + 24)
        super().__init__(
            parent, "Check morale", danger, listed, width=640 if controller.watched else 960
        )

        idle = "Tick those who check." if retainers else "No retainer is at hand."
        fields: list[Field] = [self._occasion, self._leader, self._situation, *self._lines]
        self._bar = ActionBar(controller, "Roll", self._plan, fields, idle)
        self._bar.previewed.connect(self._show_odds)
        self._bar.done.connect(self._show_results)
        self.body.addLayout(row((self._bar, 1), button("Close", self.reject)))

    @property
    def _danger(self) -> Danger:
        return Danger(self._leader.value, self._situation.value or 0, self._occasion.value)

    def _plan(self) -> Action[object] | None:
        typed = {line.id: line.dice.value for line in self._lines if line.tick.value}
        danger = self._danger
        return (lambda tx: morale.check_morale(tx, list(typed), danger, typed)) if typed else None

    def _show_odds(self) -> None:
        try:
            danger = self._danger
            odds = self._controller.ask(
                lambda reader: [morale.morale_of(reader, line.id, danger) for line in self._lines]
            )
        except Refusal:  # the bar says what is wrong with the fields
            return
        for line, now in zip(self._lines, odds, strict=True):
            if now:
                line.show_odds(now)

    def _show_results(self, outcome: Outcome[dict[int, Behaviour]]) -> None:
        for line in self._lines:
            line.show_result(
                outcome.value.get(line.id), dice_of(outcome, self._controller, line.id)
            )
