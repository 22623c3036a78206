import pytest

from companion.campaign.combat import natural_attacks
from companion.campaign.core.reader import Audience
from companion.campaign.monsters import captives, fates
from companion.campaign.monsters.bestiary import bestiary, find_monster
from companion.campaign.monsters.fates import Fee
from companion.campaign.monsters.minions import make_minion
from companion.campaign.monsters.proving import contenders, usual_party
from companion.campaign.party.whereabouts import die
from companion.campaign.retainers.employment import serving
from companion.campaign.treasury import items
from companion.campaign.treasury.estates import settle_estate
from companion.campaign.treasury.sales import sell_item
from companion.refusal import Refusal, RuleBroken
from companion.rules.monsters.captives import CaptiveFate
from companion.rules.monsters.matchup import HitPoints
from companion.store.core.ledger import PARTY
from tests.table import gp


@pytest.fixture
def ysolde(table):
    return table.character(ordinary=1_000)


@pytest.fixture
def take(table, ysolde):
    def take(name="Ogre", number=1, **more):
        block = table.ask(find_monster, name).block
        return table.do(captives.take_captive, block, number, ysolde, **more)

    return take


def labels(table):
    return [one.label for one in table.ask(captives.captives)]


def test_taking_earns_nothing_and_gives_no_numbers_away(table, ysolde, take):
    take(number=3)
    (held,) = table.ask(captives.captives, audience=Audience.PLAYERS)
    assert (held.label, held.block, table.xp(ysolde)) == ("Ogre × 3", None, 0)
    assert table.ask(bestiary, audience=Audience.PLAYERS) == []


def test_only_the_first_sale_brings_recovered_money(table, ysolde, take):
    ogres = take(number=3)
    table.do(fates.sell, ogres, gp(200), 1)
    assert (table.purse(ysolde), labels(table)) == ((200, 1_000), ["Ogre × 2"])
    block = table.ask(captives.captive, ogres).block
    bought = table.do(captives.buy_captive, block, ysolde, gp(200))
    table.do(fates.sell, bought, gp(200))
    assert (table.purse(ysolde), table.xp(ysolde)) == ((0, 1_200), 200)
    with pytest.raises(Refusal, match="no longer held"):
        table.do(fates.sell, bought, gp(200))
    with pytest.raises(Refusal, match="only 2"):
        table.do(fates.sell, ogres, gp(200), 3, allow=True)
    assert table.faults() == []


def test_a_minion_is_a_retainer_that_fights_as_the_monster_did(table, ysolde, take):
    grub = table.do(make_minion, take(number=2), ysolde, "paid", gp(5), "Grub")
    assert table.ask(lambda reader: [(e.retainer_id, e.wage) for e in serving(reader)]) == [
        (grub, gp(5))
    ]
    assert (labels(table), table.ask(usual_party)) == (["Ogre"], [ysolde, grub])
    (ogre,) = table.ask(contenders, [grub])
    assert [attack.damage for attack in ogre.attacks] == ["1d6+2"]
    assert (ogre.fighter.armour_class, ogre.fighter.attack.needed(9)) == (5, 5)
    assert ogre.hit_points == HitPoints(table.sheet(grub).hit_points)


def test_a_minion_keeps_every_attack(table, ysolde, take):
    held = table.ask(bestiary)
    for block in {entry.block.attacks: entry.block for entry in held}.values():
        lot = table.do(captives.take_captive, block)
        minion = table.do(make_minion, lot, ysolde, "charmed", allow=True)
        kept = natural_attacks(table.sheet(minion))
        assert [(a.count, a.damage) for a in kept] == [(a.count, a.damage) for a in block.attacks]
        table.campaign.undo()


@pytest.mark.parametrize(("fee", "days"), [(0, 56), (100, 28)])
def test_training_takes_two_weeks_a_die_or_half_with_a_trainer(table, ysolde, take, fee, days):
    ogre = take()
    table.do(fates.make_mount, ogre, ysolde, "trained", Fee(ysolde, gp(fee)) if fee else None)
    assert table.purse(ysolde) == (0, 1_000 - fee)
    table.days(days - 1)
    assert table.ask(captives.captive, ogre).ready_at is not None
    table.days(1)
    assert table.chronicle().count("Ogre, trained, will now carry Ysolde") == 1
    assert table.ask(captives.captive, ogre).ready_at is None


def test_a_fee_that_cannot_be_paid_changes_nothing(table, ysolde, take):
    ogres, before = take(number=2), table.rows()
    with pytest.raises(Refusal):
        table.do(fates.make_mount, ogres, ysolde, "fed", Fee(ysolde, gp(5_000)))
    assert table.rows() == before


def test_trophies_and_parts_become_items_that_sell_for_recovered_money(table, ysolde, take):
    dead = take("Wyvern", 2, alive=False)
    table.do(fates.stuff, dead, value=gp(300))
    table.do(fates.render, dead, {"poison": gp(90), "oil": None})
    made = table.ask(items.owned_by, ysolde)
    assert [item.name for item in made] == ["Wyvern, stuffed", "Wyvern poison", "Wyvern oil"]
    table.do(sell_item, made[1].id, gp(90))
    assert (labels(table), table.purse(ysolde)) == ([], (90, 1_000))


def test_a_carcass_cannot_serve(table, ysolde, take):
    ogre = take()
    table.do(fates.kill, ogre)
    with pytest.raises(RuleBroken, match="living"):
        table.do(make_minion, ogre, ysolde, "subdued")
    table.do(fates.release, ogre)
    assert table.chronicle()[-1] == "Ogre carcass is thrown away"


def test_the_arena_is_not_legal_everywhere_and_its_takings_are_ordinary(table, ysolde, take):
    ogre = take()
    with pytest.raises(RuleBroken, match="does not allow"):
        table.do(fates.exhibit, ogre, CaptiveFate.GLADIATOR, legal=False)
    table.do(fates.exhibit, ogre, CaptiveFate.GLADIATOR, legal=False, allow=True)
    table.do(fates.collect_takings, ogre, gp(40))
    assert table.purse(ysolde) == (0, 1_040)


def test_kin_remember_a_menagerie(table, take):
    table.do(fates.exhibit, take(), CaptiveFate.MENAGERIE, price=gp(100))
    table.do(fates.sell, take("Orc"), gp(10))
    assert table.ask(fates.exhibited_kinds) == {"Ogre"}


@pytest.mark.parametrize(("heir", "owners"), [(PARTY, ["The party"]), (None, [])])
def test_captives_pass_with_an_estate(table, ysolde, take, heir, owners):
    take()
    table.do(die, ysolde, "eaten")
    table.do(settle_estate, ysolde, heir)
    assert [one.owner for one in table.ask(captives.captives)] == owners


def test_a_minion_keeps_its_traits_in_the_proving_ground(table, ysolde, take):
    troll = table.do(make_minion, take("Troll"), ysolde, "paid", gp(5), "Grub")
    (grub,) = table.ask(contenders, [troll])
    assert [effect.name for effect in grub.fighter.effects] == ["Regenerates"]
