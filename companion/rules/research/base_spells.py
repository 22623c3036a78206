"""Spells to build on: those worked out part by part, and the rest of the lists."""

from dataclasses import dataclass, replace

from companion.refusal import Refusal
from companion.rules.core.declarations import Table
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import quoted
from companion.rules.research.design import AS_BASE, DURATION, Base, Design, Feature, built_on
from companion.rules.research.spells import SPELLS, ListedSpell
from companion.rules.research.steps import TOPIC, SpellLevel


@dataclass(frozen=True, kw_only=True)
class BaseSpell:
    """A row of the base spells table. With no `level`, its parts decide."""

    name: str
    level: SpellLevel | None = None
    effect: str
    built_on: str = ""
    features: str = ""
    duration: str = "standard"
    growing: str = ""
    fixed: str = ""
    description: str = ""


def _check(rules: Rulebook) -> None:
    worked_spells(rules)


BASE_SPELLS = Table(
    "base_spells",
    TOPIC,
    "Base spells",
    BaseSpell,
    ("name",),
    _check,
    help="Features are written “kind: words; kind: words”, and measures with spaces between.",
)


def _features(written: str) -> tuple[Feature, ...]:
    pairs = (part.partition(":") for part in written.split(";") if part.strip())
    return tuple(Feature(kind.strip().lower(), words.strip()) for kind, _, words in pairs)


def _design(row: BaseSpell, above: dict[str, Design]) -> Design:
    if row.built_on and row.built_on not in above:
        raise Refusal(f"{quoted(row.built_on)} must come before what is built on it.")
    design = Design(
        name=row.name,
        effect=row.effect,
        base=built_on(above[row.built_on]).base if row.built_on else None,
        features=_features(row.features),
        duration=row.duration,
        growing=tuple(row.growing.split()),
        fixed=tuple(row.fixed.split()),
        description=row.description,
    )
    return replace(built_on(design, row.level), name=row.name) if row.level else design


def worked_spells(rules: Rulebook) -> dict[str, Design]:
    """The base spells as designs, by name."""
    designs: dict[str, Design] = {}
    for row in rules[BASE_SPELLS]:
        try:
            designs[row.name] = _design(row, designs)
        except Refusal as refusal:
            raise Refusal(f"{BASE_SPELLS.label}, {row.name}: {refusal}") from None
    return designs


def listed_bases(rules: Rulebook) -> dict[str, ListedSpell]:
    """Every listed spell by a name of its own: the second Hold Person is “Hold Person (cleric)”."""
    found: dict[str, ListedSpell] = {}
    for spell in rules[SPELLS]:
        found[f"{spell.name} ({spell.tradition})" if spell.name in found else spell.name] = spell
    return found


def spells_to_build_on(rules: Rulebook) -> list[Design]:
    """Every spell that a design can start from, the worked ones first."""
    designs = worked_spells(rules)
    for name, spell in listed_bases(rules).items():
        figures = {DURATION: spell.duration, "range": spell.range, "damage": spell.damage}
        growing = tuple(key for key, figure in figures.items() if "/level" in figure)
        base = Base(name, spell.level, variables=growing)
        start = Design(name, AS_BASE, base, duration=AS_BASE, description=spell.effect)
        designs.setdefault(name, start)
    return list(designs.values())
