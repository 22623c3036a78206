"""How holy, plain and cursed look, and are chosen, everywhere on the tab."""

from companion.rules.core.words import percent
from companion.rules.holy_water.rituals import Chances, Nature
from companion.ui.core.controller import Controller
from companion.ui.core.theme import Tone
from companion.ui.core.widgets.choices import DropDown
from companion.ui.core.widgets.marks import RealDice

TONES: dict[Nature, Tone] = {Nature.HOLY: "gold", Nature.PLAIN: "muted", Nature.CURSED: "bad"}


def in_words(chances: Chances) -> str:
    """Chances in words. 54% holy, 46% plain, 0% cursed."""
    return ", ".join(f"{percent(share)} {nature}" for nature, share in chances.items())


def nature_choice(name: str, value: Nature = Nature.HOLY) -> DropDown[Nature]:
    """A drop-down of holy, plain and cursed."""
    made = DropDown(name, [(nature, nature.capitalize()) for nature in Nature])
    made.value = value
    return made


class SecretDice(RealDice):
    """A box for real dice.

    For a roll that the players may not see: emptied and hidden while they watch.
    """

    def mind(self, controller: Controller, *, wanted: bool = True) -> None:
        if controller.watched or not wanted:
            self.value = None
        self.setVisible(wanted and not controller.watched)
