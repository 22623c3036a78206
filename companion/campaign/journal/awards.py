"""XP that the party earns together: for foes overcome, and for anything else."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.party.experience import MOST_XP, earn_shares, shares_of_xp
from companion.refusal import Refusal
from companion.rules.core.money import XP, Xp, show_xp_amount
from companion.rules.core.words import listing, tidy_name
from companion.rules.party.advancement import XpShare
from companion.store.core.ledger import AccountKind
from companion.store.journal.sessions import PAYLOADS_BY_SESSION

MOST_OF_A_FOE = 100_000


class Foes(NamedTuple):
    """So many foes of one kind, each worth `each` whole points."""

    name: str
    number: int
    each: int
    why: str = ""

    def __str__(self) -> str:
        return self.name if self.number == 1 else f"{self.name} × {self.number:,}"


@dataclass(frozen=True)
class Award:
    """What the party has earned. `fights` are the events of those that the foes came from."""

    foes: Sequence[Foes] = ()
    other: Xp = 0
    reason: str = ""
    fights: Sequence[int] = ()

    @property
    def xp(self) -> Xp:
        return sum(foes.number * foes.each for foes in self.foes) * XP + self.other


@dataclass(frozen=True)
class PartyAwarded(Event, kind="party_awarded", section=Section.DEEDS):
    foes: list[tuple[str, int, int]]
    other: Xp
    reason: str
    fights: list[int] = field(default_factory=list)

    @property
    def award(self) -> Award:
        return Award([Foes(*foes) for foes in self.foes], self.other, self.reason, self.fights)

    @property
    def deeds(self) -> str:
        """What the award was for, without who shared it."""
        award, deeds = self.award, []
        if award.foes:
            worth = award.xp - award.other
            deeds.append(f"overcomes {listing(map(str, award.foes))}")
            deeds[0] += f" ({show_xp_amount(worth)})" if worth else ""
        if award.other:
            reason = self.reason and f" ({self.reason})"
            deeds.append(f"earns {show_xp_amount(award.other)}{reason}")
        return f"The party {', and '.join(deeds)}"

    def words(self, context: EventContext) -> str:
        shares = _shares_in_words(context)
        return self.deeds + (shares and f". {shares}")


def _shares_in_words(context: EventContext) -> str:
    gainers: dict[Xp, list[str]] = {}
    for person in context.people:
        if xp := context.moved(person, AccountKind.XP, AccountKind.XP_HELD, AccountKind.XP_DEBT):
            gainers.setdefault(xp, []).append(context.name(person))
    return "; ".join(
        f"{listing(names)} gain {show_xp_amount(xp)} each"
        if names[1:]
        else f"{names[0]} gains {show_xp_amount(xp)}"
        for xp, names in gainers.items()
    )


class Overcome(NamedTuple):
    """How many of one kind of foe the party has overcome in all, and the last session that did."""

    name: str
    number: int
    last_session: int


def foes_overcome(reader: Reader) -> list[Overcome]:
    """Every kind of foe that an award has named, the commonest first."""
    kinds: dict[str, Overcome] = {}
    for payload, session in reader.report(PAYLOADS_BY_SESSION, PartyAwarded.kind):
        for foes in PartyAwarded(**json.loads(payload)).award.foes:
            before = kinds[foes.name].number if foes.name in kinds else 0
            kinds[foes.name] = Overcome(foes.name, before + foes.number, session)
    return sorted(kinds.values(), key=lambda one: (-one.number, one.name))


def award_party(tx: Tx, award: Award, people: Sequence[int]) -> dict[int, XpShare]:
    """Book an award, divided evenly among those of `people` who live and have a class."""
    award = _checked(award)
    people = list(dict.fromkeys(people))
    shares = shares_of_xp(tx, award.xp, people)
    if award.xp and not shares:
        raise Refusal("Nobody is there to earn it: XP is for the living who have a class.")
    foes = [(one.name, one.number, one.each) for one in award.foes]
    event = PartyAwarded(foes, award.other, award.reason, list(award.fights))
    earn_shares(tx, tx.log(event, *shares), shares)
    return shares


def _checked(award: Award) -> Award:
    """An award with like foes counted together, or a refusal."""
    alike: dict[tuple[str, int], int] = {}
    for foes in award.foes:
        if not 1 <= foes.number <= MOST_OF_A_FOE or foes.each < 0:
            raise Refusal(f"Foes number from 1 to {MOST_OF_A_FOE:,}, and are worth 0 XP or more.")
        kind = tidy_name(foes.name, "A foe"), foes.each
        alike[kind] = alike.get(kind, 0) + foes.number
    if award.other < 0 or not (award.foes or award.other) or award.xp > MOST_XP:
        raise Refusal(f"An award is more than nothing and at most {MOST_XP // XP:,} XP.")
    return replace(
        award,
        foes=[Foes(name, number, each) for (name, each), number in alike.items()],
        reason=tidy_name(award.reason, "A reason", optional=True),
    )
