"""Where one find ends and the next begins."""

import re
from collections.abc import Iterator

from companion.exchange.treasury.hoard.prices import quantity, terms, with_bare_prices
from companion.exchange.treasury.hoard.tokens import Clause, Token, shape, wording, written
from companion.exchange.treasury.hoard.vocabulary import (
    is_holder,
    is_material,
    is_measure,
    is_plural,
    is_ware,
)

MOST_PRICES = 100  # in one list

_COMMA = Token(",", "")
# After a price, with no comma: "ring (50 gp) in a box (20 gp)", or "4 sp 3 shields".
_RUN_ON = re.compile(
    r"M[et]?\)?(?:xN)?(?=[wjN][wjN?x]*[(:]?[etv@]*\(?M|Nw)|(?<=[M,w])Nw+(?=Nw)|^Nw+(?=Nw)"
)


def clauses(line: Clause) -> list[Clause]:
    """A line's tokens, parted into one clause for each find."""
    pieces = [part for piece in _between_seams(_opened(line)) for part in _parted(piece)]
    joined: list[Clause] = []
    while pieces:
        clause = pieces.pop(0)
        while more := _continuation(clause, pieces, first=not joined):
            clause = clause + [token for piece in pieces[:more] for token in piece]
            del pieces[:more]
        joined.append(with_bare_prices(_unseamed(clause)))
    return joined


def _unseamed(clause: Clause) -> Clause:
    return clause[len(clause) - len(shape(clause).lstrip(",")) :]


def _opened(line: Clause) -> Clause:
    """Brackets that hold a list of finds, not a price, are taken away."""
    kinds, line = shape(line), list(line)
    for brackets in re.finditer(r"\((?:[^()]|\([^()]*\))*(\)|$)", kinds):
        start, inside = brackets.start(), brackets[0]
        head = line[kinds.rfind(",", 0, start) + 1 : start]
        coins = {token.coin for token in line[start : brackets.end()] if token.coin}
        mixed = len(coins) > 1 and "M,M" in inside and not is_ware(written(head))
        held = is_holder(written(head)) and not re.match(r"\([tv]|\(Mv", inside)
        if not head or (coins and "M" not in shape(head) and (held or mixed)):
            line[start] = Token("j", " ") if head else _COMMA
            if brackets[1]:
                line[brackets.end() - 1] = _COMMA
    return line


def _between_seams(line: Clause) -> Iterator[Clause]:
    """Each piece but the first begins with its seam."""
    piece: Clause = []
    depth = 0
    for token in [*line, None]:
        if token is None or (token.kind == "," and not depth):
            if shape(piece).strip(",:()="):
                yield piece
            piece = []
        if token:
            depth = max(0, depth + (token.kind == "(") - (token.kind == ")"))
            piece.append(token)


def _parted(piece: Clause) -> Iterator[Clause]:
    kinds, start = shape(piece), 0
    for price in _RUN_ON.finditer(kinds):
        so_far = kinds[: price.end()]
        # In "250 gp opal 50 gp jet", each name follows its price.
        leads = kinds[start:].lstrip(",").startswith("Mw") and not kinds.endswith(("M", ")"))
        end = price.end() + (len(re.split("[NM]", kinds[price.end() :])[0]) if leads else 0)
        if so_far.count("(") == so_far.count(")") and end > start:
            yield piece[start:end]
            start = end
    if piece[start:]:
        yield piece[start:]


def _continuation(clause: Clause, rest: list[Clause], *, first: bool) -> int:
    """How many of the next pieces still speak of this clause's thing."""
    if not rest or "w" not in shape(clause):
        return 0
    kinds, following = shape(clause), shape(rest[0]).lstrip(",")
    words, after = written(_unseamed(clause)), _unseamed(rest[0])
    ahead = kinds + "".join(map(shape, rest[:MOST_PRICES]))
    if is_plural(wording(clause)) and (bare := re.match(r",?w+:?N(?:,N)+,M", ahead)):
        return bare[0].count(",") - kinds.count(",")  # gems 50, 100, 500 gp
    if "M" in shape(with_bare_prices(clause)) or re.search("[:x]N$", kinds):
        return _price_list(clause, rest) or bool(
            re.fullmatch("tv?[:=]?M|Mt|xN", following)
            if "e" in kinds
            else kinds.endswith("xN") and "M" not in kinds and re.fullmatch("v?Me|ev?M", following)
        )
    if _is_stock(clause, rest):
        return 2
    return bool(
        re.match(r"j*[et]?j?v|[Mv]+e$|e[:j]?M|@|xN|\(?M\)?t$|t:?M", following)
        or (is_material(after[0].text.strip()) and re.fullmatch(r"w\([NM]\)(?:xN)?", following))
        or (
            is_material(words.split()[-1])
            and rest[0][0].text.strip() in ("and", "&")
            and following[0] == "w"
        )
        or (following == "M" and _priced_after_a_comma(clause, rest, first=first))
    )


def _is_stock(clause: Clause, rest: list[Clause]) -> bool:
    """Spices, 3 jars, 30 gp each: what, how many, and the price."""
    listed = _unseamed(clause) + [token for piece in rest[:2] for token in piece]
    if not re.fullmatch(r"[wj]+,Nw?,[v@]?M[et]?", shape(listed)) or is_holder(written(clause)):
        return False
    measure = written(rest[0][2:])
    return not measure or is_measure(measure)


def _priced_after_a_comma(clause: Clause, rest: list[Clause], *, first: bool) -> bool:
    """Silver necklace, 300 gp: where that is a whole line, or all between two stops."""
    words = written(_unseamed(clause))
    seams = [] if first else [clause[0]]
    alone = all(seam.text.strip() in (";", ".") for seam in seams + [p[0] for p in rest[1:2]])
    one = is_ware(words) and not is_plural(words) and quantity(clause) in (None, 1)
    return alone and one and rest[0][0].text == "," and rest[0][-1].coin == "gp"


def _price_list(clause: Clause, rest: list[Clause]) -> int:
    """3 gems: 50 gp, 100 gp, 500 gp. The list ends when every one has its price."""
    kinds, many = shape(clause), quantity(clause)
    name = wording(clause)
    if is_holder(name) or not re.search(r"w(?:\(N\))?[:v@]*(?:N[x@v])?[MN](?:e|xN)?$", kinds):
        return 0
    listed, coins = list(clause), {token.coin for token in clause} - {""}
    taken = 0
    for piece in rest[:MOST_PRICES]:
        coins |= {token.coin for token in piece} - {""}
        if not re.fullmatch(r",(?:N[x@v]|N)?[MN](?:xN)?e?(?:[(=][=t]?:?Mt?\)?)?", shape(piece)):
            break
        if len(coins) > 1:
            break
        listed, taken = listed + piece, taken + 1
        last = re.sub(r"[(=].*", "", shape(piece))
        priced = terms(with_bare_prices(listed[: len(listed) - len(piece) + len(last)]), {})
        if "M" in last and sum(term.times or 1 for term in priced) == many:
            return 0 if kinds.endswith("e") and not priced[0].times else taken
        if kinds.endswith("N") and "M" in last and not many:
            return taken
    return (
        taken
        if not many and ":" in kinds and (is_plural(name) or name.lower().endswith("ry"))
        else 0
    )
