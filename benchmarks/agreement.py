"""The simulator beside the Fight page's own actions, at length.

`python -m benchmarks.agreement [FIGHTS] [MONSTER ...]` plays that many fights with each standard
monster, and prints the figure on which the two are furthest apart, in standard errors.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.campaign.campaign import Campaign
from companion.rules.monsters.standard import standard_blocks
from tests.fight_by_fight import TOLERANCE, compare, fair_fight, parties
from tests.table import Table


def main(fights: int, names: list[str]) -> int:
    failed = 0
    with TemporaryDirectory() as home:
        Campaign.create(path := Path(home, "arena.campaign"), "Arena").close()
        with Table(path) as table:
            by_level, rules = parties(table), table.campaign.rules
            print(f"{'':<18}{'Wins':>16}   Furthest apart: simulated, played, standard errors")
            for seed, block in enumerate(standard_blocks(rules)):
                if names and block.name not in names:
                    continue
                figures = compare(table, *fair_fight(table, block, by_level), fights, seed=seed)
                wins = next(figure for figure in figures if figure.name == "wins")
                worst = max(figures, key=lambda figure: figure.errors_apart)
                failed += worst.errors_apart > TOLERANCE
                print(
                    f"{block.name:<18}{wins.simulated:>8.1%}{wins.played:>8.1%}   {worst.name}: "
                    f"{worst.simulated:.3f}, {worst.played:.3f}, {worst.errors_apart:.1f}",
                    flush=True,
                )
    print(f"{failed} differ by more than {TOLERANCE} standard errors.")
    return failed


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 2_000, sys.argv[2:]) > 0)
