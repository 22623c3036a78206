"""With XP on recovery, what reaches an heir from a hoard that the dead had shared."""

import pytest

from companion.campaign.corrections.fates import correct_estate
from companion.campaign.party.whereabouts import die
from companion.campaign.treasury import items
from companion.campaign.treasury.estates import settle_estate
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.sales import sell_item
from companion.campaign.treasury.shares import Share
from companion.rules.treasury.experience import XP_EARNED
from companion.rules.treasury.hoards import Find
from tests.table import gp


@pytest.mark.parametrize("settled_first", [True, False])
def test_a_late_share_earns_as_it_reaches_the_heir(table, settled_first):
    ana, heir, ben = table.character("Ana", recovered=30), *map(table.character, ("Cy", "Ben"))
    table.rule(XP_EARNED, "recovery")
    table.do(split_hoard, "The crypt", [Find("Gems", None)], [Share(ana)])
    table.do(die, ana)
    steps = [
        (settle_estate, ana, heir, 10),
        (sell_item, table.ask(items.item_views)[0].id, gp(200)),
    ]
    for step in steps if settled_first else steps[::-1]:
        table.do(*step)
    # The 30 gp that she held keep their kind, less the tax.
    assert (table.purse(heir), table.xp(heir)) == ((27, 180), 180)
    table.do(correct_estate, table.latest("estate_settled").id, ben, 0)
    assert (table.purse(heir), table.xp(heir)) == ((0, 0), 0)
    assert (table.purse(ben), table.xp(ben), table.faults()) == ((30, 200), 200, [])
