"""A spell on a card, to hand to its caster."""

from companion.campaign.research.spell_books import Spell, SpellBook
from companion.exchange.core.document import Block, Bullets, Document, Figures, Prose, part
from companion.rules.core.money import show_gp
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count
from companion.rules.research.design import Design, reach
from companion.rules.research.steps import attempt_days, step_price

BOUND = "Won by self-sacrifice, and so bound more closely to its maker."


def _workings(design: Design | None, caster_level: int, rules: Rulebook) -> list[Block]:
    if design is None:
        return []
    rows = [[one.label, one.value, one.why] for one in reach(design, caster_level, rules)]
    reasons = [
        [one.why[:1].upper() + one.why[1:], str(one.amount or "free")] for one in design.parts
    ]
    return [
        *part("What it does", Prose(design.description)),
        *part(f"At caster level {caster_level}", Figures(["Measure", "Comes to", "From"], rows, 3)),
        *part(f"Why level {design.level}", Figures(["Part", "Levels"], reasons)),
    ]


def research_terms(level: int, rules: Rulebook) -> str:
    """What a step costs and an attempt takes, in words."""
    days = count(attempt_days(level, rules), "day")
    return f"{show_gp(step_price(level, rules))} a step · {days} an attempt"


def design_card(design: Design, caster_level: int, rules: Rulebook) -> Document:
    """A design as a card."""
    kind = "Ritual" if design.is_ritual else "Spell"
    blocks = _workings(design, caster_level, rules)
    if not design.is_ritual:
        blocks += part("To research", Prose(research_terms(design.level, rules)))
    subtitle = f"{kind} of level {design.level}: {design.gist}"
    return Document(design.name or "An unnamed spell", subtitle, blocks)


def spell_card(spell: Spell, owner: SpellBook, rules: Rulebook) -> Document:
    """An owned spell as a card."""
    blocks = _workings(spell.design, max(1, owner.caster.level), rules)
    blocks += part(
        "Where it comes from", Bullets([f"{spell.source}.", *([BOUND] if spell.bound else [])])
    )
    blocks += part("Side effects", Prose(spell.side_effects))
    return Document(spell.name, f"Spell of level {spell.level} · {owner.caster.name}", blocks)
