"""The traits that a monster's text plainly names."""

import re
from dataclasses import replace

from companion.rules.core.rulebook import Rulebook
from companion.rules.monsters.standard import DRAINS_LIFE, TRAITS
from companion.rules.monsters.stat_block import MOST_TRAITS, StatBlock, Trait

_UNDEAD = "Undead"
_HARMED = r"(?:hit|harmed|hurt|damaged|struck|wounded)"
_SIGNS = {
    "Paralysing touch": r"paraly[sz]\w+(?: touch)?",
    "Venom": r"poison(?:ous)?|venom(?:ous)?",
    "Turns to stone": r"petrif\w+|turn(?:s|ed)? (?:\w+ )?to stone",
    "Breath weapon": r"breath weapon|(?:fire|fiery|cold|frost|acid) breath|breathes (?:fire|acid)",
    "Regenerates": r"regenerat\w+",
    "Swallows whole": r"swallows? (?:\w+ )?whole",
    "Constricts": r"constrict\w*",
    "Charms": r"charming gaze|charms",
    DRAINS_LIFE: r"(?:energy|level|life) drain|drains (?:life|(?:a|one|1|two|2) levels?)",
    _UNDEAD: r"undead(?= ?$)",
}
_WARDS = {
    "Only silver bites": rf"only (?:be )?(?:{_HARMED} )?(?:by )?silver|only silver",
    "Only magic bites": rf"only (?:(?:be )?{_HARMED} by magic(?!\w* or silver)|magic bites)",
    "Immune to fire": r"immune to fire",
    "Immune to cold": r"immune to cold",
}
# After one of these, the rest of a sentence tells what a monster is proof against or cannot do.
_DENIAL = re.compile(r"\b(?:immun|unaffected|unharmed|resist|cure|neutrali[sz]|(?:no|not|never)\b)")


def _named_in(text: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for sentence in re.split(r"[.;\n]", text.lower()):
        affirmed = re.split(r"[,:]", _DENIAL.split(sentence)[0])
        for signs, parts in ((_SIGNS, affirmed), (_WARDS, [sentence])):
            for name, sign in signs.items():
                for part in parts:
                    if words := re.search(rf"\b(?:{sign})\b", part):
                        found.setdefault(name, words[0])
    return found


def _listed_by_name(notes: str, names: list[str]) -> tuple[dict[str, str], str]:
    """The traits that some notes list just as our stat lines do, and the rest of the notes."""
    if not names:
        return {}, notes
    entry = re.compile(
        rf"(?m)(?:^|(?<=[:;] ))({'|'.join(map(re.escape, names))})(?: \([^)]*\))?(?=;|$)"
    )
    return {name: name for name in entry.findall(notes)}, entry.sub("", notes)


def with_guessed_traits(block: StatBlock, rules: Rulebook) -> tuple[StatBlock, list[str]]:
    """A stat block with the traits that its attacks, notes and own traits name, and their names.

    Each says in its text that it is a guess, and from which words.
    """
    listed = {row.name for row in rules[TRAITS]}
    own = (trait.name for trait in block.traits if trait.name not in listed)
    by_name, notes = _listed_by_name(block.notes, [row.name for row in rules[TRAITS] if row.combat])
    found = by_name | _named_in("\n".join([*(a.name for a in block.attacks), *own, notes]))
    had = {trait.name for trait in block.traits} | {
        name for name, has in ((_UNDEAD, block.undead), (DRAINS_LIFE, block.drain)) if has
    }
    new = {name: words for name, words in found.items() if name in {*listed, _UNDEAD} - had}
    traits = [Trait(name, f"A guess, from “{new[name]}”.") for name in new if name != _UNDEAD]
    levels = (2 if re.search("two|2", new[DRAINS_LIFE]) else 1) if DRAINS_LIFE in new else 0
    guessed = replace(
        block,
        traits=(*block.traits, *traits)[:MOST_TRAITS],
        drain=block.drain or levels,
        undead=block.undead or _UNDEAD in new,
    )
    return guessed, list(new)
