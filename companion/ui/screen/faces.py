"""A field for several real dice."""

from companion.refusal import Refusal
from companion.rules.core.words import quoted
from companion.ui.core.widgets.fields import TypedField
from companion.ui.core.widgets.text import explain


def _read(text: str) -> tuple[int, ...]:
    faces = text.replace(",", " ").split()
    if not all(face.isdecimal() and len(face) <= 4 for face in faces):
        raise Refusal(f"{quoted(text)} is not a list of numbers. Try 4 2 1.")
    return tuple(map(int, faces))


class Faces(TypedField[tuple[int, ...]]):
    """A field for what several real dice showed."""

    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__(name, (), _read, lambda faces: " ".join(map(str, faces)), hint)
        explain(self, "One number for each, with spaces between. Any that are missing are rolled.")
