import io
from datetime import date
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from companion.rules.monsters.stat_block import show_attacks
from tests.table import SAMPLES

ROWS = [
    ["Name", "Class", "XP", "Notes", "Race", "Plans"],
    ["Ann", "F", 2500, "limps", "Elf", "spy"],
]


def xlsx(rows, change=lambda sheet: None):
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(saved)
    return saved.getvalue()


def ods(rows, columns=""):
    def cell(value):
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        if value.startswith("<"):
            return value
        words = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="string">{words}</table:table-cell>'

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "manifest")
    )
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    saved = io.BytesIO()
    with ZipFile(saved, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest {spaces}/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Party">{columns}{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return saved.getvalue()


HIDING = {
    "xlsx": lambda: xlsx(ROWS, lambda s: s.column_dimensions.group("E", "F", hidden=True)),
    "ods": lambda: ods(
        ROWS,
        '<table:table-column table:number-columns-repeated="4"/>'
        '<table:table-column table:number-columns-repeated="2" table:visibility="collapse"/>',
    ),
    "xlsx with a column each": lambda: xlsx(
        zip(*ROWS, strict=True), lambda s: s.row_dimensions.group(5, 6, hidden=True)
    ),
}


@pytest.mark.parametrize("form", HIDING)
def test_hidden_columns_are_the_referees(arrivals, form):
    who = arrivals(HIDING[form]())[0].read
    assert (who.recruit.notes, who.recruit.race_key) == ("limps", "human")
    assert who.referee_notes == "Race (hidden): Elf\nPlans (hidden): spy"


def test_a_hidden_figure_still_counts(read):
    hidden = xlsx(ROWS, lambda sheet: sheet.column_dimensions.group("C", hidden=True))
    assert read(hidden)[0]["xp"] == 2_500


def test_every_note_of_an_xls_is_the_referees(arrivals, attempt):
    content = (SAMPLES / "roster.xls").read_bytes()
    who = arrivals(content)[0].read
    assert (who.recruit.name, who.recruit.xp_percent, who.recruit.notes) == ("Zoë", 5, "")
    assert (who.recruit.xp, who.referee_notes) == ({"fighter": 25_000_000}, "limps\nPlans: spy")
    assert "does not tell us what it hides" in attempt(content)[2]
    assert "is damaged" in attempt(content[:2_000])[2]


@pytest.mark.parametrize(
    ("form", "formula"), [(xlsx, "=2*3"), (ods, '<table:table-cell table:formula="of:=2*3"/>')]
)
def test_a_formula_with_no_saved_result_is_not_nothing(attempt, form, formula):
    status, _, error = attempt(form([["Name", "Gold"], ["Ann", formula]]))
    assert (status, "Row 2: “Gold” is a formula with no saved result" in error) == (2, True)


@pytest.mark.parametrize(("value", "shown"), [(5, '0"%"'), (5, "0\\%"), (0.05, "0%"), (5, "0")])
def test_a_percentage_is_what_the_sheet_shows(read, value, shown):
    rows = [["Name", "Class", "XP bonus"], ["Ann", "F", value]]
    content = xlsx(rows, lambda sheet: setattr(sheet["C2"], "number_format", shown))
    assert read(content)[0]["xp_percent"] == 5


@pytest.mark.parametrize("mangled", ["10-Jan", "01-Oct", "Jan-10", "1/10/2025", date(2025, 1, 10)])
def test_a_range_that_became_a_date_is_put_back_and_said(arrivals, mangled):
    (imp,) = arrivals(xlsx([["Name", "HD", "Damage"], ["Imp", date(2025, 1, 2), mangled]]))
    block = imp.read.block
    assert (str(block.hit_dice), show_attacks(block.attacks)) == ("1/2", "attack 1d10")
    assert "is taken as 1-10." in imp.remarks[1]


def test_an_ods_that_repeats_a_cell_past_all_use_is_refused(attempt):
    wide = (
        '<table:table-cell table:number-columns-repeated="9000000" office:value-type="float"'
        ' office:value="1"/>'
    )
    assert "up to 5,000,000 cells" in attempt(ods([["Name"], [wide]]))[2]
