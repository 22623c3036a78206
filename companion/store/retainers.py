"""Who serves whom, how they have been treated, and who is looking for work."""

from enum import StrEnum
from fractions import Fraction

from sqlalchemy import Index
from sqlmodel import Field

from companion.rules.retainers.terms import PayPeriod, Terms
from companion.store.core.row import Report, Row, constraints


class Ending(StrEnum):
    """How a spell of service ended."""

    DISMISSED = "dismissed"
    DESERTED = "deserted"
    RELEASED = "released"
    HANDED_OVER = "handed over"
    PROMOTED = "promoted"
    DIED = "died"


class TermsColumns(Row):
    """The columns that hold `Terms`."""

    job: str = ""
    wage: int = 0
    per: PayPeriod = PayPeriod.WEEK
    share: str = "0"  # a fraction
    troops: int = 0
    comes_along: bool = True

    @property
    def terms(self) -> Terms:
        share = Fraction(self.share)
        return Terms(self.job, self.wage, self.per, share, self.troops, self.comes_along)

    def agree(self, terms: Terms) -> None:
        self.job, self.wage, self.per = terms.job, terms.wage, terms.per
        self.share, self.troops = str(terms.share), terms.troops
        self.comes_along = terms.comes_along


class Employment(TermsColumns, table=True):
    """One spell of service. `ended` is empty while it lasts."""

    __table_args__ = constraints(
        "retainer_id <> employer_id",
        "wage >= 0",
        "troops >= 0",
        "arrears >= 0",
        "adventures >= 0",
        "(ended IS NULL) = (ending IS NULL)",
        "wage_due IS NULL OR wage_paused IS NULL",
    )

    retainer_id: int = Field(foreign_key="person.id", index=True)
    employer_id: int = Field(foreign_key="person.id", index=True)
    began: int
    ended: int | None = Field(default=None, index=True)
    ending: Ending | None = None
    kept: bool = False  # the employer pays their upkeep too
    adventures: int = 0

    wage_due: int | None = Field(default=None, index=True)
    wage_paused: int | None = None  # time left of what was paid for, while the employer is away
    arrears: int = 0

    # The rest is secret.
    loyalty_dice: int = 0
    loyalty_rolled: bool = True  # or carried over from a campaign kept elsewhere
    enthusiasm: int = 0
    unpaid_since: int | None = None  # until the referee has judged how that is taken
    check_since: int | None = None  # a roll of loyalty, or of Moldvay's morale, is waiting
    leaving: bool = False  # failed Moldvay's check between adventures


class Treatment(Row, table=True):
    """A standing modifier to loyalty. It outlasts a dismissal, in case of a rehiring."""

    __table_args__ = constraints(
        "amount <> 0", Index("treatment_by_pair", "retainer_id", "employer_id")
    )

    retainer_id: int = Field(foreign_key="person.id")
    employer_id: int = Field(foreign_key="person.id")
    amount: int
    reason: str


class Applicant(TermsColumns, table=True):
    """Someone who wants work.

    Not a person of the campaign until hired. The terms are those asked, or last offered.
    """

    __table_args__ = constraints("name <> ''", "wage >= 0", "troops >= 0")

    employer_id: int = Field(foreign_key="person.id")
    arrived: int
    name: str
    race_key: str
    class_key: str = ""
    scores: str  # JSON
    armour_class: int = 9
    hit_points: int | None = None
    hit_dice: str = ""  # of a monster
    stat_line: str = ""
    kit: str = ""
    quirk: str = ""
    offer_doubted: int | None = None  # the modifier of an offer that left them uncertain


class Advertisement(Row, table=True):
    """An advertisement that is running."""

    __table_args__ = constraints("weekly > 0", "weeks_left >= 0")

    employer_id: int = Field(foreign_key="person.id")
    wanted: str
    weekly: int
    weeks_left: int | None = None  # still to pay for; empty runs until it is stopped
    payment_due: int | None = Field(default=None, index=True)


class AdvertisedWeek(Row, table=True):
    """A week of advertising. Paid for, and not yet rolled."""

    __table_args__ = constraints("percent BETWEEN 0 AND 100")

    employer_id: int = Field(foreign_key="person.id")
    wanted: str
    percent: int
    ends: int


SERVING_AT = Report(
    "SELECT retainer_id FROM employment WHERE ?1 BETWEEN began AND coalesce(ended, ?1)"
)
LATEST_EMPLOYMENT = Report("SELECT max(id) FROM employment WHERE retainer_id = ?")
STAFF_COUNT = Report("SELECT count(*) FROM employment WHERE employer_id = ? AND ended IS NULL")
SERVICE_ENDS = Report("SELECT retainer_id, ended FROM employment ORDER BY id")
TREATMENTS_OF_PAIR = Report(
    "SELECT id, amount, reason FROM treatment WHERE retainer_id = ? AND employer_id = ?"
)
LOYALTY_EVENTS = Report(
    "SELECT event.id FROM mention CROSS JOIN event ON event.id = event_id"
    " WHERE person_id = :who AND kind = :kind"
    " AND (:last IS NULL OR coalesce(session_id, 0) <= :last) ORDER BY event_id DESC"
)
JOBS = Report("SELECT retainer_id, job FROM employment ORDER BY id")
ARREARS_OWED_TO = Report("SELECT sum(arrears) FROM employment WHERE retainer_id = ?")
EMPLOYMENTS_IN_ARREARS = Report(
    "SELECT id, employer_id, retainer_id, arrears FROM employment WHERE arrears > 0"
)
# The employer who pays a retainer's upkeep, if any does.
KEEPER = Report(
    "SELECT employer_id FROM employment WHERE retainer_id = ? AND kept AND ended IS NULL"
)


_EMPLOYED = "SELECT name FROM employment JOIN person ON person.id = retainer_id WHERE"
# What `check` says of a retainer, and the report that finds them.
SERVICE_FAULTS = {
    "serves two employers at once": Report(
        f"{_EMPLOYED} ended IS NULL GROUP BY retainer_id HAVING count(*) > 1"
    ),
    "is in service, but is not a living retainer": Report(
        f"{_EMPLOYED} ended IS NULL AND (role <> 'RETAINER' OR status = 'DEAD')"
    ),
    "has left service, but still draws wages": Report(
        f"{_EMPLOYED} ended IS NOT NULL AND wage_due IS NOT NULL"
    ),
    "has a pay day that the clock passed over": Report(
        f"{_EMPLOYED} wage_due <= (SELECT now FROM cover)"
    ),
}
# How many events of two kinds a retainer has had since some time.
PAY_DAYS_MISSED = Report(
    "SELECT count(*) FROM mention CROSS JOIN event ON event.id = event_id WHERE person_id = ?"
    " AND +kind IN (?, ?) AND +at >= ?"
)
