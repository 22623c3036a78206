"""A folder of Markdown coming in, and our own going out and coming back."""

from dataclasses import replace

import pytest

from companion.campaign.core.links import mentions
from companion.campaign.core.pictures import picture_name, pictures_in
from companion.campaign.core.reader import Audience
from companion.campaign.journal import notes
from companion.exchange.core.existing import Existing
from companion.exchange.core.files import write_folder
from companion.exchange.exporting.obsidian import vault
from companion.exchange.importing.notebook import book_vault
from companion.exchange.importing.vault import read_vault
from companion.ui.core.pictures import decoded
from tests.pictures import png

PICTURE = png()
MAP = picture_name(PICTURE)


@pytest.fixture
def folder(tmp_path):
    write_folder(
        tmp_path / "vault",
        {
            "Places/Mill.md": "\ufeff---\r\npublish: true\r\naliases: [No, 007]\r\n"
            "tags: town, '#wet'\r\nowner: Odo\r\n---\r\n![[Old Map.png|300]] [[People/Tansy|her]]",
            "People/Tansy.md": "[The mill](../Places/Mill.md) ![a](../art/Old%20Map.png)",
            "Empty.md": "",
            "art/Old Map.png": PICTURE,
            ".obsidian/Hidden.md": "x",
        },
    )
    return tmp_path / "vault"


def test_a_vault_comes_in_with_its_links_and_pictures(table, folder):
    table.do(book_vault, read_vault(folder, decoded), Existing.ADD)
    empty, mill, tansy = table.ask(notes.notes)
    assert (empty.text, mill.aliases, mill.tags[0]) == ("", ("No", "007"), "town")
    assert mill.text == f"%%\nowner: Odo\n%%\n\n![[{MAP}]] [[Tansy|her]]"
    assert tansy.text == f"[[Mill|The mill]] ![[{MAP}]]"
    assert table.ask(pictures_in, mill.text) == {MAP: PICTURE}
    assert [one.name for one in table.ask(mentions, mill.place)] == ["Tansy"]
    public = table.ask(notes.notes, audience=Audience.PLAYERS)
    assert [one.text for one in public] == [f"![[{MAP}]] her"]


def test_properties_that_cannot_be_read_are_remarked_on_and_kept_secret(tmp_path):
    text = "---\npublish: true\nwho: [Odo\n---\nThe mill burned."
    (tmp_path / "Mill.md").write_text(text)
    found = read_vault(tmp_path, decoded)
    assert [(note.text, note.secret) for note in found.notes] == [(text, True)]
    assert found.remarks == [
        "Mill.md: its properties cannot be read, so it comes in whole, as a secret."
    ]


def test_no_picture_is_read_from_outside_the_folder_or_kept_if_damaged(folder):
    (folder.parent / "outside.png").write_bytes(png("red"))
    (folder / "link.png").symlink_to(folder.parent / "outside.png")
    (folder / "cut.png").write_bytes(png()[:40])
    (folder / "Empty.md").write_text("![](../outside.png) ![[link.png]] ![[cut.png]]")
    found = read_vault(folder, decoded)
    assert list(found.pictures) == [MAP]
    assert [remark.rpartition(". ")[2] for remark in found.remarks] == [
        *["It is not in the folder."] * 2,
        "That picture is damaged.",
    ]


def test_the_notes_of_our_own_export_come_back_whole(sample, table, tmp_path):
    def whole(campaign):
        return {
            (replace(one, id=0), *campaign.ask(pictures_in, one.text).values())
            for one in campaign.ask(notes.notes)
        }

    sample.do(notes.add_note, "Who: me?", "---\nnot: front\n---\ntext")
    write_folder(tmp_path / "out", sample.ask(vault))
    table.days(400)
    table.do(book_vault, read_vault(tmp_path / "out", decoded), Existing.ADD)
    assert whole(sample) <= whole(table)
    assert any(note.heard_at for note, *_ in whole(sample))


def test_the_command_is_all_or_nothing_and_asks_about_namesakes(run, tmp_path, folder):
    file = tmp_path / "new.campaign"
    run("new", file)
    (folder / "Bad.md").write_bytes(b"\0\1\2 binary")
    assert "Bad.md is neither text" in run("import", file, folder)[2]
    assert run("import", file, folder, "--skip-bad")[1].startswith("3 notes added, with 1 picture.")
    assert "--existing" in run("import", file, folder, "--skip-bad")[2]
    again = run("import", file, folder / "Empty.md", "--as", "notes", "--existing", "update")
    assert again[1] == "1 note updated.\n"


@pytest.mark.parametrize(
    "aside",
    [
        "<!-- a wererat -->",
        "<!-- a %%big%%\n\nwererat, 100%-->",
        "%%a <!-- big --> wererat%%",
        "> [!secret]- Her nature\n> A %%big%% wererat",
        "> [!note] GM only\n> A wererat",
        "## DM's notes\nBig.\n### Nature\nA wererat",
    ],
)
def test_what_a_published_note_sets_aside_is_kept_from_players(table, tmp_path, aside):
    before, after = "# The Hidden Abbess\n\n> Bless you.", "## Looks\nTall."
    note = tmp_path / "Abbess.md"
    note.write_text(f"---\npublish: true\n---\n\n{before}\n\n{aside}\n\n{after}")
    table.do(book_vault, read_vault(note, decoded), Existing.ADD)
    assert "wererat" in table.ask(notes.notes)[0].text
    assert table.ask(notes.notes, audience=Audience.PLAYERS)[0].text == f"{before}\n\n{after}"


def test_obsidians_own_marks_come_in_as_plain_markdown(tmp_path):
    note = tmp_path / "Abbey.md"
    note.write_text(
        "# Abbey\nA ==great== bell, 2 == 2 ^a1b2\n\n> [!tip]\n\n> [!quote]- Odo\n> Run."
    )
    assert read_vault(note, decoded).notes[0].text == (
        "A **great** bell, 2 == 2\n\n> **Tip**\n\n> **Odo**\n> Run."
    )
