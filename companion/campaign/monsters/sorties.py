"""Patrols, responses and expeditions, drawn from a lair's pool."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.campaign.core.clock import LONGEST_ADVANCE
from companion.campaign.core.due import Due
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.tx import Tx
from companion.campaign.monsters.lairs import at_home
from companion.refusal import Refusal
from companion.rules.core.calendar import DAY, Time
from companion.rules.core.dice import Roll
from companion.rules.monsters.lairs import Errand, most_sent
from companion.store.monsters import Lair, Sortie

_RULES = {
    Errand.RESPONSE: "A response is at most a third of the force",
    Errand.EXPEDITION: "An expedition leaves at least a fifth at home",
}


@dataclass(frozen=True)
class SentOut(Event, kind="sortie_sent", section=Section.MONSTERS, secret=True, announced=True):
    lair: str
    errand: str
    number: int

    def words(self, context: EventContext) -> str:
        article = "an" if self.errand == Errand.EXPEDITION else "a"
        return f"{self.lair} sends out {article} {self.errand} of {self.number:,}"


@dataclass(frozen=True)
class CameHome(Event, kind="sortie_home", section=Section.BOOKS, secret=True):
    lair: str
    errand: str
    number: int

    def words(self, context: EventContext) -> str:
        return f"The {self.errand} of {self.number:,} comes home to {self.lair}"


def send_patrol(
    tx: Tx, lair_id: int, dice: int = 1, days: int = 0, typed: int | None = None
) -> int:
    """Send out a patrol. So many d6, or all who are at home if those are fewer."""
    lair, roll = tx.get(Lair, lair_id), tx.roll(f"{dice}d6", typed=typed)
    tx.say(f"{lair.name} sends out {dice}d6 on patrol", secret=True)
    return _send(tx, lair, Errand.PATROL, min(roll.total, _home(tx, lair)), days, roll)


def send_out(tx: Tx, lair_id: int, errand: Errand, number: int, days: int = 0) -> int:
    """Send out a response or an expedition.

    With no `days`, they are out until the referee brings them home.
    """
    lair = tx.get(Lair, lair_id)
    home = _home(tx, lair)
    if not 1 <= number <= home:
        raise Refusal(f"{lair.name} can send from 1 to the {home:,} at home.")
    most = most_sent(errand, lair.strength, home)
    tx.require(number <= most, f"{_RULES.get(errand)}: here, {most:,} may go.")
    return _send(tx, lair, errand, number, days)


def _home(tx: Tx, lair: Lair) -> int:
    if not (home := at_home(tx, lair)):
        raise Refusal(f"{lair.name} has nobody at home to send.")
    return home


def _send(tx: Tx, lair: Lair, errand: Errand, number: int, days: int, *rolls: Roll) -> int:
    if not 0 <= days <= LONGEST_ADVANCE:
        raise Refusal(f"They can be out for up to {LONGEST_ADVANCE:,} days.")
    tx.log(SentOut(lair.name, errand, number), rolls=rolls)
    back_at = tx.now + days * DAY if days else None
    return tx.add(Sortie(lair_id=lair.id, errand=errand.value, number=number, back_at=back_at)).id


def come_home(tx: Tx, sortie_id: int) -> None:
    """Bring a sortie home now."""
    return_to_lair(tx, tx.get(Sortie, sortie_id))


def return_to_lair(tx: Tx, band: Sortie) -> None:
    """End a sortie."""
    tx.log(CameHome(tx.get(Lair, band.lair_id).name, band.errand, band.number))
    band.back_at = None
    tx.delete(band)


def returns_due(reader: Reader, by: Time) -> Iterator[Due]:
    """When sorties will come home."""
    for band in reader.rows(Sortie, "back_at <= ?", by):
        words = f"The {band.errand} from {reader.get(Lair, band.lair_id).name} comes home"
        place = Place("monsters", "lairs", band.lair_id)
        yield Due(band.back_at or 0, words, place, secret=True, routine=True)
