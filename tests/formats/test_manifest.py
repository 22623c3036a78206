"""No change in Python alters what is stored unnoticed, or strands what a release has stored."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.store.core import formats
from tests.formats.cut import RELEASED
from tests.formats.manifest import manifest, tables_in

VERSIONS = range(1, formats.current() + 1)
RECUT = "What is stored has changed. If that is meant, run: python -m tests.formats.cut"


def manifest_of(version):
    return json.loads((Path(__file__).parent / f"{version}/manifest.json").read_text("utf-8"))


def test_the_code_stores_what_the_current_manifest_says():
    assert manifest() == manifest_of(formats.current()), RECUT


@pytest.mark.parametrize("version", VERSIONS)
def test_each_format_migrates_to_todays_tables_with_every_key_index_and_check(version):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        formats.lay_out(db, version)
        assert tables_in(db) == manifest_of(version)["tables"]
        formats.migrate(db, version)
        assert tables_in(db) == manifest()["tables"]


@pytest.mark.parametrize("version", range(1, RELEASED + 1))
def test_every_name_that_a_release_stored_is_still_known(version):
    today, released = manifest(), manifest_of(version)
    del released["tables"]  # which migrations may rebuild
    for title, section in released.items():
        for name, parts in section.items():
            known = {part.rstrip("?") for part in today[title][name]}
            assert {part.rstrip("?") for part in parts} <= known, (title, name)


@pytest.mark.parametrize("version", range(1, RELEASED + 1))
@pytest.mark.parametrize("title", ["events", "documents"])
def test_a_field_that_a_release_may_not_have_stored_has_a_default(version, title):
    today = manifest()[title]
    for name, released in manifest_of(version)[title].items():
        parents = {"", *(part.rstrip("?") for part in released)}
        needed = {p for p in today[name] if p[-1] != "?" and p.rpartition(".")[0] in parents}
        assert needed <= set(released), name
