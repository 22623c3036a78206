"""Using a vial. What it did stays secret until the referee tells, since it betrays the water."""

from dataclasses import dataclass

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.moves import people_among
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.holy_water.vials import in_vials, truth_of, vial_lots, vial_of
from companion.campaign.party.sheet import sheet
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.treasury import items
from companion.refusal import Refusal
from companion.rules.core.targets import Target
from companion.rules.core.words import tidy_name
from companion.rules.holy_water.rituals import Nature
from companion.rules.holy_water.uses import Use, target_for, unholy_healing
from companion.store.holy_water import VIAL_USES
from companion.store.treasury.items import Item

LATELY = 40


@dataclass(frozen=True)
class VialUsed(Event, kind="vial_used", section=Section.HOLY_WATER):
    """A vial is seen to be used. Its people are the bearer, then whoever else it is used on."""

    use: str
    undead: str

    def words(self, context: EventContext) -> str:
        other = context.name(context.people[-1]) if len(context.people) > 1 else ""
        wound = f"{other}'s wound" if other else "a wound"
        deeds = {
            Use.REPEL: f"holds up a vial of holy water against the {self.undead}",
            Use.HEAL: f"bathes {wound} with holy water",
            Use.HEAL_UNHOLY: f"bathes {wound} with holy water, against its unholy taint",
            Use.PROTECT: "pours a circle of holy water" + (other and f" around {other}"),
            Use.BLESS: "sprinkles holy water in blessing" + (other and f" over {other}"),
        }
        return f"{context.who} {deeds[Use(self.use)]}"


def _success(use: str, undead: str, healed: int, who: str) -> str:
    successes = {
        Use.REPEL: f"The holy water drives back the {undead}",
        Use.PROTECT: f"A circle of protection holds for a while around {who}",
        Use.BLESS: f"A blessing rests for a while on {who}",
    }
    return successes.get(Use(use), f"The holy water heals {who} of {healed} hp")


@dataclass(frozen=True)
class VialResult(
    Event, kind="vial_result", section=Section.HOLY_WATER, secret=True, announced=True
):
    use: str
    undead: str
    nature: str
    worked: bool
    healed: int

    def words(self, context: EventContext) -> str:
        if self.worked:
            return _success(self.use, self.undead, self.healed, context.who)
        if self.nature == Nature.HOLY:
            return f"The water is truly holy, but on {context.rolls[0].total} it does nothing"
        if self.nature == Nature.PLAIN:
            return "The water is truly plain, and does nothing"
        harm = {
            Use.REPEL: f"strengthens the {self.undead}",
            Use.PROTECT: f"strengthens demons and undead around {context.who}",
        }.get(Use(self.use), f"lays its curse on {context.who}")
        return f"The water is truly cursed, and {harm}"


@dataclass(frozen=True)
class VialResultTold(Event, kind="vial_result_told", section=Section.HOLY_WATER):
    use: str
    undead: str
    worked: bool
    healed: int

    def words(self, context: EventContext) -> str:
        if self.worked:
            return _success(self.use, self.undead, self.healed, context.who)
        return "Nothing seems to come of the holy water"


@dataclass(frozen=True)
class VialsStruckOff(Event, kind="vials_struck_off", section=Section.HOLY_WATER):
    vials: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} uses {in_vials(self.vials)}"


@dataclass(frozen=True)
class CurseSpilt(
    Event, kind="curse_spilt", section=Section.HOLY_WATER, secret=True, announced=True
):
    def words(self, context: EventContext) -> str:
        return "The water was truly cursed: it curses what it touched, and strengthens the unholy"


@dataclass(frozen=True)
class PastUse:
    """A use of a vial, with its result and its telling."""

    id: int
    seen: ChronicleLine
    result: ChronicleLine | None  # secret
    told: ChronicleLine | None


def needed_by(reader: Reader, bearer: int, use: Use, undead: str) -> Target:
    """The roll that a use of a vial needs."""
    return target_for(use, undead, sheet(reader, bearer).luck, reader.rules)


def use_vial(
    tx: Tx,
    item_id: int,
    bearer: int,
    use: Use,
    *,
    on: int | None = None,
    undead: str = "",
    typed: int | None = None,
    typed_healing: int | None = None,
) -> int:
    """Use a vial.

    Uses up one vial of the lot, whatever is in it. Returns the event that all can see.
    """
    item = items.take_item(tx, item_id, 1)
    nature = truth_of(vial_of(tx, item)).nature
    target = bearer if use is Use.REPEL else on or bearer
    for person_id in dict.fromkeys([bearer, target]):
        require_alive(tx, person_id)
    undead = tidy_name(undead or "undead", "A foe").lower() if use is Use.REPEL else ""
    if typed_healing is not None and typed is None:
        raise Refusal("Type the 2d6 too: it decides which dice heal.")
    item.gone = items.USED_UP

    # The same dice are thrown for any water, or later rolls would show what this was.
    needed = needed_by(tx, bearer, use, undead)
    roll = tx.roll(needed.dice, *needed.modifiers, typed=typed)
    enough, healing = needed.met_by(roll.natural), []
    if enough and use is Use.HEAL_UNHOLY:
        healing.append(tx.roll(unholy_healing(roll.natural), typed=typed_healing))
    worked = enough and nature is Nature.HOLY
    healed = (healing[0].total if healing else 1) if worked and use.heals else 0

    seen = tx.log(VialUsed(use, undead), bearer, target)
    result = VialResult(use, undead, nature, worked, healed)
    tx.log(result, target, rolls=[roll, *healing], cause=seen)
    return seen


def strike_off(tx: Tx, item_id: int, vials: int = 1) -> None:
    """Take vials off the books.

    For vials used at the table, where the dice were thrown. Only a curse is left to tell.
    """
    item = items.take_item(tx, item_id, vials)
    item.gone, who = items.USED_UP, people_among(item.holder_id or item.owner_id)
    cursed = truth_of(vial_of(tx, item)).nature is Nature.CURSED
    seen = tx.log(VialsStruckOff(vials), *who)
    if cursed:
        tx.log(CurseSpilt(), *who, cause=seen)


def use_as_gear(tx: Tx, item: Item, vials: int) -> bool:
    """Strike off an item that is used from the sheet, if it is holy water."""
    is_water = any(lot.id == item.id for lot in vial_lots(tx))
    if is_water:
        strike_off(tx, item.id, vials)
    return is_water


def tell_result(tx: Tx, use_id: int) -> None:
    """Lets the players see what a vial did, and gives back any hit points. A curse stays hidden."""
    lines = chronicle.caused_by(tx, use_id)
    if not lines or not isinstance(result := lines[0].event, VialResult):
        raise Refusal("That is no longer in the campaign.")
    if chronicle.caused_by(tx, lines[0].id):
        raise Refusal("The players have been told already.")
    person = tx.person(lines[0].context.people[0])
    if result.healed and person.hit_points is not None and person.max_hit_points is not None:
        require_alive(tx, person.id)
        person.hit_points = min(person.max_hit_points, person.hit_points + result.healed)
    told = VialResultTold(result.use, result.undead, result.worked, result.healed)
    tx.log(told, person.id, cause=lines[0].id)


def past_uses(reader: Reader) -> list[PastUse]:
    """The vials used lately. The latest first."""
    rows = reader.report(VIAL_USES, VialResult.kind, LATELY).fetchall()
    events = [event_id for row in rows for event_id in row if event_id]
    lines = {line.id: line for line in chronicle.lines(reader, events)}
    return [
        PastUse(seen, lines[seen], lines.get(result), lines.get(told))
        for seen, result, told in rows
    ]
