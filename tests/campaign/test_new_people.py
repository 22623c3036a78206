"""Starting kits, applicants who fit the job, and minions who stay monsters."""

from dataclasses import replace
from random import Random

import pytest

from companion.campaign.campaign import Campaign
from companion.campaign.combat import fighter_of
from companion.campaign.monsters.bestiary import bestiary
from companion.campaign.monsters.captives import take_captive
from companion.campaign.monsters.minions import make_minion
from companion.campaign.retainers import applicants
from companion.campaign.screen.fight.combatants import as_fighter
from companion.campaign.screen.fight.mustering import add_party
from companion.campaign.treasury.kits import buy_kit
from companion.refusal import Refusal
from companion.rules.core.money import GP
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.standard import fighter_from_block
from companion.rules.party.classes import CLASSES
from companion.rules.retainers.callings import calling_for
from companion.rules.retainers.terms import WAGES
from companion.rules.treasury.kits import KITS, kits_for
from companion.rules.treasury.prices import basket_for
from companion.store.screen.fight import Combatant
from tests.table import Table


@pytest.mark.parametrize("presets", [(), ("bx",), ("pahvelorn",)], ids=str)
def test_each_class_has_a_kit_for_the_least_gold_and_may_use_all_of_its_kits(tmp_path, presets):
    Campaign.create(tmp_path / "kits.campaign", "Kits", *presets).close()
    with Table(tmp_path / "kits.campaign") as table:
        rules = table.campaign.rules
        assert [kit.label for kit in rules[KITS] if not basket_for(kit.wares, rules)] == []
        for one in rules[CLASSES]:
            kits = kits_for(one.key, rules)
            costs = [kit.cost / GP for kit in kits.values()]
            assert (costs[0] <= 30, costs[-1] <= 180) == (True, True), (one.key, costs)
            buyer = table.character(one.label, one.key, ordinary=sum(costs))
            for name in kits:
                table.do(buy_kit, buyer, name)
            assert (table.purse(buyer), table.sheet(buyer).outfit.warnings) == ((0, 0), {})


def test_a_kit_is_worn_and_earns_nothing_from_starting_gold(table):
    ysolde = table.character(ordinary=110, recovered=50)
    table.do(buy_kit, ysolde, "Champion")
    assert (table.sheet(ysolde).armour_class, table.purse(ysolde)) == (2, (50, 14))
    assert table.xp(ysolde) == 0
    with pytest.raises(Refusal, match="no kit called"):
        table.do(buy_kit, ysolde, "Student")


@pytest.mark.parametrize(
    ("wanted", "job", "pay", "race", "class_key", "brings"),
    [
        (
            "a veteran man-at-arms",
            "veteran man-at-arms",
            "10 gp a week",
            "human",
            "fighter",
            "Chain",
        ),
        ("Veteran archers", "Veteran archers", "4 gp a week", "human", "fighter", "Short bow"),
        ("a torch bearer", "torchbearer", "1 gp a week", "human", "", "Torches"),
        ("dwarven heavy foot", "dwarven heavy foot", "4 gp a moon", "dwarf", "", "Chain"),
        ("archer (elf)", "archer", "10 gp a moon", "elf", "", "Short bow"),
        ("light foot (orc)", "light foot (orc)", "1 gp a moon", "human", "", "Spear"),
        ("heavy horsemen", "heavy horseman", "20 gp a moon", "human", "", "Plate"),
        ("a ship captain", "ship captain", "250 gp a moon", "human", "", "Sword"),
        ("a priest", "priest", "8 gp a week", "human", "cleric", "Mace"),
        ("an apprentice", "apprentice", "10 gp a week", "human", "magic-user", "Dagger"),
        ("a halfling wizard", "halfling wizard", "10 gp a week", "halfling", "fighter", "Dagger"),
        ("a falconer", "falconer", "1 gp a week", "human", "", ""),
    ],
)
def test_an_applicant_fits_the_job(wanted, job, pay, race, class_key, brings):
    found = calling_for(wanted, Rulebook(), Random(1))
    assert (found.terms.job, found.terms.pay) == (job, pay)
    assert (found.race_key, found.class_key, brings in found.kit) == (race, class_key, True)


def test_every_soldier_comes_with_the_armour_that_is_listed(table):
    ana = table.character(ordinary=10_000)
    for rate in table.campaign.rules[WAGES]:
        if rate.kit:
            applicant = table.do(applicants.roll_applicant, ana, rate.label)
            offer = applicants.JobOffer(ana, replace(rate.terms, wage=GP))
            who = table.sheet(table.do(applicants.just_hire, applicant, offer, allow=True))
            assert (who.armour_is_typed, bool(who.outfit.weapons)) == (False, True), rate


def test_a_minion_keeps_its_size_and_traits(table):
    rules = table.campaign.rules
    warded = next(
        e.block for e in table.ask(bestiary) if fighter_from_block(e.block, rules).needs_magic
    )
    block = replace(warded, size="2x")
    minion = table.do(make_minion, table.do(take_captive, block), table.character(), "charmed")
    notes = table.sheet(minion).notes
    assert all(words in notes for words in ["12 feet", *(one.name for one in block.traits)])
    (joined,) = table.do(add_party, [minion])
    fighting = table.ask(lambda reader: as_fighter(reader, reader.get(Combatant, joined)))
    for fighter in (table.ask(fighter_of, minion), fighting):
        assert (fighter.height, fighter.needs_magic) == (12, True)
    assert table.faults() == []
