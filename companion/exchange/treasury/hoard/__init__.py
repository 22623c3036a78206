"""A hoard as referees write it: 2,000 sp, 3 gems (50gp each), necklace worth 1.2k gp.

The `layout` gives plain lines. A line is cut into `tokens`, which are grouped into `clauses`. Each
clause is coins, or a thing with its `prices`. The `vocabulary` tells a purse of gold from a purse
that is worth gold.
"""

from companion.exchange.treasury.hoard.reading import HoardReading, read_hoard

__all__ = ["HoardReading", "read_hoard"]
