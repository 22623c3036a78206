"""What a person has on them, as the rules of gear see it."""

from dataclasses import replace

from companion.campaign.core.reader import Reader
from companion.rules.core.rulebook import Rulebook
from companion.rules.gear.outfit import Possession
from companion.rules.gear.things import thing_named
from companion.store.treasury.items import ITEMS_CARRIED, Item


def _possession(
    rules: Rulebook,
    item_id: int,
    name: str,
    quantity: int,
    ware: str,
    plus: int | None,
    weight: int | None,
    worn: int | None,
) -> Possession:
    thing = thing_named(name, rules, ware)
    if weight is not None:
        thing = replace(thing, weight=weight, sundry=False)
    plus = thing.plus if plus is None else plus
    return Possession(item_id, name, quantity, thing, plus, None if worn is None else bool(worn))


def as_possession(item: Item, rules: Rulebook) -> Possession:
    """One item, wherever it is."""
    return _possession(
        rules, item.id, item.name, item.quantity, item.ware, item.plus, item.weight, item.worn
    )


def carried_by(reader: Reader, person_id: int) -> list[Possession]:
    """All that someone has on them, their own or lent, the oldest first."""
    return [_possession(reader.rules, *row) for row in reader.report(ITEMS_CARRIED, who=person_id)]
