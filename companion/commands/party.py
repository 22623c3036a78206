"""One person's sheet."""

from argparse import Namespace

from companion.campaign.campaign import Campaign
from companion.campaign.core.reader import Reader
from companion.campaign.gear.belongings import belongings
from companion.campaign.party.naming import Names
from companion.campaign.party.sheet import sheet
from companion.campaign.retainers.employment import places
from companion.commands.core.command import FILE, JSON, as_utf_8, command, option, show
from companion.exchange.core.records import figure
from companion.rules.core.money import XP


def _record(reader: Reader, name: str) -> dict[str, object]:
    who = sheet(reader, Names(reader).person(name))
    standing, gear = who.standing, belongings(reader, who.id)
    slots = next((one.spell_slots for one in who.standings if one.spell_slots), ())
    return {
        "name": who.name,
        "level": who.level,
        "xp": figure(standing.xp if standing else 0, XP),
        "xp_percent": standing.xp_percent.value if standing else 0,
        "ac": who.armour_class,
        "load": who.load.value,
        "move": who.move.value,
        "saves": {key: save.value for key, save in who.saves.items()},
        "spells_per_day": list(slots),
        "melee_bonus": who.melee_bonus.value,
        "missile_bonus": who.missile_bonus.value,
        "max_retainers": places(reader, who.id).most,
        "items": [{"name": one.item.name, "quantity": one.item.quantity} for one in gear],
    }


@command(FILE, option("name", metavar="NAME", help="a name, or a start of one"), JSON)
def show_sheet(arguments: Namespace) -> None:
    """The numbers on someone's sheet, and their gear."""
    with Campaign.open(arguments.file, read_only=True) as campaign:
        record = campaign.ask(lambda reader: _record(reader, as_utf_8(arguments.name)))
    if not arguments.json and isinstance(things := record["items"], list):
        record["items"] = [f"{one['name']} × {one['quantity']:,}" for one in things]
    show(record, arguments)
