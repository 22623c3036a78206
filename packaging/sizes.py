"""Hold installers to their limit: python packaging/sizes.py FILE..."""

import sys
from collections.abc import Iterable
from pathlib import Path

LIMIT = 70_000_000  # bytes


def require_small(installers: Iterable[Path]) -> None:
    """Print each file's size, and end the build at one that is too large."""
    for installer in installers:
        size = installer.stat().st_size
        print(f"{installer.name}: {size / 10**6:.1f} MB")
        if size >= LIMIT:
            sys.exit(f"{installer.name} must be under {LIMIT // 10**6} MB.")


if __name__ == "__main__":
    require_small(map(Path, sys.argv[1:]))
