"""The Fight page's own actions, played many times over, beside the simulator's answer.

No rule is written here. A `Slate` stands in for the file, since a transaction for each blow would
be far too slow, and the referee chooses as the proving ground says that it does: targets and areas
at random, every free parry and riposte, and no parry that costs an attack.
"""

from collections import Counter
from dataclasses import replace
from math import ceil, sqrt
from random import Random
from statistics import fmean, pstdev
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

from companion.campaign.core.tx import Tx
from companion.campaign.monsters.proving import contenders
from companion.campaign.party.rolling import roll_hit_points
from companion.campaign.research.in_battle import prepared_effects
from companion.campaign.screen.fight import (
    attacks,
    combatants,
    conditions,
    foes_turn,
    moments,
    morale,
    mustering,
    rounds,
    using,
)
from companion.campaign.screen.fight.powers import PowerKind, powers
from companion.campaign.treasury.items import add_item
from companion.rules.combat import resolving
from companion.rules.combat.effects import Does, Trigger, Whom
from companion.rules.monsters import proving
from companion.rules.monsters.effect_odds import is_modelled
from companion.rules.monsters.matchup import DEAD, FLED
from companion.rules.monsters.standard import effects_of, trait_effects
from companion.rules.party import hit_dice
from companion.rules.tables.npcs import contender
from companion.store.screen.fight import Combatant, CombatantFate, Fight, Moment, Opening

TOLERANCE = 4  # standard errors

_XP = {1: 0, 3: 4_000, 6: 32_000, 9: 240_000}  # for a fighter of that level
_KITS = (("Sword +1", "Plate mail", "Shield"), ("Mace +1", "Chain mail"), ("Axe", "Leather armour"))


class Slate(Tx):
    """A transaction whose fight is in memory and whose events are dropped. It reads all else."""

    def __init__(self, reader, rng):
        super().__init__(reader._session, reader.rules, reader._wiring, rng, allow=False)
        self.kept = {Fight: {}, Combatant: {}, Moment: {}}
        self._last_id = 0

    def add(self, row):
        row.id = self._last_id = self._last_id + 1
        plain = SimpleNamespace(**vars(row), table=type(row))
        self.kept[type(row)][plain.id] = plain
        return plain

    def delete(self, row):
        del self.kept[row.table][row.id]

    def get(self, table, row_id):
        return self.kept[table][row_id] if table in self.kept else super().get(table, row_id)

    def rows(self, table, *condition):
        if table in self.kept and not condition:
            return list(self.kept[table].values())
        return super().rows(table, *condition)

    def log(self, *_, **__):
        return 0

    def say(self, *_, **__):
        pass


class Figure(NamedTuple):
    """One number by both methods, and the standard error of the slow one."""

    name: str
    simulated: float
    played: float
    error: float

    @property
    def errors_apart(self):
        return abs(self.simulated - self.played) / self.error


def parties(table):
    """Three fighters at each of four levels: one who ripostes and parries, and one unenchanted."""
    made = {}
    for level, xp in _XP.items():
        for number, kit in enumerate(_KITS):
            who = table.character(f"Fighter {level}.{number}", xp=xp)
            for item in kit:
                table.do(add_item, item, who)
            table.do(roll_hit_points, who, 4 * table.sheet(who).hit_dice.pool[0])
            made.setdefault(level, []).append(who)
    return made


def kinds_of_fight(blocks, rules):
    """The first monster with each set of traits that the simulator plays, and all the others."""
    first = {}
    for block in blocks:
        played = filter(is_modelled, effects_of(block, rules))
        kind = frozenset((e.when, e.whom, e.does, e.save, e.amount, e.attacks) for e in played)
        first.setdefault(kind, block)
    return list(first.values()), [block for block in blocks if block not in first.values()]


def fair_fight(table, block, by_level):
    """The party nearest to a match for some of a monster, where a fault would show the most.

    Nothing is in play that the simulator leaves out. So a drain meets those whom it kills outright,
    and a troll, which would rise, is alone.
    """
    rules, dice = table.campaign.rules, block.hit_dice.dice

    def answers_blows(trait):
        effects = trait_effects(trait, block, rules)
        return any(one.when is Trigger.STRUCK and one.does is not Does.RULING for one in effects)

    block = replace(block, traits=tuple(t for t in block.traits if not answers_blows(t)))
    number = 4 if dice <= 1 else 2 if dice <= 2 else 1

    def unevenness(party):
        sides = table.ask(contenders, party), [contender(block, number, rules)]
        return abs(proving.prove(proving.matchup(*sides, rules), fights=200).wins[0] - 0.5)

    matched = (party for level, party in by_level.items() if level <= 2 * dice + 1)
    return by_level[1] if block.drain else min(matched, key=unevenness), [(block, number)]


def compare(table, people, foes, fights, tactics=proving.NO_TACTICS, seed=1):
    """The party's wins, the rounds, and how each of the party and each kind of foe ends."""

    def both(reader):
        ours = contenders(reader, people, prepared=prepared_effects)
        theirs = [contender(block, number, reader.rules) for block, number in foes]
        matchup = proving.matchup(ours, theirs, reader.rules, tactics)
        tally = proving.prove(matchup, fights=20 * fights)
        simulated = Counter(wins=tally.wins[0], rounds=tally.rounds)
        for who, falls in zip([*ours, *theirs], [*tally.falls[0], *tally.falls[1]], strict=True):
            for cause, share in falls.items():
                simulated[f"{who.fighter.name} {cause.leaves}"] += share * who.number
        referee = _Referee(Slate(reader, Random(seed)), people, foes, tactics)
        with patch.object(combatants, "usual_target", referee.any_target):
            if not tally.rounds:  # nobody can hurt anybody: try a few rounds, which do not count
                return simulated, [referee.play(3) - Counter(rounds=3) for _ in range(fights)]
            return simulated, [referee.play(matchup.last_round) for _ in range(fights)]

    simulated, played = table.ask(both)
    figures = []
    for name in sorted({*simulated, *(name for ends in played for name in ends)}):
        results = [ends[name] for ends in played]
        # What is rare may never have come up, and so would seem to have no error at all.
        odd = simulated[name] % 1
        least = sqrt(odd * (1 - odd))  # the deviation of whole numbers that have such a mean
        error = max(pstdev(results), least) / sqrt(fights) + max(simulated[name], 1) / fights
        figures.append(Figure(name, simulated[name], fmean(results), error))
    return figures


def _end_of(one):
    if one.fate is CombatantFate.FIGHTING:
        return conditions.conditions_of(one)[-1].name
    return FLED if one.fate is CombatantFate.FLED else DEAD


class _Referee:
    def __init__(self, tx, people, foes, tactics):
        self.tx, self.rng, self.tactics = tx, tx.rng, tactics
        mustering.add_party(tx, people)
        self.party, self.foes, self.dice = tx.rows(Combatant), [], {}
        for block, number in foes:
            for key in mustering.add_foes(tx, block, number, block.name, mustering.Kit()):
                self.foes.append(tx.get(Combatant, key))
                self.dice[key] = block.dice(tx.rules)
        self.start = [(row, dict(vars(row))) for row in (*tx.rows(Fight), *tx.rows(Combatant))]

    def any_target(self, tx, one, shots=0):
        able = self.able(self.party if combatants.is_foe(one) else self.foes)
        return self.rng.choice(able) if able else None

    def able(self, side):
        return list(filter(conditions.is_able, side))

    def play(self, last_round):
        tx, fight = self.tx, combatants.the_fight(self.tx)
        for row, columns in self.start:
            vars(row).update(columns)
        for one in self.foes:
            rolled = hit_dice.roll_hit_points(self.dice[one.id], self.rng)
            one.hit_points = one.max_hit_points = rolled.total
        while self.able(self.party) and self.able(self.foes) and fight.round < last_round:
            rounds.next_round(tx)
            turns = [self.party_acts, self.foes_act]
            for turn in turns if fight.party_roll >= fight.foe_roll else reversed(turns):
                turn()
            if self.tactics.morale and self.able(self.party):
                morale.roll_due_for_foes(tx)
        out = (one for one in (*self.party, *self.foes) if not conditions.is_able(one))
        ends = Counter(f"{one.band or one.name} {_end_of(one)}" for one in out)
        won = bool(self.able(self.party)) and not self.able(self.foes)
        return ends + Counter(wins=won, rounds=fight.round)

    def has_turn(self, one):
        return combatants.next_turn(combatants.the_fight(self.tx), one) is not None

    def party_acts(self):
        for one in self.party if self.tactics.spells or self.tactics.turning else ():
            if self.has_turn(one):
                self.cast(one)
        for one in reversed(self.party):
            while self.has_turn(one) and (target := self.any_target(self.tx, one)):
                attacks.attack(self.tx, one.id, target.id, attacks.Stroke())
                self.answer()

    def foes_act(self):
        if any(map(self.has_turn, self.foes)) and self.able(self.party):
            with patch.object(morale, "roll_due_for_foes", lambda tx: None):  # at the round's end
                foes_turn.foes_act(self.tx)
            self.answer()

    def answer(self):
        while waiting := self.tx.rows(Moment):
            if waiting[0].opening is Opening.POWER:
                foes_turn.answer(self.tx, accepted=True, targets=self.half_of(self.party))
            else:
                foes_turn.answer(self.tx, accepted=not moments.has_a_cost(self.tx, waiting[0]))

    def half_of(self, side):
        able = self.able(side)
        return tuple(one.id for one in self.rng.sample(able, ceil(len(able) / 2)))

    def cast(self, one):
        """Turn once, or else cast the strongest spell that can do anything."""
        tx = self.tx
        for power in reversed(powers(tx, one.id)):
            if power.kind is PowerKind.TURNING:
                fresh = power.uses_up not in conditions.spent_by(one)
                reached = [f for f in self.able(self.foes) if using.turning_of(tx, power, one, f)]
                targets = tuple(foe.id for foe in reached if fresh)
            else:
                targets = self.aim(power.effects[0])
            if targets:
                using.use_power(tx, one.id, power.key, using.Aim(targets))
                return

    def aim(self, effect):
        if effect.does is Does.HEALING:
            hurt = [one for one in self.able(self.party) if one.hit_points < one.max_hit_points]
            worst = sorted(hurt, key=lambda one: one.hit_points - one.max_hit_points)
            return tuple(one.id for one in worst[:1])
        fighters = {one.id: combatants.as_fighter(self.tx, one) for one in self.able(self.foes)}
        open_to_it = [key for key, who in fighters.items() if resolving.can_touch(effect, who)]
        if not open_to_it:
            return ()
        return (
            self.half_of(self.foes) if effect.whom is Whom.AREA else (self.rng.choice(open_to_it),)
        )
