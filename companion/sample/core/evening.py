"""What every scene of the sample is given."""

from dataclasses import dataclass, field

from companion.campaign.core.tx import Tx
from companion.campaign.party.people import everyone
from companion.rules.party.whereabouts import Status
from companion.sample.core.tales import Tale, tale_of
from companion.store.party import Role


@dataclass
class Evening:
    """Where the sample has got to. Scenes draw their chances from `tx.rng`."""

    number: int  # 0 at the founding
    last: int
    party: list[int] = field(default_factory=list)  # the characters who came, then followers

    @property
    def tale(self) -> Tale:
        return tale_of(self.number)


def in_town(tx: Tx, role: Role = Role.CHARACTER) -> list[int]:
    """The ids of the people in town."""
    return [person.id for person in everyone(tx, role) if person.status is Status.IN_TOWN]


def named(tx: Tx, name: str) -> int | None:
    """One of the cast, if they are in town."""
    return next((person_id for person_id in in_town(tx) if tx.name(person_id) == name), None)
