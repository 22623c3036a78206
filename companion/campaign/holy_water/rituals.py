"""Performing a ritual: all can see it done, and only the referee how it went."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.holy_water.shrines import add_stock, check_vials, in_stock, standing_shrine
from companion.campaign.party.people import PersonSummary, everyone
from companion.campaign.party.sheet import luck_of, standing_as
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.treasury.outlets import Outlay, spend_on
from companion.refusal import Refusal
from companion.rules.core.calendar import Time, show_day, sunrise
from companion.rules.core.dice import total_of
from companion.rules.core.reasons import Modifier
from companion.rules.core.words import count, signed
from companion.rules.holy_water import rituals
from companion.rules.holy_water.rituals import DICE, PARTS, Chances, Nature, Rite
from companion.rules.party.classes import CLASSES
from companion.store.core.row import AMONG, as_list
from companion.store.holy_water import SHRINE_RITUALS, Ritual, Shrine
from companion.store.party import CLASSES_HELD


@dataclass(frozen=True)
class NextRoll:
    """What a cleric's next roll at a shrine would be. None of it is secret."""

    bonus: bool
    why: str
    modifiers: tuple[Modifier, ...]
    chances: Chances


@dataclass(frozen=True)
class PastRitual:
    """A ritual in a shrine's list."""

    id: int
    day: str
    cleric: str
    subject: str
    result: ChronicleLine | None  # secret


def subject_of(rite: str, vials: int) -> str:
    """What a ritual is said over, in words. The altar, 8 vials of water, or 8 containers."""
    if rite == Rite.WATER:
        return f"{count(vials, 'vial')} of water"
    return count(vials, "container") if rite == Rite.CONTAINERS else f"the {rite}"


@dataclass(frozen=True)
class RitualPerformed(Event, kind="ritual_performed", section=Section.HOLY_WATER):
    shrine: str
    rite: str
    vials: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} prays over {subject_of(self.rite, self.vials)} at {self.shrine}"


@dataclass(frozen=True)
class RitualResult(
    Event, kind="ritual_result", section=Section.HOLY_WATER, secret=True, announced=True
):
    """How a ritual really went.

    `rolled` is what the dice gave, and `nature` what the thing is afterwards.
    """

    rite: str
    rolled: str
    nature: str

    def words(self, context: EventContext) -> str:
        verb = {"holy": "takes", "plain": "fails", "cursed": "goes awry"}[self.rolled]
        thing = f"the {self.rite} {'are' if self.rite == Rite.CONTAINERS else 'is'}"
        told = f"On {context.rolls[0].total} the ritual {verb}"
        if self.rolled == self.nature:
            return f"{told}: {thing} truly {self.nature}"
        if self.rite != Rite.WATER:
            return f"{told}, but {thing} still truly {self.nature}"
        flaw = "bears a curse" if self.nature == Nature.CURSED else "was never sanctified"
        return f"{told}, but the shrine {flaw}: {thing} truly {self.nature}"


def clerics(reader: Reader) -> list[PersonSummary]:
    """The living clerics."""
    keys = {one.key for one in reader.rules[CLASSES] if one.plays_as == "cleric"}
    careers = reader.report(CLASSES_HELD)
    ordained = {person_id for person_id, key in careers if key in keys}
    return [person for person in everyone(reader) if person.id in ordained]


def ritual_bonus(reader: Reader, person_id: int) -> tuple[int, tuple[Modifier, ...]]:
    """Someone's level in play as a cleric (0 for others), and their other modifiers."""
    cleric = standing_as(reader, person_id, "cleric")
    return cleric.level.value if cleric else 0, luck_of(reader, person_id)


def _held_at(reader: Reader, shrine_id: int, at: Time) -> list[Ritual]:
    return reader.rows(Ritual, "day = ? AND shrine_id = ?", sunrise(at), shrine_id)


def next_roll(reader: Reader, shrine_id: int, cleric_id: int, at: Time) -> NextRoll:
    """The bonus and the odds of a cleric's next ritual at a shrine."""
    name, spent = reader.name(cleric_id), ""
    if own := reader.rows(Ritual, "day = ? AND cleric_id = ?", sunrise(at), cleric_id):
        spent = f"{name} has already rolled today, at {reader.get(Shrine, own[0].shrine_id).name}"
    elif here := _held_at(reader, shrine_id, at):
        spent = f"{reader.name(here[0].cleric_id)} has already rolled at this shrine today"
    level, luck = ritual_bonus(reader, cleric_id)
    added = rituals.modifiers(level, not spent, luck, reader.rules)
    bonus = signed(level * reader.rules[rituals.BONUS])
    why = f"Today's {bonus} applies: the first roll both for {name} and at this shrine"
    why = f"No bonus: {spent}" if spent else why
    return NextRoll(not spent, why, added, rituals.ritual_chances(added, reader.rules))


def yield_left(reader: Reader, shrine: Shrine, at: Time) -> int:
    """How many more vials the font can give that day."""
    today = _held_at(reader, shrine.id, at)
    return max(0, shrine.font_size - sum(one.vials for one in today if one.rite is Rite.WATER))


def font_room(reader: Reader, shrine: Shrine) -> int:
    """How many more vials the font can hold."""
    return shrine.font_size - in_stock(reader, shrine.id, Rite.WATER)


def usual_vials(reader: Reader, shrine: Shrine, rite: Rite, at: Time) -> int:
    """The size of a batch or a load, when none is given.

    As many as there is room for. With no room, one: the rules then say why not.
    """
    if rite is Rite.WATER:
        room = font_room(reader, shrine)
        return min(room, yield_left(reader, shrine, at)) or room or 1
    return max(shrine.altar_size, 1) if rite is Rite.CONTAINERS else 0


def rules_against(
    reader: Reader, shrine: Shrine, rite: Rite, vials: int, at: Time
) -> Iterator[str]:
    """Each rule that forbids this ritual."""
    if too_soon := rituals.out_of_order(shrine.parts, rite):
        yield too_soon
    if rite is Rite.WATER and vials > (left := yield_left(reader, shrine, at)):
        most = count(shrine.font_size, "vial")
        yield f"This font yields {most} a day, and has {left or 'none'} left to give today."
    if rite is Rite.CONTAINERS and vials > shrine.altar_size:
        yield (
            "The built-in font leaves no room on the altar for containers."
            if shrine.built_in and not shrine.altar_size
            else f"This altar takes {count(shrine.altar_size, 'container')} at a time."
        )


def perform_ritual(
    tx: Tx,
    shrine_id: int,
    cleric_id: int,
    rite: Rite,
    vials: int | None = None,
    *,
    cost: Outlay | None = None,
    typed: int | None = None,
) -> None:
    """Perform a ritual now.

    `vials` is the size of a batch or a load, by default all that there is room for.
    """
    shrine = standing_shrine(tx, shrine_id)
    if vials is None or rite in PARTS:
        vials = usual_vials(tx, shrine, rite, tx.when.at)
    else:
        check_vials(vials)
    if rite is Rite.WATER and vials > (room := font_room(tx, shrine)):
        full = f"has room for {count(room, 'more vial')}" if room else "is full"
        raise Refusal(f"The font {full}: fill vials from it, or give its water out.")
    require_alive(tx, cleric_id)
    tx.require(ritual_bonus(tx, cleric_id)[0], "Only a cleric can sanctify anything.")
    for rule in rules_against(tx, shrine, rite, vials, tx.when.at):
        tx.require(False, rule)
    pray(tx, shrine, cleric_id, rite, vials, typed)
    if cost:
        pay_for(tx, rite, cost)


def pay_for(tx: Tx, rite: Rite, cost: Outlay) -> None:
    """Book what a ritual costs."""
    spend_on(tx, replace(cost, purpose=f"a ritual over the {rite}"))


def pray(tx: Tx, shrine: Shrine, cleric_id: int, rite: Rite, vials: int, typed: int | None) -> None:
    """Roll a ritual and book its result. The ritual itself, once nothing stands in its way."""
    roll = tx.roll(DICE, *next_roll(tx, shrine.id, cleric_id, tx.when.at).modifiers, typed=typed)
    nature = rolled = rituals.result_of(roll.natural, total_of(roll.modifiers), tx.rules)
    if rite in PARTS:
        nature = rituals.repeated(shrine.parts.get(rite), rolled)
        setattr(shrine, rite, nature)
    else:
        if rite is Rite.WATER:
            nature = rituals.water_from(shrine.parts, rolled)
        add_stock(tx, shrine.id, rite, vials, nature)
    seen = tx.log(RitualPerformed(shrine.name, rite, vials), cleric_id)
    result = tx.log(RitualResult(rite, rolled, nature), cleric_id, rolls=[roll], cause=seen)
    day = sunrise(tx.when.at)
    tx.add(
        Ritual(
            shrine_id=shrine.id,
            cleric_id=cleric_id,
            day=day,
            rite=rite,
            vials=vials,
            event_id=result,
        )
    )


def ritual_ids(reader: Reader, shrine_id: int) -> list[int]:
    """A shrine's rituals. The latest first."""
    return [row[0] for row in reader.report(SHRINE_RITUALS, shrine_id)]


def past_rituals(reader: Reader, ids: Sequence[int]) -> list[PastRitual]:
    """Those rituals, in the order given."""
    rows = {row.id: row for row in reader.rows(Ritual, f"id {AMONG}", as_list(ids))}
    lines = chronicle.lines(reader, [row.event_id for row in rows.values()])
    results = {line.id: line for line in lines}
    return [
        PastRitual(
            row.id,
            show_day(row.day, reader.rules),
            reader.name(row.cleric_id),
            subject_of(row.rite, row.vials),
            results.get(row.event_id),
        )
        for row in map(rows.__getitem__, ids)
    ]
