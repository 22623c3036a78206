import shutil
import sqlite3
from contextlib import closing

import pytest
from filelock import FileLock

from companion.campaign.campaign import Campaign
from companion.campaign.journal import notes
from companion.refusal import MachineFault, Refusal
from companion.store.core import backups, formats
from tests.table import Table


def altered(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)
    return path.read_bytes()


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("PRAGMA user_version = 99", "newer"), ("PRAGMA application_id = 7", "not a campaign")],
)
def test_a_newer_or_foreign_file_is_refused_untouched(empty_file, statement, cause):
    before = altered(empty_file, statement)
    with pytest.raises(Refusal, match=cause):
        Campaign.open(empty_file)
    assert empty_file.read_bytes() == before


def test_an_old_format_is_backed_up_and_migrated(empty_file, monkeypatch):
    rename = "UPDATE cover SET name = 'Migrated'"
    monkeypatch.setattr(formats, "MIGRATIONS", [*formats.MIGRATIONS, lambda db: db.execute(rename)])
    before = empty_file.read_bytes()
    with Campaign.open(empty_file, read_only=True) as campaign:
        assert campaign.ask(lambda reader: reader.info.name) == "Migrated"
    assert empty_file.read_bytes() == before
    for _ in range(2):
        with Campaign.open(empty_file) as campaign:
            assert campaign.ask(lambda reader: reader.info.name) == "Migrated"
    assert [backup.occasion for backup in backups.backups_of(empty_file)] == [backups.UPGRADE]


def test_a_migration_that_fails_leaves_the_file_as_it_was(empty_file, monkeypatch):
    def botched(db):
        db.execute("DROP TABLE person")
        raise ZeroDivisionError

    monkeypatch.setattr(formats, "MIGRATIONS", [*formats.MIGRATIONS, botched])
    before = empty_file.read_bytes()
    with pytest.raises(Refusal):
        Campaign.open(empty_file)
    assert empty_file.read_bytes() == before


def test_a_full_disk_is_explained_and_loses_nothing(table):
    table.character()
    before, db = table.rows(), table.campaign.file.db
    db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(MachineFault, match="disk is full"):
        table.do(notes.add_note, "Long", "x" * 100_000)
    assert table.rows() == before
    db.execute("PRAGMA max_page_count = 1000000")
    table.campaign.undo()
    assert table.rows()["person"] == []


def test_a_commit_that_fails_leaves_the_campaign_usable(table):
    table.character()
    before = table.rows()
    table.campaign.file.db.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(table.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM person").fetchall()
        with pytest.raises(MachineFault):
            table.character("Wren")
    assert table.rows() == before
    assert table.sheet(table.character("Wren")).name == "Wren"


def test_a_read_only_folder_is_explained(empty_file, monkeypatch):
    def deny(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(FileLock, "acquire", deny)
    with pytest.raises(MachineFault, match=r"cannot be written.*folder of your own"):
        Campaign.open(empty_file)


@pytest.mark.skipif("sys.platform == 'win32'", reason="Windows will not move an open file")
@pytest.mark.parametrize("replaced", [False, True])
def test_a_file_moved_or_replaced_while_open_is_rescued(table, tmp_path, replaced):
    older = shutil.copy(table.path, tmp_path / "older")
    table.character()
    before = table.rows()
    older.replace(table.path) if replaced else table.path.unlink()
    with pytest.raises(MachineFault, match="moved or replaced"):
        table.character("Wren")
    with Table(table.campaign.file.rescued) as rescued:
        assert rescued.rows() == before


def test_a_file_rewritten_by_another_program_is_not_written_over(table):
    before = altered(table.path, "UPDATE cover SET name = 'Theirs'")
    with pytest.raises(MachineFault, match="Another program has changed"):
        table.character()
    assert table.path.read_bytes() == before
