"""Items, and who has them."""

from sqlmodel import Field

from companion.store.core.row import Report, Row, constraints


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
