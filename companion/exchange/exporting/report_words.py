"""Which lines of the chronicle are news, and their short wording in the session report."""

from collections.abc import Iterator, Sequence

from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.events import Section
from companion.campaign.corrections.errata import Erratum
from companion.campaign.journal.awards import PartyAwarded
from companion.campaign.monsters.fates import TrainingBegun
from companion.campaign.party.rolling import HitPointsGained
from companion.campaign.research.potions import PotionDrunk
from companion.campaign.research.scrolls import ScrollRead
from companion.campaign.retainers.morale import Behaved
from companion.campaign.treasury.hoards import HoardSplit
from companion.campaign.treasury.items import ItemGiven
from companion.campaign.treasury.sales import ItemSold
from companion.exchange.exporting.session_news import sentence
from companion.rules.core.money import Money, show_gp
from companion.rules.core.words import listing

_NEVER_NEWS = (Section.UPKEEP, Section.ROLLS, Section.BOOKS)
# These subjects log each step of long work, of which only the costs and the results are news.
_STEP_BY_STEP = (Section.RESEARCH, Section.HOLY_WATER, Section.RETAINERS)
_ROUTINE = Behaved | HitPointsGained | PotionDrunk | ScrollRead | TrainingBegun
_MOST_NAMED = 2  # of those who got the usual share


def is_news(line: ChronicleLine) -> bool:
    """Whether a line is more than a routine step."""
    event = line.event
    if event.section in _NEVER_NEWS or isinstance(event, _ROUTINE):
        return False
    if isinstance(event, ItemGiven):  # what passes from hand to hand is no new treasure
        return len(line.context.people) == 1
    return event.section not in _STEP_BY_STEP or event.announced or bool(line.context.moves)


def in_short(line: ChronicleLine) -> str:
    """A line as a sentence, without a list of everyone who shared in it."""
    event, words = line.event, sentence(line)
    if isinstance(event, HoardSplit):
        return (
            f"{event.name or 'The haul'}: {listing(event.finds)}.{_shares(line, event.outsiders)}"
        )
    if isinstance(event, ItemSold) and " each" in (shares := _shares(line, event.outsiders)):
        return f"{words.rpartition('. ')[0]}.{shares}"
    if isinstance(event, PartyAwarded):
        return f"{event.deeds}."
    return words.replace(f", shared by {line.context.everyone}", "")


def _shares(line: ChronicleLine, outsiders: Sequence[tuple[str, Money]] = ()) -> str:
    """The usual share, as "1,518 gp each", and whoever got something else."""
    context = line.context
    takers: dict[Money, list[str]] = {}
    paid = [(context.name(one), context.money(one)) for one in context.people]
    for name, got in [*paid, *outsiders]:
        if got:
            takers.setdefault(got, []).append(name)
    shares: list[str] = []
    for got, names in sorted(takers.items(), key=lambda share: (-len(share[1]), -share[0])):
        amount = show_gp(got) + (" each" if names[1:] else "")
        usual = not shares and len(names) > _MOST_NAMED
        shares.append(amount if usual else f"{amount} to {listing(names)}")
    return f" Shares: {'; '.join(shares)}." if shares else ""


def doings(name: str, lines: Sequence[ChronicleLine]) -> str:
    """Lines that begin with one person's name, as a paragraph to follow that name.

    Plain deeds run into one sentence, in which no verb is said twice. The rest keep their own.
    """
    amounts: dict[str, list[str]] = {}  # by their verb
    deeds, others = [], []
    for words in map(in_short, lines):
        deed = words.removeprefix(f"{name} ").removesuffix(".")
        verb, _, rest = deed.partition(" ")
        if not words.startswith(f"{name} ") or ". " in deed:
            others.append(words)
        elif rest[:1].isdigit() and ":" not in rest:
            amounts.setdefault(verb, []).append(rest)
        else:
            deeds.append(deed)
    if others and others[0].startswith(f"{name} "):  # a deed with a sequel can end the sentence
        deeds.append(others.pop(0).removeprefix(f"{name} ").removesuffix("."))
    if deeds := [f"{verb} {listing(rests)}" for verb, rests in amounts.items()] + deeds:
        others.insert(0, f"{name} {'; '.join(deeds)}.")
    return " ".join(others).removeprefix(name)


def corrections(errata: Sequence[Erratum]) -> Iterator[str]:
    """A sentence for each correction to something that a report has told."""
    for number, struck, instead in errata:
        if struck is None:
            yield from map(sentence, instead or ())
        elif is_news(struck):
            was = in_short(struck)
            right = [in_short(one) for one in instead or () if is_news(one)]
            opening = f"Session {number}: “{was.removesuffix('.')}”"
            if instead is None:
                yield f"{opening} is corrected."
            elif not right:
                yield f"{opening} is struck out."
            elif right[0] != was:
                yield f"{opening} should read “{right[0].removesuffix('.')}”."
