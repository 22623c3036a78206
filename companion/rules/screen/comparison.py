"""Every weapon in one person's hands against one foe, under the rules now on."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from companion.rules.combat import settings
from companion.rules.combat.blows import Blow, blow
from companion.rules.combat.fighters import Fighter
from companion.rules.combat.weapons import WEAPONS, Arm, Gain, Weapon
from companion.rules.core.dice import total_of
from companion.rules.core.rulebook import Rulebook
from companion.rules.screen import initiative

_DAMAGE = {"2d6kh1": "best of two d6", "1d6r1": "d6, a 1 rolled again"}
# The gains that do not say themselves. A name in braces is the key of a number.
_GAINS = {
    Gain.LONG_THROW: "outranges dagger and spear",
    Gain.LONG_SHOT: "outranges anything thrown",
    Gain.RELOADS: "a round to reload",
    Gain.AGAINST_PLATE: "+{against_plate} against plate",
    Gain.SECOND_RANK: "strikes from the second rank",
    Gain.UNWIELDY: "−{unwieldy} from the front rank",
    Gain.CONCEALED: "easily hidden",
    Gain.GRAPPLES: "always hits in a grapple",
    Gain.DISARMS: "+{disarm} to disarm",
    Gain.QUICK_DRAW: "drawn and used at once",
    Gain.RIPOSTES: "one riposte a round",
    Gain.FREE_PARRY: "a free melee parry",
    Gain.CHARGES: "2d6 on a mounted charge",
    Gain.THIEFS_BLADE: "",
}
_NUMBERS = (settings.AGAINST_PLATE, settings.UNWIELDY, settings.DISARM)


def damage_in_words(dice: str) -> str:
    """Damage dice as the referee reads them."""
    return _DAMAGE.get(dice, dice)


def gains_in_words(weapon: Weapon, rules: Rulebook) -> str:
    """What a weapon gains, as the referee reads it."""
    numbers = {number.key: rules[number] for number in _NUMBERS}
    gains = (_GAINS.get(gain, gain).format_map(numbers) for gain in weapon.all_gains)
    return "; ".join(filter(None, (*gains, weapon.ranges_ft and f"{weapon.ranges_ft} ft")))


@dataclass(frozen=True)
class Compared:
    """One weapon's numbers against the foe."""

    arm: Arm
    blow: Blow
    attacks: Fraction  # in a round, on average
    armour_class: int  # of the one who holds it

    @property
    def parried(self) -> Fraction:
        """The share of hits that a free parry turns, if the foe always has it to hand."""
        parry = self.blow.parry
        return parry.save.chance if parry and parry.free else Fraction()

    @cached_property
    def damage_a_round(self) -> Fraction:
        hits = self.attacks * self.blow.to_hit.chance * (1 - self.parried)
        return hits * self.blow.mean_damage


def compare(
    who: Fighter, foe: Fighter, rules: Rulebook, own: tuple[Arm, ...] = ()
) -> list[Compared]:
    """Compare weapons. Their `own` arms and the table's, the deadliest first."""
    found = []
    for arm in dict.fromkeys([*own, *map(Arm, rules[WEAPONS])]):
        armed = replace(who, arm=arm)
        attacks = initiative.actions_a_round(total_of(initiative.delay(armed, rules)), rules)
        if arm.weapon.has(Gain.RELOADS):
            attacks = min(attacks, Fraction(1, 2))
        found.append(Compared(arm, blow(armed, foe, rules), attacks, armed.guard))
    return sorted(found, key=lambda one: -one.damage_a_round)
