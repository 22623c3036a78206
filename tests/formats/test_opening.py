"""A campaign stored by any release opens, whole, in every later one."""

import json
import shutil
from pathlib import Path

import pytest

from companion.campaign.tables.results import roll_table
from companion.exchange.core.markdown import to_markdown
from companion.exchange.exporting.summary import summary
from companion.ui.self_test import every_place
from tests.table import Table

FIXTURES = Path(__file__).parent
VERSIONS = sorted(path.parent.name for path in FIXTURES.glob("*/every-event.campaign"))


@pytest.mark.parametrize("version", VERSIONS)
def test_a_campaign_of_each_format_shows_on_every_page(ui, tmp_path, version):
    fixture = FIXTURES / f"{version}/every-event.campaign"
    with Table(shutil.copy(fixture, tmp_path / "old.campaign")) as old:
        assert old.faults() == []
        ui.sit_at(old)
        for place in every_place():
            ui.controller.go(place)
            assert "The Sunken Vaults" in ui.text()
        ui.window.close_campaign()


def test_the_first_releases_sample_opens_whole_and_plays_on(tmp_path):
    known = json.loads((FIXTURES / "1/sample.json").read_text(encoding="utf-8"))
    with Table(shutil.copy(FIXTURES / "1/sample.campaign", tmp_path / "old.campaign")) as old:
        rows = old.rows()
        assert {name: len(rows[name]) for name in known["rows"]} == known["rows"]
        for name, figures in known["people"].items():
            assert [*old.purse(old.named(name)), old.xp(old.named(name))] == figures
        assert known["summary_has"] in to_markdown(old.ask(summary))
        assert old.do(roll_table, "Treasure type H").parts.faults == []
        assert old.do(roll_table, "Dungeon level 3").parts.faults == []
        old.days(60)
        assert old.faults() == []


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
