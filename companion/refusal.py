"""The errors that a referee is meant to read. Any other exception is a bug."""


class Refusal(Exception):
    """Bad input or impossible arithmetic. The message is one sentence naming the cause."""


class RuleBroken(Refusal):
    """A rule of the game says no, and the referee may allow it anyway."""


class Missing(Refusal):
    """What was asked for is not in the campaign: it has been undone, or the file is damaged."""


class MachineFault(Refusal):
    """The disk or the file let us down. The message says what to do."""
