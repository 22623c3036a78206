"""The party on one page."""

from collections.abc import Sequence

from companion.campaign.core.reader import Reader
from companion.campaign.party.sheet import Sheet, sheet
from companion.campaign.retainers.roster import retainer
from companion.exchange.core.document import Document, Figures, Prose, part
from companion.exchange.exporting.sheets import calling, dateline, gear, in_columns
from companion.rules.core.money import show_gp, show_xp
from companion.rules.core.rulebook import Rulebook
from companion.rules.party.prowess import SAVE_NAMES
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.experience import Purse, purse_parts
from companion.store.core.ledger import PARTY
from companion.store.party import Role


def fighting_table(party: Sequence[Sheet], rules: Rulebook, *, hit_points: bool = True) -> Figures:
    """The party's fighting numbers.

    Without `hit_points`, their column is left to be filled in at the table.
    """
    saves = rules[SAVE_NAMES]
    rows = [
        [
            who.name,
            calling(who),
            str(who.armour_class),
            str(who.hit_dice),
            str(who.max_hit_points or "") if hit_points else "____",
            str(who.attack.needed(9)),
            *(str(who.saves[name.key].value) for name in saves),
        ]
        for who in party
    ]
    headers = ["Who", "Class", "AC", "HD", "hp", "Hits AC 9", *(name.label for name in saves)]
    return Figures(headers, rows, words=2)


def scores_table(party: Sequence[Sheet], rules: Rulebook) -> Figures:
    """The party's scores, XP and money."""
    rows = [
        [
            who.name,
            who.player,
            *(str(score or "") for score in who.scores.values()),
            show_xp(standing.xp) if standing else "",
            show_xp(standing.next_xp) if standing and standing.next_xp else "",
            *map(show_gp, purse_parts(who.purse, rules).values()),
        ]
        for who in party
        for standing in [who.standing]
    ]
    scores = [key.upper() for who in party[:1] for key in who.scores]
    return Figures(
        ["Who", "Player", *scores, "XP", "Next", *purse_parts(Purse(), rules)], rows, words=2
    )


def service_table(reader: Reader, party: Sequence[Sheet]) -> Figures:
    """The retainers' terms."""
    services = (retainer(reader, who.id) for who in party if who.role is Role.RETAINER)
    rows = [
        [one.label, one.employer, one.terms.pay, str(one.terms.share or "")]
        + ([str(one.secrets.morale) if one.secrets else ""] if reader.for_referee else [])
        for one in services
        if one and not one.ending
    ]
    headers = [
        "Who",
        "Serves",
        "Wage",
        "Share",
        *(["Loyalty (secret)"] if reader.for_referee else []),
    ]
    return Figures(headers, rows, words=len(headers))


def party_sheet(reader: Reader, people: Sequence[int]) -> Document:
    """Those people on one page."""
    everyone = sorted((sheet(reader, one) for one in people), key=lambda who: who.role)
    party = [who for who in everyone if who.status is not Status.RETIRED] or everyone
    characters = [who for who in party if who.role is Role.CHARACTER]
    fund = reader.purse(PARTY).total
    blocks = [
        *part("In a fight", fighting_table(party, reader.rules)),
        *part("Scores, experience and purses", scores_table(characters, reader.rules)),
        *part("Retainers", service_table(reader, party)),
        *part(
            "The party fund",
            Prose(show_gp(fund) * bool(fund)),
            in_columns(list(gear(reader, PARTY))),
        ),
    ]
    return Document("The party", dateline(reader), blocks, dense=True, one_page=True)
