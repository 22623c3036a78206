"""What someone can do in place of attacking: a spell, a turning, an item or a monster's power."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.gear.supplies import use_item
from companion.campaign.holy_water.vials import vial_lots
from companion.campaign.party.sheet import sheet
from companion.campaign.research.casters import caster
from companion.campaign.research.preparing import cast_spell, slots
from companion.campaign.research.scrolls import scrolls_carried
from companion.campaign.screen.fight import combatants, conditions
from companion.rules.combat import resolving
from companion.rules.combat.effect_table import effects_named, in_words, item_effects
from companion.rules.combat.effects import Effect, Trigger, Whom
from companion.rules.combat.resolving import TURN_UNDEAD
from companion.rules.holy_water.uses import HOLY_WATER
from companion.rules.monsters.stat_block import from_json
from companion.rules.research.spell_effects import SCROLL_LEVEL, spell_effects
from companion.rules.tables.npcs import spells_of
from companion.store.screen.fight import Combatant
from companion.store.treasury.items import Item

_USABLE = re.compile(r"\b(potion|wand|staff of|rod|ring of|horn of|dust|elixir)s?\b", re.IGNORECASE)
# The thing itself comes before any "of": a scroll of the wand is a scroll.
_LASTING = re.compile(r"^(?:(?!of )\S+ )*?(wand|staff|rod|ring|horn|drum)s?\b", re.IGNORECASE)


class PowerKind(StrEnum):
    """Where a power comes from."""

    SPELL = "spell"
    SCROLL = "scroll"
    TURNING = "turning"
    ITEM = "item"
    VIAL_THROWN = "vial thrown"
    VIAL_HELD = "vial held"
    TRAIT = "trait"


@dataclass(frozen=True)
class Power:
    """Something that can be used now. `uses_up` is the key of the slot or item that it spends."""

    kind: PowerKind
    name: str
    label: str
    effects: tuple[Effect, ...]
    uses_up: str

    @property
    def key(self) -> str:
        return f"{self.kind}: {self.uses_up}"

    @property
    def whom(self) -> Whom:
        return self.effects[0].whom

    @property
    def words(self) -> str:
        """What it does, with its numbers."""
        return "\n".join(filter(None, (in_words(one, timed=False) for one in self.effects)))


def powers(reader: Reader, combatant_id: int) -> list[Power]:
    """What a combatant has left to use. A foe's powers are secret."""
    one = reader.get(Combatant, combatant_id)
    found = [*_traits(reader, one), *_foes_spells(reader, one)] if reader.for_referee else []
    if who := one.person_id:
        found += [
            *_spells(reader, one, who),
            *_turning(reader, one, who),
            *_items(reader, one, who),
        ]
    return found


def _traits(reader: Reader, one: Combatant) -> Iterator[Power]:
    effects = resolving.effects_at(Trigger.ACTION, combatants.as_fighter(reader, one))
    for name in dict.fromkeys(effect.name for effect in effects):
        own, key = tuple(effect for effect in effects if effect.name == name), f"trait {name}"
        left = own[0].uses - conditions.spent_by(one).count(key)
        if left > 0 or not own[0].uses:
            label = f"{name}, {left} left" if own[0].uses else name
            yield Power(PowerKind.TRAIT, name, label, own, key)


def _foes_spells(reader: Reader, one: Combatant) -> Iterator[Power]:
    if one.block:
        block = from_json(one.block)
        for name, effects in spells_of(block, reader.rules).items():
            if conditions.spent_by(one).count(key := f"spell {name}") < block.spells.count(name):
                yield Power(PowerKind.SPELL, name, f"Cast {name}", effects, key)


def _spells(reader: Reader, one: Combatant, person_id: int) -> Iterator[Power]:
    who, offered = caster(reader, person_id), set()
    for slot in slots(reader, person_id):
        key = f"slot {slot.level} {slot.number}"
        gone = slot.cast or key in conditions.spent_by(one)
        if slot.spell and not gone and slot.spell not in offered:
            offered.add(slot.spell)
            level = max(who.level - one.drained, 1)
            effects = spell_effects(slot.spell, level, reader.rules, who.tradition)
            yield Power(PowerKind.SPELL, slot.spell, f"Cast {slot.spell}", effects, key)


def _turning(reader: Reader, one: Combatant, person_id: int) -> Iterator[Power]:
    effects = resolving.turning_rows(reader.rules)
    if effects and sheet(reader, person_id).turning:
        yield Power(PowerKind.TURNING, TURN_UNDEAD, TURN_UNDEAD, effects, "turning")


def _uses_left(item: Item) -> int:
    return 0 if item.gone else item.quantity if item.charges is None else item.charges


def _never_runs_out(item: Item) -> bool:
    return item.charges is None and bool(_LASTING.search(item.name))


def _items(reader: Reader, one: Combatant, person_id: int) -> Iterator[Power]:
    rules, who = reader.rules, caster(reader, person_id)
    scrolls = {scroll.item_id: scroll for scroll in scrolls_carried(reader, person_id)}
    vials = {lot.id for lot in vial_lots(reader)}
    for held in sheet(reader, person_id).outfit.carried:
        key, name, item = f"item {held.id}", held.name, reader.get(Item, held.id)
        if conditions.spent_by(one).count(key) >= _uses_left(item) and not _never_runs_out(item):
            continue
        if scroll := scrolls.get(held.id):
            if who.calling and who.tradition in scroll.traditions:
                spell = scroll.spell or name
                effects = spell_effects(spell, SCROLL_LEVEL, rules, who.tradition)
                yield Power(PowerKind.SCROLL, spell, f"Read {name}", effects, key)
        elif held.id in vials:
            for kind, verb, row in (
                (PowerKind.VIAL_THROWN, "Throw", HOLY_WATER),
                (PowerKind.VIAL_HELD, "Hold up", TURN_UNDEAD),
            ):
                effects = effects_named(row, rules) or (Effect(name=name),)
                yield Power(kind, "a vial", f"{verb} {name}", effects, key)
        elif (effects := item_effects(name, rules)) or _USABLE.search(name):
            effects = effects or (Effect(name=name),)
            yield Power(PowerKind.ITEM, name, f"Use {name}", effects, key)


def write_back_uses(tx: Tx, one: Combatant, person_id: int) -> None:
    """Cross off the spells and items that someone used, unless the sheet has done so meanwhile."""
    for key in conditions.spent_by(one):
        match key.split():
            case ["slot", level, number]:
                ready = {
                    (s.level, s.number) for s in slots(tx, person_id) if s.spell and not s.cast
                }
                if (int(level), int(number)) in ready:
                    cast_spell(tx, person_id, int(level), int(number))
            case ["item", item_id]:
                found = tx.rows(Item, "id = ?", int(item_id))
                if any(_uses_left(item) and not _never_runs_out(item) for item in found):
                    use_item(tx, int(item_id))
