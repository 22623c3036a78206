"""What beasts bear, how fast a party moves, and how much more it can carry."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from companion.campaign.core.reader import Reader
from companion.campaign.party.carrying import as_possession
from companion.campaign.party.sheet import Sheet, sheet
from companion.refusal import Refusal
from companion.rules.core.reasons import Modifier, Reasoned
from companion.rules.core.words import listing
from companion.rules.gear.outfit import greatest_load, load
from companion.rules.gear.tables import LOADS
from companion.rules.gear.things import thing_named
from companion.store.core.row import as_list
from companion.store.treasury.items import ITEMS_WITH_A_PARTY, Item

_MOST_NAMED = 3


@dataclass(frozen=True)
class PackAnimal:
    """An item that carries others: a mule, a horse or a cart."""

    id: int
    name: str
    owner_id: int | None
    bears: int
    load: Reasoned

    @property
    def spare(self) -> int:
        return max(self.bears - self.load.value, 0)


@dataclass(frozen=True)
class SpareRoom:
    """The coins' weight that a party can still take up, with who takes what."""

    at_its_pace: Reasoned
    at_most: Reasoned


def beast(reader: Reader, item_id: int) -> PackAnimal:
    """That item as a bearer of others. Refuses if it bears nothing."""
    item = reader.get(Item, item_id)
    bears = thing_named(item.name, reader.rules, item.ware).bears * item.quantity
    if item.gone or not bears:
        raise Refusal(f"Nothing can be packed on {item.name}.")
    packs = reader.rows(Item, "packed_on = ? AND +gone = ''", item_id)
    weight = load([as_possession(one, reader.rules) for one in packs], reader.rules)
    return PackAnimal(item.id, item.name, item.owner_id, bears, weight)


def beasts_with(reader: Reader, people: Collection[int]) -> list[PackAnimal]:
    """The beasts that those people lead, and the fund's that are not left anywhere."""
    found = reader.report(ITEMS_WITH_A_PARTY, people=as_list(people)).fetchall()
    return [
        beast(reader, i) for i, name, ware in found if thing_named(name, reader.rules, ware).bears
    ]


def party_move(party: Iterable[Sheet]) -> Reasoned | None:
    """A party moves as its slowest member."""
    moves = [(who.move.value, who.name) for who in party]
    if not moves:
        return None
    inches = min(moves)[0]
    slowest = [name for move, name in moves if move == inches]
    if len(slowest) == len(moves):
        return Reasoned(inches, "inches for everyone")
    if len(slowest) > _MOST_NAMED:
        slowest[_MOST_NAMED - 1 :] = [f"{len(slowest) - _MOST_NAMED + 1} others"]
    return Reasoned(inches, f"inches, the pace of {listing(slowest)}")


def spare_room(reader: Reader, people: Collection[int]) -> SpareRoom:
    """What those people and their beasts can still carry. A creature in service takes nothing."""
    party = [sheet(reader, one) for one in people]
    pace, rules = party_move(party), reader.rules
    porters = [who for who in party if who.standings or not who.stat_line]
    on_beasts = [Modifier(one.spare, one.name) for one in beasts_with(reader, people)]

    def up_to(coins: int) -> Reasoned:
        shares = (Modifier(max(coins - who.load.value, 0), who.name) for who in porters)
        return Reasoned(0, "coins").plus([*shares, *on_beasts])

    as_fast = (band.to_coins for band in rules[LOADS] if pace and band.move >= pace.value)
    return SpareRoom(up_to(max(as_fast, default=0)), up_to(greatest_load(rules)))
