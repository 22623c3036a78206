"""Initiative, by side or by segments."""

import json
from collections.abc import Iterator, Sequence

from companion.campaign.core.tx import Tx
from companion.campaign.screen.fight import combatants
from companion.campaign.screen.fight.deeds import Deed, log_deed
from companion.refusal import Refusal
from companion.rules.combat.settings import INITIATIVE
from companion.rules.core.dice import Roll, total_of
from companion.rules.research.steps import HIGHEST_LEVEL, check_level
from companion.rules.screen import initiative
from companion.store.screen.fight import Combatant

SPELL_LEVELS = range(HIGHEST_LEVEL + 1)  # 0 for no spell


def next_round(tx: Tx, party: int | None = None, foes: int | None = None) -> None:
    """Roll initiative, and begin a round.

    `party` and `foes` are real d6s, for initiative by side.
    """
    fight, everyone = combatants.settled_fight(tx), tx.rows(Combatant)
    fight.round += 1
    fight.turn = fight.party_roll = fight.foe_roll = None
    for one in everyone:
        one.attacks_made = one.spell_level = 0
        one.parried = one.riposted = one.last_blow = False
        one.segments = None
        one.carried_in, one.carried_out = one.carried_out, 0
    if tx.rules[INITIATIVE] != "sides":
        rolls = [roll for one in everyone if combatants.is_standing(one) for roll in _time(tx, one)]
        log_deed(tx, Deed.ROUND, number=fight.round, rolls=rolls)
        return
    ours, theirs = tx.roll("d6", typed=party), tx.roll("d6", typed=foes)
    fight.party_roll, fight.foe_roll = ours.total, theirs.total
    first = Deed.PARTY_FIRST if ours.total > theirs.total else Deed.FOES_FIRST
    deed = Deed.TOGETHER if ours.total == theirs.total else first
    log_deed(tx, deed, number=fight.round, rolls=[ours, theirs])


def join_round(tx: Tx, one: Combatant) -> None:
    """A latecomer to a round of segments rolls for theirs."""
    fight = combatants.the_fight(tx)
    if fight.round and fight.party_roll is None and one.segments is None:
        log_deed(tx, Deed.TIMED, one, rolls=_time(tx, one))


def retime(tx: Tx, combatant_id: int, spell_level: int = 0, typed: Sequence[int] = ()) -> None:
    """This round's segments again: for a spell, or from real d10s. Any more needed are rolled."""
    fight, one = combatants.settled_fight(tx), tx.get(Combatant, combatant_id)
    if one.segments is None:
        raise Refusal("This round is not run by segments.")
    if spell_level:
        check_level(spell_level)
    tx.require(not one.attacks_made, f"{one.name} has already acted in round {fight.round}.")
    one.spell_level = spell_level
    log_deed(tx, Deed.TIMED, one, rolls=_time(tx, one, typed))
    tx.say(f"{one.name} rolls for segments")


def _time(tx: Tx, one: Combatant, typed: Sequence[int] = ()) -> list[Roll]:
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


def pass_turn(tx: Tx, combatant_id: int) -> None:
    """For a spell, a move or anything else that is no attack."""
    fight, one = combatants.settled_fight(tx), tx.get(Combatant, combatant_id)
    combatants.require_turn(tx, fight, one)
    combatants.spend_action(one)
    log_deed(tx, Deed.WAITS, one)
