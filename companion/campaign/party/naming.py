"""Who a player means by a name, or by the start of one."""

import re
from collections.abc import Iterator

from companion.campaign.core.reader import Reader
from companion.campaign.core.search import folded
from companion.campaign.party.people import PersonSummary, everyone
from companion.refusal import Refusal
from companion.rules.core.words import listing, quoted
from companion.rules.party.whereabouts import Status
from companion.store.core.ledger import PARTY
from companion.store.party import Role

NOT_THE_FUND = "The fund spends under Purses, where you say who shares it."

_FUND = re.compile(r"(the |our )?((party|group|common)( s)?( fund| pot| purse)?|fund|pot|kitty)s?")
_MOST_NAMED = 4


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", folded(text))) or text.strip()


def means_the_fund(text: str) -> bool:
    """Whether those words name the party's fund."""
    return bool(_FUND.fullmatch(_words(text)))


class Names:
    """Finds people by name. Plain values, so it may outlive the query."""

    def __init__(self, reader: Reader) -> None:
        self._people = [(p, _words(p.name), _words(p.player)) for p in everyone(reader, dead=True)]

    def matching(self, text: str, *, whole: bool = False) -> list[PersonSummary]:
        """The best matches, the living before the dead. With `whole`, no word may be cut short."""
        wanted = _words(text)
        if not wanted or wanted in ("the", "of"):
            return []
        found = next(filter(None, self._guesses(wanted, whole)), [])
        return [person for person in found if person.status is not Status.DEAD] or found

    def _guesses(self, wanted: str, whole: bool) -> Iterator[list[PersonSummary]]:
        people = self._people
        yield [person for person, name, _ in people if name == wanted]
        yield [person for person, name, _ in people if f" {wanted} " in f" {name} "]
        yield [
            person
            for person, name, player in people
            if (name.startswith(wanted) and not whole)
            or (f"{player} ".startswith(f"{wanted} ") and person.role is Role.CHARACTER)
        ]
        yield [person for person, name, _ in people if f" {wanted}" in name and not whole]

    def person(self, text: str) -> int:
        """The one person that those words name. Refuses if there is none, or several."""
        found = self.matching(text)
        if not found and means_the_fund(text):
            raise Refusal(NOT_THE_FUND)
        if not found:
            raise Refusal(f"Nobody is called {quoted(text)}.")
        if len(found) > 1:
            names = [person.name for person in found[:_MOST_NAMED]]
            names += ["another"] if len(found) > _MOST_NAMED else []
            raise Refusal(f"{quoted(text)} could be {listing(names, 'or')}.")
        return found[0].id

    def owner(self, text: str) -> int:
        """A person, or the party fund."""
        if not text.strip():
            raise Refusal("Say who it is given to.")
        return PARTY if means_the_fund(text) else self.person(text)
