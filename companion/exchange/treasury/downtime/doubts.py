"""Numbers in a message that may not be a payment, or not the whole of one."""

import re

from companion.campaign.party.naming import NOT_THE_FUND, Names, means_the_fund
from companion.exchange.treasury.downtime.purposes import tidied

HEADS_A_LIST = "Does this include what follows it?"

_COMING_IN = "This reads as money coming in, which is entered under Purses."
_DEPOSITED = "Banked money is spent or taken back under Deposits."
_UNMEANT = "This may not be meant: type the amount to book it, or leave it out."

# What follows "50 on" is the player's own affair, so most doubts look only before the amount.
_BEFORE = {
    r"\+$|\b(?:sell(?:s|ing)?|sold|receive[sd]?|earn(?:s|ed)?|w[io]ns?|f(?:inds?|ound)"
    r"|borrow(?:s|ed)?|refund(?:s|ed)?)\b|\bg[eo]ts? *$": _COMING_IN,
    r"\b(?:withdr[ae]ws?|diverts?|takes? (?:out|back)|banked *$(?<!^banked ))": _DEPOSITED,
    r"\b(?:sav(?:e[sd]?|ing)|sets? aside)\b": "Is it kept, or banked?",
    r"%|\b(?:but|except|half|up to|at (?:least|most)|between)\b": "Give one amount, in figures.",
    r"\b(?:no|not|actually|i'm at|could|should|can)\b|n't\b": _UNMEANT,
}
_ANYWHERE = {
    r"\b(?:from|out of|using) (?:\w+ )?(?:deposit|bank|savings)\b": _DEPOSITED,
    r"\?\s*$|\b(?:cancel|instead|maybe|scratch that|if)\b": _UNMEANT,
    r":$": HEADS_A_LIST,
}
_TALK = re.compile(r"\b(?:i|you|we|it|am|is|are|was|were|had|share)\b", re.IGNORECASE)
_SOURCE = re.compile(
    r"\b(?:from|off|out of) ([^,()]+?)(?= for\b| at\b| \d|[,().]|$)", re.IGNORECASE
)


def doubt_about(text: str, before: str, names: Names) -> str:
    """Why the clause should not be booked as it reads. `before` is what precedes its amount."""
    for words, doubts in ((before, _BEFORE), (text, _ANYWHERE)):
        for pattern, doubt in doubts.items():
            if re.search(pattern, words, re.IGNORECASE):
                return doubt
    for source in _SOURCE.findall(text):
        if means_the_fund(source):
            return NOT_THE_FUND
        if names.matching(source, whole=True):
            return "A sale within the party is entered under Items."
    return _UNMEANT if _TALK.search(tidied(before)) else ""
