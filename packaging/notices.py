"""The licences of everything that a bundle carries, in one file."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

HERE = Path(__file__).resolve().parent

QT = """Qt and PySide6 are used under the GNU LGPL, version 3, given below. They are unchanged,
and are separate files in the _internal folder (on macOS, in the app's Frameworks folder), which
you may replace with builds of your own. Their source is at https://code.qt.io. The code that Qt
itself includes is covered by Within-Qt.txt, ICU.txt and libwebp.txt, below."""


def _needed(name: str) -> Iterator[Distribution]:
    for needs in map(Requirement, distribution(name).requires or ()):
        if not needs.marker or needs.marker.evaluate({"extra": ""}):
            yield distribution(needs.name)
            yield from _needed(needs.name)


def _libraries() -> Iterator[tuple[str, str]]:
    for name, library in sorted({one.name: one for one in _needed("companion")}.items()):
        files = (f for f in library.files or () if re.match("licen[cs]e|copying", f.name, re.I))
        texts = [file.read_text(encoding="utf-8") for file in files if "dist-info" in str(file)]
        named = library.metadata.get("License-Expression") or library.metadata.get("License", "")
        yield f"{name} {library.version}", "\n\n".join(texts) or f"Licence: {named}"
        if crates := sorted(set(_crates(library))):
            yield f"Compiled into {name}", "\n".join(crates)


def _crates(library: Distribution) -> Iterator[str]:
    """The Rust crates in a library, with their licences and authors, by its own list of them."""
    for file in library.files or ():
        if file.name.endswith(".cyclonedx.json"):
            for crate in json.loads(file.read_text(encoding="utf-8"))["components"]:
                terms = ", ".join(one["expression"] for one in crate.get("licenses", ()))
                yield f"{crate['name']} ({terms}) {crate.get('author', '')}".strip()


def _debian_libraries(bundle: Path) -> Iterator[tuple[str, str]]:
    for library in sorted(bundle.glob("_internal/lib*.so*")) if sys.platform == "linux" else ():
        owner = subprocess.run(["dpkg", "-S", f"*/{library.name}"], capture_output=True, text=True)
        notice = Path("/usr/share/doc", owner.stdout.split(":")[0], "copyright")
        if not library.is_symlink() and notice.is_file():
            yield library.name, notice.read_text(encoding="utf-8")


def write_licences(bundle: Path) -> None:
    """Write our licence and the others' into a folder, covering any system libraries in it."""
    python = (
        Path(home, name)
        for home in (sysconfig.get_path("stdlib"), sys.base_prefix)
        for name in ("LICENSE.txt", "LICENSE_PYTHON.txt")
    )
    files = [
        *sorted(HERE.glob("licences/*")),
        *HERE.parent.glob("resources/*/*LICENSE.txt"),
    ]
    parts = [
        ("Qt", QT),
        *((f"{file.parent.name}/{file.name}", file.read_text(encoding="utf-8")) for file in files),
        ("Python", next(file for file in python if file.is_file()).read_text(encoding="utf-8")),
        *_libraries(),
        *_debian_libraries(bundle),
    ]
    text = "".join(f"{'=' * 78}\n{name}\n{'=' * 78}\n\n{terms}\n\n" for name, terms in parts)
    bundle.mkdir(exist_ok=True)
    shutil.copy(HERE.parent / "LICENSE", bundle / "LICENSE.txt")
    (bundle / "THIRD-PARTY-LICENCES.txt").write_text(text, encoding="utf-8")
