"""The sample's cast, their hoards and their everyday spending."""

from fractions import Fraction

from companion.campaign.core.tx import Tx
from companion.campaign.journal import sessions
from companion.campaign.journal.awards import Award, award_party
from companion.campaign.monsters.foes import FoeReader
from companion.campaign.party.experience import award_xp
from companion.campaign.party.people import Recruit, add_person
from companion.campaign.party.rolling import roll_character
from companion.campaign.party.whereabouts import die
from companion.campaign.treasury import items, purses
from companion.campaign.treasury.hoards import split_hoard
from companion.campaign.treasury.sales import sell_item
from companion.campaign.treasury.shares import Share
from companion.exchange.treasury.hoard import read_hoard
from companion.rules.core.money import GP, XP
from companion.rules.party.classes import ABILITIES
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.experience import Purse
from companion.rules.treasury.upkeep import Living
from companion.sample.core.evening import Evening, in_town
from companion.store.core.ledger import PARTY
from companion.store.party import Role

FIGHTER, MAGIC_USER, CLERIC, THIEF = "Ysolde Marr", "Quillon the Pale", "Brother Odo", "Wren"

_CAST = (
    (FIGHTER, "Ana", "human", {"fighter": 2_300}, (15, 9, 11, 13, 8, 14)),
    (MAGIC_USER, "Cy", "human", {"magic-user": 20_400}, (7, 16, 10, 9, 12, 11)),
    (CLERIC, "Ben", "human", {"cleric": 3_100}, (12, 10, 14, 11, 9, 13)),
    (THIEF, "Dee", "human", {"thief": 600}, (9, 12, 8, 10, 14, 13)),
    ("Hadrik Stonefist", "Eli", "dwarf", {"fighter": 0}, (13, 8, 10, 16, 9, 7)),
    ("Sister Maelis", "Fay", "human", {"cleric": 0}, (11, 10, 13, 12, 9, 15)),
    ("Ilvane", "Gus", "elf", {"magic-user": 0, "fighter": 900}, (12, 14, 9, 8, 13, 10)),
)
_LIVING = {MAGIC_USER: Living.LUXURIOUS, THIEF: Living.SQUALID}
_GEAR = {
    FIGHTER: ("Sword", "Plate mail", "Shield"),
    MAGIC_USER: ("Dagger", "Lantern"),
    CLERIC: ("Mace", "Chain mail", "Shield", "Silver cross"),
    THIEF: ("Dagger", "Sling", "Leather armor", "Rope (50 ft)", "Torches (6)"),
    "Hadrik Stonefist": ("Battle axe", "Chain mail", "Shield"),
    "Sister Maelis": ("Flail", "Chain mail", "Wooden cross"),
    "Ilvane": ("Sword", "Long bow", "Quiver with 20 arrows", "Leather armor"),
}
# By the least gold that they could believably cost.
_EXPENSES = {
    0: (
        "repairs to arms and armour",
        "a guide through the fens",
        "new boots and a fur cloak",
        "a bribe for the gate watch",
        "a physician's visits",
    ),
    150: (
        "a map of doubtful age",
        "a year's rent on a strongroom",
        "a punt with a false bottom",
        "a sage's opinion of the bronze door",
        "a portrait, somewhat improved",
        "silvered arrows, by the gross",
    ),
    600: (
        "a share in the eel weirs",
        "a cousin's dowry",
        "a family tomb, above the flood line",
        "the freedom of the town",
        "a ransom for a captured porter",
        "a diving bell that leaks",
        "a new roof for the almshouse",
    ),
}
_DEATHS = ("drowned in the lock chamber", "a needle in a reliquary", "held the stair too long")


def gather(tx: Tx, evening: Evening) -> None:
    for name, player, race, xp, scores in _CAST:
        living = _LIVING.get(name, Living.STANDARD)
        recruit = Recruit(
            name,
            {class_key: points * XP for class_key, points in xp.items()},
            player,
            race_key=race,
            scores=dict(zip(ABILITIES, scores, strict=True)),
            purse=Purse(ordinary=(600 if living is Living.LUXURIOUS else 60) * GP),
            living=living,
        )
        person_id = add_person(tx, recruit)
        for gear in _GEAR.get(name, ()):
            items.add_item(tx, gear, person_id)


def _is_deadly(evening: Evening) -> bool:
    """Often enough that 500 sessions know a hundred people."""
    return evening.number % 7 == 0 or evening.number % 28 == 24


def lose_someone(tx: Tx, evening: Evening) -> None:
    characters = [p for p in evening.party if tx.person(p).role is Role.CHARACTER]
    if _is_deadly(evening) and len(characters) > 4:
        die(tx, characters[-1], tx.rng.choice(_DEATHS))


def count_the_foes(tx: Tx, evening: Evening) -> None:
    """Monsters earn nothing in this game, but the summary tells of them."""
    if evening.number % 3 == 0:
        award_party(tx, Award(FoeReader(tx).read("9 skeletons and an ochre jelly")), evening.party)


def split_the_hoard(tx: Tx, evening: Evening) -> None:
    weights = {follower.id: follower.share for follower in sessions.followers(tx)}
    alive = (p for p in evening.party if tx.person(p).status is not Status.DEAD)
    shares = [Share(person_id, weights.get(person_id, Fraction(1))) for person_id in alive]
    split_hoard(tx, evening.tale.hoard_name, read_hoard(evening.tale.hoard, tx.rules).finds, shares)
    if evening.number % 12 == 5:
        award_xp(tx, evening.party[3], 100 * XP, "for mapping the whole second level")


def newcomers_and_sales(tx: Tx, evening: Evening) -> None:
    if _is_deadly(evening):
        roll_character(tx, tx.rng.choice(_CAST[4:])[1])
    for item in items.owned_by(tx, PARTY)[:-3]:
        sell_item(tx, item.id, tx.rng.randint(4, 30) * 25 * GP)
    if evening.number % 4 == 0 and (fund := tx.purse(PARTY).total):
        purses.spend_from_fund(tx, fund, "stores, mules and porters", in_town(tx))


def spend_some_of_the_rest(tx: Tx, evening: Evening) -> None:
    """Half of them each time, so that some treasure is always left to spend."""
    taken = set()
    for person_id in in_town(tx)[evening.number % 2 :: 2]:
        gold = tx.purse(person_id).recovered // GP * tx.rng.randint(35, 75) // 1_000 * 10
        fitting = _EXPENSES[max(least for least in _EXPENSES if least <= gold)]
        purpose = tx.rng.choice([one for one in fitting if one not in taken] or fitting)
        if gold:
            taken.add(purpose)
            purses.spend(tx, person_id, gold * GP, purpose)
