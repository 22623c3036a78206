"""Rolling for segments, under speed factors."""

import json
from collections.abc import Iterable, Iterator, Sequence

from companion.campaign.core.tx import Tx
from companion.campaign.screen.fight import combatants
from companion.campaign.screen.fight.deeds import Deed, log_deed
from companion.rules.core.dice import Roll, total_of
from companion.rules.screen import initiative
from companion.store.screen.fight import Combatant


def roll_segments(tx: Tx, one: Combatant, typed: Sequence[int] = ()) -> list[Roll]:
    """Roll when someone acts in this round."""
    delay = initiative.delay(combatants.as_fighter(tx, one), tx.rules, one.spell_level)
    rolls: list[Roll] = []

    def d10s() -> Iterator[int]:
        real = iter(typed)
        while True:
            rolls.append(tx.roll("d10", *delay, typed=next(real, None)))
            yield rolls[-1].natural

    acts, one.carried_out = initiative.segments(d10s(), total_of(delay), tx.rules, one.carried_in)
    one.segments = json.dumps(acts)
    return rolls


def roll_for_all(tx: Tx, everyone: Iterable[Combatant]) -> list[Roll]:
    """Roll everyone's segments. Monsters that are alike share one roll."""
    rolls: list[Roll] = []
    first_of: dict[object, Combatant] = {}
    for one in everyone:
        alike = (one.person_id, one.band, one.block, one.weapon_key, one.armour, one.carried_in)
        first = first_of.setdefault(alike, one)
        if first is one:
            rolls += roll_segments(tx, one)
        else:
            one.segments, one.carried_out = first.segments, first.carried_out
    return rolls


def join_round(tx: Tx, one: Combatant) -> None:
    """A latecomer to a round of segments rolls for theirs."""
    fight = combatants.the_fight(tx)
    if fight.round and fight.party_roll is None and one.segments is None:
        log_deed(tx, Deed.TIMED, one, rolls=roll_segments(tx, one))
