"""Adding people, and changing who they are."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict, Unpack

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.links import keep_links
from companion.campaign.core.moves import paid_into
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable
from companion.campaign.core.tx import Tx
from companion.campaign.party.experience import careers, check_xp, xp_account
from companion.campaign.party.sheet import sheet
from companion.campaign.party.whereabouts import change_status
from companion.refusal import Refusal
from companion.rules.core.money import Xp, check_amount, show_gp
from companion.rules.core.words import listing, tidy_name, tidy_note
from companion.rules.gear.outfit import UNARMOURED
from companion.rules.party.classes import (
    ABILITIES,
    CLASSES,
    HUMAN,
    RACES,
    SCORES,
    keyed,
    may_take,
    unmet,
)
from companion.rules.party.hit_dice import read_hit_dice
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.experience import Purse
from companion.rules.treasury.upkeep import Living
from companion.store.core.ledger import XP_WORLD, transfer
from companion.store.party import EVERYONE, Career, Person, Role

ALIGNMENTS = ("Lawful", "Neutral", "Chaotic")  # offered; any other may be typed
ARMOUR_CLASSES = range(-10, 20)
XP_PERCENTS = range(-100, 1001)
MOST_HIT_POINTS = 9_999


@dataclass(frozen=True)
class Recruit:
    """Someone about to join. `xp` is by class, and the first class is the active one."""

    name: str
    xp: Mapping[str, Xp] = field(default_factory=dict)
    player: str = ""
    role: Role = Role.CHARACTER
    race_key: str = HUMAN
    scores: Mapping[str, int | None] = field(default_factory=dict)
    xp_percent: int | None = None
    purse: Purse = field(default_factory=Purse)
    living: Living = Living.STANDARD
    armour_class: int = UNARMOURED  # any other overrides their gear's
    hit_points: int | None = None
    hit_dice: str = ""
    stat_line: str = ""
    notes: str = ""
    alignment: str = ""


class PersonDetails(TypedDict, total=False):
    """The parts of a sheet that are typed in. An armour class of None follows the gear."""

    name: str
    player: str
    race_key: str
    alignment: str
    armour_class: int | None
    hit_dice: str
    stat_line: str
    notes: str
    referee_notes: str


class PersonSummary(NamedTuple):
    """Enough of a person for a list to choose from."""

    id: int
    name: str
    role: Role
    status: Status
    player: str


@dataclass(frozen=True)
class Joined(Event, kind="joined", section=Section.ARRIVALS):
    """Someone joins. Opening balances earn and charge nothing."""

    def words(self, context: EventContext) -> str:
        purse = f", with {show_gp(-context.paid_out)}" if context.paid_out else ""
        return f"{context.who} joins the company{purse}"


def everyone(
    reader: Reader, role: Role | None = None, *, dead: bool = False
) -> list[PersonSummary]:
    """The people of the campaign. By name, characters before retainers."""
    rows = reader.report(EVERYONE)
    people = (
        PersonSummary(id_, name, Role[r], Status[s], player) for id_, name, r, s, player in rows
    )
    wanted = (p for p in people if role in (None, p.role) and (dead or p.status is not Status.DEAD))
    return sorted(wanted, key=lambda p: (p.role is not Role.CHARACTER, p.name.casefold()))


def add_person(tx: Tx, recruit: Recruit, joined: Event | None = None) -> int:
    """Add someone, and return their id.

    Newcomers arrive in town. `joined` replaces the usual event.
    """
    person = Person(
        name=tidy_name(recruit.name, "A character"),
        role=recruit.role,
        living=recruit.living,
        living_paid=recruit.living,
    )
    tx.add(person)
    _describe(
        tx,
        person,
        PersonDetails(
            player=recruit.player,
            race_key=recruit.race_key,
            alignment=recruit.alignment,
            armour_class=None if recruit.armour_class == UNARMOURED else recruit.armour_class,
            hit_dice=recruit.hit_dice,
            stat_line=recruit.stat_line,
            notes=recruit.notes,
        ),
    )
    for key, score in recruit.scores.items():
        _score(person, key, score)
    if recruit.hit_points is not None:
        _hit_points(person, recruit.hit_points, recruit.hit_points)
    for amount in filter(None, (recruit.purse.recovered, recruit.purse.ordinary)):
        check_amount(amount)

    event_id = tx.log(joined or Joined(), person.id, moves=paid_into(person.id, recruit.purse))
    for class_key, xp in recruit.xp.items():
        check_xp(xp, person.name)
        career = _add_career(tx, person, class_key)
        career.xp_percent = _checked_percent(recruit.xp_percent)
        tx.post(event_id, transfer(XP_WORLD, xp_account(career), xp))
    change_status(tx, person, Status.IN_TOWN, newcomer=True)
    return person.id


def describe(tx: Tx, person_id: int, **details: Unpack[PersonDetails]) -> None:
    """Change a person's details."""
    person = tx.person(person_id)
    old_name = person.name
    _describe(tx, person, details)
    keep_links(tx, old_name, person.name)
    tx.say(f"{person.name}'s sheet is changed")


def _describe(tx: Tx, person: Person, details: PersonDetails) -> None:
    person.name = tidy_name(details.get("name", person.name), "A character")
    person.player = tidy_name(details.get("player", person.player), "A player", optional=True)
    alignment = details.get("alignment", person.alignment)
    person.alignment = tidy_name(alignment, "An alignment", optional=True)
    person.stat_line = tidy_note(details.get("stat_line", person.stat_line))
    person.notes = tidy_note(details.get("notes", person.notes))
    person.referee_notes = tidy_note(details.get("referee_notes", person.referee_notes))
    hit_dice = details.get("hit_dice", person.hit_dice)
    person.hit_dice = hit_dice and str(read_hit_dice(hit_dice))
    if "armour_class" in details:
        typed = details["armour_class"]
        person.armour_class_typed = typed is not None
        person.armour_class = UNARMOURED if typed is None else typed
    if person.armour_class not in ARMOUR_CLASSES:
        raise Refusal(f"{person.name}'s armour class must be from −10 to 19.")
    if "race_key" in details:
        person.race_key = keyed(RACES, details["race_key"], tx.rules).key
        for career in careers(tx, person.id):
            _require_open(tx, person, career.class_key)


def state_armour_class(tx: Tx, person_id: int, armour_class: int) -> None:
    """Take an armour class that came with someone's gear. It overrides only if they disagree."""
    person = tx.person(person_id)
    _describe(tx, person, {"armour_class": None})
    if sheet(tx, person_id).armour_class != armour_class:
        _describe(tx, person, {"armour_class": armour_class})


def set_score(tx: Tx, person_id: int, key: str, score: int | None) -> None:
    """Set an ability score, or make it unknown."""
    person = tx.person(person_id)
    _score(person, key, score)
    tx.say(f"{person.name}'s {ABILITIES[key]} is {score or 'unknown'}")


def _score(person: Person, key: str, score: int | None) -> None:
    if score is not None and score not in SCORES:
        raise Refusal(f"{person.name}'s {ABILITIES[key]} must be from 3 to 18, not {score}.")
    setattr(person, ABILITIES[key].lower(), score)


def set_hit_points(tx: Tx, person_id: int, now: int, most: int) -> None:
    """Set someone's present and greatest hit points."""
    person = tx.person(person_id)
    if most != person.max_hit_points:  # a typed total takes the place of any roll that waits
        person.rolled_hit_dice = str(sheet(tx, person_id).hit_dice)
    _hit_points(person, now, most)
    tx.say(f"{person.name} has {now} of {most} hp")


def _hit_points(person: Person, now: int, most: int) -> None:
    if not 1 <= most <= MOST_HIT_POINTS:
        raise Refusal(f"{person.name}'s hit points must be from 1 to {MOST_HIT_POINTS:,}.")
    if not 0 <= now <= most:
        raise Refusal(f"{person.name} can have from 0 to {most} hit points.")
    person.hit_points, person.max_hit_points = now, most


def _require_open(tx: Tx, person: Person, class_key: str) -> None:
    race, wanted = keyed(RACES, person.race_key, tx.rules), keyed(CLASSES, class_key, tx.rules)
    rule = f"The {wanted.label.lower()} class is not open to the {race.label.lower()} race."
    tx.require(may_take(race.key, class_key, tx.rules), rule)


def _become(tx: Tx, person: Person, class_key: str) -> None:
    """Give someone the race that their class is, unless another was chosen."""
    if person.race_key == HUMAN:
        person.race_key = keyed(CLASSES, class_key, tx.rules).race or HUMAN


def _add_career(tx: Tx, person: Person, class_key: str) -> Career:
    _become(tx, person, class_key)
    _require_open(tx, person, class_key)
    first = not careers(tx, person.id)
    return tx.add(Career(person_id=person.id, class_key=class_key, active=first))


def take_class(tx: Tx, person_id: int, class_key: str) -> None:
    """Earn XP in this class from now on, beginning it if it is new. Other classes keep theirs."""
    person, held = tx.person(person_id), careers(tx, person_id)
    if all(career.class_key != class_key for career in held):
        race = keyed(RACES, person.race_key, tx.rules)
        most = "two classes" if race.two_classes else "one class"
        tx.require(len(held) <= race.two_classes, f"The {race.label.lower()} race has {most}.")
        held.append(_add_career(tx, person, class_key))
    for career in held:
        career.active = career.class_key == class_key
    tx.say(f"{person.name} adventures as a {keyed(CLASSES, class_key, tx.rules).label.lower()}")


def change_class(tx: Tx, career_id: int, class_key: str) -> None:
    """Mend a wrong class. Its XP stays."""
    career = tx.get(Career, career_id)
    person = tx.person(career.person_id)
    if any(c.class_key == class_key and c.id != career_id for c in careers(tx, person.id)):
        raise Refusal(f"{person.name} already has that class.")
    if keyed(CLASSES, career.class_key, tx.rules).race:
        person.race_key = HUMAN
    _become(tx, person, class_key)
    _require_open(tx, person, class_key)
    career.class_key = class_key
    tx.say(f"{person.name}'s class is changed")


def set_xp_percent(tx: Tx, career_id: int, percent: int | None) -> None:
    """Set a career's XP bonus. None goes back to the prime requisite's."""
    career = tx.get(Career, career_id)
    career.xp_percent = _checked_percent(percent)
    tx.say(f"{tx.name(career.person_id)}'s XP bonus is changed")


def _checked_percent(percent: int | None) -> int | None:
    if percent is not None and percent not in XP_PERCENTS:
        raise Refusal("An XP bonus must be from −100 to 1,000 per cent.")
    return percent


def class_remarks(reader: Reader, person: Person) -> Iterator[str]:
    """Any score that is too low for someone's class. It is the referee's to allow."""
    demanding = {one.key: one for one in reader.rules[CLASSES] if one.needs}
    for career in careers(reader, person.id) if demanding else ():
        one = demanding.get(career.class_key)
        if one and (short := unmet(one.needs, person.scores)):
            yield f"the {one.label.lower()} class needs {listing(short)}"


def find_characters(reader: Reader) -> Iterator[Findable]:
    """Characters, for search."""
    for person in reader.rows(Person, "role = ?", Role.CHARACTER.name):
        secrets = reader.secret(person.referee_notes) or ""
        text = f"{person.player} {reader.prose(person.notes)} {secrets}"
        yield Findable(
            person.name, f"Character, {person.status}", Place("party", id=person.id), text
        )
