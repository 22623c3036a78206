"""Awarding XP to the party."""

import re
from argparse import Namespace

from companion.campaign.campaign import Campaign
from companion.campaign.core.tx import Tx
from companion.campaign.journal.awards import Award, award_party
from companion.campaign.monsters.foes import FoeReader
from companion.campaign.party.experience import active_career
from companion.campaign.party.naming import Names
from companion.campaign.party.people import everyone
from companion.campaign.party.whereabouts import is_dead
from companion.commands.core.command import FILE, as_utf_8, command, option
from companion.refusal import Refusal
from companion.rules.core.money import NUMBER, XP, read_number, show_xp_amount
from companion.rules.party.whereabouts import Status
from companion.store.party import Role

_POINTS = re.compile(rf"\s*({NUMBER})\s*(?:xp)?\s*", re.IGNORECASE)


@command(
    FILE,
    option("what", metavar="WHAT", help="a number, or foes such as “6 x Goblin and 1 x Ogre”"),
    option("--only", action="append", metavar="NAME", help="who shares it; once for each"),
    option("--for", dest="reason", default="", metavar="REASON", help="what a number is for"),
)
def award(arguments: Namespace) -> None:
    """Divide XP, by default among the characters in town."""
    what = as_utf_8(arguments.what)

    def book(tx: Tx) -> list[str]:
        if points := _POINTS.fullmatch(what):
            earned = Award((), round(read_number(points[1]) * XP), as_utf_8(arguments.reason))
        else:
            earned = Award(FoeReader(tx).read(what))
        shares = award_party(tx, earned, _sharers(tx, arguments.only or []))
        return [f"{foes}: {foes.why}" for foes in earned.foes] + [
            f"{tx.name(person_id)}: {show_xp_amount(share.xp)} ({share})"
            for person_id, share in shares.items()
            if share.xp
        ]

    with Campaign.open(arguments.file) as campaign:
        outcome = campaign.perform(book)
        print("\n".join([*outcome.value, outcome.headline()]))


def _sharers(tx: Tx, names: list[str]) -> list[int]:
    named = [Names(tx).person(as_utf_8(name)) for name in names]
    for person_id in named:
        if is_dead(tx, person_id) or not active_career(tx, person_id):
            raise Refusal(f"{tx.name(person_id)} earns no XP, being dead or of no class.")
    in_town = [one.id for one in everyone(tx, Role.CHARACTER) if one.status is Status.IN_TOWN]
    if not (named or in_town):
        raise Refusal("No character is in town. Say who shares it with --only.")
    return named or in_town
