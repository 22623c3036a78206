"""Who stands and who runs. A retainer checks alone, and a band of foes as one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.retainers.employment import serving
from companion.campaign.retainers.morale import Danger, check_morale, is_hero, morale_of
from companion.campaign.screen.fight import combatants
from companion.campaign.screen.fight.deeds import Deed, log_deed
from companion.campaign.screen.fight.wounds import set_fate
from companion.refusal import Refusal
from companion.rules.combat.settings import FOE_MORALE
from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.core.targets import Target, at_most
from companion.rules.monsters.stat_block import from_json
from companion.rules.retainers.loyalty import Behaviour
from companion.store.screen.fight import Combatant, CombatantFate


@dataclass(frozen=True)
class MoraleCheck:
    """A morale check that could be made.

    `id` is the retainer's combatant, or the band's first. Players get no chance or reasons.
    """

    id: int
    name: str
    foe: bool
    holds: Fraction | None = None
    reasons: str = ""


def _checking(reader: Reader) -> dict[int, list[Combatant]]:
    retainers = {employment.retainer_id for employment in serving(reader)}
    groups: dict[str | int, list[Combatant]] = {}
    for one in filter(combatants.is_standing, reader.rows(Combatant)):
        if combatants.is_foe(one) or one.person_id in retainers:
            groups.setdefault(one.person_id or one.band, []).append(one)
    return {group[0].id: group for group in groups.values()}


def _danger(reader: Reader, modifier: int) -> Danger:
    """Any hero still on their feet leads them."""
    party = (one.person_id for one in reader.rows(Combatant) if combatants.is_standing(one))
    return Danger(next((who for who in party if who and is_hero(reader, who)), None), modifier)


def _foes_target(reader: Reader, one: Combatant, modifier: int) -> Target:
    block = from_json(one.block)
    score = Reasoned(block.morale or reader.rules[FOE_MORALE], "morale")
    target = at_most("2d6", score, [Modifier(modifier, "for the situation")])
    if block.undead and block.morale is None:
        return replace(target, settled=True, because="The undead know no fear")
    return target


def morale_checks(reader: Reader, modifier: int = 0) -> list[MoraleCheck]:
    """The checks open to retainers and to bands of foes."""
    found, danger = [], _danger(reader, modifier)
    for key, (one, *_) in _checking(reader).items():
        check = MoraleCheck(key, one.band or one.name, combatants.is_foe(one))
        if one.person_id and (morale := morale_of(reader, one.person_id, danger)):
            reasons = ", ".join(map(str, [morale, *morale.modifiers]))
            check = replace(check, holds=1 - morale.odds[Behaviour.FLEES], reasons=reasons)
        elif reader.for_referee:
            target = _foes_target(reader, one, modifier)
            check = replace(check, holds=target.chance, reasons=target.reasons)
        found.append(check)
    return found


def roll_morale_checks(tx: Tx, typed: Mapping[int, int | None], modifier: int = 0) -> None:
    """Check morale for each id, with its real dice or None. Whoever breaks flees."""
    combatants.settled_fight(tx)
    groups, danger = _checking(tx), _danger(tx, modifier)
    if not typed or not groups.keys() >= typed.keys():
        raise Refusal("Choose who checks morale, among those still fighting.")
    for key, dice in typed.items():
        one = groups[key][0]
        if who := one.person_id:
            holds = check_morale(tx, [who], danger, {who: dice})[who] is not Behaviour.FLEES
        else:
            holds, rolls = tx.roll_for(_foes_target(tx, one, modifier), dice)
            log_deed(tx, Deed.STANDS if holds else Deed.BREAKS, one.band, rolls=rolls)
        for runner in [] if holds else groups[key]:
            set_fate(tx, runner.id, CombatantFate.FLED)
    tx.say("Morale is checked")
