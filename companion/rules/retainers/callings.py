"""Who answers an advertisement: the referee's words, matched to the tables of trades and wages."""

import re
from dataclasses import dataclass, replace
from random import Random

from companion.rules.core.rulebook import Rulebook
from companion.rules.party.classes import CLASSES, HUMAN, RACES, levels_of, may_take
from companion.rules.retainers.hiring import TRADES, Trade
from companion.rules.retainers.terms import WAGES, GoingRate, Terms
from companion.rules.treasury.prices import stem

LONGEST_JOB = 4  # words


@dataclass(frozen=True)
class Calling:
    """What an applicant is, brings and asks."""

    terms: Terms
    armour_class: int
    kit: str
    class_key: str = ""
    race_key: str = HUMAN


def calling_for(wanted: str, rules: Rulebook, rng: Random) -> Calling:
    """Someone who fits those words, or with none, whoever turns up.

    The row that is named best gives the wage and the kit. A race, a class or a class's first title
    among the words is theirs too. For a job that no table knows, they ask the commonest wage.
    """
    said = _phrases_in(wanted)
    trades = rules[TRADES]
    trade_fits = {trade: _fit(said, trade.job, trade.also_called) for trade in trades}
    best = max(trade_fits.values())
    rates = [rate for rate in rules[WAGES] if rate.race in ("", HUMAN) or _key(rate.race) in said]
    rate_fits = {rate: _fit(said, rate.name, "") for rate in rates if _key(rate.name) in said}
    # Of rows that are named equally well: one of the race that is asked for, and then a trade.
    rate = max(rate_fits, key=lambda one: (rate_fits[one], _of_a_race(one)), default=None)
    if rate and (rate_fits[rate][0], _of_a_race(rate)) > (best[0], False):
        calling = Calling(rate.terms, rate.armour_class, rate.kit)
        names = [rate.name, rate.label]
        if _of_a_race(rate) and all(race.key != rate.race for race in rules[RACES]):
            calling = replace(calling, terms=replace(rate.terms, job=rate.label.lower()))
    elif any(best) or not wanted:
        fitting = [trade for trade in trades if trade_fits[trade] == best]
        (trade,) = rng.choices(fitting, [trade.frequency for trade in fitting])
        calling, names = _plying(trade), [trade.job]
    else:
        usual = max(trades, key=lambda trade: trade.frequency)
        calling, names = Calling(replace(usual.terms, troops=0), usual.armour_class, ""), []
    job = re.sub(r"(?i)^(an?|the) ", "", wanted)
    if job and _key(job) not in map(_key, names):
        calling = replace(calling, terms=replace(calling.terms, job=job))
    # "Medium" is a class's title, but not in "medium horseman".
    return _with_race_and_class(calling, said - _phrases_in("".join(names[:1])), rules)


def _of_a_race(rate: GoingRate) -> bool:
    return rate.race not in ("", HUMAN)


def _plying(trade: Trade) -> Calling:
    return Calling(trade.terms, trade.armour_class, trade.kit, trade.class_key)


def _key(name: str) -> str:
    """A key for a name. The same for "dwarven spearmen" and "dwarf spearman"."""
    singular = re.sub(r"men\b", "man", re.sub(r"v(en|ish|es)\b", "f", name.lower()))
    return stem(singular)


def _phrases_in(text: str) -> set[str]:
    words = re.findall(r"\w+", text)
    return {
        _key(" ".join(words[start : start + length]))
        for start in range(len(words))
        for length in range(1, LONGEST_JOB + 1)
    } | {_key(text)}


def _fit(said: set[str], name: str, bynames: str) -> tuple[int, int]:
    """How well a row is named: the letters said of its own name, and then of its others."""
    own, *others = (
        len(key) if key in said else 0 for key in map(_key, [name, *bynames.split(",")])
    )
    return own, sum(others)


def _with_race_and_class(calling: Calling, said: set[str], rules: Rulebook) -> Calling:
    race = next((one.key for one in rules[RACES] if _key(one.label) in said), HUMAN)
    classes = rules[CLASSES]
    asked = [
        one
        for one in classes
        if said & {_key(one.label), _key(levels_of(one.key, rules)[0].title)} - {""}
    ]
    wanted = asked + [one for one in classes if one.key == calling.class_key]
    # Where the race may not take that class, it takes one of its own.
    able = (one.key for one in [*wanted, *classes] if may_take(race, one.key, rules))
    return replace(calling, race_key=race, class_key=next(able, "") if wanted else "")
