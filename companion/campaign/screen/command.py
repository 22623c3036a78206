"""The field of command: who hears the leader, and who has noticed the latest order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.refusal import Refusal
from companion.rules.core.words import count, tidy_name
from companion.rules.screen import command
from companion.rules.screen.command import FIFTHS, Earshot, Position, Rank
from companion.store.screen.command import Post

MOST_POSTS = 60
FARTHEST = 200  # inches from the middle of the field
HIGHEST = 500  # feet


@dataclass(frozen=True)
class Commander:
    """Who leads, and how they stand.

    `charisma` serves for someone with no sheet, or with no score on it.
    """

    person_id: int | None = None
    charisma: int = 10
    feet_above: int = 0
    standard: bool = False


@dataclass(frozen=True)
class Station:
    """A post as the diagram shows it. `earshot` is None out of range.

    They are `told` once the order has come down to a voice that they can hear.
    """

    id: int
    name: str
    position: Position
    in_melee: bool
    unaware: int
    earshot: Earshot | None
    told: bool

    @property
    def listening(self) -> bool:
        return bool(self.unaware and self.told and not self.position.shaken)

    @property
    def dice(self) -> int:
        """The d6s that they roll this round."""
        each = self.unaware if self.position.rank is Rank.LARGE_GROUP else 1
        return each if self.listening and self.in_melee else 0


@dataclass(frozen=True)
class OrderHeard(Event, kind="order_heard", section=Section.ROLLS, by_chance=True):
    who: str
    unaware: int

    def words(self, context: EventContext) -> str:
        missed = "missed" if self.unaware == FIFTHS else f"missed by {count(self.unaware, 'fifth')}"
        return f"{self.who}: the order is {missed if self.unaware else 'noticed'}"


def _leading(reader: Reader) -> Post | None:
    return next(iter(reader.rows(Post, "rank = ?", Rank.LEADER.name)), None)


def own_charisma(reader: Reader, person_id: int | None) -> int | None:
    """The Charisma on a leader's sheet, if there is one."""
    return reader.person(person_id).scores["cha"] if person_id else None


def leader(reader: Reader) -> Commander | None:
    """Who leads the field, if anyone does."""
    post = _leading(reader)
    if post is None:
        return None
    charisma = own_charisma(reader, post.person_id) or post.charisma
    return Commander(post.person_id, charisma, post.feet_above, post.standard)


def stations(reader: Reader) -> list[Station]:
    """Every post on the field. By rank, and so the leader first."""
    posts, chief = sorted(reader.rows(Post), key=lambda post: post.rank), leader(reader)
    if chief is None:
        return []
    reach = command.command_range(
        chief.charisma,
        in_melee=posts[0].in_melee,
        feet_above=chief.feet_above,
        standard=chief.standard,
    )
    places = [Position(post.id, post.rank, post.x, post.y, post.shaken) for post in posts]
    heard = command.earshots(places[0], reach, places[1:], reader.rules)
    # An officer who has not noticed the order passes nothing on.
    aware = [place for post, place in zip(posts, places, strict=True) if not post.unaware]
    silent = [replace(place, shaken=True) for place in places[1:] if place not in aware]
    told = command.earshots(places[0], reach, aware[1:] + silent, reader.rules)
    names = {
        post.id: reader.name(post.person_id) if post.person_id else post.name for post in posts
    }
    return [
        Station(
            post.id,
            names[post.id],
            place,
            post.in_melee,
            post.unaware,
            heard.get(post.id),
            post.id in told,
        )
        for post, place in zip(posts, places, strict=True)
    ]


def lead(tx: Tx, chief: Commander) -> int:
    """Name the leader, or change how they stand."""
    if chief.charisma < 1 or not 0 <= chief.feet_above <= HIGHEST:
        raise Refusal(f"A leader has a Charisma of 1 or more, and is up to {HIGHEST} ft up.")
    post = _leading(tx) or tx.add(Post(name="The leader", rank=Rank.LEADER))
    post.person_id, post.charisma = chief.person_id, chief.charisma
    post.feet_above, post.standard = chief.feet_above, chief.standard
    tx.say(f"{tx.name(chief.person_id) if chief.person_id else post.name} commands")
    return post.id


def add_post(tx: Tx, rank: Rank, name: str = "") -> int:
    """Add an officer or troops. On a free spot near the leader."""
    posts, chief = tx.rows(Post), _leading(tx)
    if chief is None or rank is Rank.LEADER:
        raise Refusal("A field has one leader, who is named first.")
    if len(posts) >= MOST_POSTS:
        raise Refusal(f"The field holds up to {MOST_POSTS}.")
    taken = {(post.x, post.y) for post in posts} | {post.name for post in posts}
    names = (f"{rank.label} {number}" for number in range(1, MOST_POSTS + 1))
    name = tidy_name(name, "A post", optional=True) or next(n for n in names if n not in taken)
    spots = ((chief.x + 4 * x, chief.y + 3 * y) for y in range(1, 14) for x in (0, -1, 1, -2, 2))
    x, y = next(spot for spot in spots if spot not in taken)
    tx.say(f"{name} takes the field")
    return tx.add(Post(name=name, rank=rank, x=x, y=y)).id


def change_post(tx: Tx, post_id: int, name: str, *, in_melee: bool, shaken: bool) -> None:
    """Rename a post, or change its state."""
    post = tx.get(Post, post_id)
    post.in_melee, post.shaken = in_melee, shaken
    if post.person_id is None:
        post.name = tidy_name(name, "A post")
    tx.say(f"{name} is changed")


def move_post(tx: Tx, post_id: int, x: int, y: int) -> None:
    """Move a post on the field."""
    if max(abs(x), abs(y)) > FARTHEST:
        raise Refusal(f"The field runs {FARTHEST}″ each way from its middle.")
    post = tx.get(Post, post_id)
    post.x, post.y = x, y
    tx.say(f"{tx.name(post.person_id) if post.person_id else post.name} moves")


def remove_post(tx: Tx, post_id: int) -> None:
    """Take a post off the field. The leader takes everyone along."""
    post = tx.get(Post, post_id)
    everyone = post.rank is Rank.LEADER
    tx.say("The field is cleared" if everyone else f"{post.name} leaves the field")
    for leaving in tx.rows(Post) if everyone else [post]:
        tx.delete(leaving)


def give_order(tx: Tx) -> None:
    """Give an order.

    Those in earshot and out of melee have it at once. The rest must `roll_to_notice`.
    """
    if _leading(tx) is None:
        raise Refusal("Nobody is in command.")
    for one in stations(tx)[1:]:
        tx.get(Post, one.id).unaware = FIFTHS
    _pass_down(tx)
    tx.say("An order is given")


def _pass_down(tx: Tx) -> None:
    """Those out of melee have the order as soon as it reaches them, and relay it at once."""
    while ready := [one for one in stations(tx) if one.listening and not one.dice]:
        for one in ready:
            tx.get(Post, one.id).unaware = 0


def roll_to_notice(tx: Tx, typed: Mapping[int, Sequence[int]] | None = None) -> None:
    """Roll for those who have yet to notice the order.

    One round. `typed` holds the real d6s of any post, and those that it lacks are rolled.
    """
    listening = [one for one in stations(tx) if one.listening]
    if not listening:
        raise Refusal("Nobody in earshot has an order left to notice.")
    target = command.noticing(tx.rules)
    for one in listening:
        real = list((typed or {}).get(one.id, ()))
        if len(real) > one.dice:
            raise Refusal(f"{one.name} rolls {count(one.dice, 'die', 'dice')}, not {len(real)}.")
        rolls = [tx.roll("d6", typed=real.pop(0) if real else None) for _ in range(one.dice)]
        missed = sum(not target.met_by(roll.natural) for roll in rolls)
        unaware = missed if one.position.rank is Rank.LARGE_GROUP else missed * FIFTHS
        tx.get(Post, one.id).unaware = unaware
        tx.log(OrderHeard(one.name, unaware), rolls=rolls)
    _pass_down(tx)
    still = sum(one.listening for one in stations(tx))
    tx.say(f"A round passes: {still} in earshot yet to notice" if still else "The order is noticed")
