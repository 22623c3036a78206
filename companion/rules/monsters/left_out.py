"""What a real fight has that the simulated ones lack, worked out from those who fight."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.rules.combat import settings
from companion.rules.combat.effect_table import effects_named
from companion.rules.combat.effects import Creature, Does, Effect, Trigger, Whom
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.effect_odds import is_modelled
from companion.rules.monsters.proving import NO_TACTICS, Contender, Tactics, acting
from companion.rules.monsters.standard import TRAITS


class LeftOut(NamedTuple):
    """Something that is not modelled, and whether it could decide the fight."""

    what: str
    decisive: bool = False


def _unplayed(effects: Sequence[Effect]) -> list[Effect]:
    played = list(acting(effects))
    standing = [one for one in effects if one.when is Trigger.ALWAYS and is_modelled(one)]
    return [one for one in effects if one not in (*played, *standing)]


def _of_one(who: Contender, rules: Rulebook, tactics: Tactics) -> Iterator[LeftOut]:
    effects = who.fighter.effects
    minor = {trait.name for trait in rules[TRAITS] if not trait.combat}
    for effect in _unplayed(effects):
        # A minor trait that is rolled for, such as a dragon's sleep, changes the foe that is met.
        matters = effect.name not in minor or bool(effect.chance) or effect.does is Does.HIT_POINTS
        yield LeftOut(f"“{effect.name}”", matters and effect.when is not Trigger.KILL)
    for spell in who.spells if tactics.spells else ():
        for effect in _unplayed(spell):
            # A listed spell that the table of effects passes over, such as Light, is for no fight.
            peaceful = effect.does is Does.RULING and effect.note
            warlike = bool(effects_named(effect.name, rules)) or not peaceful
            slight = effect.does is Does.BONUS and effect.whom is Whom.SELF
            what = f"“{effect.name}”" if warlike else "spells that are not for fighting"
            yield LeftOut(what, warlike and not slight)
    if who.swarm:
        yield LeftOut("the swarm's splitting", decisive=True)
    for effect in acting(effects):
        if effect.does is Does.DRAIN:
            yield LeftOut("the weakening of those who survive a drain")
        elif effect.note:
            yield LeftOut(f"part of “{effect.name}” ({effect.note.rstrip('.')})")


def _of_the_rules(everyone: Sequence[Contender], rules: Rulebook, tactics: Tactics) -> list[str]:
    undead = any(Creature.UNDEAD in who.fighter.kinds for who in everyone)
    missing = {
        "turning": undead and not tactics.turning,
        "spells": not tactics.spells,
        "morale": not tactics.morale,
        "speed factors": rules[settings.INITIATIVE] != "sides",
        "heroes being passed over as targets": rules[settings.RANDOM_TARGETS],
        "the save against death at 0 hp": rules[settings.AT_ZERO] == "save",
        "parries that cost an attack": rules[settings.PARRIES],
    }
    always = ["items", "surprise", "range", "reloading", "holding at bay"]
    return [what for what, applies in missing.items() if applies] + always


def not_modelled(
    everyone: Sequence[Contender], rules: Rulebook, tactics: Tactics = NO_TACTICS
) -> list[LeftOut]:
    """All that is left out of a fight among these, each thing once."""
    own = [one for who in everyone for one in _of_one(who, rules, tactics)]
    return list(dict.fromkeys([*own, *map(LeftOut, _of_the_rules(everyone, rules, tactics))]))
