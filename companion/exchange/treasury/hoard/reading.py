"""From clauses to coins and things."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction

from companion.exchange.treasury.hoard.clauses import clauses
from companion.exchange.treasury.hoard.prices import count_at, each_in_doubt, worth
from companion.exchange.treasury.hoard.tokens import Clause, shape, tokens, written
from companion.exchange.treasury.hoard.vocabulary import is_holder, is_place, is_ware
from companion.refusal import Refusal
from companion.rules.core.money import Money, coin_values, to_money
from companion.rules.core.patterns import plain
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import LONGEST_NAME, quoted
from companion.rules.treasury.hoards import Find

LONGEST_HOARD = 20_000
LONGEST_CLAUSE = 400  # in words and marks
MOST_WORDS = 12  # in the name of a thing with no price; more is a sentence

_SHORTHANDS = (
    (r"(?<=\d) ?\* ?(?=\d)", "x"),
    (r"(?<=\d[cegps]p)(?=\d)", " "),  # 12gp5sp
    (r"(?<=\d)([cs])\b(?!')", r"\1p"),  # 23g 14s 2c
)
_TABLE_HEAD = re.compile(r"^.*\|.*\n[ |:]*--[ |:-]*$", re.MULTILINE)
_TABLE_ROW = re.compile(r"^\|([^|\n]+)\|(?: ?(\d+) ?\|)?([^|\n]+)\|$", re.MULTILINE)
_BULLET = re.compile(r"^[^\w(\[+.]*(?:(?:[a-z]|\d{1,3}[a-z]?)[.)] )?", re.IGNORECASE)
_PRICE = re.compile(
    r"\([^wj()]*M[^wj()]*\)|(?:j?[etv@=:]|Nx|N(?=M)|,)*M(?:[Metv@=:,]|N(?![wj])|x)*(?:(?<=M)j(?=w))?"
)


@dataclass
class HoardReading:
    """What a hoard's text was read as, with every guess and all that was not understood."""

    finds: list[Find] = field(default_factory=list)
    coins: dict[str, Fraction] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)  # sentences for the preview

    @property
    def valuables(self) -> Money:
        return sum(find.value or 0 for find in self.finds if not find.coins)


def read_hoard(text: str, rules: Rulebook) -> HoardReading:
    """Read a hoard as a referee wrote it."""
    if len(text) > LONGEST_HOARD:
        raise Refusal(f"A hoard can be up to {LONGEST_HOARD:,} letters long.")
    reader = _HoardReader(rules)
    for written_so, usual in _SHORTHANDS:
        text = re.sub(written_so, usual, text, flags=re.IGNORECASE)
    for line in _untabled(plain(re.sub(r"[*_~]", "", text))).splitlines():
        for clause in clauses(tokens(_BULLET.sub("", line))):
            try:
                reader.read(clause)
            except Refusal:
                reader.reading.unread.append(written(clause))
    return reader.reading


def _untabled(text: str) -> str:
    """A Markdown table of things, perhaps how many, and their worth."""
    return _TABLE_ROW.sub(lambda row: f"{row[2] or ''}{row[1]}:{row[3]}", _TABLE_HEAD.sub("", text))


class _HoardReader:
    """Reads one clause after another."""

    def __init__(self, rules: Rulebook) -> None:
        self.reading = HoardReading()
        self._values = coin_values(rules)

    def read(self, clause: Clause) -> None:
        kinds = shape(clause)
        if len(kinds) > LONGEST_CLAUSE:
            raise Refusal("Too long for one find.")
        if "M" not in kinds:
            self._unpriced(clause)
        elif self.reading.finds and re.fullmatch(r"w?t[wv]*[:=j]?M+w?|Mt", kinds):
            self._total(clause)
        elif _are_coins(clause):
            self._coins(clause)
        else:
            self._thing(clause, to_money(worth(clause, self._values), 1))
            if (each := each_in_doubt(clause)) is not None:
                taken, other = ("each", "in all") if each else ("in all", "each")
                self.reading.guesses.append(
                    f"{quoted(written(clause))} is taken as {written(clause[-2:-1])} {taken}. "
                    f"Add “{other}” if it is not."
                )

    def _unpriced(self, clause: Clause) -> None:
        kinds = shape(clause)
        if re.fullmatch("[wjt]+:|[jt]+", kinds):
            return  # a heading
        if "w" not in kinds or kinds.count("w") > MOST_WORDS or re.search(r"\?|wN(?![wj])", kinds):
            raise Refusal("Not a thing.")
        self._thing(clause, None)

    def _total(self, clause: Clause) -> None:
        """It is understood if it agrees with what went before, and is never counted again."""
        if worth(clause, self._values) != sum(find.value or 0 for find in self.reading.finds):
            raise Refusal("Another total.")

    def _coins(self, clause: Clause) -> None:
        kinds = shape(clause)
        run = re.search(r"(?:(N)(?:x|w+,?e?j+e?|w+,(?=Me))(?=M))?(M+)", kinds)
        assert run
        # "3 sacks of 100 gp" and "3 × 100 gp", but not "3 orcs with 100 gp".
        several = run[1] and (
            re.search("[xe]", kinds) or written(clause[: run.start(2)]).endswith("s of")
        )
        times = clause[run.start(1)].number if several else 1
        counts = [(token.coin, token.number * times) for token in clause[slice(*run.span(2))]]
        finds = [
            Find(f"{float(count):,.12g} {coin}", to_money(count, self._values[coin]), coins=True)
            for coin, count in counts
        ]
        self.reading.finds += finds
        for coin, count in counts:
            self.reading.coins[coin] = self.reading.coins.get(coin, Fraction()) + count
        before, after = clause[: run.start() if several else run.start(2)], clause[run.end() :]
        restated = worth(after, self._values) == sum(find.value or 0 for find in finds)
        self.reading.unread += [
            written(part)
            for part in (before, [] if restated else after)
            if re.search("[NM?]", shape(part))
        ]

    def _thing(self, clause: Clause, value: Money | None) -> None:
        find = _named(_unlabelled(clause))
        if "t" in shape(clause) and value is not None:
            find = self._with_the_unpriced(find)
        if len(find.name) > LONGEST_NAME or not find.quantity:
            raise Refusal("Not a name.")
        self.reading.finds.append(replace(find, value=value, kept=value is None))

    def _with_the_unpriced(self, find: Find) -> Find:
        """Crown, sceptre and six rings, in total worth 4,100 gp."""
        lot, finds = [find], self.reading.finds
        while finds and finds[-1].value is None and is_ware(find.name) and len(lot) < MOST_WORDS:
            lot.insert(0, finds.pop())
        names = (f"{one.quantity} {one.name}".removeprefix("1 ") for one in lot)
        return Find(", ".join(names)[:LONGEST_NAME], None) if len(lot) > 1 else find


def _are_coins(clause: Clause) -> bool:
    kinds = shape(clause)
    start, end = kinds.index("M"), len(kinds) - len(kinds[kinds.index("M") :].lstrip("M"))
    before, after = written(clause[:start]), clause[end:]
    if kinds[:start].endswith(":") and kinds.count(":") == 1 and is_place(before):
        return True
    if re.match("[wj]+,Nw?,", kinds):  # Spices, 3 jars, 30 gp each
        return False
    if re.match("xNw", shape(after)):
        return is_holder(written(after))
    name_follows = re.match("w|v?jw|vw", shape(after)) and not re.search("w[v(:]$", kinds[:start])
    if name_follows and (named := _named_after(after)) is not None:
        return not named
    if "w" not in kinds[:start]:
        return not re.search("[v@]", kinds[:start]) and shape(after) != "v"
    if re.search("[v@]", kinds[: end + 1]) or (is_ware(before) and before.endswith(" for")):
        return bool(re.search(r"\b(?:coins|coinage|change)\b", before, re.I)) and not is_ware(
            before
        )
    if kinds[:start].rstrip(":et").endswith("j") or is_holder(before):
        return True
    return (
        not is_ware(before) and "e" not in kinds and (clause[start].coin != "gp" or end > start + 1)
    )


def _named_after(words: Clause) -> bool | None:
    """Whether a thing follows its price: 250 gp opal, 90 gp in furs. None if it is not clear."""
    kinds, text = shape(words), written(words).lower()
    if re.match(
        r"(?:worth )?(?:in |of )?(?:\w+ )?(?:coin|cash|change)|in (?:old )?(?:gold|silver)$", text
    ):
        return False
    if kinds[0] == "j":
        placed = re.match(r"(?!in |of )|\w+ (?:an?|the|his|her|its|their|each) ", text)
        return None if placed or is_holder(text) else True
    return None if re.match(r"\w+(?:ed|ing|ly)\b(?<!ring)", text) and kinds[1:2] != "w" else True


def _unlabelled(clause: Clause) -> Clause:
    """Without "Loot:" or "the chest holds" before it."""
    label = re.match(r"[wjt]*?[wj](?::|j(?=N))|j+|:", shape(clause))
    if label and "w" in shape(clause[label.end() :]):
        words = written([token for token in clause[: label.end()] if token.kind == "w"])
        heads_a_count = ":" in label[0] and clause[label.end()].kind == "N"
        if not words or is_holder(words) or heads_a_count:
            return clause[label.end() :]
    return clause


def _named(clause: Clause) -> Find:
    """The words that are left once the count and the prices are taken out."""
    kinds, place = shape(clause), count_at(clause)
    spent = {n for price in _PRICE.finditer(kinds) for n in range(*price.span())}
    many = re.search(
        r"^N(?=x?M)|(?<=M\)x)N|(?<=Mx)N|^Nx?j?(?=w)|\(?xN\)?|(?<=w)[(:]N\)?$|(?<=w),N(?=,)", kinds
    )
    if many and (place is None or many.start() <= place < many.end()):
        spent |= set(range(*many.span()))
        place = kinds.index("N", many.start())
    else:
        place = None
    name = written([token for n, token in enumerate(clause) if n not in spent])
    name = re.sub(
        r"^(?:an?|the) |,? ?\(\)|,(?=\))| (?:x|of|for)$", "", " ".join(name.split()), flags=re.I
    )
    name += ")" if name.count("(") > name.count(")") else ""
    return Find(name or "Valuables", None, 1 if place is None else int(clause[place].number))
