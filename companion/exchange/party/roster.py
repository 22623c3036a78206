"""A line of a roster, whether it comes from the campaign or from a referee's file."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from companion.campaign.core.reader import Reader
from companion.campaign.party.people import Recruit, everyone
from companion.campaign.party.sheet import Sheet, sheet
from companion.campaign.retainers.employment import employment_of, serving
from companion.campaign.retainers.households import masterless
from companion.exchange.core.records import Records, figure
from companion.rules.core.money import GP, XP, Money, Xp, show_as_one_figure
from companion.rules.core.rulebook import Rulebook
from companion.rules.party.classes import ABILITIES, level_for, levels_of, xp_percent
from companion.rules.party.whereabouts import Status
from companion.rules.retainers.terms import Terms
from companion.store.party import Role

ACTIVE = "active"  # in town or out


@dataclass(frozen=True)
class Member:
    """One person of a roster.

    `given` names the columns that were filled in, which are all that an update changes.
    """

    recruit: Recruit
    drained: int = 0
    wounds: int = 0
    status: Status = Status.IN_TOWN
    employer: str = ""
    terms: Terms = field(default_factory=Terms)
    loyalty: int | None = None
    referee_notes: str = ""
    gear: tuple[tuple[str, int], ...] = ()  # names and quantities
    spells: tuple[tuple[str, int], ...] = ()  # names and levels
    banked: Money = 0
    unclassed_xp: Xp | None = None  # for someone whose class the campaign already knows
    given: frozenset[str] = frozenset()

    def level(self, rules: Rulebook) -> int:
        """The level. In play, in the first class."""
        for class_key, xp in self.recruit.xp.items():
            levels = levels_of(class_key, rules, self.recruit.race_key)
            return max(0, level_for(xp, levels) - self.drained)
        return 0

    def usual_percent(self, rules: Rulebook) -> int:
        """The XP bonus if none is typed. The prime requisite's."""
        scores = {key: self.recruit.scores.get(key) for key in ABILITIES}
        return next((xp_percent(key, scores, rules).value for key in self.recruit.xp), 0)


def company(reader: Reader, *, dead: bool = False) -> list[int]:
    """The characters and the retainers who serve or wait to, in the order that they joined."""
    characters = (person.id for person in everyone(reader, Role.CHARACTER, dead=dead))
    waiting = (person.id for person, former in masterless(reader).items() if not former)
    return sorted(
        {*characters, *waiting, *(employment.retainer_id for employment in serving(reader))}
    )


def playing(reader: Reader) -> list[int]:
    """The characters who might come to a session: absentees too, but not the retired."""
    return [one.id for one in everyone(reader, Role.CHARACTER) if one.status is not Status.RETIRED]


def as_member(reader: Reader, who: Sheet) -> Member:
    """A sheet as a line of a roster. With no secret in it."""
    employment = employment_of(reader, who.id)
    recruit = Recruit(
        name=who.name,
        xp={standing.character_class.key: standing.xp for standing in who.standings},
        player=who.player,
        role=who.role,
        race_key=who.race.key,
        scores=who.scores,
        xp_percent=who.standing.xp_percent.value if who.standing else None,
        purse=who.purse,
        living=who.living,
        armour_class=who.armour_class,
        hit_points=who.max_hit_points,
        hit_dice=reader.person(who.id).hit_dice,
        stat_line=who.stat_line,
        notes=who.notes,
    )
    return Member(
        recruit,
        who.drained,
        status=who.status,
        employer=reader.name(employment.employer_id) if employment else "",
        terms=employment.terms if employment else Terms(),
    )


def record(member: Member, rules: Rulebook) -> dict[str, object]:
    """A member as a record. Amounts are in gp, and XP keeps its fraction."""
    who, terms, serves = member.recruit, member.terms, bool(member.employer)
    (first, xp), (second, second_xp), *_ = [*who.xp.items(), (None, 0), (None, 0)]
    return {
        "name": who.name,
        "player": who.player,
        "class": first,
        "race": who.race_key,
        "level": member.level(rules),
        "xp": figure(xp, XP),
        "xp_percent": member.usual_percent(rules) if who.xp_percent is None else who.xp_percent,
        "recovered_gp": figure(who.purse.recovered, GP),
        "ordinary_gp": figure(who.purse.ordinary, GP),
        "living": who.living.value,
        **{key: who.scores.get(key) for key in ABILITIES},
        "hp": who.hit_points,
        "ac": who.armour_class,
        "drained": member.drained,
        "status": ACTIVE
        if member.status in (Status.IN_TOWN, Status.ADVENTURING)
        else member.status.value,
        "second_class": second,
        "second_xp": figure(second_xp, XP) if second else None,
        "is_retainer": who.role is Role.RETAINER,
        "employer": member.employer,
        "job": terms.job,
        "wage": terms.pay_shown(show_as_one_figure) if serves else "",
        "share": str(terms.share) if serves else "",
        "troops": terms.troops,
        "hit_dice": who.hit_dice,
        "stat_line": who.stat_line,
        "notes": who.notes,
    }


def member_records(members: Iterable[Member], rules: Rulebook) -> Records:
    """Members as records."""
    keys = list(record(Member(Recruit("")), rules))
    return Records(keys, [record(member, rules) for member in members])


def roster_records(reader: Reader, people: Iterable[int]) -> Records:
    """Those people as records."""
    return member_records((as_member(reader, sheet(reader, one)) for one in people), reader.rules)
