"""From clauses to coins and things."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import zip_longest

from companion.exchange.treasury.hoard.clauses import clauses
from companion.exchange.treasury.hoard.layout import lines
from companion.exchange.treasury.hoard.prices import count_at, each_in_doubt, is_a_rate, worth
from companion.exchange.treasury.hoard.tokens import Clause, shape, tokens, written
from companion.exchange.treasury.hoard.vocabulary import (
    is_holder,
    is_place,
    is_qualified,
    is_ware,
    speaks_of_a_share,
    speaks_of_paying,
    sums_up,
)
from companion.refusal import Refusal
from companion.rules.core.money import Money, coin_values, to_money
from companion.rules.core.prose import SECRET
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import LONGEST_NAME, quoted
from companion.rules.treasury.hoards import Find
from companion.rules.treasury.natures import tidy_nature

LONGEST_HOARD = 20_000
LONGEST_CLAUSE = 400  # in words and marks
MOST_WORDS = 12  # in the name of a thing with no price; more is a sentence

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
    """Read a hoard as a referee wrote it. A `%%secret passage%%` is the true nature of a thing."""
    if len(text) > LONGEST_HOARD:
        raise Refusal(f"A hoard can be up to {LONGEST_HOARD:,} letters long.")
    reader = _HoardReader(rules)
    stretches = SECRET.split(text)
    for words, secret in zip_longest(stretches[::2], stretches[1::2], fillvalue=""):
        before = len(reader.reading.finds)
        for line in lines(words, reader.reading.guesses):
            found = clauses(tokens(line))
            for clause, following in zip_longest(found, found[1:], fillvalue=Clause()):
                reader.read(clause, following)
        if secret.strip():
            reader.add_nature(secret, anything_new=len(reader.reading.finds) > before)
    reader.settle_shares()
    return reader.reading


class _HoardReader:
    """Reads one clause after another."""

    def __init__(self, rules: Rulebook) -> None:
        self.reading = HoardReading()
        self._values = coin_values(rules)
        self._shares: list[Clause] = []

    def read(self, clause: Clause, following: Clause) -> None:
        """Add a clause to the reading, or to what is not understood."""
        try:
            self._read(clause, following)
        except Refusal:
            self.reading.unread.append(written(clause))

    def add_nature(self, secret: str, *, anything_new: bool) -> None:
        """Give the thing just read its true nature. It is then kept, and not sold."""
        finds = self.reading.finds
        if anything_new and not finds[-1].coins:
            finds[-1] = replace(finds[-1], true_nature=tidy_nature(secret), kept=True)
        else:
            self.reading.unread.append("a secret passage that follows no thing")

    def settle_shares(self) -> None:
        """A share is part of what else was found. With nothing else, one share is the hoard."""
        total = sum(find.value or 0 for find in self.reading.finds)
        for clause in self._shares:
            words, share = written(clause), worth(clause, self._values)
            if 2 * share <= total and not is_ware(re.sub(r"\d.*", "", words)):
                self.reading.guesses.append(f"{quoted(words)} is taken as a share, and not added.")
            elif total or is_a_rate(clause):
                self.reading.unread.append(words)
            else:
                self.read([token for token in clause if token.kind == "M"], [])

    def _read(self, clause: Clause, following: Clause) -> None:
        kinds, words = shape(clause), written(clause)
        if len(kinds) > LONGEST_CLAUSE:
            raise Refusal("Too long for one find.")
        if "M" not in kinds:
            self._unpriced(clause)
        elif self.reading.finds and re.fullmatch(r"w?t[wv]*[:=j]?M+w?|Mt", kinds):
            self._total(clause)
        elif speaks_of_paying(words):
            self._take_off(clause)
        elif is_qualified(words) or re.search("vM,?j?vM", kinds):
            raise Refusal("Not simply found.")
        elif is_a_rate(clause) or speaks_of_a_share(words) or kinds == "N=M":
            self._shares.append(clause)
        elif _are_coins(clause) or _heads_a_purse(clause, following):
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
        if (
            "w" not in kinds
            or kinds.count("w") > MOST_WORDS
            or re.search(r"\?|[wj]N(?![wj])", kinds)
        ):
            raise Refusal("Not a thing.")
        if "%" in written(clause) and speaks_of_paying(written(clause)):
            raise Refusal("Money going out.")
        self._thing(clause, None)

    def _total(self, clause: Clause) -> None:
        """It is understood if it agrees with what went before, and is never counted again."""
        if worth(clause, self._values) != sum(find.value or 0 for find in self.reading.finds):
            raise Refusal("Another total.")

    def _take_off(self, clause: Clause) -> None:
        """Minus 200 gp comes off the last such coins. Other payments are left to the referee."""
        if not re.match(r"(?i)(?:minus|less)\b", written(clause)) or re.search(
            "[Nxe?]|M.*M", shape(clause)
        ):
            raise Refusal("Money going out.")
        paid, finds = clause[shape(clause).index("M")], self.reading.finds
        for place, find in reversed(list(enumerate(finds))):
            left = Fraction(find.value or 0, self._values[paid.coin]) - paid.number
            if find.coins and find.name.endswith(paid.coin) and left > 0:
                finds[place] = self._heap(paid.coin, left)
                self.reading.coins[paid.coin] -= paid.number
                self.reading.guesses.append(f"{quoted(written(clause))} is taken off {find.name}.")
                return
        raise Refusal("Nothing to take it from.")

    def _heap(self, coin: str, count: Fraction) -> Find:
        return Find(f"{float(count):,.12g} {coin}", to_money(count, self._values[coin]), coins=True)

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
        finds = [self._heap(coin, count) for coin, count in counts]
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


def _heads_a_purse(clause: Clause, following: Clause) -> bool:
    """Dead elf: 12 gp, 40 sp. A thing has one price, where a purse has several coins."""
    if shape(following) != "M" or not re.fullmatch("[^M]+:M", shape(clause)):
        return False
    return following[0].coin != clause[-1].coin and not is_ware(written(clause[:-1]))


def _are_coins(clause: Clause) -> bool:
    kinds = shape(clause)
    start, end = kinds.index("M"), len(kinds) - len(kinds[kinds.index("M") :].lstrip("M"))
    before, after = written(clause[:start]), clause[end:]
    if (
        kinds[:start].endswith(":")
        and kinds.count(":") == 1
        and (is_place(before) or sums_up(before))
    ):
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
