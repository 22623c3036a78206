"""The blow-by-blow of a fight. A deed names nothing that players should not see."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from companion.campaign.core.events import Event, EventContext, Section
from companion.campaign.core.tx import Tx
from companion.rules.combat.effects import Effect
from companion.rules.core.dice import Roll
from companion.rules.core.words import listing
from companion.store.screen.fight import Combatant


class Deed(Enum):
    """Something that happens in a fight, with its words. Events store these names."""

    BEGINS = "A fight begins"
    ROUND = "Round {number} begins"
    PARTY_FIRST = "Round {number}: the party acts first"
    FOES_FIRST = "Round {number}: the foes act first"
    TOGETHER = "Round {number}: both sides act together"
    TIMED = "{who} rolls for segments"
    MISSES = "{who} misses {whom}"
    HITS = "{who} hits {whom} for {number}"
    THREATENS = "{who} is about to hit {whom}"
    GOES_FOR = "{who} goes for {whom}"
    PARRIES = "{who} parries {whom}"
    FAILS_PARRY = "{who} fails to parry"
    RIPOSTES = "{who} ripostes"
    STRIKES_FREE = "{who} strikes free"
    HOLDS = "{who} holds {whom} at bay"
    GETS_PAST = "{who} gets past {whom}'s point"
    KEPT_OFF = "{who} is kept off by {whom}"
    BREAKS_SHIELD = "{who} splinters {whom}'s shield"
    DISARMS = "{who} disarms {whom}"
    KNOCKS_BACK = "{who} knocks {whom} back"
    REARMS = "{who} changes arms"
    WAITS = "{who} does something else"
    HURT = "{who} takes {number} damage"
    HEALED = "{who} is healed"
    FALLS = "{who} falls"
    CLINGS = "{who} clings to life"
    SLIPS_AWAY = "{who} does not get up"
    SPLITS = "{who} splits in two"
    DISPERSES = "{who} disperses"
    STANDS = "{who}: morale holds"
    BREAKS = "{who}: morale breaks"
    FIGHTING = "{who} fights on"
    FLED = "{who} flees"
    TAKEN = "{who} is taken alive"
    DEAD = "{who} is dead"
    INJURED = "{who} is out of the fight"
    FUTILE = "{who} does no harm to {whom}"
    DEFENDS = "{who} defends"
    CASTS = "{who} casts {what}"
    USES = "{who} uses {what}"
    TURNS = "{who} tries to turn the undead"
    DRIVES_BACK = "The undead quail before {who}"
    STRIKES = "{who} hits {whom}"
    NO_EFFECT = "Nothing comes of it"
    UNTOUCHED = "The spell slides off {who}"
    SAVES = "{who} saves"
    FAILS_SAVE = "{who} fails to save"
    BECOMES = "{who} is {what}"
    GAINS = "{who} is under {what}"
    RECOVERS = "{who}: “{what}” ends"
    DRAINED = "{who} is drained of {what}"
    MENDS = "{who} mends"
    RISES = "{who} gets up again"


@dataclass(frozen=True)
class Fought(Event, kind="fought", section=Section.ROLLS, announced=True, by_chance=True):
    deed: str
    who: str
    whom: str
    number: int
    what: str = ""

    def words(self, context: EventContext) -> str:
        return Deed[self.deed].value.format_map(vars(self))


@dataclass(frozen=True)
class ToRuleOn(Event, kind="to_rule_on", section=Section.ROLLS, secret=True, announced=True):
    """What the fight names and does not apply, at the moment that it matters."""

    who: str
    name: str
    note: str
    whom: str

    def words(self, context: EventContext) -> str:
        at = self.whom and f", on {self.whom}"
        return f"Your ruling: {self.name} ({self.who}{at})" + (self.note and f". {self.note}")


def log_ruling(
    tx: Tx, effect: Effect, who: Combatant | str, whom: Iterable[Combatant] = ()
) -> None:
    """Put an effect's note before the referee."""
    name, chance = who if isinstance(who, str) else who.name, effect.chance and f"{effect.chance}: "
    tx.log(ToRuleOn(name, effect.name, chance + effect.note, listing(one.name for one in whom)))


def log_deed(
    tx: Tx,
    deed: Deed,
    who: Combatant | str = "",
    whom: Combatant | None = None,
    number: int = 0,
    rolls: Iterable[Roll] = (),
    what: str = "",
) -> int:
    """Log a deed, and return its event."""
    name = who if isinstance(who, str) else who.name
    told = Fought(deed.name, name, whom.name if whom else "", number, what)
    return tx.log(told, rolls=rolls)
