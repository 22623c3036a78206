"""Write out the format that the code now stores: `python -m tests.formats.cut [--fixtures]`.

Run it after any change to what is stored. `docs/architecture.md` has the steps.
"""

import gzip
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.campaign.campaign import Campaign
from companion.resources import resource
from companion.store.core import formats
from tests.formats.answers import COMMANDS, answers_to
from tests.formats.manifest import ddl, manifest

RELEASED = 1  # the latest format that referees have; its files and earlier ones never change
HERE = Path(__file__).parent


def write_manifest(version, sections):
    """One name to a line, so that a diff shows what has changed."""

    def lines(section):
        return ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in section.items())

    parts = (f'"{title}": {{\n{lines(section)}\n}}' for title, section in sections.items())
    (HERE / str(version)).mkdir(exist_ok=True)
    (HERE / f"{version}/manifest.json").write_text("{\n" + ",\n".join(parts) + "\n}\n", "utf-8")


def write_fixtures(version):
    """The last format's campaign of every event, upgraded, with its dump and each answer."""
    folder = HERE / str(version)
    with TemporaryDirectory() as scratch:
        path = Path(shutil.copy(HERE / f"{version - 1}/every-event.campaign", scratch))
        with Campaign.open(path) as campaign:
            campaign.make_ready()
        fixture = Path(shutil.copy(path, folder))

    def answers(commands):
        with TemporaryDirectory() as scratch:
            return answers_to(commands, fixture, Path(scratch))

    recorded = json.dumps({commands: answers(commands) for commands in COMMANDS})
    ((_, dump),) = answers("dump FILE")
    for name, text in (("answers", recorded), ("dump", "".join(dump))):
        (folder / f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def main(arguments):
    version = formats.current()
    if version <= RELEASED:
        sys.exit(f"Format {version} is released. Add a migration to begin format {version + 1}.")
    heading = f"-- Format {version}. Written by tests/formats/cut.py: never edit it.\n"
    resource("formats", f"{version}.sql").write_text(heading + ddl(), "utf-8")
    write_manifest(version, manifest())
    if "--fixtures" in arguments:
        write_fixtures(version)


if __name__ == "__main__":
    main(sys.argv[1:])
