"""A folder of linked notes for Obsidian, with stat blocks for the Fantasy Statblocks plugin."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count

from companion.campaign.core.pictures import pictures_in
from companion.campaign.core.reader import Reader
from companion.campaign.journal import notes, sessions
from companion.campaign.monsters.bestiary import BestiaryEntry
from companion.campaign.party.people import everyone
from companion.campaign.party.sheet import sheet
from companion.campaign.retainers.roster import retainer, retainers_of
from companion.exchange.core.document import Document
from companion.exchange.core.file_names import file_name, file_names
from companion.exchange.core.files import Folder
from companion.exchange.core.markdown import escaped, to_markdown
from companion.exchange.exporting import sheets
from companion.exchange.exporting.book import monsters_met
from companion.exchange.exporting.character_sheet import person_sheet
from companion.exchange.exporting.holdings import holdings
from companion.exchange.exporting.summary import summary
from companion.exchange.monsters.bestiary import block_record
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.stat_block import StatBlock

_PLACES = ("second", "third", "fourth", "fifth")


def _yaml(fields: Mapping[str, object]) -> str:
    """Fields as YAML.

    Each value on one line, so that nothing typed can close the block that holds it.
    """
    import yaml

    return yaml.safe_dump(dict(fields), allow_unicode=True, sort_keys=False, width=10**9)


def _note(page: Document, front: Mapping[str, object], *more: str) -> str:
    return "\n".join([f"---\n{_yaml(front)}---\n", to_markdown(page), *filter(None, more)])


def _links(heading: str, paths: Iterable[str]) -> str:
    links = "".join(f"- [[{path}|{path.rpartition('/')[2]}]]\n" for path in paths)
    return links and f"## {heading}\n\n{links}"


def _paths(folder: str, names: Iterable[str]) -> list[str]:
    return [f"{folder}/{name}" for name in file_names(names)]


def _entries(named: Iterable[tuple[str, str]]) -> list[dict[str, str]]:
    """Traits or actions. The plugin shows only the last of a name, so a repeat is renamed."""
    entries: dict[str, str] = {}
    for name, words in named:
        names = chain(
            [name], (f"{place} {name}" for place in _PLACES), (f"{name} no. {n}" for n in count(6))
        )
        entries[next(one for one in names if one not in entries)] = words
    return [{"name": name, "desc": words} for name, words in entries.items()]


def _statblock(block: StatBlock, rules: Rulebook) -> str:
    """A stat block for the plugin. The plugin reads a `desc` as Markdown."""
    fields = {
        "name": block.name,
        "ac": block.armour_class,
        "hp": block.dice(rules).average,
        "hd": str(block.hit_dice),
        "hit_dice": block.dice(rules).formula,
        "speed": f"{block.move * 10} ft." + (f", fly {block.fly * 10} ft." if block.fly else ""),
        "traits": _entries((one.name, escaped(one.effect)) for one in block.traits),
        "actions": _entries(
            (one.name, (f"{one.count} × " if one.count > 1 else "") + one.damage)
            for one in block.attacks
        ),
    }
    # The plugin passes over the rest, which lets the note be imported as it was.
    shown = {*fields, "move", "fly", "attacks", "notes"}
    fields |= {key: cell for key, cell in block_record(block, rules).items() if key not in shown}
    return f"```statblock\n{_yaml(fields)}```\n"


def monster_notes(reader: Reader, entries: Sequence[BestiaryEntry]) -> dict[str, str]:
    """A note for each monster, by its path."""
    paths = _paths("Monsters", (entry.block.name for entry in entries))
    return {
        f"{path}.md": _note(
            sheets.monster_sheet(reader, entry.block),
            {"statblock": "inline", "name": entry.block.name, "tags": ["monster"]},
            _statblock(entry.block, reader.rules),
        )
        for path, entry in zip(paths, entries, strict=True)
    }


def vault(reader: Reader) -> Folder:
    """The whole campaign as a folder of notes."""
    people = everyone(reader, dead=True)
    person = dict(
        zip((p.id for p in people), _paths("People", (p.name for p in people)), strict=True)
    )
    played = [sessions.session_page(reader, one) for one in reversed(sessions.numbers(reader))]
    session = dict(zip(played, _paths("Sessions", (one.heading for one in played)), strict=True))
    files = {}
    for person_id, path in person.items():
        who, service = sheet(reader, person_id), retainer(reader, person_id)
        files[f"{path}.md"] = _note(
            person_sheet(reader, person_id, to_write_on=False),
            {
                "name": who.name,
                "level": who.level,
                "status": who.status.value,
                "tags": [who.role.value],
            },
            _links("Employer", [person[service.employer_id]] if service else []),
            _links("In service", (person[one.id] for one in retainers_of(reader, person_id))),
            _links("Sessions", (path for one, path in session.items() if person_id in one.people)),
        )
    for one, path in session.items():
        files[f"{path}.md"] = _note(
            summary(reader, one.number),
            {"session": one.number, "date": one.played_on, "tags": ["session"]},
            _links("Who came", (person[person_id] for person_id in one.people)),
        )
    files |= monster_notes(reader, monsters_met(reader))
    held = holdings(reader)
    for path, page in zip(_paths("Holdings", (page.title for page in held)), held, strict=True):
        files[f"{path}.md"] = _note(page, {"name": page.title})
    notebook = notes.notes(reader)
    pictures: dict[str, bytes] = {}
    for path, note in zip(_paths("Notes", (n.title for n in notebook)), notebook, strict=True):
        files[f"{path}.md"] = _notebook_page(note)
        pictures |= pictures_in(reader, f"{note.text} {note.truth or ''}")
    return {
        f"{file_name(reader.info.name)}.md": _index(reader, list(files)),
        **files,
        **{f"Pictures/{name}": data for name, data in pictures.items()},
    }


def _notebook_page(note: notes.NotePage) -> str:
    """A note as it was typed, under front matter from which an import makes it again."""
    ours = {"truth": note.truth, "closed": note.closed, "pinned": note.pinned}
    heard = {} if note.heard_at is None else {"heard_at": note.heard_at}
    front = {
        "name": note.title,
        "type": note.kind.value.lower(),
        "aliases": list(note.aliases),
        "tags": list(note.tags),
        "publish": not note.secret,
        "companion": {key: value for key, value in ours.items() if value} | heard,
    }
    return f"---\n{_yaml(front)}---\n\n{note.text}\n"


def _index(reader: Reader, files: Sequence[str]) -> str:
    folders: dict[str, list[str]] = {}
    for path in files:
        folders.setdefault(path.partition("/")[0], []).append(path.removesuffix(".md"))
    cover = Document(reader.info.name, sheets.dateline(reader), [])
    return _note(cover, {"tags": ["campaign"]}, *(_links(*one) for one in folders.items()))
