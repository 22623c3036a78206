"""The party as it stands today, for the proving ground."""

from collections.abc import Callable, Iterable

from companion.campaign.combat import fighter_from_sheet, natural_attacks
from companion.campaign.core.reader import Reader
from companion.campaign.journal import sessions
from companion.campaign.party.people import everyone
from companion.campaign.party.rolling import constitution_bonus
from companion.campaign.party.sheet import sheet
from companion.campaign.retainers.employment import serving
from companion.campaign.retainers.morale import morale_of
from companion.rules.combat.effects import Effect
from companion.rules.monsters.matchup import HitPoints
from companion.rules.monsters.proving import Contender, rolled, with_attacks
from companion.rules.party.whereabouts import Status
from companion.rules.retainers.loyalty import Behaviour
from companion.store.party import Role

Prepared = Callable[[Reader, int], tuple[tuple[Effect, ...], ...]]


def usual_party(reader: Reader) -> list[int]:
    """The characters who are out, or who played last, or else all; and their followers."""
    active = [one for one in everyone(reader, Role.CHARACTER) if one.status is not Status.RETIRED]
    last = sessions.find_session(reader)
    party = (
        [one.id for one in active if one.status is Status.ADVENTURING]
        or [one.id for one in active if last and one.id in last.people]
        or [one.id for one in active]
    )
    return party + [f.id for f in sessions.followers(reader) if f.leader_id in party]


def contenders(
    reader: Reader,
    people: Iterable[int],
    *,
    fresh: bool = False,
    prepared: Prepared = lambda reader, person_id: (),
) -> list[Contender]:
    """Those people, ready for the proving ground.

    With the hit points on their sheets, unless `fresh` or they have none. Those at 0 are out.
    `prepared` is the query for someone's spells. Only a retainer checks morale.
    """
    party, retainers = [], {employment.retainer_id for employment in serving(reader)}
    for person_id in people:
        who = sheet(reader, person_id)
        fighter = fighter_from_sheet(reader, who)
        if fresh or who.hit_points is None:
            hit_points = rolled(who.hit_dice, constitution_bonus(reader, who))
        elif who.hit_points:
            hit_points = HitPoints(who.hit_points)
        else:
            continue
        levels = who.level or int(who.hit_dice.dice)
        morale = morale_of(reader, person_id) if person_id in retainers else None
        cleric = who.as_a("cleric")
        one = Contender(
            fighter,
            (fighter,),
            hit_points,
            levels,
            spells=prepared(reader, person_id),
            cleric_level=cleric.level.value if cleric and who.turning else 0,
            holds=float(1 - morale.odds[Behaviour.FLEES]) if morale else 1,
        )
        own = () if fighter.armed else natural_attacks(who)
        party.append(with_attacks(one, own) if own else one)
    return party
