"""The sample's scenes, in the order that they are played."""

from collections.abc import Callable, Sequence

from companion.campaign.core.tx import Tx
from companion.sample import (
    gear,
    holy_water,
    journal,
    monsters,
    party,
    research,
    retainers,
    screen,
    tables,
)
from companion.sample.core.evening import Evening
from companion.sample.treasury import bookkeeping, spending

Scenes = Sequence[Callable[[Tx, Evening], None]]

FOUNDING: Scenes = (
    party.gather,
    retainers.take_them_on,
    research.open_the_books,
    monsters.stock_the_vaults,
    journal.open_the_notebook,
)
ADVENTURE: Scenes = (
    screen.rout_the_sentries,
    party.lose_someone,
    holy_water.spend_a_vial,
    gear.burn_torches,
    party.count_the_foes,
    party.split_the_hoard,
    bookkeeping.meet_a_wight,
    monsters.meet_monsters,
    retainers.try_their_nerve,
    tables.go_down_a_level,
)
DOWNTIME: Scenes = (
    party.newcomers_and_sales,
    bookkeeping.settle_estates,
    retainers.settle_up,
    retainers.comings_and_goings,
    bookkeeping.keep_promises,
    bookkeeping.keep_things,
    gear.refit,
    bookkeeping.mend_a_slip,
    research.find_grimoires,
    research.roll_what_is_due,
    research.quillon_studies,
    research.odo_prays,
    monsters.put_captives_to_use,
    monsters.stir_the_lairs,
    holy_water.tend_the_chapel,
    holy_water.a_shrine_in_a_day,
    spending.make_plans,
    spending.save_and_build,
    spending.make_merry,
    party.spend_some_of_the_rest,
    screen.raiders_at_the_water_gate,
    spending.raid_the_savings,
    research.scribe_and_prepare,
    journal.learn_something,
    tables.roll_for_next_week,
)
