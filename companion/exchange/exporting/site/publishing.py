"""Writing the site into a folder, over whatever was published there before."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path

from companion.campaign.core.reader import Audience, Reader
from companion.exchange.core.files import write_file, writing
from companion.exchange.exporting.site.files import site_files
from companion.refusal import Refusal

# Whom the site is for, and then the name of each of our files.
RECORD = "published.txt"
_WAITING = ".publishing"  # the folder for new files, until all are made

# Nothing else is removed, whatever the record has come to say.
_OURS = re.compile(r"[^./\\:][^/\\:]*\.(?:html|css|js|png|jpg|gif|webp)")


def publish(
    reader: Reader, folder: Path, progress: Callable[[int, int], None] = lambda done, of: None
) -> int:
    """Write the site, and return how many pages it has.

    Our earlier files are replaced or removed, and anyone else's are left. Nothing changes until
    every page is made, so `progress` may cancel by raising.
    """
    with writing(folder):
        before = _published(folder, reader.audience)
        is_new = not folder.exists()
        folder.mkdir(exist_ok=True)
        shutil.rmtree(folder / _WAITING, ignore_errors=True)  # left by a power cut
        try:
            names = _replace(reader, folder, before, progress)
        finally:
            shutil.rmtree(folder / _WAITING, ignore_errors=True)
            if is_new and not any(folder.iterdir()):
                folder.rmdir()
    return sum(name.endswith(".html") for name in names)


def _published(folder: Path, audience: Audience) -> set[str]:
    """Our files in a folder. Refuses a folder that is not for this site."""
    if (folder / RECORD).is_file():
        whose, *names = (folder / RECORD).read_text("utf-8", "replace").splitlines() or [""]
        if whose == _heading(Audience.PLAYERS) and audience is Audience.REFEREE:
            raise Refusal(f"{folder} holds the players' site. Give the referee's its own folder.")
        if whose in map(_heading, Audience):
            return set(filter(_OURS.fullmatch, names))
    # Hidden files, such as a repository's, are no sign that it is in use.
    if folder.is_file() or any(folder.glob("[!.]*")):
        raise Refusal(f"{folder} is already in use. Choose a new or empty folder.")
    return set()


def _heading(audience: Audience) -> str:
    return f"Campaign Companion's site for the {audience.value}. Publishing again replaces these:"


def _replace(
    reader: Reader, folder: Path, before: set[str], progress: Callable[[int, int], None]
) -> set[str]:
    names, waiting = set(), folder / _WAITING
    waiting.mkdir()
    for name, content in site_files(reader, progress):
        if name not in before and (folder / name).exists():
            raise Refusal(f"{folder / name} is not ours to replace. Move it, and try again.")
        (waiting / name).write_bytes(content)
        names.add(name)
    # In this order, so that none of our files is ever there without being recorded.
    for name in before - names:
        (folder / name).unlink(missing_ok=True)
    write_file(folder / RECORD, "\n".join([_heading(reader.audience), *sorted(names), ""]))
    for name in names:
        (waiting / name).replace(folder / name)
    return names
