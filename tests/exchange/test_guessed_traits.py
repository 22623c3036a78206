from dataclasses import replace

import pytest

from companion.exchange.monsters.stat_lines import one_line
from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.guessing import with_guessed_traits
from companion.rules.monsters.reading.blocks import stat_block
from companion.rules.monsters.reading.stat_line import read_stat_line
from companion.rules.monsters.standard import standard_blocks
from tests.fighting import ORC

RULES = Rulebook()


@pytest.mark.parametrize(
    ("text", "guessed"),
    [
        ("Special: paralysis, undead", ["Paralysing touch", "Undead"]),
        (
            "Can only be harmed by silver or magic. Energy drain.",
            ["Only silver bites", "Drains life"],
        ),
        ("Regenerates; immune to poison, paralysis and charms", ["Regenerates"]),
        ("It has no venom. It hunts the undead by night.", []),
    ],
)
def test_only_what_the_text_plainly_names_is_guessed(text, guessed):
    block, names = with_guessed_traits(replace(ORC, notes=text), RULES)
    assert names == guessed
    assert all(trait.effect.startswith("A guess, from") for trait in block.traits)
    assert (block.drain, block.undead) == ("Drains life" in guessed, "Undead" in guessed)


def test_a_stat_line_gives_each_traits_numbers_and_still_reads_back():
    lines = {block: one_line(block, RULES) for block in standard_blocks(RULES)}
    ghoul = next(line for block, line in lines.items() if block.name == "Ghoul")
    assert "AL chaos, Special:" in ghoul
    assert "Paralysing touch (on a hit, paralysed for 2d4 turns, save" in ghoul
    for block, line in lines.items():
        read = stat_block(read_stat_line(line))
        figures = [(b.hit_dice, b.armour_class, b.attacks, b.move, b.morale) for b in (read, block)]
        assert figures[0] == figures[1], line
