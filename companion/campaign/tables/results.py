"""Rolling a campaign's tables, and the results that are kept."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from companion.campaign.core.links import link_key
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.tables.editing import strike_rows
from companion.campaign.tables.library import lookup, table_named
from companion.refusal import Missing, Refusal
from companion.rules.core.calendar import Time
from companion.rules.core.words import count, quoted
from companion.rules.tables.results import Part, Path, from_json, to_json
from companion.rules.tables.rolling import LONGEST_RESULT, Roller
from companion.store.tables import LATEST_RESULTS, RESULT_IDS, KeptResult, OwnTable

MOST_TIMES = 100_000
MOST_LETTERS = 100 * LONGEST_RESULT  # in all the results of one request
MOST_ROLLS = 500_000


@dataclass(frozen=True)
class Result:
    """A kept result: of which table, on what date, and its parts."""

    id: int
    name: str
    at: Time
    parts: Part

    @property
    def text(self) -> str:
        return self.parts.words


def roll_table(tx: Tx, name: str, modifier: int = 0, typed: int | None = None) -> Result:
    """Roll a table, and keep the result. `typed` is what a real die showed."""
    return keep_result(tx, draw(tx, name, modifier, typed))


def draw(tx: Tx, name: str, modifier: int = 0, typed: int | None = None) -> Part:
    """Roll a table without keeping the result. Rows that are drawn once are struck out."""
    roller = Roller(lookup(tx), tx.rng)
    parts = roller.table(table_named(tx, name).name, modifier, typed)
    strike_drawn(tx, roller)
    return parts


def keep_result(tx: Tx, parts: Part) -> Result:
    """Keep a result, with today's date."""
    row = tx.add(KeptResult(name=parts.source, at=tx.now, parts=to_json(parts)))
    tx.say(f"{quoted(row.name)} is rolled", secret=True)
    return Result(row.id, row.name, row.at, parts)


def roll_for_reminder(tx: Tx, name: str, keep: bool) -> str:
    """Roll a table as part of another step, and give the words of the result."""
    parts, said = draw(tx, name), dict(tx.said)
    if keep:
        keep_result(tx, parts)
    tx.said = said
    return parts.words


def roll_again(tx: Tx, result_id: int, path: Path = (), typed: int | None = None) -> Result:
    """Roll one part of a kept result again, or give it what a real die showed."""
    row, roller = tx.get(KeptResult, result_id), Roller(lookup(tx), tx.rng)
    parts = roller.again(from_json(row.parts), path, typed)
    row.parts = to_json(parts)
    strike_drawn(tx, roller)
    tx.say(f"{'Part of ' if path else ''}{quoted(row.name)} is rolled again", secret=True)
    return Result(row.id, row.name, row.at, parts)


def strike_drawn(tx: Tx, roller: Roller) -> None:
    """Strike out the draw-once rows that came up.

    A standard table cannot be changed, so its rows are drawn once only within one result.
    """
    said = dict(tx.said)
    for name, indexes in roller.drawn.items():
        for row in tx.rows(OwnTable, "key = ?", link_key(name)):
            strike_rows(tx, row.id, indexes)
    tx.said = said


def discard_results(tx: Tx, result_ids: Collection[int]) -> None:
    """Throw away some kept results."""
    for result_id in dict.fromkeys(result_ids):
        tx.delete(tx.get(KeptResult, result_id))
    tx.say(f"{count(len(result_ids), 'result is', 'results are')} discarded", secret=True)


def kept_results(reader: Reader, most: int = -1) -> list[Result]:
    """The kept results, newest first: all of them, or only so many. Players have none."""
    rows = reader.secret(reader.report(LATEST_RESULTS, most)) or ()
    return [Result(result_id, name, at, from_json(parts)) for result_id, name, at, parts in rows]


def result_ids(reader: Reader) -> list[int]:
    """The ids of the kept results, newest first."""
    return [result_id for (result_id,) in reader.secret(reader.report(RESULT_IDS)) or ()]


def kept_result(reader: Reader, result_id: int) -> Result:
    """The kept result with that id."""
    if not (row := reader.secret(reader.get(KeptResult, result_id))):
        raise Missing("That is no longer in the campaign.")
    return Result(row.id, row.name, row.at, from_json(row.parts))


def trial_rolls(
    reader: Reader, name: str, times: int, rng: Random, modifier: int = 0
) -> list[Part]:
    """Roll a table so many times, each time afresh, and keep nothing."""
    if not 1 <= times <= MOST_TIMES:
        raise Refusal(f"Roll from 1 to {MOST_TIMES:,} times.")
    find, name = lookup(reader), table_named(reader, name).name
    rolled, letters, rolls = [], 0, 0
    for _ in range(times):
        roller = Roller(find, rng)
        rolled.append(parts := roller.table(name, modifier))
        letters, rolls = letters + len(parts.text), rolls + roller.rolls
        if letters > MOST_LETTERS or rolls > MOST_ROLLS:
            raise Refusal(f"{times:,} results of {quoted(name)} are too much at once.")
    return rolled
