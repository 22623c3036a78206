"""What an action did, or would do, in words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.events import Overridden, Section
from companion.campaign.core.reader import Audience
from companion.rules.core.money import show_xp_change
from companion.store.core.ledger import AccountKind

T_co = TypeVar("T_co", covariant=True)

MOST_ANNOUNCED = 3


@dataclass(frozen=True)
class Outcome(Generic[T_co]):
    """The value that an action returned, and what it booked."""

    value: T_co
    _lines: tuple[ChronicleLine, ...]
    _said: Mapping[Audience, str]
    changed: bool = False  # whether there is anything to undo

    def lines(self, audience: Audience = Audience.REFEREE) -> list[ChronicleLine]:
        """The lines that it booked, as that audience may see them."""
        referee = audience is Audience.REFEREE
        return [line for line in self._lines if referee or not line.event.secret]

    def name(self, audience: Audience = Audience.REFEREE) -> str:
        """What the step is called in the Undo menu."""
        deeds = (line for line in self.lines(audience) if not isinstance(line.event, Overridden))
        return self._said.get(audience) or next((line.words for line in deeds), "")

    def headline(self, audience: Audience = Audience.REFEREE) -> str:
        """The step and its news, for the status line.

        "Ysolde spends 350 gp → +330 XP. Ysolde reaches level 2: Warrior."
        """
        name, lines = self.name(audience), self.lines(audience)
        earning = (line for line in lines if line.event.section is not Section.ARRIVALS)
        xp = sum(
            n
            for line in earning
            for account, n in line.context.moves
            if account.kind is AccountKind.XP
        )
        latest = {line.event.topic or line.id: line for line in lines if line.event.announced}
        news = [line.words for line in latest.values() if line.words != name]
        if len(news) > MOST_ANNOUNCED:
            news[MOST_ANNOUNCED:] = [f"And {len(news) - MOST_ANNOUNCED} more"]
        first = f"{name} → {show_xp_change(xp)}" if xp and "XP" not in name else name
        return " ".join(f"{sentence.rstrip('.')}." for sentence in [first, *news] if sentence)
