"""A spell on a card, to hand to its caster."""

from itertools import groupby

from companion.campaign.core.reader import Reader
from companion.campaign.research.spell_books import Spell, SpellBook
from companion.exchange.core.document import Block, Bullets, Document, Figures, Prose, part
from companion.exchange.core.markup import written
from companion.rules.core.money import show_gp
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import capitalised, count
from companion.rules.research.design import Design
from companion.rules.research.reach import Reach, reach
from companion.rules.research.steps import attempt_days, step_price

BOUND = "Won by self-sacrifice, and so bound more closely to its maker."


def at_caster_level(level: int) -> str:
    """The title over a spell's figures."""
    return f"At caster level {level}" if level else "Figures"


def _figures(effect: str, measures: list[Reach], caster_level: int) -> list[Block]:
    table = Figures(["Measure", "Comes to", "From"], [[*one] for one in measures], 3)
    return [*part("What it does", Prose(effect)), *part(at_caster_level(caster_level), table)]


def _workings(design: Design) -> list[Block]:
    reasons = [[capitalised(one.why), str(one.amount or "free")] for one in design.parts]
    return part(f"Why level {design.level}", Figures(["Part", "Levels"], reasons))


def in_a_line(spell: Spell, owner: SpellBook, rules: Rulebook) -> str:
    """What a spell does, and its figures for that caster."""
    measures = spell.measures(owner.caster.level, rules)
    figures = " · ".join(f"{one.label} {one.value}" for one in measures)
    return "\n".join(filter(None, (spell.effect, figures)))


def research_terms(level: int, rules: Rulebook) -> str:
    """What a step costs and an attempt takes, in words."""
    days = count(attempt_days(level, rules), "day")
    return f"{show_gp(step_price(level, rules))} a step · {days} an attempt"


def design_card(design: Design, caster_level: int, rules: Rulebook) -> Document:
    """A design as a card."""
    kind = "Ritual" if design.is_ritual else "Spell"
    measures = reach(design, caster_level, rules)
    blocks = _figures(design.description, measures, caster_level) + _workings(design)
    if not design.is_ritual:
        blocks += part("To research", Prose(research_terms(design.level, rules)))
    subtitle = f"{kind} of level {design.level}: {design.gist}"
    return Document(design.name or "An unnamed spell", subtitle, blocks)


def spell_card(reader: Reader, spell: Spell, owner: SpellBook) -> Document:
    """A spell as a card, with its figures for that caster."""
    level = owner.caster.level
    blocks = _figures(spell.effect, spell.measures(level, reader.rules), level)
    blocks += _workings(spell.design) if spell.design and not spell.listed else []
    blocks += part(
        "Where it comes from", Bullets([f"{spell.source}.", *([BOUND] if spell.bound else [])])
    )
    blocks += part("Side effects", written(reader, spell.side_effects))
    return Document(spell.name, f"Spell of level {spell.level} · {owner.caster.name}", blocks)


def whole_book(book: SpellBook, rules: Rulebook) -> Document:
    """Every spell that a caster can prepare, to keep beside the sheet."""
    blocks: list[Block] = []
    for level, spells in groupby(book.spells, lambda spell: spell.level):
        rows = [
            [spell.name, *in_a_line(spell, book, rules).partition("\n")[::2]]
            for spell in spells
            if not spell.hindrance
        ]
        blocks += part(f"Level {level}", Figures(["Spell", "Effect", "Figures"], rows, 3))
    who = book.caster
    return Document(who.name, at_caster_level(who.level) if who.level else "", blocks)
