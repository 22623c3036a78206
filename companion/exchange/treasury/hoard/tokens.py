"""The words of a hoard. Each kind has a letter, so that a clause's shape is a short string.

M money · N number · x times · @ at · e each · t total · v worth · w word · j joining word ·
? a number that is neither count nor price · and , : = ( ) for themselves.
"""

import re
from dataclasses import dataclass
from fractions import Fraction

from companion.exchange.treasury.hoard.vocabulary import JOINING, MADE_OF, METAL
from companion.refusal import Refusal
from companion.rules.core.money import COIN, coin_key, read_number
from companion.rules.core.patterns import COUNT_WORD, DICE, read_count

_SMALL = rf"{COUNT_WORD}(?:(?<=ty)[ -]{COUNT_WORD})?(?!-)"
_SPELLED = (
    rf"(?:half(?: a |-)dozen\b|(?:{_SMALL}|an?) (?:dozen\b|(?:hundred|thousand)\b"
    rf"(?: {_SMALL} hundred\b)?(?: (?:and )?{_SMALL})?)|(?:a )?{_SMALL})"
)
# "2 500 gp" is one amount, but "2 500 gp gems" are two gems.
_SPACED = rf"\d{{1,3}}(?: \d{{3}})+(?= ?{COIN}(?! ?(?!and |{JOINING})[a-z]))"
_FIGURE = r"\d{1,3}(?:[,.']\d{3})+(?:[.,]\d\d?)?(?!\d)|\d+(?:\.\d+|,\d(?= ?[a-z]))?|\.\d+"
_NUMBER = rf"(?:{_SPACED}|(?:{_FIGURE})(?:k(?![a-fh-z])| (?:hundred|thousand|dozen)\b)?|{_SPELLED})"
_COIN = rf"(?:(?:[a-z]+ ){{1,2}}(?={METAL} (?:coin|piece)s\b(?! of)))?(?!{MADE_OF})({COIN}|plat\b)"
_BULK = r"(?:ft|lbs?|cns?|oz|kg|pounds?|feet|foot)\b"
_UNIT = rf"(?:['\"%#]|{_BULK}|(?:st|nd|rd|th|inch(?:es)?|charges)\b)"
_RATE = rf"(?:/ ?|per |a ){_BULK}"

# In "100 gp. 300 sp lie beneath it", the dot ends a sentence and is no part of the coin.
_FULL_STOP = re.compile(r"(?<=[\d ][pgescPGESC][pP])(?=\. (?:\d|A |(?!Each(?! \w))[A-Z][a-z]))")

_KINDS = (
    ("?", rf"(?:{DICE}|\d[\d,]*-\d[\d,]*)(?: ?x ?\d[\d,]*)?(?: ?{_COIN})?"),
    ("?", rf"{_NUMBER} ?(?:xp|exp|experience)\b|xp\b:? ?{_NUMBER}"),
    ("M", rf"({_NUMBER})[ -]?{_COIN}"),
    (
        "M",
        rf"(?<![a-z\d] )(?=({COIN})(?: ?[:=] ?| (?=\d+ ?(?:[,;]|$)))({_NUMBER}))\1[ :=]+\2(?! ?\w)",
    ),
    (",", rf"[,;|•]|\.(?= |$)|&|\b(?:and|plus)\b|\+(?= |{_NUMBER} ?{COIN})|/(?= ?\d)"),
    ("N", rf"({_NUMBER})(?= ?{_BULK}[^;.]{{0,60}}{_RATE})"),  # 20 lbs of pepper at 5 gp/lb
    ("e", _RATE),
    ("w", rf"\+\d+|-\d\b(?! ?{COIN})|\d+(?:[./]\d+)?[ -]?{_UNIT}|\d+-[a-z]+|#\d+"),
    ("w", r"(?:room|area|level|lvl|session|hex|day|ac|hd|hp) \d+[a-z]?\b"),
    ("N", rf"({_NUMBER})(?![a-wyz\d])"),
    ("x", r"x(?![a-z])"),
    ("e", r"/? ?(?:each(?: one)?|ea\b\.?|a ?piece(?! of)|per(?: [a-z]+)?)(?![a-z])"),
    ("t", r"(?:(?:in|for a|a|grand|sub) ?)?total(?:l?ing|s)?\b(?: of\b)?|in all\b|(?:al)?together"),
    (
        "v",
        r"(?:(?:base )?(?:worth(?: of)?|valued?(?: at| of)?|val)|(?:sold|sells?) for"
        r"|appraised at)\b\.?(?: (?:about|around|roughly|up to)\b)?",
    ),
    ("@", r"@|at(?= \d)"),
    (":", r":|-+>?|>"),
    ("=", r"="),
    ("(", r"[(\[{]"),
    (")", r"[)\]}]"),
    ("j", rf"w/|{JOINING}(?!['-])"),
    ("w", r"(?u:\w+(?:['-][^\W\d]+)*)"),
)
_FORMS = tuple((kind, re.compile(form, re.IGNORECASE | re.ASCII)) for kind, form in _KINDS)


@dataclass(frozen=True)
class Token:
    """A word, number, coin or mark.

    `text` keeps the space before it, so that tokens join into what was written.
    """

    kind: str
    text: str
    number: Fraction = Fraction()
    coin: str = ""


Clause = list[Token]


def shape(clause: Clause) -> str:
    """A clause as one letter for each token."""
    return "".join(token.kind for token in clause)


def written(clause: Clause) -> str:
    """A clause as it was written."""
    return "".join(token.text for token in clause).strip(" ,:-")


def wording(clause: Clause) -> str:
    """Its words, with no number or mark."""
    return written([token for token in clause if token.kind in "wj"])


def tokens(line: str) -> Clause:
    """A line as tokens."""
    found, reached, position = [], 0, 0
    line = _FULL_STOP.sub(" ", line)
    while position < len(line):
        for kind, form in _FORMS if line[position] != " " else ():
            if match := form.match(line, position):
                found.append(_token(kind, line[reached : match.end()], match))
                reached = match.end()
                break
        position = max(reached, position + 1)
    return found


def _token(kind: str, text: str, match: re.Match[str]) -> Token:
    if kind not in "MN":
        return Token(kind, text)
    number, coin = (*match.groups(), "")[:2]
    if re.fullmatch(COIN, number, re.IGNORECASE):  # Gold: 500
        number, coin = coin, number
    try:
        return Token(kind, text, _number(number), coin and coin_key(coin))
    except Refusal:
        return Token("?", text)


def _number(text: str) -> Fraction:
    if not re.search("[a-z]{3}", text, re.IGNORECASE):
        return read_number(text)
    thousands, rest = Fraction(), Fraction()
    for word in re.split("[ -]", text.lower()):
        if word == "thousand":
            thousands, rest = (rest or Fraction(1)) * 1000, Fraction()
        elif word in ("hundred", "dozen"):
            rest = (rest or Fraction(1)) * (100 if word == "hundred" else 12)
        elif not word[0].isalpha():
            rest += read_number(word)
        elif word not in ("a", "an", "and"):
            rest += Fraction(1, 2) if word == "half" else read_count(word)
    return thousands + rest
