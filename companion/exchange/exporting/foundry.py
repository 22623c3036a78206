"""Actors for Foundry's Old-School Essentials system. Our loyalty never goes with them."""

from collections.abc import Mapping
from html import escape
from typing import Any

from companion.campaign.core.reader import Reader
from companion.campaign.monsters.bestiary import BestiaryEntry
from companion.campaign.party.sheet import Sheet, sheet
from companion.campaign.treasury import items
from companion.exchange.core.foundry import (
    FLAGS,
    RECOVERED,
    SAVES,
    TYPED,
    UNROLLED,
    dexterity_bonus,
    formula,
)
from companion.exchange.core.html import markup_html
from companion.exchange.core.markup import written
from companion.exchange.core.records import figure
from companion.exchange.monsters.bestiary import entry_record
from companion.exchange.party.roster import as_member, record
from companion.rules.combat.weapons import Gain, arm_named
from companion.rules.core.money import GP, XP
from companion.rules.core.prose import without_pictures, without_secrets
from companion.rules.core.reasons import Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.reading.stat_line import BOTH_WAYS, UNARMOURED
from companion.rules.party.classes import AVERAGE_SCORE
from companion.rules.party.prowess import AttackRow, thief_skills
from companion.rules.screen.checks import HEAR_NOISE, IN_SIX
from companion.rules.treasury.experience import earns_by_spending
from companion.store.party import Role

Actor = dict[str, Any]

_EXPLORATION = {"ld": HEAR_NOISE, "od": "force_door", "sd": "search"}
# The columns of our own records that an actor has no field for.
_OF_PEOPLE = (
    "player race living drained status second_class second_xp employer job share troops hit_dice"
    " stat_line"
)
_OF_MONSTERS = (
    "hit_dice appearing fly size swarm drain magical undead lair_percent extra_gold tags revealed"
    " special_abilities"
)


def _html(text: str) -> str:
    return "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())


def _add_notes(reader: Reader, actor: Actor, field: str, text: str) -> None:
    """Give an actor its notes. A player may own it, so its sheet shows no secret passage."""
    html = markup_html(written(reader, without_pictures(without_secrets(text))))
    actor["system"]["details"][field] = html
    if text:
        actor["flags"][FLAGS][TYPED] = {"markdown": text, "html": html}


def _item(name: str, kind: str, ours: Mapping[str, object] | None = None, **system: Any) -> Actor:
    return {"name": name, "type": kind, "system": system, "flags": {FLAGS: ours} if ours else {}}


def _fighting(
    armour_class: int, attack: AttackRow, saves: dict[str, Reasoned], mod: int = 0
) -> Actor:
    thac0 = attack.needed(0)
    return {
        "ac": {"value": armour_class, "mod": mod},
        "aac": {"value": BOTH_WAYS - armour_class, "mod": mod},
        "thac0": {"value": thac0, "bba": BOTH_WAYS - thac0, "mod": {"missile": 0, "melee": 0}},
        "saves": {theirs: {"value": saves[ours].value} for theirs, ours in SAVES.items()},
    }


def _actor(
    kind: str, ours: Mapping[str, object], keys: str, system: Actor, things: list[Actor]
) -> Actor:
    flags = {FLAGS: {key: ours[key] for key in keys.split() if key in ours}}
    return {"name": ours["name"], "type": kind, "system": system, "items": things, "flags": flags}


def _thing(item: items.ItemView, rules: Rulebook) -> Actor:
    lot = {"quantity": {"value": item.quantity}, "cost": (item.value or 0) / item.quantity / GP}
    if arm := arm_named(item.name, rules):
        missile = arm.weapon.has(Gain.MISSILE)
        use = {"damage": arm.weapon.damage, "bonus": arm.plus, "missile": missile}
        return _item(item.name, "weapon", None, **lot, **use, melee=not missile)
    return _item(item.name, "item", None, **lot, treasure=False)


def _exploration(who: Sheet, rules: Rulebook) -> dict[str, int]:
    """Chances in six. We have none for finding a trap, which keeps Foundry's own."""
    ours = {one.key: one.target(who.race).number.value for one in rules[IN_SIX]}
    if (thief := who.as_a("thief")) and (skills := thief_skills(thief.level.value, rules)):
        ours[HEAR_NOISE] = max(ours.get(HEAR_NOISE, 1), skills.hear_noise_in_6)
    return {"ft": 1} | {theirs: ours.get(key, 1) for theirs, key in _EXPLORATION.items()}


def character_actor(reader: Reader, person_id: int) -> Actor:
    """A person as a Foundry actor."""
    who = sheet(reader, person_id)
    ours, standing = record(as_member(reader, who), reader.rules), who.standing
    # Foundry takes off the bonus for Dexterity, and then this, to arrive at our armour class.
    mod = UNARMOURED - dexterity_bonus(who.scores["dex"]) - who.armour_class
    slots = standing.spell_slots if standing else ()
    system = {
        "hp": {"hd": who.hit_dice.formula, "value": who.hit_points, "max": who.max_hit_points},
        **_fighting(who.armour_class, who.attack, who.saves, mod),
        "movement": {"base": 120},
        "scores": {key: {"value": score or AVERAGE_SCORE} for key, score in who.scores.items()},
        "exploration": _exploration(who, reader.rules),
        "retainer": {"enabled": who.role is Role.RETAINER, "wage": ours["wage"]},
        "spells": {"enabled": bool(slots), **{str(n): {"max": s} for n, s in enumerate(slots, 1)}},
        "details": {
            "class": standing.character_class.label if standing else "",
            "title": standing.title if standing else "",
            "level": who.level,
            "alignment": reader.person(person_id).alignment,
            "xp": {
                "value": ours["xp"],
                "next": (standing.next_xp or 0) // XP if standing else 0,
                "share": 100,
                "bonus": ours["xp_percent"],
            },
        },
    }
    coins = {RECOVERED: who.purse.recovered, "Gold": who.purse.ordinary}
    coins = coins if earns_by_spending(reader.rules) else {"Gold": who.purse.total}
    things = [
        _item(name, "item", treasure=True, cost=1, quantity={"value": figure(amount, GP)})
        for name, amount in coins.items()
        if amount
    ]
    things += [_thing(item, reader.rules) for item in items.owned_by(reader, person_id)]
    actor = _actor("character", ours, _OF_PEOPLE, system, things)
    actor["flags"][FLAGS][UNROLLED] = [key for key, score in who.scores.items() if not score]
    _add_notes(reader, actor, "notes", who.notes)
    return actor


def monster_actor(reader: Reader, entry: BestiaryEntry) -> Actor:
    """A monster as a Foundry actor."""
    block, rules = entry.block, reader.rules
    points = block.dice(rules).average
    system = {
        "hp": {"hd": block.dice(rules).formula, "value": points, "max": points},
        **_fighting(block.armour_class, block.attack_row(rules), block.saves(rules)),
        "movement": {"base": block.move * 10},
        "details": {
            "alignment": "",
            "xp": block.xp or 0,
            "morale": block.morale or 0,
            "appearing": {"d": formula(block.appearing), "w": formula(block.appearing)},
            "movement": f"{block.move * 10}' / {block.fly * 10}' flying" if block.fly else "",
            # The sheet shows `table`, as HTML, and never `type`.
            "treasure": {"type": block.treasure, "table": escape(block.treasure)},
        },
    }
    attacks = [
        _item(
            attack.name,
            "weapon",
            {"written": attack.damage},
            damage=formula(attack.damage),
            melee=True,
            pattern="red",
            counter={"value": attack.count, "max": attack.count},
        )
        for attack in block.attacks
    ]
    traits = [
        _item(one.name, "ability", {"peaceful": not one.combat}, description=_html(one.effect))
        for one in block.traits
    ]
    actor = _actor("monster", entry_record(entry, rules), _OF_MONSTERS, system, attacks + traits)
    _add_notes(reader, actor, "biography", block.notes)
    return actor
