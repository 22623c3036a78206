"""Proof that a build works."""

from argparse import Namespace
from pathlib import Path

from companion.app import headless_qt
from companion.commands.core.command import command, option


@command(option("--screenshots", type=Path, metavar="DIR"))
def self_test(arguments: Namespace) -> int:
    """Open a sample, visit every page, act, undo, and read and write files."""
    headless_qt()
    from companion.ui.self_test import run_self_test

    failures = run_self_test(arguments.screenshots)
    print("\n".join(failures) or "Self-test passed.")
    return 1 if failures else 0
