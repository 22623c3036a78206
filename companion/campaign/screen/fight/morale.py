"""Who stands and who runs. A retainer checks alone, and a band of foes as one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.retainers.employment import serving
from companion.campaign.retainers.morale import Danger, check_morale, is_hero, morale_of
from companion.campaign.screen.fight import combatants, conditions
from companion.campaign.screen.fight.deeds import Deed, log_deed
from companion.campaign.screen.fight.wounds import set_fate
from companion.refusal import Refusal
from companion.rules.combat.effects import Stat
from companion.rules.combat.resolving import bonuses
from companion.rules.combat.settings import FOE_MORALE
from companion.rules.core.dice import total_of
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
    needs: str = ""
    due: str = ""  # why it comes up by itself, if it does


def _checking(reader: Reader) -> dict[int, list[Combatant]]:
    retainers = {employment.retainer_id for employment in serving(reader)}
    groups: dict[str | int, list[Combatant]] = {}
    for one in filter(conditions.is_able, combatants.everyone(reader)):
        if combatants.is_foe(one) or one.person_id in retainers:
            groups.setdefault(one.person_id or one.band, []).append(one)
    return {group[0].id: group for group in groups.values()}


_WHY = ("", "at the first death", "with half down")


def _stage(reader: Reader, one: Combatant) -> int:
    """How badly it goes for a band, or for a retainer's party: a place in `_WHY`."""
    side = [
        other
        for other in combatants.everyone(reader)
        if (other.band, combatants.is_foe(other)) == (one.band, combatants.is_foe(one))
    ]
    if 2 * sum(not conditions.is_able(other) for other in side) >= len(side):
        return 2
    return int(any(other.fate is CombatantFate.DEAD for other in side))


def _cheer(reader: Reader, one: Combatant) -> list[Modifier]:
    return list(bonuses(combatants.as_fighter(reader, one), Stat.MORALE))


def _danger(reader: Reader, one: Combatant, modifier: int) -> Danger:
    """Any hero still on their feet leads them."""
    party = (other.person_id for other in combatants.everyone(reader) if conditions.is_able(other))
    modifier += total_of(_cheer(reader, one))
    return Danger(next((who for who in party if who and is_hero(reader, who)), None), modifier)


def _foes_target(reader: Reader, one: Combatant, modifier: int) -> Target:
    block = from_json(one.block)
    score = Reasoned(block.morale or reader.rules[FOE_MORALE], "morale")
    target = at_most("2d6", score, [Modifier(modifier, "for the situation"), *_cheer(reader, one)])
    if block.undead and block.morale is None:
        return replace(target, settled=True, because="The undead know no fear")
    return target


def morale_checks(reader: Reader, modifier: int = 0, *, if_due: bool = False) -> list[MoraleCheck]:
    """The checks open to retainers and to bands of foes, or only those that have come up."""
    found = []
    for key, (one, *_) in _checking(reader).items():
        stage = _stage(reader, one)
        due = _WHY[stage] if stage > one.morale_checked else ""
        if if_due and not due:
            continue
        check = MoraleCheck(key, one.band or one.name, combatants.is_foe(one), due=due)
        who = one.person_id
        if who and (morale := morale_of(reader, who, _danger(reader, one, modifier))):
            reasons = ", ".join(map(str, [morale, *morale.modifiers]))
            check = replace(check, holds=1 - morale.odds[Behaviour.FLEES], reasons=reasons)
        elif reader.for_referee:
            target = _foes_target(reader, one, modifier)
            check = replace(check, holds=target.chance, reasons=target.reasons, needs=str(target))
        found.append(replace(check, due="") if check.holds == 1 else check)
    return [check for check in found if check.due or not if_due]


def roll_morale_checks(tx: Tx, typed: Mapping[int, int | None], modifier: int = 0) -> None:
    """Check morale for each id, with its real dice or None. Whoever breaks flees."""
    combatants.settled_fight(tx)
    groups = _checking(tx)
    if not typed or not groups.keys() >= typed.keys():
        raise Refusal("Choose who checks morale, among those still fighting.")
    for key, dice in typed.items():
        one = groups[key][0]
        _note_checked(tx, groups[key])
        if who := one.person_id:
            danger = _danger(tx, one, modifier)
            holds = check_morale(tx, [who], danger, {who: dice})[who] is not Behaviour.FLEES
        else:
            holds, rolls = tx.roll_for(_foes_target(tx, one, modifier), dice)
            log_deed(tx, Deed.STANDS if holds else Deed.BREAKS, one.band, rolls=rolls)
        for runner in [] if holds else groups[key]:
            set_fate(tx, runner.id, CombatantFate.FLED)
    tx.say("Morale is checked")


def _note_checked(tx: Tx, group: list[Combatant]) -> None:
    stage = _stage(tx, group[0])
    for one in group:
        one.morale_checked = max(one.morale_checked, stage)


def roll_due_for_foes(tx: Tx) -> None:
    """Check the morale of each band for which it has come up."""
    if due := {check.id: None for check in morale_checks(tx, if_due=True) if check.foe}:
        roll_morale_checks(tx, due)


def waive_morale(tx: Tx) -> None:
    """Let the checks that have come up go unrolled."""
    combatants.settled_fight(tx)
    for group in _checking(tx).values():
        _note_checked(tx, group)
    tx.say("Morale is not checked")
