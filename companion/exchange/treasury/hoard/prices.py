"""How many of a thing there are, and what they are worth together."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from companion.exchange.treasury.hoard.tokens import Clause, shape, wording
from companion.exchange.treasury.hoard.vocabulary import is_plural, is_ware
from companion.rules.core.money import Money

MOST_IN_BRACKETS = 40  # "arrows (20)" is a count, and "earrings (100)" a price
GEM_PRICES = (10, 50, 100, 500, 1_000)  # in gp, as the treasure tables give them

_BARE_PRICE = re.compile(
    r"(?<=[v@=])N(?![wx@v])|N(?=e\)?$)|(?<=Nx)N(?!w)|(?<=[(:,v])N(?!,Me)"
    r"(?=(?:,+(?:Nx)?N)*,+(?:Nx)?M)|(?<=w)N(?=(?:,N)+,M)"
)
_LONE_NUMBER = re.compile(r"(?<=w\()N(?=\))|(?<=w:)N$")
_COUNT = re.compile(r"N(?=x?j?w)|(?<=[w)]x)N|(?<=w[(:])N(?=\)|$|,Me)|(?<=w\(x)N|(?<=w,)N(?=,)")
# So many at a price, which may be in several coins; or a price so many times.
_TERM = re.compile(r"(?:(N)(?:[x@]|e?v|))?(M+)(?:e?\)?x(N))?")


class PriceTerm(NamedTuple):
    """One price in a clause, and how many times it counts."""

    times: int | None
    price: Fraction
    each: bool
    total: bool


def with_bare_prices(clause: Clause) -> Clause:
    """The clause with its bare numbers marked as prices.

    A bare number where a price belongs is in the clause's coin, or else in gold.
    """
    kinds, name = shape(clause), wording(clause)
    places = {bare.start() for bare in _BARE_PRICE.finditer(kinds)}
    for lone in _LONE_NUMBER.finditer(kinds) if "M" not in kinds else ():
        many = is_plural(name) and clause[lone.start()].number <= MOST_IN_BRACKETS
        if "x" in kinds or not many:
            places.add(lone.start())
    coin = next((token.coin for token in clause if token.coin), "gp")
    return [replace(t, kind="M", coin=coin) if n in places else t for n, t in enumerate(clause)]


def count_at(clause: Clause) -> int | None:
    """Where the number of things stands: the last that comes before any price."""
    kinds = shape(clause)
    places = [count.start() for count in _COUNT.finditer(kinds)]
    places = [place for place in places if kinds[place - 1] != ":"] or places  # 3 gems: 50
    before = [place for place in places if "M" not in kinds[:place]]
    return before[-1] if before else next(iter(places), None)


def quantity(clause: Clause) -> int | None:
    """How many things a clause counts, if it does."""
    place = count_at(clause)
    return None if place is None else int(clause[place].number)


def terms(clause: Clause, coins: Mapping[str, Money]) -> list[PriceTerm]:
    """The prices in a clause."""
    kinds, found = shape(clause), []
    for term in _TERM.finditer(kinds):
        times = next((int(clause[term.start(n)].number) for n in (1, 3) if term[n]), None)
        price = sum(
            (t.number * coins.get(t.coin, 0) for t in clause[slice(*term.span(2))]), Fraction()
        )
        before, after = kinds[: term.start(2)][-4:], kinds[term.end() :]
        each = bool(re.search(r"(?:@|e[wj]?v?:?)$", before) or re.match(r"v?\)?e(?!v)", after))
        total = bool(re.search(r"(?:=|tv?:?)$", before) or re.match(r"v?t", after))
        if times is None and (named := re.search(r"[(,:](N)w+[v@:(]?$", kinds[: term.start()])):
            times = int(clause[named.start(1)].number) if each else None
        found.append(PriceTerm(times, price, each, total))
    return found


def is_a_rate(clause: Clause) -> bool:
    """Whether its only price is for each, and nothing says of how many."""
    kinds = shape(clause)
    return "e" in kinds and "N" not in kinds and len(terms(clause, {})) == 1


def each_in_doubt(clause: Clause) -> bool | None:
    """6 gems (100 gp): whether that is likelier the price of each. None where there is no doubt."""
    many, name = quantity(clause) or 1, wording(clause)
    if many == 1 or not is_plural(name) or not re.fullmatch(r"[^M@=et]*Nx?w+\(M\)", shape(clause)):
        return None
    price = clause[-2]
    gems = re.search(r"\bgem", name, re.I) and price.coin == "gp" and price.number in GEM_PRICES
    return bool(gems or (is_ware(name) and price.number % many))


def worth(clause: Clause, coins: Mapping[str, Money]) -> Fraction:
    """What a clause is worth.

    Of the whole lot. The writer's own total is believed, and never added to its parts.
    """
    kinds, found, many = shape(clause), terms(clause, coins), quantity(clause) or 1
    if totals := [term.price for term in found if term.total and not term.each]:
        return totals[-1]
    if "N" not in kinds and [term.each for term in found].count(False) == 1 < len(found):
        return next(term.price for term in found if not term.each)  # the others are its rates
    # "3 × ruby (50 gp)" and "3 rubies (150 gp)" are the same.
    name = wording(clause)
    singly = bool(re.search("Nxw|wxN", kinds)) and not is_plural(name) and len(found) == 1
    singly = singly or bool(each_in_doubt(clause))
    parts = [t.price * (t.times or (many if t.each or singly else 1)) for t in found]
    priced = sum(term.times or (many if term.each else 1) for term in found)
    if len(parts) > 1 and priced > max(many, 2):
        for total in (parts[-1], parts[0]):
            if 2 * total == sum(parts):
                return total
    return sum(parts, Fraction())
