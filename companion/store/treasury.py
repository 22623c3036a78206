"""Hoards, items, deposits, undertakings, debts and recurring payments."""

from sqlmodel import Field

from companion.store.core.row import AMONG, Report, Row, constraints


class Hoard(Row, table=True):
    """A hoard that was split."""

    name: str
    event_id: int = Field(foreign_key="event.id", index=True)
    coin: int  # shares are rounded down to this
    finds: str  # JSON of its lines as entered, for correcting it later


class HoardShare(Row, table=True):
    """One share of a hoard.

    Kept so that a later sale pays the same people. No person means an outsider.
    """

    hoard_id: int = Field(foreign_key="hoard.id", index=True)
    person_id: int | None = Field(default=None, foreign_key="person.id")
    outsider: str = ""
    weight: str  # a fraction


class Item(Row, table=True):
    """A thing, or a lot of like things.

    With no owner it is the party's; with no holder or place, its owner has it. What is packed on
    a beast has the beast's name for its place.
    """

    __table_args__ = constraints("name <> ''", "quantity >= 1", "value >= 0", "charges >= 0")

    name: str
    quantity: int = 1
    value: int | None = None  # of the whole lot
    recovered: bool = False  # its first sale outside the party brings recovered money
    hoard_id: int | None = Field(default=None, foreign_key="hoard.id", index=True)
    found_as: str = ""  # its line of that hoard, whatever it has been called since
    owner_id: int | None = Field(default=None, foreign_key="person.id", index=True)
    holder_id: int | None = Field(default=None, foreign_key="person.id", index=True)
    place: str = ""
    charges: int | None = None
    true_nature: str = ""  # secret
    gone: str = Field(default="", index=True)  # how it left: sold, used up, lost

    # The referee's word on each of these. Without it they follow from the name and the rules.
    ware: str = ""
    plus: int | None = None
    weight: int | None = None  # of each, in coins
    worn: bool | None = None
    packed_on: int | None = Field(default=None, foreign_key="item.id", index=True)

    notes: str = ""  # what the players know of its powers

    @property
    def bearer_id(self) -> int | None:
        """Who has it on them, if anyone does."""
        return self.holder_id or (None if self.place else self.owner_id)


class Deposit(Row, table=True):
    """Money banked for one purpose that earned XP at one rate. Its accounts say whose it is."""

    __table_args__ = constraints("purpose <> ''")

    purpose: str
    xp_rate: str  # a fraction: the XP that each gold piece earned, in hundredths


class Undertaking(Row, table=True):
    """A stronghold or a goal, as its `outlet` says."""

    __table_args__ = constraints("name <> ''", "target > 0", "outlet IN ('stronghold', 'goal')")

    outlet: str
    owner_id: int = Field(foreign_key="person.id", index=True)
    name: str
    target: int | None = None  # what a goal is expected to cost
    site: str = ""
    cleared: bool = False
    closed: bool = False


class Work(Row, table=True):
    """Part of a stronghold, at the price on the day that it was planned."""

    __table_args__ = constraints("name <> ''", "quantity >= 1", "price > 0")

    undertaking_id: int = Field(foreign_key="undertaking.id", index=True)
    name: str
    quantity: int = 1
    price: int  # of each


class Debt(Row, table=True):
    """A debt.

    What is left of it is in the ledger. Each side is a person, the party or the outside.
    """

    __table_args__ = constraints("debtor <> creditor")

    debtor: int = Field(index=True)
    creditor: int
    outsider: str = ""  # whichever side is outside the party
    reason: str = ""
    due: int | None = None
    from_correction: bool = False
    has_earned: bool = False  # for recovered money already spent, so repaying earns no XP


class RecurringPayment(Row, table=True):
    """A payment that the clock books.

    `owner` is a person or the party. `due` is empty once it has stopped.
    """

    __table_args__ = constraints("amount > 0", "every_days >= 1", "times_left >= 0")

    owner: int
    purpose: str
    amount: int
    income: bool = False
    every_days: int
    times_left: int | None = None
    due: int | None = Field(default=None, index=True)
    arrears_id: int | None = Field(default=None, foreign_key="debt.id")


# What a person has on them: neither lent out nor left somewhere.
ITEMS_CARRIED = Report(
    "SELECT id, name, quantity, ware, plus, weight, worn FROM item WHERE +gone = ''"
    " AND (holder_id = :who OR (owner_id = :who AND +holder_id IS NULL AND place = ''))"
    " ORDER BY id"
)
# What a person owns and has lent or left, and anyone's packs on the beasts that they own or lead.
ITEMS_ELSEWHERE = Report(
    "SELECT item.id, item.name, item.holder_id, beast.gone = '' FROM item"
    " LEFT JOIN item AS beast ON beast.id = item.packed_on WHERE +item.gone = ''"
    " AND (item.place <> '' OR +item.holder_id <> :who) AND (item.owner_id = :who"
    " OR item.packed_on IN (SELECT id FROM item WHERE +gone = ''"
    " AND (owner_id = :who OR holder_id = :who)))"
)
# What a list of people have on them, and what the fund has that is neither lent nor left.
ITEMS_WITH_A_PARTY = Report(
    "SELECT id, name, ware FROM item WHERE gone = '' AND place = ''"
    " AND (coalesce(holder_id, owner_id) IS NULL"
    " OR coalesce(holder_id, owner_id) IN (SELECT value FROM json_each(:people)))"
)
ITEM_PLACES = Report(
    "SELECT DISTINCT place FROM item WHERE gone = '' AND place <> '' AND packed_on IS NULL"
)
# Each deposit account that has money in it: everyone's, or one owner's.
DEPOSITS_HELD = Report(
    "SELECT owner, ref, held, purpose, xp_rate FROM ( SELECT owner, ref, sum(amount) AS held"
    " FROM entry WHERE kind = :kind AND owner IN (SELECT id FROM person"
    " WHERE id = coalesce(:owner, id)) GROUP BY owner, ref) JOIN deposit ON deposit.id = ref"
    " WHERE held > 0 ORDER BY ref"
)
XP_DEBTORS = Report(
    "SELECT name, (SELECT -sum(amount) FROM entry WHERE owner = person.id AND kind = ?) AS owed"
    " FROM person WHERE owed > 0 AND status <> 'DEAD' ORDER BY name"
)
OWNERS_OF_MISSING_DEPOSITS = Report(
    "SELECT DISTINCT owner FROM entry WHERE kind = ? AND ref NOT IN (SELECT id FROM deposit)"
)
# A person's uncorrected events of one kind in a session, before a given event.
EARLIER_PAYMENTS = Report(
    "SELECT event.id FROM event CROSS JOIN mention ON event_id = event.id WHERE session_id IS ?"
    " AND +kind = ? AND +person_id = ? AND +struck_by IS NULL AND event.id < ?"
)
# What left a person's purse in a session's events of one kind.
PAID_IN_SESSION = Report(
    "SELECT coalesce(-sum(amount), 0) FROM event CROSS JOIN entry ON event_id = event.id"
    " WHERE session_id IS ? AND +event.kind = ? AND +struck_by IS NULL AND +owner = ?"
    " AND entry.kind IN (?, ?) AND amount < 0"
)
ANY_ITEM_OWNED = Report("SELECT 1 FROM item WHERE owner_id = ? AND +gone = ''")
INVENTORY = Report(
    "SELECT item.id, item.name, coalesce(person.name, place), true_nature FROM item"
    " LEFT JOIN person ON person.id = holder_id WHERE gone = ''"
    " AND (:whose IS NULL OR :whose IN (coalesce(owner_id, 0), holder_id))"
    " ORDER BY owner_id, item.name COLLATE NOCASE"
)
ITEM_OWNERS = Report(
    "SELECT id, name FROM person WHERE id IN (SELECT owner_id FROM item WHERE gone = '')"
    " ORDER BY name COLLATE NOCASE"
)
ITEMS_HELD = Report("SELECT id, name, owner_id, true_nature FROM item WHERE gone = ''")
LAST_HOARD_OF_SESSION = Report(
    "SELECT max(hoard.id) FROM event JOIN hoard ON event_id = event.id WHERE session_id = ?"
    " AND in_play AND +struck_by IS NULL"
)
UNDERTAKING_IDS = Report("SELECT id FROM undertaking WHERE outlet = ? ORDER BY closed, id")


# Who died and when, the latest first, unless an event of one of the listed kinds has followed.
DEATHS = Report(
    "SELECT person.id, name, max(at) FROM event AS death CROSS JOIN mention ON event_id = death.id"
    " CROSS JOIN person ON person.id = person_id"
    " WHERE kind = ? AND +status = 'DEAD' AND +struck_by IS NULL AND NOT EXISTS"
    f" (SELECT 1 FROM event WHERE cause_id = death.id AND +struck_by IS NULL AND +kind {AMONG})"
    " GROUP BY person.id ORDER BY max(at) DESC"
)
