"""Links between things, by name. Each audience can link only to what it can search for."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from companion.campaign.core.reader import Place, Reader, cached
from companion.campaign.core.search import TEXTS_KEPT, Findable, folded, indexes
from companion.campaign.core.tx import Tx
from companion.rules.core.prose import LINK, is_picture, link_words, linked_names
from companion.store.journal.renamings import RENAMINGS, Renaming

_NOT_IN_A_LINK = str.maketrans("[]|", "   ")
_HEADING = re.compile(r"(?<=\S)#.+")  # but not the number of "Room #4"


@lru_cache(maxsize=2 * TEXTS_KEPT)
def link_key(name: str) -> str:
    """A name as links compare it: without case, accents or the marks that a link cannot hold."""
    return " ".join(folded(name).translate(_NOT_IN_A_LINK).split())


def _by_alias(things: list[Findable]) -> dict[str, Findable]:
    return {link_key(alias): thing for thing in reversed(things) for alias in thing.aliases}


def _by_own_name(things: list[Findable]) -> dict[str, Findable]:
    return {link_key(thing.name): thing for thing in reversed(things)}


@cached
def _by_name(reader: Reader) -> dict[str, Findable]:
    """What each name leads to. A thing's own name beats another's alias or former name."""
    named: dict[str, Findable] = {}
    for index in reversed([*indexes(reader, _by_own_name), *indexes(reader, _by_alias)]):
        named |= index
    return {old: named[new] for old, new in reader.report(RENAMINGS) if new in named} | named


def link_target(reader: Reader, name: str) -> Findable | None:
    """What a link leads to, if this audience may see it. A `#heading` is passed over."""
    named = _by_name(reader)
    return named.get(link_key(name)) or named.get(link_key(name.partition("#")[0]))


def readable(reader: Reader, text: str) -> str:
    """A notes field as this audience may read it.

    Players get no secret passage, and a link to what they may not see is only its words,
    without the heading that it may name.
    """

    def seen(link: re.Match[str]) -> str:
        if is_picture(link) or link_target(reader, link["name"]):
            return link[0]
        return link_words(link) if link["words"] else _HEADING.sub("", link_words(link))

    return text if reader.for_referee else LINK.sub(seen, reader.prose(text))


def keep_links(tx: Tx, old_name: str, new_name: str) -> None:
    """Have links to a thing's old name follow it. No text is rewritten, so none gains a secret."""
    old, new = link_key(old_name), link_key(new_name)
    if old and new and old != new:
        for row in tx.rows(Renaming, "old IN (?, ?)", old, new):
            tx.delete(row)
        for row in tx.rows(Renaming, "new = ?", old):
            row.new = new
        tx.add(Renaming(old=old, new=new))


def current_key(reader: Reader, key: str) -> str:
    """What a `link_key` has become through renaming."""
    return next((row.new for row in reader.rows(Renaming, "old = ?", key)), key)


@lru_cache(maxsize=TEXTS_KEPT)
def _linked_keys(text: str) -> frozenset[str]:
    """Each name that a text links to, whole and without its `#heading`."""
    names = linked_names(text)
    return frozenset(map(link_key, names + [one.partition("#")[0] for one in names if "#" in one]))


def _linking(things: list[Findable]) -> list[tuple[frozenset[str], Findable]]:
    """Those that have links in their notes, with the names that they lead to."""
    return [(_linked_keys(one.text), one) for one in things if "[[" in one.text]


@cached
def mentions(reader: Reader, place: Place) -> list[Findable]:
    """Everything else whose notes link to the thing at that place, by name."""
    keys = {key for key, thing in _by_name(reader).items() if thing.place == place}
    linking = chain(*indexes(reader, _linking))
    likely = [one for linked, one in linking if not keys.isdisjoint(linked)]
    return mentions_among(reader, likely).get(place, [])


def mentions_among(reader: Reader, sources: Iterable[Findable]) -> dict[Place, list[Findable]]:
    """For each place that those link to, which of them do, by name."""
    found: dict[Place, dict[Place, Findable]] = defaultdict(dict)
    for source in sorted(sources, key=lambda one: (folded(one.name), one.detail)):
        for name in linked_names(source.text):
            if (target := link_target(reader, name)) and target.place != source.place:
                found[target.place][source.place] = source
    return {place: list(linking.values()) for place, linking in found.items()}
