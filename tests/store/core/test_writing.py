"""Every file is written whole or not at all, and none over a campaign."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from companion.store.core import backups
from companion.store.core.copies import reading, sqlite_uri
from tests.table import Table

posix = pytest.mark.skipif("sys.platform == 'win32'", reason="needs limits, links or pipes")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.suffix != ".lock")
    return {path: path.is_file() and path.read_bytes() for path in files}


@posix
@pytest.mark.parametrize(
    "command",
    [
        "dump sample.campaign -o old.txt",
        "export sample.campaign book --format obsidian -o vault",
        "new new.campaign",
        "restore new.campaign dump.json",
    ],
)
def test_running_out_of_room_leaves_all_as_it_was(run, sample_file, tmp_path, command):
    run("dump", sample_file, "-o", tmp_path / "dump.json")
    (tmp_path / "old.txt").write_text("The last export")
    before = contents(tmp_path)
    program = (
        "import resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, (2_000, 2_000));"
        "from companion.cli import main; sys.exit(main())"
    )
    ran = subprocess.run(
        [sys.executable, "-B", "-c", program, *command.split()],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1), ran.stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["other.campaign", "renamed.db", "header lost.CAMPAIGN"])
@pytest.mark.parametrize("command", [["dump"], ["summary"], ["export", "roster"]], ids=str)
def test_no_export_overwrites_any_campaign(run, sample_file, empty_file, name, command):
    other = shutil.copy(empty_file, empty_file.with_name(name))
    if "lost" in name:
        other.write_bytes(bytes(100) + other.read_bytes()[100:])
    before = other.read_bytes()
    status, _, error = run(command[0], sample_file, *command[1:], "-o", other)
    assert (status, "would overwrite" in error, other.read_bytes()) == (2, True, before)


@posix
def test_an_export_keeps_a_link_and_its_files_rights(run, empty_file, tmp_path):
    real, link = tmp_path / "real.csv", tmp_path / "link.csv"
    real.touch(0o600)
    link.symlink_to(real)
    assert run("export", empty_file, "roster", "-o", link)[0] == 0
    assert link.is_symlink()
    assert (real.read_text()[:5], real.stat().st_mode & 0o777) == ("name,", 0o600)


@posix
def test_an_export_goes_down_a_pipe(run, empty_file, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as far_end:
        assert run("export", empty_file, "roster", "-o", pipe)[0] == 0
        assert far_end.read().startswith("name,")


def leave_a_journal(source, beside):
    """As a crash in the middle of a large change would."""
    with closing(sqlite3.connect(source, isolation_level=None)) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM entry; DELETE FROM event;")
        shutil.copy(f"{source}-journal", f"{beside}-journal")


@pytest.mark.parametrize("way", ["dump", "backup", "new"])
def test_a_stale_journal_is_not_rolled_into_a_new_file(run, empty_file, sample_file, tmp_path, way):
    run("dump", empty_file, "-o", tmp_path / "dump.json")
    backups.back_up(empty_file, backups.BY_HAND)
    empty_file.unlink()
    leave_a_journal(sample_file, empty_file)
    if way == "backup":
        backups.restore(empty_file, backups.backups_of(empty_file)[0])
    else:
        run(
            *(
                ["new", empty_file]
                if way == "new"
                else ["restore", empty_file, tmp_path / "dump.json"]
            )
        )
    with Table(empty_file) as table:
        assert (table.faults(), table.rows()["person"]) == ([], [])


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\a b.campaign"), "file:////nas/games/a%20b.campaign"),
        (PureWindowsPath(r"C:\Games\#1?.campaign"), "file:///C:/Games/%231%3F.campaign"),
        (PurePosixPath("/games/100%.campaign"), "file:///games/100%25.campaign"),
    ],
)
def test_a_path_as_sqlite_takes_it(path, uri):
    assert sqlite_uri(path) == uri


@posix
def test_a_path_that_starts_with_two_slashes_opens(empty_file):
    with reading(Path(f"/{empty_file}")) as db:
        assert db.execute("SELECT name FROM cover").fetchall() == [("Test",)]
