"""What lasts on a combatant: conditions with their durations, and what they have used up."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache

from companion.rules.combat.effects import (
    HELPLESS,
    HIDDEN,
    WITHDRAWN,
    Does,
    Effect,
    Stat,
    Trigger,
    Whom,
)
from companion.store.screen.fight import Combatant, CombatantFate

DEFENDING = "defending"
MENDING = "will rise"  # down, and regenerating
_UNSEEN = -4  # to hit someone hidden


@dataclass(frozen=True)
class Condition:
    """Something that lasts until the start of round `ends`, or else until it is lifted.

    A spell's bonus or immunity is one too, with the `does`, `what` and `amount` of its effect.
    """

    name: str
    ends: int | None = None
    does: str = ""
    what: str = ""
    amount: int = 0


@lru_cache(maxsize=256)
def read_conditions(stored: str) -> tuple[Condition, ...]:
    """The conditions that were stored."""
    return tuple(Condition(**fields) for fields in json.loads(stored))


def conditions_of(one: Combatant) -> tuple[Condition, ...]:
    """A combatant's conditions, the oldest first."""
    return read_conditions(one.conditions)


def has(one: Combatant, *names: str) -> bool:
    """Whether a combatant has any of those conditions."""
    return not _names(one.conditions).isdisjoint(names)


@lru_cache(maxsize=256)
def _names(stored: str) -> frozenset[str]:
    return frozenset(condition.name for condition in read_conditions(stored))


def is_able(one: Combatant) -> bool:
    """Whether a combatant is in the fight, and can act."""
    return one.fate is CombatantFate.FIGHTING and not has(one, *HELPLESS, *WITHDRAWN)


def _keep(one: Combatant, conditions: list[Condition]) -> None:
    one.conditions = json.dumps([asdict(condition) for condition in conditions])


def impose(one: Combatant, new: Condition) -> None:
    """Give a combatant a condition, in place of any that is the same."""
    others = (c for c in conditions_of(one) if (c.name, c.what) != (new.name, new.what))
    _keep(one, [*others, new])
    if not is_able(one):
        one.holding_id = None


def lift(one: Combatant, *names: str) -> None:
    """End those conditions."""
    if has(one, *names):
        _keep(one, [condition for condition in conditions_of(one) if condition.name not in names])


def expire(one: Combatant, round_number: int) -> list[str]:
    """End the conditions whose time is up, and return their names."""
    over = [c for c in conditions_of(one) if c.ends is not None and c.ends <= round_number]
    if over:
        _keep(one, [condition for condition in conditions_of(one) if condition not in over])
    return list(dict.fromkeys(condition.name for condition in over))


def effects_under(lasting: Sequence[Condition], own: Iterable[Effect]) -> tuple[Effect, ...]:
    """Someone's own effects, and the bonuses and immunities that their conditions give.

    An effect that waited on one of those conditions waits no longer.
    """
    names = {condition.name for condition in lasting}
    lent = [condition for condition in lasting if condition.does]
    if HIDDEN in names:
        lent.append(Condition(HIDDEN, None, Does.BONUS, Stat.TO_BE_HIT, _UNSEEN))
    return (
        *(replace(one, duration="") if one.circumstance in names else one for one in own),
        *(
            Effect(
                name=condition.name,
                when=Trigger.ALWAYS,
                whom=Whom.SELF,
                does=Does(condition.does),
                what=condition.what,
                amount=condition.amount,
            )
            for condition in lent
        ),
    )


def spent_by(one: Combatant) -> list[str]:
    """The key of each spell, item, power or thrown weapon that they have used in this fight."""
    return list(json.loads(one.spent))


def spend(one: Combatant, key: str) -> None:
    """Note one use of something."""
    one.spent = json.dumps([*spent_by(one), key])
