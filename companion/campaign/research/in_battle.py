"""The spells that a caster takes into the proving ground."""

from companion.campaign.core.reader import Reader
from companion.campaign.research.casters import caster
from companion.campaign.research.preparing import slots
from companion.rules.combat.effects import Effect
from companion.rules.research.spell_effects import spell_effects


def prepared_effects(reader: Reader, person_id: int) -> tuple[tuple[Effect, ...], ...]:
    """The effects of each spell that someone has prepared and not cast, the highest level first."""
    who = caster(reader, person_id)
    ready = [slot for slot in slots(reader, person_id) if slot.spell and not slot.cast]
    return tuple(
        spell_effects(slot.spell, who.level, reader.rules, who.tradition)
        for slot in sorted(ready, key=lambda slot: -slot.level)
    )
