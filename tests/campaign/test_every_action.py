"""Whatever the window can do, in any order, with undo, redo and reopening between.

`STEPS=2000 pytest tests/campaign/test_every_action.py` takes a longer walk.
"""

import os
import shutil
from contextlib import suppress
from itertools import count
from random import Random

import pytest
from hypothesis import Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from companion.campaign.core.due import dues
from companion.campaign.core.search import all_findables
from companion.campaign.party.sheet import sheet
from companion.campaign.research.copying import originals
from companion.campaign.screen.fight.wounds import drain_levels
from companion.campaign.treasury.deposits import savings
from companion.refusal import Refusal
from companion.rules.combat.effects import Effect
from companion.rules.core.money import COINS
from companion.rules.holy_water.rituals import Nature, Rite
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.party.classes import CLASSES
from companion.rules.tables.text import from_text
from companion.store.core.row import Row
from companion.store.party import Person
from companion.store.retainers import Ending
from companion.store.screen.fight import Combatant
from tests.campaign.random_arguments import RandomArguments, every_action
from tests.pictures import png
from tests.table import Table

ACTIONS = {f"{a.__module__.split('.', 2)[2]}.{a.__name__}": a for a in every_action()}
TRIES = 400
PARTS = [{}, {Rite.LAND: Nature.HOLY}, {Rite.LAND: Nature.PLAIN, Rite.ALTAR: Nature.CURSED}]
CASTERS = "SELECT person_id FROM career WHERE class_key = 'magic-user'"
FIGHTING = "SELECT id FROM combatant WHERE fate = 'FIGHTING'"
A_SLOT = {"person_id": "SELECT person_id FROM prepared_spell", "level": [1], "number": [1]}


def of_kind(kind):
    return f"SELECT id FROM event WHERE kind = '{kind}'"


def drained_to_death(given):
    victim, slayer = (given.row(f"{FIGHTING} AND person_id {n}") for n in ("NOT NULL", "IS NULL"))
    tx = given.reader
    drain_levels(tx, tx.get(Combatant, victim), 20, tx.get(Combatant, slayer))
    return victim


# Where a name and a type do not say what the window would pass.
OWN_TABLES = "SELECT id FROM own_table"
A_KEY = "SELECT id FROM note WHERE tags LIKE 'dungeon level%'"
HINTS = {
    "clear_rooms": {"note_id": A_KEY, "numbers": [["2"], ["7", "9"]]},
    "keep_as_keyed": {"note_id": A_KEY, "numbers": [["1"]]},
    "fight_in_room": {"note_id": A_KEY, "number": ["2", "7"]},
    "save_table": {"table": [from_text("table: Fog\n1 thin\n2 [Ferry]")], "table_id": [None]},
    "delete_tables": {"table_ids": OWN_TABLES},
    "strike_rows": {"table_id": OWN_TABLES},
    "roll_table": {"name": ["Ferry", "Talk on the fish stairs"]},
    "roll_again": {"path": [(), (0,)]},
    "make_check": {"key": ["save poison", "ability str", "listen", "fall", "turn Zombie"]},
    "roll_morale_checks": {
        "typed": lambda arguments: {arguments.row("SELECT id FROM combatant"): None}
    },
    "prepare": A_SLOT,
    "empty_slot": A_SLOT,
    "cast_spell": A_SLOT,
    "regain_spell": A_SLOT,
    "begin_crafting": {"recipe_label": ["Potion of healing"]},
    "copy_spell": {
        "original": lambda given: given.one_of(originals(given.reader, given.row(CASTERS)))
    },
    "buy_kit": {"kit": ["Levy", "Student"]},
    "use_power": {"key": ["turning: turning"], "targets": FIGHTING, "typed": [None, 7]},
    "lift_condition": {"name": ["turned", "asleep"]},
    "roll_saves": {"combatant_ids": FIGHTING},
    "set_effects": {"effects": [[Effect(name="Glare", note="It stares")]]},
    "rise": {"combatant_id": drained_to_death},
    "add_unrevealed": {"name": ["Wight"]},
    "meet": {"foes": lambda given: [(given.make("block", StatBlock), 2)]},
    "answer": {"targets": FIGHTING},
    "add_picture": {"data": [png()]},
    "put_at": {"note_id": "SELECT id FROM note WHERE kind = 'PLACE'"},
    "set_fate": {"at_least": [1]},
    "correct_death": {"event_id": of_kind("died")},
    "correct_award": {"event_id": of_kind("party_awarded")},
    "change_game": {"presets": [["by-the-book"], ["pahvelorn"]]},
    "correct_dealing": {"event_id": of_kind("debt_incurred")},
    "correct_hoard": {"event_id": of_kind("hoard_split")},
    "book_downtime": {"doubt_who": [""], "doubt_amount": [""]},
    "enter_shrine": {"parts": PARTS},
    "set_shrine_truth": {"parts": PARTS},
    "tell_result": {"use_id": of_kind("vial_used")},
    "lose_item": {"item_id": "SELECT item_id FROM grimoire UNION SELECT max(id) FROM item"},
    "pack": {"beast_id": "SELECT id FROM item WHERE name = 'Mule'"},
    "set_ware": {"ware": ["Sword", ""]},
    "use_supplies": {"words": ["a torch", "1 flask of oil (Ysolde)"]},
    "set_hit_points": {"now": [0, 1, 5]},
    "back_to_default": {"rules": [[COINS]]},
    "copy_row": {"table": [CLASSES], "key": ["thief"]},
    "advance": {"span": [1, 2, 14, 60]},
    "pay_from_deposit": {"saved": lambda arguments: arguments.one_of(savings(arguments.reader))},
    "open_deposit": {"owner": "SELECT id FROM person"},
    "let_go": {"ending": [Ending.DISMISSED, Ending.DESERTED]},
    "buy_vials": {"buyer": "SELECT id FROM person"},
    "write_off": {"cause": [None]},
    "set_score": {"key": ["str", "cha"]},
    "set_rules": {
        "changes": [
            {"coins": "bx"},
            {"initiative": "capped"},
            {"calendar": "earth"},
            {"hit_points": "level"},
        ]
    },
    "undertake": {"outlet": ["goal", "stronghold"]},
}
# What must happen first, for actions that the sample leaves no room for.
BEFORE = {
    "screen.fight.using.use_power": ["screen.fight.rounds.next_round"],
    "screen.fight.foes_turn.answer": [
        "screen.fight.attacks.attack",
        "screen.fight.rounds.next_round",
    ],
    "screen.fight.rounds.retime": [
        "house_rules.changes.set_rules",
        "screen.fight.rounds.next_round",
    ],
    "house_rules.changes.back_to_default": ["house_rules.changes.set_rules"],
    "screen.command.give_order": ["screen.command.roll_to_notice"],
    "holy_water.uses.tell_result": ["holy_water.uses.use_vial"],
    "research.attempts.roll_attempt": ["core.clock.advance"],
    "research.preparing.regain_spell": ["research.preparing.cast_spell"],
    "party.rolling.roll_new_level": ["house_rules.changes.set_rules", "party.drain.restore_levels"],
    "research.crafting.abandon_crafting": ["research.crafting.begin_crafting"],
    "research.grimoires.regain_grimoire": ["treasury.items.lose_item"],
    "retainers.morale.roll_waiting": ["retainers.loyalty.mark_event"],
    "retainers.morale.roll_all_waiting": ["retainers.loyalty.mark_event"],
    "retainers.wages.pay_arrears": [
        "retainers.wages.set_terms",
        "core.clock.advance",
        "treasury.purses.receive",
    ],
    "retainers.wages.write_off_arrears": ["retainers.wages.set_terms", "core.clock.advance"],
}
ONLY_BEFORE_PLAY = ("treasury.opening.set_today",)
# Only a newer release gives it anything to do: see `house_rules/test_releases.py`.
del ACTIONS["house_rules.changes.take_offered_changes"]


def book(table, name, first_seed, tries=TRIES):
    """Make up arguments until some are accepted. Returns whether anything changed."""
    action = ACTIONS[name]
    hints = HINTS.get(action.__name__, {})
    for seed in range(first_seed, first_seed + tries):
        with suppress(Refusal):
            if table.campaign.perform(
                lambda tx, seed=seed: RandomArguments(tx, Random(seed), hints).call(action, tx),
                allow=seed % 3 == 0,
            ).changed:
                return True
    return False


def every_row(reader):
    def values(row):
        return [getattr(row, column) for column in type(row).model_fields]

    tables = [mapper.class_ for mapper in Row._sa_registry.mappers]
    return [values(row) for table in tables for row in reader.rows(table, "true")]


def much_that_is_kept(reader):
    people = [person.id for person in reader.rows(Person, "status != 'DEAD'")]
    return all_findables(reader), dues(reader), [sheet(reader, one) for one in people]


def assert_nothing_kept_is_stale(table):
    def afresh(tx):
        tx._session.forget_everything()
        return much_that_is_kept(tx)

    assert table.ask(much_that_is_kept) == table.campaign.preview(afresh).value


@pytest.mark.parametrize("subject", sorted({name.split(".")[0] for name in ACTIONS}))
def test_every_action_can_be_booked_and_undone(sample, table, subject):
    for name in (name for name in ACTIONS if name.split(".")[0] == subject):
        at = table if name in ONLY_BEFORE_PLAY else sample
        before = at.rows()
        at.ask(much_that_is_kept)
        for turn in range(TRIES // 10):
            if book(at, name, turn * 10, tries=10):
                break
            for other in BEFORE.get(name, ()):
                book(at, other, turn * TRIES)
        else:
            pytest.fail(f"{name} was never accepted. Give it a hint.")
        assert at.faults() == [], name
        assert_nothing_kept_is_stale(at)
        while at.campaign.next_undo() is not None:
            at.campaign.undo()
        assert at.rows() == before, name


class Referee(RuleBasedStateMachine):
    table, past, future = None, (), ()

    def __init__(self, new_copy):
        super().__init__()
        self._new_copy = new_copy

    @initialize(fresh=st.sampled_from([False, False, False, True]))
    def sit_down(self, fresh):
        self.table = Table(self._new_copy(fresh))
        self.past, self.future = [self.table.rows()], []

    @rule(seed=st.integers(0, 2**32))
    def act(self, seed):
        seed += len(self.past[-1]["event"])  # Hypothesis favours the same few numbers
        for name in Random(seed).sample(sorted(ACTIONS), 3):
            note(name)
            if book(self.table, name, seed, tries=10):
                self.past.append(self.table.rows())
                self.future.clear()
                assert self.table.faults() == [], name

    @precondition(lambda self: len(self.past) > 1)
    @rule()
    def undo(self):
        self.table.campaign.undo()
        self.future.append(self.past.pop())
        assert self.table.rows() == self.past[-1]

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.table.campaign.redo()
        self.past.append(self.future.pop())
        assert self.table.rows() == self.past[-1]

    @precondition(lambda self: len(self.past) > 3)
    @rule()
    def reopen(self):
        self.table.reopen()
        self.past, self.future = self.past[-1:], []
        assert self.table.rows() == self.past[-1]

    @invariant()
    def all_that_is_held_from_earlier_reads_is_as_the_file_has_it(self):
        assert self.table.ask(every_row) == self.table.campaign.preview(every_row).value
        assert_nothing_kept_is_stale(self.table)

    def teardown(self):
        if self.table:
            self.table.campaign.close()


def test_the_books_hold_through_any_run_of_actions(sample_file, empty_file, tmp_path):
    numbers = count()

    def new_copy(fresh):
        copy = tmp_path / f"{next(numbers)}.campaign"
        return shutil.copy(empty_file if fresh else sample_file, copy)

    walks = int(os.environ.get("STEPS", 150)) // 25
    unshrunk = settings(max_examples=walks, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Referee(new_copy), settings=unshrunk)
