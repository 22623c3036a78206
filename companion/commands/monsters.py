"""Building a monster, and fighting one side against another."""

import re
from argparse import Namespace
from collections import Counter
from dataclasses import asdict, replace
from time import perf_counter

from companion.commands.core.command import JSON, TEXT, command, option, show
from companion.refusal import Refusal
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import listing, quoted, singulars
from companion.rules.monsters import beasts, proving
from companion.rules.monsters.left_out import not_modelled
from companion.rules.monsters.matchup import HitPoints
from companion.rules.monsters.reading.blocks import name_of, stat_block
from companion.rules.monsters.reading.stat_line import read_stat_line
from companion.rules.monsters.standard import standard_blocks
from companion.rules.monsters.stat_block import MOST_TRAITS
from companion.rules.tables import npcs

USUAL_FIGHTS = 100_000
USUAL_WORK = 20_000_000  # swings over all the fights, so that armies answer in seconds too

_COUNT = re.compile(r"\s*([-−]?\d[\d,]{0,20})\s*[x×*](?!\d)", re.IGNORECASE)
_AND = re.compile(r",?\s+and\s+", re.IGNORECASE)
_NAMED = re.compile(r"\s*(?:(\d[\d,]{0,20})\s*(?:[x×*]\s*|\s))?(.*)", re.IGNORECASE | re.DOTALL)


@command(
    option("--size", default="human", help="eighth, quarter, half, human, large, 2x, 3x…"),
    option(
        "--group", type=str.lower, choices=["swarm", "herd", "family", "solitary"], default="herd"
    ),
    option("--predator", action="store_true"),
    option(
        "--nature", type=str.lower, choices=["natural", "supernatural", "demon"], default="natural"
    ),
    option("--traits", type=int, default=0, metavar="N", help="how many matter in combat"),
    JSON,
)
def beast(arguments: Namespace) -> None:
    """Work out a monster's hit dice from what it is."""
    if not 0 <= arguments.traits <= MOST_TRAITS:
        raise Refusal(f"A monster has from 0 to {MOST_TRAITS} traits.")
    design = beasts.BeastDesign(
        size=arguments.size.lower().replace("×", "x"),
        group=arguments.group,
        predator=arguments.predator,
        nature=arguments.nature,
    )
    dice = beasts.dice_for(design, Rulebook()).value
    show({"hit_dice": str(beasts.hit_dice_of(dice, arguments.traits))}, arguments)


def _by_name(text: str, rules: Rulebook) -> proving.Contender | None:
    """So many of a standard monster or of a class and level, if that is all that the text says."""
    found = _NAMED.match(text)
    number, name = found.groups() if found else (None, text)
    name, many = " ".join(name.casefold().split()), int((number or "1").replace(",", ""))
    for block in standard_blocks(rules):
        if block.name.casefold() in singulars(name):
            return proving.monsters(block, many, rules)
    person = npcs.npc_named(name, rules)
    return npcs.contender(person, many, rules) if person else None


def _groups(text: str, rules: Rulebook) -> list[str]:
    """A side's groups. An "and" parts them only beside a name or before a count and hit dice."""
    groups: list[str] = []
    for part in _AND.split(text):
        counted = _COUNT.match(part) and read_stat_line(part).hit_dice
        if not groups or counted or _by_name(part, rules) or _by_name(groups[-1], rules):
            groups.append(part)
        else:
            groups[-1] += f" and {part}"
    return groups


def read_side(text: str, rules: Rulebook) -> tuple[list[proving.Contender], list[str]]:
    """One side of a fight: those who fight, and what was not read."""
    side, unread = [], []
    for group in _groups(text, rules):
        named = _by_name(group, rules)
        troops, words = ([named], []) if named else _read_group(group, rules)
        side += troops
        unread += words
    return side, unread


def _read_group(text: str, rules: Rulebook) -> tuple[list[proving.Contender], list[str]]:
    """A count and a stat line. Hit points are rolled, unless the line gives them."""
    counted = _COUNT.match(text)
    line = read_stat_line(text[counted.end() :] if counted else text)
    if line.name and line.hit_dice is None:
        raise Refusal(
            f"{quoted(line.name)} is no standard monster, so it needs hit dice, such as HD 4+1."
        )
    block, given = stat_block(line), line.hit_points
    if line.unread and line.armour_class is None:
        raise Refusal(f"In {quoted(text)}, {listing(map(quoted, line.unread))} was not understood.")
    if counted:
        number = int(counted[1].replace(",", "").replace("−", "-"))
    elif line.count is not None:
        number = line.count
    elif line.appearing and text.lstrip().startswith(line.appearing):
        raise Refusal(f"{quoted(text)} needs a plain count, such as 4 x HD 1, AC 4.")
    else:
        number = len(given) or 1
    side = proving.monsters(block, number, rules)
    if len(given) not in (0, 1, number):
        raise Refusal(f"{quoted(text)} gives hit points for {len(given)}, not for {number:,}.")
    alike = Counter(given) if len(given) > 1 else dict.fromkeys(given, number)
    troops = [replace(side, number=n, hit_points=HitPoints(hp)) for hp, n in alike.items()]
    return troops or [side], line.unread


@command(
    option(
        "--side", action="append", required=True, help='"3 x Ghoul and 2 x HD 1, AC 4"; give two'
    ),
    option("--fights", type=int, metavar="N"),
    option("--seed", type=int, metavar="S"),
    JSON,
)
def fight(arguments: Namespace) -> None:
    """Fight two sides to the death many times over, and say how often each wins."""
    from companion.rules.monsters.simulator import simulate  # NumPy is slow to import

    if len(arguments.side) != 2:
        raise Refusal('Give two sides, as in --side "4 x HD 1, AC 4" --side "HD 4+1, AC 5".')
    rules = Rulebook()
    (ours, unread), (theirs, also_unread) = (read_side(text, rules) for text in arguments.side)
    casters = [one for one in (*ours, *theirs) if one.spells or one.cleric_level]
    tactics = proving.Tactics(spells=bool(casters), turning=bool(casters))
    matchup, fights = proving.matchup(ours, theirs, rules, tactics), arguments.fights
    if fights is None:
        fights = min(USUAL_FIGHTS, USUAL_WORK // matchup.swings)
    began = perf_counter()
    tally = simulate(matchup, fights, None if arguments.seed is None else abs(arguments.seed))
    result = {
        "wins": list(tally.wins),
        "fights": fights,
        "seconds": perf_counter() - began,
        "draws": tally.draws,
        "margin": tally.margin,
        "rounds": tally.rounds,
        "unread": unread + also_unread,
        "not_modelled": [one.what for one in not_modelled([*ours, *theirs], rules, tactics)],
    }
    show(result, arguments)


@command(TEXT, JSON)
def read_monster(arguments: Namespace) -> None:
    """Read a stat line or block."""
    line = read_stat_line(arguments.text)
    show(
        {
            "name": name_of(line) or None,
            "count": line.count,
            "ac": line.armour_class,
            "hit_dice": line.hit_dice and str(line.hit_dice),
            "hit_points": line.hit_points,
            "move": line.move,
            "attacks": [asdict(attack) for attack in line.attacks],
            "morale": line.morale,
            "guesses": line.guesses,
            "unread": line.unread,
        },
        arguments,
    )
