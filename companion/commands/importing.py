"""Reading a roster, and importing people or monsters."""

import sys
from argparse import Namespace
from pathlib import Path

from companion.campaign.campaign import Campaign
from companion.campaign.core.events import Overridden
from companion.commands import tables
from companion.commands.core.command import FILE, JSON, command, option, show
from companion.exchange.core.existing import Existing
from companion.exchange.core.files import NEXT_PART, read_text
from companion.exchange.importing import arrivals, booking
from companion.exchange.importing.columns import TableKind
from companion.exchange.importing.notebook import book_vault, notes_already_here
from companion.exchange.importing.recognising import (
    LooksLikeAHoard,
    Unrecognised,
    random_tables_in,
    read_drafts,
)
from companion.exchange.importing.vault import files_in, is_note, read_vault
from companion.exchange.party.roster import Member, member_records
from companion.exchange.tables.recognising import numbered_tables_in, read_tables
from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count

_IN_A_TERMINAL = "name player class level xp xp_percent recovered_gp ordinary_gp living"


_KINDS = {"roster": TableKind.PEOPLE, "monsters": TableKind.MONSTERS}
_AS = (*_KINDS, "tables", "notes")


def _texts(source: Path, kind: TableKind | None) -> list[str]:
    """A file, or a folder's actors, or else its notes: those with a stat block, unless told."""
    if not source.is_dir():
        return [read_text(source)]
    if actors := sorted(source.glob("*.json")):
        return [*map(read_text, actors)]
    found = (path for path in sorted(source.rglob("*.md")) if path.stat().st_size)
    shown = (p for p in found if not any(s.startswith(".") for s in p.relative_to(source).parts))
    return [text for text in map(read_text, shown) if kind or "```statblock" in text]


def _read(
    source: Path, rules: Rulebook, kind: TableKind | None = None
) -> tuple[list[arrivals.Arrival], list[str]]:
    """The rows and the remarks on them."""
    drafts = read_drafts(NEXT_PART.join(_texts(source, kind)), rules, kind=kind)
    rows = arrivals.read_rows(drafts, rules)
    return rows, list(arrivals.remarks(drafts, rows))


@command(option("path", type=Path, metavar="PATH"), JSON)
def read_roster(arguments: Namespace) -> None:
    """Read a roster without importing it."""
    rules = Rulebook()
    rows, remarks = _read(arguments.path, rules)
    arrivals.refuse_faults(rows)
    members = [row.read for row in rows if isinstance(row.read, Member)]
    if not members:
        raise Refusal(f"{arguments.path.name} holds monsters, not a roster.")
    records = member_records(members, rules).rows
    keys = [*_IN_A_TERMINAL.split(), *members[0].recruit.scores]
    show(records if arguments.json else [{k: one[k] for k in keys} for one in records], arguments)
    sys.stderr.writelines(f"{remark}\n" for remark in remarks)


@command(
    FILE,
    option("source", type=Path, metavar="SOURCE"),
    option("--existing", choices=[e.value for e in Existing], help="for names already there"),
    option("--skip-bad", action="store_true", help="book the good rows, and list the rest"),
    option("--as", dest="kind", choices=_AS, help="for a file that could be several things"),
)
def import_(arguments: Namespace) -> None:
    """Add characters, monsters, tables or notes, all or nothing unless bad rows are skipped."""
    if arguments.kind == "notes" or (not arguments.kind and _holds_notes(arguments.source)):
        _import_notes(arguments)
    elif arguments.kind == "tables":
        text = tables.text_of(arguments.source)
        tables.import_tables(read_tables(text, arguments.source.stem), arguments)
    elif arguments.kind:
        _import_rows(arguments)
    else:
        _import_as_it_looks(arguments)


def _import_as_it_looks(arguments: Namespace) -> None:
    text, name = tables.text_of(arguments.source, [".json"]), arguments.source.stem
    if not (batch := random_tables_in(text, name)):
        try:
            return _import_rows(arguments)
        except (Unrecognised, LooksLikeAHoard):
            if not (batch := numbered_tables_in(text, name)):
                raise
    return tables.import_tables(batch, arguments)


def _import_rows(arguments: Namespace) -> None:
    with Campaign.open(arguments.file) as campaign:
        rows, remarks = _read(arguments.source, campaign.rules, _KINDS.get(arguments.kind))
        skipped: list[arrivals.Arrival] = []
        skip = skipped.append if arguments.skip_bad else None
        arrivals.refuse_faults([] if skip else rows)
        same = campaign.ask(lambda reader: booking.namesakes(reader, rows))
        if any(same) and not arguments.existing:
            here = booking.already_here(rows, same)
            raise Refusal(f"{here} Say what to do with --existing update, skip or add.")
        existing = Existing(arguments.existing or Existing.ADD)
        # A roster tells of what is so already, even where our rules would not have allowed it.
        outcome = campaign.perform(
            lambda tx: booking.book_arrivals(tx, rows, existing, skip), allow=True
        )
    allowed = [line.words for line in outcome.lines() if isinstance(line.event, Overridden)]
    print(f"{outcome.name()}.", *remarks, *allowed, *arrivals.left_out(skipped), sep="\n")


def _holds_notes(source: Path) -> bool:
    """Whether it is a folder of Markdown that is not wholly Foundry actors or stat blocks."""
    if not source.is_dir() or any(source.glob("*.json")):
        return False
    texts = (path.read_bytes() for path in files_in(source) if is_note(path))
    return any(b"```statblock" not in text for text in texts if text.strip())


def _check_picture(data: bytes) -> None:
    from companion.ui.core.pictures import decoded  # loads Qt

    decoded(data)


def _import_notes(arguments: Namespace) -> None:
    with Campaign.open(arguments.file) as campaign:
        vault = read_vault(arguments.source, _check_picture)
        if vault.faults and not arguments.skip_bad:
            raise Refusal(f"{vault.faults[0]} With --skip-bad, the other notes come in.")
        same = campaign.ask(lambda reader: notes_already_here(reader, vault))
        if same and not arguments.existing:
            raise Refusal(
                f"The notebook already has {count(same, 'note')} of the same title. "
                "Say what to do with --existing update, skip or add."
            )
        existing = Existing(arguments.existing or Existing.ADD)
        outcome = campaign.perform(lambda tx: book_vault(tx, vault, existing))
    print(f"{outcome.name()}.", *vault.faults, *vault.remarks, sep="\n")
