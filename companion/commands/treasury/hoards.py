"""Showing how a hoard would be read, without a campaign."""

from argparse import Namespace
from fractions import Fraction

from companion.commands.core.command import JSON, TEXT, command, show
from companion.exchange.core.records import figure
from companion.exchange.treasury.hoard import read_hoard
from companion.rules.core.money import GP
from companion.rules.core.rulebook import Rulebook


@command(TEXT, JSON)
def read_treasure(arguments: Namespace) -> None:
    """Read a hoard."""
    reading = read_hoard(arguments.text, Rulebook())
    counts = dict.fromkeys(("gp", "sp", "cp", "ep", "pp"), Fraction()) | reading.coins
    coins = {coin: figure(*count.as_integer_ratio()) for coin, count in counts.items()}
    valuables = figure(reading.valuables, GP)
    doubts = {"guesses": reading.guesses, "unread": reading.unread}
    show({"coins": coins, "valuables_gp": valuables, **doubts}, arguments)
