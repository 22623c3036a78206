import csv
import io
import json
import os
import subprocess
import sys
import unicodedata
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from tests.table import SAMPLES

ROWS = [
    ["Name", "Player", "Class", "XP", "Str", "Recovered GP", "Living"],
    ["Gómez Æthelþryð", "Ana", "Fighter", "5,200", "15", "1,412.5", "Squalid"],
    ["Wren", "Dee", "Thief", "0", "9", "0", "Standard"],
]


def delimited(rows=ROWS, mark=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=mark, lineterminator=end).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book, saved = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def headed(*names):
    return delimited([names, *ROWS[1:]])


def some(record, keys):
    return [record[key] for key in keys.split()]


def test_the_sample_roster(read):
    ysolde, quillon, wren, maelis = read((SAMPLES / "roster.csv").read_bytes())
    assert some(ysolde, "class level xp xp_percent str cha") == ["fighter", 3, 7_690, 10, 15, 14]
    assert some(quillon, "level recovered_gp living") == [5, 2_340.5, "luxurious"]
    assert (wren["ordinary_gp"], maelis["name"]) == (12, "Maelis Gómez")


def test_the_sample_retainers(read):
    tam, gorse, biter = read((SAMPLES / "retainers.md").read_bytes())
    assert some(tam, "name class hp ac is_retainer") == ["Tam", None, 3, 9, True]
    assert (gorse["ac"], biter["ac"]) == (6, 7)
    assert all(words in biter["notes"] for words in ("Guard Dog", "Bite 1d4", "Pet"))


def test_the_sample_generated_character(read):
    (cleric,) = read((SAMPLES / "generated_character.json").read_bytes())
    assert some(cleric, "class level wis cha ordinary_gp hp ac") == [
        "cleric",
        1,
        15,
        16,
        14,
        None,
        5,
    ]


SAVED = {
    "semicolons": lambda: delimited(mark=";"),
    "tabs": lambda: delimited(mark="\t"),
    "byte-order mark": lambda: delimited(end="\r\n").encode("utf-8-sig"),
    "Windows code page": lambda: delimited().encode("cp1252"),
    "Unicode text": lambda: delimited(mark="\t").encode("utf-16"),
    "old Mac line ends": lambda: delimited(end="\r"),
    "title": lambda: delimited([["Characters"], ["As of March, 2025"], [], *ROWS]),
    "Excel's separator line": lambda: "sep=;\n" + delimited(mark=";"),
    "blank rows": lambda: delimited([[], ROWS[0], [""] * 7, ROWS[1], [], ROWS[2], [""] * 7]),
    "blank columns": lambda: delimited([["", *row, "", ""] for row in ROWS]),
    "reversed columns": lambda: delimited([row[::-1] for row in ROWS]),
    "a column each": lambda: delimited(zip(*ROWS, strict=True)),
    "the header again": lambda: delimited([*ROWS[:2], ROWS[0], ROWS[2]]),
    "a total": lambda: delimited([*ROWS, ["Total", "", "", "5200", "", "1412.5", ""]]),
    "in a chat's fence": lambda: f"```csv\n{delimited()}```\n",
    "accents apart": lambda: unicodedata.normalize("NFD", delimited()),
    "whole numbers with a point": lambda: delimited().replace(",15,", ",15.0,"),
    "padding": lambda: "\n".join(" ; ".join(row) for row in ROWS),
    "other names": lambda: headed(
        "PC", "played by", "CLASS", "Experience", "strength", "Gold (recovered)", "Upkeep"
    ),
    "a player under Name": lambda: headed("Character", "Name", *ROWS[0][2:]),
    "European figures": lambda: delimited(mark=";").replace("1,412.5", "1.412,50"),
    "Markdown": lambda: (
        "# The party\n\n"
        + "\n".join(f"| **{row[0]}** | {' | '.join(row[1:])} |" for row in ROWS).replace(
            "\n", "\n|:--|--|--|--:|--|--|--|\n", 1
        )
    ),
    "workbook": lambda: workbook(
        [["Loot", 12]], [ROWS[0], [*ROWS[1][:3], 5200, 15.0, 1412.5, "Squalid"], ROWS[2]]
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_is_saved_it_reads_the_same(read, way):
    clean = read(delimited())
    assert some(clean[0], "name xp recovered_gp") == ["Gómez Æthelþryð", 5_200, 1_412.5]
    assert read(SAVED[way]()) == clean


def test_names_survive_a_locale_that_is_not_utf_8(tmp_path):
    path = tmp_path / "roster.csv"
    path.write_bytes(delimited().encode())
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "companion", "read", "roster", path, "--json"]
    out = subprocess.check_output(command, env=os.environ | ascii_only)
    assert json.loads(out)[0]["name"] == "Gómez Æthelþryð"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("MU", ["magic-user", "human", 1, 0, None]),
        ("M-U", ["magic-user", "human", 1, 0, None]),
        ("mage 3", ["magic-user", "human", 3, 5_000, None]),
        ("Magic User", ["magic-user", "human", 1, 0, None]),
        ("Fighting-Man", ["fighter", "human", 1, 0, None]),
        ("F2", ["fighter", "human", 2, 2_000, None]),
        ("4th level Cleric", ["cleric", "human", 4, 6_000, None]),
        ("Halfling thief (2)", ["thief", "halfling", 2, 1_200, None]),
        ("Dwarf", ["fighter", "dwarf", 1, 0, None]),
        ("Elf F/MU 2/1", ["fighter", "elf", 2, 2_000, "magic-user"]),
        ("Normal Man", [None, "human", 0, 0, None]),
        ("Torchbearer", [None, "human", 0, 0, None]),
    ],
)
def test_class_spellings(read, written, meant):
    assert some(read(f"Name,Class\nAnn,{written}")[0], "class race level xp second_class") == meant


@pytest.mark.parametrize(
    ("columns", "cells", "keys", "meant"),
    [
        ("Lvl", "3", "level xp living", [3, 4_000, "standard"]),
        ("Lvl,XP", "3,100", "level xp", [1, 100]),
        ("Str,XP %", "16,+5%", "xp xp_percent", [0, 5]),
        ("Str", "16 (+2)", "str xp_percent", [16, 10]),
        ("Gold,SP", "12,5", "ordinary_gp recovered_gp", [12.5, 0]),
        ("GP", "1.5k", "ordinary_gp", [1_500]),
        ("GP,XP,Str", '4.125E+02,"5,20e+03",1.50E+01', "ordinary_gp xp str", [412.5, 5_200, 15]),
        ("HP,AC", "5/8,4 [15]", "hp ac", [8, 4]),
        ("AC", "15", "ac", [4]),
        ("XP,Dex", "n/a,–", "xp dex", [0, None]),
        ("Deity,Notes", "Crom,limps", "notes", ["Deity: Crom\nlimps"]),
        ("DM notes,Loyalty", "a spy,4", "notes", [""]),
        ("Employer,Wage,Share", "Bo,5 sp/day,half", "wage share", ["5 sp a day", "1/2"]),
        ("Silver (sp)", "500", "ordinary_gp", [50]),
        ("Money (sp),Gold (recovered)", "500,3", "ordinary_gp recovered_gp", [50, 3]),
        ("Gold,Gold (spent)", "5,40", "ordinary_gp notes", [5, "Gold (spent): 40"]),
        ("XP (this session),XP (total)", "100,2500", "xp", [2_500]),
        ("XP (next level)", "2000", "xp", [0]),
        ("AC (no shield),AC", "5,4", "ac", [4]),
        ("AC (ascending)", "9", "ac", [10]),
        ("Armour", "+1 chain mail and shield", "ac", [3]),
        ("XP %", "0.05", "xp_percent", [5]),
        ("Stats", '"AC 6, HD 2, hp 9"', "hp ac", [9, 6]),
        ("HP", "8-May", "hp", [8]),
        ("Status", "Dead (session 4)", "status notes", ["dead", "Status: Dead (session 4)"]),
        ("Status", "died", "status", ["dead"]),
        ("Status", "not dead yet", "status", ["active"]),
        ("Alive?", "no", "status", ["dead"]),
        ("Employer,Share", "Bo,2-Jan", "share", ["1/2"]),
        ("Employer,Wage (sp/day)", "Bo,5", "wage", ["5 sp a day"]),
        ("Employer,Wage (gp/month)", "Bo,3", "wage is_retainer", ["3 gp a moon", True]),
    ],
)
def test_cells(read, columns, cells, keys, meant):
    assert some(read(f"Name,Class,{columns}\nAnn,Fighter,{cells}")[0], keys) == meant


def test_only_a_name_is_required(read):
    assert [one["name"] for one in read('Name\nAnn\n"Red" Tam\nMarr, Y.')] == [
        "Ann",
        '"Red" Tam',
        "Marr, Y.",
    ]


def test_a_name_alone_on_its_row_is_a_person_and_a_remark_is_not(read):
    roster = read("Name,Class,XP\nTam Jr.\nSum\nRetainers\nAll gold is as counted in town.")
    assert [one["name"] for one in roster] == ["Tam Jr.", "Sum"]


def test_guesses_and_what_was_left_out_are_said(attempt):
    said = attempt("Our party\nName,Class,Level,XP\nAnn,Elf,3,100\nTotal,,,100")[2]
    for words in ("“Our party”", "“Total 100”", "fighter and magic-user", "level 1, not 3"):
        assert words in said


def unpacks_to_too_much():
    saved = io.BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 21_000_000)
    return saved.getvalue()


REFUSED = {
    "is empty": lambda: " \n",
    "neither text nor": lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "larger than 5 MB": lambda: "Name\n" + "Ann\n" * 1_300_000,
    "up to 1,000 rows": lambda: "Name\n" + "Ann\n" * 1_001,
    "is damaged": lambda: workbook(ROWS)[:900],
    "unpacks to over 20 MB": unpacks_to_too_much,
    "header row with a Name column": lambda: "Ann,Fighter",
    "nobody under the header": lambda: "Name,Class\n",
    "Row 3: “Bard” is not a class": lambda: "Name,Class\nAnn,MU\nBo,Bard",
    "Row 2: Strength must be a whole number from 3 to 18": lambda: "Name,Str\nAnn,19",
    "Row 2: The name is missing": lambda: "Name,Class\n,MU",
    "more cells than headings": lambda: "Name,Class,XP\nAnn,MU,5,200",
    "could be thousands or a fraction": lambda: "Name;Class;XP\nAnn;MU;5.200",
    "“lots” is not an amount": lambda: "Name,Gold\nAnn,lots",
    "JSON is broken at line 1": lambda: '{"name": "Ann"',
    "looks like a hoard": lambda: "2,000 sp and 3 gems (50 gp each)",
    "holds monsters": lambda: "Ogre: AC 5, HD 4+1",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_gets_one_sentence(attempt, cause):
    status, out, error = attempt(REFUSED[cause]())
    assert (status, out, error.count("\n"), cause in error) == (2, "", 1, True), error


def test_columns_lined_up_with_spaces_and_a_title_after_the_class(attempt):
    lined_up = "Name      Class              Level\nAnn Lee   Magic-user (Seer)  2\n"
    (ann,) = json.loads(attempt(lined_up)[1])
    assert (ann["name"], ann["class"], ann["level"]) == ("Ann Lee", "magic-user", 2)


def test_a_gap_in_lined_up_columns_shifts_nothing(read):
    ann, bo = read(
        "Name   Class    Level     XP  Gold\n"
        "-----  -------  -----  -----  ----\n"
        "Ann    Fighter          2500\n"
        "Bo     Thief    2               40\n"
    )
    assert (some(ann, "xp ordinary_gp"), some(bo, "xp ordinary_gp")) == ([2_500, 0], [1_200, 40])


def test_a_nickname_in_quotes_leaves_the_other_cells_quoted(read):
    tam, bo = read('Name,Class,XP\n"Red" Tam,F,"5,200"\n"Bo ""Ox"", Jr.",F,1')
    assert (tam["name"], tam["xp"], bo["name"]) == ('"Red" Tam', 5_200, 'Bo "Ox", Jr.')


@pytest.mark.parametrize("label", ["Total gold", "Party fund", "Session total", "TOTAL:"])
def test_the_partys_money_is_nobody(attempt, label):
    _, out, said = attempt(f"Name,Class,Gold\nAnn,F,5\n{label},,900")
    assert (len(json.loads(out)), f"Left out: “{label} 900”" in said) == (1, True)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Class\nAnn,F\nDead,\nBo,F\nRetired characters\nCy,F\nRetainers\nDi,F",
        "|Name|Class|\n|-|-|\n|Ann|F|\n\n## The fallen\n|Name|Class|\n|Bo|F|\n\n**Retired**\n"
        "|Name|Class|XP|\n|Cy|F|0|\n## New faces\n|Name|Class|XP|\n|Di|F|0|",
    ],
)
def test_a_heading_gives_its_status_to_those_under_it(read, text):
    assert [one["status"] for one in read(text)] == ["active", "dead", "retired", "active"]


def test_an_amount_that_is_not_known_or_not_counted_is_said(attempt):
    said = attempt("Name,Class,XP,Gold (spent)\nAnn,F,n/a,5")[2]
    assert ("“XP” says “n/a”" in said, "“Gold (spent)” is kept as a note" in said) == (True, True)


@pytest.mark.parametrize(("mark", "xp"), [(",", "863.541"), (";", "863,541"), ("\t", "863.541")])
def test_our_own_roster_survives_a_spreadsheet(read, mark, xp):
    (ann,) = read("Name,Class,XP\nAnn,F,863.5410")
    cells = [xp if key == "xp" else value for key, value in ann.items()]
    assert (ann["xp"], read(delimited([ann, cells], mark))) == (863.541, [ann])


def test_the_advice_on_a_doubtful_dot_gives_both_readings(attempt):
    assert "write 863541 or 863.5410." in attempt("Name,Class,XP\nAnn,F,863.541")[2]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("é", "Zoë", "O’Neil", "Þór ½")),
        *((name, way) for name in ("é", "Иван", "– ×x", "मोहन") for way in ("utf-8", "utf-16")),
    ],
)
def test_a_short_file_in_any_encoding(read, name, encoding):
    assert read(f"Name\n{name}".encode(encoding))[0]["name"] == name


@pytest.mark.parametrize(
    "header",
    [
        *("Notes (DM only)", "Notes (secret)", "GM only", "Notes [GM]", "DM's notes", "gmNotes"),
        *("Private", "referee_notes", "Hidden agenda", "Gear (secret)", "True name", "D.M. notes"),
    ],
)
def test_a_secret_heading_keeps_its_column_from_players(arrivals, header):
    (ann,) = arrivals(f"Name,Notes,{header}\nAnn,limps,a spy")
    who = ann.read
    assert (who.recruit.notes, who.gear, "a spy" in who.referee_notes) == ("limps", (), True)


def test_a_secret_passage_is_kept_from_players(arrivals):
    (ann,) = arrivals("Name,Notes\nAnn,limps %%on purpose%%")
    assert (ann.read.recruit.notes, ann.read.referee_notes) == ("limps", "on purpose")


@pytest.mark.parametrize(
    ("written", "meant"), [("L", "Lawful"), ("chaos", "Chaotic"), ("CG", "CG"), ("-", "")]
)
def test_alignment(arrivals, written, meant):
    assert arrivals(f"Name,AL\nAnn,{written}")[0].read.recruit.alignment == meant
