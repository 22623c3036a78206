"""Level drain takes levels that come back one at a time, or else XP for good."""

from companion.rules.core.declarations import Choice

MOST_DRAINED = 100

LEVELS_RETURN = Choice(
    "levels_return",
    "Hit points and drain",
    "A drained level returns",
    {
        "session": "For each later session played and survived",
        "xp": "On gaining any XP, at most one a session",
        "never": "Never: XP falls to the middle of the level below",
    },
    presets={"by-the-book": "never"},
    help="XP gained between sessions counts for the next one played.",
)
