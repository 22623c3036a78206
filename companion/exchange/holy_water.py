"""The stock of holy water, in the latest session's summary."""

from collections import Counter

from companion.campaign.core.reader import Reader
from companion.campaign.holy_water.vials import vial_lots
from companion.campaign.journal.sessions import SessionPage, is_latest
from companion.exchange.core.document import Block, Figures, part
from companion.rules.holy_water.rituals import Nature


def vials_part(reader: Reader, session: SessionPage) -> list[Block]:
    """Who carries which vials, in the latest summary."""
    if not is_latest(reader, session):
        return []
    stock: Counter[tuple[str, ...]] = Counter()
    for lot in vial_lots(reader):
        if not lot.lapsed or (lot.truth and lot.truth.nature is Nature.CURSED):
            stock[
                lot.kept, lot.belief, *([lot.truth.nature.capitalize()] if lot.truth else [])
            ] += lot.vials
    headers = ["Carried by", "Believed", *(["Truly (secret)"] if reader.for_referee else [])]
    rows = [[*kind, f"{vials:,}"] for kind, vials in sorted(stock.items())]
    return part("Holy water in hand", Figures([*headers, "Vials"], rows, words=len(headers)))
