import pytest

from companion.campaign.core.due import dues
from companion.campaign.gear.supplies import use_item
from companion.campaign.party.people import set_hit_points
from companion.campaign.party.sheet import remarks
from companion.campaign.party.whereabouts import die
from companion.campaign.research import attempts, opening
from companion.campaign.research.crafting import abandon_crafting, begin_crafting, work_in_hand
from companion.campaign.research.scrolls import add_scroll, scrolls_carried
from companion.campaign.screen.checks import Circumstances, checks_for
from companion.campaign.screen.rolls import make_check
from companion.campaign.treasury import items
from companion.campaign.treasury.outlets import Outlay, spend_on
from companion.refusal import Refusal
from companion.rules.research.crafting import SCRIBING
from tests.study import Study, overridden
from tests.table import gp

SCROLL, HEALING = "Scroll of a spell", "Potion of healing"


@pytest.fixture
def wizard(table):
    wizard = table.character("Quillon", "magic-user", xp=300_000, recovered=20_000)
    table.do(opening.enter_spell, wizard, "Fire Ball", 3)
    return wizard


def owned(table, person_id):
    return [item.label for item in table.ask(items.owned_by, person_id)]


def test_a_scroll_takes_100_gp_and_a_week_for_each_level_and_is_used_up_by_reading(table, wizard):
    table.do(begin_crafting, wizard, SCROLL, "fireball")
    assert (table.purse(wizard)[0], table.xp(wizard)) == (19_700, 300_300)
    assert "Quillon finishes Scroll of Fire Ball" in [due.words for due in table.ask(dues)]
    assert table.ask(remarks, wizard) == ["making Scroll of Fire Ball"]
    table.days(20)
    assert owned(table, wizard) == []
    table.days(1)
    [scroll] = table.ask(scrolls_carried, wizard)
    assert (scroll.spell, scroll.level, table.ask(work_in_hand, wizard)) == ("Fire Ball", 3, [])
    table.do(use_item, scroll.item_id)
    assert "Quillon casts Fire Ball from a scroll" in table.chronicle()
    assert (owned(table, wizard), table.faults()) == ([], [])


@pytest.mark.parametrize(
    ("order", "gold", "days", "item"),
    [
        ([HEALING], 250, 7, HEALING),
        (["Any other potion", "Potion of flying"], 1_000, 28, "Potion of flying"),
        (["Twenty arrows +1"], 1_000, 28, "Arrow +1 × 20"),
        (["Weapon or armour", "Sword +2", 2], 4_000, 112, "Sword +2"),
    ],
)
def test_each_thing_has_its_price_and_time(table, wizard, order, gold, days, item):
    table.do(begin_crafting, wizard, *order)
    assert table.purse(wizard)[0] == 20_000 - gold
    assert table.ask(work_in_hand, wizard)[0].days_left == days
    table.days(days)
    assert owned(table, wizard) == [item]


def test_days_out_do_not_count_and_the_dead_finish_nothing(table, wizard):
    table.do(begin_crafting, wizard, HEALING)
    table.days(2)
    table.session(wizard, days_out=9)
    assert table.ask(work_in_hand, wizard)[0].progress == "5 days left"
    table.do(die, wizard, "a fall")
    table.days(30)
    assert table.ask(work_in_hand, wizard)[0].progress == "paused, 5 days left"


def test_the_setting_lets_anyone_scribe_but_not_brew(table):
    medium = table.character("Vesna", "magic-user", ordinary=900)
    table.do(opening.enter_spell, medium, "Sleep", 1)
    work = overridden(table, "takes level 11", begin_crafting, medium, SCROLL, "Sleep")
    table.do(abandon_crafting, work)
    table.rule(SCRIBING, "any")
    table.do(abandon_crafting, table.do(begin_crafting, medium, SCROLL, "Sleep"))
    overridden(table, "takes level 11", begin_crafting, medium, HEALING)


def test_making_and_research_wait_for_each_other(table):
    study = Study(table, xp=300_000)
    study.fund(2_000)
    work = table.do(begin_crafting, study.caster, HEALING)
    overridden(table, "at work on Potion of healing", attempts.begin_attempt, study.id)
    table.do(abandon_crafting, work)
    overridden(table, "at work on Hush", begin_crafting, study.caster, HEALING)


def test_what_cannot_be_made_is_refused_whatever_the_referee_allows(table, wizard):
    thief = table.character("Wren", "thief", xp=900_000, ordinary=900)
    for who, order, why in [
        (thief, [SCROLL, "Sleep"], "casts no spells"),
        (wizard, [SCROLL, "Sleep"], "cannot prepare Sleep"),
        (wizard, ["Wand", " "], "needs a name"),
        (wizard, ["Weapon or armour", "Sword", 0], "plus is from 1"),
        (wizard, ["Ring, staff or wonder", "Ring"], "Quillon"),
    ]:
        with pytest.raises(Refusal, match=why):
            table.do(begin_crafting, who, *order, allow=True)


def test_only_its_own_kind_of_caster_reads_a_scroll(table, wizard):
    prayer = table.do(add_scroll, "Bless", 2, "cleric", wizard)
    overridden(table, "Only a cleric can read", use_item, prayer)


@pytest.mark.parametrize(
    ("name", "offered", "barred"),
    [
        ("Scroll of Sleep", True, False),
        ("Scroll of Light", True, False),
        ("Mouldy scroll", True, False),
        ("Scroll of Cure Light Wounds", True, True),
        ("Scroll (bless)", True, True),
        ("Clerical scroll of Light", True, True),
        ("Scroll case", False, False),
        ("Ivory scroll-tube", False, False),
        ("Blank scrolls", False, False),
        ("Scrollwork brooch", False, False),
    ],
)
def test_a_thief_casts_only_from_a_magic_users_scroll(table, name, offered, barred):
    thief = table.character("Wren", "thief")
    table.do(items.add_item, name, thief)
    found = [one for one in table.ask(checks_for, thief, Circumstances()) if one.uses_item]
    assert [bool(one.barred) for one in found] == ([barred] if offered else [])


def test_what_a_scroll_holds_counts_for_more_than_its_name(table):
    thief = table.character("Wren", "thief")
    vellum = table.do(lambda tx: items.add_item(tx, "Vellum", thief).id)
    table.do(add_scroll, "Light", 1, "cleric", item_id=vellum)
    overridden(table, "a cleric's scroll", make_check, thief, f"scroll {vellum}", Circumstances())


@pytest.mark.parametrize(
    ("purpose", "item"),
    [("", "Poison"), ("hemlock", "Poison (hemlock)"), ("spider venom", "Spider venom")],
)
def test_poison_is_an_item(table, purpose, item):
    thief = table.character("Wren", "thief", recovered=100)
    table.do(spend_on, Outlay(thief, "poisons", gp(100), purpose, typed_save=20))
    assert (owned(table, thief), table.xp(thief)) == ([item], 100)


def test_a_thief_who_uses_a_scroll_rolls_for_it(table):
    thief = table.character("Wren", "thief")
    table.do(use_item, table.do(add_scroll, "Sleep", 1, "magic-user", thief))
    assert table.latest("checked").words.startswith("Wren · Scroll of Sleep → ")
    assert owned(table, thief) == []


def test_a_potion_of_healing_heals_up_to_the_full_total(table):
    fighter = table.character()
    table.do(set_hit_points, fighter, 1, 10)
    lot = table.do(lambda tx: items.add_item(tx, "potion of healing", fighter, quantity=9).id)
    table.do(use_item, lot)
    rolled = table.latest("potion_drunk").context.rolls[0]
    assert (rolled.dice, table.sheet(fighter).hit_points) == ("1d6+1", 1 + rolled.total)
    table.do(use_item, lot, 4)
    assert table.sheet(fighter).hit_points == 10
    assert owned(table, fighter) == ["potion of healing × 4"]
