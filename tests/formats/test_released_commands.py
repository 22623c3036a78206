"""Each command answers as it did in every release."""

import csv
import gzip
import json
import re
from pathlib import Path

import pytest

from tests.formats.answers import answers_to
from tests.table import Table

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/answers.json.gz"))


def unpacked(path):
    return json.loads(gzip.decompress(path.read_bytes()))


RECORDED = {
    (folder, commands): answers
    for folder in FOLDERS
    for commands, answers in unpacked(folder / "answers.json.gz").items()
}


# Format 1 listed changed house rules in whatever order their modules had been imported.
REORDERED = {"export FILE book --format md --for referee"}
PAGES = ("summary", "export FILE party")
# Pages and messages may be reworded. These have been since format 1, whose status alone holds.
REWORDED = {
    "export FILE bestiary --format lines",
    "summary FILE --session 3",
    "summary FILE --session 7 --format discord",
    "summary FILE --session 11 --format html",
    "downtime FILE 'Brida: 25 gp expenses (rope)'; export FILE roster --json",
    "export FILE sheets --format md --only Quillon --only Brida",
    "export FILE next-session --format md --for referee",
    "export FILE book --format md --for referee",
}

NEW_BESTIARY = "new NEW --preset pahvelorn; export NEW bestiary --json; check NEW"
# Format 1's B/X kept the original game's table of abilities. With B/X's own, Strength 15 earns 5%
# and Dexterity counts in armour class.
CORRECTED = {
    "new NEW --preset bx --name Keep; import NEW ROSTER; export NEW roster --json": {
        "Ysolde Marr": {"xp_percent": 5, "ac": 10},
        "Wren": {"ac": 8},
    },
    # Its standard bestiary wrote two traits as attacks, and mermen fight as berserkers do.
    NEW_BESTIARY: {
        "Air elemental": {"attacks": "blow 1d6"},
        "Balrog": {"attacks": "sword 1d6+1"},
        "Merman": {"morale": 12},
    },
}


def only_released_keys(value, released):
    """A later release may add keys. A timing is never the same twice."""
    if isinstance(value, dict) and isinstance(released, dict):
        return {k: only_released_keys(value[k], released[k]) for k in released if k != "seconds"}
    if isinstance(value, list) and isinstance(released, list) and len(value) == len(released):
        return list(map(only_released_keys, value, released))
    return value


def in_decimals(line):
    """Amounts as format 1's pages had them: 700.6 gp for 700 gp 6 sp."""
    return re.sub(r"(?<=\d) gp (\d)(?:\.(\d))? sp", r".\1\2 gp", line)


def ledger_figures(lines):
    """Every column but `what`, which is prose."""
    return [[*(row | {"what": bool(row["what"])}).items()] for row in csv.DictReader(lines)]


@pytest.mark.parametrize(("folder", "commands"), RECORDED, ids=lambda x: getattr(x, "name", x))
def test_a_command_answers_as_released(folder, commands, tmp_path):
    answers = answers_to(commands, folder / "every-event.campaign", tmp_path)
    for (status, lines), (released_status, released_lines) in zip(
        answers, RECORDED[folder, commands], strict=True
    ):
        assert status == released_status
        if "".join(released_lines).startswith(("{", "[")):
            value, released = json.loads("".join(lines)), json.loads("".join(released_lines))
            if folder.name == "1" and commands in CORRECTED:
                released = [row | CORRECTED[commands].get(row["name"], {}) for row in released]
            if folder.name == "1" and commands == NEW_BESTIARY:  # its traits are mended too
                released = [
                    {k: row[k] for k in row.keys() - {"traits", "notes"}} for row in released
                ]
                assert all({"traits", "notes"} <= row.keys() for row in value)
                value = [row for row in value if row["name"] in {one["name"] for one in released}]
            assert only_released_keys(value, released) == only_released_keys(released, released)
        elif commands == "export FILE ledger":
            assert ledger_figures(lines) == ledger_figures(released_lines)
        elif commands == "export FILE bestiary":  # a campaign gains a release's new monsters
            assert [line for line in lines if line in released_lines] == released_lines
        elif folder.name == "1" and commands in REWORDED:
            assert bool(lines) == bool(released_lines)
        elif folder.name == "1" and commands.startswith(PAGES):
            assert list(map(in_decimals, lines)) == released_lines
        elif commands in REORDERED:
            assert sorted(lines) == sorted(released_lines)
        else:
            assert lines == released_lines


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_released_dump_restores_to_the_campaign_that_it_was_made_from(folder, run, tmp_path):
    (tmp_path / "dump.json").write_bytes(gzip.decompress((folder / "dump.json.gz").read_bytes()))
    (tmp_path / "opened").write_bytes((folder / "every-event.campaign").read_bytes())
    assert run("restore", tmp_path / "restored", tmp_path / "dump.json")[0] == 0
    with Table(tmp_path / "restored") as restored, Table(tmp_path / "opened") as opened:
        assert restored.faults() == opened.faults() == []
    # By each column's name, since a migration adds its columns at the end.
    dumps = [json.loads(run("dump", tmp_path / name)[1]) for name in ("restored", "opened")]
    for dump in dumps:
        dump["tables"]["sqlite_sequence"].sort(key=lambda counter: counter["name"])
    assert dumps[0] == dumps[1]
