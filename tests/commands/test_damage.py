"""Damage of any kind gets a clear message and the offer of a backup."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.store.core import backups

FORMAT_1 = Path(__file__).parents[1] / "formats/1/every-event.campaign"
HARMS = [
    "UPDATE house_rule SET value = 'z' || value WHERE key = 'coins'",
    "UPDATE house_rule SET value = '[7]' WHERE key = 'coins'",
    "UPDATE house_rule SET value = CAST(x'22ff22' AS TEXT) WHERE key = 'coins'",
    "DELETE FROM cover",
    "UPDATE cover SET now = 'noon'",
    "UPDATE game_session SET played_on = '01/03/2025'",
    "UPDATE person SET status = 'IN_TOVN'",
    "UPDATE career SET class_key = 'fightes'",
    "UPDATE monster SET block = replace(block, 'attacks', 'attacjs')",
    "UPDATE event SET payload = '{'",
    "ALTER TABLE person RENAME COLUMN notes TO nodes",
]


def harmed(path, harm):
    backup = backups.back_up(path, backups.BY_HAND)
    with closing(sqlite3.connect(path)) as db, db:
        assert db.execute(harm).rowcount
    return backup


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("old", [False, True], ids=["today's format", "format 1"])
def test_a_command_names_the_backup(run, sample_file, harm, old):
    backup = harmed(shutil.copy(FORMAT_1, sample_file) if old else sample_file, harm)
    status, out, error = run("check", sample_file)
    assert status in (1, 2)
    assert f"The latest good backup is {backup}." in out + error
    status, _, error = run("export", sample_file, "book", "--format", "md", "--for", "referee")
    assert status == 0 or (status, error.count("\n"), str(backup) in error) == (2, 1, True), error


def test_a_backup_with_the_same_bad_value_is_passed_over(run, sample_file):
    good = harmed(sample_file, HARMS[5])
    backups.back_up(sample_file, backups.OPENED)
    assert str(good) in run("check", sample_file)[1]


def test_a_bug_is_not_blamed_on_a_sound_file(run, sample_file, monkeypatch):
    monkeypatch.setattr("companion.commands.exporting.summary", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        run("summary", sample_file, "--full")


@pytest.mark.parametrize(
    ("table", "column", "value", "cause"),
    [
        ("game_session", "played_on", "01/03/2025", "played_on of a row in game_session"),
        ("person", "armour_class", 4.5, "armour_class of a row in person"),
        ("hoard_share", "weight", "half", "weight of a row in hoard_share"),
        ("house_rule", "value", "{", "house rules of dump.json"),
        ("career", "class_key", "bard", "dump.json is damaged"),
    ],
)
def test_a_dump_with_a_bad_value_is_refused(
    run, sample_file, tmp_path, table, column, value, cause
):
    dump = json.loads(run("dump", sample_file)[1])
    dump["tables"][table][0][column] = value
    (tmp_path / "dump.json").write_text(json.dumps(dump))
    status, _, error = run("restore", tmp_path / "new.campaign", tmp_path / "dump.json")
    assert (status, cause in error) == (2, True), error
    assert not (tmp_path / "new.campaign").exists()
