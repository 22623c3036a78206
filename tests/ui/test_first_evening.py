from PySide6.QtWidgets import QFileDialog

from tests.table import SAMPLES


def test_from_a_roster_to_a_summary_by_clicking(ui, monkeypatch, tmp_path):
    report = tmp_path / "report.md"
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([SAMPLES / "roster.csv"], ""))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(report), ""))
    ui.click("New campaign")
    ui.type("Name", "Eelmarket")
    ui.click("Create")

    ui.click("Import a roster")
    ui.click("Choose files")
    ui.click("Import")
    assert len(ui.rows("Roster")) == 4

    ui.click("Record session")
    ui.type("Hoard", "2,000 sp, 3 gems (50gp each), necklace worth 1.2k gp")
    ui.type("Days out", "2")
    ui.click("Add notes for yourself")
    ui.type("Referee's notes", "The miller did it")
    ui.click("Record it")

    ui.click("Party")
    ui.choose("Roster", "Ysolde")
    ui.type("Amount to spend", "350")
    assert "+385 XP. Ysolde Marr reaches level 4: Hero." in ui.text()
    ui.click("Spend")

    ui.click("Advance time")
    ui.click("Two weeks")
    assert len(ui.rows("What will be booked")) == 8
    ui.click("Advance")
    ysolde = next(row for row in ui.rows("Roster") if "Ysolde" in row[0])
    assert (ysolde[1], ysolde[2][:5], ysolde[6]) == ("4", "8,086", "469 gp")

    ui.click("Journal")
    ui.menu("Save as Markdown", under="Export")
    written = report.read_text("utf-8")
    assert "| Ysolde Marr | +396 | 8,086 | 16,000 |" in written
    assert "Shares: 387 gp each." in written
    assert "miller" not in written
