"""Whose spending a line is."""

import re
from collections.abc import Callable
from typing import NamedTuple

from companion.campaign.party.naming import Names
from companion.exchange.treasury.downtime.purposes import FILLER, GIVES, INTENDS, SPENDS
from companion.exchange.treasury.downtime.rows import HEADINGS

_LABEL = re.compile(r"(?P<label>[^:]{1,90}?)\s*(?::|\s-(?!\d)|→|[=-]>|=|\s/\s)\s*(?P<rest>.*)")
_AROUND_A_NAME = re.compile(
    rf"\([^()]*\)|(?:'s)? ?\b(?:{HEADINGS})\b(?: for\b)?|^(?:for|as) |@|'(?:s|ll)$", re.IGNORECASE
)
_VERB = re.compile(rf"(?:{SPENDS}|{GIVES}|{INTENDS}|banks|carouses|researches|trains|sells)\b")
_EVERYDAY = re.compile(rf"(?:{FILLER}|{GIVES}|an?|my|all)\b", re.IGNORECASE)
_NAME_AND_AMOUNT = re.compile(
    r"(?P<name>[^\d,;:]{2,60}?)[,; ]+(?P<rest>\d[\d,.]* ?\w{0,2}\b(?P<purpose>.*[^\W\d]{3})?.*)"
)
_NAME_AND_DEED = re.compile(
    r"(?P<name>[^\d,;:]{2,60}?)(?<!'s) (?P<rest>(?!the |of |and )[a-zß-ÿ]{2,}\b\D*)"
)
_LONGEST_NAME = 6  # words


class Addressed(NamedTuple):
    """A line parted into whose it is, and the rest. `names` are as written, and may be nobody's."""

    names: tuple[str, ...]
    rest: str


class Speakers:
    """Finds whose a line is.

    `is_thing` knows the words that are spent on, which are never taken for a name.
    """

    def __init__(self, names: Names, is_thing: Callable[[str], bool]) -> None:
        self._names, self._is_thing = names, is_thing

    def known(self, text: str, *, whole: bool = False) -> tuple[str, ...]:
        """The one name in that text, or the several in "Ysolde and Wren"."""
        name = _AROUND_A_NAME.sub("", text).strip(" ,.")
        for names in ([text.strip(" ,")], [name], re.split(r"\s*(?:,|&|\band\b)\s*", name)):
            if all(self._could_be(one, whole) for one in names):
                return tuple(names)
        return ()

    def _could_be(self, name: str, whole: bool) -> bool:
        everyday = _EVERYDAY.fullmatch(name) or self._is_thing(name)
        return bool(self._names.matching(name, whole=whole or bool(everyday)))

    def opening(self, text: str, *, going_on: bool, listed: bool) -> Addressed | None:
        """A name at the start. `going_on` from someone's message, it may well have none.

        In what is `listed` under a name, "Bribes: 50" is a purpose; elsewhere it is a stranger.
        """
        labelled = _LABEL.fullmatch(text)
        if labelled and (names := self.known(labelled["label"])):
            return self.within(labelled["rest"]) or Addressed(names, labelled["rest"])
        if labelled and not _AROUND_A_NAME.sub("", labelled["label"]).strip():
            rest = labelled["rest"]  # after a heading such as "Shopping:"
            return self.opening(rest, going_on=going_on, listed=True) or Addressed((), rest)
        if found := self._leading(text, going_on):
            return found
        if labelled and not re.search(r"(?:^|\s)\d", label := labelled["label"]):
            if inner := self.within(labelled["rest"]):  # the label is a sender's handle
                return inner
            priced = not re.search(r"[^\W\d]{3,}", re.sub(r"(?i)gold|silver", "", labelled["rest"]))
            purpose = going_on and priced and (listed or not label.istitle())
            if not purpose and not self._is_thing(label):
                return Addressed((label,), labelled["rest"])
        return self._stranger(text, going_on)

    def name_and_amount(self, text: str) -> Addressed | None:
        """Where each row has begun with a name, "Zed 50" and "zed,50,ale" are taken to as well."""
        found = _NAME_AND_AMOUNT.fullmatch(text)
        if not found or self._is_thing(found["name"]) or _EVERYDAY.match(found["name"]):
            return None
        named = found["name"].istitle() or (found["purpose"] and " " not in found["name"])
        return Addressed((found["name"],), found["rest"]) if named else None

    def name_and_deed(self, text: str) -> Addressed | None:
        """Where each row has begun with a name, "Odo asks around" is Odo's, with no amount."""
        found = _NAME_AND_DEED.fullmatch(text)
        names = found and self.known(found["name"], whole=True)
        return Addressed(names, found["rest"]) if found and names else None

    def within(self, text: str) -> Addressed | None:
        """Inside a message, only "Wren:" or "Wren spends" changes who is speaking."""
        labelled = _LABEL.fullmatch(text)
        if labelled and (names := self.known(labelled["label"], whole=True)):
            return Addressed(names, labelled["rest"])
        found = self._leading(text, going_on=True)
        if found and (_VERB.match(found.rest) or _VERB.search(text.removesuffix(found.rest))):
            return found
        return None

    def _leading(self, text: str, going_on: bool) -> Addressed | None:
        if going_on and re.match(r"(?i)will (?:spend|buy|pay|put)\b", text):  # not Will, who spends
            return None
        words = list(re.finditer(r"[^\s,;:]+", text))[:_LONGEST_NAME]
        for last in reversed(words):
            name, rest = text[: last.end()], text[last.end() :].lstrip(" ,;:")
            if going_on and name.endswith("'s") and not re.match(r"going|gonna|\w+ing \d", rest):
                continue  # "Tam's wages"
            # After someone's line, "Ale 5" and "Tam 20" are theirs; "Tam 20 on ale" is not.
            says_more = _VERB.match(rest) or re.search(r"\d.*[^\W\d]{3}|[^\W\d]{3}.*\d", rest)
            if going_on and rest and not says_more:
                continue
            if names := self.known(name, whole=going_on and not re.match(r"\d|spen", rest)):
                return Addressed(names, rest)
        return None

    def _stranger(self, text: str, going_on: bool) -> Addressed | None:
        """ "Zed spends 50" must not be booked to whoever spoke last."""
        found = re.fullmatch(r"@?((?:[^\W\d][\w'-]*,? ){1,3}?)(\d.*|[a-z]+s .*|spent .*)", text)
        if not found:
            return None
        name, rest = found[1].strip(" ,"), found[2]
        if self._is_thing(name) or re.match(rf"(?i)(?:{FILLER}|{GIVES})\b", name):
            return None
        spends = re.match(r"\d[\d,.]*\s?\w{0,2},? [^\W\d]{2}.*\w{3}", rest) and name.istitle()
        return Addressed((name,), rest) if _VERB.match(rest) or spends or not going_on else None
