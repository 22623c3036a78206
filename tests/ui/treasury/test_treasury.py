from PySide6.QtCore import Qt

from companion.campaign.treasury import items
from companion.store.core.ledger import PARTY


def test_a_hoard_is_mended_split_and_its_gems_sold_later(ui, table):
    ana, ben = table.character("Ana"), table.character("Ben")
    ui.sit_at(table)
    ui.click("Treasury")
    ui.click("Hoards")
    ui.type("Hoard", "1,000 gp, 3 gems (50 gp each), 90 XP")
    ui.pick("What becomes of 3 gems", "Keep")
    ui.type("Shares for Ben", "½")
    assert "“90 XP”" in ui.text()
    ui.click("Split")
    assert [table.purse(owner)[0] for owner in (ana, ben, PARTY)] == [666, 333, 1]

    ui.click("Items")
    ui.click("Sell")
    ui.click("Sell")
    assert [table.purse(owner)[0] for owner in (ana, ben)] == [766, 383]
    assert table.ask(items.item_views) == []


def test_the_ledger_is_filtered_and_sorted(ui, sample):
    ui.sit_at(sample)
    ui.click("Treasury")
    ui.click("Ledger")
    ui.pick("Whose", "Wren")
    header = ui.find("Ledger", nth=-1).horizontalHeader()
    spot = header.rect().center()
    spot.setX(header.width() - 30)
    ui.qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    rows = ui.rows("Ledger")
    earned = [float(row[5].strip("+ XP").replace(",", "").replace("−", "-") or 0) for row in rows]
    assert {row[1] for row in rows} == {"Wren"}
    assert earned == sorted(earned, reverse=True) != sorted(earned)
