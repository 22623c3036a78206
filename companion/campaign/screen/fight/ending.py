"""Writing a fight back to the campaign, in one step."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from companion.campaign.core.due import Due
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.tx import Tx
from companion.campaign.monsters.captives import take_captive
from companion.campaign.monsters.lairs import take_losses
from companion.campaign.party.drain import drain
from companion.campaign.party.people import ARMOUR_CLASSES
from companion.campaign.party.sheet import sheet
from companion.campaign.party.whereabouts import die
from companion.campaign.screen.fight import combatants, conditions, powers
from companion.campaign.screen.fight.wounds import injure
from companion.campaign.treasury.items import lose_item
from companion.rules.combat.effects import HELPLESS
from companion.rules.core.calendar import Time
from companion.rules.core.words import LONGEST_NAME, count, listing
from companion.rules.monsters.stat_block import from_json
from companion.rules.monsters.xp import xp_for_monster
from companion.rules.party.drain import MOST_DRAINED
from companion.rules.party.whereabouts import Status
from companion.store.monsters import Lair
from companion.store.screen.fight import ANY_FIGHT, Combatant, CombatantFate, Moment

_TOLD = {
    CombatantFate.DEAD: "slain",
    CombatantFate.TAKEN: "taken alive",
    CombatantFate.FLED: "put to flight",
}


@dataclass(frozen=True)
class FightEnded(Event, kind="fight_ended", section=Section.DEEDS):
    foes: dict[str, int]
    rounds: int
    fates: dict[str, int]
    overcome: list[tuple[str, int, int]] = field(default_factory=list)  # band, number, XP each

    def words(self, context: EventContext) -> str:
        foes = listing(name + (f" × {n}" if n > 1 else "") for name, n in self.foes.items())
        fates = listing(f"{self.fates[f]} {told}" for f, told in _TOLD.items() if f in self.fates)
        fight = "A fight" + (foes and f" with {foes}")
        return f"{fight} ends after {count(max(self.rounds, 1), 'round')}" + (
            fates and f": {fates}"
        )


@dataclass(frozen=True)
class Wounded(Event, kind="wounded", section=Section.BOOKS):
    left: int
    most: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} comes out of the fight with {self.left} of {self.most} hp"


@dataclass(frozen=True)
class StillAfflicted(Event, kind="still_afflicted", section=Section.DEEDS):
    condition: str

    def words(self, context: EventContext) -> str:
        return f"{context.who} comes out of the fight {self.condition}"


def _final_fate(one: Combatant) -> CombatantFate:
    """A foe that cannot act is beaten."""
    if conditions.is_able(one) or not combatants.is_standing(one):
        return one.fate
    if conditions.has(one, "petrified"):
        return CombatantFate.DEAD
    return CombatantFate.TAKEN if conditions.has(one, "charmed", *HELPLESS) else CombatantFate.FLED


def _foes(reader: Reader) -> list[tuple[Combatant, CombatantFate]]:
    """A swarm is one creature again, and dead only if every part of it is."""
    wholes: dict[int, list[Combatant]] = {}
    for one in filter(combatants.is_foe, reader.rows(Combatant)):
        wholes.setdefault(one.part_of or one.id, []).append(one)
    luckiest = [
        CombatantFate.FIGHTING,
        CombatantFate.FLED,
        CombatantFate.INJURED,
        CombatantFate.TAKEN,
        CombatantFate.DEAD,
    ].index
    return [(parts[0], min(map(_final_fate, parts), key=luckiest)) for parts in wholes.values()]


def slain(reader: Reader) -> dict[str, int]:
    """How many of each band, for taking their carcasses."""
    return Counter(one.band for one, fate in _foes(reader) if fate is CombatantFate.DEAD)


def end_fight(tx: Tx, carcasses: Collection[str] = ()) -> None:
    """End the fight, and book its wounds, deaths, captives and losses.

    `carcasses` names the bands whose dead are hauled home.
    """
    fight, foes = combatants.settled_fight(tx), _foes(tx)
    party = {one.person_id: one for one in tx.rows(Combatant) if one.person_id}
    bands = Counter(one.band for one, _ in foes)
    beaten = Counter(
        (one.band, xp_for_monster(from_json(one.block), tx.rules).value)
        for one, fate in foes
        if fate is not CombatantFate.FIGHTING
    )
    overcome = [(band, number, each) for (band, each), number in beaten.items()]
    tx.log(FightEnded(bands, fight.round, Counter(fate for _, fate in foes), overcome), *party)
    cause = f"fell fighting {listing(bands)}"[:LONGEST_NAME] if bands else "fell in a fight"
    for person_id, one in party.items():
        _write_back(tx, person_id, one, cause)

    def kept(one: Combatant, fate: CombatantFate) -> bool:
        return fate is CombatantFate.TAKEN or (fate is CombatantFate.DEAD and one.band in carcasses)

    lots = Counter((one.band, one.block, fate) for one, fate in foes if kept(one, fate))
    for (band, block, fate), number in lots.items():
        take_captive(tx, from_json(block), number, name=band, alive=fate is CombatantFate.TAKEN)
    losses = Counter(
        one.lair_id for one, fate in foes if fate in (CombatantFate.DEAD, CombatantFate.TAKEN)
    )
    for lair in tx.rows(Lair):
        if lost := min(losses[lair.id], lair.strength):
            take_losses(tx, lair.id, lost)
    _clear(tx)


def _write_back(tx: Tx, person_id: int, one: Combatant, cause: str) -> None:
    person = tx.person(person_id)
    if one.shield_broken:
        shield = sheet(tx, person_id).outfit.in_use.get("arm")
        if shield:
            lose_item(tx, shield.id, "destroyed", 1)
        if person.armour_class_typed:
            person.armour_class = min(person.armour_class + 1, ARMOUR_CLASSES[-1])
    if person.status is Status.DEAD:
        return
    powers.write_back_uses(tx, one, person_id)
    if one.drained_by and not _survives_drain(tx, person_id, one, one.drained_by):
        return
    _note_afflictions(tx, person_id, one)
    most, had = person.max_hit_points or one.max_hit_points, person.hit_points
    # As wounds, since the sheet's hit points may have been rolled afresh in the meantime.
    left = one.hit_points and max(most - (one.max_hit_points - one.hit_points), 1)
    person.hit_points, person.max_hit_points = left, most
    if one.fate is CombatantFate.DEAD:
        die(tx, person_id, cause)
    elif one.fate is CombatantFate.INJURED and had != 0:
        injure(tx, person_id)
    elif person.hit_points != had:
        tx.log(Wounded(person.hit_points, most), person_id)


def _note_afflictions(tx: Tx, person_id: int, one: Combatant) -> None:
    for condition in conditions.conditions_of(one):
        if condition.ends is None and not condition.does and combatants.is_standing(one):
            tx.log(StillAfflicted(condition.name), person_id)


def _survives_drain(tx: Tx, person_id: int, one: Combatant, by: int) -> bool:
    """Book the levels lost, with the hit points that the fight rolled for those that are left."""
    drainer, person = tx.get(Combatant, by), tx.person(person_id)
    levels = min(one.drained, MOST_DRAINED)
    drain(tx, person_id, levels, drainer.band or drainer.name, roll=False)
    if person.status is Status.DEAD:
        return False
    person.hit_points = min(person.hit_points or 0, one.max_hit_points)
    person.max_hit_points = one.max_hit_points
    person.rolled_hit_dice = str(sheet(tx, person_id).hit_dice)
    return True


def abandon_fight(tx: Tx) -> None:
    """Drop the fight. No wound, drain, spell or item reaches a sheet."""
    combatants.the_fight(tx)
    _clear(tx)
    tx.say("The fight is abandoned")


def _clear(tx: Tx) -> None:
    for row in [*tx.rows(Moment), *tx.rows(Combatant), combatants.the_fight(tx)]:
        tx.delete(row)


def fight_due(reader: Reader, by: Time) -> Iterator[Due]:
    """A fight that is under way, for the Due list."""
    if reader.report(ANY_FIGHT).fetchone():
        yield Due(reader.now, "A fight is under way", Place("screen", "fight"), secret=True)
