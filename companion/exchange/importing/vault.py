"""Reading a folder of Markdown, such as an Obsidian vault, as notes and their pictures."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from companion.campaign.core.links import link_key
from companion.campaign.core.pictures import LARGEST_PICTURE, picture_name
from companion.campaign.journal.notes import NoteDraft, tidy_draft
from companion.exchange.core.files import read_bytes, read_text
from companion.exchange.importing.asides import with_asides_secret
from companion.refusal import Refusal
from companion.rules.core.prose import LINK, PICTURE_SUFFIXES, is_picture
from companion.store.journal.notes import NoteKind

MOST_NOTES = 20_000
MOST_PICTURE_BYTES = 300_000_000

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
# A link or a picture in plain Markdown that names a file rather than an address.
_TO_A_FILE = re.compile(r"(!?)\[([^\[\]\n]*)\]\(<?((?:[^():<>\n]|\([^():<>\n]*\))+)>?\)")
_BLOCK_ID = re.compile(r" \^[A-Za-z0-9-]+$", re.MULTILINE)
_HIGHLIGHT = re.compile(r"(?<![=\w])==([^=\s](?:[^=\n]*[^=\s])?)==(?![=\w])")
_CALLOUT = re.compile(r"(?<=>)( ?)\[!([\w-]+)\][+-]? *(.*)")
_KINDS = {kind.value.lower(): kind for kind in NoteKind}


@dataclass
class Vault:
    """What a folder holds. `faults` are notes that cannot be read; `remarks` are lesser losses."""

    notes: list[NoteDraft] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def files_in(folder: Path) -> Iterator[Path]:
    """The files of a folder and those within it, but none hidden and none that lies outside."""
    top = folder.resolve()
    for within, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(within, name) for name in sorted(names) if not name.startswith("."))
        yield from (
            p
            for p in paths
            if p.is_file() and (not p.is_symlink() or p.resolve().is_relative_to(top))
        )


def is_note(path: Path) -> bool:
    """Whether a file is Markdown."""
    return path.suffix.lower() in (".md", ".markdown")


def read_vault(
    source: Path,
    check_picture: Callable[[bytes], object],
    progress: Callable[[int, int], None] = lambda done, of: None,
) -> Vault:
    """Read a folder of notes, or one note. `check_picture` refuses a picture that is damaged."""
    folder = (source if source.is_dir() else source.parent).resolve()
    files = list(files_in(folder)) if source.exists() else []
    notes = [path for path in files if is_note(path)] if source.is_dir() else [folder / source.name]
    if not notes:
        raise Refusal(f"There are no Markdown files (.md) in {source.name}.")
    if len(notes) > MOST_NOTES:
        raise Refusal(f"Up to {MOST_NOTES:,} notes can be imported at once.")
    reader = _VaultReader(folder, files, check_picture)
    for done, path in enumerate(notes):
        progress(done, len(notes))
        try:
            reader.vault.notes.append(tidy_draft(reader.note(path)))
        except Refusal as refusal:
            reader.vault.faults.append(f"{path.relative_to(folder).as_posix()}: {refusal}")
        if reader.picture_bytes > MOST_PICTURE_BYTES:
            raise Refusal(f"Up to {MOST_PICTURE_BYTES // 10**6} MB of pictures come in at once.")
    return reader.vault


class _VaultReader:
    """Reads each note, and each picture the first time that a note shows it."""

    def __init__(self, top: Path, files: list[Path], check: Callable[[bytes], object]) -> None:
        self.vault, self.picture_bytes = Vault(), 0
        self._top, self._check = top, check
        self._stored_as: dict[Path, str] = {}
        self._named: dict[str, list[Path]] = {}
        for path in files:
            self._named.setdefault(link_key(path.name), []).append(path)

    def note(self, path: Path) -> NoteDraft:
        blank = path.is_file() and path.stat().st_size < 9 and not path.read_bytes().strip()
        text = "" if blank else re.sub(r"\r\n?", "\n", read_text(path))
        front, text = _front_matter(text)
        if front is None:
            self._remark(path, "its properties cannot be read, so it comes in whole, as a secret.")
            front = {}
        ours = front.pop("companion", None)  # what only our own export writes
        title = front.pop("name", "") if isinstance(ours, dict) else ""
        if not isinstance(ours, dict):
            ours, text = {}, _plain(with_asides_secret(text.strip()), path.stem)
        kind = _KINDS.get(str(front.get("type")).lower())
        if kind:
            del front["type"]
        aliases, tags = _listed(front, "aliases", "alias"), _listed(front, "tags", "tag")
        public = str(front.pop("publish", "")).lower() == "true"
        # Other properties may be anything, so they are kept where only the referee reads them.
        rest = "".join(f"{key}: {value}\n" for key, value in front.items() if value)
        text = self._relinked(text.strip(), path)
        heard = str(ours.get("heard_at", ""))
        return NoteDraft(
            title=str(title or path.stem),
            text=f"%%\n{rest.replace('%%', '% %')}%%\n\n{text}" if rest else text,
            secret=not public,
            kind=kind or NoteKind.NOTE,
            tags=[tag.lstrip("#") for tag in tags],
            aliases=aliases,
            truth=self._relinked(str(ours.get("truth", "")), path),
            heard_at=int(heard) if public and re.fullmatch("[0-9]{1,7}", heard) else None,
            closed=ours.get("closed") == "true",
            pinned=ours.get("pinned") == "true",
        )

    def _relinked(self, text: str, note: Path) -> str:
        """The text with its pictures under their stored names, and its links by title."""

        def as_wikilink(link: re.Match[str]) -> str:
            name = unquote(link[3]).strip()
            known = is_note(Path(name.partition("#")[0])) or name.lower().endswith(PICTURE_SUFFIXES)
            return f"{link[1]}[[{name}{link[2] and '|'}{link[2]}]]" if known else link[0]

        def relink(link: re.Match[str]) -> str:
            if is_picture(link):
                return f"![[{self._picture(link['name'], note)}]]"
            name = link["name"].partition("#")[0]
            file = self._find(name if is_note(Path(name)) else f"{name}.md", note)
            by_path = file and link_key(file.stem) != link_key(name)
            return link[0].replace(name, file.stem, 1) if file and by_path else link[0]

        return LINK.sub(relink, _TO_A_FILE.sub(as_wikilink, text))

    def _find(self, name: str, note: Path) -> Path | None:
        """The file that a link names: beside the note, or else wherever its path fits."""
        same = self._named.get(link_key(Path(name).name), [])
        beside = Path(os.path.normpath(note.parent / name))
        ending = link_key(f"/{name.lstrip('/')}")
        fitting = (path for path in same if link_key(path.as_posix()).endswith(ending))
        return beside if beside in same else min(fitting, key=lambda p: len(p.parts), default=None)

    def _picture(self, name: str, note: Path) -> str:
        try:
            if not (file := self._find(name, note)):
                raise Refusal("It is not in the folder.")
            if file not in self._stored_as:
                self._check(data := read_bytes(file, LARGEST_PICTURE))
                self._stored_as[file] = stored = picture_name(data)
                self.vault.pictures[stored] = data
                self.picture_bytes += len(data)
            return self._stored_as[file]
        except Refusal as refusal:
            self._remark(note, f"the picture {name} is left out. {refusal}")
            return name

    def _remark(self, note: Path, words: str) -> None:
        self.vault.remarks.append(f"{note.relative_to(self._top).as_posix()}: {words}")


def _plain(text: str, title: str) -> str:
    """A note without Obsidian's own marks, or a first line that only repeats its title."""
    first, _, rest = text.partition("\n")
    text = rest if link_key(first) == link_key(f"# {title}") else text
    text = _HIGHLIGHT.sub(r"**\1**", _BLOCK_ID.sub("", text))
    return _CALLOUT.sub(lambda one: f"{one[1]}**{one[3].strip() or one[2].capitalize()}**", text)


def _front_matter(text: str) -> tuple[dict[str, Any] | None, str]:
    """A note's properties, each read as text, and the rest of it. None if they cannot be read."""
    import yaml

    if not (found := _FRONT_MATTER.match(text)):
        return {}, text
    try:
        # An alias could make a short file into an endless one.
        if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(found[1])):
            raise yaml.YAMLError
        front = yaml.load(found[1], yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError):
        return None, text
    if not isinstance(front, dict):
        return {}, text
    return {str(key).lower(): value for key, value in front.items()}, text[found.end() :]


def _listed(front: dict[str, Any], *keys: str) -> list[str]:
    """Take a property that is a list, or words parted by commas, out of the front matter."""
    values = (front.pop(key, "") for key in keys)
    lists = (value if isinstance(value, list) else str(value).split(",") for value in values)
    return [str(one).strip() for many in lists for one in many if one]
