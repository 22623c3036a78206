"""Numbers in a message that may not be a payment, or not the whole of one."""

import re

from companion.campaign.party.naming import NOT_THE_FUND, Names, means_the_fund
from companion.exchange.treasury.downtime.clauses import Clause
from companion.exchange.treasury.downtime.purposes import (
    GIVES,
    INTENDS,
    PAYS_FOR,
    SPENDS,
    Purposes,
    tidied,
)
from companion.rules.core.words import quoted

HEADS_A_LIST = "Does this include what follows it?"

_COMING_IN = "This reads as money coming in, which is entered under Purses."
_DEPOSITED = "Banked money is spent or taken back under Deposits."
_UNMEANT = "This may not be meant: type the amount to book it, or leave it out."
_ONE_AMOUNT = "Give one amount, in figures."

_INCOME = (
    r"(?:reward|bounty|loot|haul|treasure|winnings|earnings|profit|income|proceeds|inheritance"
    r"|refund|prize(?: money)?|richer)s?"
)
# What follows "50 on" is the player's own affair, so most doubts look only before the amount.
_BEFORE = {
    r"\+$|\b(?:sell(?:s|ing)?|sold|receive[sd]?|earn(?:s|ed)?|w[io]ns?|f(?:inds?|ound)|stole"
    r"|borrow(?:s|ed)?|refund(?:s|ed)?|steals?|gains?|collects?|inherits?|pawns?|ma[kd]es?"
    rf"(?= *$))\b|\b(?:g[eo]ts?|{_INCOME})\W*$": _COMING_IN,
    # In the passive, or with the speaker as its object, a verb of paying runs the other way.
    r"\b(?:am|is|was|are|were|be|been|being|g[eo]ts?|getting) (?:\w+ )?(?:(?:re)?paid|given|lent)\b"
    rf"|\b(?:pays?|paid|{GIVES}) (?:me|us|(?:her|him|them) *$)": _COMING_IN,
    r"\b(?:withdr[ae]ws?|diverts?|takes? (?:out|back)|banked *$(?<!^banked ))": _DEPOSITED,
    r"\b(?:sav(?:e[sd]?|ing)|sets? aside)\b": "Is it kept, or banked?",
    r"\bow(?:e[sd]?|ing)\b": "What is owed is entered under Debts.",
    r"%|\b(?:but|except|half|up to|at (?:least|most)|between)\b": _ONE_AMOUNT,
    r"\b(?:no|not|nothing|actually|could|should|can|might|may|needs?)\b|n't\b": _UNMEANT,
    r"\b(?:has|have|had|holds?|keeps?|now)(?: got)? *$": _UNMEANT,
}
_AFTER = {
    rf"^\W*(?:in |as |of )?(?:an? |my |his |her )?{_INCOME}\W*(?:$|for\b|from\b)": _COMING_IN,
    r"^\s*(?:grand(?= *$| on| for| \w+ing)|million|dozen)\b": _ONE_AMOUNT,
}
_ANYWHERE = {
    r"\b(?:from|out of|using) (?:\w+ )?(?:deposit|bank|savings)\b": _DEPOSITED,
    r"\?\s*$|\b(?:cancel|instead|maybe|scratch that|if|already|too much|next time)\b": _UNMEANT,
    r"\b(?:(?:to|for) (?:me|us)|coming in)\W*$": _UNMEANT,
    r":$": HEADS_A_LIST,
    # Arithmetic in words is left to the referee.
    r"\b(?:minus|twice|thrice|times|discount|split|between|halves|(?:less|plus|another) \d.*\)"
    r"|less \d|\d ?(?:gp |%)? ?off\b(?! an? | the ))|(?<!\d)(?<!\d )\b(?:hundred|thousand)\b"
    r"|\d ?(?:hundred|thousand) (?:and )?\w+ ?(?:hundred|[gsc]p)|\((?:\+|plus|and) ?\d\d": (
        _ONE_AMOUNT
    ),
}
_TALK = re.compile(r"\b(?:i|you|we|it|am|is|are|was|were|had|share)\b", re.IGNORECASE)
_SOURCE = re.compile(
    r"\b(?:from|off|out of) ([^,()]+?)(?= for\b| at\b| \d|[,().]|$)", re.IGNORECASE
)
_PAYING = re.compile(rf"\b(?:{SPENDS}|{GIVES}|{PAYS_FOR})\b", re.IGNORECASE)
_SUBJECT = re.compile(rf"(?:i|s?he|we|they|{INTENDS})\b", re.IGNORECASE)


def doubt_about(text: str, clause: Clause, names: Names) -> str:
    """Why the clause should not be booked as it reads."""
    for words, doubts in ((clause.before, _BEFORE), (clause.after, _AFTER), (text, _ANYWHERE)):
        for pattern, doubt in doubts.items():
            if re.search(pattern, words, re.IGNORECASE):
                return doubt
    for source in _SOURCE.findall(text):
        if means_the_fund(source):
            return NOT_THE_FUND
        if names.matching(source, whole=True):
            return "A sale within the party is entered under Items."
    return _UNMEANT if _TALK.search(tidied(clause.before)) else ""


def unknown_deed(clause: Clause, purposes: Purposes, *, after_a_name: bool) -> str:
    """Why a sentence may not be about paying at all.

    There is no end to the ways of coming by money, so a verb must be known to spend it. A word is
    taken for a verb after a name or a pronoun, or in the past tense just before the amount.
    """
    words = tidied(clause.before)
    if _PAYING.search(clause.before) or purposes.names_outlet(words):
        return ""
    if re.match(r"(?i)\s*(?:back )?(?:from|off)\b", clause.after) and not purposes.names_outlet(
        clause.words
    ):
        return _COMING_IN
    if re.search(r"(?i)\bworth\s*$", clause.before):
        return "Is that what was paid?"
    a_verb = after_a_name or _SUBJECT.match(clause.before) or re.fullmatch(r"\w+ed", words)
    if a_verb and words[:1].isalpha() and not re.match(r"(?i)(?:an?|the|some) ", words):
        return f"Is {quoted(words)} spending? Type the amount to book it, or leave it out."
    return ""
