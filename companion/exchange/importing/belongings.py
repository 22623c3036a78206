"""The money, gear, spells and terms of service in a row of a roster."""

import re
from collections.abc import Iterable
from fractions import Fraction

from companion.exchange.importing.cells import Cells
from companion.exchange.importing.columns import bare, bracketed
from companion.exchange.importing.draft import is_blank
from companion.refusal import Refusal
from companion.rules.core.money import COIN, NUMBER, Money, read_amount
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import listing, quoted
from companion.rules.monsters.reading.stat_line import UNARMOURED, read_stat_line
from companion.rules.party.classes import CLASSES, keyed
from companion.rules.research.spells import SPELLS
from companion.rules.retainers.terms import MOST_TROOPS, PayPeriod, Terms
from companion.rules.treasury.experience import Purse
from companion.rules.treasury.hoards import read_weight

MOST_GEAR = 500

Gear = tuple[tuple[str, int], ...]

_PERIODS = {
    PayPeriod.DAY: "day|daily|d",
    PayPeriod.WEEK: "week|weekly|wk|w",
    PayPeriod.MOON: "moon|month|monthly|mo|mth|m",
    PayPeriod.MISSION: "mission|job|adventure|expedition|session|delve",
}
_COUNTED = re.compile(r"(?P<count>[1-9]\d{0,5}) ?(?:[x×] | )(?P<name>(?!ft|feet|foot|days?\b)\D.*)")
_TIMES = re.compile(r"(?P<name>.+) (?:[x×] ?|\()(?P<count>[1-9]\d{0,5})\)?")


def purse(cells: Cells, rules: Rulebook) -> Purse:
    """A row's recovered and ordinary money."""
    return Purse(money(cells, "recovered_gp", rules), money(cells, "ordinary_gp", rules))


def money(cells: Cells, meaning: str, rules: Rulebook) -> Money:
    """All the money in the columns with that meaning."""
    try:
        return sum(_money(*cell, rules) for cell in cells.each(meaning) if not is_blank(cell[1]))
    except Refusal as refusal:
        raise cells.fault(meaning, str(refusal)) from None


def _money(header: str, cell: str, rules: Rulebook) -> Money:
    """The money in a cell. A bare number is of the heading's coin: one in brackets, if any."""
    coins = re.findall(rf"\b{COIN}", f"{bracketed(header)}, {header}", re.IGNORECASE)
    bare_number = coins and re.fullmatch(NUMBER, cell)
    return read_amount(f"{cell} {coins[0]}" if bare_number else cell, rules)


def gear_cell(things: Iterable[tuple[str, int]]) -> str:
    """Gear as one cell. What `gear` reads back."""
    return "".join(f"{number} × {name.replace(';', ',')}; " for name, number in things).strip()


def gear(cells: Cells) -> tuple[Gear, int | None]:
    """The things listed, and the armour class that a column of armour gives."""
    things, worn = [], None
    for header, cell in cells.each("gear"):
        if bare(header) in ("armor", "armour"):
            worn = _worn(cell[:200])
        if re.search(r"\bAC ?-?\d|\d?d\d", cell, re.IGNORECASE) and ";" not in cell:
            cells.keep(header, cell)  # a beast's hide or bite is nothing to carry
            continue
        seam = r"[;\n]" if ";" in cell else r"\n|,(?!\d{3})(?![^()]{0,80}\))| & "
        things += [_thing(part.strip()) for part in re.split(seam, cell) if not is_blank(part)]
    if len(things) > MOST_GEAR:
        raise cells.fault("gear", f"One person can bring up to {MOST_GEAR} things.")
    return tuple(things), worn


def _worn(armour: str) -> int | None:
    """The armour class that some armour gives. Each piece counts, and so does its plus."""
    pieces = re.split(r"[,;&/]| and | with | \+ (?!\d)", re.sub(r"(?i)^AC\b", "", armour))
    plus_last = (re.sub(r"^ *(\+\d) (.*)", r"\2 \1", piece) for piece in pieces)
    each = [read_stat_line(f"AC {piece}").armour_class for piece in plus_last]
    gains = [UNARMOURED - armour_class for armour_class in each if armour_class is not None]
    return UNARMOURED - sum(gains) if gains else None


def _thing(words: str) -> tuple[str, int]:
    counted = _COUNTED.fullmatch(words) or _TIMES.fullmatch(words[:300])
    if marked := re.fullmatch(r"([1-9]\d{0,6}) × (.+)", words):
        return marked[2], int(marked[1])
    return (counted["name"], int(counted["count"])) if counted else (words, 1)


def spells(cells: Cells, classes: Iterable[str], rules: Rulebook) -> tuple[tuple[str, int], ...]:
    """The listed spells that a row names, with their levels. The rest stay in the notes."""
    if not cells.has("spells"):
        return ()
    traditions = {keyed(CLASSES, key, rules).plays_as for key in classes}
    listed = {bare(one.name): one for one in rules[SPELLS] if one.tradition in traditions}
    names = [
        name
        for part in re.split(
            r"[,;/\n]", re.sub(r"\([^()]*\)|[^,;:\n]*:", "", cells.text("spells")[:5_000])
        )
        for name in ([part] if bare(part) in listed else part.split(" and "))
        if bare(name)
    ]
    unknown = [quoted(name) for name in names if bare(name) not in listed]
    if unknown:
        cells.remarks.append(
            f"Not among their class's spells, so kept as a note: {listing(unknown)}."
        )
    if unknown or "(" in cells.text("spells"):
        cells.note("spells")
    found = (listed[key] for key in dict.fromkeys(map(bare, names)) if key in listed)
    return tuple((one.name, one.level) for one in found)


def terms(cells: Cells, employer: str, job_column: str, rules: Rulebook) -> Terms:
    """A row's terms of service.

    With no employer there are none, and what the row says of them goes to the notes.
    """
    if not employer:
        for meaning in dict.fromkeys(("job", job_column, "wage", "share")):
            cells.note(meaning)
        return Terms()
    header = next((header for header, _ in cells.each("wage")), "")
    wage, per = cells.read("wage", lambda cell: _wage(cell, header, rules)) or (0, None)
    if per is None:
        cells.remarks += ["The wage is taken as weekly."] if wage else []
    in_shares = "share" in cells.text("wage").lower()
    return Terms(
        job=cells.text(job_column) if cells.has(job_column) else "",
        wage=wage,
        per=per or PayPeriod.WEEK,
        share=cells.read("wage" if in_shares else "share", _share) or Fraction(),
        troops=cells.whole("troops", range(MOST_TROOPS + 1)) or 0,
    )


def _wage(cell: str, header: str, rules: Rulebook) -> tuple[Money, PayPeriod | None]:
    """A wage and its period. 5 gp a week, or 1sp/day. The heading may give the period."""
    if cell.lower() == "no wage" or re.fullmatch(r"(?i)[\w/.½ ]{0,12}shares?", cell):
        return 0, None
    for period, words in _PERIODS.items():
        form = re.compile(rf"(?: ?/ ?| (?:an? |per |each )?)(?:{words})\b\.?", re.IGNORECASE)
        if form.search(f"{cell} ({header}"):
            return _money(header, form.sub("", cell), rules), period
    return _money(header, cell, rules), None


def _share(cell: str) -> Fraction:
    words = re.sub(r"(?i)\b(?:an?|shares?)\b", "", cell).strip().lower()
    if percent := re.fullmatch(r"(\d{1,3}) ?%", words):
        return Fraction(int(percent[1]), 100)
    if re.fullmatch(r"0[.,]\d\d?", words):
        return Fraction(words.replace(",", "."))
    return read_weight({"half": "1/2", "full": "1", "": "1"}.get(words, words))
