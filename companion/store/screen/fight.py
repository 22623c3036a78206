"""The fight under way. Its rows go when it ends, and its events stay."""

from enum import StrEnum

from sqlmodel import Field

from companion.rules.combat.weapons import Armour
from companion.store.core.row import Report, Row, constraints


class CombatantFate(StrEnum):
    """Whether someone is still in the fight, or how they left it."""

    FIGHTING = "fighting"
    DEAD = "dead"
    INJURED = "badly injured"
    FLED = "fled"
    TAKEN = "taken alive"


class Opening(StrEnum):
    """What a fight can wait on."""

    BAY = "bay"
    PARRY = "parry"
    RIPOSTE = "riposte"
    FREE_STRIKE = "free strike"
    LIFE = "life"
    SAVE = "save"
    POWER = "power"  # who is in the area of a monster's power


class Fight(Row, table=True):
    """The fight. Round 0 is the time before the first initiative, when surprise has its say."""

    __table_args__ = constraints("round >= 0")

    event_id: int = Field(foreign_key="event.id")
    round: int = 0
    party_roll: int | None = None  # neither is rolled under speed factors
    foe_roll: int | None = None
    turn: int | None = None  # of the latest attack


class Combatant(Row, table=True):
    """Someone in the fight.

    One of the party has a `person_id`, and a foe a `block`. Players see `name` and `band`.
    """

    __table_args__ = constraints("name <> ''", "hit_points BETWEEN 0 AND max_hit_points")

    name: str
    person_id: int | None = Field(default=None, foreign_key="person.id")
    band: str = ""
    block: str = ""  # JSON; a beast in service has one too, for its attacks
    lair_id: int | None = None  # no foreign key: the lair may be deleted in mid-fight
    part_of: int | None = None  # the swarm that it split from
    hit_points: int
    max_hit_points: int
    fate: CombatantFate = CombatantFate.FIGHTING

    weapon_key: str = ""
    weapon_plus: int = 0
    armour: Armour = Armour.NONE
    shield: bool = False
    shield_broken: bool = False
    needs_magic: bool = False
    trained_unarmed: bool = False
    loaded_in: int = 0  # the round in which a crossbow can next shoot

    segments: str | None = None  # JSON, under speed factors
    carried_in: int = 0
    carried_out: int = 0
    spell_level: int = 0
    attacks_made: int = 0
    parried: bool = False
    riposted: bool = False
    holding_id: int | None = None  # whom they hold at bay
    last_blow: bool = False  # fell at the very moment of acting, and so still acts

    weapon_silver: bool = False
    conditions: str = "[]"  # JSON
    spent: str = "[]"  # JSON: spells and items to cross off at the end, and powers used
    drained: int = 0  # levels, to be booked at the end
    drained_by: int | None = None  # a combatant
    wounded_in: int | None = None  # the round of the first wound, for those who regenerate
    morale_checked: int = 0  # 1 after the check at the first death, and 2 after that at half


class Moment(Row, table=True):
    """A choice or a save that the fight waits on. It is `actor_id`'s."""

    opening: Opening
    actor_id: int = Field(foreign_key="combatant.id")
    other_id: int = Field(foreign_key="combatant.id")
    stroke: str  # JSON of the attack that led to it
    threat: str = ""  # JSON of the effect that is saved against


ANY_FIGHT = Report("SELECT 1 FROM fight")
