"""What the summary tells as news, and to what it puts down XP."""

from companion.campaign.treasury import items, purses
from companion.campaign.treasury.sales import sell_item
from companion.exchange.core.markdown import to_markdown
from companion.exchange.exporting.summary import summary
from companion.rules.retainers.terms import PayPeriod
from companion.rules.treasury.experience import XP_EARNED
from tests.exchange.importing.test_importing import bring
from tests.hirelings import hire, waiting
from tests.table import gp


def told(table, number=None):
    return to_markdown(table.ask(summary, number))


def test_xp_from_a_sale_is_not_put_down_to_spending(table):
    table.rule(XP_EARNED, "recovery")
    ysolde = table.character(ordinary=5)
    table.session(ysolde)
    gem = table.do(lambda tx: items.add_item(tx, "Gem", ysolde, recovered=True).id)
    table.do(purses.spend, ysolde, gp(5), "ale")
    table.do(sell_item, gem, gp(121))
    table.session(ysolde)
    assert "- Ysolde spent 5 gp, and earned 121 XP in other ways." in told(table)


def test_someone_imported_as_dead_is_no_news(table):
    ysolde = table.character()
    table.character("Wren")
    table.session(ysolde)
    bring(table, "Name,Class,Status\nOld Hob,F,dead\nWren,F,dead")
    table.session(ysolde)
    assert "Old Hob is entered as dead" in table.chronicle()
    for page in (told(table, 1), told(table, 2)):
        assert ("Old Hob" in page, "Wren dies" in page) == (False, True)


def test_four_missed_pay_days_read_as_four(table):
    ysolde = table.character(ordinary=2)
    hire(table, ysolde, wage=2, per=PayPeriod.WEEK)
    table.session(ysolde, days_out=0, days_in_town=28)
    assert waiting(table) == ["Tam went unpaid on 4 pay days: does loyalty suffer?"]
    assert "- Ysolde now owes Tam 8 gp." in told(table)
