"""A whole paste of messages, read as one request for each thing that is asked for."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from companion.campaign.core.reader import Reader
from companion.campaign.party.naming import Names
from companion.campaign.treasury.deposits import bare_name
from companion.campaign.treasury.downtime import DOING, LEFT_OUT, Request
from companion.campaign.treasury.undertakings import under_way
from companion.exchange.treasury.downtime.clauses import Clause, Clauses
from companion.exchange.treasury.downtime.doubts import HEADS_A_LIST, doubt_about, unknown_deed
from companion.exchange.treasury.downtime.purposes import SPENDS, Purposes, tidied
from companion.exchange.treasury.downtime.rows import MessageRow, cleaned
from companion.exchange.treasury.downtime.speakers import Speakers
from companion.exchange.treasury.downtime.wares import BUYS, shopping_list
from companion.refusal import Refusal
from companion.rules.core.money import show_gp
from companion.rules.core.words import quoted
from companion.rules.treasury.experience import EXPENSES
from companion.rules.treasury.prices import basket_for, order_for

LONGEST_PASTE, LONGEST_ROW, MOST_NUMBERS, MOST_REQUESTS = 20_000, 2_000, 100, 200

_TOTAL = re.compile(r"(?:that'?s |grand |sub-?)?(?:total|all|altogether|sum)(?: spent)?", re.I)
_KEPT = re.compile(
    r"(?:(?:which|that|this) )?(?:leav(?:es|ing)|keep(?:s|ing)?|kept|remain(?:s|ing)|balance|spare"
    r"|(?:still |now |currently )?(?:ha(?:ve|s|d)|holds?)|(?:start|end|finish)(?:e?s|ed|ing)?|down"
    r"|left(?: over)?|(?:(?:start|end)(?:ing)? |current )?(?:gold|purse|cash))"
    r"(?: (?:me|her|him|his|with|left|over|in|on|to|my|the|purse|hand|reserve|now|got|up))*",
    re.IGNORECASE,
)
_HAS = re.compile(
    r"(?:i |s?he )?(?:has|have|had|i've|s?he's|was|now)(?: got| at)? *", re.IGNORECASE
)
_IN_HAND = re.compile(r"[io]n (?:\w+ )?(?:hand|purse|pocket|reserve)", re.IGNORECASE)
# Talk to the referee, which is nothing that a character does.
_SMALL_TALK = re.compile(
    r"^\W*(?:hi|hello|hey|ok(?:ay)?|lol|haha|sorry|cheers|great|good|nice|see you|same|here|that"
    r"|it|no|none|not)\b|\b(?:thanks|thank you|thx|please|nothing|session|game|downtime)\b|[?:]$",
    re.IGNORECASE,
)
_LISTED = "Priced from the equipment list."
_TOTAL_REMARK = "A total, and so not booked."


def read_downtime(reader: Reader, text: str) -> list[Request]:
    """The requests in a paste of messages."""
    if len(text) > LONGEST_PASTE:
        raise Refusal(f"Paste up to {LONGEST_PASTE:,} letters at a time.")
    parser, requests = _MessageReader(reader), list[Request]()
    for number, row in enumerate(text.replace("\0", " ").splitlines(), 1):
        if len(row) > LONGEST_ROW:
            raise Refusal(f"Line {number} is longer than {LONGEST_ROW:,} letters.")
        if len(re.findall(r"\d+", row)) > MOST_NUMBERS:
            raise Refusal(f"Line {number} has more than {MOST_NUMBERS} numbers.")
        requests += (replace(request, row=number) for request in parser.read(cleaned(row)))
        if len(requests) > MOST_REQUESTS:
            raise Refusal(f"Book up to {MOST_REQUESTS} payments at a time.")
    return [_against_its_parts(requests, place) for place in range(len(requests))]


class _MessageReader:
    """Reads one row after another.

    Remembers who spoke last, since a list under a name is all theirs.
    """

    def __init__(self, reader: Reader) -> None:
        self._reader, self._names = reader, Names(reader)
        self._purposes = Purposes(reader.rules, self._names)
        self._clauses = Clauses(reader.rules, self._purposes.names_outlet)
        self._speakers = Speakers(self._names, self._is_thing)
        self._plans: dict[tuple[int | None, str], str] = {
            (row.owner_id, bare_name(row.name)): row.outlet for row in under_way(reader)
        }
        self._speaking: tuple[str, ...] = ()
        self._headed = False  # by a name on a row of its own
        self._subject = False  # the name runs straight on into the clause, as in a sentence
        self._buying = False  # since a "buys" in this row, or at the head of this list

    def _is_thing(self, words: str) -> bool:
        summing = _TOTAL.fullmatch(words) or _KEPT.fullmatch(words)
        return bool(
            summing or self._purposes.names_outlet(words) or order_for(words, self._reader.rules)
        )

    def read(self, row: MessageRow) -> Iterator[Request]:
        self._buying = self._buying and row.bulleted
        if row.sender:
            self._speaking, self._headed = (row.sender,), True
        text = self._after_the_name(row.text, row.bulleted)
        if text == row.text and self._heads_a_message(row):
            self._speaking = (text,)
            yield Request(text, remark="Nobody has this name, and it has no amount.")
            return
        requests = list(self._clause_by_clause(text))
        # A doing may have commas in it, and is still one.
        if len(self._speaking) == 1 and {(r.outlet, r.person_id) for r in requests} == {
            (DOING, first.person_id) for first in requests[:1]
        }:
            requests = [replace(first, text=text, purpose=text) for first in requests[:1]]
        yield from requests

    def _clause_by_clause(self, text: str) -> Iterator[Request]:
        for number, piece in enumerate(self._clauses.part(text)):
            said = self._after_the_name(piece, listed=True) if number else piece
            if re.search(r"\w", said):
                yield from self._requests(said)
            self._subject = False

    def _after_the_name(self, text: str, listed: bool) -> str:
        found = self._speakers.opening(text, going_on=bool(self._speaking), listed=listed)
        if found is None and not (listed or self._headed):
            found = self._speakers.name_and_amount(text) or self._speakers.name_and_deed(text)
        if found is None:
            return text
        if found.names:
            self._speaking, self._headed = found.names, not found.rest
            self._buying = False
            self._subject = bool(re.search(r"\w $", text.removesuffix(found.rest)))
        return found.rest

    def _heads_a_message(self, row: MessageRow) -> bool:
        """A lone word or two may be a stranger's name, and what follows is then not the last's."""
        lone = re.fullmatch(r"[^\W\d]+(?: [^\W\d]+){0,2}", row.text) and row.text.istitle()
        return bool(lone) and not row.bulleted and not self._is_thing(row.text)

    def _requests(self, text: str) -> Iterator[Request]:
        clause = self._shopping(text) or self._clauses.read(text)
        request = self._request(text, clause)
        if self._buying and clause.bare and clause.after.strip(" .!)") and request.amount:
            basket = basket_for(request.purpose, self._reader.rules)
            if not basket or basket.cost != request.amount:
                doubt = "Not all of that is on the equipment list. Type what it costs."
                request = replace(request, amount=None, doubt_amount=doubt)
        several = len(self._speaking) > 1
        if request.outlet != LEFT_OUT and request.amount and clause.each != several:
            doubt = "Is that each, or between them?" if several else "Each of how many?"
            request = replace(request, amount=None, doubt_amount=doubt)
        if not self._speaking:
            yield replace(request, doubt_who="Start the line with a name.")
        for name in self._speaking:
            try:
                yield self._toward_a_plan(replace(request, person_id=self._names.person(name)))
            except Refusal as refusal:
                yield replace(request, doubt_who=str(refusal))

    def _shopping(self, text: str) -> Clause | None:
        """After "buys", the numbers in a list of wares are counts, and the clause has no amount."""
        *before, asked = BUYS.split(text, 1)
        self._buying = self._buying or bool(before)
        listed = self._buying and shopping_list(
            self._purposes.read(asked).words, self._reader.rules
        )
        return Clause(asked, before="".join(before)) if listed else None

    def _request(self, text: str, clause: Clause) -> Request:
        purpose, words = self._purposes.read(clause.words), tidied(clause.words)
        if _TOTAL.fullmatch(words):
            return Request(text, amount=clause.amount, remark=_TOTAL_REMARK)
        has = _HAS.fullmatch(clause.before) and not tidied(clause.after)
        held = has or _IN_HAND.fullmatch(clause.words.strip(" .!"))
        if held or (_KEPT.fullmatch(words) and not re.match(r"(?i)\s*(?:on|for)\b", clause.words)):
            return Request(
                text, amount=clause.amount, remark="What is in the purse, and so not booked."
            )
        amount, doubt, remark = clause.amount, clause.doubt, purpose.remark
        if amount == 0:
            return Request(text, remark="Nothing to pay.")
        if amount is None and not doubt and not clause.the_rest:
            order = basket_for(purpose.words, self._reader.rules)
            if order and purpose.outlet == EXPENSES:
                amount, remark = order.cost, _LISTED
            elif purpose.outlet != EXPENSES or _speaks_of_spending(text):
                doubt = f"{quoted(text)} has no amount."
            elif self._is_a_doing(text):
                return Request(text, outlet=DOING, purpose=text)
            else:
                return Request(text, purpose=words, remark="No amount, and so left out.")
        doubt = doubt or purpose.doubt or doubt_about(text, clause, self._names)
        if not doubt and purpose.outlet == EXPENSES and not self._is_thing(purpose.words):
            doubt = unknown_deed(clause, self._purposes, after_a_name=self._subject)
        return Request(
            text,
            outlet=purpose.outlet,
            amount=amount if doubt in ("", HEADS_A_LIST) else None,
            purpose=purpose.words,
            the_rest=clause.the_rest and not doubt,
            ordinary_first=purpose.ordinary_first,
            doubt_amount=doubt,
            remark=remark,
        )

    def _is_a_doing(self, text: str) -> bool:
        """Whether words with no amount tell of something that a known speaker does."""
        known = self._speaking and all(map(self._names.matching, self._speaking))
        words = re.findall(r"\b[^\W\d]{3,}", text)  # "HP 14, AC 3" has none
        telling = len(words) > (0 if self._subject else 1)
        return bool(known and telling) and not _SMALL_TALK.search(text.strip())

    def _toward_a_plan(self, request: Request) -> Request:
        """ "200 on Crow Crag" goes to the stronghold or goal of that name."""
        plan = self._plans.get((request.person_id, bare_name(request.purpose)))
        return replace(request, outlet=plan) if plan and request.outlet == EXPENSES else request


def _speaks_of_spending(text: str) -> bool:
    spends = re.search(rf"(?i)\b(?!go|went|get)(?:{SPENDS})\b(?!:|$)", text)
    return bool(spends) and not re.search(r"(?i)\b(?:nothing|no|none|not)\b", text)


def _against_its_parts(requests: list[Request], place: int) -> Request:
    """A total is checked against the same person's lines beside it, and never booked as well."""
    request = requests[place]
    heads = request.doubt_amount == HEADS_A_LIST
    if not heads and request.remark != _TOTAL_REMARK:
        return request
    sums = []
    for side in (requests[place + 1 :], requests[:place][::-1]):
        theirs = takewhile(lambda other: other.person_id == request.person_id, side)
        sums.append(sum(other.amount or 0 for other in theirs if other.outlet != LEFT_OUT))
    if request.amount in (sums[:1] if heads else sums):
        return replace(request, outlet=LEFT_OUT, doubt_amount="", remark=_TOTAL_REMARK)
    if heads:
        return replace(request, amount=None)
    if request.amount and not any(sums):  # a total of nothing else is the spending itself
        return replace(request, outlet=EXPENSES, remark="")
    return replace(request, remark=f"{_TOTAL_REMARK} Their lines come to {show_gp(max(sums))}.")
