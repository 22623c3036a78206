"""Performing a ritual: all can see it done, and only the referee how it went."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sqlmodel import col

from companion.campaign import chronicle, purses
from companion.campaign.books import Books
from companion.campaign.chronicle import Line
from companion.campaign.clock import dated
from companion.campaign.happenings import Happening, Scene, Section
from companion.campaign.holy_water.shrines import add_stock, check_vials, in_stock, standing
from companion.campaign.outlets import Outlay, spend_on
from companion.campaign.people import Someone, everyone
from companion.campaign.sheet import sheet
from companion.campaign.tx import Tx
from companion.refusal import Refusal
from companion.rules.calendar import Time, show_day, sunrise
from companion.rules.classes import CLASSES
from companion.rules.dice import total_of
from companion.rules.holy_water import rituals
from companion.rules.holy_water.rituals import DICE, PARTS, Chances, Nature, Rite
from companion.rules.reasons import Modifier
from companion.rules.words import count, signed
from companion.store.tables.holy_water import Ritual, Shrine

dated(Ritual, "day")


@dataclass(frozen=True)
class Prospect:
    """What a cleric's next roll at a shrine would be. None of it is secret."""

    bonus: bool
    why: str
    modifiers: tuple[Modifier, ...]
    chances: Chances


@dataclass(frozen=True)
class PastRitual:
    id: int
    day: str
    cleric: str
    subject: str
    result: Line | None  # secret


def subject_of(rite: str, vials: int) -> str:
    """The altar, 8 vials of water, or 8 containers."""
    if rite == Rite.WATER:
        return f"{count(vials, 'vial')} of water"
    return count(vials, "container") if rite == Rite.CONTAINERS else f"the {rite}"


@dataclass(frozen=True)
class RitualPerformed(Happening, kind="ritual_performed", section=Section.HOLY_WATER):
    shrine: str
    rite: str
    vials: int

    def words(self, scene: Scene) -> str:
        return f"{scene.who} prays over {subject_of(self.rite, self.vials)} at {self.shrine}"


@dataclass(frozen=True)
class RitualResult(
    Happening, kind="ritual_result", section=Section.HOLY_WATER, secret=True, announced=True
):
    """`rolled` is what the dice gave, and `nature` what the thing is afterwards."""

    rite: str
    rolled: str
    nature: str

    def words(self, scene: Scene) -> str:
        verb = {"holy": "takes", "plain": "fails", "cursed": "goes awry"}[self.rolled]
        thing = f"the {self.rite} {'are' if self.rite == Rite.CONTAINERS else 'is'}"
        told = f"On {scene.rolls[0].total} the ritual {verb}"
        if self.rolled == self.nature:
            return f"{told}: {thing} truly {self.nature}"
        if self.rite != Rite.WATER:
            return f"{told}, but {thing} still truly {self.nature}"
        flaw = "bears a curse" if self.nature == Nature.CURSED else "was never sanctified"
        return f"{told}, but the shrine {flaw}: {thing} truly {self.nature}"


def clerics(books: Books) -> list[Someone]:
    keys = {one.key for one in books.rules[CLASSES] if one.plays_as == "cleric"}
    careers = books.db.execute("SELECT person_id, class_key FROM career")
    ordained = {person_id for person_id, key in careers if key in keys}
    return [person for person in everyone(books) if person.id in ordained]


def gifts(books: Books, person_id: int) -> tuple[int, tuple[Modifier, ...]]:
    """Level in play as a cleric, 0 for anyone else, and what else sways the roll."""
    who = sheet(books, person_id)
    cleric = who.as_a("cleric")
    return cleric.level.value if cleric else 0, who.luck


def _held_at(books: Books, shrine_id: int, at: Time) -> list[Ritual]:
    return books.where(Ritual, "day = ? AND shrine_id = ?", sunrise(at), shrine_id)


def prospect(books: Books, shrine_id: int, cleric_id: int, at: Time) -> Prospect:
    name, spent = books.name(cleric_id), ""
    if own := books.where(Ritual, "day = ? AND cleric_id = ?", sunrise(at), cleric_id):
        spent = f"{name} has already rolled today, at {books.get(Shrine, own[0].shrine_id).name}"
    elif here := _held_at(books, shrine_id, at):
        spent = f"{books.name(here[0].cleric_id)} has already rolled at this shrine today"
    level, luck = gifts(books, cleric_id)
    added = rituals.modifiers(level, not spent, luck, books.rules)
    bonus = signed(level * books.rules[rituals.BONUS])
    why = f"Today's {bonus} applies: the first roll both for {name} and at this shrine"
    why = f"No bonus: {spent}" if spent else why
    return Prospect(not spent, why, added, rituals.ritual_chances(added, books.rules))


def yield_left(books: Books, shrine: Shrine, at: Time) -> int:
    today = _held_at(books, shrine.id, at)
    return max(0, shrine.font_size - sum(one.vials for one in today if one.rite is Rite.WATER))


def font_room(books: Books, shrine: Shrine) -> int:
    return shrine.font_size - in_stock(books, shrine.id, Rite.WATER)


def usual_vials(books: Books, shrine: Shrine, rite: Rite, at: Time) -> int:
    """As many as there is room for. With no room, one: the rules then say why not."""
    if rite is Rite.WATER:
        room = font_room(books, shrine)
        return min(room, yield_left(books, shrine, at)) or room or 1
    return max(shrine.altar_size, 1) if rite is Rite.CONTAINERS else 0


def rules_against(books: Books, shrine: Shrine, rite: Rite, vials: int, at: Time) -> Iterator[str]:
    if too_soon := rituals.out_of_order(shrine.parts, rite):
        yield too_soon
    if rite is Rite.WATER and vials > (left := yield_left(books, shrine, at)):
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
    """`vials` is the size of a batch or a load, by default all that there is room for."""
    shrine = standing(tx, shrine_id)
    if vials is None or rite in PARTS:
        vials = usual_vials(tx, shrine, rite, tx.when.at)
    else:
        check_vials(vials)
    if rite is Rite.WATER and vials > (room := font_room(tx, shrine)):
        full = f"has room for {count(room, 'more vial')}" if room else "is full"
        raise Refusal(f"The font {full}: fill vials from it, or give its water out.")
    purses.require_alive(tx, cleric_id)
    tx.require(gifts(tx, cleric_id)[0], "Only a cleric can sanctify anything.")
    for rule in rules_against(tx, shrine, rite, vials, tx.when.at):
        tx.require(False, rule)
    pray(tx, shrine, cleric_id, rite, vials, typed)
    if cost:
        pay_for(tx, rite, cost)


def pay_for(tx: Tx, rite: Rite, cost: Outlay) -> None:
    spend_on(tx, replace(cost, purpose=f"a ritual over the {rite}"))


def pray(tx: Tx, shrine: Shrine, cleric_id: int, rite: Rite, vials: int, typed: int | None) -> None:
    """The ritual itself, once nothing stands in its way."""
    roll = tx.roll(DICE, *prospect(tx, shrine.id, cleric_id, tx.when.at).modifiers, typed=typed)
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


def ritual_ids(books: Books, shrine_id: int) -> list[int]:
    """The latest first."""
    query = "SELECT id FROM ritual WHERE shrine_id = ? ORDER BY day DESC, id DESC"
    return [row[0] for row in books.db.execute(query, (shrine_id,))]


def past_rituals(books: Books, ids: Sequence[int]) -> list[PastRitual]:
    rows = {row.id: row for row in books.all(Ritual, col(Ritual.id).in_(ids))}
    lines = chronicle.lines(books, [row.event_id for row in rows.values()])
    results = {line.id: line for line in lines}
    return [
        PastRitual(
            row.id,
            show_day(row.day, books.rules),
            books.name(row.cleric_id),
            subject_of(row.rite, row.vials),
            results.get(row.event_id),
        )
        for row in map(rows.__getitem__, ids)
    ]
