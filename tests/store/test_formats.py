"""A campaign stored by any release opens, whole, in every later one."""

import json
import shutil
import sqlite3
from contextlib import closing
from inspect import signature
from pathlib import Path

import pytest

from companion.campaign.happenings import kinds
from companion.exchange.markdown import to_markdown
from companion.exchange.summary import summary
from companion.store import formats
from companion.ui.self_test import every_place
from tests.table import Table

FIXTURES = Path(__file__).parent.parent / "formats"
VERSIONS = range(1, formats.current() + 1)


def known_of(version):
    return json.loads((FIXTURES / f"{version}/sample.json").read_text(encoding="utf-8"))


def shape(db):
    """Columns, keys and indexes, however the SQL that made them was spelt."""
    tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    return {
        table: (
            {row[1:] for row in db.execute(f'PRAGMA table_info("{table}")')},
            {row[2:5] for row in db.execute(f'PRAGMA foreign_key_list("{table}")')},
            {row[1:3] for row in db.execute(f'PRAGMA index_list("{table}")')},
        )
        for (table,) in tables
    }


@pytest.mark.parametrize("version", VERSIONS)
def test_each_released_schema_migrates_to_todays_tables(table, version):
    with closing(sqlite3.connect(":memory:")) as db:
        formats.lay_out(db, version)
        formats.migrate(db, version)
        assert shape(db) == shape(table.campaign.file.db)


@pytest.mark.parametrize("version", VERSIONS)
def test_a_campaign_of_each_format_opens_whole_and_plays_on(ui, tmp_path, version):
    known = known_of(version)
    with Table(
        shutil.copy(FIXTURES / f"{version}/sample.campaign", tmp_path / "old.campaign")
    ) as old:
        rows = old.rows()
        assert {name: len(rows[name]) for name in known["rows"]} == known["rows"]
        for name, figures in known["people"].items():
            assert [*old.purse(old.named(name)), old.xp(old.named(name))] == figures
        assert known["summary_has"] in to_markdown(old.ask(summary))
        old.days(60)
        assert old.faults() == []
        ui.sit_at(old)
        for place in every_place():
            ui.desk.go(place)
            assert "The Sunken Vaults" in ui.text()
        ui.window.close_campaign()


@pytest.mark.parametrize("version", VERSIONS)
def test_every_kind_of_event_that_a_release_could_store_can_still_be_read(version):
    for kind, names in known_of(version)["events"].items():
        signature(kinds()[kind]).bind(**dict.fromkeys(names))


def test_dump_and_restore_lose_nothing(run, sample, tmp_path):
    sample.character("Gómez \U0001f409", notes="two\nlines\x00")
    dumped, restored = tmp_path / "dump.json", tmp_path / "restored.campaign"
    assert run("dump", sample.path, "-o", dumped)[0] == 0
    assert run("restore", restored, dumped)[0] == 0
    with Table(restored) as again:
        assert again.rows() == sample.rows()
        assert again.faults() == []
        assert again.character() == sample.character()


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda dump: dump.update(format=99), "newer"),
        (lambda dump: dump.pop("tables"), "not a campaign dump"),
        (lambda dump: dump["tables"].pop("person"), "does not have the tables"),
        (lambda dump: dump["tables"]["person"][0].update(name=""), "bad row in person"),
        (lambda dump: dump["tables"]["person"].pop(0), "damaged"),
    ],
)
def test_a_bad_dump_is_refused_and_leaves_no_file(run, sample_file, tmp_path, harm, cause):
    dump = json.loads(run("dump", sample_file)[1])
    harm(dump)
    (tmp_path / "dump.json").write_text(json.dumps(dump))
    status, _, error = run("restore", tmp_path / "new.campaign", tmp_path / "dump.json")
    assert (status, cause in error) == (2, True), error
    assert not (tmp_path / "new.campaign").exists()


def test_restore_never_overwrites(run, sample_file, empty_file, tmp_path):
    run("dump", empty_file, "-o", tmp_path / "dump.json")
    before = sample_file.read_bytes()
    assert run("restore", sample_file, tmp_path / "dump.json")[0] == 2
    assert sample_file.read_bytes() == before
