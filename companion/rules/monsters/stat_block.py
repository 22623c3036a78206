"""A monster's stat block: one frozen value that the bestiary, lairs and captives all hold."""

import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from functools import lru_cache

from companion.refusal import Refusal
from companion.rules.core.dice import bounds
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.reasons import Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import quoted, tidy_name, tidy_note
from companion.rules.party import prowess
from companion.rules.party.hit_dice import HitDice, monster_dice, read_hit_dice

TOPIC = "Monsters"
HUMAN_FEET = 6
MOST_ATTACKS = 100
MOST_TRAITS = 100
MOST_DAMAGE = 1_000
MOST_APPEARING = 100_000
MOST_XP = 1_000_000
TALLEST = 100  # times human height

SIZES = {
    "eighth": Fraction(1, 8),
    "quarter": Fraction(1, 4),
    "half": Fraction(1, 2),
    "human": Fraction(1),
    "large": Fraction(3, 2),
}

_ATTACK = re.compile(
    r"(?:(\d{1,3})\s*(?:[x×]\s*|\s)(?=[^\W\d]{2}))?(.*?)[\s(:]*"
    r"((?<![\w+])(?:\d|d[\d%])(?:[\dd%khlt]|\s*[x×*+\-–−]\s*|\s(?!\d))*)?\)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Attack:
    """One of a monster's attacks.

    Made `count` times a round. `damage` is dice that `read_dice` reads.
    """

    name: str = "attack"
    damage: str = "1d6"
    count: int = 1

    def __str__(self) -> str:
        return (f"{self.count} × " if self.count > 1 else "") + f"{self.name} {self.damage}"


@dataclass(frozen=True)
class Trait:
    """Something special about a monster."""

    name: str
    effect: str = ""
    combat: bool = True


@dataclass(frozen=True)
class StatBlock:
    """A monster's numbers.

    Armour class descends. `move` and `fly` are in inches, each 10 feet underground.

    `morale` is a 2d6 score. `drain` is levels lost to a hit. A `swarm` is one creature that a hit
    splits. `extra_gold` is dice of gp beyond the treasure type, for the lair or for "each".

    A monster from a book may bring figures of its own, which stand in place of the tables':
    `own_saves` in the order of `SAVE_KEYS`, `thac0` (the d20 that hits armour class 0), the `xp`
    for overcoming it, and its number of `special_abilities` (the asterisks after its hit dice).

    Someone with a class has a `level` in it, `gear` with the weapon in hand first, and the `spells`
    that they have prepared.
    """

    name: str
    hit_dice: HitDice
    armour_class: int = 9
    move: int = 12
    fly: int = 0
    attacks: tuple[Attack, ...] = (Attack(),)
    morale: int | None = None
    size: str = "human"
    traits: tuple[Trait, ...] = ()
    swarm: bool = False
    drain: int = 0
    magical: bool = False
    undead: bool = False
    appearing: str = ""
    lair_percent: int = 0
    treasure: str = ""
    extra_gold: str = ""
    notes: str = ""
    own_saves: tuple[int, ...] = ()
    thac0: int | None = None
    xp: int | None = None
    special_abilities: int | None = None
    alignment: str = ""
    class_key: str = ""
    level: int = 0
    gear: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()

    @property
    def height(self) -> Fraction:
        """Its height. In human heights."""
        return read_size(self.size)

    @property
    def feet(self) -> Fraction:
        return self.height * HUMAN_FEET

    def dice(self, rules: Rulebook) -> HitDice:
        """Its hit dice as that game rolls them. A class's are as its table writes them."""
        return self.hit_dice if self.class_key else monster_dice(self.hit_dice, rules)

    def attack_row(self, rules: Rulebook) -> prowess.MonsterAttack:
        """Its attack row. Its own, or else that of its dice."""
        if self.thac0 is not None:
            return prowess.attack_row_for_thac0(self.thac0, rules)
        return prowess.monster_attack_row(self.hit_dice, rules)

    def saves(self, rules: Rulebook) -> dict[str, Reasoned]:
        """Its saves. Its own, or else those of its dice."""
        if self.own_saves:
            own = zip(prowess.SAVE_KEYS, self.own_saves, strict=True)
            return {key: Reasoned(needed, "in its own entry") for key, needed in own}
        return prowess.monster_saves(self.hit_dice, rules)


def read_size(size: str) -> Fraction:
    """A size in human heights. One of `SIZES`, or 2x, 3x and so on."""
    if size in SIZES:
        return SIZES[size]
    times = re.fullmatch(r"(\d{1,3})x", size)
    if not times or not 2 <= int(times[1]) <= TALLEST:
        sizes = ", ".join(SIZES)
        raise Refusal(f"{quoted(size)} is not a size. Try {sizes}, or 2x to {TALLEST}x.")
    return Fraction(times[1])


def read_attacks(text: str) -> tuple[Attack, ...]:
    """Read a list of attacks. 2 × claw 1d4, bite (2d6). An attack with no dice does 1d6."""
    attacks = []
    for part in re.split(r"[;,]", tidy_name(text, "A list of attacks", optional=True)):
        if part.strip() and (written := _ATTACK.fullmatch(part.strip())):
            count, name, damage = written.groups()
            attacks.append(Attack(name or "attack", (damage or "1d6").strip(), int(count or 1)))
    _check_attacks(attacks)
    return tuple(attacks)


def show_attacks(attacks: Iterable[Attack]) -> str:
    """Attacks as `read_attacks` reads them."""
    return ", ".join(map(str, attacks))


def read_saves(text: str) -> tuple[int, ...]:
    """Read a monster's own saves. 12 13 14 15 16, or D12 W13 P14 B15 S16, or nothing."""
    saves = tuple(map(int, re.findall(r"\d{1,3}", text)))
    if text.strip() and len(saves) != len(prowess.SAVE_KEYS):
        raise Refusal("Give five saves, against poison, wands, stone, breath and spells.")
    return saves


def show_saves(saves: Iterable[int]) -> str:
    """Saves as `read_saves` reads them."""
    return " ".join(map(str, saves))


def _check_attacks(attacks: list[Attack]) -> None:
    if sum(a.count for a in attacks) > MOST_ATTACKS or any(a.count < 1 for a in attacks):
        raise Refusal(f"A monster makes each attack once or more, and at most {MOST_ATTACKS}.")
    if any(bounds(read_dice(attack.damage))[1] > MOST_DAMAGE for attack in attacks):
        raise Refusal(f"An attack can do up to {MOST_DAMAGE:,} damage.")


def check_appearing(appearing: str) -> None:
    """Refuse a number appearing that is no dice, or too many."""
    if appearing and not 1 <= bounds(read_dice(appearing))[1] <= MOST_APPEARING:
        raise Refusal(f"The number appearing is from 1 to {MOST_APPEARING:,}.")


def checked_block(block: StatBlock) -> StatBlock:
    """A stat block. Tidied, or refused with the reason."""
    limits = (
        ("armour class", block.armour_class, -10, 19),
        ("move", block.move, 0, 999),
        ("flying move", block.fly, 0, 999),
        ("morale", 7 if block.morale is None else block.morale, 2, 12),
        ("drain", block.drain, 0, 10),
        ("chance to be in its lair", block.lair_percent, 0, 100),
        ("number of traits", len(block.traits), 0, MOST_TRAITS),
        ("roll to hit armour class 0", block.thac0 or 0, -10, 30),
        ("XP", block.xp or 0, 0, MOST_XP),
        ("number of special abilities", block.special_abilities or 0, 0, MOST_TRAITS),
        *(("saving throw", needed, 1, 20) for needed in block.own_saves),
    )
    if len(block.own_saves) not in (0, len(prowess.SAVE_KEYS)):
        raise Refusal("A monster has five saving throws of its own, or none.")
    for what, number, least, most in limits:
        if not least <= number <= most:
            raise Refusal(f"A monster's {what} must be from {least} to {most}, not {number}.")
    read_size(block.size)
    read_hit_dice(str(block.hit_dice))
    _check_attacks(list(block.attacks))
    check_appearing(block.appearing)
    if block.extra_gold:
        read_dice(block.extra_gold.removesuffix("each"))
    return replace(
        block,
        name=tidy_name(block.name, "A monster"),
        treasure=tidy_name(block.treasure, "A treasure type", optional=True),
        alignment=tidy_name(block.alignment, "An alignment", optional=True),
        notes=tidy_note(block.notes),
    )


def to_json(block: StatBlock) -> str:
    """A stat block as it is stored."""
    return json.dumps({**asdict(block), "hit_dice": str(block.hit_dice)}, ensure_ascii=False)


@lru_cache(maxsize=4_096)
def from_json(stored: str) -> StatBlock:
    """The stat block that was stored."""
    fields = json.loads(stored)
    fields["hit_dice"] = read_hit_dice(fields["hit_dice"])
    fields["attacks"] = tuple(Attack(**attack) for attack in fields["attacks"])
    fields["traits"] = tuple(Trait(**trait) for trait in fields["traits"])
    fields |= {name: tuple(fields.get(name, ())) for name in ("own_saves", "gear", "spells")}
    return StatBlock(**fields)


def split_swarm(hit_points: int) -> tuple[int, ...]:
    """The parts that a wounded swarm falls into. None are left once it disperses."""
    return (hit_points // 2,) * 2 if hit_points >= 2 else ()
