"""`read tables`, `import` and `roll`."""

import json

import pytest

from tests.table import SAMPLES

TABLES = SAMPLES / "tables"


def test_each_column_of_a_wide_table_is_read_as_a_table(run):
    status, out, _ = run("read", "tables", TABLES / "wide.md", "--json")
    by_day, by_night, weather = json.loads(out)
    assert status == 0
    assert (by_night["name"], by_night["dice"]) == ("Fen encounters: By night", "2d6")
    assert by_day["rows"][0] == {"text": "Troll (1)", "chance": pytest.approx(1 / 36)}
    assert (weather["name"], by_day["faults"]) == ("Weather", [])


def test_faults_are_listed(run, tmp_path):
    (path := tmp_path / "a.txt").write_text(";a\n1,[a] [ghost]\nstray\n")
    (table,) = json.loads(run("read", "tables", path, "--json")[1])
    assert table["dice"] is None
    stray, ghost, loop = table["faults"]
    assert ("stray" in stray, "ghost" in ghost, "endless loop" in loop) == (True, True, True)


@pytest.mark.parametrize(
    ("file", "name", "result"),
    [
        ("pasted.txt", "ferrymen", "Old Marl"),
        ("wide.md", "Fen encounters: By night", "Marsh lights"),
        ("hex_describe.txt", "keeper", "A doppelganger"),
        ("foundry.json", "Toll keeper's mood", "Asks 30 sp"),
    ],
)
def test_what_is_imported_is_rolled_by_a_seed_and_nothing_is_kept(
    run, empty_file, file, name, result
):
    assert run("import", empty_file, TABLES / file)[0] == 0
    before = empty_file.read_bytes()
    command = "roll", empty_file, name, "--times", 200, "--seed", 7, "--json"
    rolled = json.loads(run(*command)[1])
    assert len(rolled) == 200
    assert rolled.count(result) > 5
    assert json.loads(run(*command)[1]) == rolled
    assert empty_file.read_bytes() == before


def test_a_line_that_cannot_be_read_stops_an_import_unless_it_is_skipped(run, empty_file, tmp_path):
    (path := tmp_path / "a.txt").write_text(";Smell\n1,tar\nstray\n")
    status, _, err = run("import", empty_file, path)
    assert (status, "--skip-bad" in err) == (2, True)
    assert run("roll", empty_file, "Smell")[0] == 2
    assert "stray" in run("import", empty_file, path, "--skip-bad")[1]
    assert run("roll", empty_file, "Smell")[1] == "tar\n"


def test_a_name_that_is_taken_is_asked_about(run, empty_file, tmp_path):
    (path := tmp_path / "a.txt").write_text(";Smell\n1,tar\n")
    run("import", empty_file, path)
    path.write_text(";smell\n1,rot\n")
    assert "--existing" in run("import", empty_file, path)[2]
    run("import", empty_file, path, "--existing", "add")
    assert [run("roll", empty_file, name)[1] for name in ("Smell", "Smell (2)")] == [
        "tar\n",
        "rot\n",
    ]
    run("import", empty_file, path, "--existing", "update")
    assert run("roll", empty_file, "Smell")[1] == "rot\n"


@pytest.mark.parametrize(
    "text",
    ["Smells\nTar\nTar\nTar", "d2,Name,HD,AC\n1,Tar,1,9\n2,Tar,1,9"],
    ids=["bare", "monsters"],
)
def test_what_could_be_something_else_is_settled_by_a_flag(run, empty_file, tmp_path, text):
    (path := tmp_path / "Smells.txt").write_text(text)
    assert "table" not in run("import", empty_file, path)[1]
    assert run("import", empty_file, path, "--as", "tables")[1].startswith("1 table is imported")
    assert "Tar" in run("roll", empty_file, "Smells")[1]


def test_a_runaway_roll_is_refused_by_name(run, empty_file, tmp_path):
    (path := tmp_path / "a.txt").write_text(";a\n1,[1000 b]\n;b\n1,[1000 c]\n;c\n1,x\n")
    run("import", empty_file, path)
    status, _, err = run("roll", empty_file, "a")
    assert (status, "“a” asks for more than" in err) == (2, True)
