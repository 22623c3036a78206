from companion.campaign.journal import sessions
from companion.campaign.treasury import debts
from companion.rules.core.calendar import DAY
from tests.table import gp


def open_chronicle(ui, table):
    ui.sit_at(table)
    ui.click("Journal")
    ui.click("Chronicle and corrections")


def test_the_days_of_a_past_session_are_corrected(ui, table):
    ana = table.character("Ana", recovered=100)
    session = table.session(ana, days_in_town=10)
    open_chronicle(ui, table)
    ui.click("Correct the days")
    ui.type("Days out", "6")
    assert ui.rows("What changes")[0][1] == "90 → 95 gp"
    ui.click("Correct it")
    assert (table.ask(sessions.session_page, session).ended, table.xp(ana)) == (6 * DAY, 5)


def test_a_repayment_is_corrected_from_the_line_of_its_money(ui, table):
    ana, ben = table.character("Ana", recovered=100), table.character("Ben")
    table.session(ana, ben)
    table.do(debts.repay, table.do(debts.add_debt, ana, ben, gp(80)), gp(50))
    open_chronicle(ui, table)
    ui.choose("Chronicle", "Ana gives 50 gp to Ben")
    ui.click("Correct")
    ui.type("Amount", "5")
    ui.click("Correct it")
    assert [debt.words for debt in table.ask(debts.debt_views)] == ["Ana owes 75 gp to Ben"]
    assert table.purse(ben) == (5, 0)
