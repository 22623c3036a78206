"""Initiative, by side or by segments."""

from collections.abc import Sequence

from companion.campaign.core.tx import Tx
from companion.campaign.screen.fight import applying, combatants, conditions, timing
from companion.campaign.screen.fight.deeds import Deed, log_deed
from companion.refusal import Refusal
from companion.rules.combat.settings import INITIATIVE
from companion.rules.research.steps import HIGHEST_LEVEL, check_level
from companion.store.screen.fight import Combatant, Fight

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
        rolls = timing.roll_for_all(tx, filter(combatants.is_standing, everyone))
        log_deed(tx, Deed.ROUND, number=fight.round, rolls=rolls)
    else:
        _roll_for_sides(tx, fight, party, foes)
    for one in everyone:
        applying.start_of_round(tx, one)


def _roll_for_sides(tx: Tx, fight: Fight, party: int | None, foes: int | None) -> None:
    ours, theirs = tx.roll("d6", typed=party), tx.roll("d6", typed=foes)
    fight.party_roll, fight.foe_roll = ours.total, theirs.total
    first = Deed.PARTY_FIRST if ours.total > theirs.total else Deed.FOES_FIRST
    deed = Deed.TOGETHER if ours.total == theirs.total else first
    log_deed(tx, deed, number=fight.round, rolls=[ours, theirs])


def retime(tx: Tx, combatant_id: int, spell_level: int = 0, typed: Sequence[int] = ()) -> None:
    """This round's segments again: for a spell, or from real d10s. Any more needed are rolled."""
    fight, one = combatants.settled_fight(tx), tx.get(Combatant, combatant_id)
    if one.segments is None:
        raise Refusal("This round is not run by segments.")
    if spell_level:
        check_level(spell_level)
    tx.require(not one.attacks_made, f"{one.name} has already acted in round {fight.round}.")
    one.spell_level = spell_level
    log_deed(tx, Deed.TIMED, one, rolls=timing.roll_segments(tx, one, typed))
    tx.say(f"{one.name} rolls for segments")


def pass_turn(tx: Tx, combatant_id: int) -> None:
    """For a move, or anything else that the fight has no action for."""
    fight, one = combatants.settled_fight(tx), tx.get(Combatant, combatant_id)
    combatants.require_turn(tx, fight, one)
    combatants.spend_action(one)
    log_deed(tx, Deed.WAITS, one)


def defend(tx: Tx, combatant_id: int) -> None:
    """Give up an attack, and keep a parry until the next turn."""
    fight, one = combatants.settled_fight(tx), tx.get(Combatant, combatant_id)
    combatants.require_turn(tx, fight, one)
    combatants.spend_action(one)
    conditions.impose(one, conditions.Condition(conditions.DEFENDING, fight.round + 2))
    log_deed(tx, Deed.DEFENDS, one)
