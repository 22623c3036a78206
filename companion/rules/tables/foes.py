"""Finding the monsters and people that a text names: "7 hungry orcs and a level 3 cleric"."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from companion.refusal import Refusal
from companion.rules.core.patterns import COUNT_WORD, read_count
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import LONGEST_NAME, capitalised, singulars
from companion.rules.monsters.reading.blocks import stat_block
from companion.rules.monsters.reading.stat_line import read_stat_line
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.tables.loot import pieces_of
from companion.rules.tables.npcs import calling_named, npc, npc_named
from companion.rules.treasury.natures import read_nature

MOST_BANDS = 50
MOST_ADJECTIVES = 2
LONGEST_MONSTER = 5  # words

_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_COUNTED = re.compile(
    rf"(?<![\w+−-])(?<!level )"
    rf"(?P<count>\d{{1,3}}(?:,\d{{3}})?|{COUNT_WORD}|an?)(?P<times> ?[×x])? ",
    re.IGNORECASE,
)
_NO_ADJECTIVE = frozenset(
    "a an and or of from to by in on at for with against like than per gp sp cp feet yards".split()  # noqa: SIM905
)
_BRACKET = re.compile(r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)")
_CALLING = re.compile(r"(level \d+ .+?)(?: of (law|chaos))?", re.IGNORECASE)
_HEADS = re.compile(r" (?:of|with) ([1-9]\d?) heads\b")


class Band(NamedTuple):
    """So many of one monster, or one person."""

    block: StatBlock
    number: int

    def __str__(self) -> str:
        return self.block.name if self.number == 1 else f"{self.number:,} × {self.block.name}"


def by_name(blocks: Iterable[StatBlock]) -> dict[str, StatBlock]:
    """Monsters as `foes_in` looks them up. Of two with one name, the later stands."""
    return {" ".join(_WORD.findall(block.name.casefold())): block for block in blocks}


def foes_in(text: str, bestiary: Mapping[str, StatBlock], rules: Rulebook) -> list[Band]:
    """The foes that a text names, in order.

    A name counts after a number or "a", or alone as one of a list. A bracket after a name may
    hold a stat line, or a class and level.
    """
    found: list[Band] = []
    for piece in pieces_of(re.sub(r"\[\[|\]\]|\*|%%", "", text)):
        found += _in_one_piece(piece, bestiary, rules)
        if len(found) >= MOST_BANDS:
            break
    return found[:MOST_BANDS]


def _in_one_piece(piece: str, bestiary: Mapping[str, StatBlock], rules: Rulebook) -> Iterator[Band]:
    done = 0
    for bracket in _BRACKET.finditer(piece):
        before, done = piece[done : bracket.start()], bracket.end()
        *_, last = None, *_COUNTED.finditer(before)
        name = before[last.end() if last else 0 :].rpartition(": ")[2].strip()
        name = re.sub(r"^(?:with|and) ", "", name)[:LONGEST_NAME]
        if block := _described(capitalised(name), bracket[0][1:-1], rules):
            yield from _named(before[: last.start()] if last else "", bestiary, rules)
            yield Band(block, _number(last["count"]) if last else 1)
        else:
            yield from _named(before, bestiary, rules)
    yield from _named(piece[done:], bestiary, rules)


def _number(word: str) -> int:
    return 1 if word.casefold() in ("a", "an") else read_count(word.replace(",", ""))


def _described(name: str, bracket: str, rules: Rulebook) -> StatBlock | None:
    """Whoever a bracket describes, by a class and level or by a stat line."""
    first, *rest = pieces_of(bracket, ";") or [""]
    said = _CALLING.fullmatch(first)
    if said and (calling := calling_named(said[1], rules)):
        lists = {key: pieces_of(value) for key, _, value in (one.partition(": ") for one in rest)}
        magic = [read_nature(item).name for item in lists.get("magic", ())]
        block = npc(calling._replace(alignment=said[2] or "", title=name), rules, magic=magic)
        return replace(block, spells=tuple(lists.get("spells", block.spells)))
    if name and re.search(r"\bHD\b", bracket, re.IGNORECASE):
        with suppress(Refusal):  # then it is an ordinary bracket
            return replace(stat_block(read_stat_line(bracket)), name=name)
    return None


def _named(text: str, bestiary: Mapping[str, StatBlock], rules: Rulebook) -> Iterator[Band]:
    def meant(words: list[str]) -> StatBlock | None:
        name = " ".join(words)
        return next(filter(None, map(bestiary.get, singulars(name))), None) or npc_named(
            name, rules
        )

    alone = _WORD.findall(text.rpartition(": ")[2].casefold())
    if (
        0 < len(alone) <= LONGEST_MONSTER
        and alone[0] not in ("a", "an")
        and (block := meant(alone))
    ):
        yield Band(block, 1)
        return
    for counted in _COUNTED.finditer(text):
        after = text[counted.end() : counted.end() + LONGEST_NAME]
        words = _WORD.findall(re.split(r"[.:!?]", after.casefold())[0])
        block = next(filter(None, map(meant, _possible_names(words))), None)
        if block and (number := _number(counted["count"])):
            yield Band(_with_heads(block, after), number)


def _possible_names(words: list[str]) -> Iterator[list[str]]:
    """The runs of words that a count may be of: the nearest first, and of those the longest."""
    for start in range(min(MOST_ADJECTIVES + 1, len(words))):
        for end in range(min(start + LONGEST_MONSTER, len(words)), start, -1):
            yield words[start:end]
        if words[start] in _NO_ADJECTIVE or words[start].isdecimal():
            return


def _with_heads(block: StatBlock, words: str) -> StatBlock:
    """A hydra has a hit die and a bite for each head."""
    heads = _HEADS.search(words)
    if not (heads and block.attacks and any(one.name == "Many heads" for one in block.traits)):
        return block
    return replace(
        block,
        hit_dice=replace(block.hit_dice, dice=Fraction(heads[1])),
        attacks=(replace(block.attacks[0], count=int(heads[1])),),
    )
