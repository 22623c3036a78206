import re

from companion.commands import wiring
from companion.resources import resource


def test_the_manual_lists_every_command_and_option():
    manual = (resource().parent / "docs" / "commands.md").read_text("utf-8")
    for name in wiring.COMMANDS:
        (usage,) = re.findall(rf"^\| `{name}\b.*?` \|", manual, re.MULTILINE)
        flags = [names[0] for names, _ in wiring.load(name).options if names[0].startswith("-")]
        assert [flag for flag in flags if flag not in usage and flag != "--json"] == []
