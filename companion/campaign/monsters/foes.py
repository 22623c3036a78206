"""Reading a list of the foes that a party has overcome, and finding what each is worth."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import TypeVar

from companion.campaign.core.reader import Reader
from companion.campaign.core.search import folded
from companion.campaign.journal.awards import Foes
from companion.campaign.monsters.bestiary import bestiary
from companion.refusal import Refusal
from companion.rules.core.patterns import COUNT_WORD, plain, read_count
from companion.rules.core.reasons import Reasoned
from companion.rules.core.words import capitalised, quoted, singulars
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.monsters.xp import MONSTERS_EARN, xp_for_monster
from companion.rules.party.hit_dice import read_hit_dice
from companion.rules.tables.npcs import npc_named

T = TypeVar("T")

LONGEST_LIST = 5_000  # letters

_NUMBER = r"\d{1,3}(?:,\d{3}){1,2}|\d{1,9}"
# Never within brackets or a number, nor at the plus of 4+1.
_BETWEEN = re.compile(
    r"((?:(?<!\d),|,(?!\d{3}\b)|[;\n&+]|\b(?:and|plus)\b|\s/\s)(?![^()]*\)))", re.IGNORECASE
)
_BULLET = re.compile(r"^(?:[-*•] ?|\d{1,2}[.)] )", re.MULTILINE)
_FOES = re.compile(
    rf"(?:(?P<before>{_NUMBER})(?: ?x | )|(?:(?:an?|the) )?(?P<word>{COUNT_WORD}) (?:of )?"
    r"|(?P<article>an?|the) )?"
    rf"(?P<name>[^()]+?)(?: \(?x ?(?P<after>{_NUMBER})\)?)? ?(?:\((?P<worth>[^()]*)\))?\.?",
    re.IGNORECASE,
)
# Tried only where no monster has the whole name, as a copy called "Pegasus 2" has.
_TALLY = re.compile(rf"(.+?)(?: ?: ?| - |(?<=s) )({_NUMBER})", re.IGNORECASE)
_XP = re.compile(rf"(?:({_NUMBER}) ?xp|xp:? ?({_NUMBER}))(?: each| ea\.?)?", re.IGNORECASE)
_DICE = re.compile(r"hd:? ?([^,]+)|([^,]+?) ?hd", re.IGNORECASE)


class FoeReader:
    """Reads "6 goblins, an ogre and 2 cultists (HD 3*)" by a campaign's bestiary.

    Plain values, so it may outlive the query. Foes in `known` keep the worth that they have there.
    """

    def __init__(self, reader: Reader, known: Iterable[Foes] = ()) -> None:
        self._rules = reader.rules
        entries = sorted(bestiary(reader), key=lambda entry: entry.own)  # so that their own win
        self._blocks = {_key(entry.block.name): entry.block for entry in entries}
        self._known = {_key(foes.name): foes for foes in known}

    @property
    def names(self) -> list[str]:
        """The names in the bestiary, in order."""
        return sorted((block.name for block in self._blocks.values()), key=folded)

    def read(self, text: str) -> list[Foes]:
        """The foes in a list. Refuses any whose worth it cannot tell."""
        if len(text) > LONGEST_LIST:
            raise Refusal(f"A list of foes can hold up to {LONGEST_LIST:,} letters.")
        pieces, found = _BETWEEN.split(_evened(text)), []
        while pieces:
            # A name may hold a comma itself, as "Bear, Cave" does.
            joined = "".join(pieces[:3])
            length = 3 if self._is_a_name(joined) else 1
            if part := " ".join("".join(pieces[:length]).split()):
                found.append(self._foes(part))
            pieces = pieces[length + 1 :]
        return found

    def _is_a_name(self, text: str) -> bool:
        written = _FOES.fullmatch(" ".join(text.split()))
        keys = _singulars(written["name"]) if written else ()
        return any(key in self._blocks or key in self._known for key in keys)

    def _foes(self, part: str) -> Foes:
        written = _FOES.fullmatch(part)
        if not written or not re.search(r"[^\W\d]", written["name"]):
            raise Refusal(f"{quoted(part)} is not a foe. Try “6 goblins, an ogre”.")
        name, worth = written["name"], (written["worth"] or "").strip()
        counted = written["before"] or written["after"] or written["word"]
        if not (counted or self._is_a_name(name)) and (tally := _TALLY.fullmatch(name)):
            name, counted = tally.groups()
        number = _whole(counted or "1")
        if worth and self._is_a_name(f"{name} {worth}"):  # as "Snake (giant)" is
            name, worth = f"{name} {worth}", ""
        keys = list(_singulars(name))
        known = _first(self._known.get, keys)
        if known and not worth:
            return Foes(known.name, number, known.each, "as booked")
        block = _first(self._blocks.get, keys) or npc_named(name, self._rules)
        plural = block and _key(name) != _key(block.name) and not block.class_key
        if plural and not counted:
            raise Refusal(f"Say how many there were of {quoted(part)}.")
        xp = self._worth(name, block, worth)
        return Foes(block.name if block else capitalised(name), number, xp.value, str(xp))

    def _worth(self, name: str, block: StatBlock | None, written: str) -> Reasoned:
        """What one is worth: by what is `written` in brackets after it, or else by its block."""
        if stated := _XP.fullmatch(written):
            return Reasoned(_whole(stated[1] or stated[2]), "as typed")
        if dice := _DICE.fullmatch(written):
            hit_dice, stars = read_hit_dice(dice[1] or dice[2]), written.count("*") or None
            usual = block or StatBlock(name, hit_dice)
            block = replace(usual, hit_dice=hit_dice, xp=None, special_abilities=stars)
        elif written:
            raise Refusal(f"{quoted(written)} is neither hit dice nor XP. Try (HD 3*) or (50 XP).")
        if block:
            return xp_for_monster(block, self._rules)
        if self._rules[MONSTERS_EARN] == "none":
            return Reasoned(0, "as monsters earn none")
        near = get_close_matches(_key(name), self._blocks, n=1, cutoff=0.75)
        guess = f" Did you mean {self._blocks[near[0]].name}?" if near else ""
        raise Refusal(
            f"The bestiary has no {quoted(name)}.{guess} For any other foe, add (HD 3*) or (50 XP)."
        )


def _evened(text: str) -> str:
    """A list without bullets or odd typography. A spreadsheet's count comes after a tab."""
    return _BULLET.sub("", plain(re.sub(r"(?<=[^\W\d])\t(?=\d)|×", " x ", text)))


def _key(name: str) -> str:
    """A name's words, whatever its case and punctuation."""
    return " ".join(re.findall(r"\w+", folded(name)))


def _singulars(name: str) -> Iterator[str]:
    """A name's key, and then each that it may be the plural of."""
    return singulars(_key(name))


def _first(find: Callable[[str], T | None], keys: Iterable[str]) -> T | None:
    return next(filter(None, map(find, keys)), None)


def _whole(number: str) -> int:
    return read_count(number.replace(",", ""))
