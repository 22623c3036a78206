from typing import get_args

import pytest

from companion.campaign.core.events import Section
from companion.campaign.core.reader import Audience
from companion.campaign.party.experience import award_xp
from companion.campaign.treasury import ledger
from companion.campaign.treasury.ledger import LedgerFilter
from companion.rules.core.money import XP
from companion.store.core.ledger_pages import SortKey

KEYS = {
    "date": lambda row: row.line.at,
    "who": lambda row: row.who.lower() if row.owner else "",
    "what": lambda row: row.line.event.kind,
    "recovered": lambda row: row.recovered,
    "ordinary": lambda row: row.ordinary,
    "xp": lambda row: row.line.context.moved(row.owner, "xp"),
}


@pytest.mark.parametrize("audience", Audience)
@pytest.mark.parametrize(
    "wanted",
    [
        LedgerFilter(),
        LedgerFilter(owner=1),
        LedgerFilter(owner=1, section=Section.SPENDING),
        LedgerFilter(text="E"),
    ],
)
def test_every_order_has_the_same_lines_as_many_as_were_counted(sample, wanted, audience):
    def lines(by, **options):
        return sample.ask(ledger.rows, wanted, by, audience=audience, **options)

    def told(rows):
        return [(row.line.id, row.owner) for row in rows]

    by_date = sorted(told(lines("date")))
    assert len(set(by_date)) == sample.ask(ledger.length, wanted, audience=audience) > 3
    for by in get_args(SortKey):
        rows = lines(by, descending=False)
        assert sorted(told(rows)) == by_date
        assert rows == sorted(rows, key=KEYS[by])
        assert told(lines(by, descending=False, skip=1, most=2)) == told(rows[1:3])


def test_xp_over_a_long_time_has_few_steps_and_ends_at_the_total(table):
    ysolde = table.character()
    for day in range(1, 301):
        table.days(1)
        table.do(award_xp, ysolde, XP, "for turning up")
        if day == 3:
            assert [xp for _, xp in table.ask(ledger.xp_over_time, ysolde)] == [XP, 2 * XP, 3 * XP]
    steps = table.ask(ledger.xp_over_time, ysolde)
    assert 60 < len(steps) <= ledger.MOST_STEPS + 1
    assert steps[-1] == (table.ask(lambda reader: reader.now), 300 * XP)
