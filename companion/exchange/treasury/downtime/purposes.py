"""What the words beside an amount say that it is for."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from companion.campaign.party.naming import Names, means_the_fund
from companion.campaign.treasury.downtime import GIFT, LOAN, REPAYMENT, WAGES
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import quoted
from companion.rules.treasury.experience import BANKING, EXPENSES, OUTLETS
from companion.store.party import Role

SPENDS = (
    r"spen[dt]s?|spending|bl[oe]ws?|drops?|dropped|puts?|putting|pays?|paid|paying|buys?|buying"
    r"|bought|purchase[sd]?|invests?|invested|throws?|threw|sinks?|goes|went|gets?|got"
    r"|uses|wastes|wasted|squanders|splurges|shells out"
)
LENDS = r"lends?|lending|lent|loan(?:s|ed|ing)?"
REPAYS = r"repays?|repaying|repaid|(?:pays?|paying|paid) (?:back|off)"
GIVES = rf"gives?|gave|giving|gifts?|hands?|transfers?|{LENDS}|{REPAYS}"
# Verbs that spend, and also say what on.
PAYS_FOR = (
    r"(?:donat|contribut|hir|brib|leas|stabl|tith|gambl|wager|los|sacrific|carous|pledg|acquir"
    r"|offer|rent|commission|repair|charter|order|book|treat|host|fund|sponsor|tipp?|bett?|drink"
    r"|restock|stock|replac|upgrad|enter|post|advertis|build|feed|burn|send|fork|cough|bank|train)"
    r"(?:e|e?s|ed|ing)?|lost|sent|drank|built|picks? up|picked up|lays? out|grabs?"
)
INTENDS = r"will|would|wants?|is|was|has|also|then|just"
FILLER = (
    rf"{SPENDS}|{INTENDS}|i|(?:i|s?he|we|they)(?:'(?:ll|d|m|s|re|ve))?|am|like|going|gonna|go"
    r"|and|please|plus|another|about|more|ok|okay|so|costs?|worth|of|on|for|to|towards?|into|in|with"
)

_EDGE = " \t.,;:!=@~/→>-"
_LEADING = re.compile(rf"^(?:(?:{FILLER})(?![\w'-])[{_EDGE}]*)+", re.IGNORECASE)
_TRAILING = re.compile(
    rf"(?:[{_EDGE}]+(?:for|at|on|with|costs?|costing|please|pls|thanks))+$", re.I
)
_ARTICLE = r"(?:(?:an?|the|my|his|her|their|our|some)\s+)?"
_TO = re.compile(r"^(?:(?:on|for|to|towards?|into|of)\s+)+", re.IGNORECASE)
_ORDINARY = re.compile(
    rf"\b(?:from|using|with|in|of) {_ARTICLE}ordinary(?: (?:money|gold|gp))?(?: first)?\b"
    r"|\bordinary(?: (?:money|gold|gp))?(?: first\b|(?=\s*(?:\)|$)))",
    re.IGNORECASE,
)
_XP = re.compile(r"(?:\bfor |[=→>]\s*)?\+?\b\d[\d,.]*\s?e?xp\b", re.IGNORECASE)
_WAGES = re.compile(r"\b(?:wages?|salary|salaries)\b", re.IGNORECASE)
# A purpose is read after "spends 20 gp on", where a verb cannot stand.
_AS_NOUNS = {
    rf"(?:{GIVES})(?= to\b)": "a gift",
    r"donate[sd]?(?= to\b|$)": "a donation",
    r"contribute[sd]?(?= to|$)": "a contribution",
    r"offer(?:s|ed)?(?= to\b| at\b|$)": "an offering",
    r"(hir|brib|leas|stabl|donat)e[sd]?(?= {})": r"\1ing",
    r"(rent|commission|repair|charter|order|book|treat|host|fund|offer)(?:s|ed)?(?= {})": r"\1ing",
    r"tip(?:s|ped)?(?= {})": "tipping",
}
_OBJECT = r"(?:an?|the|my|his|her|their|our|some|\d+|(?-i:[A-Z])\w*)\b"
_DEALING = re.compile(rf"\b(?:(?P<lends>{LENDS})|{REPAYS}|(?P<back>back))\b", re.IGNORECASE)
_GIFT = re.compile(rf"(?P<verb>\b(?:{GIVES})\b(?: to\b)?)|\bto\b|\binto\b|\bpa(?:ys?|id)\b", re.I)


class Purpose(NamedTuple):
    """The outlet and the purpose that some words name."""

    outlet: str
    words: str
    ordinary_first: bool = False
    remark: str = ""
    doubt: str = ""


def tidied(words: str) -> str:
    """A purpose's words.

    Without "I'll spend", loose punctuation, or brackets that hold all of it or nothing.
    """
    words = " ".join(re.sub(rf"[(\[][{_EDGE}]*[)\]]", " ", words).split()).strip(_EDGE)
    words = _TRAILING.sub("", _LEADING.sub("", words)).strip(_EDGE)
    return _unwrapped(words)


def _unwrapped(words: str) -> str:
    whole = re.fullmatch(r"[(\[\"']([^()\[\]\"]*)[)\]\"']", words)
    return whole[1].strip() if whole else words


def _pattern(names: dict[str, str]) -> str:
    longest_first = sorted(names, key=len, reverse=True)
    return rf"(?P<name>{'|'.join(map(re.escape, longest_first))})(?![\w'-])"


class Purposes:
    """Reads what an amount is for."""

    def __init__(self, rules: Rulebook, names: Names) -> None:
        self._people = names
        outlets = rules[OUTLETS]
        self._proper = {name.lower(): o.key for o in outlets for name in (o.label, o.key)}
        others = {n.strip().lower(): o.key for o in outlets for n in o.other_names.split(",")}
        self._keys = {name: key for name, key in (others | self._proper).items() if name}
        self._at_head = re.compile(_ARTICLE + _pattern(self._keys), re.IGNORECASE)
        self._aside = re.compile(rf"[(\[]{_pattern(self._keys)}[)\]]", re.IGNORECASE)
        # "Poison" in "a cure for poison" names no outlet, so only proper names count anywhere.
        self._anywhere = re.compile(rf"\b{_pattern(self._proper)}", re.IGNORECASE)

    def names_outlet(self, words: str) -> bool:
        return bool(self._at_head.match(_LEADING.sub("", words.lstrip(_EDGE))))

    def read(self, words: str) -> Purpose:
        words, ordinary = _ORDINARY.subn(" ", _XP.sub(" ", words))
        return self._read(words)._replace(ordinary_first=bool(ordinary))

    def _read(self, written: str) -> Purpose:
        words = tidied(written)
        if _WAGES.search(words):
            return Purpose(WAGES, tidied(_WAGES.sub(" ", words)))
        if dealing := self._dealing(written):
            return dealing
        if taker := self._taker(written):
            return self._handed_to(taker, written)
        found = self._aside.search(words) or self._at_head.match(words)
        if found := found or self._anywhere.search(words):
            outlet = self._keys.get(found["name"].lower(), EXPENSES)
            before, after = words[: found.start()], words[found.end() :]
            if outlet == EXPENSES and before and found.re is self._anywhere:
                return Purpose(outlet, words)  # "travel expenses"
            return Purpose(outlet, _beside(outlet, before, after))
        first, _, after = words.partition(" ")
        long = [name for name in self._proper if len(name) > 7 and name[0] == first[:1].lower()]
        for name in get_close_matches(first.lower(), long, n=1, cutoff=0.88):
            outlet = self._proper[name]
            return Purpose(outlet, _beside(outlet, "", after), remark=f"{quoted(first)}: {name}?")
        return Purpose(EXPENSES, _as_a_noun(words))

    def _handed_to(self, taker: str, written: str) -> Purpose:
        if re.search(r"(?i)\bpa(?:ys?|id)\b", written):
            if any(one.role is not Role.CHARACTER for one in self._people.matching(taker)):
                return Purpose(WAGES, taker)
            if re.search(r"(?i)\bfor\b", written):
                return Purpose(GIFT, taker, doubt="Is it a gift? A sale is entered under Items.")
        return Purpose(GIFT, taker)

    def _dealing(self, written: str) -> Purpose | None:
        """A loan or a repayment, and who it goes to."""
        found = _DEALING.search(written)
        if not found:
            return None
        before, after = written[: found.start()], written[found.end() :]
        if tidied(re.sub(rf"(?i)\b(?:{GIVES}|as|makes?|an?)\b", " ", before)):
            # "gives Wren 50 as a loan", or "pays Wren back"
            taker = self._taker(re.sub(r"(?i)\b(?:as )?an? *$", "", before))
        else:
            taker = _first_named(after) if not found["back"] else ""
        if not taker and found["back"]:
            return None
        repaid = not found["lends"] or re.search(r"(?i)\bpa(?:ys?|id)\b", before)
        doubt = "" if taker else "Say who it goes to, or enter it under Debts."
        return Purpose(REPAYMENT if repaid else LOAN, taker, doubt=doubt)

    def _taker(self, written: str) -> str:
        """Money handed to one of the party is a gift, which must not earn."""
        gift = _GIFT.search(written)
        if not gift or tidied(written[: gift.start()]):
            return ""
        taker = _first_named(written[gift.end() :])
        known = means_the_fund(taker) or self._people.matching(taker, whole=not gift["verb"])
        return taker if known or (gift["verb"] and taker.istitle()) else ""


def _first_named(words: str) -> str:
    """Whoever those words begin with, without the reason that follows."""
    reason = r"\s(?:for|as|to|so|until|till|the|that|what|of)(?:\s|$)|[(,]"
    return tidied(re.split(reason, tidied(words))[0])


def _as_a_noun(words: str) -> str:
    for verb, noun in _AS_NOUNS.items():
        words = re.sub(f"(?i)^{verb.format(_OBJECT)}", noun, words)
    return words


def _beside(outlet: str, before: str, after: str) -> str:
    """The words beside an outlet's name.

    "Fear", from "research on Fear", "research (Fear)" or "Fear research".
    """
    before = re.sub(rf"(?i)(?:'s|\b(?:of|for|on))?\s*\b{_ARTICLE}$|'s\s*$", "", before)
    words = " ".join(f"{before.strip(_EDGE)} {after.strip(_EDGE)}".split())
    if outlet == BANKING:  # "with Mother Tansy, for a ship"
        words = re.split(r"(?i)\b(?:for|towards?)\s", words, maxsplit=1)[-1]
    return _TO.sub("", _unwrapped(words))
