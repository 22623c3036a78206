import json

import pytest

from companion.campaign.treasury import purses
from companion.rules.core.money import GP
from tests.table import Table


@pytest.fixture
def town(empty_file):
    with Table(empty_file) as table:
        for name in ("Ysolde", "Wren", "Wrexham"):
            table.character(name, recovered=100)
    return empty_file


def rows(path):
    with Table(path) as table:
        return table.rows()


def test_the_three_pahvelorn_totals(run, tmp_path):
    path = tmp_path / "p.campaign"
    run("new", path, "--preset", "pahvelorn")
    with Table(path) as table:
        for name, calling in (("Ana", "cleric"), ("Ben", "fighter"), ("Cy", "magic-user")):
            table.character(name, calling, recovered=2_000, xp_percent=5)
    lines = (
        "Ana: 355 expenses\nBen: 155 on gear, 1,360 gp carousing\nCy: 16 ink; 1500 research (Fear)"
    )
    status, out, _ = run("downtime", path, lines)
    roster = json.loads(run("export", path, "roster", "--format", "json")[1])
    assert (status, [one["xp"] for one in roster]) == (0, [372.75, 3_018.75, 3_166.8])
    assert "the save for carousing" in out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Zed: 5 ale", "Nobody is called “Zed”"),
        ("Wre: 5 ale", "“Wre” could be Wren or Wrexham"),
        ("Ysolde: 61 on ale", "Ysolde has 60 gp, not 61 gp"),
        ("Wren: 5 stronghold", "once a site is found"),
    ],
)
def test_one_bad_line_books_nothing(run, town, line, cause):
    before = rows(town)
    status, out, err = run("downtime", town, f"Ysolde: 40 carousing\n{line}\nWren: 5 ale")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "Line 2" in err
    assert cause in err
    assert rows(town) == before


def test_a_message_with_no_spending_is_refused(run, town):
    assert run("downtime", town, "See you on Thursday!")[0] == 2


def test_upkeep_that_the_clock_charged_is_not_charged_twice(run, town):
    run("advance", town, "--days", 10)
    status, out, _ = run("downtime", town, "Ysolde: 10 upkeep, 20 on wine")
    assert (status, "the clock has booked 10 gp of upkeep" in out) == (0, True)
    with Table(town) as table:
        assert table.purse(table.named("Ysolde")) == (70, 0)


def test_wages_are_left_to_the_clock_only_for_those_with_retainers(run, sample_file, town):
    run("advance", sample_file, "--days", 28)
    assert "the clock has booked" in run("downtime", sample_file, "Ysolde: 4 wages")[1]
    assert "spends 4 gp on wages" in run("downtime", town, "Ysolde: 4 wages")[1]


def test_lines_from_a_file_may_spend_what_earlier_lines_gave(run, town, tmp_path):
    message = tmp_path / "message.txt"
    message.write_text("Ysolde gives 30 to Wren\r\nWren: plate mail, the rest on ale", "utf-16")
    assert run("downtime", town, message)[0] == 0
    with Table(town) as table:
        assert [table.xp(table.named(name)) for name in ("Ysolde", "Wren")] == [0, 130]


def test_a_name_is_found_under_an_ascii_locale(run, empty_file):
    with Table(empty_file) as table:
        table.character("Gómez", recovered=5)
    typed = "Gómez: 5 ale".encode().decode("ascii", "surrogateescape")
    assert "Gómez spends 5 gp" in run("downtime", empty_file, typed)[1]


@pytest.mark.parametrize("line", ["40 carousing", "5 on ale", "gives 5 to Wren", "10 on a sword"])
def test_a_line_sent_again_is_booked_with_a_warning(run, town, line):
    def warnings(text):
        status, out, _ = run("downtime", town, text)
        assert status == 0
        return out.count("The same was booked on ")

    with Table(town) as table:
        table.do(purses.receive, 1, 10_000 * GP)
    assert warnings(f"Ysolde: {line}\nYsolde: {line}") == 0
    assert warnings(f"Ysolde: 6 on ale\nWrexham: {line}\nYsolde: {line}") == 1
    with Table(town) as table:
        table.session(1)
    assert warnings(f"Ysolde: {line}") == 0
