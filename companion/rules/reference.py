"""The rules in words, filled in with one campaign's numbers."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from companion.resources import resource
from companion.rules.core.declarations import Rule, Table
from companion.rules.core.rulebook import Rulebook, in_words
from companion.rules.wiring import RULES

_FILES = ("table", "town")


@dataclass(frozen=True)
class Article:
    """One article of the reference.

    `rulings` are ours, where the game's authors are silent. The last two are keys of rules.
    """

    id: int
    chapter: str
    title: str
    text: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()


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


def articles(rules: Rulebook) -> list[Article]:
    """Every article, with this campaign's numbers.

    The last lists every setting and number, so that none goes unmentioned.
    """
    values = {
        rule.key: value_in_words(rule, rules)
        for rule in RULES.values()
        if not isinstance(rule, Table)
    }
    filled = [
        replace(
            article,
            text=tuple(line.format_map(values) for line in article.text),
            rulings=tuple(line.format_map(values) for line in article.rulings),
        )
        for article in _written()
    ]
    index = Article(len(filled) + 1, "This campaign", "Every setting", settings=tuple(values))
    return [*filled, index]
