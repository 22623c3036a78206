"""The switches and numbers of a fight."""

from companion.rules.core.declarations import Choice, Number, Switch

COMBAT, OPTIONAL = "Combat", "Optional combat rules"


def _ours(key: str, topic: str, label: str, default: int, least: int = 0, most: int = 20) -> Number:
    return Number(key, topic, label, default, least, most, ruling=True)


AT_ZERO = Choice(
    "at_zero_hit_points",
    COMBAT,
    "At 0 hit points a character",
    {"dead": "Is dead", "save": "Saves against death, to live with a serious injury"},
)
PARRIES = Switch(
    "parries",
    COMBAT,
    "Blows can be parried",
    default=True,
    presets={"bx": False},
    help="A save against paralysis cancels a hit.",
)
AGAINST_PLATE = Number("against_plate", COMBAT, "Maces and crossbows against plate", 2, most=20)
UNWIELDY = Number("unwieldy", COMBAT, "A pole arm's penalty in the front rank", 2, most=20)
RIPOSTE = Number("riposte", COMBAT, "Highest missed d20 that invites a riposte", 5, most=20)
FROM_BEHIND = Number("from_behind", COMBAT, "A thief's bonus from behind", 4, most=20)
BACKSTAB = Choice(
    "backstab",
    COMBAT,
    "A thief's blow from behind does",
    {"dice": "One more d6 for each combat rank", "double": "Double damage"},
    presets={"bx": "double"},
)
TURNING_COUNTS = Choice(
    "turning_counts",
    COMBAT,
    "The roll for how many are turned counts",
    {"undead": "Undead, one by one", "dice": "Their hit dice, and takes at least one"},
    presets={"bx": "dice"},
)
DISARM = _ours("disarm", COMBAT, "A flail's bonus to disarm", 2)
BARE_HANDS = _ours("bare_hands", COMBAT, "Sides of the damage die for bare hands", 2, 1)
FOE_MORALE = _ours("foe_morale", COMBAT, "Morale of a monster that has no score", 8, 2, 12)
SHIELD_CLASS = _ours("shield_class", COMBAT, "Armour class of a shield under an axe", 9, most=9)

INITIATIVE = Choice(
    "initiative",
    OPTIONAL,
    "Initiative",
    {
        "sides": "A d6 for each side",
        "capped": "Speed factors, capped at the round's end",
        "carried": "Speed factors, carried into the next round",
    },
)
MASS = Switch(
    "mass", OPTIONAL, "Mass counts", help="Heavy weapons hit more often, and parry better."
)
SIZE = Switch(
    "size", OPTIONAL, "Size counts", help="A weapon's length is weighed against the foe's height."
)
ATTACK_TABLE = Choice(
    "attack_table",
    OPTIONAL,
    "Attacks are rolled on",
    {
        "matrix": "The attack matrix",
        "d20": "The dice-neutral table, with a d20",
        "d6": "The dice-neutral table, with a d6",
        "2d6": "The dice-neutral table, with 2d6",
    },
)
RANDOM_TARGETS = Switch(
    "random_targets",
    OPTIONAL,
    "Monsters strike at random",
    help="Whoever's d6 matches the damage is the one struck.",
)
STRONG = _ours("strong", OPTIONAL, "Strength for a heavy weapon", 15, 3, 18)
QUICK = _ours("quick", OPTIONAL, "Dexterity that saves one segment", 13, 3, 18)
QUICKER = _ours("quicker", OPTIONAL, "Dexterity that saves two segments", 16, 3, 18)
LEATHER_SEGMENTS = _ours("leather_segments", OPTIONAL, "Segments lost to leather", 0)
CHAIN_SEGMENTS = _ours("chain_segments", OPTIONAL, "Segments lost to chain", 1)
PLATE_SEGMENTS = _ours("plate_segments", OPTIONAL, "Segments lost to plate", 2)
CASTING_SEGMENTS = _ours("casting_segments", OPTIONAL, "Segments to cast, per spell level", 1)
LEAST_SEGMENTS = _ours("least_segments", OPTIONAL, "Fewest segments between two actions", 1, 1, 10)
