"""A scroll that is identified gives up its spells, each as a scroll that can be read."""

import re

from companion.campaign.core.tx import Tx
from companion.campaign.research.casters import same_name
from companion.campaign.research.scrolls import add_scroll, is_scroll, scroll_of
from companion.rules.research.spells import SPELLS
from companion.store.treasury.items import Item


def enter_spells(tx: Tx, item: Item) -> None:
    """Make a scroll of each listed spell that a revealed scroll's notes name.

    They are a list, perhaps after a tradition: "cleric: Bless, Light". The item is the first.
    """
    if not is_scroll(item.name) or item.quantity != 1:
        return
    tradition, _, listed = item.notes.rpartition(": ")
    spells = sorted(tx.rules[SPELLS], key=lambda spell: spell.tradition not in tradition.lower())
    names = re.split(r"[,;] ", listed)
    found = [next((one for one in spells if same_name(one.name, name)), None) for name in names]
    if not all(found):
        return
    item.notes, said = "", dict(tx.said)
    for number, spell in enumerate(filter(None, found)):
        part = tx.add(Item(**item.model_dump(exclude={"id", "value"}))) if number else item
        part.name = scroll_of(spell.name)
        add_scroll(tx, spell.name, spell.level, spell.tradition, item_id=part.id)
    tx.said = said
