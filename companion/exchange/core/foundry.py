"""What reading and writing Foundry's Old-School Essentials actors agree on."""

from companion.rules.core.dice import Expression, Pool, Sum
from companion.rules.core.dice_notation import read_dice

FLAGS = "campaign-companion"  # holds what we know and the system has no field for
UNROLLED = "unrolled"  # our flag for the scores that are not known, and are written as average
TYPED = "typed"  # our flag for notes as they were typed, beside the HTML that they made
RECOVERED = "Recovered gold"
SAVES = {  # ours, by theirs
    "death": "poison",
    "wand": "wands",
    "paralysis": "stone",
    "breath": "breath",
    "spell": "spells",
}


def dexterity_bonus(score: int | None) -> int:
    """Dexterity's bonus to armour class.

    Foundry works a character's armour class out anew, with B/X's bonus.
    """
    return sum(score >= step for step in (4, 6, 9, 13, 16, 18)) - 3 if score else 0


def formula(dice: str) -> str:
    """Dice as a Foundry formula. Foundry would take the range 3-18 for a subtraction."""
    return dice and _formula(read_dice(dice))


def _formula(expression: Expression, *, inner: bool = False) -> str:
    match expression:
        case Pool(count, sides, keep, again):
            kept = f"k{'h' if keep > 0 else 'l'}{abs(keep)}" if keep else ""
            return f"{count}d{sides}" + (f"r<={again}" if again else "") + kept
        case Sum(left, "+", 0):
            return _formula(left, inner=inner)
        case Sum(left, sign, right):
            first, second = (_formula(side, inner=True) for side in (left, right))
            whole = f"{first}{sign.replace('×', '*')}{second}".replace("+-", "-")
            return f"floor({whole})" if sign == "/" else f"({whole})" if inner else whole
        case _:
            return str(expression)
