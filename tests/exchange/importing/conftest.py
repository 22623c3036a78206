import json

import pytest

from companion.exchange.core.files import read_text
from companion.exchange.importing.arrivals import read_rows
from companion.exchange.importing.recognising import read_drafts
from companion.rules.core.rulebook import Rulebook


@pytest.fixture
def saved(tmp_path):
    def saved(content):
        path = tmp_path / "brought"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return saved


@pytest.fixture
def attempt(run, saved):
    return lambda content: run("read", "roster", saved(content), "--json")


@pytest.fixture
def read(attempt):
    def read(content):
        status, out, error = attempt(content)
        assert status == 0, error
        return json.loads(out)

    return read


@pytest.fixture
def arrivals(saved):
    rules = Rulebook()
    return lambda content: read_rows(read_drafts(read_text(saved(content)), rules), rules)
