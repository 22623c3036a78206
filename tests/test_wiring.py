"""Whatever a subject declares is in its floor's wiring, and whatever is wired exists."""

import inspect
import pkgutil
import subprocess
import sys
from importlib import import_module

import pytest

from companion.campaign.core.clock import DATED_COLUMNS, TIMERS
from companion.campaign.core.events import EVENT_TYPES, Event
from companion.campaign.core.hooks import Hook
from companion.campaign.core.reader import Place
from companion.campaign.wiring import SUBSCRIBERS
from companion.commands import wiring as commands
from companion.commands.core.command import Subcommand
from companion.rules.wiring import RULES, rules_in
from companion.ui import wiring as window
from companion.ui.core.controller import View
from companion.ui.core.declarations import load
from companion.ui.core.parts import RecordStep, SheetPart
from companion.ui.self_test import every_place


def modules_of(floor):
    package = import_module(f"companion.{floor}")
    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    return [import_module(module.name) for module in found]


def declared_on(floor, wanted):
    return [one for module in modules_of(floor) for one in vars(module).values() if wanted(one)]


def test_every_rule_is_wired_under_a_key_of_its_own():
    assert {rule for module in modules_of("rules") for rule in rules_in(module)} == {
        *RULES.values()
    }


def test_every_event_is_wired_under_a_kind_of_its_own():
    declared = declared_on("campaign", lambda one: inspect.isclass(one) and issubclass(one, Event))
    wired = SUBSCRIBERS[EVENT_TYPES]
    assert set(declared) - {Event} == set(wired)
    assert len({one.kind for one in wired}) == len(wired)


def test_every_hook_is_wired():
    assert set(declared_on("campaign", lambda one: isinstance(one, Hook))) == set(SUBSCRIBERS)


def test_the_clock_knows_real_columns_and_settles_them_in_the_order_of_the_rules():
    timed = [(timer.table, timer.column) for timer in SUBSCRIBERS[TIMERS]]
    assert all(table.__table__.c[column].index for table, column in timed)
    assert all(column in table.__table__.c for table, column in SUBSCRIBERS[DATED_COLUMNS])
    order = [column for _, column in timed]
    by_the_rules = ["fresh_until", "upkeep_due", "wage_due", "payment_due", "due", "ends_at"]
    assert sorted(by_the_rules, key=order.index) == by_the_rules


def test_every_command_is_wired():
    declared = declared_on("commands", lambda one: isinstance(one, Subcommand))
    assert {one.run for one in declared} == {commands.load(name).run for name in commands.COMMANDS}


@pytest.mark.parametrize("arguments", [["--version"], ["odds", "dice", "3d6"]], ids=" ".join)
def test_a_command_loads_only_what_it_uses(arguments):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
    program = [sys.executable, "-c", f"{report}; from companion.cli import main; main()"]
    ran = subprocess.run([*program, *arguments], capture_output=True, text=True, check=True)
    assert "companion.commands.wiring" in ran.stdout.split()
    assert not {"sqlalchemy", "PySide6", "companion.campaign"} & set(ran.stdout.split())


def test_all_that_the_window_names_by_path_exists():
    for tab in window.TABS:
        for page in tab.pages or [tab]:
            view = load(page.view)
            built = view if inspect.isclass(view) else inspect.signature(view).return_annotation
            assert issubclass(built, View)
    assert all(issubclass(load(path), SheetPart) for path in window.PARTS.sheet)
    steps = (*window.PARTS.steps_while_out, *window.PARTS.steps_in_town)
    assert all(issubclass(load(path), RecordStep) for path in steps)
    for item in window.PARTS.person_menu:
        does = window.COMMANDS[item.id].does
        assert isinstance(does, Place) or inspect.signature(load(does)).bind(*range(3))


def test_every_menu_item_leads_somewhere(ui, sample):
    ui.sit_at(sample)
    tabs = {place.tab for place in every_place()}
    for command_id in (one for groups in window.MENUS.values() for g in groups for one in g):
        does = window.COMMANDS[command_id].does
        if isinstance(does, Place):
            assert does.tab in tabs
        elif does:
            inspect.signature(load(does)).bind(ui.controller, ui.window)
        assert ui.window.menus.actions[command_id].text() == window.COMMANDS[command_id].label
