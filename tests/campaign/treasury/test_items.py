import pytest

from companion.campaign.core.reader import Audience
from companion.campaign.treasury import item_care, items
from companion.refusal import Refusal
from companion.store.core.ledger import PARTY
from tests.table import gp


def add(table, *details, **more):
    return table.do(lambda tx: items.add_item(tx, *details, **more).id)


def test_an_item_that_is_lent_or_left_keeps_its_owner(table):
    ana, ben = table.character("Ana"), table.character("Ben")
    ring, rope = add(table, "Ring", ana), add(table, "Rope")
    table.do(item_care.keep_item, ring, ben)
    assert [table.ask(items.inventory, one) for one in (ana, ben, PARTY)] == [
        [ring],
        [ring],
        [rope],
    ]
    table.do(item_care.keep_item, ring, place="The Drowned Bell")
    assert (table.ask(items.inventory, ben), table.ask(items.inventory, ana, "BELL")) == (
        [],
        [ring],
    )


def test_charges_run_out(table):
    wand = add(table, "Wand")
    table.do(item_care.set_charges, wand, 2)
    table.do(item_care.use_charges, wand, 2)
    with pytest.raises(Refusal, match="Wand has 0 charges"):
        table.do(item_care.use_charges, wand)


def test_a_true_nature_cannot_be_read_or_searched_by_players_until_it_is_revealed(table):
    ring = add(table, "Ring")
    table.do(item_care.set_true_nature, ring, "Ring of weakness")

    def found():
        return table.ask(items.inventory, words="weakness", audience=Audience.PLAYERS)

    assert table.ask(items.item_views, audience=Audience.PLAYERS)[0].true_nature is None
    assert (found(), table.ask(items.inventory, words="weakness")) == ([], [ring])
    table.do(item_care.reveal_nature, ring)
    assert found() == [ring]


def test_part_of_a_lot_takes_its_part_of_the_value(table):
    ana = table.character("Ana")
    table.do(items.give_item, add(table, "Gem", quantity=3, value=gp(1)), ana, 1)
    assert [(one.quantity, one.value) for one in table.ask(items.item_views)] == [(2, 67), (1, 33)]
