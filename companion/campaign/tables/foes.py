"""The foes that a result or a room names, by the campaign's bestiary."""

from companion.campaign.core.reader import Reader, cached
from companion.campaign.monsters.bestiary import bestiary
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.tables.foes import Band, by_name, foes_in


@cached
def monsters_by_name(reader: Reader) -> dict[str, StatBlock]:
    """The bestiary, as `foes_in` takes it. The referee's own stand in for standard ones."""
    return by_name(entry.block for entry in sorted(bestiary(reader), key=lambda entry: entry.own))


def foes_named(reader: Reader, text: str) -> list[Band]:
    """The monsters and people with levels that a text names."""
    return foes_in(text, monsters_by_name(reader), reader.rules)
