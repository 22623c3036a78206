"""Recording a session and handing out its report, in the window."""

import pytest
from PySide6.QtWidgets import QApplication

from companion.campaign.core.reader import Place
from companion.campaign.journal import sessions


def test_recording_begins_with_the_recap_and_says_each_thing_once(ui, table):
    table.character("Ana"), table.character("Ben")
    ui.sit_at(table)
    ui.click("Record session")
    assert "1. What happened" in ui.text()
    assert "Someone was drained" not in ui.text()
    ui.pick("Someone died", "Ben")
    ui.type("How Ben died", "a pit")
    assert ["Ben dies: a pit"] in ui.rows("What will be booked")
    assert "Ben dies: a pit." not in ui.text()
    ui.click("Level drain")
    assert "Someone was drained" in ui.text()


def test_parts_are_unticked_and_the_full_detail_is_at_hand(ui, table):
    table.session(table.character(), notes="We went down.")
    ui.sit_at(table)
    ui.click("Journal")

    def copied():
        ui.click("Copy for Discord")
        return QApplication.clipboard().text()

    parts = {one.text(): one for one in ui.find("What to include").menu().actions()}
    parts["The recap"].trigger()
    assert "We went down." not in copied()
    parts["Full detail"].trigger()
    assert "We went down." in copied()
    parts["Full detail"].trigger()
    ui.menu("Undo")
    assert ("We went down." in copied(), parts["The recap"].isChecked()) == (True, True)


def test_the_site_is_published_in_one_click(ui, table):
    table.session(table.character(), notes="We went down.", referee_notes="A mimic")
    ui.sit_at(table)
    ui.click("Journal")
    ui.click("Publish the players' site")
    folder = table.path.with_name(f"{table.path.stem} site")
    page = (folder / "session-1.html").read_text("utf-8")
    assert ("We went down." in page, "mimic" in page) == (True, False)
    assert str(folder) in ui.text()


def test_a_long_line_of_the_preview_is_given_room_for_its_shares(ui, table):
    table.character("Aldith")
    ui.sit_at(table)
    ui.menu("Record session")
    heights = []
    for hoard in ("100 gp", "\n".join(f"silver torc number {n} worth 50 gp" for n in "abcdef")):
        ui.type("Hoard", hoard)
        number = [" ".join(row)[:9] for row in ui.rows("What will be booked")].index("The hoard")
        heights.append(ui.find("What will be booked").rowHeight(number))
    assert heights[1] > 2 * heights[0]


@pytest.mark.parametrize("watched", [False, True])
def test_what_is_written_outlasts_closing_the_campaign_until_it_is_recorded(ui, table, watched):
    ana = table.character("Ana")
    recap = '@dawn we went "down", café first.\n\n- 100% wet; C:\\fen %%followed%%'
    ui.sit_at(table)
    ui.menu("Record session")
    ui.type("Title of the session", "Fen, again")
    ui.type("What happened", recap)
    ui.click("Add notes for yourself")
    ui.type("Referee's notes", "A mimic")
    ui.type("Hoard", "100 gp, ring %%Ring of doom%%")
    ui.type("Players' messages", "Ana: 30 gp on a hat")
    if watched:
        ui.menu("Players are watching")
    ui.menu("Close campaign")
    table.reopen()
    ui.sit_at(table)
    ui.window.workspace.build(Place("record"))  # as a start does, while idle
    for _ in range(2):
        ui.menu("Players are watching")
    assert "mimic" not in ui.everything()
    ui.menu("Record session")
    assert {word in ui.everything() for word in ("followed", "mimic", "doom")} == {not watched}
    ui.click("Record it")
    page = table.ask(sessions.find_session, None)
    assert (page.title, page.notes, page.referee_notes) == ("Fen, again", recap, "A mimic")
    assert table.purse(ana) == (70, 0)
    assert list(table.path.parent.glob("*unrecorded*")) == []
