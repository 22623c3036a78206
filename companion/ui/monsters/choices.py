"""Fields that several of the tab's pages use."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.campaign.monsters.bestiary import bestiary
from companion.campaign.party.people import PersonSummary
from companion.rules.monsters.beasts import size_in_words
from companion.rules.monsters.stat_block import SIZES, StatBlock
from companion.rules.tables.npcs import Calling, npc, npc_titles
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


class Someone(NamedTuple):
    """A person of the campaign, as a foe."""

    id: int


Foe = int | StatBlock | Calling | Someone  # a number is an id of the bestiary


class MonsterChoice(DropDown[Foe]):
    """A drop-down of any monster that the audience may know of, and of each class by level.

    Typing a name jumps to it.
    """

    def __init__(
        self, controller: Controller, block: StatBlock | None = None, name: str = "Monster"
    ) -> None:
        super().__init__(name)
        self._controller = controller
        self._guests: list[StatBlock] = []  # from a table's result, and in no bestiary
        self._people: Sequence[PersonSummary] = ()
        self._blocks: dict[Foe, StatBlock] = {}
        self.names: dict[Foe, str] = {}
        self.refresh()
        # Opens on one of the referee's own, or else on something ordinary.
        usual = sorted(
            controller.ask(bestiary), key=lambda e: (not e.own, e.block.hit_dice.dice != 1)
        )
        if block or usual:
            self.value = self.admit(block) if block else usual[0].id

    def refresh(self, people: Sequence[PersonSummary] = ()) -> None:
        """Offer the bestiary as it is now, and those people after it."""
        self._people = people
        self._blocks = {} if self._controller.watched else {one: one for one in self._guests}
        self._blocks |= {entry.id: entry.block for entry in self._controller.ask(bestiary)}
        self.names = {foe: block.name for foe, block in self._blocks.items()}
        self.names.update(npc_titles(self._controller.rules))
        self.names |= {Someone(one.id): one.name for one in people}
        self.offer(self.names.items())

    def admit(self, block: StatBlock) -> Foe:
        """The option for a stat block, which is added if there is none."""
        for foe, known in self._blocks.items():
            if known == block:
                return foe
        self._guests.append(block)
        self.refresh(self._people)
        return block

    def block_of(self, foe: Foe) -> StatBlock:
        return npc(foe, self._controller.rules) if isinstance(foe, Calling) else self._blocks[foe]

    @property
    def block(self) -> StatBlock:
        return self.block_of(self.value)
