from PySide6.QtCore import Qt

from companion.campaign.core.reader import Place
from companion.campaign.treasury import items
from companion.campaign.treasury.undertakings import progress


def open_page(ui, table, page):
    ui.sit_at(table)
    ui.controller.go(Place("treasury", page.lower()))


def test_marked_lines_are_mended_then_booked_as_one_step(ui, table):
    people = [table.character(name, recovered=500) for name in ("Ysolde", "Wren", "Wrexham")]
    before = table.rows()
    open_page(ui, table, "Downtime")
    message = "Ysolde: 300 carousing, 900 on a horse\nWre: 10 ale, 20 dice\nZed: 5 ale"
    ui.type("Players' messages", message)
    rows = ui.rows("Downtime")
    assert rows[0] == ["Ysolde", "Carousing", "45%", "300 gp", "+300 XP"]
    assert "Ysolde has 200 gp, not 900 gp" in rows[1][1]
    assert "“Wre” could be Wren or Wrexham" in rows[2][1]
    assert "Nobody is called “Zed”" in rows[4][1]
    assert not ui.find("Pay for it all").isEnabled()

    ui.type("Amount", "90")  # the first line at fault is already chosen
    ui.choose("Downtime", "Wrexham")
    ui.pick("Who spends", "Wren")
    ui.choose("Downtime", "Zed")
    ui.pick("Kind of spending", "Leave it out")
    ui.choose("Downtime", "Carousing")
    ui.type("Real dice for the save", "2")
    ui.type("Real dice for the mishap", "3")
    ui.type("Players' messages", f"Wrexham: 1 ale\n{message}")  # the mends stay
    assert ui.rows("In all")[1:] == [["Ysolde", "390 gp", "+390 XP"], ["Wren", "30 gp", "+30 XP"]]
    assert table.rows() == before

    ui.click("Pay for it all")
    assert [table.xp(who) for who in people] == [390, 30, 1]
    assert "stolen from the watch captain" in ui.text()
    ui.click("Players are watching")
    assert "a mule in the bedroom" in ui.text()
    assert "watch captain" not in ui.everything()
    ui.menu("Undo")
    assert table.rows() == before


def test_a_message_pasted_twice_is_pointed_out_before_it_is_booked(ui, table):
    table.character(recovered=500)
    open_page(ui, table, "Downtime")
    ui.type("Players' messages", "Ysolde: 30 on ale")
    ui.click("Pay for it all")
    ui.type("Players' messages", "Ysolde: 30 on ale\nYsolde: 20 on a hat")
    assert ["The same was booked" in row[1] for row in ui.rows("Downtime")] == [True, False]
    assert "in 2 payments, of which 1 looks booked already" in ui.text()


def test_a_recorded_session_spends_the_hoard_that_it_found(ui, table):
    who = table.character()
    ui.sit_at(table)
    ui.click("Record session")
    ui.type("Players' messages", "Ysolde: 300 on a horse")
    assert "has 0 gp, not 300 gp" in ui.rows("Downtime")[0][1]
    ui.type("Hoard", "1,000 gp")
    assert ui.rows("Downtime")[0][-1] == "+300 XP"
    ui.click("Record it")
    assert (table.purse(who), table.xp(who)) == ((700, 0), 300)


def test_carousing_from_the_sheet_shows_its_odds_and_its_mishap(ui, table):
    who = table.character("Quillon", "magic-user", recovered=100)
    ui.sit_at(table)
    ui.pick("Kind of spending", "Carousing")
    ui.type("Amount to spend", "100")
    assert "Save against poison, 15 or more" in ui.text()
    ui.type("Real dice for the save", "14")
    ui.type("Real dice for the mishap", "5")
    ui.click("Spend and roll")
    assert (table.xp(who), "A brawl ends in the stocks" in ui.text()) == (100, True)


def test_enter_takes_a_suggestion_and_only_then_buys_it(ui, table):
    who = table.character(recovered=100)
    ui.sit_at(table)
    ui.type("Spent on", "")
    field = ui.find("Spent on")
    ui.qtbot.keyClicks(field, "pla")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        ui.qtbot.keyClick(field.completer().popup(), key)
    assert (field.text(), table.xp(who)) == ("Plate mail", 0)
    ui.qtbot.keyClick(field, Qt.Key.Key_Return)
    assert table.xp(who) == 50


def test_shopping(ui, table):
    who = table.character(recovered=100)
    open_page(ui, table, "Shop")
    for wanted in ("plate", "oil", "oil", "mule"):
        ui.type("Look for", wanted, enter=True)
    ui.click("Put back Mule")
    ui.click("Buy")
    gear = [item.label for item in table.ask(items.owned_by, who)]
    assert (gear, table.xp(who)) == (["Plate mail", "Flask of oil × 2"], 54)


def test_money_is_banked_partly_diverted_and_the_rest_builds_a_stronghold(ui, table):
    who = table.character(recovered=2_500)
    open_page(ui, table, "Deposits")
    ui.menu("Bank money", under="Add the first")
    ui.type("Saving for", "a stronghold")
    ui.type("Amount", "2k")
    ui.click("Bank")
    ui.click("Withdraw")
    ui.type("Amount", "400")
    ui.click("Withdraw")
    assert "Ysolde owes 400 XP" in ui.text()

    ui.menu("Plan a stronghold", under="Add")
    ui.type("Name", "Crow Crag")
    ui.click("Begin")
    ui.click("Add a part")
    ui.pick("From the list", "Moat")
    ui.click("Add")
    ui.type("Amount to pay", "500")
    assert "once a site is found" in ui.text()
    ui.type("Site", "A crag", enter=True)
    ui.click("Pay")
    ui.pick("Paid by", "Ysolde's deposit")
    ui.type("Amount to pay", "1,000")
    ui.click("Pay")
    assert ui.rows("Parts") == [["Moat, 2,000 gp · 500 gp to go"]]

    ui.choose("Holdings", "A stronghold")
    ui.click("Buy it")
    ui.type("Amount", "500")
    ui.click("Buy")
    assert (table.ask(progress, 1).share, table.xp(who)) == (1, 2_100)


def test_a_goal_lists_its_payments_and_is_found_from_the_sheet(ui, table):
    table.character(recovered=100)
    open_page(ui, table, "Goals")
    ui.menu("Start a goal", under="Add the first")
    ui.type("Name", "a library")
    ui.click("Begin")
    ui.type("Amount to pay", "60", enter=True)
    ui.type("Expected cost", "300", enter=True)
    ui.controller.go(Place("party"))
    ui.click("60 gp of 300 gp")
    assert "Ysolde puts 60 gp toward a library" in ui.rows("Payments")[0][0]
