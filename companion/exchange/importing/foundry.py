"""Actors of Foundry's Old-School Essentials system. Their fields are often untidy or missing."""

import html
import re
from collections.abc import Mapping
from typing import Any

from companion.exchange.core.foundry import (
    FLAGS,
    RECOVERED,
    SAVES,
    TYPED,
    UNROLLED,
    dexterity_bonus,
    formula,
)
from companion.exchange.core.records import as_text
from companion.exchange.importing.belongings import gear_cell
from companion.exchange.importing.columns import bare
from companion.exchange.importing.draft import Piece
from companion.exchange.monsters.bestiary import traits_cell
from companion.refusal import Refusal
from companion.rules.core.patterns import DICE
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import listing, quoted
from companion.rules.monsters.reading.attacks import HARMLESS
from companion.rules.monsters.reading.stat_line import BOTH_WAYS, UNARMOURED, read_stat_line
from companion.rules.monsters.reading.values import hit_dice_of
from companion.rules.monsters.stat_block import Attack, StatBlock, Trait, show_attacks
from companion.rules.party.classes import ABILITIES, AVERAGE_SCORE
from companion.rules.party.hit_dice import monster_dice, read_hit_dice

_TIMES = re.compile(r"^([1-9]\d?) ?[x×]? | [x×] ?([1-9]\d?)$")


class Node:
    """Part of an actor. Whatever is missing, or of the wrong shape, is empty."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            fields = value if isinstance(value, dict) else {}
            # Before Foundry 10, "system" was called "data".
            value = fields.get(key, fields.get("data") if key == "system" else None)
        return Node(value)

    @property
    def text(self) -> str:
        return "" if isinstance(self.value, dict) else as_text(self.value).strip()

    @property
    def number(self) -> float | None:
        found = re.match(r"[+-]?\d{1,12}(?:\.\d+)?", self.text.replace(",", ""))
        return float(found[0]) if found else None

    @property
    def whole(self) -> int:
        return int(self.number or 0)

    @property
    def prose(self) -> str:
        """The text. Without its HTML."""
        lines = re.sub(r"</p>|<br ?/?>|</li>|</h\d>", "\n", self.text)
        return html.unescape(re.sub(r"<[^<>]*>", "", lines)).strip()

    def items(self, *kinds: str) -> list["Node"]:
        listed = self["items"].value
        nodes = map(Node, listed if isinstance(listed, list) else [])
        return [node for node in nodes if not kinds or node["type"].text.lower() in kinds]

    @property
    def ours(self) -> dict[str, object]:
        flags = self[f"flags.{FLAGS}"].value
        found = flags if isinstance(flags, dict) else {}
        return {key: value for key, value in found.items() if key not in (TYPED, UNROLLED)}

    def notes(self, field: str) -> str:
        """An actor's notes: as they were typed here, unless they have been changed there."""
        shown, typed = self[f"system.details.{field}"].prose, self[f"flags.{FLAGS}.{TYPED}"]
        return typed["markdown"].text if typed["html"].prose == shown else shown


def is_foundry(value: Mapping[str, Any]) -> bool:
    """Whether some JSON is a Foundry document."""
    return "type" in value and isinstance(Node(value)["system"].value, dict)


def character_piece(actor: Node) -> Piece:
    """A Foundry character, by column."""
    system, details = actor["system"], actor["system.details"]
    things = [item for item in actor.items() if item["type"].text not in ("spell", "ability")]
    money = [item for item in things if item["system.treasure"].value is True]
    recovered = [item for item in money if bare(item["name"].text) == bare(RECOVERED)]
    gear = [item for item in things if item not in money and item["name"].text]
    ours, retainer = actor.ours, system["retainer.enabled"].value is True
    learnt = {"Spells": actor.items("spell"), "Abilities": actor.items("ability")}
    fields = {
        "name": actor["name"].text,
        "class": details["class"].text,
        "level": details["level"].text,
        # An actor whose XP was never filled in is taken at its level.
        "xp": details["xp.value"].value or None,
        "xp_percent": details["xp.bonus"].text,
        **{key: _score(actor, key) for key in ABILITIES},
        "hp": system["hp.value"].whole if system["hp.value"].whole > 0 else None,
        "max_hp": system["hp.max"].whole or None,
        "ac": _character_armour(actor),
        "gold": _worth([item for item in money if item not in recovered]),
        "recovered_gp": _worth(recovered) if recovered or ours else None,
        "gear": gear_cell((item["name"].text, max(_quantity(item), 1)) for item in gear),
        "is_retainer": retainer or None,
        "wage": system["retainer.wage"].text if retainer else "",
        "alignment": details["alignment"].text,
        **{title: listing(item["name"].text for item in items) for title, items in learnt.items()},
        "notes": "\n".join(filter(None, (details["biography"].prose, actor.notes("notes")))),
    }
    remarks = (
        ["Foundry's loyalty is another kind of score, and is left out."]
        if retainer and system["retainer.loyalty"].whole
        else []
    )
    return Piece(_filled(fields | ours), remarks)


def _score(actor: Node, key: str) -> int | None:
    """A score, unless it is still the average that we wrote for one that is not known."""
    score = actor[f"system.scores.{key}.value"].whole
    unrolled = score == AVERAGE_SCORE and key in actor[f"flags.{FLAGS}.{UNROLLED}"].text
    return None if unrolled else score or None


def _filled(fields: Mapping[str, object]) -> dict[str, object]:
    return {key: cell for key, cell in fields.items() if key == "name" or cell not in (None, "")}


def _quantity(item: Node) -> int:
    return item["system.quantity.value"].whole


def _worth(money: list[Node]) -> float:
    def each(item: Node) -> float:
        quantity = item["system.quantity.value"].number
        return (item["system.cost"].number or 0) * (1 if quantity is None else quantity)

    return round(float(sum(map(each, money))), 2)


def _stored_armour(system: Node) -> int | None:
    """The armour class that an actor stores.

    Both kinds start at 0, so a lone 0 means that it was never filled in.
    """
    descending, ascending = system["ac.value"], system["aac.value"].whole
    if descending.whole or (descending.number == 0 and system["aac.value"].number is None):
        return descending.whole
    return BOTH_WAYS - ascending if ascending else None


def _character_armour(actor: Node) -> int:
    """A character's armour class.

    As Foundry works it out, since the stored value is stale once armour is worn.
    """
    system = actor["system"]
    worn = [item for item in actor.items("armor") if item["system.equipped"].value is True]
    stored, other = _stored_armour(system), system["ac.mod"].whole
    if stored is not None and not worn and not other:
        return stored
    shields = [item for item in worn if item["system.type"].text == "shield"]
    suit = next((item["system.ac.value"].whole for item in worn if item not in shields), UNARMOURED)
    shield = next((item["system.ac.value"].whole for item in shields), 0)
    return suit - shield - other - dexterity_bonus(system["scores.dex.value"].whole)


def monster_piece(actor: Node, rules: Rulebook) -> Piece:
    """A Foundry monster, by column."""
    system, details, ours = actor["system"], actor["system.details"], actor.ours
    exact = as_text(ours.pop("hit_dice", ""))
    weapons = actor.items("weapon")
    # Attacks of one colour are made together, and other colours are alternatives.
    made = [w for w in weapons if w["system.pattern"].text == weapons[0]["system.pattern"].text]
    traits = [
        Trait(item["name"].text, item["system.description"].prose, not item.ours.get("peaceful"))
        for item in actor.items("ability")
    ]
    numbers = (details[f"appearing.{where}"].text for where in "dw")
    appearing = next((dice for dice in numbers if dice.strip("0")), "")
    feet, morale = system["movement.base"], details["morale"]
    moves = system["movement.value"].text or details["movement"].text
    flies = read_stat_line(f"MV {moves[:200]}", by_round=False).other_moves.get("fly")
    hoard = re.sub(
        r"(?i)@\w+\[[^\]]*\]\{(?:treasure )?(?:type )?([^}]*)\}",
        r"\1",
        details["treasure.table"].prose,
    )
    fields = {
        "name": actor["name"].text,
        "hit_dice": _hit_dice(system["hp.hd"].text, exact, rules),
        "ac": _stored_armour(system),
        "move": None if feet.number is None else f"{feet.whole}'",
        "fly": flies,
        "attacks": show_attacks(map(_attack, made)) or ("none" if ours else ""),
        "morale": morale.text if morale.number != 0 else None,
        "appearing": _as_written(ours.pop("appearing", ""), appearing),
        "treasure": details["treasure.type"].text or hoard,
        "traits": traits_cell(traits, rules),
        "Or attacks with": show_attacks(_attack(one) for one in weapons if one not in made),
        "Alignment": details["alignment"].text,
        "Movement, in full": "" if ours else moves,
        "xp": details["xp"].text.strip("0") and details["xp"].text,
        "notes": actor.notes("biography"),
    }
    own = _own_figures(system, fields["hit_dice"], rules)
    return Piece({"name": "", "hit_dice": ""} | _filled(fields | own | ours))


def _own_figures(system: Node, hit_dice: object, rules: Rulebook) -> dict[str, object]:
    """A monster's saves and THAC0, where they are filled in and are not those of its dice."""
    dice = hit_dice_of(as_text(hit_dice)[:20])
    if not dice:
        return {}
    saves = [system[f"saves.{theirs}.value"].whole for theirs in SAVES]
    thac0, usual = system["thac0.value"].whole, StatBlock("", dice)
    differ = all(saves) and saves != [usual.saves(rules)[key].value for key in SAVES.values()]
    return {
        "saves": " ".join(map(str, saves)) if differ else None,
        "thac0": thac0 if thac0 not in (0, usual.attack_row(rules).needed(0)) else None,
    }


def _hit_dice(dice: str, exact: str, rules: Rulebook) -> str:
    """Hit dice from a formula.

    4d8+1 is 4+1. A formula cannot say "a quarter", so our own actors carry that as well.
    """
    try:
        if exact and monster_dice(read_hit_dice(exact), rules).formula == dice:
            return exact
        line = read_stat_line(f"HD {'1 hp' if dice in ('1', '1d1') else dice}")
    except Refusal:
        return dice
    return str(line.hit_dice) if line.hit_dice and not line.unread else dice


def _attack(weapon: Node) -> Attack:
    theirs = weapon["system.damage"].text
    dice = re.search(rf"{DICE}|^\d+$", theirs)
    name = " ".join(re.sub("[,;()]", " ", weapon["name"].text).split()) or "attack"
    damage = _as_written(weapon.ours.get("written"), theirs) if weapon.ours else dice and dice[0]
    times = None if weapon.ours else _TIMES.search(name)  # Claws x2
    count = weapon["system.counter.max"].whole
    if times:
        name, count = _TIMES.sub("", name), max(count, int(times[1] or times[2]))
    return Attack(name or "attack", damage or HARMLESS, max(count, 1))


def _as_written(ours: object, theirs: str) -> str:
    """Our own spelling of the dice, unless they have been changed since."""
    try:
        return as_text(ours) if formula(as_text(ours)) == theirs else theirs
    except Refusal:
        return theirs


def not_an_actor(actor: Node) -> str:
    """Why a Foundry document cannot be read."""
    what = f"{quoted(actor['name'].text)} is of the type {quoted(actor['type'].text)}"
    return f"{what}, and only a Foundry character or monster can be read."
