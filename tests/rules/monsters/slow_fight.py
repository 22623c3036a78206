"""The proving ground's fight as it is played at the table, one roll at a time."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from math import sqrt
from random import Random
from statistics import fmean, pstdev

from companion.rules.combat import resolving
from companion.rules.combat.blows import blow, wound_of
from companion.rules.combat.effects import OWN_HIT_POINTS, Does, Trigger, Whom
from companion.rules.core.dice import throw
from companion.rules.core.dice_notation import read_dice
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.proving import NO_TACTICS, acting, matchup, prove

RULEBOOK = Rulebook()


@dataclass(eq=False)
class Body:
    troop: int
    full: int
    hit_points: int
    levels: int
    out: bool = False
    wounded_in: int = 0
    parried: bool = False
    riposted: bool = False
    spent: Counter = field(default_factory=Counter)


def living(side):
    return [body for body in side if not body.out]


class SlowFight:
    def __init__(self, ours, theirs, tactics=NO_TACTICS):
        self.troops, self.ours, self.rng = [*ours, *theirs], len(ours), Random(1)
        self.tactics, self.matchup = tactics, matchup(ours, theirs, RULEBOOK, tactics)
        self.blows = {
            (a, b): [blow(attack, foe.fighter, RULEBOOK) for attack in who.attacks]
            for a, who in enumerate(self.troops)
            for b, foe in enumerate(self.troops)
        }
        # Which of its effects each thinks worth using is a choice, and no rule.
        chosen = [{p.name for p in troop.powers} for side in self.matchup.sides for troop in side]
        self.effects = [
            [e for e in acting(who.fighter.effects) if e.name in names]
            for who, names in zip(self.troops, chosen, strict=True)
        ]
        self.harms = cache(self.can_harm)
        self.touches = cache(lambda effect, troop: resolving.can_touch(effect, self.fighter(troop)))
        self.save = cache(lambda effect, troop: resolving.save_against(effect, self.fighter(troop)))

    def disagreements(self, fights):
        """The simulator's figures that are too far from those of so many slow fights."""
        fast = prove(self.matchup, fights=10 * fights)
        falls = zip([*fast.falls[0], *fast.falls[1]], self.troops, strict=True)
        figures = [fast.wins[0], fast.rounds, *(sum(f.values()) * who.number for f, who in falls)]
        played = zip(*(self.play() for _ in range(fights)), strict=True)
        return [
            (figure, fmean(results))
            for figure, results in zip(figures, played, strict=True)
            if abs(figure - fmean(results)) > 4 * pstdev(results) / sqrt(fights) + 4 / fights
        ]

    def fighter(self, troop):
        return self.troops[troop].fighter

    def roll(self, dice):
        return throw(read_dice(dice), self.rng, [])

    def makes(self, target):
        return target.met_by(self.roll(target.dice))

    def body(self, troop):
        who = self.troops[troop]
        dice = who.hit_points
        full = max(sum(self.rng.choices(dice.faces, k=dice.count)) + dice.plus, 1)
        return Body(troop, full, full, who.levels)

    def play(self):
        """Whether ours won, the rounds, and the fallen of each troop."""
        everyone = [self.body(n) for n, who in enumerate(self.troops) for _ in range(who.number)]
        ours = [body for body in everyone if body.troop < self.ours]
        theirs, self.round, checks = everyone[len(ours) :], 0, Counter()
        last_round = self.matchup.last_round
        while self.at_odds(living(ours), living(theirs)) and self.round < last_round:
            self.round += 1
            for body in living(everyone):
                body.parried = body.riposted = False
                self.mend(body)
            lead = self.rng.randint(1, 6) - self.rng.randint(1, 6)
            first, second = (ours, theirs) if lead >= 0 else (theirs, ours)
            began = living(second)
            self.volley(living(first), first, second)
            self.volley(living(second) if lead else began, second, first)
            for number, side in enumerate((theirs, ours) if self.tactics.morale else ()):
                left = len(living(side))
                due = (left < len(side)) + (2 * left <= len(side))
                if due > checks[number] and living(ours) and living(theirs):
                    self.check_morale(side)
                checks[number] = due
        fallen = [body.troop for body in everyone if body.out]
        won = bool(living(ours)) and not living(theirs)
        return won, self.round, *map(fallen.count, range(len(self.troops)))

    def at_odds(self, ours, theirs):
        pairs = ((a.troop, b.troop) for a in ours for b in theirs)
        return any(self.harms(a, b) or self.harms(b, a) for a, b in pairs)

    def can_harm(self, troop, foe):
        hits = any(one.to_hit.chance and one.damage != "0" for one in self.blows[troop, foe])
        return hits or any(e.whom.hostile and self.touches(e, foe) for e in self.effects[troop])

    def check_morale(self, side):
        for troop in {body.troop for body in side}:
            if self.rng.random() >= self.troops[troop].holds:
                for body in side:
                    body.out |= body.troop == troop

    def mend(self, body):
        effect = body.wounded_in and resolving.mending(self.fighter(body.troop))
        if effect and self.round >= body.wounded_in + effect.delay:
            body.hit_points = min(body.hit_points + self.roll(effect.dice), body.full)

    def volley(self, strikers, friends, foes):
        for body in reversed([body for body in strikers if not self.act(body, friends, foes)]):
            was_out = body.out
            for attack in range(len(self.troops[body.troop].attacks)):
                if living(foes) and was_out == body.out:
                    self.strike(body, self.rng.choice(living(foes)), attack)

    def act(self, body, friends, foes):
        """Whether they gave up their attacks."""
        who = self.troops[body.troop]
        if self.tactics.turning and who.cleric_level and self.turn(body, living(foes)):
            return True
        for place, (effect, *_) in enumerate(who.spells if self.tactics.spells else ()):
            if not body.spent[place] and self.use(effect, body, friends, foes):
                body.spent[place] = 1
                return True
        busy = False
        for effect in self.effects[body.troop]:
            action = effect.when is Trigger.ACTION
            if effect.when is Trigger.HIT or not effect.whom.hostile or (action and busy):
                continue
            left = not effect.uses or body.spent[effect.name] < effect.uses
            wills = left and (not effect.odds or self.makes(effect.odds))
            if wills and self.use(effect, body, friends, foes):
                body.spent[effect.name] += 1
                busy |= action
        return busy

    def turn(self, body, foes):
        level = self.troops[body.troop].cleric_level
        effects = {
            f: resolving.turning_effect(level, self.fighter(f.troop), RULEBOOK) for f in foes
        }
        if body.spent["turning"] or not (open_to_it := {f: e for f, e in effects.items() if e}):
            return False
        body.spent["turning"], shown = 1, self.roll("2d6")
        reached = [f for f, e in open_to_it.items() if not e.odds or e.odds.met_by(shown)]
        for foe in self.taken(next(iter(open_to_it.values())), reached):
            foe.out = True
        return True

    def taken(self, effect, within):
        return resolving.taken_by(effect, {f: self.fighter(f.troop) for f in within}, self.roll)

    def use(self, effect, body, friends, foes):
        if effect.does is Does.HEALING:
            hurt = [one for one in living(friends) if one.hit_points < one.full]
            if worst := max(hurt, key=lambda one: one.full - one.hit_points, default=None):
                worst.hit_points = min(worst.hit_points + self.roll(effect.dice), worst.full)
            return bool(worst)
        for time in range(max(effect.attacks, 1)):
            standing = living(foes)
            if not (within := [foe for foe in standing if self.touches(effect, foe.troop)]):
                return time > 0
            if effect.whom is Whom.AREA:
                within = self.rng.sample(standing, (len(standing) + 1) // 2)
            elif effect.whom is Whom.FOE:
                within = [self.rng.choice(within)]
            taken, amount = self.taken(effect, within), self.amount(effect, body)
            for foe in taken:
                if not effect.attacks or self.makes(self.blows[body.troop, foe.troop][0].to_hit):
                    alone = len(taken) == 1 and effect.lone_bonus
                    self.afflict(resolving.on_one_alone(effect) if alone else effect, foe, amount)
        return True

    def amount(self, effect, body):
        return body.full if effect.dice == OWN_HIT_POINTS else self.roll(effect.dice or "0")

    def afflict(self, effect, foe, amount):
        save = self.save(effect, foe.troop)
        saved = bool(save) and self.makes(save)
        if effect.does is Does.DAMAGE:
            who = self.fighter(foe.troop)
            self.wound(foe, resolving.damage_taken(effect, who, amount, saved=saved))
        elif not saved:
            foe.levels -= effect.amount if effect.does is Does.DRAIN else 0
            foe.out |= effect.does is not Does.DRAIN or foe.levels <= 0

    def wound(self, body, damage):
        body.hit_points -= damage
        body.out |= body.hit_points <= 0
        if damage and not body.wounded_in:
            body.wounded_in = self.round

    def strike(self, body, foe, attack, *, riposte=False):
        struck, shown = self.blows[body.troop, foe.troop][attack], self.rng.randint(1, 20)
        if not struck.to_hit.met_by(shown):
            if shown <= struck.riposte_on and not (body.out or riposte or foe.riposted):
                foe.riposted = True
                self.strike(foe, body, 0, riposte=True)
            return
        if struck.parry and struck.parry.free and not foe.parried:
            foe.parried = True
            if self.makes(struck.parry.save):
                return
        dice = self.troops[body.troop].attacks[attack].damage
        self.wound(foe, wound_of(self.roll(struck.damage), dice) * struck.percent // 100)
        for effect in self.effects[body.troop]:
            follows = effect.when is Trigger.HIT and self.touches(effect, foe.troop)
            if follows and (not effect.odds or self.makes(effect.odds)):
                self.afflict(effect, foe, self.amount(effect, body))
