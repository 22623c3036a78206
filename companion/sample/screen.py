"""The sample's fights, its latest rolls and its field of command."""

from companion.campaign.core.tx import Tx
from companion.campaign.monsters.bestiary import find_monster
from companion.campaign.screen import command
from companion.campaign.screen.checks import Circumstances
from companion.campaign.screen.fight import (
    attacks,
    ending,
    moments,
    mustering,
    rounds,
    using,
    wounds,
)
from companion.campaign.screen.fight.attacks import Stroke
from companion.campaign.screen.fight.conditions import is_able
from companion.campaign.screen.fight.mustering import Kit
from companion.campaign.screen.fight.powers import powers
from companion.campaign.screen.rolls import make_check
from companion.rules.combat.resolving import TURN_UNDEAD
from companion.rules.combat.weapons import WEAPONS, Arm
from companion.rules.party.classes import keyed
from companion.rules.screen.command import Rank
from companion.sample.core.evening import Evening, named
from companion.sample.party import CLERIC, FIGHTER, MAGIC_USER, THIEF
from companion.store.screen.fight import Combatant, CombatantFate

_FIELD = (
    ("Reeve Aldous", Rank.LIEUTENANT, 8, 3, False),
    ("Old Pennock", Rank.SERGEANT, 15, -2, False),
    ("Eelmarket militia", Rank.LARGE_GROUP, -5, -6, True),
    ("Gate watch", Rank.TROOPS, 8, 10, True),
    ("Punt slingers", Rank.TROOPS, 21, 1, False),
    ("Causeway picket", Rank.TROOPS, -14, 6, False),
)


def _skirmish(tx: Tx, people: list[int], monster: str, called: str, number: int) -> list[int]:
    """The party wins the initiative and strikes once each. Returns the foes."""
    foe = find_monster(tx, monster)
    assert foe
    party = mustering.add_party(tx, people)
    spear = Kit(Arm(keyed(WEAPONS, "spear", tx.rules)))
    foes = mustering.add_foes(tx, foe.block, number, called, spear)
    rounds.next_round(tx, 5, 2)
    for one, other, shown in zip(party, foes, (19, 7), strict=False):
        if tx.get(Combatant, one).fate is CombatantFate.FIGHTING:
            attacks.attack(tx, one, other, Stroke(typed=shown, typed_damage=6))
        while moments.pending_choice(tx):
            moments.decline(tx)
    return foes


def rout_the_sentries(tx: Tx, evening: Evening) -> None:
    if evening.number == evening.last - 1:
        for foe in _skirmish(tx, evening.party[:3], "Goblin", "Sluice goblin", 4):
            if tx.get(Combatant, foe).fate is CombatantFate.FIGHTING:
                wounds.set_fate(tx, foe, CombatantFate.FLED)
        ending.end_fight(tx)


def raiders_at_the_water_gate(tx: Tx, evening: Evening) -> None:
    """The last evening broke off in mid-fight."""
    if evening.number != evening.last:
        return
    if thief := named(tx, THIEF):
        for key in ("listen", "open_locks", "save poison"):
            make_check(tx, thief, key, Circumstances())
    if fighter := named(tx, FIGHTER):
        leader = command.lead(tx, command.Commander(fighter, feet_above=20, standard=True))
        command.change_post(tx, leader, FIGHTER, in_melee=True, shaken=False)
        for name, rank, x, y, in_melee in _FIELD:
            post_id = command.add_post(tx, rank, name)
            command.move_post(tx, post_id, x, y)
            command.change_post(tx, post_id, name, in_melee=in_melee, shaken=False)
        command.give_order(tx)
        others = filter(None, (named(tx, name) for name in (CLERIC, THIEF, MAGIC_USER)))
        _skirmish(tx, [fighter, *others], "Bandit", "Fen raider", 4)
        _the_dead_come_up(tx)


def _the_dead_come_up(tx: Tx) -> None:
    """The noise draws the undead. A cleric turns the weakest, and a magic-user tries Sleep."""
    for monster, called, number in (("Skeleton", "Weedy bones", 2), ("Ghoul", "Drowned one", 1)):
        entry = find_monster(tx, monster)
        assert entry
        mustering.add_foes(tx, entry.block, number, called, Kit())
    rounds.next_round(tx, 6, 1)
    for one in filter(is_able, tx.rows(Combatant, "person_id IS NOT NULL")):
        for power in powers(tx, one.id):
            if power.name in (TURN_UNDEAD, "Sleep"):
                targets = tuple(using.likely_targets(tx, one.id, power.key))
                using.use_power(tx, one.id, power.key, using.Aim(targets, 7, 2))
                break
