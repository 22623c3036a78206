"""The referee's hand: lifting a curse, and saying what is true."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.tx import Tx
from companion.campaign.holy_water.rituals import subject_of
from companion.campaign.holy_water.shrines import standing_shrine
from companion.campaign.holy_water.vials import Contents, vial_of
from companion.campaign.treasury import items
from companion.refusal import Refusal
from companion.rules.core.words import count, listing
from companion.rules.holy_water.rituals import Nature, Parts
from companion.store.holy_water import ShrineStock


@dataclass(frozen=True)
class CurseLifted(Event, kind="curse_lifted", section=Section.HOLY_WATER, secret=True):
    shrine: str
    parts: list[str]

    def words(self, context: EventContext) -> str:
        return f"The curse is lifted from the {listing(self.parts)} of {self.shrine}"


@dataclass(frozen=True)
class TruthSet(Event, kind="holy_water_truth_set", section=Section.BOOKS, secret=True):
    of: str
    changes: list[tuple[str, str]]

    def words(self, context: EventContext) -> str:
        changes = listing(f"{thing} truly {nature}" for thing, nature in self.changes)
        return f"{self.of}: the referee makes {changes}"


def lift_curse(tx: Tx, shrine_id: int) -> None:
    """Lift the curse from a shrine.

    What was cursed is left plain, to be sanctified again. Cursed water stays cursed.
    """
    shrine = standing_shrine(tx, shrine_id)
    cursed = [part for part, nature in shrine.parts.items() if nature is Nature.CURSED]
    if not cursed:
        raise Refusal(f"There is no curse on the land, altar or font of {shrine.name}.")
    for part in cursed:
        setattr(shrine, part, Nature.PLAIN)
    tx.log(CurseLifted(shrine.name, list(cursed)))


def set_shrine_truth(tx: Tx, shrine_id: int, parts: Parts, lots: Mapping[int, Nature]) -> None:
    """Set what is true of a shrine's parts and stock.

    `lots` is by the id of a batch or a load. What the party believes does not change.
    """
    shrine, changes = standing_shrine(tx, shrine_id), []
    for part, nature in parts.items():
        if part not in shrine.parts:
            raise Refusal(f"The {part} has had no ritual yet.")
        if nature is not shrine.parts[part]:
            setattr(shrine, part, nature)
            changes.append((f"the {part}", nature.value))
    for lot_id, nature in lots.items():
        if nature is not (lot := tx.get(ShrineStock, lot_id)).nature:
            lot.nature = nature
            changes.append((subject_of(lot.rite, lot.vials), nature.value))
    _log(tx, shrine.name, changes)


def set_vial_truth(tx: Tx, item_id: int, contents: Contents) -> None:
    """Set what is true of some vials.

    For the whole lot: to part it would show the players that some differ.
    """
    item = items.take_item(tx, item_id)
    vial = tx.add(vial_of(tx, item))
    pairs = zip(Contents._fields, contents, (vial.water, vial.container), strict=True)
    changes = [(f"the {thing}", new.value) for thing, new, old in pairs if new is not old]
    vial.water, vial.container = contents
    _log(tx, count(item.quantity, "vial"), changes)


def _log(tx: Tx, of: str, changes: list[tuple[str, str]]) -> None:
    if not changes:
        raise Refusal("That is how it already stands.")
    tx.log(TruthSet(of, changes))
