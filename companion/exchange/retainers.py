"""The referee's table of loyalty, in the session summary."""

from collections.abc import Iterator

from companion.campaign.core.reader import Reader
from companion.campaign.journal.sessions import SessionPage, is_latest
from companion.campaign.retainers.employment import serving_at
from companion.campaign.retainers.loyalty import loyalty_after
from companion.campaign.retainers.roster import all_retainers
from companion.exchange.core.document import Block, Figures, part


def loyalty_part(reader: Reader, session: SessionPage) -> list[Block]:
    """Each retainer's loyalty, in the referee's summary."""
    if not reader.for_referee:
        return []
    if is_latest(reader, session):
        table = Figures(["Retainer", "Serves", "Why", "Score"], list(_today(reader)), words=3)
    else:
        table = Figures(["Retainer", "Score"], list(_as_it_was(reader, session)))
    return part("Loyalty", table, secret=True)


def _today(reader: Reader) -> Iterator[list[str]]:
    for one in all_retainers(reader):
        if one.secrets:
            score = one.secrets.morale.score
            why = ", ".join([f"{score.base} {score.why}", *map(str, score.modifiers)])
            yield [one.label, one.employer, why, str(one.secrets.morale)]


def _as_it_was(reader: Reader, session: SessionPage) -> Iterator[list[str]]:
    """Loyalty at a past session.

    For those who went along, so that an old summary does not change with later events.
    """
    serving = serving_at(reader, session.during.at)
    for person_id in session.people:
        if person_id in serving and (then := loyalty_after(reader, person_id, session.id)):
            yield [reader.name(person_id), f"{then.measure} {then.score}"]
