"""Starting kits: what a new character of each class might buy."""

from dataclasses import dataclass

from companion.rules.core.declarations import Table
from companion.rules.core.rulebook import Rulebook
from companion.rules.party.classes import CLASSES, keyed
from companion.rules.treasury.prices import Basket, basket_for


@dataclass(frozen=True)
class StartingKit:
    """A row of the table of kits."""

    class_key: str
    label: str
    wares: str


KITS = Table(
    "kits",
    "Gear",
    "Starting kits",
    StartingKit,
    ("class_key", "label"),
    ruling=True,
    grows=True,
    help="Bought at list price. A kit is offered only if all of it is on the equipment list.",
)


def kits_for(class_key: str, rules: Rulebook) -> dict[str, Basket]:
    """A class's kits and those of the class that it plays as, by name, the cheapest first."""
    classes = (class_key, keyed(CLASSES, class_key, rules).plays_as)
    priced = [
        (kit.label, basket)
        for kit in rules[KITS]
        if kit.class_key in classes and (basket := basket_for(kit.wares, rules))
    ]
    return dict(sorted(priced, key=lambda kit: kit[1].cost))
