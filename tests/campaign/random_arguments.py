"""Every action of the campaign, with arguments made up from its parameters' names and types."""

import ast
import inspect
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import is_dataclass
from datetime import date
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import companion
from companion.campaign.monsters.bestiary import bestiary
from companion.refusal import Refusal
from companion.rules.core.money import GP
from companion.rules.monsters.stat_block import StatBlock


def every_action():
    """Each function of a `Tx` that the window or a command can reach by its own name."""
    package = Path(companion.__file__).parent
    for path in sorted([*package.glob("ui/**/*.py"), *package.glob("commands/*.py")]):
        name = ".".join(path.relative_to(package.parent).with_suffix("").parts)
        module = import_module(name.removesuffix(".__init__"))  # or it would run a second time
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                found = [getattr(import_module(node.module), a.name, None) for a in node.names]
            elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                found = [getattr(getattr(module, node.value.id, None), node.attr, None)]
            else:
                continue
            yield from filter(_is_action, found)


def _is_action(function):
    return (
        inspect.isfunction(function)
        and function.__module__.startswith("companion.campaign.")
        and list(inspect.signature(function).parameters)[:1] == ["tx"]
    )


def _by_name(named):
    return {name: value for names, value in named.items() for name in names.split()}


PEOPLE = "SELECT id FROM person"
# What a parameter of that name is chosen from. Any other `x_id` is a row of table `x`.
QUERIES = _by_name(
    {
        "person_id employer_id payer_id leader_id owner_id people sharers earners bearer on "
        "rider master holder_id": PEOPLE,
        "owner giver taker buyer payer debtor creditor heir to containers_from": (
            f"{PEOPLE} UNION SELECT 0"
        ),
        "dead_id": f"{PEOPLE} WHERE status = 'DEAD'",
        "retainer_id retainer_ids": f"{PEOPLE} WHERE role = 'RETAINER'",
        "cleric_id": "SELECT person_id FROM career WHERE class_key = 'cleric'",
        "attacker_id defender_id enemy_id": "SELECT id FROM combatant",
        "session_id": "SELECT id FROM game_session",
        "event_id": "SELECT max(id) FROM event GROUP BY kind",
        "result_id result_ids": "SELECT id FROM kept_result",
        "payment_id": "SELECT id FROM recurring_payment",
        "planned_ids": "SELECT id FROM planned_ritual",
        "week_id": "SELECT id FROM advertised_week",
        "design_id": "SELECT id FROM spell_design",
        "aid_id": "SELECT id FROM project_aid",
        "owned_id": "SELECT id FROM owned_spell",
        "reminder_ids": "SELECT id FROM reminder",
        "captive_ids": "SELECT id FROM captive",
        "now due first": "SELECT now + 4 FROM cover UNION SELECT now FROM cover",
    }
)
VALUES = _by_name(
    {
        "amount price cost value paid donation takings weekly wage gift recovered ordinary xp": (
            (1, 7, GP, 35 * GP, 100 * GP, 1_000 * GP)
        ),
        "class_key xp_key": ("fighter", "cleric", "magic-user", "thief"),
        "race_key": ("human", "dwarf", "elf"),
        "scores_key ability": ("str", "con", "cha"),
        "coin": (1, 10, GP),
        "score scores loyalty": (3, 11, 18),
        "dice": ("2d6", "d%"),
        "preset": ("pahvelorn", "bx"),
        "calendar": ("moons", "earth"),
        "outlet": ("expenses", "banking", "carousing", "research", "goal", "stronghold", "rites"),
        "purpose": ("a river galley", "Heron Tower", "Ash", ""),
        "basket_key": ("Dagger", "Plate mail"),
        "aid_key": ("place_of_power", "self_sacrifice", "dissection", "assistance", "spell_book"),
        "effect": ("mind", "damage"),
        "duration": ("standard",),
        "growing fixed": ("range", "area"),
    }
)
WORDS = ("Ash", "Ash", "the Drowned Bell", "<b>Gómez</b> | =1+1", "")
NUMBERS = (1, 1, 1, 2, 2, 3, 6, 0, 40)


class Unmakeable(Exception):
    """A parameter that only other actions can supply, such as a row or an account."""


class RandomArguments:
    def __init__(self, reader, rng, hints):
        """`hints` give some parameters their own query, list of values or maker."""
        self.reader, self.rng, self.hints = reader, rng, hints

    def call(self, function, *first):
        """Optional arguments are given now and then."""
        hints = get_type_hints(function)
        given, named = list(first), {}
        for one in list(inspect.signature(function).parameters.values())[len(first) :]:
            hint = hints[one.name]
            if one.kind is one.VAR_KEYWORD:
                name, hint = self.rng.choice(list(get_type_hints(get_args(hint)[0]).items()))
                named[name] = self.make(name, hint)
            elif one.kind is one.VAR_POSITIONAL:
                given += [*named.values(), self.make(one.name, hint)]
                named = {}
            elif one.default is one.empty:
                named[one.name] = self.make(one.name, hint)
            elif self.rng.random() < 0.3:
                try:
                    named[one.name] = self.make(one.name, hint)
                except Unmakeable:
                    continue
        return function(*given, **named)

    def make(self, name, hint):
        choose, origin, parts = self.rng.choice, get_origin(hint), get_args(hint)
        if isinstance(hinted := self.hints.get(name), list):
            return choose(hinted)
        if callable(hinted):
            return hinted(self)
        if origin in (Union, UnionType):
            return self.make(name, choose([*parts, parts[0]]))
        if origin is Literal:
            return choose(parts)
        if origin in (Sequence, Iterable, Collection, tuple, list, frozenset):
            made = (self.make(name, parts[0]) for _ in range(choose((1, 1, 2, 3, 0))))
            return tuple({repr(one): one for one in made}.values())
        if origin in (Mapping, dict):
            return {self.make(f"{name}_key", parts[0]): self.make(name, parts[1])}
        if hint in (int, str):
            return self._plain(name, hint)
        return self._of_class(name, hint)

    def row(self, query):
        return self.one_of([one for one, *_ in self.reader._db.execute(query) if one is not None])

    def one_of(self, things):
        if not things:
            raise Refusal("The window would have nothing to offer.")
        return self.rng.choice(things)

    def _plain(self, name, hint):
        queries = QUERIES | self.hints
        if hint is int and (name in queries or name.endswith("_id")):
            return self.row(queries.get(name, f'SELECT id FROM "{name.removesuffix("_id")}"'))
        fitting = [value for value in VALUES.get(name, ()) if isinstance(value, hint)]
        return self.rng.choice(fitting or (NUMBERS if hint is int else WORDS))

    def _of_class(self, name, hint):
        few = {
            NoneType: [None],
            bool: [False, True],
            date: [date(2025, 6, 1)],
            Fraction: [Fraction(1), Fraction(1, 2)],
            Decimal: [Decimal(1), Decimal("1.5")],
        }
        if hint in few:
            return self.rng.choice(few[hint])
        if hint is StatBlock:
            return self.rng.choice(bestiary(self.reader)).block
        if inspect.isclass(hint) and issubclass(hint, Enum):
            return self.rng.choice(list(hint))
        if (is_dataclass(hint) or hasattr(hint, "_fields")) and ".store." not in hint.__module__:
            return self.call(hint)
        raise Unmakeable(f"{name}: {hint}")
