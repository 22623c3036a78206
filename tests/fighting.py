"""Short ways to set up a fight and to strike in it."""

from companion.campaign.party.rolling import roll_hit_points
from companion.campaign.screen.fight import attacks, moments, mustering
from companion.campaign.screen.fight.attacks import Stroke
from companion.campaign.screen.fight.mustering import Kit
from companion.campaign.screen.fight.overview import overview
from companion.campaign.treasury.items import add_item
from companion.rules.combat.blows import Manner
from companion.rules.combat.weapons import WEAPONS, Arm
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.party.classes import keyed
from companion.rules.party.hit_dice import read_hit_dice

ORC = StatBlock("Orc", read_hit_dice("1"), armour_class=6, morale=7)


def kit(key):
    return Kit(Arm(keyed(WEAPONS, key, Rulebook())))


def hero(table, *gear, name="Ysolde", **more):
    """Returns the person and their combatant, who has 6 hit points for each die."""
    who = table.character(name, **more)
    for item in gear:
        table.do(add_item, item, who)
    table.do(roll_hit_points, who, 6 * table.sheet(who).hit_dice.pool[0])
    return who, table.do(mustering.add_party, [who])[0]


def foe(table, block=ORC, armed=None, hit_points=6):
    return table.do(mustering.add_foes, block, 1, block.name, armed or Kit(), [hit_points])[0]


def hit(table, who, whom, shown=20, damage=2, manner=Manner.USUAL, **options):
    table.do(attacks.attack, who, whom, Stroke(manner, 0, shown, damage), **options)


def state(table, key):
    return next(one for one in table.ask(overview).order if one.id == key)


def offered(table):
    offer = table.ask(moments.pending_choice)
    return offer and offer.words
