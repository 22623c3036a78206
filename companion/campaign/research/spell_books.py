"""What each caster owns, has read, and so can prepare today."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.links import readable
from companion.campaign.core.reader import Place, Reader, cached
from companion.campaign.core.search import Findable
from companion.campaign.core.tx import Tx
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.research import grimoires
from companion.campaign.research.casters import Caster, caster, same_name
from companion.campaign.research.designs import from_json
from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import tidy_note
from companion.rules.research.base_spells import BASE_SPELLS
from companion.rules.research.design import Design
from companion.rules.research.reach import Reach, listed_reach, reach
from companion.rules.research.spells import CLERICS_PREPARE, SPELLS, ListedSpell
from companion.store.research import (
    EVERY_OWNED_SPELL,
    SPELLS_OWNED,
    Grimoire,
    GrimoireReading,
    OwnedSpell,
)
from companion.store.treasury.items import Item

READ_MAGIC = "Read Magic"


@dataclass(frozen=True)
class Spell:
    """A spell.

    One within a caster's reach. It can be prepared today unless there is a `hindrance`.
    """

    name: str
    level: int
    source: str
    hindrance: str = ""
    owned_id: int | None = None
    grimoire_id: int | None = None
    design: Design | None = None
    bound: bool = False
    side_effects: str = ""
    listed: ListedSpell | None = None

    @property
    def effect(self) -> str:
        """What it does, in a line."""
        return self.listed.effect if self.listed else self.design.description if self.design else ""

    def measures(self, caster_level: int, rules: Rulebook) -> list[Reach]:
        """Its figures: the list's, or else those that follow from its design."""
        if self.listed:
            return list(listed_reach(self.listed, caster_level, rules).values())
        return reach(self.design, max(1, caster_level), rules) if self.design else []


@dataclass(frozen=True)
class SpellBook:
    """A caster, with every spell within their reach."""

    caster: Caster
    spells: tuple[Spell, ...]

    @classmethod
    def of(cls, who: Caster, spells: Iterable[Spell]) -> "SpellBook":
        """A book in order of level, and then of name."""
        return cls(who, tuple(sorted(spells, key=lambda s: (s.level, s.name.casefold()))))

    def preparable(self, level: int | None = None) -> list[str]:
        ready = (s for s in self.spells if not s.hindrance and level in (None, s.level))
        return list(dict.fromkeys(spell.name for spell in ready))

    def ready(self, name: str) -> Spell | None:
        """The spell of that name, if it can be prepared today."""
        return next((s for s in self.spells if not s.hindrance and same_name(name, s.name)), None)

    def can_prepare(self, name: str) -> bool:
        return self.ready(name) is not None


@dataclass(frozen=True)
class GrimoireRead(Event, kind="grimoire_read", section=Section.RESEARCH):
    title: str
    spell: str

    def words(self, context: EventContext) -> str:
        return (
            f"{context.who} deciphers {self.title}, and can prepare {self.spell} while holding it"
        )


@dataclass(frozen=True)
class SpellStruck(Event, kind="spell_struck", section=Section.BOOKS):
    spell: str

    def words(self, context: EventContext) -> str:
        return f"{self.spell} is struck from {context.who}'s book"


def owns(reader: Reader, person_id: int, name: str) -> bool:
    """Whether that spell is in someone's own book."""
    owned = reader.report(SPELLS_OWNED, person_id)
    return any(same_name(name, spell) for (spell,) in owned.fetchall())


def owner_of(reader: Reader, owned_id: int) -> int:
    """Whose book an owned spell is in."""
    return reader.get(OwnedSpell, owned_id).person_id


@cached
def spell_book(reader: Reader, person_id: int) -> SpellBook:
    """Someone's spells. By level, then by name."""
    who = caster(reader, person_id)
    spells = [*_owned(reader, who), *_in_grimoires(reader, who)]
    if who.tradition == "cleric" and reader.rules[CLERICS_PREPARE] == "listed":
        listed = (s for s in reader.rules[SPELLS] if s.tradition == "cleric")
        castable = [Spell(s.name, s.level, "Any cleric's") for s in listed if who.can_cast(s.level)]
        spells += [s for s in castable if not any(same_name(s.name, own.name) for own in spells)]
    return SpellBook.of(who, (_with_figures(spell, who, reader.rules) for spell in spells))


def _with_figures(spell: Spell, who: Caster, rules: Rulebook) -> Spell:
    """A spell takes the figures listed for its name and level, unless the referee designed it."""
    if spell.design and all(spell.design.name != base.name for base in rules[BASE_SPELLS]):
        return spell
    alike = [s for s in rules[SPELLS] if s.level == spell.level and same_name(s.name, spell.name)]
    listed = min(alike, key=lambda one: one.tradition != who.tradition, default=None)
    return replace(spell, listed=listed)


def _too_high(who: Caster, level: int) -> str:
    return "" if who.can_cast(level) else "no slot of that level"


def _owned(reader: Reader, who: Caster) -> Iterator[Spell]:
    for row in reader.rows(OwnedSpell, "person_id = ?", who.id):
        yield Spell(
            name=row.name,
            level=row.level,
            source=row.how_won or "Own book",
            hindrance=_too_high(who, row.level),
            owned_id=row.id,
            design=from_json(row.design),
            bound=row.bound,
            side_effects=readable(reader, row.side_effects),
        )


def _in_grimoires(reader: Reader, who: Caster) -> Iterator[Spell]:
    for one in grimoires.all_grimoires(reader):
        if one.gone or who.id not in (one.owner_id, one.holder_id, *one.readers):
            continue
        if one.spell is None or one.level is None:
            continue
        if one.holder_id != who.id:
            hindrance = f"held by {one.holder}" if one.holder else "not at hand"
        else:
            hindrance = _too_high(who, one.level) if who.id in one.readers else "not yet read"
        yield Spell(one.spell, one.level, f"Grimoire: {one.title}", hindrance, grimoire_id=one.id)


def read_grimoire(tx: Tx, grimoire_id: int, person_id: int) -> None:
    """Cast read magic on a grimoire.

    One casting serves for good, even if the grimoire is lent and comes back.
    """
    one, book = grimoires.grimoire(tx, grimoire_id), spell_book(tx, person_id)
    name = book.caster.name
    if one.gone:
        raise Refusal(f"{one.title} is {one.gone}.")
    if person_id in one.readers:
        raise Refusal(f"{name} has already read {one.title}.")
    require_alive(tx, person_id)
    tx.require(one.holder_id == person_id, f"{name} must hold a grimoire to read it.")
    require_read_magic(tx, book)
    tx.add(GrimoireReading(grimoire_id=grimoire_id, person_id=person_id))
    # The step's own name leaves the spell out, since a preview shows it before the reading.
    tx.say(f"{name} casts read magic on {one.title}")
    spell = tx.get(Grimoire, grimoire_id).name
    if one.title == grimoires.UNTITLED:
        tx.get(Item, one.item_id).name = f"Grimoire of {spell}"
    tx.log(
        GrimoireRead("a grimoire" if one.title == grimoires.UNTITLED else one.title, spell),
        person_id,
    )


def require_read_magic(tx: Tx, book: SpellBook) -> None:
    """Refuse a caster who cannot prepare read magic, unless the referee allows it."""
    rule = f"It takes {READ_MAGIC}, which {book.caster.name} cannot prepare."
    tx.require(book.can_prepare(READ_MAGIC), rule)


def note_side_effects(tx: Tx, owned_id: int, side_effects: str) -> None:
    """Set an owned spell's side effects."""
    spell = tx.get(OwnedSpell, owned_id)
    spell.side_effects = tidy_note(side_effects)
    tx.say(f"The side effects of {spell.name} are noted")


def strike_spell(tx: Tx, owned_id: int) -> None:
    """Take a spell out of its owner's book."""
    spell = tx.get(OwnedSpell, owned_id)
    tx.log(SpellStruck(spell.name), spell.person_id)
    tx.delete(spell)


def find_owned_spells(reader: Reader) -> Iterator[Findable]:
    """Spells in books and grimoires, for search."""
    for owned_id, owner, name, side_effects in reader.report(EVERY_OWNED_SPELL):
        place = Place("research", "books", owned_id)
        yield Findable(name, f"Spell, {owner}", place, reader.prose(side_effects))
    for one in grimoires.all_grimoires(reader):
        if one.spell and not one.gone:
            place = Place("research", "grimoires", one.id)
            yield Findable(one.spell, f"Spell, in {one.title}", place)
