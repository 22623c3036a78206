"""The standard tables that follow a campaign's house rules."""

from companion.campaign.core.reader import Reader
from companion.campaign.tables.library import TableSource, lookup
from companion.rules.tables import encounters, treasure
from companion.rules.tables.keys import at_depth
from companion.rules.tables.model import RandomTable, name_key
from companion.rules.tables.rolling import Rollable


def _made(reader: Reader) -> list[RandomTable]:
    return [*treasure.treasure_tables(reader.rules), *encounters.meeting_tables(reader.rules)]


def _listed(reader: Reader) -> list[Rollable]:
    return [*_made(reader), *encounters.people(reader.rules)]


def _named(reader: Reader, name: str) -> Rollable | None:
    rules, key = reader.rules, name_key(name)
    if (first_level := at_depth(name, 1)) != name:
        return lookup(reader)(first_level)
    return (
        next((table for table in _made(reader) if name_key(table.name) == key), None)
        or treasure.type_named(name, rules)
        or treasure.valuables_named(name, rules)
        or encounters.person_named(name, rules)
    )


FROM_THE_RULES = TableSource(_listed, _named)
