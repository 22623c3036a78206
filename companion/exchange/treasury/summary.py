"""Deposits, strongholds and goals in the summary."""

from collections.abc import Sequence

from companion.campaign.core.reader import Reader
from companion.campaign.journal.sessions import SessionPage, is_latest
from companion.campaign.treasury.deposits import savings, xp_debtors
from companion.campaign.treasury.undertakings import progress, under_way
from companion.exchange.core.document import Block, Bullets, part
from companion.rules.core.money import show_gp, show_xp


def savings_part(reader: Reader, session: SessionPage) -> Sequence[Block]:
    """What everyone is saving for and building, in the latest summary."""
    if not is_latest(reader, session):
        return []
    plans = (progress(reader, row.id) for row in under_way(reader))
    lines = [f"{plan.owner}, {plan.name}: {plan.so_far}." for plan in plans]
    lines += [
        f"{s.owner} has {show_gp(s.amount)} banked toward {s.purpose}." for s in savings(reader)
    ]
    lines += [f"{name} owes {show_xp(owed)} XP." for name, owed in xp_debtors(reader)]
    return part("Saving and building", Bullets(lines))
