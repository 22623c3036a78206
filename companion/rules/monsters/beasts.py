"""Building a monster from a description of it."""

import json
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from random import Random
from typing import Annotated

from pydantic import Field

from companion.rules.core.declarations import Table
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count
from companion.rules.monsters.standard import TRAITS, KnownTrait, read_list
from companion.rules.monsters.stat_block import (
    SIZES,
    TOPIC,
    Attack,
    StatBlock,
    check_appearing,
    checked_block,
    read_attacks,
    read_size,
)
from companion.rules.party.classes import keyed
from companion.rules.party.hit_dice import HitDice

Step = Annotated[int, Field(ge=-10, le=10)]

TRAITS_TO_A_DIE = 4
_SIZE_DICE = {"eighth": -2, "quarter": -1, "half": 0, "human": 1, "large": 2}
_SIZE_WORDS = {
    "eighth": "An eighth of human size",
    "quarter": "A quarter of human size",
    "half": "Half human size",
    "human": "Human size",
    "large": "A little larger, as a horse",
}


@dataclass(frozen=True)
class Frame:
    """A row of the sizes table. What beasts of this size, and up to the next row's, start with."""

    from_size: str
    armour_class: Annotated[int, Field(ge=-10, le=19)]
    move: Annotated[int, Field(ge=0, le=99)]
    damage: str

    def __post_init__(self) -> None:
        read_size(self.from_size)
        read_dice(self.damage)


@dataclass(frozen=True)
class Group:
    """How a beast lives, and what follows from that."""

    key: str
    label: str
    hit_dice: Step
    number_appearing: str
    morale: Annotated[int, Field(ge=2, le=12)]
    lair_percent: Annotated[int, Field(ge=0, le=100)]

    def __post_init__(self) -> None:
        check_appearing(self.number_appearing)


@dataclass(frozen=True)
class BeastNature:
    """How unnatural a beast is, and what follows from that."""

    key: str
    label: str
    hit_dice: Step
    armour: Step
    morale: Step
    treasure_type: str = ""


@dataclass(frozen=True)
class BeastName:
    """Two halves of a name for a random beast."""

    haunt: str
    kind: str


_OURS = "The hit dice are the game's. The rest is ours."
FRAMES = Table("beast_sizes", TOPIC, "Builder: sizes", Frame, ("from_size",), ruling=True)
GROUPS = Table("beast_groups", TOPIC, "Builder: groups", Group, ("key",), help=_OURS, ruling=True)
NATURES = Table(
    "beast_natures", TOPIC, "Builder: natures", BeastNature, ("key",), help=_OURS, ruling=True
)
BEAST_NAMES = Table("beast_names", TOPIC, "Builder: names for surprises", BeastName, ruling=True)


@dataclass(frozen=True)
class BeastDesign:
    """The builder's choices.

    `traits` are from the list. The referee's own count for combat, unless they are `quirks`.

    A `swarm` is many tiny things taken as one creature, and `size` is then that of the whole.
    """

    name: str = ""
    size: str = "human"
    group: str = "herd"
    predator: bool = False
    nature: str = "natural"
    swarm: bool = False
    flies: bool = False
    traits: tuple[str, ...] = ()
    own_traits: str = ""
    quirks: str = ""

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @classmethod
    def from_json(cls, stored: str) -> "BeastDesign":
        fields = json.loads(stored)
        return cls(**{**fields, "traits": tuple(fields["traits"])})


@dataclass(frozen=True)
class Beast:
    """A stat block, with the reasons for its numbers."""

    block: StatBlock
    dice: Reasoned
    combat_traits: int
    armour_class: Reasoned
    morale: Reasoned

    @property
    def working(self) -> list[tuple[str, str]]:
        """The hit dice part by part: each reason, and what it comes to."""
        steps = [(self.dice.why, str(self.dice.base).replace("-", "−"))]
        steps += [(why, f"{amount:+}".replace("-", "−")) for amount, why in self.dice.modifiers]
        bare = hit_dice_of(self.dice.value, 0)
        if bare.plus:
            steps.append((f"A sum of {self.dice.value} is written".replace("-", "−"), str(bare)))
        if self.combat_traits:
            how = ", four to a die" if self.block.hit_dice.dice > bare.dice else ""
            steps.append(
                (count(self.combat_traits, "combat trait") + how, f"+{self.combat_traits} hp")
            )
        return steps


def size_in_words(size: str) -> str:
    """A size as the referee reads it."""
    return _SIZE_WORDS.get(size) or f"{read_size(size)} times human height"


def dice_for(design: BeastDesign, rules: Rulebook) -> Reasoned:
    """A design's hit dice.

    Before traits. A swarm taken as one has its dice by its whole size, however it lives.
    """
    size = _SIZE_DICE[design.size] if design.size in SIZES else 4 * int(read_size(design.size))
    group, nature = keyed(GROUPS, design.group, rules), keyed(NATURES, design.nature, rules)
    return Reasoned(size, size_in_words(design.size)).plus(
        [
            Modifier(0 if design.swarm else group.hit_dice, f"Lives: {group.label.lower()}"),
            Modifier(int(design.predator), "Predator"),
            Modifier(nature.hit_dice, nature.label),
        ]
    )


def hit_dice_of(dice: int, combat_traits: int) -> HitDice:
    """Hit dice from a sum and its traits.

    A sum of 0 is 1-2. Traits cancel that minus first, and then every four make a die.
    """
    plus = combat_traits + (dice - 2 if dice < 1 else 0)
    more, plus = divmod(plus, TRAITS_TO_A_DIE) if plus > 0 else (0, plus)
    return HitDice(Fraction(max(dice, 1) + more), plus)


def build(design: BeastDesign, rules: Rulebook) -> Beast:
    """Work a design out into a stat block."""
    traits, frame = _traits(design, rules), _frame(design.size, rules)
    group, nature = keyed(GROUPS, design.group, rules), keyed(NATURES, design.nature, rules)
    dice, combat = dice_for(design, rules), sum(trait.combat for trait in traits)
    armour = Reasoned(frame.armour_class, "for its size").plus(
        Modifier(-better, why.lower())
        for better, why in [(nature.armour, nature.label), *((t.armour, t.name) for t in traits)]
    )
    morale = Reasoned(group.morale, "for how it lives").plus(
        [Modifier(int(design.predator), "predator"), Modifier(nature.morale, nature.label.lower())]
    )
    block = StatBlock(
        name=design.name.strip() or "Nameless beast",
        hit_dice=hit_dice_of(dice.value, combat),
        armour_class=min(max(armour.value, -10), 19),
        move=frame.move + 3 * design.predator,
        fly=2 * frame.move * design.flies,
        attacks=_attacks(design, frame, traits),
        morale=min(max(morale.value, 2), 12),
        size=design.size,
        traits=tuple(trait.trait for trait in traits),
        swarm=design.swarm,
        drain=max((trait.drain for trait in traits), default=0),
        magical=nature.hit_dice > 0,
        appearing="1" if design.swarm else group.number_appearing,
        lair_percent=group.lair_percent,
        # A hunter's lair holds what its prey was carrying.
        treasure=nature.treasure_type or ("C" if design.predator else ""),
    )
    return Beast(checked_block(block), dice, combat, armour, morale)


def _frame(size: str, rules: Rulebook) -> Frame:
    frames = sorted(rules[FRAMES], key=lambda frame: read_size(frame.from_size))
    reached = [frame for frame in frames if read_size(frame.from_size) <= read_size(size)]
    return reached[-1] if reached else frames[0]


def _traits(design: BeastDesign, rules: Rulebook) -> list[KnownTrait]:
    chosen = {name.casefold(): KnownTrait(name) for name in read_list(design.quirks)}
    for name in (*design.traits, *read_list(design.own_traits)):
        chosen[name.casefold()] = KnownTrait(name, combat=True)
    known = {trait.name.casefold(): trait for trait in rules[TRAITS]}
    traits = (known.get(key, trait) for key, trait in chosen.items())
    return sorted(traits, key=lambda trait: not trait.combat)


def _attacks(design: BeastDesign, frame: Frame, traits: list[KnownTrait]) -> tuple[Attack, ...]:
    name = "swarming" if design.swarm else "bite" if design.predator else "blow"
    more = sum(trait.damage for trait in traits)
    damage = frame.damage + (f"+{more}" if more else "")
    if frame.damage.isdecimal():
        damage = str(int(frame.damage) + more)
    return (Attack(name, damage), *(a for trait in traits for a in read_attacks(trait.attack)))


def random_design(rng: Random, rules: Rulebook) -> BeastDesign:
    """A random design. Weighted toward what a party might really meet."""
    size = rng.choices([*SIZES, "2x", "3x"], [1, 2, 3, 5, 5, 3, 1])[0]
    groups, natures = rules[GROUPS], rules[NATURES]
    if read_size(size) >= 2:  # nothing so big comes by the hundred
        groups = tuple(group for group in groups if group.hit_dice >= 0) or groups
    traits = rng.sample(rules[TRAITS], min(rng.randint(1, 4), len(rules[TRAITS])))
    design = BeastDesign(
        name=f"{rng.choice(rules[BEAST_NAMES]).haunt} {rng.choice(rules[BEAST_NAMES]).kind}",
        size=size,
        group=rng.choice(groups).key,
        predator=rng.random() < 0.6,
        nature=rng.choices(natures, [1 / (1 + abs(n.hit_dice)) for n in natures])[0].key,
        flies=rng.random() < 0.2,
        traits=tuple(trait.name for trait in traits),
    )
    return replace(design, swarm=True) if size == "human" and rng.random() < 0.2 else design
