"""Flip single bits in a campaign, and count how each copy is met.

    python -m benchmarks.damage [FLIPS] [CAMPAIGN]

Half of the flips fall anywhere, and half in bytes that hold something.
"""

import io
import os
import shutil
import sys
import traceback
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from companion.cli import main
from companion.sample.play import play_sample
from companion.store.core import backups

USES = (
    "export FILE book --format md --for referee",
    "export FILE roster",
    "export FILE ledger",
    "advance FILE --days 30",
)


def answer(command: str, path: Path) -> str:
    """How a command ends: well, with the backup on offer, with a bare refusal, or in a crash."""
    said = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)
    try:
        with redirect_stdout(said), redirect_stderr(said):
            status = main([str(path) if word == "FILE" else word for word in command.split()])
    except Exception:
        traceback.print_exc(-3)
        return "traceback"
    said.seek(0)
    if status and "latest good backup" not in (words := said.read()):
        print(f"{command}: {words.strip()}", file=sys.stderr)
        return "refused with no backup"
    return "backup offered" if status else "works"


def measure(flips: int, original: Path, folder: Path) -> Counter[str]:
    path, sound, rng = folder / "flipped.campaign", original.read_bytes(), Random(1)
    path.write_bytes(sound)
    backups.back_up(path, backups.BY_HAND)
    filled = [place for place, byte in enumerate(sound) if byte]
    ends: Counter[str] = Counter()
    for number in range(flips):
        data = bytearray(sound)
        data[rng.choice(filled if number % 2 else range(len(data)))] ^= 1 << rng.randrange(8)
        path.write_bytes(data)
        checked = answer("check FILE", path)
        troubles = sorted({answer(use, path) for use in USES} - {"works"})
        ends[f"check: {checked}; in use: {', '.join(troubles) or 'works'}"] += 1
        for upgraded in backups.backups_of(path)[:-1]:
            upgraded.path.unlink()
    return ends


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory() as temporary:
        original = Path(temporary) / "original.campaign"
        shutil.copy(sys.argv[2], original) if sys.argv[2:] else play_sample(original)
        flips = int(sys.argv[1]) if sys.argv[1:] else 200
        for end, times in measure(flips, original, Path(temporary)).most_common():
            print(f"{times:5} {end}")
