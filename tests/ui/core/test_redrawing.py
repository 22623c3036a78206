"""The window does each piece of work once, and only for what is in view."""

import threading
from collections import Counter

from PySide6.QtWidgets import QTextBrowser

from companion.campaign.core.clock import advance
from companion.campaign.core.reader import Place
from companion.campaign.journal import notes
from companion.ui.core.controller import View
from companion.ui.core.widgets.actions import ActionBar
from companion.ui.core.widgets.cells import Cell
from companion.ui.core.widgets.grid import Column, Grid
from companion.ui.monsters import worker
from companion.ui.self_test import every_place, settle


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
