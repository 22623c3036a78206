"""The proving ground's answer in words."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from companion.rules.core.words import capitalised, count, listing, percent
from companion.rules.monsters.left_out import LeftOut
from companion.rules.monsters.matchup import DEAD, FLED, Cause, FightTally
from companion.rules.monsters.proving import Contender, Curve

_WORTH_TELLING = 0.05


def chance_of_falling(falls: Mapping[Cause, float]) -> float:
    """The chance of being killed, or put out in any way but by running."""
    return sum(share for cause, share in falls.items() if cause.leaves != FLED)


def cause_in_words(cause: Cause, foes: Sequence[Contender]) -> str:
    """Such as "paralysed by Paralysing touch (Ghoul)"."""
    if cause.troop is None:
        return "put to flight"
    how = "killed" if cause.leaves == DEAD else cause.leaves
    return f"{how} by {cause.power or 'blows'} ({foes[cause.troop].fighter.name or 'the monster'})"


def story(tally: FightTally, party: Sequence[Contender], foes: Sequence[Contender]) -> str:
    """Who is likeliest to fall and to what, and what becomes of the foes."""
    if not tally.rounds:
        return "Neither side can hurt the other."
    ours, theirs = tally.falls
    who, falls = max(zip(party, ours, strict=True), key=lambda one: chance_of_falling(one[1]))
    told = ["Nobody is likely to fall."]
    if (worst := chance_of_falling(falls)) >= _WORTH_TELLING:
        cause = max((one for one in falls if one.leaves != FLED), key=falls.__getitem__)
        lost = sum(chance_of_falling(one) for one in ours)
        told = [
            f"On average {lost:.1f} of {len(party)} fall. {who.fighter.name} is the likeliest, at "
            f"{percent(worst)}, most often {cause_in_words(cause, foes)}."
        ]
    if shares := _fates(foes, theirs):
        told.append(f"The foes end {listing(shares)}.")
    told.append(f"A fight averages {tally.rounds:,.1f} rounds.")
    if tally.draws >= 0.01:
        told.append(f"{percent(tally.draws)} are drawn.")
    return " ".join(told)


def _fates(side: Sequence[Contender], falls: Sequence[Mapping[Cause, float]]) -> list[str]:
    """The shares of a side who end dead, asleep, fled and so on, the largest first."""
    size = sum(who.number for who in side)
    states: defaultdict[str, float] = defaultdict(float)
    for who, causes in zip(side, falls, strict=True):
        for cause, share in causes.items():
            states[cause.leaves] += share * who.number / size
    ranked = sorted(states.items(), key=lambda state: -state[1])
    return [f"{percent(share)} {state}" for state, share in ranked if share >= _WORTH_TELLING]


def even_in_words(curve: Curve) -> str:
    """Where the chart crosses from winning to losing."""
    if curve.even:
        return f"The most even fight is against {curve.even:,}."
    if curve.losing:
        return (
            f"No number is even: the odds turn between {curve.losing - 1:,} and {curve.losing:,}."
        )
    if max(curve.chances.values()) < 0.5:
        return "They are unlikely to beat even one."
    return f"{count(max(curve.chances), 'monster')} would not be enough."


def warning(left_out: Sequence[LeftOut]) -> str:
    """What must be said beside the percentage, if anything."""
    decisive = [one.what for one in left_out if one.decisive]
    return f"This leaves out {listing(decisive)}, which could decide the fight." if decisive else ""


def left_out_in_words(left_out: Sequence[LeftOut]) -> str:
    """All that is not modelled, as a sentence."""
    return f"{capitalised(listing(one.what for one in left_out))}."


def side_in_brief(side: Sequence[Contender]) -> str:
    """A side's number, armour classes and usual hit points."""
    best, worst = (pick(who.fighter.guard for who in side) for pick in (min, max))
    armour = str(best) if best == worst else f"{best} to {worst}"
    hit_points = sum(who.number * who.hit_points.usual for who in side)
    about = "about " if any(who.hit_points.count for who in side) else ""
    return f"{sum(who.number for who in side):,}, AC {armour}, {about}{int(hit_points):,} hp"
