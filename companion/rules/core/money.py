"""Money and experience as whole numbers, and amounts as referees write them."""

import re
from dataclasses import dataclass
from fractions import Fraction

from companion.refusal import Refusal
from companion.rules.core.declarations import Choice, Number
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import quoted

Money = int  # hundredths of a gold piece
Xp = int  # ten-thousandths of a point

GP: Money = 100
SP: Money = 10
XP: Xp = 10_000
MOST_MONEY: Money = 1_000_000_000 * GP
LONGEST_AMOUNT = 200

COINS = Choice(
    "coins",
    "Money and experience",
    "Coins",
    {"original": "Original: 1 gp = 10 sp = 50 cp", "bx": "B/X: 1 gp = 10 sp = 100 cp"},
    presets={"bx": "bx"},
)


@dataclass(eq=False)
class Price(Number):
    """A rule whose value is money."""

    most: int = MOST_MONEY

    def show(self, value: int) -> str:
        return show_gp(value)


def coin_values(rules: Rulebook) -> dict[str, Money]:
    """What each coin is worth."""
    copper = 2 if rules[COINS] == "original" else 1
    return {"pp": 5 * GP, "gp": GP, "ep": GP // 2, "sp": SP, "cp": copper}


def _sign(amount: int, plus: bool) -> str:
    return "−" if amount < 0 else "+" if plus and amount else ""


def _decimal(amount: int, places: int, plus: bool) -> str:
    whole, part = divmod(abs(amount), 10**places)
    return _sign(amount, plus) + f"{whole:,}.{part:0{places}}".rstrip("0").rstrip(".")


def show_gp(amount: Money, *, plus: bool = False) -> str:
    """An amount in coins: 2,340 gp 5 sp. A sign is of the whole.

    What is less than a silver piece is a fraction of one, which is true whatever copper is worth.
    """
    gold, rest = divmod(abs(amount), GP)
    coins = [f"{gold:,} gp"] if gold or not rest else []
    coins += [f"{_decimal(rest, 1, plus=False)} sp"] if rest else []
    return _sign(amount, plus) + " ".join(coins)


def show_as_one_figure(amount: Money) -> str:
    """An amount for a spreadsheet or a script: 2,340.5 gp, or 9 sp."""
    if 0 < abs(amount) < GP and amount % SP == 0:
        return f"{_decimal(amount, 1, plus=False)} sp"
    return f"{_decimal(amount, 2, plus=False)} gp"


def show_xp(total: Xp) -> str:
    """XP in words. A total, rounded down."""
    return f"{total // XP:,}"


def show_xp_change(change: Xp) -> str:
    """A change of XP in words. +5.5 XP: a change keeps its fraction, so that the ledger adds up."""
    return f"{_decimal(change, 4, plus=True)} XP"


def show_xp_amount(amount: Xp) -> str:
    """An amount of XP in words. 34.1 XP, or 51.67 XP for a third of 155."""
    return f"{_decimal(round(amount / 100), 2, plus=False)} XP"


def check_amount(amount: Money) -> None:
    """Refuse an amount that is nothing, or too large."""
    if amount <= 0:
        raise Refusal("The amount must be more than nothing.")
    if amount > MOST_MONEY:
        raise Refusal(f"An amount can be at most {show_gp(MOST_MONEY)}.")


# Patterns that the readers of hoards and downtime build on.
NUMBER = (
    r"(?:\d{1,3}(?:[ \xa0\u202f'’]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*|\.\d+)"
    r"(?:k(?![a-fh-z]))?"
)
COIN = (
    r"(?:[pgesc]\.?p(?:['’]?s)?\b\.?"
    r"|(?:platinum|gold|electrum|silver|copper)s?\b(?:\s+(?:piece|coin)s?\b)?|g\b)"
)
_TERM = re.compile(rf"\s*(?:([+\-−])|,|and\b|&)?\s*({NUMBER})\s*({COIN})?\s*", re.IGNORECASE)


def coin_key(word: str) -> str:
    """A coin's short name. "gp" for "Gold pieces" or "g.p."."""
    return word[0].lower() + "p"


def read_number(text: str) -> Fraction:
    """Read a number. 1,000 and 1.5k, or 2340,5 and 1.234,50 as much of Europe writes them."""
    digits = re.sub(r"[\s'’]", "", text).lower()
    thousands = digits.endswith("k")
    digits = digits.removesuffix("k")
    if len(digits) > 30:
        raise Refusal(f"{quoted(text)} is too long a number.")
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits) and not thousands:
        raise Refusal(f"{quoted(text)} could be thousands or a fraction: leave out the dot.")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?|\d+(\.\d+)?|\.\d+", digits):
        plain = digits.replace(",", "")
    elif re.fullmatch(r"\d{1,3}(\.\d{3})+(,\d+)?|\d+,\d{1,2}", digits):
        plain = digits.replace(".", "").replace(",", ".")
    else:
        raise Refusal(f"{quoted(text)} is not a number.")
    return Fraction(plain) * (1000 if thousands else 1)


def to_money(number: Fraction, coin: Money = GP) -> Money:
    """So many of a coin, as money."""
    amount = number * coin
    if amount.denominator != 1:
        raise Refusal("Money is counted in whole hundredths of a gold piece.")
    if abs(amount) > MOST_MONEY:
        raise Refusal(f"An amount can be at most {show_gp(MOST_MONEY)}.")
    return int(amount)


def read_amount(text: str, rules: Rulebook) -> Money:
    """Read an amount of money. 1,000, 12gp 5sp, 1.5k or 335 + 180. A bare number is gold."""
    nonsense = Refusal(f"{quoted(text)} is not an amount. Try 1,000 or 12gp 5sp or 1.5k.")
    if not text.strip() or len(text) > LONGEST_AMOUNT:
        raise nonsense
    total, position, sign, named = 0, 0, 1, True
    while position < len(text):
        term = _TERM.match(text, position)
        # "12 5" is two bare numbers, not a sum.
        if not term or not (term[1] or named):
            raise nonsense
        if term[1]:
            sign = 1 if term[1] == "+" else -1
        named = bool(term[3])
        coin = coin_values(rules)[coin_key(term[3] or "gp")]
        total += sign * to_money(read_number(term[2]), coin)
        position = term.end()
    if total < 0:
        raise Refusal("An amount cannot be less than nothing.")
    return to_money(Fraction(total), 1)
