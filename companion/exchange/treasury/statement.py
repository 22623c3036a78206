"""Someone's XP statement, as a page and as text to send to their player."""

from companion.campaign.core.reader import Reader
from companion.campaign.party.sheet import Sheet, sheet
from companion.campaign.treasury.statement import XpLine, xp_statements
from companion.exchange.core.document import Block, Document, Figures, Heading
from companion.rules.core.money import Xp, show_gp, show_xp, show_xp_amount
from companion.rules.core.rulebook import Rulebook
from companion.rules.treasury.experience import earns_by_spending


def _figure(xp: Xp) -> str:
    return show_xp_amount(xp).removesuffix(" XP")


def _change(line: XpLine) -> str:
    return ("+" if line.change > 0 else "") + _figure(line.change)


def _standing(who: Sheet, rules: Rulebook) -> str:
    """Where someone stands, and what would take them further."""
    if (standing := who.standing) is None:
        return "No class, and so no XP."
    drained = f" ({who.drained} drained)" if who.drained else ""
    parts = [f"{show_xp(standing.xp)} XP, level {who.level}{drained}."]
    if standing.next_xp is not None:
        parts.append(f"The next level is at {show_xp(standing.next_xp)}.")
    if who.xp_debt:
        parts.append(f"New XP first pays a debt of {show_xp_amount(who.xp_debt)}.")
    if who.purse.recovered and earns_by_spending(rules):
        parts.append(f"{show_gp(who.purse.recovered)} of treasure in hand has yet to earn XP.")
    return " ".join(parts)


def statement_page(reader: Reader, person_id: int) -> Document:
    """The statement as a table."""
    who, statements = sheet(reader, person_id), xp_statements(reader, person_id)
    blocks: list[Block] = []
    for statement in statements:
        rows = [
            [line.day, line.what, line.working, _change(line), _figure(line.total)]
            for line in statement.lines
        ]
        blocks += [Heading(statement.class_label)] if statements[1:] else []
        blocks.append(Figures(["Date", "What", "Working", "XP", "Total"], rows, words=3))
    return Document(f"{who.name}'s XP", _standing(who, reader.rules), blocks)


def statement_text(reader: Reader, person_id: int) -> str:
    """The statement as plain text, a line to each gain."""
    who, statements = sheet(reader, person_id), xp_statements(reader, person_id)
    lines = [f"{who.name}: {_standing(who, reader.rules)}"]
    for statement in statements:
        lines += ["", f"As {statement.class_label.lower()}:"] if statements[1:] else [""]
        for line in statement.lines:
            day, working = line.day and f"{line.day}: ", line.working and f" ({line.working})"
            lines.append(f"{day}{line.what}. {_change(line)} XP{working} → {_figure(line.total)}")
    return "\n".join(lines) + "\n"
