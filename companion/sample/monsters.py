"""The sample's own monsters, their lairs, and what the party drags home."""

from dataclasses import replace

from companion.campaign.core.tx import Tx
from companion.campaign.monsters import bestiary, captives, fates, lairs, settling, sorties
from companion.campaign.monsters.fates import Fee
from companion.campaign.monsters.minions import make_minion
from companion.campaign.retainers.employment import places
from companion.rules.core.money import GP
from companion.rules.monsters.beasts import BeastDesign, build
from companion.rules.monsters.captives import CaptiveFate
from companion.rules.monsters.lairs import Errand, most_sent
from companion.sample.core.evening import Evening, named
from companion.sample.party import FIGHTER, THIEF
from companion.store.monsters import Captive, Lair

EEL, CRAB, NEWT = "Chapel eel", "Mason crab", "Bath newt"
WARREN, FORT = "The toll-keepers' warren", "The Reed Fort"

_BEASTS = (
    (
        BeastDesign(EEL, "half", "swarm", predator=True, traits=("Very sharp teeth", "Swims")),
        "vaults, water",
        "They come to the sound of the chapel bell.",
    ),
    (
        BeastDesign(CRAB, "large", "family", traits=("Shell or plates", "Rending claws", "Swims")),
        "vaults, water",
        "Copies whatever it has seen, in shells.",
    ),
    (
        BeastDesign(
            NEWT, "large", "solitary", True, "supernatural", traits=("Immune to fire", "Glows")
        ),
        "vaults",
        "Sluggish in cold water.",
    ),
    (
        BeastDesign(
            "Sluice haunt", "2x", "solitary", True, "supernatural", traits=("Drains life",)
        ),
        "vaults, third level",
        "It wakes if the pumps stop.",
    ),
    (
        BeastDesign("Bilge midges", "large", swarm=True, flies=True, traits=("Carries disease",)),
        "fens",
        "Smoke keeps them off.",
    ),
)
# By session, over and over: the monster, how many, and whether alive.
_CATCHES = {
    2: ("Goblin", 2, True),
    3: (EEL, 6, False),
    6: (NEWT, 1, False),
    9: ("Basilisk", 1, False),
    10: ("Goblin", 1, True),
    11: (CRAB, 3, True),
    12: ("Hippogriff", 1, True),
}
_CYCLE = 12


def _entry(tx: Tx, name: str) -> bestiary.BestiaryEntry:
    found = bestiary.find_monster(tx, name)
    assert found
    return found


def stock_the_vaults(tx: Tx, evening: Evening) -> None:
    for design, tags, notes in _BEASTS:
        block = replace(build(design, tx.rules).block, notes=notes)
        bestiary.add_monster(tx, block, [tags], design=design.to_json())
    warren = settling.settle_lair(tx, _entry(tx, "Goblin").block, WARREN, last_digits=True, typed=4)
    settling.describe_lair(tx, warren, notes="East of the great drain, behind a wall of buttons.")
    fort = settling.settle_lair(tx, _entry(tx, "Bandit").block, FORT, typed=4)
    hoard = "9,000 gp, 4,000 sp\n14 gems (100 gp each)\nthe abbot's mitre worth 3,000 gp"
    notes = "Two days into the fens. They pay the Red Lantern for word of the party's finds."
    settling.describe_lair(tx, fort, hoard=hoard, notes=notes)
    settling.settle_lair(tx, _entry(tx, "Ghoul").block, "The flooded ossuary")


def meet_monsters(tx: Tx, evening: Evening) -> None:
    turn = (evening.number - 1) % _CYCLE + 1
    if turn in (2, 7, 10):
        (warren,) = tx.rows(Lair, "name = ?", WARREN)
        if warren.strength < 60:
            settling.reinforce(tx, warren.id, 100)
        lairs.take_losses(tx, warren.id, tx.rng.randint(9, 24))
        warren.known = True
    if turn in _CATCHES:
        name, number, alive = _CATCHES[turn]
        met = _entry(tx, name)
        captives.take_captive(tx, met.block, number, alive=alive)
        bestiary.reveal_monster(tx, met.id)


def put_captives_to_use(tx: Tx, evening: Evening) -> None:
    if evening.number % _CYCLE == 1:
        for lot in tx.rows(Captive, "NOT gone"):
            if lot.name in {name for name, _, _ in _CATCHES.values()}:
                fates.sell(tx, lot.id, 80 * GP * lot.number)
    for lot in tx.rows(Captive, "NOT gone AND fate = ?", ""):
        master = named(tx, THIEF) if (lot.name, evening.number) == ("Goblin", 10) else None
        if master and places(tx, master).left:
            make_minion(tx, lot.id, master, "subdued", name="Buttons")
        else:
            _use(tx, lot, evening.number % _CYCLE)


def _use(tx: Tx, lot: Captive, turn: int) -> None:
    if lot.name == "Goblin":
        fates.release(tx, lot.id)
    elif (lot.name, turn) == (EEL, 3):
        fates.render(tx, lot.id, {"oil": 45 * GP}, lot.number)
    elif (lot.name, turn) == (NEWT, 7):
        fates.stuff(tx, lot.id, value=300 * GP)
    elif (lot.name, turn) == ("Basilisk", 9):
        fates.appraise(tx, lot.id, 900 * GP, _fee(tx, THIEF, 10))
    elif (lot.name, turn) == (CRAB, 11):
        fates.exhibit(tx, lot.id, CaptiveFate.MENAGERIE, 2)
    elif (lot.name, turn) == (CRAB, 0):
        fates.exhibit(tx, lot.id, CaptiveFate.GLADIATOR, 1, 240 * GP)
    elif lot.name == "Hippogriff" and (rider := named(tx, FIGHTER)):
        fates.make_mount(tx, lot.id, rider, "trained", _fee(tx, FIGHTER, 60))


def _fee(tx: Tx, payer: str, gold: int) -> Fee | None:
    who = named(tx, payer)
    return Fee(who, gold * GP) if who and tx.purse(who).total >= 2 * gold * GP else None


def stir_the_lairs(tx: Tx, evening: Evening) -> None:
    if evening.number == evening.last:
        (fort,) = tx.rows(Lair, "name = ?", FORT)
        raiders = most_sent(Errand.EXPEDITION, fort.strength, fort.strength) // 2
        sorties.send_out(tx, fort.id, Errand.EXPEDITION, raiders, days=9)
        sorties.send_patrol(tx, fort.id, 2)
