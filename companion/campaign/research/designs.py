"""The referee's own spell designs, and looking a spell up by name."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from pydantic import TypeAdapter

from companion.campaign.core.links import keep_links
from companion.campaign.core.reader import Place, Reader
from companion.campaign.core.search import Findable
from companion.campaign.core.tx import Tx
from companion.campaign.research.casters import same_name
from companion.refusal import Refusal
from companion.rules.core.words import tidy_name, tidy_note
from companion.rules.research.base_spells import worked_spells
from companion.rules.research.design import Design
from companion.rules.research.spells import SPELLS
from companion.rules.research.steps import HIGHEST_LEVEL
from companion.store.research import DESIGNS, SpellDesign

MOST_FEATURES = 20


class KnownSpell(NamedTuple):
    """A spell that the campaign has heard of, whoever owns it."""

    name: str
    level: int
    design: Design | None = None


@cache
def _adapter() -> TypeAdapter[Design]:
    return TypeAdapter(Design)


def to_json(design: Design | None) -> str:
    """A design as it is stored."""
    return _adapter().dump_json(design).decode() if design else ""


@lru_cache(maxsize=1_024)
def from_json(stored: str) -> Design | None:
    """The design that was stored, if any was."""
    return _adapter().validate_json(stored) if stored else None


def designs(reader: Reader) -> dict[int, Design]:
    """The referee's designs, by id."""
    rows = reader.report(DESIGNS)
    return {row_id: design for row_id, stored in rows if (design := from_json(stored))}


def known_spells(reader: Reader, tradition: str) -> list[KnownSpell]:
    """Every spell that a caster of that tradition could research.

    The referee's designs, then that tradition's list.
    """
    worked = worked_spells(reader.rules) if tradition == "magic-user" else {}
    own = [KnownSpell(d.name, d.level, d) for d in designs(reader).values() if not d.is_ritual]
    listed = (spell for spell in reader.rules[SPELLS] if spell.tradition == tradition)
    return own + [KnownSpell(spell.name, spell.level, worked.get(spell.name)) for spell in listed]


def look_up(reader: Reader, name: str, tradition: str) -> KnownSpell | None:
    """The known spell of that name."""
    return next((one for one in known_spells(reader, tradition) if same_name(one.name, name)), None)


def save_design(tx: Tx, design: Design, design_id: int | None = None) -> int:
    """Keep a design, and return its id.

    Projects and spell books keep the design as it was when they took it.
    """
    if len(design.features) > MOST_FEATURES:
        raise Refusal(f"A design can have up to {MOST_FEATURES} features.")
    design = replace(
        design,
        name=tidy_name(design.name, "A spell"),
        description=tidy_note(design.description),
        features=tuple(
            replace(feature, words=tidy_name(feature.words, "A feature", optional=True))
            for feature in design.features
        ),
    )
    if any(same_name(d.name, design.name) for n, d in designs(tx).items() if n != design_id):
        raise Refusal(f"There is already a design called {design.name}.")
    row = tx.get(SpellDesign, design_id) if design_id else tx.add(SpellDesign(design=""))
    if before := from_json(row.design):
        keep_links(tx, before.name, design.name)
    row.design = to_json(design)
    tx.say(f"The design of {design.name} is {'changed' if design_id else 'kept'}")
    return row.id


def discard_design(tx: Tx, design_id: int) -> None:
    """Remove a design."""
    row = tx.get(SpellDesign, design_id)
    tx.say(f"The design of {designs(tx)[design_id].name} is discarded")
    tx.delete(row)


def check_not_ritual(design: Design) -> None:
    """Refuse a design above the highest spell level."""
    if design.is_ritual:
        raise Refusal(f"Above level {HIGHEST_LEVEL} it is a ritual, which research cannot make.")


def find_designs(reader: Reader) -> Iterator[Findable]:
    """Designs, for search."""
    for design_id, design in designs(reader).items():
        place = Place("research", "designer", design_id)
        yield Findable(
            design.name, f"Spell design, level {design.level}", place, design.description
        )
