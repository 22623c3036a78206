"""A spell's level follows from what it does, and its measures from who casts it."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field

from companion.refusal import Refusal
from companion.rules.core.declarations import Table
from companion.rules.core.dice import total_of
from companion.rules.core.reasons import Modifier
from companion.rules.core.words import quoted
from companion.rules.research.steps import HIGHEST_LEVEL, TOPIC


class LevelTerm(NamedTuple):
    """Something that adds to a spell's level."""

    label: str
    levels: int


AS_BASE = "base"  # the effect, or the duration, of a listed spell that is built on

# Each kind of effect, with the lowest level that it allows.
EFFECTS = {
    "mind": LevelTerm("Mind, senses or obstacles", 1),
    "movement": LevelTerm("Movement", 2),
    "damage": LevelTerm("Damage", 3),
    "transformation": LevelTerm("Transformation", 4),
    "creation": LevelTerm("Creation", 4),
    "summoning": LevelTerm("Conjuring, summoning or souls", 5),
    "upheaval": LevelTerm("Physical change on a large scale", 6),
    "death": LevelTerm("Death", 6),
    AS_BASE: LevelTerm("That of its base spell", 1),
}
# Each kind of feature, with the levels that it adds.
FEATURES = {
    "effect": LevelTerm("An unnatural effect", 1),
    "restriction": LevelTerm("A restriction lifted or altered", 1),
    "scope": LevelTerm("Wider scope", 1),
    "combat": LevelTerm("Combat ability", 1),
    "control": LevelTerm("Control or autonomy", 1),
    "counter": LevelTerm("Counters one thing, or one spell level", 1),
    "vulnerability": LevelTerm("A narrower vulnerability", 1),
    "condition": LevelTerm("Lasts until a condition is met", 1),
    "level_tied": LevelTerm("Length or area tied to spell level", 1),
    "units": LevelTerm("Larger units", 1),
    "restricted_units": LevelTerm("Larger units, for a new restriction", 0),
    "swap": LevelTerm("A swap within a category", 0),
}


class Duration(NamedTuple):
    """How long a spell lasts. One that `grows` by a turn for each caster level is a variable."""

    label: str
    turns: int
    grows: bool = False
    dice: str = ""


DURATIONS = {
    "instant": Duration("Instant, with a lasting change", 0),
    "brief": Duration("Brief: 2 turns", 2),
    "brief_growing": Duration("Brief: 2 turns, and 1 per caster level", 2, grows=True),
    "standard": Duration("Standard: 6 turns", 6),
    "physical": Duration("Physical: 6 turns, and 1 per caster level", 6, grows=True),
    "combat": Duration("Bearing on combat: 2d6 turns", 0, dice="2d6"),
    AS_BASE: Duration("That of its base spell", 6),
}
DURATION = "duration"


@dataclass(frozen=True)
class Measure:
    """Something about a spell that can be fixed, or grow with its caster."""

    key: str
    label: str
    written: str
    fixed: Annotated[int, Field(ge=1, le=100_000)]
    growing: Annotated[int, Field(ge=1, le=100_000)]
    times_spell_level: bool = False


MEASURES = Table(
    "spell_measures",
    TOPIC,
    "Measures of a spell",
    Measure,
    ("key",),
    help="“Fixed” is per spell level, and “growing” per caster level. # stands for the figure.",
    ruling=True,
    grows=True,
)


@dataclass(frozen=True)
class Feature:
    """One thing that a spell does. Larger units are those of one `measure`."""

    kind: str
    words: str = ""
    measure: str = DURATION

    @property
    def enlarges(self) -> bool:
        return self.kind in ("units", "restricted_units")

    def __str__(self) -> str:
        return self.words or FEATURES[self.kind].label.lower()


@dataclass(frozen=True)
class Base:
    """The spell that another is built on. Its level is given, and pays for all that it has."""

    name: str
    level: int
    features: tuple[Feature, ...] = ()
    variables: tuple[str, ...] = ()
    ancestor: str = ""  # what it was built on in its turn, however far back

    @property
    def origin(self) -> str:
        """The spell that its line began with."""
        return self.ancestor or self.name


@dataclass(frozen=True)
class Design:
    """A spell's design.

    `growing` and `fixed` are keys of measures. Campaigns store designs by these field names.
    """

    name: str = ""
    effect: str = "mind"
    base: Base | None = None
    features: tuple[Feature, ...] = ()
    duration: str = "standard"
    growing: tuple[str, ...] = ()
    fixed: tuple[str, ...] = ()
    description: str = ""

    def __post_init__(self) -> None:
        known = [(self.effect, [*EFFECTS]), (self.duration, [*DURATIONS])]
        for key, terms in known + [(feature.kind, [*FEATURES]) for feature in self.features]:
            if key not in terms:
                raise Refusal(f"{quoted(key)} is not one of: {', '.join(terms)}.")

    @property
    def every_feature(self) -> tuple[Feature, ...]:
        return (self.base.features if self.base else ()) + self.features

    @property
    def condition(self) -> Feature | None:
        """What ends the spell, in place of a count of turns."""
        return next((f for f in reversed(self.every_feature) if f.kind == "condition"), None)

    @property
    def variables(self) -> tuple[str, ...]:
        grows = DURATIONS[self.duration].grows and not self.condition
        return (DURATION,) * grows + self.growing

    @property
    def added_variables(self) -> list[str]:
        return [key for key in self.variables if not (self.base and key in self.base.variables)]

    @property
    def floor(self) -> LevelTerm:
        """The kind of effect that sets its lowest level. A measure of damage makes it damage."""
        kinds = [self.effect, *{"damage"}.intersection(self.growing + self.fixed)]
        return max((EFFECTS[kind] for kind in kinds), key=lambda effect: effect.levels)

    @property
    def _source(self) -> str:
        if not self.base:
            return self.floor.label.lower()
        return "a base spell" if self.base.name == self.name else f"built on {self.base.name}"

    @property
    def parts(self) -> list[Modifier]:
        """All that makes up its level, with what is free shown at 0."""
        parts = [Modifier(self.base.level, self._source)] if self.base else []
        parts += [Modifier(FEATURES[f.kind].levels, str(f)) for f in self.features]
        parts += [Modifier(1, f"{_spoken(key)} by caster level") for key in self.added_variables]
        effect = self.floor
        if (short := effect.levels - sum(part.amount for part in parts)) > 0:
            parts.append(Modifier(short, f"to the lowest level for {effect.label.lower()}"))
        return parts

    @property
    def level(self) -> int:
        return total_of(self.parts)

    @property
    def is_ritual(self) -> bool:
        return self.level > HIGHEST_LEVEL

    @property
    def gist(self) -> str:
        """The design in a few words. damage, with range by caster level."""
        variables = ", ".join(map(_spoken, self.added_variables))
        return self._source + (variables and f", with {variables} by caster level")


def _spoken(key: str) -> str:
    return key.replace("_", " ")


def built_on(design: Design, level: int | None = None) -> Design:
    """A new spell that starts as that one. `level` is given where its parts do not tell it."""
    base = design.base
    # A listed spell's figures can grow with the caster though no measure of its design does.
    variables = (*(base.variables if base and design.effect == AS_BASE else ()), *design.variables)
    level, ancestor = level or design.level, base.origin if base else ""
    return Design(
        effect=design.effect,
        base=Base(design.name, level, design.every_feature, variables, ancestor),
        duration=design.duration,
        growing=design.growing,
        fixed=design.fixed,
        description=design.description,
    )
