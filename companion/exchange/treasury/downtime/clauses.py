"""Parting a message into clauses, and telling the amount in each from its other numbers."""

import re
from collections.abc import Callable
from typing import NamedTuple

from companion.exchange.treasury.downtime.purposes import SPENDS, tidied
from companion.refusal import Refusal
from companion.rules.core.money import COIN, NUMBER, Money, read_amount, show_gp
from companion.rules.core.patterns import COUNT_WORD, read_count
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import listing, quoted
from companion.rules.treasury.prices import Order, order_for

NamesOutlet = Callable[[str], bool]  # whether those words begin with an outlet's name

LARGEST_COUNT = 20  # a larger bare number beside an amount may well be money too

_UNITS = (
    r"ft|feet|foot|lbs?|xp|exp|hp|hd|st|nd|rd|th|[ap]m"
    r"|(?:day|night|week|month|moon|year|hour|mile)s?"
)
# Named by their worth, so that "3 100 gp gems" are three.
_VALUABLES = r"(?:gem|jewel|stone|pearl|rubie|diamond|emerald|opal|ring|ingot|bar)s\b"
_SCALES = {"hundred": 100, "thousand": 1_000}
_MEASURE = (
    r"\d{1,4}([/.-])\d{1,2}\1\d{1,4}|\d{1,2}:\d\d\b|\b\d{0,3}d\d+(?:\s?[x*]\s?\d+)?"
    rf"|(?<![\d.,]){NUMBER}(?:[ -]?(?:{_UNITS})\b|['\"%](?!\d)|\s?x(?![a-z]))"
    r"|(?:\b(?:level|lvl|session|week|ac)\s?|(?<![a-z])x\s?|#)\d+(?![\d,.]*\s?[gsc]p)\b"
    r"|\b(?:day|night|month|moon|year|turn|room)\s?\d\d?(?=[:,]?\s\d|:|\s*$)"
    rf"|(?<![\d.,])\d\d?(?= \d{{3}}\s?{COIN} (?!on |for |of )(?:\w+ )?{_VALUABLES})"
    rf"|\b(?:e?xp|hp|ac|level):?\s?{NUMBER}(?![\d,.]*\s?(?:[gsc]p|on|for)\b)"
    rf"|\b(?:rolled(?: an?)?|save:?) \d\d?\b(?!\s?(?:{COIN}|for|toward))"
    r"|(?<![\d+])\+[1-5]\b(?!\s?[gsc]p|[,.]\d)"
)
_SMALL_CHANGE = rf"(?:\s*(?:and\s|&)?\s*{NUMBER}\s*(?=[sce]){COIN})*"
_SUM = rf"{NUMBER}(?:\s*\+\s*{NUMBER})*"
_FIGURE = re.compile(
    rf"{_MEASURE}|(?P<figure>(?:\b(?P<lead>[sc]p)\s?)?(?<![^\W_])(?P<number>{_SUM})"
    r"(?:\s?(?P<scale>hundred|thousand)\b)?"
    rf"(?P<range>\s?(?:[-/]|or|to)\s?{NUMBER})?(?P<coin>\s*{COIN}{_SMALL_CHANGE})?)",
    re.IGNORECASE,
)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_BREAK = re.compile(r"(?P<hard>[;|•]|(?<=[.!?])\s)|,|\s(?:and|then|plus|[&+/])\s", re.IGNORECASE)
_LEADS_IN = re.compile(r"\b(?:spen[dt]s?|pays?|paid|costs?|costing)\s*$|[:=@]\s*$", re.IGNORECASE)
_A_NEW_DEED = re.compile(rf"\s*(?:(?:also|then|i|s?he|will) )*(?:{SPENDS})\b", re.IGNORECASE)
_LEADS_ON = re.compile(r"\s*(?:on|for|to|towards?|into|in|each|apiece)\b", re.IGNORECASE)
_PRICED = re.compile(r"(?:\b(?:for|at)|-)\s*$", re.IGNORECASE)
_EACH = re.compile(r"\s*(?:each\b|ea\b\.?|apiece\b|(?:per |/)[a-z]+|an? (?:day|night|week)\b)")
_AT_A_RATE = re.compile(r" (?!on |for )[a-z ,]+(?:@|\d[\d,.]* ?\w* (?:each|apiece)\b)", re.I)
_PLURAL = re.compile(r"(?<![s'])(?<!wage)(?<!fee)s\b")
_COUNT = re.compile(
    rf"(?<![\d.,+])(?<!day )(?<!week )\d{{1,4}}(?![\d.,]| ?(?:ft|st|nd|rd|th)\b)|\b{COUNT_WORD}",
    re.IGNORECASE,
)
_TIMES = re.compile(r"\b(\d{1,4})\s?[x*]\s*\0|\0\s*[x*]\s?(\d{1,4})\b")
_THE_REST = re.compile(
    r"\b(?:(?:all )?(?:the|my|his|her|their) (?:rest|remainder|lot)|everything(?: else)?|it all"
    r"|all of it|^rest|what(?:ever)?(?:'s| is) left|all (?:of )?(?:my|his|her|their) \w+)"
    r"(?: of (?:it|\w+ (?:gold|money|share)))?(?=\s*$|\s+(?:on|for|to|in|goes|\w+ing\b))",
    re.IGNORECASE,
)
_IN_WORDS = re.compile(
    rf"\b(?:[gsc]p|gold|hundred|thousand|half)\b|\b{COUNT_WORD} (?:on|for)\b|\d(?:d\d|\s?[x%])",
    re.IGNORECASE,
)


class Clause(NamedTuple):
    """One part of a message, with its amount.

    `words` are what is left without the amount. `each` is set if it does not say of what.
    """

    words: str
    amount: Money | None = None
    doubt: str = ""
    the_rest: bool = False
    each: bool = False
    before: str = ""  # the amount
    after: str = ""
    bare: bool = False  # nothing says that the number is money


class _Figure(NamedTuple):
    start: int
    end: int
    found: re.Match[str]
    sure: bool  # a coin, or the words around it, say that it is money
    aside: bool  # in brackets


class Clauses:
    """Parts messages into clauses."""

    def __init__(self, rules: Rulebook, names_outlet: NamesOutlet) -> None:
        self._book, self._names_outlet = rules, names_outlet

    def figures(self, text: str) -> list[_Figure]:
        """The numbers that could be money."""
        asides = [range(*brackets.span()) for brackets in _BRACKETS.finditer(text)]
        figures = []
        for found in _FIGURE.finditer(text):
            if found["figure"]:
                start, end = found.span()
                end -= found[0].endswith(".")  # it may end the sentence as well as "gp."
                before, after = text[max(0, start - 40) : start], text[end : end + 60]
                last = not after.strip(" .!)") and _PRICED.search(before)
                hinted = last or _LEADS_IN.search(before) or _LEADS_ON.match(after)
                sure = found["coin"] or found["lead"] or hinted or self._names_outlet(after)
                aside = any(start in brackets for brackets in asides)
                figures.append(_Figure(start, end, found, bool(sure), aside))
        return figures

    def part(self, text: str) -> list[str]:
        """The clauses of some text.

        A comma or an "and" parts two clauses only if each has an amount.
        """
        masked = _BRACKETS.sub(lambda brackets: "_" * len(brackets[0]), text)
        masked = _FIGURE.sub(lambda found: re.sub(r".(?<!\.$)", "_", found[0]), masked)
        spans: list[tuple[int, int]] = []
        start, hard = 0, True
        for gap in [*_BREAK.finditer(masked), None]:
            end = gap.start() if gap else len(text)
            if text[start:end].strip():
                joined = spans and self._belong(text[slice(*spans[-1])], text[start:end], hard)
                spans.append((spans.pop()[0] if joined else start, end))
                hard = False
            if gap:
                start, hard = gap.end(), hard or bool(gap["hard"])
        return [piece for span in spans for piece in self._run_on(text[slice(*span)].strip())]

    def _belong(self, first: str, second: str, hard: bool) -> bool:
        one, other = (self.figures(text) or _THE_REST.search(text) for text in (first, second))
        if one and other:  # but "3 scrolls, 100 each" is one thing
            counts = isinstance(one, list) and all(not f.sure and _is_count(f, first) for f in one)
            return counts and not hard and self.is_bare(_EACH.sub("", second))
        if self.is_bare(first) or self.is_bare(second):  # "300, carousing"
            return True
        if one and _A_NEW_DEED.match(second):  # "300 carousing, buys a shield"
            return False
        if hard or (self._names_outlet(second) if one else self._names_outlet(first)):
            return False
        # "50 on rope, oil" goes on, where "rope 1, oil" starts afresh.
        return not isinstance(one, list) or bool(first[one[-1].end :].strip(" )"))

    def is_bare(self, text: str) -> bool:
        """Whether that is all of a clause. An amount, and nothing more."""
        found = _FIGURE.fullmatch(text.strip(" .!"))
        return bool(found and found["figure"])

    def _run_on(self, text: str) -> list[str]:
        """ "300gp carousing 50gp plate" has no commas, and "350: 300 carousing" heads a list."""
        figures = [figure for figure in self.figures(text) if not figure.aside]
        if len(figures) > 1 and ":" in text[figures[0].end : figures[1].start]:
            cut = text.index(":", figures[0].end) + 1
            return [text[:cut], *self._run_on(text[cut:].strip())]
        sure = [figure for figure in figures if figure.sure]
        if len(sure) < 2 or any(_EACH.match(text, figure.end) for figure in sure):
            return [text]
        trailing = not text[sure[-1].end :].strip(" .!")
        if trailing == (sure[0].start == 0):  # some before their words, some after
            return [text]
        cuts = [f.end for f in sure[:-1]] if trailing else [f.start for f in sure[1:]]
        return [text[a:b].strip() for a, b in zip([0, *cuts], [*cuts, len(text)], strict=True)]

    def read(self, text: str) -> Clause:
        figures = self.figures(text)
        if not figures:
            return self._without_figures(text)
        counted = [f for f in figures[:-1] if _AT_A_RATE.match(text, f.end) and _is_count(f, text)]
        figures = [figure for figure in figures if figure not in counted]
        rank = max((figure.sure, not figure.aside) for figure in figures)
        best = [figure for figure in figures if (figure.sure, not figure.aside) == rank]
        rivals = [f for f in figures if f in best or not (f.aside or _is_count(f, text))]
        if rivals[1:]:
            amounts = listing((quoted(figure.found[0]) for figure in rivals[:4]), "or")
            return Clause(text, doubt=f"The amount could be {amounts}.")
        before, after = text[: best[0].start], text[best[0].end :]
        try:
            clause = self._counted(before, self._amount(best[0], after), after)
        except Refusal as refusal:
            clause = Clause(f"{before} {after}", doubt=str(refusal))
        return clause._replace(before=before, after=after, bare=not best[0].sure)

    def _without_figures(self, text: str) -> Clause:
        if _THE_REST.search(text):
            return Clause(_THE_REST.sub(" ", text, 1), the_rest=True)
        if _IN_WORDS.search(text):
            return Clause(text, doubt="Give the amount in figures.")
        return Clause(text)

    def _amount(self, figure: _Figure, after: str) -> Money:
        found = figure.found
        coin = found["coin"] or found["lead"] or ""
        if found["range"]:
            raise Refusal(f"{quoted(found[0])} is not one amount.")
        if " " in found["number"] and "+" not in found["number"] and not self._stands_apart(found):
            first, _, rest = found["number"].partition(" ")
            raise Refusal(f"{quoted(found[0])} could be one amount, or {first} and then {rest}.")
        if re.match(r"[^\W\d]", after) and not self._names_outlet(after):
            raise Refusal(f"{quoted(found[0] + after.split()[0])} is not an amount.")
        metal = re.fullmatch(r"\s*(silver|copper|electrum|platinum)", coin, re.IGNORECASE)
        describes = re.match(r"[ -]+[a-z]", after, re.IGNORECASE) and not _LEADS_ON.match(after)
        if metal and describes and not self._names_outlet(after):
            raise Refusal(f"{quoted(metal[1])} could be the coin, or what the thing is made of.")
        parts = found["number"].split("+")
        amount = read_amount("+".join(f"{part} {coin}" for part in parts), self._book)
        amount *= _SCALES.get((found["scale"] or "").lower(), 1)
        things = re.split(r"[,.!]| and ", after)[0].strip().lower()
        order = None if figure.sure else order_for(f"{found[0]} {things}", self._book)
        if order and _reads_as_a_count(things, order, amount):
            either = f"{show_gp(amount)}, or {order.label} at {show_gp(order.cost)}"
            raise Refusal(f"That could be {either}.")
        if not (figure.sure or order) and _is_count(figure, "") and _PLURAL.search(things):
            raise Refusal(f"{quoted(f'{found[0]} {things}')} could be a count, or a price.")
        return amount

    def _stands_apart(self, found: re.Match[str]) -> bool:
        """Whether "1 360" is one number: no word on either side could claim a part of it."""
        before, after = found.string[: found.start()], found.string[found.end() :]
        claimed_before = re.search(r"\w $", before) and tidied(before)
        claimed_after = re.match(r" \w", after) and not _LEADS_ON.match(after)
        return all(
            not claimed or self._names_outlet(words)
            for claimed, words in ((claimed_before, before), (claimed_after, after))
        ) or bool(_PRICED.search(before) and not claimed_after)

    def _counted(self, before: str, amount: Money, after: str) -> Clause:
        """ "3 vials at 25 gp each" and "2 x 25 gp" are multiplied out."""
        if times := _TIMES.search(marked := f"{before}\0{after}"):
            total = amount * int(times[1] or times[2])
            return Clause(_TIMES.sub(" ", marked, 1), total)
        each = _EACH.match(after.lower())
        words = f"{_PRICED.sub('', before)} {after[each.end() if each else 0 :]}"
        counts = [read_count(number) for number in _COUNT.findall(words)]
        many = counts[0] if len(counts) == 1 else None
        if not each and not re.search(r"\beach\b", words, re.IGNORECASE):
            # "3 horses @ 40" and "two 50 gp pearls" give the price of each.
            counted = re.search(rf"(?i)(?:@|(?:\d|\b{COUNT_WORD}) )\s*$", before) and counts
            priced = before.rstrip().endswith("@") or re.match(r"(?i) (?:\w+ )?\w+s\b", after)
            if not (counted and priced) or _LEADS_ON.match(after):
                if many and many > 1 and re.search(r"(?i)\bat\s*$", before):
                    return Clause(words, doubt="Is that each, or in all?")
                return Clause(words, amount)
        if many:
            return Clause(words.replace("@", " "), amount * many)
        return Clause(re.sub(r"(?i)\beach\b", "", words), amount, each=True)


def _is_count(figure: _Figure, text: str) -> bool:
    """Whether a number beside the amount counts things: a small one, or any with a price each."""
    number = figure.found[0]
    if _AT_A_RATE.match(text, figure.end):
        return number.isdecimal()
    return number.isdecimal() and len(number) < 3 and int(number) <= LARGEST_COUNT


def _reads_as_a_count(things: str, order: Order, amount: Money) -> bool:
    """Whether a number counts things.

    "2 flasks of oil" does, where "50 plate mail" and "15 iron rations" give the price.
    """
    plural = _PLURAL.search(things)
    return bool(plural) and not (order.ware.price == amount and things in order.label.lower())
