"""With XP on recovery, nothing speaks of two kinds of money, or of spending for XP."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QTableView

from companion.campaign.core.reader import Place
from companion.campaign.treasury.changeover import change_game
from companion.campaign.treasury.outlets import Outlay, spend_on
from companion.ui.self_test import every_place
from tests.table import gp

HOUSE_WORDS = re.compile(
    r"recovered|ordinary(?! (vial|cont|folk|weapon))|unspent|to level up|when spent", re.I
)


def on_screen(ui):
    grids = [grid for grid in ui.front.findChildren(QTableView) if grid.isVisible()]
    titles = [
        grid.model().headerData(n, Qt.Orientation.Horizontal, Qt.ItemDataRole.DisplayRole)
        for grid in grids
        for n in range(grid.model().columnCount())
        if not grid.isColumnHidden(n)
    ]
    return [*ui.text().splitlines(), *titles]


def saver(table):
    table.do(change_game, ["bx", "by-the-book"])
    ana = table.character("Ana", recovered=3_000, ordinary=391)
    table.do(spend_on, Outlay(ana, "banking", gp(500), "a ship"))
    table.session(ana)
    return ana


def test_no_page_or_dialog_has_the_words(ui, table):
    saver(table)
    ui.sit_at(table)
    seen = []
    for place in (one for one in every_place() if one.tab != "rules"):
        ui.controller.go(place)
        seen += on_screen(ui)
    for command in ("New character", "Opening balances", "Add a retainer"):
        ui.menu(command)
        seen += on_screen(ui)
        ui.front.close()
    assert "MONEY" in seen
    assert [line for line in seen if HOUSE_WORDS.search(line)] == []


def test_no_handout_has_them(table, run):
    saver(table)
    table.campaign.close()
    for what in ("party", "next-session", "book"):
        status, text, *_ = run("export", table.path, what, "--format", "md", "--for", "players")
        assert status == 0
        assert [line for line in text.splitlines() if HOUSE_WORDS.search(line)] == []
    table.reopen()


def test_a_deposit_is_withdrawn_from(ui, table):
    ana = saver(table)
    ui.sit_at(table)
    ui.controller.go(Place("treasury", "deposits"))
    ui.click("Withdraw")
    ui.type("Amount", "200")
    ui.click("Withdraw")
    assert ui.rows("Holdings") == [["Deposits"], ["A ship, Ana · 300 gp"]]
    assert (sum(table.purse(ana)), table.xp(ana), table.sheet(ana).xp_debt) == (3_091, 0, 0)


def test_importing_and_crafting_do_not_speak_of_spending_for_xp(ui, table):
    saver(table)
    table.character("Cy", "magic-user")
    ui.sit_at(table)
    QApplication.clipboard().setText("Name,Class,Gold\nBo,Thief,30\n")
    ui.menu("Paste anything")
    assert ui.find("Column Gold").currentText() == "Money"
    assert not HOUSE_WORDS.search(ui.text())
    ui.front.close()
    ui.menu("Make a scroll")
    assert "earns XP" not in ui.text()
