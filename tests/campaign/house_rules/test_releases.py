"""A campaign of the first release, opened by a later one whose rules have grown and been mended."""

import json
import shutil
from dataclasses import field, make_dataclass
from pathlib import Path

import pytest

from companion.campaign.campaign import Campaign
from companion.campaign.house_rules import changes
from companion.exchange.house_rules import read_house_rules
from companion.resources import resource
from companion.rules.core.declarations import Choice
from companion.rules.core.money import COINS, GP
from companion.rules.party.classes import CLASSES, LEVELS, NAMES
from companion.rules.party.prowess import RANKS, SAVES
from companion.rules.treasury.experience import OUTLETS
from companion.rules.treasury.prices import EQUIPMENT
from companion.rules.treasury.upkeep import WEEKLY, Living
from companion.rules.wiring import RULES
from companion.store.core.migrations import given_in_format_1
from tests.table import Table

FIXTURE = Path(__file__).parents[2] / "formats/1/every-event.campaign"
FORMAT_1 = json.loads(resource("formats", "1.rules.json").read_text("utf-8"))


@pytest.fixture
def open_old(tmp_path):
    """Its referee has a dagger at 4 gp, no pike, a glaive of office, and upkeep at 7 gp."""
    path = shutil.copy(FIXTURE, tmp_path / "old.campaign")
    return lambda: Table(path)


@pytest.fixture
def release(monkeypatch):
    """Changes a table's standard rows, as a later release might."""

    def change(table, edit):
        rows = edit(table.standard())
        monkeypatch.setattr(table, "standard", lambda *presets: [dict(row) for row in rows])

    return change


def repriced(**prices):
    return lambda rows: [r | {"cost_gp": prices.get(r["name"], r["cost_gp"])} for r in rows]


def prices(table):
    return {row["name"]: row["cost_gp"] for row in table.campaign.rules.stored(EQUIPMENT)}


def offered(table, rule):
    change = table.campaign.rules.offered_change(rule)
    return change.changes if change else ()


def test_a_new_outlet_arrives_and_stops_nothing(open_old, release):
    release(OUTLETS, lambda rows: [*rows, rows[1] | {"key": "tithes", "label": "Tithes"}])
    with open_old() as old:
        assert old.faults() == []
        outlets = {outlet.key: outlet for outlet in old.campaign.rules[OUTLETS]}
        assert {"tithes", "alms"} <= outlets.keys()
        assert outlets["carousing"].xp_multiplier == 1.5
        old.rule(COINS, "bx")
        assert offered(old, OUTLETS) == ()


def test_a_row_that_the_referee_removed_stays_away_even_if_it_arrived_later(open_old, release):
    release(EQUIPMENT, lambda rows: [*rows, rows[0] | {"name": "Sickle"}])
    with open_old() as old:
        assert "Sickle" in prices(old)
        assert "Pike" not in prices(old)
        rows = old.campaign.rules.stored(EQUIPMENT)
        old.rule(EQUIPMENT, [row for row in rows if row["name"] != "Sickle"])
    with open_old() as old:
        assert not {"Sickle", "Pike"} & prices(old).keys()


def test_a_row_that_has_arrived_is_not_mended_unasked_by_the_release_after(open_old, release):
    release(EQUIPMENT, lambda rows: [*rows, rows[0] | {"name": "Sickle", "cost_gp": "2"}])
    with open_old() as old:
        old.days(1)
    release(EQUIPMENT, repriced(Sickle="9"))
    with open_old() as old:
        assert prices(old)["Sickle"] == "2"
        assert "Sickle, cost gp: 2 → 9" in offered(old, EQUIPMENT)


def test_a_new_column_is_filled_by_each_rows_name(open_old, release, monkeypatch):
    wider = make_dataclass(
        "Ware", [("maker", str, field(default=""))], bases=(EQUIPMENT.row,), frozen=True
    )
    release(EQUIPMENT, lambda rows: [row | {"maker": f"{row['name']}smith"} for row in rows])
    monkeypatch.setattr(EQUIPMENT, "row", wider)
    monkeypatch.setitem(vars(EQUIPMENT), "_adapter", type(EQUIPMENT)._adapter.func(EQUIPMENT))
    with open_old() as old:
        makers = {ware.name: ware.maker for ware in old.campaign.rules[EQUIPMENT]}
        assert (makers["Dagger"], makers["Glaive of office"]) == ("Daggersmith", "")
        assert prices(old)["Dagger"] == "4"
    del vars(EQUIPMENT)["_adapter"]


def test_a_new_class_brings_its_rows_but_a_new_level_or_name_is_only_offered(open_old, release):
    def with_a_druid(column):
        return lambda rows: rows + [r | {column: "druid"} for r in rows if r[column] == "cleric"]

    release(CLASSES, with_a_druid("key"))
    for table in (LEVELS, SAVES, RANKS):
        release(table, with_a_druid("class_key"))
    release(LEVELS, lambda rows: [*rows, rows[0] | {"level": "99"}])
    release(NAMES, lambda rows: [*rows, {"given": "Zed", "byname": "Last"}])
    with open_old() as old:
        assert old.faults() == []
        assert old.sheet(old.character("Fern", "druid", xp=1_500)).level == 2
        assert offered(old, LEVELS) == ("fighter 99 is added",)
        assert offered(old, NAMES) == ("Zed Last is added",)


def test_a_new_setting_changes_no_figure_until_it_is_taken(open_old, monkeypatch, tmp_path):
    options = {"weight": "By weight", "ignored": "Ignored"}
    burden = Choice("burden", "Upkeep", "Burden", options, older="ignored")
    monkeypatch.setitem(RULES, burden.key, burden)
    with Campaign.create(tmp_path / "new.campaign") as new, open_old() as old:
        old.days(1)
        assert (new.rules[burden], old.campaign.rules[burden]) == ("weight", "ignored")
        assert offered(old, burden) == ("Ignored → By weight",)
        old.do(changes.take_offered_changes, [burden.key])
        assert old.campaign.rules[burden] == "weight"


def test_a_mended_number_is_offered_where_the_referee_has_none_of_their_own(
    open_old, release, monkeypatch
):
    release(EQUIPMENT, repriced(Dagger="1", Spear="8", Pike="6"))
    for living in (Living.STANDARD, Living.LUXURIOUS):
        monkeypatch.setattr(WEEKLY[living], "default", 50 * GP)
    with open_old() as old:
        before = prices(old)
        assert f"Spear, cost gp: {before['Spear']} → 8" in offered(old, EQUIPMENT)
        assert offered(old, WEEKLY[Living.LUXURIOUS]) == ("100 gp → 50 gp",)
        assert offered(old, WEEKLY[Living.STANDARD]) == ()
        old.do(changes.take_offered_changes, [EQUIPMENT.key])
        assert prices(old) == before | {"Spear": "8"}
        assert old.campaign.rules[WEEKLY[Living.LUXURIOUS]] == 100 * GP
        old.campaign.undo()
        assert prices(old) == before
        old.campaign.redo()
    with open_old() as old:
        assert changes.offered_changes(old.campaign.rules) == []


def test_the_house_rules_page_offers_what_is_mended(ui, open_old, release):
    release(EQUIPMENT, repriced(Spear="8"))
    with open_old() as old:
        ui.sit_at(old)
        ui.click("House rules")
        ui.click("Review this version's changes")
        assert "Spear, cost gp: 1 → 8" in ui.text()
        ui.click("Apply")
        assert prices(old)["Spear"] == "8"
        assert "Review this version's changes" not in ui.text()
        ui.window.close_campaign()


@pytest.mark.parametrize("presets", [[], ["pahvelorn"], ["bx"], ["pahvelorn", "bx"]])
def test_the_presets_of_a_format_1_campaign_are_told_from_its_tables(presets):
    given = {key: value for one in ["", *presets] for key, value in FORMAT_1[one].items()}
    edited = given | {"levels": given["levels"][2:], "outlets": given["outlets"][1:]}
    assert given_in_format_1(edited) == (presets, given)


def test_a_file_of_house_rules_from_the_first_release_gains_what_is_new(table, release):
    release(OUTLETS, lambda rows: [*rows, rows[1] | {"key": "tithes", "label": "Tithes"}])
    saved = json.dumps({"house_rules": FORMAT_1[""] | {"coins": "bx"}})
    table.do(changes.set_rules, read_house_rules(saved))
    assert table.campaign.rules[COINS] == "bx"
    assert "tithes" in {outlet.key for outlet in table.campaign.rules[OUTLETS]}
