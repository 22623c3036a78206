"""Changing the game in mid-campaign, with no treasure left that can never earn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.moves import paid_from, paid_into
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.house_rules.changes import change_presets
from companion.campaign.party.experience import active_career, change_xp, xp_percent
from companion.campaign.party.people import everyone
from companion.campaign.party.sheet import sheet
from companion.rules.core.declarations import Table
from companion.rules.core.money import show_gp, show_xp
from companion.rules.core.rulebook import Rulebook, in_words
from companion.rules.core.words import count
from companion.rules.treasury.experience import Purse, earns_by_spending, xp_for
from companion.rules.wiring import RULES
from companion.store.core.ledger import AccountKind


class Difference(NamedTuple):
    """A rule or a person, before and after a change of game."""

    what: str
    before: str
    after: str


@dataclass(frozen=True)
class TreasureCounted(Event, kind="treasure_counted", section=Section.LEVELS):
    def words(self, context: EventContext) -> str:
        held = -context.moved(context.people[0], AccountKind.RECOVERED)
        return f"{context.who} earns at once for {show_gp(held)} of treasure not yet spent"


def change_game(tx: Tx, presets: Sequence[str]) -> list[Difference]:
    """Go over to other presets, and return all that changes.

    If spending stops earning, the treasure in each purse earns now.
    """
    rules, people = tx.rules, _standings(tx)
    change_presets(tx, presets)
    if earns_by_spending(rules) and not earns_by_spending(tx.rules):
        for person_id in people:
            _count_treasure(tx, person_id)
    changed = _changed_rules(rules, tx.rules)
    tx.say(f"The game is changed, in {count(len(changed), 'rule')}")
    now = _standings(tx)
    moved = (Difference(tx.name(one), was, now[one]) for one, was in people.items())
    return [*(one for one in moved if one.before != one.after), *changed]


def _count_treasure(tx: Tx, person_id: int) -> None:
    treasure, career = tx.purse(person_id).recovered, active_career(tx, person_id)
    if treasure and career:
        moves = paid_from(person_id, Purse(treasure)) + paid_into(person_id, Purse(0, treasure))
        event_id = tx.log(TreasureCounted(), person_id, moves=moves)
        change_xp(tx, event_id, career, xp_for(treasure, xp_percent(tx, career).value))


def _standings(reader: Reader) -> dict[int, str]:
    sheets = (sheet(reader, person.id) for person in everyone(reader))
    return {
        who.id: f"Level {who.level}, {show_xp(who.standing.xp)} XP, AC {who.armour_class}"
        for who in sheets
        if who.standing
    }


def _changed_rules(before: Rulebook, after: Rulebook) -> list[Difference]:
    """Each changed setting, and then each table, with a warning where edits to it would go."""
    settings, tables = [], []
    for rule in (rule for rule in RULES.values() if before[rule] != after[rule]):
        if isinstance(rule, Table):
            edited = before.stored(rule) != before.given(rule)
            was = "Your own table, whose edits are lost" if edited else "The table"
            tables.append(Difference(rule.label, was, "The new game's table"))
        else:
            words = (in_words(rule, rules[rule]) for rules in (before, after))
            settings.append(Difference(rule.label, *words))
    return settings + tables
