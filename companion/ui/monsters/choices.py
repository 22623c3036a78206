"""Fields that several of the tab's pages use."""

from companion.campaign.monsters.bestiary import BestiaryEntry, bestiary
from companion.rules.monsters.beasts import size_in_words
from companion.rules.monsters.stat_block import SIZES
from companion.ui.core.controller import Controller
from companion.ui.core.widgets.choices import DropDown

_TIMES = (2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20)


class SizeChoice(DropDown[str]):
    """A drop-down of sizes."""

    def __init__(self) -> None:
        super().__init__("Size")
        self.show_size("human")

    def show_size(self, size: str) -> None:
        sizes = dict.fromkeys([*SIZES, *(f"{times}x" for times in _TIMES), size])
        self.offer((one, size_in_words(one)) for one in sizes)
        self.value = size


class MonsterChoice(DropDown[int]):
    """A drop-down of monsters.

    Any monster that the audience may know of. Typing a name jumps to it.
    """

    def __init__(self, controller: Controller, monster_id: int | None = None) -> None:
        super().__init__("Monster")
        self._controller = controller
        self.entries: dict[int, BestiaryEntry] = {}
        self.refresh()
        # Opens on one of the referee's own, or else on something ordinary.
        usual = sorted(self.entries.values(), key=lambda e: (not e.own, e.block.hit_dice.dice != 1))
        if usual:
            self.value = monster_id or usual[0].id

    def refresh(self) -> None:
        self.entries = {entry.id: entry for entry in self._controller.ask(bestiary)}
        self.offer((entry.id, entry.block.name) for entry in self.entries.values())

    @property
    def entry(self) -> BestiaryEntry:
        return self.entries[self.value]
