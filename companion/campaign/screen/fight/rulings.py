"""What the referee does by hand, to one combatant or to several."""

from collections.abc import Sequence

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.screen.fight import combatants, conditions, mustering
from companion.campaign.screen.fight.conditions import Condition
from companion.campaign.screen.fight.deeds import Deed, log_deed
from companion.refusal import Refusal
from companion.rules.combat.effects import rounds_in
from companion.rules.combat.resolving import saving_throw
from companion.rules.core.reasons import Modifier
from companion.rules.core.targets import Target
from companion.rules.core.words import LONGEST_NAME, quoted, tidy_name
from companion.rules.monsters.stat_block import from_json
from companion.rules.party.prowess import SaveKey
from companion.store.screen.fight import Combatant, CombatantFate


def give_condition(tx: Tx, combatant_id: int, name: str, duration: str = "") -> None:
    """Give someone a condition, for a time such as "2d4 turns" or until it is lifted."""
    fight, one = combatants.settled_fight(tx), tx.get(Combatant, combatant_id)
    name, duration = tidy_name(name, "A condition").lower(), duration.strip()
    rounds = rounds_in(duration) or rounds_in(f"{duration} rounds")
    if duration and not rounds:
        raise Refusal(f"{quoted(duration)} is no duration. Try 3 rounds, or 2d4 turns.")
    ends = fight.round + max(tx.roll(rounds).total, 1) if rounds else None
    conditions.impose(one, Condition(name, ends))
    log_deed(tx, Deed.BECOMES, one, what=name)


def lift_condition(tx: Tx, combatant_id: int, name: str) -> None:
    """End a condition before its time."""
    combatants.settled_fight(tx)
    one = tx.get(Combatant, combatant_id)
    if not conditions.has(one, name):
        raise Refusal(f"{one.name} is not {name}.")
    conditions.lift(one, name)
    log_deed(tx, Deed.RECOVERS, one, what=name)


def save_of(reader: Reader, combatant_id: int, save: SaveKey, modifier: int = 0) -> Target | None:
    """What anyone needs to save. A foe's is secret."""
    one = reader.get(Combatant, combatant_id)
    needed = saving_throw(combatants.as_fighter(reader, one), save, Modifier(modifier, "referee"))
    return reader.secret(needed) if combatants.is_foe(one) else needed


def roll_saves(
    tx: Tx, combatant_ids: Sequence[int], save: SaveKey, modifier: int = 0, d20s: Sequence[int] = ()
) -> None:
    """Roll a save for each. `d20s` are real dice, in the same order."""
    combatants.settled_fight(tx)
    if not 0 < len(combatant_ids) >= len(d20s):
        raise Refusal("Choose who saves, and type at most one die for each.")
    real = iter(d20s)
    for key in combatant_ids:
        needed = save_of(tx, key, save, modifier)
        assert needed
        saved, rolls = tx.roll_for(needed, next(real, None))
        log_deed(tx, Deed.SAVES if saved else Deed.FAILS_SAVE, tx.get(Combatant, key), rolls=rolls)


def can_rise(one: Combatant) -> bool:
    """Whether someone died drained, and has not risen yet."""
    slain = one.fate is CombatantFate.DEAD and one.drained_by is not None
    return slain and "risen" not in conditions.spent_by(one)


def rise(tx: Tx, combatant_id: int) -> None:
    """Let someone who died drained join the foes, as a monster like their slayer."""
    combatants.settled_fight(tx)
    one = tx.get(Combatant, combatant_id)
    if not (can_rise(one) and one.drained_by):
        raise Refusal(f"{one.name} did not die drained, or has risen already.")
    slayer = tx.get(Combatant, one.drained_by)
    if not slayer.block:
        raise Refusal(f"{slayer.name} is no monster.")
    conditions.spend(one, "risen")
    called = f"Risen {one.name}"[:LONGEST_NAME]
    mustering.add_foes(tx, from_json(slayer.block), 1, called, mustering.Kit())
