import csv
import io
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from openpyxl import load_workbook

from companion.campaign.core.reader import Audience
from companion.campaign.monsters import bestiary
from companion.campaign.monsters.bestiary import add_monster
from companion.campaign.monsters.settling import describe_lair, settle_lair
from companion.campaign.party import people
from companion.campaign.retainers.hiring import take_on
from companion.exchange.core.document import Bullets, Chapter, Document, Figures, Heading, PageBreak
from companion.exchange.core.markdown import to_markdown
from companion.exchange.exporting.catalogue import EXPORTS, written
from companion.exchange.exporting.foundry import monster_actor
from companion.exchange.importing.foundry import Node
from companion.rules.core.money import XP
from companion.rules.monsters.stat_block import Attack, StatBlock, Trait
from companion.rules.party.hit_dice import read_hit_dice
from companion.rules.retainers.terms import Terms
from companion.ui.core import printing
from tests.table import Table, gp
from tests.ui.test_secrets import SECRETS

NAMES = ["=1+1", "<b>x</b>", "a|b", "@everyone", "../x", "'=quoted", "CON", "Gómez Æthelþryð"]
OGRE = StatBlock("Bog ogre", read_hit_dice("4+1"), 5, 9, 0, (Attack("club", "1d6+2"),), 10)
SWARM = StatBlock(
    "Ember moths",
    read_hit_dice("1/4"),
    armour_class=0,
    fly=18,
    attacks=(Attack("scorch", "1-3", 2), Attack("smother", "2DTH")),
    size="eighth",
    traits=(Trait("Drawn to light", "They settle: <all> at once.", combat=False), Trait("Hot")),
    swarm=True,
    appearing="30-300",
    treasure="C",
    notes="**Two** lines,\nof 5 & more. %%Or none.%%",
)


@pytest.fixture
def awkward(table):
    """Awkward names, and one of everything that a roster or a bestiary can say."""
    first, *_ = [table.character(name, xp=2_500, recovered=1.25, dex=16) for name in NAMES]
    elf = people.Recruit(
        "Ilse", {"magic-user": 71_250, "fighter": 2_000 * XP}, "Cy", race_key="elf", xp_percent=-5
    )
    table.do(people.add_person, replace(elf, hit_points=4, armour_class=0, notes="One,\n“two”"))
    table.do(take_on, people.Recruit("Tam"), first, Terms("porter", gp(0.5)), paid_up=True)
    table.session(first)
    for block in (OGRE, SWARM, *(replace(OGRE, name=name) for name in NAMES)):
        table.do(add_monster, block, ["fen"], revealed=True)
    return table


def exported(table, what, form, audience=Audience.REFEREE):
    """Printing is left out: a PDF is the same document."""
    made = table.ask(EXPORTS[what].make, form, audience=audience)
    return written(made, form, lambda document: to_markdown(document).encode())


def as_text(content):
    if isinstance(content, dict):
        pages = (page for page in content.values() if isinstance(page, str))  # not its pictures
        return "\n".join([*content, *pages])
    if isinstance(content, bytes) and content.startswith(b"PK"):
        return str(list(load_workbook(io.BytesIO(content)).active.values))
    return content if isinstance(content, str) else content.decode()


@pytest.mark.parametrize("form", ["csv", "xlsx", "json", "foundry"])
@pytest.mark.parametrize("what", ["roster", "bestiary"])
def test_what_we_export_comes_back_the_same(run, awkward, originals, tmp_path, what, form):
    def records(path):
        return sorted(json.loads(run("export", path, what, "--json")[1]), key=str)

    out, other = tmp_path / "out", originals("empty", tmp_path / "other.campaign")
    assert run("export", awkward.path, what, "--format", form, "-o", out)[0] == 0
    assert run("import", other, out)[::2] == (0, "")
    assert records(other) == records(awkward.path)


def test_the_samples_roster_comes_back_the_same(run, sample_file, empty_file, tmp_path):
    assert run("export", sample_file, "roster", "-o", tmp_path / "out.xlsx")[0] == 0
    assert run("import", empty_file, tmp_path / "out.xlsx")[0] == run("check", empty_file)[0] == 0
    there, back = (run("export", path, "roster")[1] for path in (sample_file, empty_file))
    assert sorted(back.splitlines()) == sorted(there.splitlines())


def test_stat_lines_come_back_the_same(run, awkward, originals, tmp_path):
    awkward.do(add_monster, replace(OGRE, name="Bog ogre 2"))
    lines = exported(awkward, "bestiary", "lines").splitlines()
    ogre = "AC 5 [14], HD 4+1 (15hp), Att 1 × club (1d6+2), THAC0 14 [+5], MV 90′, SV D10 W11 P12"
    assert f"Bog ogre: {ogre} B13 S14, ML 10" in lines
    plain = [line for line in lines if line.partition(": AC")[0] not in [*NAMES, SWARM.name]]
    (tmp_path / "lines.txt").write_text("\n".join(plain), "utf-8")
    other = originals("empty", tmp_path / "other.campaign")
    assert run("import", other, tmp_path / "lines.txt")[0] == 0
    with Table(other) as table:
        assert set(exported(table, "bestiary", "lines").splitlines()) == set(plain)


@pytest.mark.parametrize("what", ["roster", "ledger", "bestiary"])
def test_no_name_becomes_a_formula(awkward, what):
    cells = [
        cell for row in csv.reader(io.StringIO(exported(awkward, what, "csv"))) for cell in row
    ]
    assert ("'=1+1" in cells, [c for c in cells if re.match(r"[=+@]|-\D", c)]) == (True, [])
    sheet = load_workbook(io.BytesIO(exported(awkward, what, "xlsx"))).active
    kinds = {cell.data_type for row in sheet.rows for cell in row if "=1+1" in str(cell.value)}
    assert kinds == {"s"}


@pytest.mark.parametrize("what", ["party", "sheets", "next-session", "book", "bestiary"])
def test_no_name_becomes_markup(awkward, what):
    page, text = exported(awkward, what, "html"), exported(awkward, what, "md")
    assert ("&lt;b&gt;x&lt;/b&gt;" in page, "<b>x" in page) == (True, False)
    assert (r"a\|b" in text, "a|b" in text, "<b>" in text) == (True, False, False)


@pytest.mark.parametrize(("what", "form"), [("book", "obsidian"), ("roster", "foundry")])
def test_every_file_stays_inside_a_folder_of_its_own(run, awkward, tmp_path, what, form):
    out, before = tmp_path / "deep" / "out", set(tmp_path.rglob("*"))
    out.parent.mkdir()
    export = ("export", awkward.path, what, "--format", form, "-o", out)
    assert run(*export)[0] == 0
    files = [path for path in set(tmp_path.rglob("*")) - before if path.is_file()]
    assert len(files) >= len(NAMES) + 2
    assert all(path.is_relative_to(out) and re.fullmatch(r"[\w ,'-]+", path.stem) for path in files)
    assert "CON" not in {path.stem for path in files}
    assert "new or empty folder" in run(*export)[2]


def test_obsidian_notes_link_up_and_hold_stat_blocks(awkward):
    vault = exported(awkward, "book", "obsidian")
    links = {link for note in vault.values() for link in re.findall(r"\[\[(.+?)\|", note)}
    assert {f"{link}.md" for link in links} == set(vault) - {"Test.md"}
    note = vault["Monsters/Bog ogre.md"]
    assert yaml.safe_load(note.split("---\n")[1])["statblock"] == "inline"
    block = yaml.safe_load(re.search(r"^```statblock\n(.+?)^```", note, re.M | re.S)[1])
    assert block == block | {
        "name": "Bog ogre",
        "ac": 5,
        "hp": 15,
        "hit_dice": "4d6+1",
        "speed": "90 ft.",
        "traits": [],
        "actions": [{"name": "club", "desc": "1d6+2"}],
    }


def test_foundry_actors_have_the_systems_fields(awkward):
    ogre = json.loads(exported(awkward, "bestiary", "foundry")["Bog ogre.json"])["system"]
    assert (ogre["hp"]["hd"], ogre["aac"]["value"], ogre["movement"]) == ("4d6+1", 14, {"base": 90})
    assert ogre["thac0"] == {"value": 14, "bba": 5, "mod": {"missile": 0, "melee": 0}}
    assert ogre["saves"]["death"] == {"value": 10}
    moths = json.loads(exported(awkward, "bestiary", "foundry")["Ember moths.json"])
    assert moths["system"]["details"]["appearing"]["d"] == "3d10*10"
    assert moths["system"]["details"]["movement"] == "120' / 180' flying"
    assert moths["system"]["details"]["treasure"] == {"type": "C", "table": "C"}
    assert [one["system"].get("damage") for one in moths["items"][:2]] == ["1d3", "2d6kh1"]
    actors = exported(awkward, "roster", "foundry")
    assert json.loads(actors["x.json"])["system"]["ac"] == {"value": 9, "mod": -2}
    tam = json.loads(actors["Tam.json"])["system"]
    assert tam["retainer"] == {"enabled": True, "wage": "5 sp a week"}
    assert (tam["scores"]["str"], tam["exploration"]["sd"]) == ({"value": 10}, 2)
    ilse = json.loads(actors["Ilse.json"])["system"]
    assert ilse["exploration"] == {"ld": 2, "od": 2, "sd": 4, "ft": 1}


def test_the_ledger_adds_up_to_the_roster(sample):
    ledger = json.loads(exported(sample, "ledger", "json"))
    for one in json.loads(exported(sample, "roster", "json")):
        rows = [row for row in ledger if row["who"] == one["name"]]
        for purse in ("recovered_gp", "ordinary_gp"):
            assert sum(row[purse] for row in rows) == pytest.approx(one[purse])


def test_no_secret_is_in_any_players_export(sample):
    sample.do(people.describe, sample.named("Wren"), referee_notes="Wren is a changeling")

    def everything(audience):
        ways = [(what, form) for what, one in EXPORTS.items() for form in one.formats]
        ways = [way for way in ways if way[0] != "key" or audience is Audience.REFEREE]
        alike = ("pdf", "html", "xlsx", "json")  # the same values as md and csv
        return "\n".join(
            as_text(exported(sample, *way, audience)) for way in ways if way[1] not in alike
        )

    secrets = [*SECRETS, r"(?i:loyalty) \d", r"\(secret[):]", "secretly", r"\(truly"]
    referee, players = everything(Audience.REFEREE), everything(Audience.PLAYERS)
    assert sum(bool(re.search(secret, referee)) for secret in secrets) > 20
    assert [found[0] for secret in secrets if (found := re.search(secret, players))] == []


@pytest.mark.parametrize("what", ["party", "next-session"])
def test_a_sheet_for_the_table_prints_on_one_page(run, qapp, sample_file, tmp_path, what):
    assert run("export", sample_file, what, "--for", "referee", "-o", tmp_path / "out.pdf")[0] == 0
    pages = 2 if what == "next-session" else 1  # the story so far follows its sheet
    assert len(re.findall(rb"/Type /Page\b", Path(tmp_path / "out.pdf").read_bytes())) == pages


def test_the_books_contents_give_each_chapters_page(qapp, monkeypatch):
    painted = []
    monkeypatch.setattr(
        printing, "_paint", lambda page, *_, **__: painted.append(page.toPlainText())
    )
    long = [PageBreak(), Chapter("One"), Bullets(["A line"] * 60), PageBreak(), Chapter("Two")]
    printing.to_pdf(Document("Book", "", long, contents=True))
    assert re.findall(r"(One|Two)\W+(\d)", painted[0]) == [("One", "2"), ("Two", "4")]


def test_a_short_table_is_never_parted_from_its_heading_or_split(qapp, monkeypatch):
    def pages(page, *_, **__):
        found.add(tuple(printing._place(page.find(one).block())[0] for one in ("XP", "Last")))

    found, table = set(), Figures(["Who"], [["Someone"]] * 7 + [["Last"]])
    monkeypatch.setattr(printing, "_paint", pages)
    for lines in range(20, 40, 2):
        printing.to_pdf(Document("Report", "", [Bullets(["A"] * lines), Heading("XP"), table]))
    assert found == {(0, 0), (1, 1)}


def test_an_empty_campaign_exports_everything_but_sheets_and_keys(table):
    for what, export in EXPORTS.items():
        for form in export.formats if what not in ("sheets", "key") else ():
            assert exported(table, what, form) or (what, form) == ("roster", "foundry")
    assert exported(table, "ledger", "csv").startswith("day,date,who")


def test_the_command_names_what_it_cannot_do(run, sample_file):
    one = run("export", sample_file, "sheets", "--format", "md", "--only", "wre")[1]
    assert re.findall("^# .*", one, re.M) == ["# Wren"]
    for arguments, cause in [
        (["ledger", "--format", "pdf"], "csv, xlsx or json"),
        (["book", "--format", "obsidian"], "after -o"),
        (["sheets", "--only", "Zed"], "“Zed” names nothing"),
    ]:
        status, _, error = run("export", sample_file, *arguments)
        assert (status, cause in error) == (2, True)


@pytest.mark.parametrize(
    ("what", "form", "times"),
    [("bestiary", "html", 1), ("bestiary", "foundry", 2), ("book", "html", 2)],
)
def test_the_notes_on_a_monster_or_a_lair_keep_their_formatting(table, what, form, times):
    table.do(add_monster, SWARM, revealed=True)
    table.do(describe_lair, table.do(settle_lair, SWARM), notes=SWARM.notes)
    assert as_text(exported(table, what, form)).count("<strong>Two</strong>") == times


def test_a_foundry_sheet_shows_no_secret_and_notes_changed_there_come_back_so(table):
    swarm = table.ask(bestiary.entry, table.do(add_monster, SWARM))
    actor = table.ask(monster_actor, swarm)
    assert "Or none" not in json.dumps(actor["system"])
    actor["system"]["details"]["biography"] = "<p>Three lines.</p>"
    assert Node(actor).notes("biography") == "Three lines."
