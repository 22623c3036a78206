"""The ledger as records."""

from companion.campaign.core.reader import Reader
from companion.campaign.treasury import ledger
from companion.exchange.core.records import Records, figure
from companion.rules.core.calendar import DAY, show_date
from companion.rules.core.money import GP, XP

KEYS = ("day", "date", "who", "kind", "what", "recovered_gp", "ordinary_gp", "xp")


def ledger_records(reader: Reader) -> Records:
    """Every row of the ledger.

    The oldest first. Each person's rows add up to their purse and their XP.
    """
    rows = ledger.rows(reader, ledger.LedgerFilter(), descending=False)
    return Records(KEYS, [dict(zip(KEYS, _cells(reader, row), strict=True)) for row in rows])


def _cells(reader: Reader, row: ledger.LedgerRow) -> list[object]:
    line = row.line
    return [
        line.at // DAY + 1,
        show_date(line.at, reader.rules),
        row.who,
        line.event.kind,
        line.words,
        figure(row.recovered, GP),
        figure(row.ordinary, GP),
        figure(row.xp, XP),
    ]
