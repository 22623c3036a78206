from PySide6.QtCore import QPoint, Qt

from companion.campaign.party.people import everyone
from companion.ui.self_test import settle


def test_a_typed_thousand_and_nonsense(ui, table):
    table.character(recovered=2_000)
    ui.sit_at(table)
    ui.type("Amount to spend", "1,000")
    ui.tab_away()
    ui.type("Amount to spend", "abc")
    assert not ui.find("Spend").isEnabled()
    ui.tab_away()
    field = ui.find("Amount to spend")
    assert (field.text(), field.value) == ("1,000 gp", 100_000)
    assert "“abc” is not an amount" in ui.text()


def test_adding_180_to_a_typed_335(ui, table):
    fighter = table.character()
    ui.sit_at(table)
    ui.click("Treasury")
    ui.choose("Purses", "Ysolde")
    for amount in ("335", "180"):
        ui.click("Receive")
        ui.type("Amount", amount, enter=True)
    assert table.purse(fighter) == (0, 515)


def test_one_click_rolls_a_character_and_one_undoes_it(ui, table):
    ui.sit_at(table)
    ui.click("Roll character")
    (rolled,) = table.ask(everyone)
    assert ui.find("Character's name").text() == rolled.name
    ui.click("Undo")
    assert "Nobody here yet" in ui.text()
    ui.click("Redo")
    assert table.ask(everyone) == [rolled]


def test_a_new_character_is_typed_in(ui, table):
    ui.sit_at(table)
    ui.click("New character")
    ui.type("Name", "<b>Hadrik</b>")
    ui.pick("Race", "Dwarf")
    ui.pick("Class", "Cleric")
    assert not ui.find("Add").isEnabled()
    ui.click("Allow anyway")
    ui.click("Add")
    assert ui.rows("Roster")[0][0].startswith("<b>Hadrik</b>, Dwarf cleric")


def test_edits_in_place_are_saved_without_being_asked(ui, table):
    first, second = table.character("Ana"), table.character("Ben")
    ui.sit_at(table)
    ui.type("Strength", "17", enter=True)
    ui.click("Details and notes")
    ui.type("Notes", "Owes the miller")
    ui.choose("Roster", "Ben")
    ui.type("Player", "Cy")
    ui.window.close()
    table.reopen()
    assert (table.sheet(first).scores["str"], table.sheet(first).notes) == (17, "Owes the miller")
    assert (table.sheet(second).player, table.sheet(second).notes) == ("Cy", "")


def test_a_refused_edit_is_put_back_and_can_be_allowed(ui, table):
    cleric = table.character("Odo", "cleric")
    ui.sit_at(table)
    ui.click("Details and notes")
    ui.pick("Race", "Dwarf")
    assert (ui.find("Race").currentText(), "not open" in ui.status) == ("Human", True)
    ui.click("Allow anyway")
    assert table.sheet(cleric).race.key == "dwarf"


def test_find_anything_leads_to_a_character(ui, sample):
    ui.sit_at(sample)
    ui.click("Journal")
    ui.qtbot.keyClick(ui.window, Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    ui.type("Find", "quil", enter=True)
    assert ui.find("Character's name").text() == "Quillon the Pale"


def test_a_score_says_on_hover_what_it_gives(ui, table):
    table.character(con=15, dex=8, int=11)
    ui.sit_at(table)
    tips = ui.text()
    assert "+1 hp on each hit die<br>100% to survive adversity" in tips
    assert "−1 to hit with missiles" in tips
    assert "<qt>1 extra language</qt>" in tips


def test_the_narrowest_window_has_room_for_every_column(ui, table):
    table.character()
    ui.sit_at(table)
    ui.window.resize(600, 720)
    settle()
    roster = ui.find("Roster")
    assert roster.columnWidth(0) >= 100
    assert roster.horizontalHeader().length() <= roster.viewport().width()


def test_a_wide_window_gives_the_roster_more_columns_and_the_sheet_two(ui, table):
    table.character("Ana")
    ui.sit_at(table)

    def look(width, height):
        ui.window.setFixedSize(width, height)
        score, amount = (
            ui.find(name).mapTo(ui.window, QPoint()) for name in ("Strength", "Amount to spend")
        )
        return len(ui.rows("Roster")[0]), amount.y() - score.y() < 100

    assert [look(1000, 640), look(1920, 1080), look(1000, 640)] == [
        (4, False),
        (7, True),
        (4, False),
    ]
