"""Making a roll, and reading back the latest."""

from dataclasses import dataclass

from companion.campaign.core import chronicle
from companion.campaign.core.chronicle import ChronicleLine
from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.moves import people_among
from companion.campaign.core.reader import Reader
from companion.campaign.core.tx import Tx
from companion.campaign.party.sheet import sheet
from companion.campaign.party.whereabouts import die
from companion.campaign.research.casters import caster
from companion.campaign.research.scrolls import read_scroll, scrolls_carried
from companion.campaign.screen import checks
from companion.campaign.screen.checks import Check, Circumstances, Stake
from companion.campaign.screen.fight.wounds import injure
from companion.campaign.treasury.items import USED_UP, lose_item
from companion.refusal import Refusal
from companion.store.core.chronicle import EVENTS_OF_KIND
from companion.store.treasury.items import Item

LATEST = 30

_OPENINGS = {checks.SAVES: "Save: ", checks.TURNING: "Turning: "}


@dataclass(frozen=True)
class Checked(Event, kind="checked", section=Section.ROLLS):
    what: str
    result: str
    needed: str

    def words(self, context: EventContext) -> str:
        who = f"{context.who} · " if context.people else ""
        shown = f"{context.rolls[0].natural}, needing {self.needed}" if context.rolls else "no roll"
        return f"{who}{self.what} → {self.result} ({shown})"


@dataclass(frozen=True)
class CheckedInSecret(Checked, kind="checked_in_secret", section=Section.ROLLS, secret=True):
    pass


@dataclass(frozen=True)
class Wandered(Event, kind="wandered", section=Section.ROLLS, secret=True):
    table: str
    what: str

    def words(self, context: EventContext) -> str:
        return f"{self.table} → {self.what}"


@dataclass(frozen=True)
class DiceRolled(Event, kind="dice_rolled", section=Section.ROLLS):
    def words(self, context: EventContext) -> str:
        return f"{context.rolls[0].dice} → {context.rolls[0].total:,}"


def make_check(
    tx: Tx, person_id: int | None, key: str, given: Circumstances, typed: int | None = None
) -> bool:
    """Make one of the rolls open to someone, and return whether it succeeds."""
    check = next((one for one in checks.checks_for(tx, person_id, given) if one.key == key), None)
    if check is None:
        raise Refusal("That roll is no longer open to them.")
    tx.require(not check.barred, check.barred)
    passed, rolls = tx.roll_for(check.target, typed)
    result = check.success if passed else check.failure
    if check.results and rolls:
        result = check.results[rolls[0].natural]
    if passed and check.damage and typed is not None:  # whoever threw the d20 throws this too
        result += f" for {check.damage}"
    elif passed and check.damage:
        rolls.append(tx.roll(check.damage))
        result += f" for {max(rolls[-1].total, 1)}"
    told = CheckedInSecret if check.secret else Checked
    what = _OPENINGS.get(check.group, "") + check.label
    tx.log(told(what, result, str(check.target)), *people_among(person_id), rolls=rolls)
    if person_id:
        _follow_through(tx, person_id, check, passed)
    return passed


def use_scrolls(tx: Tx, item: Item, quantity: int) -> bool:
    """Have whoever carries a scroll of a known spell cast from it. A thief rolls to."""
    person_id = item.bearer_id
    carried = scrolls_carried(tx, person_id) if person_id else []
    scroll = next((one for one in carried if one.item_id == item.id and one.spell), None)
    if not (person_id and scroll and 1 <= quantity <= item.quantity):
        return False
    rolls_for_it = sheet(tx, person_id).as_a("thief") and not caster(tx, person_id).calling
    for _ in range(quantity):
        if rolls_for_it:
            make_check(tx, person_id, f"scroll {item.id}", Circumstances())
        else:
            read_scroll(tx, person_id, scroll)
    return True


def _follow_through(tx: Tx, person_id: int, check: Check, passed: bool) -> None:
    if check.uses_item:
        lose_item(tx, check.uses_item, USED_UP, 1)
    if check.stake and not passed:
        die(tx, person_id, "a fall" if check.stake is Stake.FALL else "wounds")
    elif check.stake is Stake.LIFE:
        injure(tx, person_id)


def roll_dice(tx: Tx, dice: str) -> int:
    """Roll any dice, log them and return the total."""
    roll = tx.roll(" ".join(dice.split()))
    tx.log(DiceRolled(), rolls=[roll])
    return roll.total


def latest_rolls(reader: Reader) -> list[ChronicleLine]:
    """The rolls made lately, the latest first."""
    kinds = [Checked.kind, DiceRolled.kind]
    kinds += reader.secret([CheckedInSecret.kind, Wandered.kind]) or []
    found = (i for kind in kinds for (i,) in reader.report(EVENTS_OF_KIND, kind, LATEST))
    return chronicle.lines(reader, sorted(found, reverse=True)[:LATEST])
