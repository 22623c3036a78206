"""Two campaigns that differ only in their secrets answer the players alike, whatever is asked."""

import inspect
import pkgutil
import re
from importlib import import_module

import companion.campaign
from companion.campaign.core.reader import Audience, Reader
from companion.refusal import Refusal
from companion.store.core.row import Row
from tests.table import Table

OTHER_SECRETS = """
    UPDATE employment SET loyalty_dice = 2 - loyalty_dice, enthusiasm = 3, leaving = 1,
        check_since = 1, unpaid_since = 1;
    UPDATE treatment SET amount = -amount, reason = 'other';
    UPDATE shrine SET land = 'CURSED', altar = 'CURSED', font = 'PLAIN';
    UPDATE shrine_stock SET nature = iif(nature = 'HOLY', 'CURSED', 'HOLY');
    UPDATE vial SET water = iif(water = 'HOLY', 'CURSED', 'HOLY'), container = 'PLAIN';
    UPDATE item SET true_nature = 'other';
    UPDATE grimoire SET name = 'other', level = 6
        WHERE id NOT IN (SELECT grimoire_id FROM grimoire_reading);
    UPDATE person SET referee_notes = 'other';
    UPDATE game_session SET referee_notes = 'other';
    UPDATE note SET title = 'other', text = 'other' WHERE secret;
    UPDATE note SET text = text || ' %%other [[Wren]]%%', truth = '[[Wren]]', pinned = NOT pinned;
    UPDATE note SET tags = 'other', aliases = 'other', kind = 'THREAD' WHERE secret;
    UPDATE game_session SET notes = notes || ' %%other [[Wren]], unclosed';
    UPDATE person SET notes = '%%other%%' || notes;
    UPDATE reminder SET text = 'other', due = due + 2 WHERE secret;
    UPDATE lair SET settled = settled + 9, strength = strength + 9, leaders = 'other',
        hoard = '1 gp', notes = 'other';
    UPDATE cleared_room SET restock_at = restock_at + 2;
    UPDATE lair SET name = 'other' WHERE NOT known;
    UPDATE sortie SET number = number + 1, back_at = back_at + 2;
    UPDATE monster SET tags = 'other', block = json_set(block, '$.notes', 'other');
    UPDATE monster SET block = json_set(block, '$.name', 'other') WHERE NOT revealed;
    UPDATE captive SET block = json_set(block, '$.armour_class', 0);
    UPDATE combatant SET max_hit_points = max_hit_points + 3, needs_magic = 1,
        block = json_set(block, '$.armour_class', 0) WHERE person_id IS NULL;
    UPDATE throw SET "natural" = 1 WHERE event_id IN (SELECT id FROM event WHERE secret);
"""
# The table whose ids a parameter takes.
IDS = {
    **dict.fromkeys(["person_id", "owner", "retainer_id", "employer_id", "side"], "person"),
    **dict.fromkeys(["attacker_id", "defender_id"], "combatant"),
    "session_id": "game_session",
    "note_id": "note",
    "shrine_id": "shrine",
    "captive_id": "captive",
    "monster_id": "monster",
    "project_id": "project",
    "grimoire_id": "grimoire",
    "undertaking_id": "undertaking",
}


def queries():
    """Each that takes nothing or one id, with the table of that id."""
    for module in pkgutil.walk_packages(companion.campaign.__path__, "companion.campaign."):
        for name, query in vars(import_module(module.name)).items():
            if inspect.isfunction(query) and query.__module__ == module.name and name[0] != "_":
                parameters = inspect.signature(query).parameters.values()
                first, *needed = [p for p in parameters if p.default is p.empty] or [None]
                needed = [p.name for p in needed if p.kind is not p.VAR_POSITIONAL]
                if first and first.annotation is Reader and len(needed) < 2 and {*needed} <= {*IDS}:
                    yield query, [IDS[name] for name in needed]


def answers(table, audience):
    """Rows are left out: they serve actions, and never outlive a query."""

    def answer(reader, query, *arguments):
        try:
            found = query(reader, *arguments)
        except Refusal as refusal:
            return str(refusal)
        rows = found if isinstance(found, list) else [found]
        return (
            None
            if any(isinstance(row, Row) for row in rows)
            else re.sub(r" at 0x\w+", "", repr(found))
        )

    ids = {name: [row[0] for row in rows] for name, rows in table.rows().items()}
    return {
        f"{query.__module__}.{query.__name__}": [
            table.ask(answer, query, *arguments, audience=audience)
            for arguments in ([[one] for one in ids[tables[0]]] if tables else [[]])
        ]
        for query, tables in queries()
    }


def test_no_answer_or_refusal_for_players_depends_on_a_secret(sample, originals, tmp_path):
    def differing(audience):
        ours, theirs = answers(sample, audience), answers(other, audience)
        return {name for name in ours if ours[name] != theirs[name]}

    with Table(originals("sample", tmp_path / "other.campaign")) as other:
        other.campaign.file.db.executescript(OTHER_SECRETS)
        assert differing(Audience.PLAYERS) == set()
        assert len(differing(Audience.REFEREE)) > 15
