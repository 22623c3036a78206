"""The players' site."""

import re
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

from companion.campaign.core.pictures import add_picture
from companion.campaign.core.reader import Audience
from companion.campaign.journal import notes
from companion.campaign.journal.awards import Award, Foes, award_party
from companion.campaign.party.whereabouts import die
from companion.exchange.exporting.site.publishing import RECORD, publish
from companion.refusal import Refusal
from tests.ui.test_secrets import SECRETS

PICTURE = b"\x89PNG\r\n\x1a\n and the rest"


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def published(table, folder, audience=Audience.PLAYERS):
    table.ask(publish, folder, audience=audience)
    return files(folder)


def test_the_samples_site_is_linked_throughout_and_has_no_secret(run, sample_file, site):
    assert run("export", sample_file, "site", "-o", site)[0] == 0
    found = files(site)
    reached, waiting, words = {"index.html"}, ["index.html"], ""
    while waiting:
        page = BeautifulSoup(found[waiting.pop()], "html.parser")
        words += page.get_text()
        for tag in page.select("[href], [src], [action]"):
            name = unquote(tag.get("href") or tag.get("src") or tag["action"])
            if name not in reached and not name.startswith("data:"):
                reached.add(name)
                waiting += [name] if name.endswith(".html") else []
    assert reached == found.keys() - {RECORD}
    assert {"session-12.html", "person-wren.html", "xp-wren.html", "monster-goblin.html"} < reached
    assert [secret for secret in SECRETS if re.search(secret, words)] == []


def test_what_has_become_secret_is_gone_and_other_files_stay(table, site):
    text = f"Of the [[Mill]]. ![[{table.do(add_picture, PICTURE)}]]"
    table.do(notes.add_note, "Mill", "It turns.", secret=False)
    before = published(table, site)
    cult = table.do(notes.add_note, "Eel cult", text, secret=False)
    during = published(table, site)
    assert PICTURE in during.values()
    assert b'href="note-eel-cult.html"' in during["note-mill.html"]
    (site / "CNAME").write_bytes(b"ours")
    table.do(notes.edit_note, cult, secret=True)
    assert published(table, site) == before | {"CNAME": b"ours"}


def test_the_site_does_not_change_when_only_secrets_do(table, site):
    mill = table.do(notes.add_note, "Mill", "It turns.", secret=False)
    before = published(table, site)
    picture = table.do(add_picture, PICTURE)
    table.do(notes.edit_note, mill, text=f"It turns.%% By ghosts. ![[{picture}]]%%", truth="No")
    table.do(notes.add_note, "mill", "Under the [[Mill]]")
    assert published(table, site) == before
    assert b"By ghosts" in b"".join(
        published(table, site.with_name("r"), Audience.REFEREE).values()
    )


def test_users_text_stays_text_and_in_the_folder(table, site):
    name = "../<script>x</script>"
    dead = table.character(name)
    table.session(dead, title=name, notes=f"{name} ![a](https://example.org/a.png)")
    table.do(die, dead, "<b>a pit</b>")
    table.do(notes.add_note, name, name, secret=False)
    table.do(notes.add_note, "index", "A page of its own", secret=False)
    found = published(table, site)
    pages = {n: BeautifulSoup(found[n], "html.parser") for n in found if n.endswith(".html")}
    assert [n for n, page in pages.items() if page.select("script, b, img")] == ["search.html"]
    assert f"{name} dies: <b>a pit</b>" in pages["fallen.html"].get_text()
    assert "A page of its own" in pages["note-index.html"].get_text()


def test_cancelling_changes_nothing(table, site):
    def cancel(done, of):
        if done == of - 1:
            raise Refusal("Cancelled.")

    with pytest.raises(Refusal):
        table.ask(publish, site, cancel)
    assert not site.exists()
    before = published(table, site)
    table.character()
    with pytest.raises(Refusal):
        table.ask(publish, site, cancel, audience=Audience.PLAYERS)
    assert files(site) == before


def test_nothing_of_anyone_elses_is_replaced_or_removed(table, site):
    outside = site.with_name("keep.html")
    outside.write_text("mine")
    with pytest.raises(Refusal, match="already in use"):
        published(table, site.parent)
    published(table, site)
    with (site / RECORD).open("a") as record:
        record.write(f"../keep.html\n{outside}\n")
    published(table, site)
    (site / "person-wren.html").write_text("mine")
    table.character("Wren")
    with pytest.raises(Refusal, match="not ours to replace"):
        published(table, site)
    assert outside.read_text() == (site / "person-wren.html").read_text() == "mine"


def test_the_referees_site_never_replaces_the_players(run, empty_file, site):
    assert "after -o" in run("export", empty_file, "site")[2]
    assert run("export", empty_file, "site", "-o", site)[0] == 0
    assert "own folder" in run("export", empty_file, "site", "-o", site, "--for", "referee")[2]


def test_foes_are_tallied_though_their_figures_are_not_revealed(table, site):
    wren = table.character("Wren")
    for number in (4, 3):
        table.session(wren)
        table.do(award_party, Award([Foes("Ghoul", number, 25)]), [wren])
    found = published(table, site)
    cells = BeautifulSoup(found["monsters.html"], "html.parser").select("td")
    assert [cell.get_text() for cell in cells] == ["Ghoul", "7", "Session 2"]
    assert "monster-ghoul.html" not in found
    assert b'href="session-2.html"' in found["session-1.html"]


def test_a_page_is_not_found_by_the_names_that_it_only_lists(table, site):
    table.session(table.character("Wren"), title="Tea with the warden")
    found = published(table, site)
    assert b"Tea with the warden" in found["person-wren.html"]
    assert found["pages.js"].count(b"Tea with the warden") == 1
