"""The monsters that the referee has pinned to the next session."""

from companion.campaign.core.links import current_key, link_key
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.monsters.bestiary import BestiaryEntry, bestiary, entry
from companion.store.journal.notes import PinnedMonster


def _pins(reader: Reader) -> list[tuple[PinnedMonster, set[str]]]:
    """Each pin, with the names that it stands for: it follows a monster that is renamed."""
    return [(pin, {pin.name, current_key(reader, pin.name)}) for pin in reader.rows(PinnedMonster)]


def pinned_monsters(reader: Reader) -> list[BestiaryEntry]:
    """The pinned monsters, by name. Players get none."""
    wanted = {name for _, names in reader.secret(_pins(reader)) or () for name in names}
    return [one for one in bestiary(reader) if link_key(one.block.name) in wanted] if wanted else []


def pin_monster(tx: Tx, monster_id: int, pinned: bool = True) -> None:
    """Pin a monster to the next session, or take it off."""
    name = link_key(entry(tx, monster_id).block.name)
    for pin, names in _pins(tx):
        if name in names:
            tx.delete(pin)
    if pinned:
        tx.add(PinnedMonster(name=name))
    tx.say("The plans for the next session are changed")
