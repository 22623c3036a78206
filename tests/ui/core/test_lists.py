from itertools import product
from typing import NamedTuple

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QToolTip

from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.grid import MOST_COPIED, TWO_LINES, Grid
from companion.ui.self_test import settle

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


class Ware(NamedTuple):
    id: str
    price: str


WARES = [Ware("Rope", "1"), Ware("=Mule", "20"), Ware("Pole", "2"), Ware("Lamp", "10")]


@pytest.fixture
def show(ui):
    grids = []

    def show(columns, rows, **options):
        grids.append(grid := Grid("Wares", columns, **options))
        grid.show_rows(rows)
        grid.resize(500, 300)
        grid.show()
        settle()
        return grid

    yield show
    for grid in grids:
        grid.deleteLater()


@pytest.fixture
def wares(show):
    price = Column("Price", lambda ware: ware.price, 100, optional=True)
    return show([Column("Ware", lambda ware: ware.id), price], WARES)


def click(qtbot, grid, number, modifier=Qt.KeyboardModifier.NoModifier):
    spot = grid.visualRect(grid.model().index(number, 0)).center()
    qtbot.mouseClick(grid.viewport(), Qt.MouseButton.LeftButton, modifier, spot)


def copied():
    return QApplication.clipboard().text().splitlines()


def test_selected_rows_are_copied_for_a_spreadsheet_and_stay_text(qtbot, wares):
    click(qtbot, wares, 1)
    click(qtbot, wares, 3, CTRL)
    qtbot.keyClick(wares, Qt.Key.Key_C, CTRL)
    assert copied() == ["'=Mule\t20", "Lamp\t10"]


def test_the_whole_list_is_copied_without_the_columns_that_the_page_hides(wares):
    wares.hide_column("Price", True)
    wares.copy_rows(everything=True)
    assert copied() == ["Ware", "Rope", "'=Mule", "Pole", "Lamp"]


def test_too_many_rows_are_not_copied(wares):
    QApplication.clipboard().setText("as it was")
    wares.show_rows([Ware(str(n), "1") for n in range(MOST_COPIED + 1)])
    wares.copy_rows(everything=True)
    assert (copied(), "At most 2,000" in QToolTip.text()) == (["as it was"], True)


def test_a_refresh_keeps_the_selection_by_key(qtbot, wares):
    click(qtbot, wares, 0)
    click(qtbot, wares, 2, SHIFT)
    wares.show_rows(WARES[::-1][:3])
    assert ([ware.id for ware in wares.selected], wares.chosen.id) == (["Pole", "=Mule"], "Pole")
    wares.choose("Lamp")
    assert wares.selected == [WARES[3]]


def test_an_optional_column_gives_way_in_a_narrow_list(wares):
    assert not wares.isColumnHidden(1)
    wares.resize(200, 300)
    settle()
    assert (wares.width(), wares.isColumnHidden(1)) == (200, True)
    wares.resize(400, 300)
    settle()
    assert not wares.isColumnHidden(1)


def test_a_long_note_shows_its_first_lines_only(show):
    def picture(note):
        column = Column("", lambda _: Cell("The priest", note))
        return show([column], [0], row_height=TWO_LINES, choosable=False).grab().toImage()

    assert picture("One\nTwo\nThree\nFour") == picture("One") != picture("Two")


def test_a_struck_name_has_one_line_from_its_first_letter_to_its_last(show):
    def ink(struck):
        column = Column("Name", lambda ware: Cell("Zombie of the deep", struck=struck))
        grid = show([column], WARES[:1])
        image = grid.grab(grid.viewport().geometry()).toImage()
        points = product(range(image.width()), range(grid.rowHeight(0)))
        return {point for point in points if image.pixelColor(*point).red() < 120}

    letters = ink(struck=False)
    line = ink(struck=True) - letters
    assert len({y for _, y in line}) == 1
    assert min(line)[0] == pytest.approx(min(letters)[0], abs=2)
    assert max(line)[0] == pytest.approx(max(letters)[0], abs=2)
