"""The sample's casters: their books, a grimoire, and spells won, failed and still in hand."""

from dataclasses import replace

from companion.campaign.core.tx import Tx
from companion.campaign.house_rules.changes import set_rules
from companion.campaign.monsters.captives import take_captive
from companion.campaign.research import (
    attempts,
    crafting,
    funding,
    grimoires,
    opening,
    preparing,
    projects,
)
from companion.campaign.research.aids import add_aid
from companion.campaign.research.casters import caster, casters
from companion.campaign.research.designs import look_up, save_design
from companion.campaign.research.offerings import Offering
from companion.campaign.research.project_views import Stage, project_view
from companion.campaign.research.spell_books import note_side_effects, read_grimoire, spell_book
from companion.campaign.treasury import item_care, items
from companion.campaign.treasury.outlets import Outlay
from companion.rules.core.money import GP
from companion.rules.monsters.stat_block import StatBlock
from companion.rules.party.hit_dice import read_hit_dice
from companion.rules.research.base_spells import worked_spells
from companion.rules.research.crafting import SCRIBING
from companion.rules.research.design import Base, Design, Feature, built_on
from companion.sample.core.evening import Evening, in_town, named
from companion.sample.party import CLERIC, MAGIC_USER
from companion.sample.retainers import APPRENTICE
from companion.store.research import Project

_LASH = Design(
    "Ember Lash",
    "damage",
    features=(Feature("effect", "a whip of live coals"), Feature("combat", "sets its mark alight")),
    duration="brief",
    growing=("range",),
    fixed=("damage",),
    description="A rope of embers uncoils from the sleeve, and hisses where it meets the wet.",
)
_SMOKE = Design(
    "Smoke Breathing",
    base=Base("Water Breathing", 3),
    features=(Feature("swap", "smoke in place of water"),),
    description="Smoke and foul air serve as well as clean.",
)
_EBB = Design(
    "The Great Ebb",
    "upheaval",
    features=(
        Feature("effect", "water runs uphill"),
        Feature("scope", "a whole level of the Vaults"),
        Feature("scope", "no limit of size"),
        Feature("units", "miles of shore", "range"),
        Feature("condition", "until the next spring tide"),
    ),
    growing=("area", "range"),
    description="Quillon's dream of seeing the Vaults dry.",
)
_WARD = Design(
    "Dry Shod",
    features=(Feature("effect", "water keeps an inch from the skin"),),
    description="The faithful wade the Vaults, and their torches and boots stay dry.",
)
_BOOKS = (
    (MAGIC_USER, "From his old master", ("Read Magic", "Sleep", "Hold Portal", "ESP", "Knock")),
    (CLERIC, "Taught at the abbey", ("Cure Light Wounds", "Light")),
    (APPRENTICE, "From Quillon, grudgingly", ("Read Magic",)),
    ("Ilvane", "Sung to her as a child", ("Read Magic", "Charm Person")),
)
_SALAMANDER = StatBlock("Salamander", read_hit_dice("7+3"), armour_class=3, magical=True)
# Real dice, so that the tale is the same whatever the seed: each spell fails once.
_FAILURE, _SUCCESS = 83, 17


def open_the_books(tx: Tx, evening: Evening) -> None:
    levitate = built_on(worked_spells(tx.rules)["Levitate"])
    lift = (Feature("scope", "all who hold the caster's rope"),)
    for design in (_LASH, _SMOKE, replace(levitate, name="Mass Levitate", features=lift), _EBB):
        save_design(tx, design)
    save_design(tx, _WARD)
    set_rules(tx, {SCRIBING.key: "any"})
    ids = {who.name: who.id for who in casters(tx)}
    for name, how, spells in _BOOKS:
        if person_id := ids.get(name):
            for spell in spells:
                known = look_up(tx, spell, caster(tx, person_id).tradition)
                assert known
                opening.enter_spell(tx, person_id, spell, known.level, how)
    if mage := named(tx, MAGIC_USER):
        opening.enter_pool(tx, mage, 8_000 * GP)
        so_far = opening.OpeningProgress(4_000 * GP, {"library": "the Heron College"}, days_left=5)
        opening.enter_project(tx, mage, "Levitate", 2, so_far)
    if cleric := named(tx, CLERIC):
        opening.enter_project(tx, cleric, _WARD.name, 1, opening.OpeningProgress(1_500 * GP))


def find_grimoires(tx: Tx, evening: Evening) -> None:
    if not (mage := named(tx, MAGIC_USER)):
        return
    if evening.number == 4:
        title = "The Cartographer's Daybook"
        read_grimoire(tx, grimoires.add_grimoire(tx, "Locate Object", 2, mage, title), mage)
    elif evening.number == 9:
        primer = grimoires.add_grimoire(tx, "Light", 1, mage, "A Lamplighter's Primer")
        read_grimoire(tx, primer, mage)
        for pupil in casters(tx):
            if pupil.name == APPRENTICE and pupil.slots and not pupil.dead:
                item_care.keep_item(tx, grimoires.grimoire(tx, primer).item_id, pupil.id)
                read_grimoire(tx, primer, pupil.id)
    elif evening.number == 12:
        grimoires.add_grimoire(tx, "Water Breathing", 3, mage, "The Admiral's Log")


def roll_what_is_due(tx: Tx, evening: Evening) -> None:
    for project in projects.open_projects(tx):
        if project.roll_due is None or project.person_id not in in_town(tx):
            continue
        won = attempts.roll_attempt(tx, project.id, _SUCCESS if project.failures else _FAILURE)
        if won and project.name == "Levitate":
            note_side_effects(tx, won, "He rises feet first, as the slippers did.")


def quillon_studies(tx: Tx, evening: Evening) -> None:
    if not (mage := named(tx, MAGIC_USER)):
        return
    levitate = projects.project_named(tx, mage, "Levitate")
    able = caster(tx, mage).can_cast
    if levitate and project_view(tx, levitate.id).stage is Stage.PREPARING and able(levitate.level):
        slippers = items.add_item(tx, "Slippers that will not stay down", mage)
        add_aid(tx, levitate.id, "reverse_engineering", Offering(item_id=slippers.id))
        attempts.begin_attempt(tx, levitate.id)
    if evening.number % 3 == 0 and (gold := tx.purse(mage).recovered // (200 * GP) * 100 * GP):
        funding.fill_pool(tx, Outlay(mage, funding.RESEARCH, gold))
    if not able(_LASH.level):
        return
    if evening.number == 6:
        lash = projects.research_design(tx, mage, _LASH)
        carcass = take_captive(tx, _SALAMANDER, owner=mage, alive=False)
        funding.fund_from_pool(tx, lash, 8_000 * GP)
        add_aid(tx, lash, "dissection", Offering(captive_ids=[carcass]))
        add_aid(tx, lash, "place_of_power", Offering("the hot springs"))
    if evening.number == evening.last:
        smoke = projects.research_design(tx, mage, _SMOKE)
        if gold := min(tx.purse(mage).recovered // (300 * GP) * 100 * GP, 5_000 * GP):
            funding.fund(tx, smoke, Outlay(mage, funding.RESEARCH, gold))


def scribe_and_prepare(tx: Tx, evening: Evening) -> None:
    """Quillon scribes a scroll and starts on another, and every caster fills the day's slots."""
    if evening.number < evening.last - 1:
        return
    for who in casters(tx):
        if who.id not in in_town(tx):
            continue
        book = spell_book(tx, who.id)
        for slot in preparing.slots(tx, who.id):
            if choice := book.preparable(slot.level):
                spell = choice[-slot.number % len(choice)]
                preparing.prepare(tx, who.id, slot.level, slot.number, spell)
        spell = "Hold Portal" if evening.number == evening.last else "Sleep"
        able = book.can_prepare(spell) and tx.purse(who.id).total >= 100 * GP
        if who.name == MAGIC_USER and able and not projects.at_work_on(tx, who.id):
            crafting.begin_crafting(tx, who.id, "Scroll of a spell", spell)


def odo_prays(tx: Tx, evening: Evening) -> None:
    cleric = named(tx, CLERIC)
    project = projects.project_named(tx, cleric, _WARD.name) if cleric else None
    if not project or not _saves_up(tx, project) or evening.number != evening.last:
        return
    if caster(tx, project.person_id).can_cast(1):
        add_aid(tx, project.id, "scripture", Offering("the Litany of the Drowned"))
        add_aid(tx, project.id, "secret_rites", Offering("a vigil at low water"))
        attempts.begin_attempt(tx, project.id)


def _saves_up(tx: Tx, project: Project) -> bool:
    """Whether the first step is paid for."""
    short = projects.preparation(tx, project).short_of(1)
    gold = min(short, tx.purse(project.person_id).recovered // (100 * GP) * 25 * GP)
    if gold:
        funding.fund(tx, project.id, Outlay(project.person_id, funding.RESEARCH, gold))
    return gold == short
