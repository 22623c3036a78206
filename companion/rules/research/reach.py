"""What a spell comes to in the hands of one caster, whether it is listed or designed."""

import re
from typing import NamedTuple

from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import count
from companion.rules.party.classes import keyed
from companion.rules.party.prowess import SAVE_NAMES
from companion.rules.research.base_spells import listed_bases, worked_spells
from companion.rules.research.design import AS_BASE, DURATION, DURATIONS, MEASURES, Design, Measure
from companion.rules.research.spells import ListedSpell, at_level

# Each unit beside the next larger. An inch is ten feet.
_TIMES = {" round": " turn", " turn": " hour", " hour": " day"}
_LENGTHS = {" ft": "″", "″": " miles"}


class Reach(NamedTuple):
    """One measure in the hands of one caster."""

    label: str
    value: str
    why: str


def listed_reach(spell: ListedSpell, caster_level: int, rules: Rulebook) -> dict[str, Reach]:
    """The figures that the list gives a spell, by their columns. At level 0, as written."""
    save = spell.save and f"against {keyed(SAVE_NAMES, spell.save, rules).label.lower()}"
    written = {
        DURATION: spell.duration,
        "range": spell.range,
        "area": spell.area,
        "affects": spell.affects,
        "damage": spell.damage,
        "healing": spell.healing,
        "save": ": ".join(filter(None, (save, spell.on_save))),
        "reverse": spell.reverse,
    }
    found = {}
    for key, figure in written.items():
        value = at_level(figure, caster_level) if caster_level else figure
        why = figure if value != figure else "our ruling" if key in spell.rulings.split() else ""
        found[key] = Reach(key.capitalize(), value, why)
    return {key: one for key, one in found.items() if one.value}


def reach(design: Design, caster_level: int, rules: Rulebook) -> list[Reach]:
    """A design's measures: duration and range always, then whichever others it has.

    What its base spell had keeps the base's figure, since each added level pays for something else.
    """
    origin = design.base.origin if design.base else ""
    listed, worked = listed_bases(rules).get(origin), worked_spells(rules).get(origin)
    given = listed_reach(listed, caster_level, rules) if listed else {}
    given = {key: one._replace(why=one.why or f"as {origin}") for key, one in given.items()}

    found = {
        DURATION: _duration(design, caster_level, given.get(DURATION)),
        "range": Reach("Range", "Caster or touch", "no range"),
    }
    if not worked:  # or else its parts say all
        found |= {key: one for key, one in given.items() if key not in (DURATION, "reverse")}
    for measure in rules[MEASURES]:
        key = measure.key
        if key in design.growing:
            found[key] = _growing(measure, design.level, caster_level)
        elif key in design.fixed and worked and key in worked.fixed:
            found[key] = given.get(key) or _fixed(measure, worked.level)._replace(
                why=f"as {origin}"
            )
        elif key in design.fixed:
            found[key] = _fixed(measure, design.level)
    for feature in design.every_feature:
        if feature.enlarges and (one := found.get(feature.measure)):
            larger = in_larger_units(one.value, feature.measure)
            if larger != one.value:
                found[feature.measure] = Reach(one.label, larger, "in larger units")
    return list(found.values())


def in_larger_units(figure: str, measure: str) -> str:
    """The same number of the next unit up. A figure with no unit, or in the largest, stays."""
    units = _TIMES if measure == DURATION else _LENGTHS
    after_a_number = rf"(?<=[\d#])({'|'.join(units)})"
    return re.sub(after_a_number, lambda unit: units[unit[0]], figure)


def _written(measure: Measure, figure: int, why: str) -> Reach:
    return Reach(
        measure.label, measure.written.replace("#", f"{figure:,}"), why.removeprefix("1 × ")
    )


def _fixed(measure: Measure, level: int) -> Reach:
    return _written(measure, measure.fixed * level, f"{measure.fixed} × spell level")


def _growing(measure: Measure, level: int, caster_level: int) -> Reach:
    times, by_level = (level, " × spell level") if measure.times_spell_level else (1, "")
    why = f"{measure.growing}{by_level} × caster level"
    return _written(measure, measure.growing * times * caster_level, why)


def _duration(design: Design, caster_level: int, given: Reach | None) -> Reach:
    duration = DURATIONS[design.duration]
    if condition := design.condition:
        return Reach("Duration", condition.words or "until a condition is met", "a condition")
    if design.duration == AS_BASE and given:
        return given
    if duration.grows:
        turns = count(duration.turns + caster_level, "turn")
        return Reach("Duration", turns, f"{duration.turns} + caster level")
    if length := duration.dice or duration.turns:
        return Reach("Duration", f"{length} turns", "whoever casts it")
    return Reach("Duration", "Instant", "the change lasts")
