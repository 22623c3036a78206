"""A finished stat block."""

from collections.abc import Iterator

from PySide6.QtWidgets import QLayout, QWidget

from companion.exchange.monsters.stat_lines import facts, kind_of
from companion.rules.core.dice import d20_chance
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import percent
from companion.rules.gear.tables import show_move
from companion.rules.monsters.beasts import Beast
from companion.rules.monsters.standard import trait_in_words
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.monsters.xp import xp_for_monster
from companion.rules.party.prowess import MATRIX_COLUMNS, SAVE_NAMES
from companion.ui.core.theme import GAP, TIGHT
from companion.ui.core.widgets.figures import Figures, strip
from companion.ui.core.widgets.layout import SPRING, Piece, column, panel, refill, row
from companion.ui.core.widgets.text import ElidedLabel, hint, label

_NAMES = 76  # the width of a line's name


class StatCard(QWidget):
    """Shows a stat block."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[object, ...] = ()
        self._box = column(gap=GAP + TIGHT)
        self.setLayout(self._box)

    def show_block(
        self, block: StatBlock | None, rules: Rulebook, built: Beast | None = None
    ) -> None:
        """Fill the card. A `built` beast also shows how its hit dice add up."""
        if (block, rules, built) != self._shown:
            self._shown = block, rules, built
            refill(self._box, *(_pieces(block, rules, built) if block else ()), SPRING)


def _pieces(block: StatBlock, rules: Rulebook, built: Beast | None) -> Iterator[Piece]:
    yield column(
        ElidedLabel(block.name, "title"), ElidedLabel(kind_of(block), "small", "muted"), gap=0
    )
    yield strip("", _headline(block, rules, built), "figure")
    if built:
        steps = (
            row((ElidedLabel(why, "small", "muted"), 1), label(number, "small"))
            for why, number in built.working
        )
        total = row(label("Hit dice", "strong"), SPRING, label(str(block.hit_dice), "strong"))
        yield panel(column(*steps, total, gap=2, margin=GAP + 2), "well")
    worth = xp_for_monster(block, rules)
    told = [*facts(block, rules), ("XP", str(worth) if worth.value else "")]
    yield column(*(_line(name, words) for name, words in told if words), gap=TIGHT)
    attack = block.attack_row(rules)
    why = f"On the monsters' matrix, row {attack.hd_band}"
    yield strip(
        "To hit armour class",
        [_on_d20(str(ac), attack.needed(ac), why) for ac in MATRIX_COLUMNS],
    )
    saves = block.saves(rules)
    yield strip(
        "Saving throws",
        [_on_d20(name.label, saves[name.key].value, saves[name.key]) for name in rules[SAVE_NAMES]],
    )
    if block.traits:
        traits = (
            column(label(name, "strong", wrap=True), *([hint(words)] if words else []), gap=0)
            for name, words in ((t.name, trait_in_words(t, block, rules)) for t in block.traits)
        )
        yield column(label("Traits", "section"), *traits, gap=TIGHT)


def _on_d20(name: str, needed: int, why: object) -> tuple[str, str, str]:
    return name, str(needed).replace("-", "−"), f"{why}\n{percent(d20_chance(needed))} on a d20"


def _headline(block: StatBlock, rules: Rulebook, built: Beast | None) -> Figures:
    armour, holds = block.armour_class, "It stands on 2d6 at or under this"
    dice = block.dice(rules)
    return [
        ("Hit dice", str(block.hit_dice), f"{dice.formula}, and at least 1"),
        ("Avg. hp", f"{dice.average:,}", f"The average of {dice.formula}"),
        (
            "AC",
            str(armour).replace("-", "−"),
            f"{built.armour_class if built else armour}\nAscending: {19 - armour}",
        ),
        ("Move", show_move(block.move, rules), f"{block.move * 10} feet a turn underground"),
        ("Morale", str(block.morale or "–"), f"{built.morale}\n{holds}" if built else holds),
    ]


def _line(name: str, words: str) -> QLayout:
    caption = label(name, tone="muted")
    caption.setFixedWidth(_NAMES)
    return row(column(caption, SPRING, gap=0), (label(words, wrap=True), 1))
