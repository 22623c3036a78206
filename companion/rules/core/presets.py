"""The questions that a new campaign asks. Each answer stands for a preset, or for none."""

from collections.abc import Sequence
from typing import NamedTuple


class Answer(NamedTuple):
    """An answer, and a line on what it means. The default game's `preset` is empty."""

    preset: str
    label: str
    meaning: str


class Question(NamedTuple):
    """A question about the game. Its first answer is the default."""

    label: str
    answers: tuple[Answer, ...]

    def answer_in(self, presets: Sequence[str]) -> Answer:
        """The answer that those presets give. Of several, the last."""
        given = (
            one for preset in reversed(presets) for one in self.answers if one.preset == preset
        )
        return next(given, self.answers[0])


QUESTIONS = (
    Question(
        "Which game",
        (
            Answer(
                "",
                "The original game (1974)",
                "Four classes, d6 hit dice and weapons, and small bonuses for abilities.",
            ),
            Answer(
                "bx",
                "B/X, or Old-School Essentials",
                "Race as class, bonuses up to +3, dice by weapon, d8 monsters, kept hit points.",
            ),
        ),
    ),
    Question(
        "How XP is earned",
        (
            Answer(
                "",
                "By spending treasure",
                "Gold earns when it is spent, on anything. Monsters earn nothing.",
            ),
            Answer(
                "by-the-book",
                "By the book",
                "Treasure and monsters earn, on coming home. One level at once; drain is for good.",
            ),
            Answer(
                "pahvelorn",
                "By spending, as in the Vaults of Pahvelorn",
                "Gold earns when spent, and double on carousing, rites, research and the like.",
            ),
        ),
    ),
)
