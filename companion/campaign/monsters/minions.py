"""A captive who takes service, and so becomes a retainer."""

from typing import Literal

from companion.campaign.core.tx import Tx
from companion.campaign.monsters.captives import use_up
from companion.campaign.monsters.fates import living_captives
from companion.campaign.party.people import Recruit
from companion.campaign.party.rolling import roll_hit_points
from companion.campaign.retainers.hiring import take_on
from companion.refusal import Refusal
from companion.rules.core.money import Money
from companion.rules.monsters.captives import CaptiveFate
from companion.rules.monsters.stat_block import StatBlock, from_json, show_attacks
from companion.rules.retainers.terms import Terms
from companion.store.party import Role

Bond = Literal["paid", "subdued", "charmed"]


def _nature(block: StatBlock) -> str:
    """What a stat line has no room for, as notes for the sheet."""
    size = [] if block.height == 1 else [f"About {float(block.feet):g} feet."]
    flight = [f"Flies {block.fly * 10}′."] if block.fly else []
    traits = [": ".join(filter(None, (trait.name, trait.effect))) for trait in block.traits]
    return "\n".join(size + flight + traits)


def make_minion(
    tx: Tx,
    captive_id: int,
    master: int,
    bond: Bond,
    wage: Money = 0,
    name: str = "",
    typed: int | None = None,
) -> int:
    """Make a captive a retainer, and return its id.

    It takes one of its master's places, and rolls loyalty as anyone does. Wages are weekly.
    """
    if bond == "paid" and not wage:
        raise Refusal("A paid minion needs a wage.")
    lot = use_up(tx, living_captives(tx, captive_id, 1).id, CaptiveFate.MINION.value)
    block = from_json(lot.block)
    recruit = Recruit(
        name or lot.name,
        role=Role.RETAINER,
        armour_class=block.armour_class,
        hit_dice=str(block.hit_dice),
        stat_line=f"MV {block.move * 10}′, Att {show_attacks(block.attacks) or 'none'}",
        notes=_nature(block),
    )
    minion_id = take_on(tx, recruit, master, Terms(f"{bond} minion", wage), typed=typed)
    tx.person(minion_id).block = lot.block
    roll_hit_points(tx, minion_id)
    tx.say(f"{tx.name(minion_id)} becomes a minion")
    return minion_id
