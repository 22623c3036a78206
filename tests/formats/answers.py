"""The command lines whose answers are recorded for each released format.

`FILE` stands for a fresh copy of that format's `every-event.campaign`. A semicolon separates
commands that run on the same copy.
"""

import shlex
import shutil
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper
from pathlib import Path

from companion.cli import main

ROSTER = Path(__file__).parents[1] / "samples" / "roster.csv"
COMMANDS = [
    "check FILE",
    "export FILE roster",
    "export FILE roster --json",
    "export FILE roster --json --for players",
    "export FILE roster --format foundry --only Wren",
    "export FILE ledger",
    "export FILE bestiary",
    "export FILE bestiary --json --for players",
    "export FILE bestiary --format lines",
    "export FILE party --format md",
    "export FILE next-session --format md --for referee",
    "export FILE sheets --format md --only Quillon --only Brida",
    "export FILE book --format md --for referee",
    "export FILE sheets --only Nobody",
    "summary FILE --session 3",
    "summary FILE --session 7 --format discord",
    "summary FILE --session 11 --format html",
    "summary FILE --session 99",
    "advance FILE --days 45; export FILE roster --json; check FILE",
    "downtime FILE 'Brida: 25 gp expenses (rope)'; export FILE roster --json",
    "downtime FILE 'Wren: 900000 carousing'",
    "import FILE ROSTER --existing add; export FILE roster --json; check FILE",
    "new FILE",
    "new NEW --preset bx --name Keep; import NEW ROSTER; export NEW roster --json",
    "new NEW --preset pahvelorn; export NEW bestiary --json; check NEW",
    "read roster ROSTER --json",
    "read monster '3 Ghouls: AC 6, HD 2, hp 9, 7, 11, MV 90, #AT 3, D 1-3/1-3/1-3, ML 9' --json",
    "read treasure '1,200 gp, 3000 sp, 4 gems worth 50 gp each, a silver ewer (120 gp)' --json",
    "odds dice 3d6 --json",
    "odds dice 2d6kh1+1 --json",
    "odds dice banana",
    "odds morale --loyalty 5 --json",
    "odds research --level 3 --aids 2 --json",
    "odds shrine --level 3 --same-day --json",
    "odds shrine --level 3 --natural-curse --json",
    "beast --size 2x --group solitary --predator --traits 5 --json",
    "fight --side '4 x HD 1, AC 4' --side 'HD 4+1, AC 5' --fights 20000 --seed 7 --json",
]


def answers_to(commands, campaign, folder):
    """The exit status and the lines of standard output, for each command in turn."""
    paths = {
        "FILE": shutil.copy(campaign, folder / "old.campaign"),
        "NEW": folder / "new.campaign",
        "ROSTER": ROSTER,
    }
    answers = []
    for command in commands.split("; "):
        output = TextIOWrapper(BytesIO(), newline="")
        with redirect_stdout(output), redirect_stderr(TextIOWrapper(BytesIO())):
            status = main([str(paths.get(word, word)) for word in shlex.split(command)])
        answers.append([status, output.buffer.getvalue().decode().splitlines(keepends=True)])
    return answers
