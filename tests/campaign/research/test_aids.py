import pytest

from companion.campaign.monsters.captives import captives, take_captive
from companion.campaign.party.people import Recruit
from companion.campaign.party.rolling import roll_hit_points
from companion.campaign.research import grimoires
from companion.campaign.research.aids import add_aid, lose_aid
from companion.campaign.research.offerings import Offering
from companion.campaign.research.opening import enter_spell
from companion.campaign.retainers.hiring import take_on
from companion.campaign.treasury import items
from companion.refusal import Refusal
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.party.hit_dice import HIT_POINTS, HitDice
from companion.rules.party.whereabouts import Status
from companion.rules.research.steps import AIDS
from companion.rules.retainers.terms import Terms
from tests.study import FAIL, WIN, Study, overridden
from tests.table import gp

SALAMANDER, BANDIT = (
    StatBlock("Salamander", HitDice(7), magical=True),
    StatBlock("Bandit", HitDice(1)),
)


@pytest.fixture
def study(table):
    return Study(table, "Ember Lash", 3, cha=16)


def breaks(study, rule, key, *words, **offering):
    had = len(study.bench.aids)
    overridden(study.table, rule, add_aid, study.id, key, Offering(*words, **offering))
    assert len(study.bench.aids) == had + 1


def item(table, name, owner, **more):
    return table.do(lambda tx: items.add_item(tx, name, owner, **more).id)


def belongings(table):
    return [one.label for one in table.ask(items.item_views)]


def held(table):
    return [one.label for one in table.ask(captives)]


def test_reverse_engineering_uses_up_one_item_until_it_is_undone(table, study):
    study.aid("reverse_engineering", item_id=item(table, "Scroll", study.caster, quantity=3))
    assert (belongings(table), study.bench.ready.percent) == (["Scroll × 2"], 20)
    table.campaign.undo()
    assert (belongings(table), study.bench.ready.percent) == (["Scroll × 3"], 0)


def test_another_character_s_item_is_not_the_caster_s_to_use(table, study):
    wand = item(table, "Wand", table.character())
    breaks(study, "Wand is not Quillon's to use up", "reverse_engineering", item_id=wand)


def test_dissection_kills_one_magical_captive(table, study):
    study.aid("dissection", captive_ids=[table.do(take_captive, SALAMANDER, 2)])
    assert held(table) == ["Salamander"]


def test_a_mundane_creature_does_not_serve(table, study):
    breaks(study, "Only a magical", "dissection", captive_ids=[table.do(take_captive, BANDIT)])


def test_a_creature_can_be_bought_for_dissection(table, study):
    study.aid("dissection", "a fire newt", price=gp(300))
    assert table.purse(study.caster) == (0, 99_700)


def test_another_s_book_must_hold_the_spell(table, study):
    vesna = table.character("Vesna", "magic-user")
    breaks(study, "not in Vesna's book", "spell_book", people=[vesna])
    table.campaign.undo()
    table.do(enter_spell, vesna, "Ember Lash", 3)
    study.aid("spell_book", people=[vesna])
    assert study.bench.aids[0].source == "Vesna's book"


def test_a_grimoire_serves_as_another_s_book_and_is_not_used_up(table, study):
    study.aid("spell_book", grimoire_id=table.do(grimoires.add_grimoire, "Ember Lash", 3))
    assert belongings(table) == ["Unread grimoire"]


def test_a_sacrifice_kills_as_many_as_the_price_asks(table, study):
    tam, bandits = study.hire("Tam"), table.do(take_captive, BANDIT, 10)
    study.aid("human_sacrifice", people=[tam], captive_ids=[bandits], strangers=2)
    assert (table.sheet(tam).status, held(table)) == (Status.DEAD, ["Bandit × 5"])


def test_too_few_souls(table, study):
    bandits = table.do(take_captive, BANDIT, 7)
    breaks(study, "needs 8, not 7", "human_sacrifice", captive_ids=[bandits])


def test_self_sacrifice_lowers_the_score_and_binds_the_spell(table, study):
    study.aid("self_sacrifice", ability="con", typed=3)
    study.fund(8_000)
    study.attempt(WIN)
    assert (table.sheet(study.caster).scores["con"], study.book.spells[0].bound) == (7, True)


def test_no_sacrifice_may_risk_a_score_under_three(table):
    study = Study(table, str=6)
    breaks(study, "score under 3", "self_sacrifice", ability="str")
    table.campaign.undo()
    study.aid("self_sacrifice", ability="str", typed=3)
    assert table.sheet(study.caster).scores["str"] == 3


def test_a_sacrificed_die_comes_off_every_later_roll(table, study):
    study.aid("self_sacrifice")
    table.do(roll_hit_points, study.caster)
    assert len(table.lines()[-1].context.rolls[0].faces) == 2


def test_where_hit_points_are_kept_the_die_comes_off_at_once(table, study):
    table.rule(HIT_POINTS, "level")
    table.do(roll_hit_points, study.caster, 12)
    study.aid("self_sacrifice", typed=4)
    assert table.ask(lambda reader: reader.person(study.caster).max_hit_points) == 8


def test_the_last_hit_die_cannot_be_given(table):
    breaks(Study(table, xp=0), "without hit dice", "self_sacrifice")


def test_apprentices_are_the_caster_s_retainers_even_those_who_stay_at_home(study):
    pupils = [study.hire(name, 0, comes_along=name == "Ash") for name in ("Ash", "Bay", "Cob")]
    study.aid("assistance", people=pupils)
    assert study.bench.aids[0].source == "Ash, Bay and Cob"


def test_too_few_apprentices(study):
    ash = study.hire("Ash", 0)
    breaks(study, "Too few apprentices: .* needs 3, not 1", "assistance", people=[ash] * 3)


def test_an_apprentice_must_be_able_and_in_service(table, study):
    pupils = [study.hire("Ash", 0), study.hire("Bay", 0)]
    tam, vesna = study.hire("Tam"), table.character("Vesna", "magic-user")
    breaks(study, "Tam cannot prepare spells of level 1", "assistance", people=[*pupils, tam])
    table.campaign.undo()
    breaks(study, "Vesna is not in Quillon's service", "assistance", people=[*pupils, vesna])


def test_anyone_can_assist_with_a_spell_of_level_two(table):
    study = Study(table, level=2)
    study.aid("assistance", people=[study.hire("Tam"), study.hire("Gorse")])
    assert study.bench.ready.percent == 20


def test_mind_invasion_takes_esp_and_spares_its_subject(table, study):
    rival = table.do(take_captive, BANDIT, name="Morcant")
    breaks(study, "It takes ESP", "mind_invasion", captive_ids=[rival])
    table.campaign.undo()
    table.do(enter_spell, study.caster, "ESP", 2)
    study.aid("mind_invasion", captive_ids=[rival])
    assert held(table) == ["Morcant"]


def test_diabolism_uses_up_the_gift(table, study):
    breaks(study, "without a gift", "diabolism", "Old Soot")
    table.campaign.undo()
    study.aid("diabolism", "Old Soot", item_id=item(table, "Ruby", study.caster), price=gp(66))
    assert (belongings(table), table.purse(study.caster)) == ([], (0, 99_934))


def test_an_aid_twice(study):
    study.aid("library", "the College")
    breaks(study, "An aid counts only once", "library", "the Abbey")


def test_a_lost_aid_returns_only_from_a_new_source(table, study):
    study.fund(8_000)
    study.aid("place_of_power", "the Stones")
    study.attempt(FAIL)
    breaks(study, "only from a new source", "place_of_power", "The stones")
    table.campaign.undo()
    table.do(lose_aid, study.aid("place_of_power", "the hot springs"))
    assert study.bench.aids == ()
    with pytest.raises(Refusal, match="Say which"):
        study.aid("place_of_power", " ")


def test_clerics_have_their_own_list_which_can_be_added_to(table):
    study = Study(table, class_key="cleric")
    pilgrimage = {"key": "pilgrimage", "tradition": "cleric", "label": "Pilgrimage"}
    table.rule(AIDS, [*AIDS.standard(), pilgrimage])
    for key in ("scripture", "secret_rites", "pilgrimage"):
        study.aid(key, "Saint Orm's")
    breaks(study, "is a magic-user's aid", "library", "the College")


def test_an_aid_may_carry_a_fee_which_buys_no_step(table, study):
    before = sum(table.purse(study.caster))
    study.aid("library", "the Heron College", fee=gp(300))
    assert sum(table.purse(study.caster)) == before - 300
    assert (study.bench.ready.gold, study.bench.ready.steps) == (0, 1)
    assert "Quillon spends 300 gp on a fee for the Heron College" in table.chronicle()


@pytest.mark.parametrize(
    ("name", "undead"), [("Mule", False), ("Giant rats", False), ("Wight", True)]
)
def test_beasts_and_the_undead_have_no_souls_to_give(table, study, name, undead):
    lot = table.do(take_captive, StatBlock(name, HitDice(1), undead=undead), 8)
    breaks(study, f"living soul .* {name} is not one", "human_sacrifice", captive_ids=[lot])


def test_a_mule_in_service_is_no_soul_but_its_driver_is(table, study):
    mule, driver = (
        table.do(take_on, Recruit(name), study.caster, Terms(job, 0))
        for name, job in [("Biter", "pack mule"), ("Wolf", "mule driver")]
    )
    breaks(study, "Biter is not one", "human_sacrifice", people=[driver, mule], strangers=6)
