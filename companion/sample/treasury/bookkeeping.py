"""The sample's drains, estates, debts and reminders, and one mistake put right."""

from companion.campaign.core.tx import Tx
from companion.campaign.corrections.spending import correct_spend
from companion.campaign.journal.reminders import come_to_pass, reminders, set_reminder
from companion.campaign.party.drain import drain
from companion.campaign.party.people import everyone
from companion.campaign.party.sheet import sheet
from companion.campaign.party.whereabouts import is_dead
from companion.campaign.treasury import debts, item_care, items, purses
from companion.campaign.treasury.estates import leaves_anything, settle_estate
from companion.campaign.treasury.recurring import add_recurring
from companion.rules.core.calendar import DAY, MOON, WEEK, sunrise
from companion.rules.core.money import GP
from companion.sample.core.evening import Evening, named
from companion.sample.party import CLERIC, FIGHTER, MAGIC_USER, THIEF
from companion.store.core.ledger import OUTSIDE, PARTY
from companion.store.party import Role


def meet_a_wight(tx: Tx, evening: Evening) -> None:
    for person_id in evening.party if evening.number % 12 == 11 else ():
        if tx.name(person_id) == CLERIC and not is_dead(tx, person_id):
            levels = min(2, sheet(tx, person_id).level - 1)
            if levels:
                drain(tx, person_id, levels, "the wights of the pump house")


def settle_estates(tx: Tx, evening: Evening) -> None:
    newest = max(everyone(tx, Role.CHARACTER), key=lambda person: person.id)
    for person_id in evening.party:
        if is_dead(tx, person_id) and leaves_anything(tx, person_id):
            heir = newest.id if tx.person(person_id).role is Role.CHARACTER else PARTY
            settle_estate(tx, person_id, heir, 10)


def keep_promises(tx: Tx, evening: Evening) -> None:
    for reminder in reminders(tx):
        if reminder.due <= tx.now:
            come_to_pass(tx, reminder.id)
    today, to_go = sunrise(tx.now), evening.last - evening.number
    fighter, thief, cleric = named(tx, FIGHTER), named(tx, THIEF), named(tx, CLERIC)
    if evening.number == 3 and fighter and cleric:
        add_recurring(tx, fighter, "a room at the Drowned Bell", 8 * GP, MOON // DAY, today)
        add_recurring(tx, cleric, "a stipend from the abbey", 3 * GP, 28, today, income=True)
    if evening.number == 8:
        set_reminder(tx, "The boatwright finishes the party's punt", today + 3 * WEEK)
    if to_go == 1 and thief and fighter:
        why, due = "a stake at knucklebones", today + MOON
        debts.add_debt(tx, thief, OUTSIDE, 150 * GP, outsider="Mother Tansy", reason=why, due=due)
        debts.add_debt(tx, thief, fighter, 40 * GP, reason="a fine paid to the gate watch")
    if to_go == 0:
        set_reminder(tx, "The house on Heron Stairs is ready", today + 7 * WEEK)
        set_reminder(
            tx, "The Grey Company reaches the second level first", today + 2 * WEEK, secret=True
        )


def keep_things(tx: Tx, evening: Evening) -> None:
    mage, fighter = named(tx, MAGIC_USER), named(tx, FIGHTER)
    if evening.number != 6 or not mage or not fighter:
        return
    wand = items.add_item(tx, "Wand of black willow", mage)
    item_care.set_charges(tx, wand.id, 12)
    item_care.use_charges(tx, wand.id, 3)
    ring = items.add_item(tx, "Green copper ring", mage)
    item_care.set_true_nature(tx, ring.id, "Ring that the Tide Warden sees through")
    item_care.keep_item(tx, ring.id, fighter)
    chest = items.add_item(tx, "Iron-bound sea chest", fighter, value=25 * GP)
    item_care.keep_item(tx, chest.id, place="The Drowned Bell")


def mend_a_slip(tx: Tx, evening: Evening) -> None:
    fighter = named(tx, FIGHTER)
    if evening.number == evening.last and fighter and tx.purse(fighter).total >= 50 * GP:
        slip = purses.spend(tx, fighter, 50 * GP, "the ferry across the fens")
        correct_spend(tx, slip.event_id, 5 * GP)
