"""One row of a roster joins the campaign, or brings up to date someone who is in it."""

from dataclasses import replace

from companion.campaign.core.chronicle import history
from companion.campaign.core.search import folded
from companion.campaign.core.tx import Tx
from companion.campaign.party import people
from companion.campaign.party.experience import careers
from companion.campaign.party.naming import Names
from companion.campaign.party.sheet import sheet
from companion.campaign.party.whereabouts import die, set_status
from companion.campaign.research.opening import enter_spell
from companion.campaign.research.spell_books import owns
from companion.campaign.retainers.employment import employment_of
from companion.campaign.retainers.hiring import take_on
from companion.campaign.retainers.wages import set_terms
from companion.campaign.treasury import deposits, items
from companion.campaign.treasury.opening import balances, open_deposit, set_balances
from companion.campaign.treasury.upkeep import set_living
from companion.exchange.importing.columns import TableKind, meaning
from companion.exchange.party.roster import Member
from companion.rules.core.money import Money, show_gp
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.experience import Purse

SAVINGS = "savings"  # what a roster's banked money is for


def enter(tx: Tx, member: Member, known: int | None) -> int:
    """Add or update one person, and return their id."""
    who = member.recruit
    if known:
        person_id = known
        _update(tx, member, known)
    elif member.employer:
        employer_id = Names(tx).person(member.employer)
        person_id = take_on(
            tx, who, employer_id, member.terms, loyalty=member.loyalty, paid_up=True
        )
    else:
        person_id = people.add_person(tx, who)
    if "drained" in member.given:
        set_balances(tx, person_id, replace(balances(tx, person_id), drained=member.drained))
    if who.hit_points and (known or member.wounds):
        people.set_hit_points(tx, person_id, who.hit_points - member.wounds, who.hit_points)
    if member.referee_notes:
        notes = _with(tx.person(person_id).referee_notes, member.referee_notes)
        people.describe(tx, person_id, referee_notes=notes)
    owned = {folded(item.name) for item in items.owned_by(tx, person_id)} if known else set()
    for name, quantity in member.gear:
        if owned.isdisjoint(map(folded, (name, items.unbundled(name, 1, tx.rules)[0]))):
            items.add_item(tx, name, person_id, quantity=quantity)
    if member.given & {"ac", "aac"} or (not known and tx.person(person_id).armour_class_typed):
        people.state_armour_class(tx, person_id, who.armour_class)
    _spells_and_savings(tx, member, person_id)
    return person_id


def _spells_and_savings(tx: Tx, member: Member, person_id: int) -> None:
    for name, level in member.spells:
        if not owns(tx, person_id, name):
            enter_spell(tx, person_id, name, level)
    if "bank" in member.given:
        _bank(tx, person_id, member.banked)


def _bank(tx: Tx, person_id: int, wanted: Money) -> None:
    """Bring someone's deposits up to that, in ordinary money. A spreadsheet takes nothing out."""
    more = wanted - deposits.banked(tx)[person_id]
    if more > 0:
        open_deposit(tx, person_id, SAVINGS, Purse(0, more))
    elif more:
        line = f"The roster has {show_gp(wanted)} banked, which is less than the books hold."
        people.describe(tx, person_id, notes=_with(tx.person(person_id).notes, line))


def settle_status(tx: Tx, member: Member, person_id: int) -> None:
    """Give someone the status that their row says.

    Nobody is raised or called home by a spreadsheet, and retainers go with their employers.
    """
    follows = member.employer and member.status is not Status.DEAD
    unchanged = tx.person(person_id).status in (member.status, Status.DEAD)
    if member.status is Status.DEAD and not unchanged:
        newcomer = min(history(tx, person_id)) in tx.logged
        die(tx, person_id, before_the_books=newcomer)
    elif not (member.status is Status.IN_TOWN or follows or unchanged):
        set_status(tx, person_id, member.status)


def _with(old: str, new: str) -> str:
    """Old notes with new ones. Notes are added to, never replaced."""
    had = old.splitlines()
    return (
        "\n".join([*had, *(line for line in new.splitlines() if line not in had)]) if old else new
    )


def _news(member: Member, *, classed: bool) -> str:
    """The row's notes, less any XP that was noted only for want of a class."""
    lines = member.recruit.notes.splitlines()
    placed = ("xp", "level") if classed else ()
    return "\n".join(
        n for n in lines if meaning(n.partition(":")[0], TableKind.PEOPLE) not in placed
    )


def _update(tx: Tx, member: Member, person_id: int) -> None:
    """Bring a person up to date. Only what the row fills in changes."""
    who, given, person = member.recruit, member.given, tx.person(person_id)
    people.describe(
        tx,
        person_id,
        player=who.player or person.player,
        alignment=who.alignment or person.alignment,
        race_key=who.race_key if "race" in given else person.race_key,
        hit_dice=who.hit_dice or person.hit_dice,
        stat_line=who.stat_line or person.stat_line,
        notes=_with(person.notes, _news(member, classed=bool(careers(tx, person_id)))),
    )
    for key in given & who.scores.keys():
        people.set_score(tx, person_id, key, who.scores[key])
    if "living" in given and who.living is not person.living:
        set_living(tx, person_id, who.living)
    _update_standing(tx, member, person_id)
    if employment := employment_of(tx, person_id):
        new, old = member.terms, employment.terms
        changes = {
            "job": ["job"],
            "wage": ["wage", "per"],
            "share": ["share"],
            "troops": ["troops"],
        }
        fields = [name for column in given & changes.keys() for name in changes[column]]
        if member.employer and fields:
            set_terms(tx, person_id, replace(old, **{name: getattr(new, name) for name in fields}))


def _update_standing(tx: Tx, member: Member, person_id: int) -> None:
    who, given, held = member.recruit, member.given, careers(tx, person_id)
    if len(held) == len(who.xp) == 1 and held[0].class_key not in who.xp:
        people.change_class(tx, held[0].id, *who.xp)
    for class_key in reversed(list(who.xp)):  # so that the first is left active
        people.take_class(tx, person_id, class_key)
    had, now = balances(tx, person_id), careers(tx, person_id)
    same_level = member.level(tx.rules) == sheet(tx, person_id).level
    xp = {career.id: who.xp[career.class_key] for career in now if career.class_key in who.xp}
    if "xp" not in given and (same_level or "level" not in given):
        xp = {}  # a level alone must not cost what was earned toward the next
    if not who.xp and member.unclassed_xp is not None and now:
        xp = {now[0].id: member.unclassed_xp}
    purse = Purse(
        (who.purse if "recovered_gp" in given else had.purse).recovered,
        (who.purse if "ordinary_gp" in given else had.purse).ordinary,
    )
    drained = member.drained if "drained" in given else had.drained
    set_balances(tx, person_id, replace(had, purse=purse, xp=xp, drained=drained))
    if "xp_percent" in given and now:
        people.set_xp_percent(tx, now[0].id, who.xp_percent)
