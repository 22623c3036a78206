"""The sample's hirelings: a wavering torchbearer, an old sergeant, a dog and some hopefuls."""

from fractions import Fraction

from companion.campaign.core.tx import Tx
from companion.campaign.party.people import Recruit
from companion.campaign.party.rolling import roll_hit_points
from companion.campaign.retainers import advertising, applicants, loyalty, wages
from companion.campaign.retainers.employment import employment_of, places, serving
from companion.campaign.retainers.hiring import take_on
from companion.campaign.retainers.leaving import let_go
from companion.campaign.retainers.morale import Danger, check_morale
from companion.campaign.retainers.training import train
from companion.campaign.treasury.items import add_item
from companion.rules.core.money import GP, SP
from companion.rules.party.classes import ABILITIES
from companion.rules.retainers.terms import PayPeriod, Terms
from companion.sample.core.evening import Evening, named
from companion.sample.party import CLERIC, FIGHTER, MAGIC_USER, THIEF
from companion.store.retainers import AdvertisedWeek, Applicant, Ending

TORCHBEARER, SERGEANT, DOG, APPRENTICE = "Tam", "Gorse", "Biter", "Perrin Inkhorn"


def _scores(*scores: int) -> dict[str, int]:
    return dict(zip(ABILITIES, scores, strict=True))


_CAST = (
    (
        FIGHTER,
        Recruit(TORCHBEARER, scores=_scores(9, 10, 7, 11, 13, 10), notes="Names every torch."),
        Terms("torchbearer", 2 * GP),
        7,
        ("Dagger", "Lantern"),
    ),
    (
        FIGHTER,
        Recruit(
            SERGEANT,
            {"fighter": 0},
            scores=_scores(14, 9, 11, 13, 10, 12),
        ),
        Terms("sergeant", 20 * GP, share=Fraction(1, 2), troops=6),
        13,
        ("Spear", "Chain mail", "Shield"),
    ),
    (
        THIEF,
        Recruit(DOG, armour_class=7, hit_dice="1+1", stat_line="AC 7, HD 1+1, bite 1d4, MV 150′"),
        Terms("guard dog", 5 * SP, PayPeriod.MOON),
        17,
        (),
    ),
    (
        MAGIC_USER,
        Recruit(APPRENTICE, {"magic-user": 0}, scores=_scores(8, 14, 10, 9, 11, 9)),
        Terms("apprentice", 25 * GP, PayPeriod.MOON, comes_along=False),
        11,
        ("Dagger",),
    ),
)
_FRIGHTS = (
    "When the last torch goes out",
    "With the water at their belts and rising",
    "As something large turns over in the dark",
    "Told to hold the door alone",
)
_TREATMENT = {
    3: (TORCHBEARER, -2, "sent ahead to spring a trap"),
    6: (SERGEANT, 1, "praised before the company"),
    9: (TORCHBEARER, 1, "nursed through the marsh fever"),
    11: (TORCHBEARER, -1, "blamed for the lost map"),
}


def _serving(tx: Tx, name: str) -> int | None:
    return next((e.retainer_id for e in serving(tx) if tx.name(e.retainer_id) == name), None)


def _with(tx: Tx, name: str, gold: int) -> int | None:
    """One of the cast, in town and with that much to hand."""
    person_id = named(tx, name)
    return person_id if person_id and tx.purse(person_id).total >= gold * GP else None


def take_them_on(tx: Tx, evening: Evening) -> None:
    for employer, recruit, terms, known, gear in _CAST:
        if employer_id := named(tx, employer):
            person_id = take_on(tx, recruit, employer_id, terms, loyalty=known, paid_up=True)
            roll_hit_points(tx, person_id)
            for item in gear:
                add_item(tx, item, person_id)


def try_their_nerve(tx: Tx, evening: Evening) -> None:
    along = [person_id for person_id in evening.party if employment_of(tx, person_id)]
    if along and evening.number % 3 == 0:
        fright = _FRIGHTS[evening.number // 3 % len(_FRIGHTS)]
        check_morale(tx, along, Danger(evening.party[0], occasion=fright))
    if evening.number in _TREATMENT:
        name, amount, reason = _TREATMENT[evening.number]
        if retainer_id := _serving(tx, name):
            loyalty.treat(tx, retainer_id, amount, reason)


def settle_up(tx: Tx, evening: Evening) -> None:
    for employment in [one for one in serving(tx) if one.arrears]:
        if tx.purse(employment.employer_id).total:
            wages.pay_arrears(tx, employment.id)
            loyalty.judge_arrears(tx, employment.retainer_id, penalty=False)
    sergeant = _serving(tx, SERGEANT)
    if sergeant and evening.number % 6 == 4 and _with(tx, FIGHTER, 300):
        train(tx, sergeant, 100 * GP)


def comings_and_goings(tx: Tx, evening: Evening) -> None:
    cleric = _with(tx, CLERIC, 20)
    for week in tx.rows(AdvertisedWeek, "ends <= ?", tx.now):
        if applicant_id := advertising.roll_week(tx, week.id):
            applicants.send_away(tx, applicant_id)
    if cleric and evening.number in (2, 8) and places(tx, cleric).left:
        job = "porter" if evening.number == 2 else "spear carrier"
        applicant = tx.get(Applicant, applicants.roll_applicant(tx, cleric, job))
        offer = applicants.JobOffer(cleric, applicant.terms, sway=1)
        applicants.make_offer(tx, applicant.id, offer, typed=8)
    if evening.number == 7:
        for porter in [one for one in serving(tx) if one.job == "porter"]:
            let_go(tx, porter.retainer_id, Ending.DESERTED)
    if evening.number == evening.last and cleric:
        applicants.roll_applicant(tx, cleric, "archer")
    if evening.number in (5, evening.last) and (wizard := _with(tx, MAGIC_USER, 400)):
        advertising.advertise(tx, wizard, 150 * GP, "alchemist", weeks=1)
