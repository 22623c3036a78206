"""Sheets to print: a character, a retainer or a monster."""

from collections.abc import Iterable, Iterator, Sequence

from companion.campaign.core.reader import Reader
from companion.campaign.party.sheet import Sheet, remarks, sheet
from companion.campaign.research.spell_books import spell_book
from companion.campaign.retainers.roster import Retainer, retainer, retainers_of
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
    Prose,
    part,
)
from companion.exchange.monsters.stat_lines import facts, kind_of
from companion.rules.core.calendar import show_date
from companion.rules.core.money import show_gp, show_xp
from companion.rules.core.reasons import Reasoned
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count, signed
from companion.rules.monsters.reading.stat_line import BOTH_WAYS
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.party.prowess import MATRIX_COLUMNS, SAVE_NAMES, SKILLS, AttackRow
from companion.store.party import Role


def dateline(reader: Reader) -> str:
    """The campaign and today's date, for under a title."""
    today = [reader.info.name, show_date(reader.now, reader.rules)]
    return " · ".join(today + (["referee's copy"] if reader.for_referee else []))


def calling(who: Sheet) -> str:
    """Someone's race, class and level. Dwarf fighter 3."""
    levels = "/".join(str(standing.level.value) for standing in who.standings)
    return f"{who.calling} {levels}".strip()


def _strip(figures: Iterable[tuple[str, object]]) -> Figures:
    """A table of one row. Names over their numbers."""
    pairs = [(name, "–" if number is None else str(number)) for name, number in figures]
    return Figures(
        [name for name, _ in pairs], [[n for _, n in pairs]] if pairs else [], len(pairs)
    )


def _prowess(attack: AttackRow, saves: dict[str, Reasoned], rules: Rulebook) -> Columns:
    saving = _strip((name.label, saves[name.key].value) for name in rules[SAVE_NAMES])
    hitting = _strip((str(ac), attack.needed(ac)) for ac in MATRIX_COLUMNS)
    return Columns([part("Saving throws", saving), part("To hit armour class", hitting)])


def _armour(armour_class: int) -> str:
    return f"{armour_class} [{BOTH_WAYS - armour_class}]"


def _standing(reader: Reader, who: Sheet) -> Iterator[tuple[str, str]]:
    for one in who.standings:
        bonus = f" ({signed(one.xp_percent.value)}%)" if one.xp_percent.value else ""
        ahead = f"; next level at {show_xp(one.next_xp)}" if one.next_xp else ""
        label = f"{one.character_class.label} XP" if who.standings[1:] else "XP"
        yield label, show_xp(one.xp) + bonus + ahead
    yield "XP debt", show_xp(who.xp_debt) * bool(who.xp_debt)
    yield "Recovered", show_gp(who.purse.recovered)
    yield "Ordinary", show_gp(who.purse.ordinary)
    yield "Living", who.living.capitalize() * (who.role is Role.CHARACTER)
    yield "Just now", ", ".join([who.status, *remarks(reader, who.id)])


def _body(who: Sheet) -> Iterator[tuple[str, str]]:
    hurt = f"{who.hit_points} of " if who.hit_points != who.max_hit_points else ""
    yield "Armour class", _armour(who.armour_class)
    yield "Hit dice", str(who.hit_dice)
    yield "Hit points", f"{hurt}{who.max_hit_points}" if who.max_hit_points else "not yet rolled"
    yield "Drained", count(who.drained, "level") * bool(who.drained)
    yield "To every roll", ", ".join(map(str, who.luck))
    yield "Stat line", who.stat_line


def _service(service: Retainer) -> Iterator[tuple[str, str]]:
    yield "Served" if service.ending else "Serves", service.employer
    yield "As", service.terms.post
    yield "Wage", service.terms.pay
    yield "Share", str(service.terms.share) * bool(service.terms.share)
    yield "Owed", show_gp(service.arrears) * bool(service.arrears)
    yield "Adventures", str(service.adventures)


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


def person_blocks(reader: Reader, who: Sheet) -> list[Block]:
    """The body of a person's sheet."""
    service = retainer(reader, who.id) if who.role is Role.RETAINER else None
    scores = _strip((key.upper(), score) for key, score in who.scores.items())
    staff = [f"{one.label}, for {one.terms.pay}" for one in retainers_of(reader, who.id)]
    secrets = service.secrets if service else None
    loyalty = f"{str(secrets.morale).capitalize()}. {secrets.morale.score}." if secrets else ""
    return [
        *([scores] if any(who.scores.values()) else []),
        Columns([[Facts(list(_body(who)))], [Facts(list(_standing(reader, who)))]]),
        _prowess(who.attack, who.saves, reader.rules),
        *part("Thief skills", _strip((SKILLS[k], f"{s.value}%") for k, s in who.skills.items())),
        *part("Turning undead", _strip(pair for pair in who.turning.items() if pair[1] != "N")),
        *part("Magic", spells(reader, who)),
        *part("Service", Facts(list(_service(service)) if service else [])),
        *part("Retainers", Bullets(staff)),
        *part("Gear", in_columns(list(gear(reader, who.id)))),
        *part("Notes", Prose(who.notes)),
        *part("Loyalty", Prose(loyalty), secret=True),
        *part("Referee's notes", Prose(who.referee_notes or ""), secret=True),
    ]


def about(who: Sheet) -> str:
    """The line under a person's name."""
    title = who.standing.title if who.standing else ""
    return " · ".join(filter(None, (calling(who), title, who.player and f"played by {who.player}")))


def person_sheet(reader: Reader, person_id: int) -> Document:
    """A person's sheet."""
    who = sheet(reader, person_id)
    subtitle = f"{about(who)} · {dateline(reader)}"
    return Document(who.name, subtitle, person_blocks(reader, who))


def traits(block: StatBlock) -> Bullets:
    """A monster's traits, each with its effect."""
    return Bullets([": ".join(filter(None, (one.name, one.effect))) for one in block.traits])


def _numbers(block: StatBlock) -> list[tuple[str, str]]:
    return [
        ("Hit dice", f"{block.hit_dice} ({block.usual_hit_points:,} hp)"),
        ("Armour class", _armour(block.armour_class)),
        ("Move", f"{block.move}″"),
        ("Morale", str(block.morale or "")),
    ]


def monster_sheet(block: StatBlock, rules: Rulebook) -> Document:
    """A monster's sheet."""
    blocks = [
        Columns([[Facts(_numbers(block))], [Facts(list(facts(block)))]]),
        _prowess(block.attack_row(rules), block.saves(rules), rules),
        *part("Traits", traits(block)),
        *part("Referee's notes", Prose(block.notes), secret=True),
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
    return Document(first.title, first.subtitle, blocks, dense=bool(others) and not page_each)
