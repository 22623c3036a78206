"""Parries, ripostes and saves, offered at the moment that they apply."""

from dataclasses import dataclass, replace

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.screen.fight import applying, attacks, combatants, using
from companion.campaign.screen.fight.attacks import Stroke
from companion.campaign.screen.fight.deeds import Deed, log_deed
from companion.refusal import Refusal
from companion.rules.combat.blows import save_against_paralysis
from companion.rules.combat.effect_table import what_follows
from companion.rules.combat.resolving import saving_throw
from companion.rules.core.targets import Target
from companion.store.screen.fight import Combatant, CombatantFate, Moment, Opening


@dataclass(frozen=True)
class PendingChoice:
    """The choice or save that the fight waits on.

    `decline` is empty for a save, which must be made. Odds that involve a foe are secret.
    For an area, `caught` is who is in it until the referee says otherwise.
    """

    words: str
    accept: str
    decline: str
    target: Target | None
    deals_damage: bool = False
    caught: tuple[int, ...] | None = None


def _parts(reader: Reader, moment: Moment) -> tuple[Combatant, Combatant, Stroke]:
    actor, other = (reader.get(Combatant, key) for key in (moment.actor_id, moment.other_id))
    return actor, other, Stroke.of(moment)


def _target(reader: Reader, moment: Moment) -> Target:
    actor, other, stroke = _parts(reader, moment)
    match moment.opening:
        case Opening.RIPOSTE | Opening.FREE_STRIKE:
            return attacks.blow_of(reader, actor, other, stroke).to_hit
        case Opening.LIFE:
            return saving_throw(combatants.as_fighter(reader, actor), "poison")
        case Opening.SAVE:
            return applying.save_needed(reader, applying.read_threat(moment.threat), actor)
        case Opening.PARRY if parry := attacks.blow_of(reader, other, actor, stroke).parry:
            return parry.save
        case _:
            return save_against_paralysis(combatants.as_fighter(reader, actor))


def _is_free(reader: Reader, moment: Moment) -> bool:
    actor, other, stroke = _parts(reader, moment)
    return attacks.parry_is_free(actor, attacks.blow_of(reader, other, actor, stroke))


def has_a_cost(reader: Reader, moment: Moment) -> bool:
    """Whether a moment is a real choice, and not a save or a chance that anyone would take."""
    costly_parry = moment.opening is Opening.PARRY and not _is_free(reader, moment)
    return costly_parry or moment.opening is Opening.POWER


def _area_choice(reader: Reader, moment: Moment) -> PendingChoice:
    actor, _, stroke = _parts(reader, moment)
    if not reader.for_referee:
        caught = tuple(one.id for one in combatants.open_targets(reader, actor))
        words = f"{actor.name} lets something loose. Who is caught?"
    else:
        power = using.power_of(reader, actor, stroke.power)
        caught = tuple(using.likely_targets(reader, actor.id, stroke.power))
        words = f"{actor.name} uses {power.name}. {power.words}. Who is caught?"
    return PendingChoice(words, "Let it loose", "Attack instead", None, caught=caught)


def _save_choice(reader: Reader, moment: Moment) -> PendingChoice:
    effect, (actor, *_) = applying.read_threat(moment.threat).effect, _parts(reader, moment)
    stake = f" ({effect.name}: {what_follows(effect)})" if reader.for_referee else ""
    words = f"{actor.name} must save against {effect.save}{stake}."
    return PendingChoice(words, "Roll the save", "", _target(reader, moment))


def pending_choice(reader: Reader) -> PendingChoice | None:
    """What the fight waits on, if anything."""
    moment = next(iter(reader.rows(Moment)), None)
    if moment is None:
        return None
    actor, other, _ = _parts(reader, moment)
    who, whom, target = actor.name, other.name, _target(reader, moment)
    shown = reader.secret(target)
    match moment.opening:
        case Opening.POWER:
            return _area_choice(reader, moment)
        case Opening.SAVE:
            return _save_choice(reader, moment)
        case Opening.BAY:
            words = f"{who} is held at bay by {whom}, and must save against paralysis."
            return PendingChoice(words, "Roll the save", "", shown)
        case Opening.LIFE:
            return PendingChoice(
                f"{who} is at 0 hit points, and must save or die.", "Roll the save", "", target
            )
        case Opening.PARRY:
            cost = "for free" if _is_free(reader, moment) else "in place of attacking"
            words = f"{whom} hits. {who} may parry {cost}."
            return PendingChoice(
                words, "Parry", "Take the blow", target if actor.person_id else shown
            )
        case Opening.RIPOSTE:
            return PendingChoice(
                f"{whom} misses badly. {who} may riposte.", "Riposte", "Let it go", shown, True
            )
        case Opening.FREE_STRIKE:
            words = f"{whom} runs onto the point. {who} may strike free."
            return PendingChoice(words, "Strike", "Let it go", shown, True)


def _take(tx: Tx) -> Moment:
    for moment in tx.rows(Moment):
        tx.delete(moment)
        return moment
    raise Refusal("The fight is not waiting on anything.")


def accept(tx: Tx, typed: int | None = None, typed_damage: int | None = None) -> None:
    """Take the chance, or make the save, that the fight waits on."""
    moment = _take(tx)
    actor, other, stroke = _parts(tx, moment)
    if moment.opening in (Opening.RIPOSTE, Opening.FREE_STRIKE):
        actor.riposted |= moment.opening is Opening.RIPOSTE
        log_deed(
            tx, Deed.RIPOSTES if moment.opening is Opening.RIPOSTE else Deed.STRIKES_FREE, actor
        )
        attacks.strike(tx, actor, other, replace(stroke, typed=typed, typed_damage=typed_damage))
        return
    if moment.opening is Opening.SAVE:
        applying.roll_save(tx, applying.read_threat(moment.threat), other, actor, typed)
        return
    saved, rolls = tx.roll_for(_target(tx, moment), typed)
    if moment.opening is Opening.LIFE:
        actor.fate = CombatantFate.INJURED if saved else CombatantFate.DEAD
        log_deed(tx, Deed.CLINGS if saved else Deed.SLIPS_AWAY, actor, rolls=rolls)
    elif moment.opening is Opening.PARRY:
        actor.parried = True
        if not _is_free(tx, moment):
            combatants.spend_action(actor)
        log_deed(tx, Deed.PARRIES if saved else Deed.FAILS_PARRY, actor, other, rolls=rolls)
        if saved:
            attacks.let_go(tx, other, stroke)
        else:
            attacks.land(tx, other, actor, stroke, [])
    elif saved:
        log_deed(tx, Deed.GETS_PAST, actor, other, rolls=rolls)
        attacks.strike(tx, actor, other, stroke)
    else:
        log_deed(tx, Deed.KEPT_OFF, actor, other, rolls=rolls)
        if combatants.is_standing(actor):
            attacks.wait_on(tx, Opening.FREE_STRIKE, other, actor, Stroke())


def decline(tx: Tx) -> None:
    """Let the chance go."""
    moment = _take(tx)
    actor, other, stroke = _parts(tx, moment)
    if moment.opening in (Opening.BAY, Opening.LIFE, Opening.SAVE):
        raise Refusal(f"{actor.name} must make that save.")
    if moment.opening is Opening.PARRY:
        attacks.land(tx, other, actor, stroke, [])
    else:
        tx.say(f"{actor.name} lets the chance go")
