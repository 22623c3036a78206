"""The rules in words, filled in with one campaign's numbers."""

import re
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from companion.resources import resource
from companion.rules.combat.weapons import Gain, in_play
from companion.rules.core.declarations import Rule, Table
from companion.rules.core.rulebook import Rulebook, in_words
from companion.rules.wiring import RULES

_FILES = ("table", "town")
_CONDITION = re.compile(r"\[(\w+)(!?=)([\w ]+)\] ?")


@dataclass(frozen=True)
class Article:
    """One article of the reference.

    `rulings` are ours, where the game's authors are silent. `settings` and `tables` are keys of
    rules. It is left out of a game that does not meet the conditions in `when`.
    """

    id: int
    chapter: str
    title: str
    text: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()
    when: tuple[str, ...] = ()


@cache
def _written() -> list[Article]:
    import tomllib  # only for those who look something up

    found: list[Article] = []
    for name in _FILES:
        chapters = tomllib.loads(resource("reference", f"{name}.toml").read_text("utf-8"))
        for chapter, titles in chapters.items():
            for title, parts in titles.items():
                lists = {part: tuple(lines) for part, lines in parts.items()}
                found.append(Article(len(found) + 1, chapter, title, **lists))
    return found


def value_in_words(rule: Rule[Any], rules: Rulebook) -> str:
    """A setting's value in those rules, as the referee reads it."""
    return in_words(rule, rules[rule])


def _holds(line: str, rules: Rulebook) -> bool:
    """Whether a line is true of this game: it begins with no condition, or with one that is met."""
    if not (condition := _CONDITION.match(line)):
        return True
    key, sign, value = condition.groups()
    met = in_play(Gain(value), rules) if key == "gain" else str(rules[RULES[key]]).lower() == value
    return met == (sign == "=") and _holds(line[condition.end() :], rules)


def articles(rules: Rulebook) -> list[Article]:
    """Every article that is true of this campaign's game, with its numbers.

    The last lists every setting and number, so that none goes unmentioned.
    """
    values = {
        rule.key: value_in_words(rule, rules)
        for rule in RULES.values()
        if not isinstance(rule, Table)
    }

    def true(lines: tuple[str, ...]) -> tuple[str, ...]:
        held = (line for line in lines if _holds(line, rules))
        return tuple(_CONDITION.sub("", line).format_map(values) for line in held)

    filled = [
        replace(one, text=true(one.text), rulings=true(one.rulings), tables=true(one.tables))
        for one in _written()
        if all(_holds(condition, rules) for condition in one.when)
    ]
    index = Article(len(_written()) + 1, "This campaign", "Every setting", settings=tuple(values))
    return [*filled, index]
