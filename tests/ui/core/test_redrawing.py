"""The window does each piece of work once, and only for what is in view."""

import threading
from collections import Counter
from datetime import date
from operator import itemgetter

import pytest
from PySide6.QtCore import QDate, QPoint, QSize
from PySide6.QtWidgets import QTextBrowser

from companion.campaign.core.clock import advance
from companion.campaign.core.reader import Audience, Place
from companion.campaign.journal import notes
from companion.ui.core.controller import View
from companion.ui.core.widgets import dates
from companion.ui.core.widgets.actions import ActionBar
from companion.ui.core.widgets.cells import Cell, CellPainter, Column
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.patient_bar import PAUSE, PatientBar
from companion.ui.monsters import worker
from companion.ui.self_test import every_place, settle, wait_for_workers


def test_going_to_a_page_redraws_each_view_in_sight_once_and_no_other(ui, sample, monkeypatch):
    ui.sit_at(sample)
    for place in every_place():
        ui.controller.go(place)
    views, redrawn = ui.window.findChildren(View), Counter()
    for view in views:

        def refresh(view=view, usual=view.refresh):
            redrawn[view] += 1
            usual()

        monkeypatch.setattr(view, "refresh", refresh)
    for place in every_place():
        ui.controller.perform(lambda tx: notes.add_note(tx, "Rumour", ""))
        before = {view for view in views if view.isVisible()}
        redrawn.clear()
        ui.controller.go(place)
        settle()
        shown = {view for view in views if view.isVisible()} - before
        bars = {view for view in redrawn if isinstance(view, ActionBar)}  # a page may hide its own
        assert redrawn == dict.fromkeys(shown | bars, 1), place


def test_a_summary_stays_where_it_was_scrolled_to(ui, sample):
    ui.sit_at(sample)
    ui.controller.go(Place("journal", "sessions"))
    paper = ui.find("Summary", QTextBrowser)
    paper.document().size()  # as the idle moments would lay out the rest
    bar, words = paper.verticalScrollBar(), paper.toPlainText()
    bar.setValue(place := bar.maximum() - 200)
    ui.controller.perform(lambda tx: advance(tx, 14))
    settle()
    assert paper.toPlainText() != words
    assert bar.value() == place > 500


def test_a_cell_draws_markup_as_text(qtbot, ui):
    def drawn(text):
        qtbot.addWidget(grid := Grid("Names", [Column("", Cell)], choosable=False))
        grid.show_rows([text])
        return grid.grab().toImage()

    assert drawn("<span>Wren</span>") != drawn("Wren") == drawn("Wren")


def test_a_worker_waits_for_the_window_and_not_for_ever(qtbot, ui, monkeypatch):
    began = threading.Event()

    def work(watch):
        began.set()
        yield "Done"

    helper = worker.Worker(ui.window)
    monkeypatch.setattr(worker, "_LONGEST_WAIT", 60_000)
    helper.start(work)
    assert not began.wait(0.05)
    with qtbot.waitSignal(helper.answered, timeout=30_000):
        pass

    began.clear()
    monkeypatch.setattr(worker, "_LONGEST_WAIT", 1)
    helper.start(work)
    assert began.wait(30)


def test_a_list_with_the_same_rows_repaints_only_the_cells_that_changed(qtbot, ui, monkeypatch):
    painted, usual = [], CellPainter.paint

    def paint(self, painter, option, index):
        painted.append(index.data())
        usual(self, painter, option, index)

    monkeypatch.setattr(CellPainter, "paint", paint)
    columns = [Column("Who", itemgetter(0)), Column("Purse", itemgetter(1))]
    qtbot.addWidget(grid := Grid("Purses", columns, choosable=False))
    grid.show()
    for rows, wanted in [
        ([("Wren", "5"), ("Tam", "7")], {"Wren", "5", "Tam", "7"}),
        ([("Wren", "5"), ("Tam", "2")], {"2"}),
        ([("Wren", "5"), ("Tam", "2")], set()),
        ([("Wren", "5"), ("Tam", "7")], {"7"}),
        ([("Tam", "7")], {"Tam", "7"}),
    ]:
        painted.clear()
        grid.show_rows(rows, key=itemgetter(0))
        settle()
        assert set(painted) == wanted


def test_after_a_change_each_page_is_on_screen_as_a_fresh_painting_has_it(ui, sample):
    ui.sit_at(sample)
    for place in every_place():
        ui.controller.go(place)
        settle()
        ui.controller.perform(lambda tx: advance(tx, 14))
        wait_for_workers(ui.window)
        shown = ui.window.screen().grabWindow(ui.window.winId()).toImage()
        fresh = ui.window.grab().toImage().convertToFormat(shown.format())
        for grid in filter(Grid.isVisible, ui.window.findChildren(Grid)):
            area = grid.visibleRegion().boundingRect().translated(grid.mapTo(ui.window, QPoint()))
            assert area.isEmpty() or shown.copy(area) == fresh.copy(area), place
        ui.controller.undo()


def test_the_window_keeps_its_size_as_one_card_takes_anothers_place(ui, sample):
    ui.sit_at(sample)
    past = sample.ask(notes.past_sessions)[0]
    ui.window.resize(size := QSize(1000, 640))
    for place in (Place("journal", "sessions", -past.id), Place("journal", "sessions", 1)):
        ui.controller.go(place)
        settle()
    ui.controller.go(Place("tables"))
    for audience in (Audience.PLAYERS, Audience.REFEREE):
        ui.window.show_to(audience)
        settle()
    assert ui.window.size() == size


@pytest.mark.parametrize("title", ["", "The Mill"])
def test_the_day_played_on_is_today_until_the_write_up_is_begun(ui, table, monkeypatch, title):
    class Later(QDate):
        @staticmethod
        def currentDate():  # noqa: N802
            return QDate(2099, 1, 2)

    ui.sit_at(table)
    ui.click("Record session")
    began = ui.find("Played on").value
    ui.type("Title of the session", title)
    ui.controller.go(Place("party"))
    monkeypatch.setattr(dates, "QDate", Later)
    ui.click("Record session")
    assert ui.find("Played on").value == (began if title else date(2099, 1, 2))


def test_a_burst_of_changes_to_record_session_is_previewed_once_and_only_in_view(ui, sample, qtbot):
    ui.sit_at(sample)
    ui.click("Record session")
    bar, days, previews = ui.window.findChild(PatientBar), ui.find("Days in town since"), []
    bar.previewed.connect(previews.append)
    for typed in ("1", "14"):
        days.setText(typed)
        days.changed.emit()
    assert previews == []
    qtbot.waitUntil(lambda: bool(previews))
    assert len(previews) == 1
    assert any("wages" in line.words for line in previews[0].lines(Audience.REFEREE))

    days.changed.emit()
    ui.controller.go(Place("party"))
    qtbot.wait(2 * PAUSE)
    assert len(previews) == 1
    ui.controller.go(Place("record"))
    qtbot.waitUntil(lambda: len(previews) == 2)
