"""Every command. Each is named by its path, so that it loads only when it is run."""

from pkgutil import resolve_name

from companion.commands.core.command import Subcommand

GROUPS = {"read": "Show how some text would be read", "odds": "Work out exact odds"}
COMMANDS = {
    "advance": "core.campaign:advance_clock",
    "award": "journal:award",
    "beast": "monsters:beast",
    "check": "core.campaign:check",
    "demo": "sample:demo",
    "downtime": "treasury.downtime:downtime",
    "dump": "core.safety:dump_campaign",
    "export": "exporting:export",
    "fight": "monsters:fight",
    "import": "importing:import_",
    "new": "core.campaign:new",
    "odds dice": "core.dice:dice_odds",
    "odds morale": "retainers:morale_odds",
    "odds research": "research:research_odds",
    "odds shrine": "holy_water:shrine_odds",
    "read monster": "monsters:read_monster",
    "read roster": "importing:read_roster",
    "read tables": "tables:read_tables",
    "read treasure": "treasury.hoards:read_treasure",
    "restore": "core.safety:restore",
    "roll": "tables:roll",
    "self-test": "core.self_test:self_test",
    "sheet": "party:show_sheet",
    "summary": "exporting:write_summary",
}


def load(name: str) -> Subcommand:
    """Import the command of that name."""
    found: Subcommand = resolve_name(f"companion.commands.{COMMANDS[name]}")
    return found
