"""Reading, importing and rolling random tables."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from companion.campaign.campaign import Campaign
from companion.campaign.core.reader import Reader
from companion.campaign.tables.results import trial_rolls
from companion.commands.core.command import FILE, JSON, command, option
from companion.exchange.core.existing import Existing
from companion.exchange.core.files import NEXT_PART, read_text
from companion.exchange.tables import booking, recognising
from companion.exchange.tables.recognising import LARGEST_TEXT, Batch
from companion.refusal import Refusal
from companion.rules.core.prose import without_links
from companion.rules.core.words import count, percent, quoted
from companion.rules.tables.model import Fault, Reading

MOST_LISTED = 50  # faults and guesses, after an import
_SUFFIXES = (".txt", ".md", ".json", ".db", ".csv", ".tsv")


def text_of(source: Path, suffixes: Sequence[str] = _SUFFIXES) -> str:
    """A file, or the files of a folder that may hold tables. Hidden folders are passed over."""
    if not source.is_dir():
        return read_text(source, LARGEST_TEXT)
    paths = [
        path
        for path in sorted(source.rglob("*"))
        if path.suffix.lower() in suffixes and path.is_file() and path.stat().st_size
        if not any(part.startswith(".") for part in path.relative_to(source).parts)
    ]
    if sum(path.stat().st_size for path in paths) > LARGEST_TEXT:
        raise Refusal(f"{source.name} holds over {LARGEST_TEXT // 10**6} MB, the most we read.")
    return NEXT_PART.join(read_text(path, LARGEST_TEXT) for path in paths)


@command(option("path", type=Path, metavar="PATH"), JSON)
def read_tables(arguments: Namespace) -> None:
    """Read random tables without importing them: each row's chance, and any faults."""
    batch = recognising.read_tables(text_of(arguments.path), arguments.path.stem)
    # An empty campaign knows the standard tables, which these may roll.
    with TemporaryDirectory() as folder, Campaign.create(Path(folder, "Empty")) as campaign:
        records = campaign.ask(lambda reader: list(_records(batch, reader)))
    if arguments.json:
        print(json.dumps(records, ensure_ascii=False))
    else:
        print("\n\n".join(map(_plain, records)))
    sys.stderr.writelines(f"{remark}\n" for remark in batch.remarks)


def _records(batch: Batch, reader: Reader) -> Iterator[dict[str, Any]]:
    inspector = booking.inspector(reader, batch)
    for reading in batch.readings:
        for table in reading.table.by_column:
            rows = zip(table.rows, table.chances(), strict=True)
            yield {
                "name": table.name,
                "dice": table.dice or None,
                "rows": [{"text": row.text, "chance": float(chance)} for row, chance in rows],
                "faults": [*reading.unread, *map(table.placed, inspector.faults(table))],
                "guesses": list(map(table.placed, reading.guesses)),
                "note": table.note,
            }


def _plain(record: dict[str, Any]) -> str:
    lines = [f"{record['name']} ({record['dice']})" if record["dice"] else record["name"]]
    lines += (f"{percent(row['chance']):>6}  {row['text']}" for row in record["rows"])
    lines += (f"Fault: {words}" for words in record["faults"])
    lines += (f"Guess: {words}" for words in record["guesses"])
    return "\n".join(lines)


def import_tables(batch: Batch, arguments: Namespace) -> None:
    """The part of `import` that books tables. A fault is listed, but only a lost line stops it."""
    with Campaign.open(arguments.file) as campaign:
        if batch.unread and not arguments.skip_bad:
            raise Refusal(f"{batch.unread[0]} With --skip-bad, the other rows come in.")
        same = campaign.ask(lambda reader: booking.namesakes(reader, batch))
        if same and not arguments.existing:
            raise Refusal(
                f"The campaign already has {count(len(same), 'table')} of the same name, such as "
                f"{quoted(same[0])}. Say what to do with --existing update, skip or add."
            )
        standard = campaign.ask(lambda reader: booking.namesakes(reader, batch, own=False))
        faults = campaign.ask(lambda reader: booking.faults_of(reader, batch))
        existing = Existing(arguments.existing or Existing.UPDATE)
        outcome = campaign.perform(lambda tx: booking.book_tables(tx, batch, existing))
    said = [f"{quoted(name)} is now rolled in place of the standard table." for name in standard]
    said += (words for pair in zip(batch.readings, faults, strict=True) for words in _said(*pair))
    if len(said) > MOST_LISTED:
        said[MOST_LISTED:] = [f"And {len(said) - MOST_LISTED:,} more, which `read tables` lists."]
    print(f"{outcome.name()}.", *batch.unread, *batch.remarks, *said, sep="\n")


def _said(reading: Reading, faults: Sequence[Fault]) -> Iterator[str]:
    for one in (*faults, *reading.guesses):
        yield f"{reading.table.name}: {reading.table.placed(one)}"


@command(
    FILE,
    option("table", metavar="TABLE"),
    option("--times", type=int, default=1, metavar="N"),
    option("--seed", type=int, metavar="S"),
    option("--modifier", type=int, default=0, metavar="M", help="added to the table's roll"),
    JSON,
)
def roll(arguments: Namespace) -> None:
    """Roll one of a campaign's tables, or a standard one. Keeps nothing."""
    name, times, rng = arguments.table, arguments.times, Random(arguments.seed)
    with Campaign.open(arguments.file, read_only=True) as campaign:
        rolled = campaign.ask(lambda r: trial_rolls(r, name, times, rng, arguments.modifier))
    texts = [without_links(result.words) for result in rolled]
    print(json.dumps(texts, ensure_ascii=False) if arguments.json else "\n".join(texts))
    faults = dict.fromkeys(fault for result in rolled for fault in result.faults)
    sys.stderr.writelines(f"{fault}\n" for fault in faults)
