import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from companion.campaign.core.reader import Audience
from companion.campaign.core.search import all_findables
from companion.campaign.research import grimoires, opening, spell_books
from companion.campaign.treasury import items
from tests.table import Table

RELEASED = Path(__file__).parents[2] / "formats" / "1" / "every-event.campaign"


def told_to_players(table, holder):
    answers = [
        table.ask(query, *arguments, audience=Audience.PLAYERS)
        for query, *arguments in [
            (all_findables,),
            (grimoires.all_grimoires,),
            (items.item_views,),
            (spell_books.spell_book, holder),
        ]
    ]
    return repr([answers, table.chronicle(Audience.PLAYERS)])


def test_players_learn_a_grimoires_spell_only_when_it_is_read(table):
    mage = table.character("Quillon", "magic-user")
    table.do(opening.enter_spell, mage, "Read Magic", 1)
    found = table.do(grimoires.add_grimoire, "Hush", 1, mage)
    assert "Hush" not in told_to_players(table, mage)
    assert table.ask(grimoires.grimoire, found).spell == "Hush"
    table.do(spell_books.read_grimoire, found, mage)
    seen = table.ask(grimoires.grimoire, found, audience=Audience.PLAYERS)
    assert (seen.title, seen.spell) == ("Grimoire of Hush", "Hush")


def test_an_unread_grimoire_of_the_first_release_loses_its_telling_title(tmp_path):
    path = shutil.copy(RELEASED, tmp_path / "old.campaign")
    with closing(sqlite3.connect(path)) as db, db:
        log = "The Admiral''s Log"
        db.execute("UPDATE grimoire SET name = 'Hüsh' WHERE name = 'Water Breathing'")
        db.execute(f"UPDATE item SET name = 'Grimoire of Hüsh' WHERE name = '{log}'")
        db.execute(f"UPDATE event SET payload = replace(payload, '{log}', 'Grimoire of Hüsh')")
    with Table(path) as table:
        [one] = [one for one in table.ask(grimoires.all_grimoires) if one.spell == "Hüsh"]
        assert "Hüsh" not in told_to_players(table, one.owner_id)
        assert table.faults() == []
