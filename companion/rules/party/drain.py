"""Level drain takes levels, never XP, and they come back one at a time."""

from companion.rules.core.declarations import Choice

MOST_DRAINED = 100

LEVELS_RETURN = Choice(
    "levels_return",
    "Hit points and drain",
    "A drained level returns",
    {
        "session": "For each later session played and survived",
        "xp": "On gaining any XP, at most one a session",
    },
    help="XP gained between sessions counts for the next one played.",
)
