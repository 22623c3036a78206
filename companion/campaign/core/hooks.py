"""How a subject calls the subjects above it, which it may not import.

The lower subject declares a `Hook` and calls `reader.subscribers(hook)`. Who subscribes, and in
which order, is listed in `campaign/wiring.py` and nowhere else.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Hook(Generic[T]):
    """The name of a list of subscribers, each of type `T`."""

    def to(self, *subscribers: T) -> tuple["Hook[Any]", Sequence[Any]]:
        """An entry of the wiring, whose subscribers mypy checks."""
        return self, subscribers


Wiring = Callable[[Hook[Any]], Sequence[Any]]  # gives a hook's subscribers
