"""The words that tell coins from things with a price."""

import re


def _any_of(words: str) -> str:
    return rf"(?:{'|'.join(words.split())})(?:e?s)?\b"


METAL = _any_of("gold silver copper platinum electrum")
_PRECIOUS = _any_of(
    "gold golden silver copper platinum electrum bronze brass pewter ivory ebony jade crystal silk"
    " velvet jewell?ed bejewell?ed gilt gilded ornate inlaid carved engraved embroidered antique"
    " fine lacquered porcelain marble alabaster ruby pearl emerald sapphire diamond amber onyx"
)
_WARE = _any_of(
    "gem gemstone jewel jewell?e?ry stone ring necklace bracelet brooch pendant amulet crown tiara"
    " torc earring chain goblet chalice cup idol statue statuette figurine tapestry fur pelt ingot"
    " bar mirror rug opal garnet topaz amethyst agate art good"
)
# What coins are found in or on, and what a list of them is called.
_HOLDER = _any_of(
    "bag sack pouch purse satchel chest coffer strongbox lockbox box crate barrel urn jar pot"
    " pile heap backpack pack pocket wallet trunk safe vault cache stash niche drawer desk bed nest"
    " pit pool fountain altar tomb crypt sarcophagus coffin room area cave lair level body"
    " barrow den camp cell chamber hall tower shrine temple"
    " corpse skeleton chief leader guard bandit goblin orc kobold hobgoblin gnoll ogre troll dragon"
    " loot treasure hoard haul gain coin coinage cash money change reward bounty fee pay payment"
    " ransom total content share fund inside found"
)
# What goods are counted in.
_MEASURE = _any_of(
    "jar pot urn flask vial bottle jug cask keg barrel crate sack bale bolt roll bundle block piece"
)
_PLACE = _any_of("in inside within under underneath beneath behind among on at hidden buried")
# A word of these kinds before an amount leads to coins; after one, it is not a thing's name.
JOINING = _any_of(
    "with w of in on at to for from by into under beneath behind among amongst within inside"
    " between near around is are was were be ha have had hold held holding contain containing"
    " carry carrie carrying carried keep hide hiding conceal lie lay sit find found got get took"
    " take gain gained earn earned recover recovered looted received paid pay offer about another"
    " also only just some there here which that they it but or if hidden buried scattered stashed"
    " clutche guard wear loose tucked stored sewn kept locked strewn spread split reward bounty"
)

MADE_OF = rf"{METAL}(?: (?:and|&) {_PRECIOUS} [a-z]|-[a-z]| (?!{JOINING}|{{}})[a-z])".replace(
    "{}", _any_of("piece coin each ea apiece worth and plus total per value a an")
)

_HOLDS = re.compile(rf"\b{_HOLDER}(?: #?\d+[a-z]?| [a-z]| of {METAL}| of coins)?\W*$", re.I)
_SHARE = re.compile(r"\b(?:shares?|every(?:one|body))\b(?! [a-z]+ \(| in\b)", re.I)
_PAYS = _any_of(
    "minus less after spend spent lose lost owe owed cost paying gave donated tithed wasted used"
)
_CHARGE = _any_of("toll tax tithe bribe expense upkeep debt spent owed lost")
_PAYING = re.compile(
    rf"^(?:minus|less)\b|\b(?:{_PAYS}|paid out|we paid) (?:an? |the )?\d|\b{_CHARGE}\)?$"
    rf"|^(?:\w+ )?{_CHARGE}[: (]+\d|^\d[\d,.]* ?\w+ (?:went |goes |paid )?to\b",
    re.I,
)
_QUALIFIED = re.compile(
    r"\b(?:of which|(?:half|third|quarter|tenth) of(?= \d| the \d)|really|actually|map to)"
    r"\b|\b(?:promised|left behind|dropped(?= \d))"
    r"\b|^or\b|% of \d",
    re.I,
)
_PRICED = re.compile(rf"\b(?:{_PRECIOUS}|{_WARE})", re.I)


def is_ware(words: str) -> bool:
    """Whether it sounds like something with a price."""
    return bool(_PRICED.search(words))


def is_holder(words: str) -> bool:
    """Whether it is a plain container. A sack is, and a jewelled box is not."""
    found = _HOLDS.search(words)
    return found is not None and not is_ware(words[: found.start()])


def sums_up(words: str) -> bool:
    """Whether a label is for the money as a whole. Total gold, or loot from the crypt."""
    head = re.split(r" (?:for|from|this) ", words)[0]
    return is_holder(head) or bool(re.fullmatch(rf"(?:total )?{METAL}", head, re.I))


def speaks_of_a_share(words: str) -> bool:
    """Whether an amount is what each of the finders gets."""
    return bool(_SHARE.search(words))


def is_qualified(words: str) -> bool:
    """Whether an amount is not simply there: it is part of another, or stands in its place."""
    return bool(_QUALIFIED.search(words))


def speaks_of_paying(words: str) -> bool:
    """Whether an amount goes out, and so is no find."""
    return bool(_PAYING.search(words))


def is_measure(words: str) -> bool:
    """Whether it is a unit, such as a bolt or a jar."""
    return bool(re.fullmatch(_MEASURE, words, re.I))


def is_place(words: str) -> bool:
    """Whether it says where something lies. Behind the tapestry."""
    return bool(re.match(_PLACE, words, re.I))


def is_material(words: str) -> bool:
    """Whether it is a precious stuff."""
    return bool(re.fullmatch(_PRECIOUS, words, re.I))


def is_plural(words: str) -> bool:
    """Whether it names several things. Potions of healing are, and a bag of spices is not."""
    return bool(re.search(r"[^s\W]s\W*$", re.split(r" (?:of|with) ", words)[0], re.I))
