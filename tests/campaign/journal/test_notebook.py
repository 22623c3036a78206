"""Rumours, places, pins, and the pictures of backups."""

from dataclasses import replace

import pytest

from companion.campaign.core.links import link_target
from companion.campaign.core.pictures import add_picture, pictures_in
from companion.campaign.core.reader import Audience
from companion.campaign.core.search import completions, search
from companion.campaign.house_rules.changes import set_rules
from companion.campaign.journal import notes, places
from companion.campaign.monsters import bestiary, pins
from companion.campaign.treasury.outlets import Outlay, spend_on
from companion.exchange.core.markdown import to_markdown
from companion.exchange.exporting.next_session import next_session_sheet
from companion.rules.monsters.standard import MONSTERS
from companion.rules.research.spells import SPELLS
from companion.store.core import backups
from companion.store.journal.notes import NoteKind
from tests.pictures import png
from tests.table import Table, gp

PLAYERS = Audience.PLAYERS


def test_surveillance_buys_each_rumour_once_and_never_its_truth(table):
    wren = table.character("Wren", "thief", recovered=500)
    rumour = table.do(notes.add_note, "Eels", kind=NoteKind.RUMOUR)
    table.do(notes.edit_note, rumour, truth="False")
    table.days(2)
    heard_at = table.ask(lambda reader: reader.now)
    for _ in range(2):
        table.do(spend_on, Outlay(wren, "surveillance", gp(50)))
        table.days(1)
    (heard,) = table.ask(notes.notes, audience=PLAYERS)
    assert (heard.title, heard.heard_at, heard.truth) == ("Eels", heard_at, None)


def test_players_search_and_complete_only_what_they_may_see(table):
    table.do(notes.add_note, "Zorn the lich")
    table.do(notes.add_note, "Zed", "Fears [[Zorn the lich|a man]] %%and zircon%%", secret=False)
    assert table.ask(completions, "zor") == {"Zorn the lich": "Note"}
    assert table.ask(completions, "zor", audience=PLAYERS) == {}
    assert [one.name for one in table.ask(search, "zircon")] == ["Zed"]
    assert [table.ask(search, word, audience=PLAYERS) for word in ("zircon", "zorn")] == [[], []]


def test_someone_is_at_a_place_until_it_is_deleted(table):
    odo, mill = table.character("Odo"), table.do(notes.add_note, "Mill", kind=NoteKind.PLACE)
    table.do(places.put_at, odo, mill)
    assert table.ask(places.people_at, mill) == [odo]
    assert table.ask(places.place_of, odo, audience=PLAYERS) is None
    table.do(notes.delete_note, mill)
    assert (table.ask(places.place_of, odo), table.faults()) == (None, [])


def test_next_session_carries_the_recap_open_threads_and_pins(table):
    def page(audience):
        return to_markdown(table.ask(next_session_sheet, [odo], audience=audience))

    odo = table.character("Odo")
    table.session(odo, notes="We **fled**")
    for title, closed in (("The bell", False), ("The boots", True)):
        text = "Rings %%at\nnoon%%"
        thread = table.do(notes.add_note, title, text, secret=False, kind=NoteKind.THREAD)
        table.do(notes.edit_note, thread, closed=closed)
    table.do(notes.edit_note, table.do(notes.add_note, "Ambush", "At dusk"), pinned=True)
    table.do(pins.pin_monster, table.ask(bestiary.find_monster, "Ghoul").id)
    words = ["We **fled**", "- The bell Rings", "The boots", "At dusk", "## Ghoul"]
    assert [one in page(Audience.REFEREE) for one in words] == [True, True, False, True, True]
    assert [one in page(PLAYERS) for one in words] == [True, True, False, False, False]


def test_backups_share_one_copy_of_a_picture_and_restore_it(table):
    data = png() + bytes(3_000_000)
    name = table.do(add_picture, data)
    made = [backups.back_up(table.path, backups.OPENED) for _ in range(4)]
    assert [path.stat().st_size > len(data) for path in made] == [False, False, False, True]
    table.campaign.close()
    backups.restore(table.path, backups.backups_of(table.path)[-1])
    with Table(table.path) as restored:
        assert restored.ask(pictures_in, f"![[{name}]]") == {name: data}


def test_a_picture_that_nothing_shows_leaves_the_file_on_closing(table):
    noted, told, dropped = (table.do(add_picture, png() + bytes(n)) for n in (1, 2, 3_000_000))
    note = table.do(notes.add_note, "Mill", f"![[{dropped}]]")
    table.do(notes.edit_note, note, text=f"%%![[{noted}|300]]%%")
    ghoul = table.ask(bestiary.find_monster, "Ghoul").block
    table.do(bestiary.add_monster, replace(ghoul, name="Eel", notes=f"Éel:\n![[{told}]]"))
    table.campaign.close()
    assert table.path.stat().st_size < 3_000_000
    with Table(table.path) as again:
        kept = again.ask(pictures_in, f"![[{noted}]] ![[{told}]] ![[{dropped}]]")
    assert list(kept) == [noted, told]


@pytest.mark.parametrize(("rule", "name"), [(SPELLS, "Sleep"), (MONSTERS, "Ghoul")])
def test_links_follow_a_row_that_is_renamed_in_the_house_rules(table, rule, name):
    table.do(bestiary.reveal_monster, table.ask(bestiary.find_monster, "Ghoul").id)
    rows = table.campaign.rules.stored(rule)
    renamed = [row | {"name": "Drowse"} if row["name"] == name else row for row in rows]
    table.do(set_rules, {rule.key: renamed})
    assert table.ask(link_target, name, audience=PLAYERS).name == "Drowse"


def test_a_removed_row_passes_its_links_to_no_other(table):
    *kept, last = table.campaign.rules.stored(MONSTERS)
    table.do(set_rules, {MONSTERS.key: [*kept[:-1], last]})
    assert table.ask(link_target, kept[-1]["name"]) is None
