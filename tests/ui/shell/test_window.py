from PySide6.QtCore import QUrl
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTableView,
    QTextBrowser,
    QWidget,
)

from companion.campaign.core.reader import Place
from companion.campaign.journal import sessions
from companion.campaign.party.people import Recruit
from companion.campaign.retainers.hiring import take_on
from companion.rules.retainers.terms import Terms
from companion.ui.core import theme
from companion.ui.self_test import every_place, settle


def test_the_sample_is_a_click_away(ui):
    ui.click("Explore the sample campaign")
    ui.qtbot.waitUntil(lambda: ui.window.workspace is not None, timeout=120_000)
    assert "after session 12" in ui.text()
    ui.menu("Close campaign")
    ui.click("The Sunken Vaults")
    assert "after session 12" in ui.text()


def test_a_campaign_is_continued_from_paper(ui):
    ui.click("Continue an existing campaign")
    ui.type("Day", "5")
    ui.pick("Month", "Thaw")
    ui.type("Year", "2")
    ui.type("Next session", "41")
    ui.click("Create")
    assert "5 Thaw, year 2" in ui.text()
    assert ui.controller.ask(sessions.next_number) == 41


def test_dark_is_a_menu_item_away(ui):
    light = theme.colour("page").lightness()
    ui.menu("Dark")
    assert theme.colour("page").lightness() < 128 < light
    assert ui.window.preferences.appearance == "dark"


def test_every_page_fits_and_names_its_controls(ui, sample):
    ui.sit_at(sample)
    controls = QAbstractButton | QComboBox | QLineEdit | QPlainTextEdit | QTableView
    for place in every_place():
        ui.controller.go(place)
        settle()
        shown = [w for w in ui.window.workspace.findChildren(QWidget) if w.isVisible()]
        named = (
            w for w in shown if isinstance(w, controls) and not w.objectName().startswith("qt_")
        )
        assert [w for w in named if not w.accessibleName()] == [], place
        assert (ui.window.width(), ui.window.height()) == (1280, 720), place


def test_every_page_copes_with_an_empty_campaign(ui, table):
    ui.sit_at(table)
    assert "Nobody here yet" in ui.tour()


def test_a_link_in_the_manual_goes_to_its_heading(ui):
    ui.menu("Manual")
    pages = ui.find("Manual", QTextBrowser)
    pages.setSource(QUrl("books.md#death"))
    settle()
    assert pages.verticalScrollBar().value() > 0


def test_a_secret_in_the_status_line_looks_like_one(ui, table):
    ana = table.character()
    ui.sit_at(table)
    words = ui.window.workspace.status.words
    ui.controller.perform(lambda tx: take_on(tx, Recruit("Tam", {}), ana, Terms()))
    assert ("loyalty" in ui.status, words.property("tone")) == (True, "secret")
    ui.click("Roll character")
    assert words.property("tone") == "muted"


def test_f1_opens_the_manual_at_the_present_page(ui, table):
    ui.sit_at(table)
    ui.controller.go(Place("monsters", "proving"))
    ui.menu("Manual")
    pages = ui.find("Manual", QTextBrowser)
    assert (pages.source().fileName(), pages.source().fragment()) == (
        "monsters.md",
        "proving-ground",
    )
    assert pages.verticalScrollBar().value() > 0
    ui.click("Contents")
    assert pages.source().fileName() == "index.md"


def test_a_hidden_tab_takes_its_commands_along_and_stays_hidden(ui, table, sample):
    def in_view():
        button = ui.window.workspace.tabs.buttons["holy_water"]
        return button.isVisible(), ui.window.menus.actions["found_shrine"].isVisible()

    def toggle():
        menu = ui.window.menus.actions["tabs"].menu()
        next(action for action in menu.actions() if action.text() == "Holy water").trigger()

    ui.sit_at(table)
    ui.click("Holy water")
    toggle()
    assert (in_view(), ui.window.workspace.place.tab) == ((False, False), "party")
    ui.controller.go(Place("holy_water"))
    assert in_view() == (True, False)
    ui.sit_at(sample)
    assert in_view() == (True, True)
    ui.window.open_campaign(table.campaign.file.path)
    assert in_view() == (False, False)
    toggle()
    assert in_view() == (True, True)


def test_the_campaign_is_checked_from_the_file_menu(ui, sample):
    ui.sit_at(sample)
    ui.menu("Check the campaign")
    assert "All is well" in ui.text()
    ui.click("Close")
    with sample.campaign.file.writing() as session:
        sample.campaign.file.db.execute("UPDATE entry SET amount = amount + 1 WHERE id = 1")
        session.commit()
    ui.menu("Check the campaign")
    assert "does not sum to zero" in ui.text()


def test_a_link_builds_only_the_page_that_it_leads_to(ui, sample):
    ui.sit_at(sample)
    workspace = ui.window.workspace
    workspace.controller.go(Place("treasury", "ledger"))
    assert list(workspace.tabs.current.pages.built) == ["ledger"]
    ui.click("Journal")
    assert workspace.place == Place("journal", "sessions")
