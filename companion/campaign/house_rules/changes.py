"""Changing the campaign's name and its rules. A change acts from then on, and rewrites nothing."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, cast

from companion.campaign.core.links import keep_links
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable
from companion.campaign.core.tx import Tx
from companion.refusal import Refusal
from companion.rules.core.declarations import PRESETS, Cells, Rule, Table
from companion.rules.core.rulebook import OfferedChange, Rulebook
from companion.rules.core.words import count, quoted, tidy_name
from companion.rules.monsters.standard import MONSTERS
from companion.rules.party.classes import CLASSES, RACES
from companion.rules.research.spells import SPELLS
from companion.rules.wiring import RULES
from companion.store.core.row import AMONG, as_list
from companion.store.house_rules import HouseRule
from companion.store.monsters import MonsterMark
from companion.store.party import CLASSES_HELD, RACES_HELD


def rename_campaign(tx: Tx, name: str) -> None:
    """Give the campaign another name."""
    tx.info.name = tidy_name(name, "A campaign")
    tx.say("The campaign is renamed")


def set_rules(tx: Tx, changes: Mapping[str, object]) -> None:
    """Change some rules, given as stored values by key. All are checked before any is kept."""
    if unknown := [key for key in changes if key not in RULES]:
        raise Refusal(f"This version has no rule called {quoted(unknown[0])}.")
    changed = {key: value for key, value in changes.items() if value != tx.rules.stored(RULES[key])}
    before = tx.rules
    _replace_rules(tx, before.changed(changed))
    _follow_renamed_rows(tx, before, changed)
    if len(changed) == 1:
        tx.say(f"House rule changed: {RULES[next(iter(changed))].label}")
    else:
        tx.say(f"{count(len(changed), 'house rule')} changed")


def _follow_renamed_rows(tx: Tx, before: Rulebook, changed: Collection[str]) -> None:
    """Keep the links to a renamed spell or standard monster, and the monster's marks."""
    if SPELLS.key in changed and (names := _renamed(before[SPELLS], tx.rules[SPELLS])):
        keep_links(tx, *names)
    if MONSTERS.key in changed and (names := _renamed(before[MONSTERS], tx.rules[MONSTERS])):
        old, new = names
        keep_links(tx, old, new)
        for stale in tx.rows(MonsterMark, "name = ?", new):
            tx.delete(stale)
        for mark in tx.rows(MonsterMark, "name = ?", old):
            mark.name = new


def _renamed(before: Sequence[Any], after: Sequence[Any]) -> tuple[str, str] | None:
    """The old and the new name of a row, if that is the one name that has changed."""
    pairs = ((old.name, new.name) for old, new in zip(before, after, strict=False))
    renamed = [(old, new) for old, new in pairs if old != new]
    return renamed[0] if len(before) == len(after) and len(renamed) == 1 else None


def _replace_rules(tx: Tx, rules: Rulebook) -> None:
    rules.check(RULES.values())
    was, tx.rules = tx.rules, rules
    _require_still_there(tx)
    write_rules(tx, [rule for rule in RULES.values() if not rules.agrees_with(was, rule)])


def write_rules(tx: Tx, rules: Collection[Rule[Any]] = RULES.values()) -> None:
    """Store those rules as they are in force, with whatever this release has added to them."""
    keys = as_list(rule.key for rule in rules)
    rows = {row.key: row for row in tx.rows(HouseRule, f"key {AMONG}", keys)}
    for rule in rules:
        value, given = json.dumps(tx.rules.stored(rule)), json.dumps(tx.rules.given(rule))
        if row := rows.get(rule.key):
            row.value, row.given = value, given
        else:
            tx.add_later(HouseRule(key=rule.key, value=value, given=given))
    tx.info.presets = " ".join(tx.rules.presets)


def offered_changes(rules: Rulebook) -> list[OfferedChange]:
    """What this release has changed in the campaign's rules, for the referee to take or leave."""
    return [change for rule in RULES.values() if (change := rules.offered_change(rule))]


def take_offered_changes(tx: Tx, taken: Collection[str]) -> None:
    """Take the offered changes to the rules with those keys, and turn the others down for good."""
    offered = offered_changes(tx.rules)
    if not offered:
        raise Refusal("This version has no changes to offer.")
    values = {one.rule.key: one.value for one in offered if one.rule.key in taken}
    given = {one.rule.key: one.rule.standard(*tx.rules.presets) for one in offered}
    _replace_rules(tx, tx.rules.changed(values, given))
    tx.say(f"{count(len(values), 'rule')} updated" if values else "The rules stay as they are")


def back_to_default(tx: Tx, rules: Sequence[Rule[Any]]) -> None:
    """Make those rules as in a new campaign of the same game."""
    standards = {rule.key: rule.standard(*tx.rules.presets) for rule in rules}
    set_rules(tx, standards)
    _replace_rules(tx, tx.rules.changed({}, standards))


def change_presets(tx: Tx, presets: Sequence[str]) -> None:
    """Go over to other presets. A rule on which the old and the new agree stands as it is."""
    if unknown := [preset for preset in presets if preset not in PRESETS]:
        raise Refusal(f"This version has no preset called {quoted(unknown[0])}.")
    new = {
        key: standard
        for key, rule in RULES.items()
        if (standard := rule.standard(*presets)) != rule.standard(*tx.rules.presets)
    }
    _replace_rules(tx, tx.rules.changed(new, new, presets))


def copy_row(tx: Tx, table: Table[Any], key: str, label: str) -> None:
    """Copy a class or a race.

    A new class or race, with a copy of the old one's rows in every table that goes by it.
    """
    label = tidy_name(label, "The copy")
    new_key = "-".join(label.lower().split())
    if any(row.key == new_key for row in tx.rules[table]):
        raise Refusal(f"{table.label} already has {quoted(label)}.")
    reference = "class_key" if table is CLASSES else "race_key"
    changes = {table.key: _with_copies(tx, table, "key", key, {"key": new_key, "label": label})}
    for other in RULES.values():
        if isinstance(other, Table) and reference in (other.columns[0], *other.unique):
            changes[other.key] = _with_copies(tx, other, reference, key, {reference: new_key})
    set_rules(tx, changes)
    tx.say(f"{label} joins the {table.label.lower()}")


def _with_copies(tx: Tx, table: Table[Any], column: str, key: str, new: dict[str, str]) -> Cells:
    rows = cast(Cells, tx.rules.stored(table))
    return rows + [row | new for row in rows if row[column] == key]


def _require_still_there(tx: Tx) -> None:
    """Refuse rules that lack a class or a race that someone has."""
    in_use = (
        ("class", {row.key for row in tx.rules[CLASSES]}, CLASSES_HELD),
        ("race", {row.key for row in tx.rules[RACES]}, RACES_HELD),
    )
    for what, keys, report in in_use:
        for person_id, key in tx.report(report).fetchall():
            if key not in keys:
                raise Refusal(
                    f"{tx.name(person_id)} has the {what} {quoted(key)}, so it must stay."
                    f" Give them another {what} first, in the details on their sheet."
                )


def find_house_rules(reader: Reader) -> Iterator[Findable]:
    """House rules, for search."""
    for rule in RULES.values():
        page = rule.key if isinstance(rule, Table) else rule.topic
        yield Findable(rule.label, "House rule", Place("rules", page), rule.topic)
