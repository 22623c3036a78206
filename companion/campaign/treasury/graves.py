"""The dead as the referee reads of them: how they died, and what waits for an heir."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.due import Due
from companion.campaign.core.events import Event
from companion.campaign.core.reader import Place, Reader
from companion.campaign.party.whereabouts import Died, death_of
from companion.campaign.treasury import items
from companion.campaign.treasury.debts import debt_views
from companion.campaign.treasury.deposits import savings
from companion.campaign.treasury.estates import (
    EstateSettled,
    Raised,
    leaves_anything,
    legacies,
    settlements,
)
from companion.rules.core.calendar import Time
from companion.rules.core.money import show_gp
from companion.rules.core.words import listing
from companion.rules.treasury.experience import earns_by_spending
from companion.store.core.row import as_list
from companion.store.treasury.reports import DEATHS


@dataclass(frozen=True)
class Grave:
    """Someone dead, with their death and their estate."""

    id: int
    name: str
    death: ChronicleLine | None
    settled: ChronicleLine | None
    leaves: list[str]

    @property
    def epitaph(self) -> str:
        if not self.death or not isinstance(died := self.death.event, Died):
            return "Dead"
        return f"Died {self.death.day}" + (died.cause and f": {died.cause}")

    @property
    def state(self) -> str:
        if self.leaves:
            return "Waiting for an heir"
        if not self.settled or not isinstance(settled := self.settled.event, EstateSettled):
            return "Left nothing"
        if settled.heir is None:
            return "Unclaimed"
        return f"Left to {self.settled.context.name(settled.heir) if settled.heir else 'the fund'}"


def _deaths(reader: Reader, *unless: type[Event]) -> list[tuple[int, str, int]]:
    """Who died and when, the latest first, `unless` one of those events has followed."""
    return reader.report(DEATHS, Died.kind, as_list(event.kind for event in unless)).fetchall()


def the_dead(reader: Reader) -> list[int]:
    """Everyone who is dead, the latest first."""
    return [person_id for person_id, _, _ in _deaths(reader, Raised)]


def bequests(reader: Reader, person_id: int) -> list[ChronicleLine]:
    """Each settlement of their estate, with what followed from it."""
    return [
        line
        for settled in settlements(reader, person_id)
        for line in (settled, *chronicle.caused_by(reader, settled.id))
        if not line.event.secret
    ]


def grave(reader: Reader, person_id: int) -> Grave:
    """How someone died, and what they leave."""
    died = death_of(reader, person_id)
    death = chronicle.lines(reader, [died])[0] if died else None
    settled = next(iter(settlements(reader, person_id)), None)
    purse = reader.purse(person_id)
    coins = {"recovered": purse.recovered, "ordinary": purse.ordinary}
    coins = coins if earns_by_spending(reader.rules) else {"in money": purse.total}
    leaves = [
        listing(f"{show_gp(amount)} {kind}" for kind, amount in coins.items() if amount),
        *(
            f"{show_gp(one.amount)} banked toward {one.purpose}"
            for one in savings(reader, person_id)
        ),
        ", ".join(item.label for item in items.owned_by(reader, person_id)),
        *(owing.words for owing in debt_views(reader, person_id)),
    ]
    leaves += [] if settled else legacies(reader, person_id)
    return Grave(person_id, reader.name(person_id), death, settled, list(filter(None, leaves)))


def estates_due(reader: Reader, by: Time) -> Iterator[Due]:
    """The estates that wait for an heir."""
    for person_id, name, at in _deaths(reader, Raised, EstateSettled):
        if leaves_anything(reader, person_id) or legacies(reader, person_id):
            yield Due(
                at, f"{name}'s estate is to be settled", Place("treasury", "estates", person_id)
            )
