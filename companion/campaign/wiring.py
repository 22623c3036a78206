"""All that joins the subjects to the clock, the Due list, search, `check` and one another."""

import json
from fractions import Fraction
from inspect import getmembers, isclass
from types import ModuleType

from companion.campaign.core import check, clock, due, events, search
from companion.campaign.core.clock import Timer
from companion.campaign.core.events import Event
from companion.campaign.corrections import attendance as attendance_corrections
from companion.campaign.corrections import days, striking
from companion.campaign.corrections import fates as fate_corrections
from companion.campaign.gear import belongings, supplies
from companion.campaign.holy_water import rituals, schedule, shrines, trade, truth, uses, vials
from companion.campaign.house_rules import changes as house_rules
from companion.campaign.journal import (
    attendance,
    awards,
    doings,
    notes,
    reminders,
    revealing,
    sessions,
)
from companion.campaign.monsters import bestiary, captives, fates, lairs, settling, sorties
from companion.campaign.party import drain, experience, people, rolling, sheet, whereabouts
from companion.campaign.research import (
    aids,
    attempts,
    copying,
    crafting,
    designs,
    found_scrolls,
    funding,
    grimoires,
    offerings,
    potions,
    preparing,
    project_views,
    projects,
    scrolls,
    spell_books,
    spell_lists,
)
from companion.campaign.research import opening as research_opening
from companion.campaign.retainers import (
    advertising,
    applicants,
    employment,
    following,
    hiring,
    leaving,
    loyalty,
    morale,
    prompts,
    training,
    wages,
)
from companion.campaign.retainers import estates as retainer_estates
from companion.campaign.retainers import outlets as retainer_outlets
from companion.campaign.screen import command, reference, rolls
from companion.campaign.screen.fight import applying, conditions, deeds, ending, mustering, wounds
from companion.campaign.tables import hoards as prepared_hoards
from companion.campaign.tables import levels, library, sources
from companion.campaign.tables.results import roll_for_reminder
from companion.campaign.treasury import (
    changeover,
    debts,
    deposits,
    downtime,
    estates,
    graves,
    hoards,
    instalments,
    item_care,
    items,
    opening,
    outlets,
    poisons,
    purses,
    recurring,
    sales,
    shopping,
    surveillance,
    undertakings,
    upkeep,
)
from companion.rules.monsters import stat_block
from companion.rules.monsters.beasts import BeastDesign
from companion.rules.tables import results as table_results
from companion.rules.tables import text as table_text
from companion.store.core.chronicle import EventRow
from companion.store.holy_water import PlannedRitual, Ritual, Vial
from companion.store.journal.notes import Note
from companion.store.journal.reminders import Reminder
from companion.store.monsters import Captive, Lair, Monster, Sortie
from companion.store.party import Person
from companion.store.research import Crafting, OwnedSpell, PreparedSpell, Project, SpellDesign
from companion.store.retainers import AdvertisedWeek, Advertisement, Applicant, Employment
from companion.store.screen.fight import Combatant, Moment
from companion.store.tables import ClearedRoom, KeptResult, OwnTable
from companion.store.treasury.debts import Debt, RecurringPayment
from companion.store.treasury.deposits import Deposit
from companion.store.treasury.hoards import Hoard, HoardShare

# Every module that defines an event.
EVENT_MODULES = (
    events,
    *(drain, experience, people, rolling, whereabouts),
    *(attendance, awards, reminders, revealing, doings, sessions),
    *(
        changeover,
        debts,
        deposits,
        estates,
        hoards,
        instalments,
        item_care,
        items,
        opening,
        outlets,
        purses,
        recurring,
        sales,
        undertakings,
        upkeep,
    ),
    *(advertising, applicants, hiring, leaving, loyalty, morale, training, wages),
    *(attendance_corrections, days, striking),
    *(bestiary, captives, fates, lairs, settling, sorties),
    *(aids, attempts, funding, grimoires, offerings, research_opening, projects, spell_books),
    *(copying, crafting, potions, preparing, scrolls),
    *(rituals, schedule, shrines, trade, truth, uses, vials),
    *(command, deeds, ending, mustering, wounds, rolls),
    levels,
)


def _events_in(module: ModuleType) -> list[type[Event]]:
    defined = (one for _, one in getmembers(module, isclass) if one.__module__ == module.__name__)
    return [one for one in defined if issubclass(one, Event) and one is not Event]


SUBSCRIBERS = dict(
    [
        events.EVENT_TYPES.to(*(one for module in EVENT_MODULES for one in _events_in(module))),
        # What falls due at one moment is settled in this order.
        clock.TIMERS.to(
            Timer(Person, "back_at", whereabouts.come_back),
            Timer(Sortie, "back_at", sorties.return_to_lair),
            Timer(Vial, "fresh_until", vials.lapse),
            Timer(Person, "upkeep_due", upkeep.pay_upkeep),
            Timer(Employment, "wage_due", wages.pay_wages),
            Timer(Advertisement, "payment_due", advertising.renew_advertisement),
            Timer(RecurringPayment, "due", recurring.pay_recurring),
            Timer(Captive, "ready_at", fates.finish_training),
            Timer(Project, "ends_at", attempts.end_attempt),
            Timer(Crafting, "ends_at", crafting.finish_crafting),
            Timer(PreparedSpell, "back_at", preparing.prepare_again),
            Timer(PlannedRitual, "due", schedule.begin_planned_ritual),
            Timer(Reminder, "rolls_at", reminders.roll_reminder),
        ),
        clock.DATED_COLUMNS.to(
            (EventRow, "at"),
            (Reminder, "due"),
            (Note, "heard_at"),
            (Debt, "due"),
            (Employment, "began"),
            (Employment, "ended"),
            (Employment, "unpaid_since"),
            (Employment, "check_since"),
            (Applicant, "arrived"),
            (AdvertisedWeek, "ends"),
            (Captive, "taken_at"),
            (Project, "roll_due"),
            (Project, "retry_at"),
            (Ritual, "day"),
            (PlannedRitual, "waiting_since"),
            (KeptResult, "at"),
            (ClearedRoom, "restock_at"),
        ),
        # The Due list is in date order, and in this order within one moment.
        due.DUES.to(
            ending.fight_due,
            debts.debts_due,
            graves.estates_due,
            schedule.rituals_due,
            vials.lapses_due,
            fates.training_due,
            sorties.returns_due,
            levels.restocking_due,
            recurring.payments_due,
            reminders.reminders_due,
            attempts.attempts_due,
            crafting.crafting_due,
            rolling.hit_points_due,
            prompts.retainers_due,
            prompts.hiring_due,
            sessions.session_due,
            upkeep.upkeep_due,
            whereabouts.returns_due,
        ),
        # Of equally good matches, search shows these first to last, and a link takes the first.
        search.FINDABLES.to(
            people.find_characters,
            prompts.find_retainers,
            notes.find_notes,
            debts.find_debts,
            deposits.find_deposits,
            shrines.find_shrines,
            items.find_items,
            bestiary.find_monsters,
            captives.find_captives,
            lairs.find_lairs,
            reminders.find_reminders,
            designs.find_designs,
            spell_books.find_owned_spells,
            project_views.find_projects,
            sessions.find_sessions,
            undertakings.find_undertakings,
            spell_lists.find_listed_spells,
            library.find_tables,
            house_rules.find_house_rules,
            reference.find_articles,
        ),
        # Each check may count on those before it.
        check.PARSED_COLUMNS.to(
            *((one, "block", stat_block.from_json) for one in (Monster, Lair, Captive, Combatant)),
            *((one, "design", designs.from_json) for one in (Project, OwnedSpell, SpellDesign)),
            *((one, "share", Fraction) for one in (Employment, Applicant)),
            (Person, "block", stat_block.from_json),
            (Monster, "design", BeastDesign.from_json),
            (Applicant, "scores", json.loads),
            (Combatant, "segments", json.loads),
            (Combatant, "conditions", conditions.read_conditions),
            (Combatant, "spent", json.loads),
            (Moment, "stroke", json.loads),
            (Moment, "threat", applying.read_threat),
            (Hoard, "finds", hoards.finds_from_json),
            (HoardShare, "weight", Fraction),
            (Deposit, "xp_rate", Fraction),
            (OwnTable, "text", table_text.from_text),
            (KeptResult, "parts", table_results.from_json),
        ),
        check.DAMAGE_CHECKS.to(
            check.check_file,
            check.check_cells,
            check.check_rules,
            check.check_chronicle,
            check.check_lists,
            sheet.check_sheets,
        ),
        check.CHECKS.to(
            check.check_ledger,
            deposits.check_deposits,
            shrines.check_fonts,
            lairs.check_lairs,
            attempts.check_attempts,
            prompts.check_service,
        ),
        whereabouts.ON_MOVE.to(
            upkeep.schedule_upkeep,
            experience.credit_held_xp,
            wounds.follow_death_or_raising,
            schedule.cancel_plans_of_the_dead,
            attempts.pause_or_resume,
            crafting.pause_or_resume,
            following.move_with_employer,
            following.end_or_resume_service,
        ),
        experience.BEFORE_NEW_LEVEL.to(rolling.note_dice_rolled),
        sheet.REMARKS.to(
            experience.held_xp_remarks,
            people.class_remarks,
            project_views.research_remarks,
            crafting.crafting_remarks,
        ),
        sessions.FOLLOWERS.to(following.retainers_who_follow),
        sessions.ON_CLOSE.to(drain.regain_levels, loyalty.count_session),
        library.TABLE_SOURCES.to(library.STANDARD_TABLES, sources.FROM_THE_RULES),
        settling.ROLL_HOARD.to(prepared_hoards.roll_hoard_of),
        reminders.TABLE_ROLLER.to(roll_for_reminder),
        upkeep.KEEPERS.to(employment.keeper_of),
        downtime.BILLS.to(downtime.UPKEEP_BILL, retainer_outlets.WAGES_BILL),
        outlets.OUTLET_HANDLERS.to(
            shopping.EXPENSES_HANDLER,
            deposits.BANKING_HANDLER,
            instalments.STRONGHOLD_HANDLER,
            instalments.GOAL_HANDLER,
            retainer_outlets.TRAINING_HANDLER,
            retainer_outlets.ADVERTISING_HANDLER,
            funding.RESEARCH_HANDLER,
            poisons.POISONS_HANDLER,
            surveillance.SURVEILLANCE_HANDLER,
        ),
        items.ON_PART.to(vials.copy_to_part, scrolls.copy_to_part),
        item_care.ON_REVEAL.to(found_scrolls.enter_spells),
        belongings.ITEM_NOTES.to(vials.vial_notes, grimoires.grimoire_notes),
        supplies.SPECIAL_USES.to(uses.use_as_gear, rolls.use_scrolls, potions.drink_potions),
        estates.LEGACIES.to(
            captives.captives_left, retainer_estates.service_left, undertakings.strongholds_left
        ),
        estates.ON_ESTATE.to(
            captives.bequeath_captives,
            retainer_estates.bequeath_service,
            undertakings.bequeath_undertakings,
        ),
        estates.TAKE_BACK.to(
            fate_corrections.take_back_debt,
            captives.take_back_captive,
            retainer_estates.take_back_service,
            undertakings.take_back_undertaking,
        ),
    ]
)
