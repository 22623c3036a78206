from fractions import Fraction

from PySide6.QtWidgets import QApplication

from companion.campaign.core.reader import Place
from companion.campaign.journal import reminders, sessions
from companion.campaign.party.people import Recruit
from companion.campaign.party.whereabouts import die
from companion.campaign.retainers.hiring import take_on
from companion.campaign.treasury import debts, items, purses
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.shares import Share
from companion.rules.core.calendar import DAY, WEEK
from companion.rules.party.whereabouts import Status
from companion.rules.retainers.terms import Terms
from companion.rules.treasury.hoards import Find
from companion.store.core.ledger import PARTY
from tests.table import gp


def test_five_characters_and_three_retainers_take_at_most_15_clicks(ui, table):
    names = ("Ana", "Ben", "Cy", "Dee", "Eli", "Fay")
    ana, ben, cy, _, _, fay = (table.character(name, xp=4_000) for name in names)
    half = Terms("guard", share=Fraction(1, 2))
    tam, _, wat = (table.do(take_on, Recruit(name), ana, half) for name in ("Tam", "Una", "Wat"))
    before = table.rows()
    ui.sit_at(table)
    ui.click("Record session")
    ui.click("Fay")
    ui.pick("Someone died", "Wat")
    ui.type("How Wat died", "a pit")
    ui.type("Hoard", "5,000 gp, 2 gems (500 gp each)")
    ui.click("Level drain")
    ui.pick("Someone was drained", "Ben")
    ui.type("Days out", "3")
    ui.type("Days in town since", "4")
    assert "Away until they next play: Fay" in ui.text()
    ui.click("Record it")
    ui.click("Copy for Discord")
    assert ui.clicks <= 15
    assert "Ben loses 1 level" in QApplication.clipboard().text()
    assert [table.purse(one)[0] for one in (cy, tam, wat, fay)] == [995, 500, 0, 0]
    assert (table.sheet(ben).level, table.rows()["throw"]) == (2, before["throw"])
    ui.menu("Undo")
    assert table.rows() == before


def test_a_hoard_is_corrected_from_the_ledger_and_its_debt_repaid(ui, table):
    ana = table.character("Ana")
    table.do(split_hoard, "Crypt", [Find("10,100 gp", gp(10_100), coins=True)], [Share(ana)])
    table.do(purses.spend, ana, gp(1_200))
    table.do(purses.receive, ana, gp(60))
    ui.sit_at(table)
    ui.controller.go(Place("treasury", "ledger"))
    ui.choose("Ledger", "Crypt")
    ui.click("Correct")
    ui.type("Value of 10,100 gp", "1,100")
    assert ui.rows("What changes") == [["Ana", "8,960 → 60 gp", "0 → 100 gp", "1,200", "1"]]
    ui.click("Correct it")
    assert "Crypt is corrected from 10,100 gp to 1,100 gp" in ui.status
    ui.click("Holdings and debts")
    ui.click("Repay")
    ui.click("Repay")
    assert ui.rows("Holdings")[1][0].startswith("Ana owes, 40 gp")


def test_a_spend_a_gift_and_who_came_are_corrected_from_the_chronicle(ui, table):
    ana, ben = table.character("Ana", recovered=3_000), table.character("Ben")
    session = table.session(ana)
    table.do(purses.spend, ana, gp(2_000), "wine")
    table.do(purses.give, ana, ben, gp(5))
    ui.sit_at(table)
    ui.click("Journal")
    ui.click("Chronicle and corrections")
    ui.choose("Chronicle", "wine")
    ui.click("Correct")
    ui.type("Amount", "200")
    assert ui.rows("What changes")[0][3:] == ["2,000 → 200", "2 → 1"]
    ui.click("Correct it")
    ui.choose("Chronicle", "gives")
    ui.click("Correct")
    ui.click("Strike it out")
    ui.click("Correct who came")
    ui.click("Ben")
    ui.click("Correct it")
    assert table.purse(ana) == (2_800, 0)
    assert table.ask(sessions.session_page, session).people == (ana, ben)


def test_late_treasure_and_late_spending_go_to_their_own_session(ui, table):
    ana, ben = table.character("Ana"), table.character("Ben")
    table.session(ana, days_in_town=3)
    table.session(ben)
    ui.sit_at(table)
    ui.click("Journal")
    ui.choose("Sessions", "1  Untitled")
    ui.click("Chronicle and corrections")
    ui.click("Add treasure")
    ui.type("Hoard", "300 gp")
    ui.click("Split")
    assert (table.purse(ana), table.latest("hoard_split").at) == ((300, 0), DAY)
    ui.click("Earlier date")
    ui.pick("When", "After session 1")
    ui.click("Use this date")
    ui.controller.go(Place("party", id=ana))
    ui.type("Amount to spend", "100")
    ui.click("Spend")
    ui.click("Back to today")
    assert (table.latest("spent").at, ui.controller.backdate) == (4 * DAY, None)


def test_a_campaign_is_taken_up_with_opening_balances(ui, table):
    ana = table.character("Ana")
    ui.sit_at(table)
    ui.menu("Opening balances")
    typed = {"Today: year": "3", "Next session": "41", "Ana: recovered": "1.5k", "Ana: XP": "9,000"}
    for name, text in (typed | {"Ana: drained": "1", "The party fund: ordinary": "12"}).items():
        ui.type(name, text)
    ui.click("Add a deposit")
    ui.type("Banked toward", "a keep")
    ui.type("Deposit: recovered", "500")
    ui.click("Save")
    assert (table.purse(ana), table.purse(PARTY)) == ((1_500, 0), (0, 12))
    assert (table.sheet(ana).level, table.ask(sessions.next_number)) == (3, 41)
    assert "year 3" in ui.text()


def test_a_drain_is_booked_and_cured_from_the_sheet(ui, table):
    ana = table.character("Ana", xp=8_000)
    ui.sit_at(table)
    ui.menu("Drain levels")
    ui.type("Levels", "2")
    ui.type("Real dice for hit points", "7")
    ui.click("Drain")
    assert "Lacks 2 levels" in ui.text()
    assert table.sheet(ana).max_hit_points == 7
    ui.click("Restore")
    ui.click("Restore")
    assert table.sheet(ana).level == 4


def test_a_death_names_a_new_character_as_heir_and_can_be_taken_back(ui, table):
    ana = table.character("Ana", recovered=100, player="Kim")
    ui.sit_at(table)
    ui.menu("Record a death")
    ui.type("Cause", "a pit")
    ui.pick("Heir", "A new character")
    ui.type("Heir's name", "Bea")
    ui.type("Tax", "10")
    ui.click("Record")
    bea = table.named("Bea")
    assert (table.sheet(bea).player, table.purse(bea)[0]) == ("Kim", 90)
    ui.controller.go(Place("treasury", "estates"))
    assert ui.rows("Holdings") == [["Estates of the dead"], ["Ana, Left to Bea"]]
    ui.click("Correct the death")
    ui.pick("Who died", "Nobody")
    ui.click("Correct it")
    assert (table.sheet(ana).status, table.purse(ana)) == (Status.IN_TOWN, (100, 0))


def test_an_estate_is_settled_and_corrected_later_and_the_dead_raised(ui, table):
    ana, ben = table.character("Ana", recovered=100), table.character("Ben")
    table.do(die, ana)
    ui.sit_at(table)
    ui.controller.go(Place("treasury", "estates"))
    ui.pick("Heir", "The party fund")
    ui.click("Pass it on")
    ui.click("Change the heir")
    ui.pick("Heir", "Ben")
    ui.click("Correct it")
    ui.click("Raise from the dead")
    ui.type("Cost", "100")
    ui.pick("Paid by", "Ben")
    ui.click("Raise")
    assert (table.sheet(ana).status, table.xp(ben)) == (Status.IN_TOWN, 100)


def test_a_debt_a_rent_and_a_reminder_are_added(ui, table):
    ana = table.character("Ana")
    ui.sit_at(table)
    ui.controller.go(Place("treasury", "debts"))
    ui.menu("Add a debt", under="Add the first")
    ui.type("Outsider", "Tansy")
    ui.type("Amount", "50")
    ui.click("Add")
    ui.menu("Add a regular payment", under="Add")
    ui.type("Amount", "8")
    ui.type("For", "rent")
    ui.click("Add")
    assert (table.purse(ana), table.ask(debts.debt_views)[0].left) == ((0, 42), gp(50))
    assert ui.rows("Holdings")[-1] == ["Rent, Ana · 8 gp a moon"]
    ui.menu("Add a reminder")
    ui.type("What", "The house is ready")
    ui.type("In", "7")
    ui.click("Set")
    assert table.ask(reminders.reminders)[0].due == 7 * WEEK


def test_an_item_is_edited_in_place(ui, table):
    ana = table.character("Ana")
    table.do(items.add_item, "Wand")
    ui.sit_at(table)
    ui.controller.go(Place("treasury", "items"))
    ui.type("Charges", "12", enter=True)
    ui.click("Use one")
    ui.pick("Held by", "Ana")
    ui.type("True nature", "A cursed stick", enter=True)
    (wand,) = table.ask(items.item_views, "holder_id = ?", ana)
    assert (wand.charges, wand.true_nature) == (11, "A cursed stick")
    ui.click("Players are watching")
    assert "cursed" not in ui.everything()
