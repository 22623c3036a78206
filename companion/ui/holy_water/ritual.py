"""The next ritual: who, over what, at what cost, and with what odds."""

from functools import partial

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Action
from companion.campaign.holy_water import rituals
from companion.campaign.holy_water.shrines import ShrinePage, standing_shrine
from companion.campaign.party.people import everyone
from companion.campaign.treasury.outlets import Outlay, save_for
from companion.refusal import Refusal
from companion.rules.core.calendar import Time
from companion.rules.core.words import count
from companion.rules.holy_water.rituals import MOST_VIALS, PARTS, Nature, Rite, lacking
from companion.rules.treasury.experience import EXPENSES, OUTLETS
from companion.ui.core.controller import Controller
from companion.ui.core.theme import GAP, TIGHT, WIDE
from companion.ui.core.widgets.actions import ActionBar, fields_in
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.fields import AmountField, NumberField
from companion.ui.core.widgets.layout import Card, column, panel, row
from companion.ui.core.widgets.marks import Odds, RealDice
from companion.ui.core.widgets.people import options
from companion.ui.core.widgets.text import ElidedLabel, label, set_tone
from companion.ui.core.widgets.widths import narrow
from companion.ui.holy_water.natures import TONES, SecretDice

_RITES = {
    Rite.LAND: "Sanctify the land",
    Rite.ALTAR: "Sanctify the altar",
    Rite.FONT: "Sanctify the font",
    Rite.WATER: "A batch of water",
    Rite.CONTAINERS: "A load of containers",
}
_RESULTS = {Nature.HOLY: "Sanctifies", Nature.PLAIN: "No effect", Nature.CURSED: "Curses"}
_WIDEST = 820  # pixels


class RitualCard(Card):
    """The form for the next ritual."""

    def __init__(self, controller: Controller) -> None:
        super().__init__("")
        self._controller = controller
        self._shrine: ShrinePage | None = None
        self._cleric: DropDown[int] = DropDown("Cleric")
        self._rite = DropDown("Ritual", _RITES.items())
        self._vials = NumberField("Vials", None, 1, MOST_VIALS)
        self._vials.setFixedWidth(104)
        self._cost = AmountField(controller, "Cost", hint="no cost")
        self._dice = SecretDice(hint="2d6")
        self._payer: DropDown[int | None] = DropDown("Paid by")
        self._outlet: DropDown[str] = DropDown("Kind of spending")
        self._save, self._save_dice = Odds(), RealDice("Real dice for the save", "d20 to save")
        paying = row(label("Paid by", tone="muted"), (self._payer, 2), label("as", tone="muted"))
        self._paying = panel(row((paying, 3), (self._outlet, 2), (self._save, 5), self._save_dice))
        self._why = ElidedLabel()
        self._odds = {nature: Odds(tone=TONES[nature]) for nature in Nature}
        choices = row(
            (self._cleric, 1), (self._rite.fitted(), 0), self._vials, self._cost, self._dice
        )
        odds = row(*((one, 1) for one in self._odds.values()), gap=3 * WIDE)
        why = column(self._why, odds, gap=TIGHT)
        self.body.addLayout(narrow(choices, self._paying, why, gap=GAP, most=_WIDEST))
        for field in (self._cleric, self._rite, self._cost, self._payer, self._outlet):
            field.changed.connect(self._show_odds)
        self._bar = ActionBar(controller, "Perform the ritual", self._plan, fields_in(self))
        self._bar.idle = "Only a cleric can sanctify anything, and the party has none."
        self._bar.done.connect(self._clear)
        self.body.addWidget(self._bar)

    def show_shrine(self, shrine: ShrinePage | None) -> None:
        was, self._shrine = self._shrine, shrine
        self._dice.mind(self._controller)
        if shrine is None:
            return
        if not was or (was.id, was.believed.parts) != (shrine.id, shrine.believed.parts):
            self._rite.value = next(iter(lacking(shrine.believed.parts)), Rite.WATER)
        clerics, people = self._controller.ask(
            lambda reader: (rituals.clerics(reader), everyone(reader))
        )
        self._cleric.offer(options(clerics))
        self._payer.offer([(None, "The cleric"), *options(people)])
        outlets = self._controller.rules[OUTLETS]
        self._outlet.offer(
            (one.key, one.label) for one in outlets if one.key in (EXPENSES, "rites")
        )
        self._show_odds()
        self._bar.refresh()

    def pick(self, rite: Rite) -> None:
        self._rite.value = rite
        self._rite.changed.emit()

    def _today(self, reader: Reader) -> Time:
        return self._controller.backdate.at if self._controller.backdate else reader.now

    def _outlay(self) -> Outlay | None:
        if not (cost := self._cost.value):
            return None
        payer = self._payer.value or self._cleric.value
        return Outlay(payer, self._outlet.value, cost, typed_save=self._save_dice.value)

    def _show_odds(self) -> None:
        rite, able = self._rite.value, bool(self._shrine and self._cleric.count())
        self._vials.setVisible(rite not in PARTS)
        for widget in (self._why, *self._odds.values()):
            widget.setVisible(able)
        self._show_cost()
        if not self._shrine or not able:
            return
        shrine_id, cleric_id = self._shrine.id, self._cleric.value

        def look(reader: Reader) -> tuple[rituals.NextRoll, int]:
            at = self._today(reader)
            usual = rituals.usual_vials(reader, standing_shrine(reader, shrine_id), rite, at)
            return rituals.next_roll(reader, shrine_id, cleric_id, at), usual

        prospect, usual = self._controller.ask(look)
        self._vials.setPlaceholderText(count(usual, "vial" if rite is Rite.WATER else "container"))
        luck = [str(modifier) for modifier in prospect.modifiers if modifier.amount < 0]
        self._why.setText(". ".join([prospect.why, *luck]) + ".")
        set_tone(self._why, "text" if prospect.bonus else "accent")
        reasons = ", ".join(["2d6", *map(str, prospect.modifiers)])
        for nature, odds in self._odds.items():
            odds.show_odds(_RESULTS[nature], prospect.chances[nature], reasons)

    def _show_cost(self) -> None:
        try:
            outlay = self._outlay()
        except Refusal:  # the bar says why
            return
        save = outlay and self._controller.ask(partial(save_for, outlay=outlay))
        self._paying.setVisible(outlay is not None)
        self._save.setVisible(bool(save))
        self._save_dice.setVisible(bool(save))
        if save:
            self._save.show_odds(save.words, save.chance, save.reasons)

    def _plan(self) -> Action[object] | None:
        if not self._shrine or not self._cleric.count():
            return None
        return partial(
            rituals.perform_ritual,
            shrine_id=self._shrine.id,
            cleric_id=self._cleric.value,
            rite=self._rite.value,
            vials=self._vials.value,
            cost=self._outlay(),
            typed=self._dice.value,
        )

    def _clear(self) -> None:
        self._vials.value = self._cost.value = self._dice.value = self._save_dice.value = None
        self._show_odds()
