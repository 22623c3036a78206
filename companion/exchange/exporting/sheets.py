"""A monster's sheet, and the pieces that the other handouts share."""

from collections.abc import Iterable, Iterator, Sequence

from companion.campaign.core.reader import Reader
from companion.campaign.party.sheet import Sheet
from companion.campaign.research.spell_books import spell_book
from companion.campaign.treasury import items
from companion.exchange.core.document import (
    Block,
    Bullets,
    Chapter,
    Columns,
    Document,
    Facts,
    Figures,
    PageBreak,
    part,
)
from companion.exchange.core.markup import written
from companion.exchange.monsters.stat_lines import facts, kind_of
from companion.rules.core.calendar import show_date
from companion.rules.core.money import show_gp
from companion.rules.core.reasons import Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count
from companion.rules.gear.tables import show_move
from companion.rules.monsters.reading.stat_line import BOTH_WAYS
from companion.rules.monsters.standard import trait_in_words
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.party.prowess import MATRIX_COLUMNS, SAVE_NAMES, AttackRow


def dateline(reader: Reader) -> str:
    """The campaign and today's date, for under a title."""
    today = [reader.info.name, show_date(reader.now, reader.rules)]
    return " · ".join(today + (["referee's copy"] if reader.for_referee else []))


def calling(who: Sheet) -> str:
    """Someone's race, class and level. Dwarf fighter 3."""
    levels = "/".join(str(standing.level.value) for standing in who.standings)
    return f"{who.calling} {levels}".strip()


def strip(figures: Iterable[tuple[str, object]]) -> Figures:
    """A table of one row. Names over their numbers."""
    pairs = [(name, "–" if number is None else str(number)) for name, number in figures]
    return Figures(
        [name for name, _ in pairs], [[n for _, n in pairs]] if pairs else [], len(pairs)
    )


def _prowess(attack: AttackRow, saves: dict[str, Reasoned], rules: Rulebook) -> list[Block]:
    saving = strip((name.label, saves[name.key].value) for name in rules[SAVE_NAMES])
    hitting = strip((str(ac), attack.needed(ac)) for ac in MATRIX_COLUMNS)
    return [*part("Saving throws", saving), *part("To hit armour class", hitting)]


def both_ways(armour_class: int) -> str:
    """An armour class, descending and ascending."""
    return f"{armour_class} [{BOTH_WAYS - armour_class}]"


def spells(reader: Reader, who: Sheet) -> Figures:
    """A caster's spells. What can be prepared today, against the slots."""
    known = spell_book(reader, who.id)
    rows = [
        [f"Level {level}", f"{slots} a day", ", ".join(known.preparable(level))]
        for level, slots in enumerate(known.caster.slots, 1)
        if slots
    ]
    return Figures(["Spells", "Slots", "To choose from"], rows, words=3)


def gear(reader: Reader, owner: int) -> Iterator[str]:
    """A line for each item that someone owns."""
    for item in items.owned_by(reader, owner):
        details = (
            item.value and show_gp(item.value),
            item.charges is not None and count(item.charges, "charge"),
            item.kept,
            item.true_nature and f"secretly {item.true_nature}",
        )
        said = ", ".join(detail for detail in details if isinstance(detail, str) and detail)
        yield item.label + (said and f" ({said})")


def in_columns(lines: Sequence[str]) -> Columns:
    """A list in two columns."""
    half = (len(lines) + 1) // 2
    return Columns([[Bullets(side)] if side else [] for side in (lines[:half], lines[half:])])


def about(who: Sheet) -> str:
    """The line under a person's name."""
    title = who.standing.title if who.standing else ""
    return " · ".join(filter(None, (calling(who), title, who.player and f"played by {who.player}")))


def traits(block: StatBlock, rules: Rulebook) -> Bullets:
    """A monster's traits, each with its effect."""
    told = ((one.name, trait_in_words(one, block, rules)) for one in block.traits)
    return Bullets([": ".join(filter(None, parts)) for parts in told])


def _numbers(block: StatBlock, rules: Rulebook) -> list[tuple[str, str]]:
    return [
        ("Hit dice", f"{block.hit_dice} ({block.dice(rules).average:,} hp)"),
        ("Armour class", both_ways(block.armour_class)),
        ("Move", show_move(block.move, rules)),
        ("Morale", str(block.morale or "")),
    ]


def monster_sheet(reader: Reader, block: StatBlock) -> Document:
    """A monster's sheet."""
    rules = reader.rules
    blocks = [
        Columns([[Facts(_numbers(block, rules))], [Facts(list(facts(block, rules)))]]),
        *_prowess(block.attack_row(rules), block.saves(rules), rules),
        *part("Traits", traits(block, rules)),
        *part("Referee's notes", written(reader, block.notes), secret=True),
    ]
    return Document(block.name, kind_of(block), blocks)


def chapter(document: Document) -> list[Block]:
    """A document as a chapter of a longer one."""
    return [Chapter(document.title, document.subtitle), *document.blocks]


def bound_together(sheets: Sequence[Document], *, page_each: bool) -> Document:
    """Several sheets as one document."""
    first, *others = sheets
    blocks = list(first.blocks)
    for other in others:
        blocks += [*([PageBreak()] if page_each else []), *chapter(other)]
    return Document(
        first.title, first.subtitle, blocks, dense=first.dense or (bool(others) and not page_each)
    )
