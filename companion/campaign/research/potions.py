"""Drinking a potion that heals."""

from dataclasses import dataclass

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.tx import Tx
from companion.campaign.party.whereabouts import require_alive
from companion.campaign.research.casters import same_name
from companion.campaign.treasury import items
from companion.rules.core.words import count
from companion.rules.research.crafting import RECIPES
from companion.rules.treasury.natures import read_nature
from companion.store.screen.fight import Combatant
from companion.store.treasury.items import Item


@dataclass(frozen=True)
class PotionDrunk(Event, kind="potion_drunk", section=Section.DEEDS, announced=True):
    potion: str
    healed: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} drinks {self.potion}, and regains {count(self.healed, 'hit point')}"


def drink_potions(tx: Tx, item: Item, quantity: int) -> bool:
    """Heal whoever carries and uses what the table of making says heals, by its true nature."""
    nature, person_id = read_nature(item.true_nature).name or item.name, item.bearer_id
    healing = (one.heals for one in tx.rules[RECIPES] if same_name(one.item, nature))
    if not (person_id and (dice := next(healing, ""))):
        return False
    require_alive(tx, person_id)
    items.lose_item(tx, item.id, items.USED_UP, quantity)
    # A fight keeps its own count of hit points, until it ends.
    fighting = tx.rows(Combatant, "person_id = ? AND hit_points > 0", person_id)
    drinker = fighting[0] if fighting else tx.person(person_id)
    had, most = drinker.hit_points or 0, drinker.max_hit_points or 0
    # No more doses are rolled than could matter, however large the lot.
    rolls = [tx.roll(dice) for _ in range(min(quantity, most - had))]
    healed = min(most - had, sum(max(0, roll.total) for roll in rolls))
    if healed:
        drinker.hit_points = had + healed
    tx.log(PotionDrunk(item.name, healed), person_id, rolls=rolls)
    return True
