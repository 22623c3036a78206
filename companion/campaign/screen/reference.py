"""Finding a rule from anywhere."""

from collections.abc import Iterator

from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable
from companion.rules.reference import articles


def find_articles(reader: Reader) -> Iterator[Findable]:
    """The articles of the rules reference, for search."""
    for one in articles(reader.rules):
        place, text = Place("screen", "reference", one.id), " ".join(one.text + one.rulings)
        yield Findable(one.title, f"Rule: {one.chapter}", place, text)
