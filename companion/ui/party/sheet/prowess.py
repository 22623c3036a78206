"""The numbers on a sheet that follow from class and level."""

from collections.abc import Iterator

from companion.campaign.party.sheet import Sheet
from companion.rules.core.dice import d20_chance, total_of
from companion.rules.core.words import percent, signed
from companion.rules.party.prowess import MATRIX_COLUMNS, SAVE_NAMES, SKILLS
from companion.ui.core.controller import Controller
from companion.ui.core.parts import SheetPart
from companion.ui.core.theme import GAP, TIGHT
from companion.ui.core.widgets.figures import Figures, strip
from companion.ui.core.widgets.layout import column, refill

_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th")


class Prowess(SheetPart):
    """The sheet's attacks, saves, skills and turning."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._shown: list[tuple[str, Figures]] = []
        self._box = column(gap=GAP + TIGHT)
        self.setLayout(self._box)

    def refresh(self, who: Sheet) -> None:
        sections = list(self._sections(who))
        if sections != self._shown:  # most actions change none of it
            self._shown = sections
            refill(self._box, *(strip(title, figures) for title, figures in sections))

    def _sections(self, who: Sheet) -> Iterator[tuple[str, Figures]]:
        def chance(needed: int) -> str:
            odds = f"{percent(d20_chance(needed - total_of(who.luck)))} on a d20"
            return ", with ".join([odds, *map(str, who.luck)])

        yield (
            "Saving throws",
            [
                (name.label, str(save.value), f"{name.covers}\n{save}\n{chance(save.value)}")
                for name in self.controller.rules[SAVE_NAMES]
                for save in [who.saves[name.key]]
            ],
        )
        yield (
            "To hit armour class",
            [
                (str(ac), str(needed), f"Combat rank {who.rank}\n{chance(needed)}")
                for ac in MATRIX_COLUMNS
                for needed in [who.attack.needed(ac)]
            ],
        )
        bonuses = {"Melee": who.melee_bonus, "Missiles": who.missile_bonus}
        if any(bonus.value for bonus in bonuses.values()):
            figures = [(name, signed(bonus.value), bonus) for name, bonus in bonuses.items()]
            yield "Added to hit", figures
        if who.skills:
            yield (
                "Thief skills",
                [
                    (short, f"{skill.value}%", f"{SKILLS[key]}: {skill}")
                    for short, (key, skill) in zip(
                        ("Locks", "Traps", "Pockets", "Sneak", "Hide", "Climb"),
                        who.skills.items(),
                        strict=True,
                    )
                ],
            )
        for standing in who.standings:
            if standing.spell_slots:
                why = f"{standing.character_class.label}, level {standing.level}"
                slots = zip(_ORDINALS, standing.spell_slots, strict=False)
                yield "Spells a day", [(name, str(number), why) for name, number in slots]
        if turns := [(undead, entry) for undead, entry in who.turning.items() if entry != "N"]:
            why = "The 2d6 needed. T turns and D destroys, with no roll."
            yield "Turning undead", [(undead, entry, f"{undead}\n{why}") for undead, entry in turns]
