"""The random clicker. For a long run: CLICKER_SEEDS=4-99 pytest tests/clicker"""

import os
import subprocess
import sys
from pathlib import Path

import pytest

FIRST, LAST = map(int, os.environ.get("CLICKER_SEEDS", "0-3").split("-"))
STEPS = 25 if "CLICKER_SEEDS" in os.environ else 3


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_clicking_at_random_breaks_nothing(seed, sample_file):
    """In a process of its own, so that a crash or a hang leaves its steps to be read."""
    ran = subprocess.run(
        [sys.executable, "-m", "tests.clicker", str(seed), str(STEPS)],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"CLICKER_SAMPLE": str(sample_file), "PYTHONUTF8": "1"},
    )
    assert ran.returncode == 0, f"To replay: python -m tests.clicker {seed} {STEPS}"
