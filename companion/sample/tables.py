"""The sample's own random tables, some results, and a stocked level."""

from math import inf

from companion.campaign.core.tx import Tx
from companion.campaign.tables import editing, levels, results
from companion.campaign.tables.foes import foes_named
from companion.exchange.tables.stocking import stock_level
from companion.resources import resource
from companion.rules.tables.text import read_text
from companion.sample.core.evening import Evening

_LEVEL_SEED = 9  # a level with monsters, people and magic in it


def go_down_a_level(tx: Tx, evening: Evening) -> None:
    """In the last session the party finds the way down, and clears one room."""
    if evening.number == evening.last:
        # On dice of its own, so that a change to a standard table changes no other scene.
        dice = tx.rng.getstate()
        tx.rng.seed(_LEVEL_SEED)
        level = levels.level_of(tx, stock_level(tx, "Under the pump house", 2, 16))
        tx.rng.setstate(dice)
        assert level
        easiest = min(level.rooms, key=lambda room: _hit_dice_in(tx, room.contents) or inf)
        levels.clear_rooms(tx, level.id, [easiest.number])


def _hit_dice_in(tx: Tx, contents: str) -> float:
    return sum(float(block.hit_dice.dice) * many for block, many in foes_named(tx, contents))


def roll_for_next_week(tx: Tx, evening: Evening) -> None:
    """In the last week the referee writes some tables, and rolls them for the session to come."""
    if evening.number == evening.last:
        written = read_text(resource("sample", "tables.txt").read_text(encoding="utf-8"))
        editing.enter_tables(tx, [reading.table for reading in written])
        results.roll_table(tx, "Talk on the fish stairs", typed=2)
        results.roll_table(tx, "What the ebb leaves")
        results.roll_table(tx, "Causeway encounters: By night", typed=5)
        results.roll_table(tx, "Ferry")
