"""What the company has and owes, and the rules it plays by, as pages of the book."""

from collections.abc import Iterator

from companion.campaign.core.reader import Reader
from companion.campaign.holy_water.shrines import ShrineState, shrines
from companion.campaign.monsters.captives import captives
from companion.campaign.monsters.lairs import lairs
from companion.campaign.research import grimoires, project_views
from companion.campaign.treasury import debts, deposits, graves, undertakings
from companion.exchange.core.document import Block, Bullets, Document, Facts, Figures, Prose, part
from companion.exchange.core.markup import written
from companion.exchange.exporting.sheets import gear, in_columns
from companion.exchange.monsters.stat_lines import one_line
from companion.rules.core.declarations import Choice, Number, Switch
from companion.rules.core.money import show_gp
from companion.rules.core.words import count
from companion.rules.treasury.experience import OUTLETS, purse_parts
from companion.rules.wiring import RULES
from companion.store.core.ledger import PARTY


def holdings(reader: Reader) -> list[Document]:
    """The book's chapters on what the company has and owes, less any that are empty."""
    pages = (
        ("The fallen", _fallen(reader)),
        ("Treasury", _treasury(reader)),
        ("Research", _research(reader)),
        ("Shrines", _shrines(reader)),
        ("Lairs and captives", _lairs(reader)),
        ("House rules", _house_rules(reader)),
    )
    return [Document(title, "", blocks) for title, blocks in pages if blocks]


def _fallen(reader: Reader) -> list[Block]:
    buried = (graves.grave(reader, person_id) for person_id in graves.the_dead(reader))
    return [block for grave in buried for block in part(grave.name, Prose(grave.epitaph))]


def _treasury(reader: Reader) -> list[Block]:
    fund = reader.purse(PARTY)
    purse = purse_parts(fund, reader.rules).items()
    banked = [[one.owner, one.purpose, show_gp(one.amount)] for one in deposits.savings(reader)]
    works = [
        [
            one.name,
            one.owner,
            outlet.label,
            show_gp(one.paid),
            show_gp(one.cost) if one.cost else "",
        ]
        for outlet in reader.rules[OUTLETS]
        for undertaking_id in undertakings.undertaking_ids(reader, outlet.key)
        for one in [undertakings.progress(reader, undertaking_id)]
    ]
    owed = [one.words + (one.reason and f": {one.reason}") for one in debts.debt_views(reader)]
    return [
        *part(
            "The party fund",
            Facts([(kind, show_gp(amount)) for kind, amount in purse if amount]),
            in_columns(list(gear(reader, PARTY))),
        ),
        *part("Deposits", Figures(["Who", "Toward", "Banked"], banked, words=2)),
        *part("Undertakings", Figures(["What", "Whose", "Kind", "Paid", "Of"], works, words=3)),
        *part("Debts", Bullets(owed)),
    ]


def _research(reader: Reader) -> list[Block]:
    benches = project_views.project_views(reader)
    projects = [[one.name, one.caster, one.progress, str(one.level)] for one in benches]
    volumes = [
        [
            one.title,
            one.spell or "unread",
            one.holder or one.place or one.owner,
            str(one.level or ""),
        ]
        for one in grimoires.all_grimoires(reader)
        if not one.gone
    ]
    return [
        *part("Under way", Figures(["Spell", "Caster", "Stands at", "Level"], projects, words=3)),
        *part("Grimoires", Figures(["Title", "Spell", "With", "Level"], volumes, words=3)),
    ]


def _shrines(reader: Reader) -> list[Block]:
    def described(state: ShrineState) -> str:
        parts = (f"{name} {nature}" for name, nature in state.parts.items())
        water = (f"{count(lot.vials, 'vial')} of {lot.nature} water" for lot in state.water)
        return ", ".join([*parts, *water])

    return [
        block
        for shrine in shrines(reader)
        for block in part(
            shrine.name,
            Facts(
                [
                    ("Believed", described(shrine.believed)),
                    ("Truly (secret)", described(shrine.truth) if shrine.truth else ""),
                ]
            ),
        )
    ]


def _lairs(reader: Reader) -> list[Block]:
    blocks: list[Block] = []
    for lair in lairs(reader):
        facts = [("Hoard", ("Taken" if lair.hoard_taken else ""))]
        if inside := lair.inside:
            facts = [
                ("Who", one_line(inside.block, reader.rules)),
                ("Strength", f"{inside.strength:,}, of whom {inside.at_home:,} are at home"),
                ("Leaders", "; ".join(inside.leaders.splitlines())),
                ("Hoard", "Taken" if lair.hoard_taken else "; ".join(inside.hoard.splitlines())),
            ]
        known = Prose("Known to the company." if lair.known else "Not yet found.")
        notes = written(reader, inside.notes if inside else "")
        blocks += part(lair.name, known, Facts(facts), notes, secret=not lair.known)
    held = [f"{one.label}: {one.owner}" for one in captives(reader)]
    return blocks + part("Captives and carcasses", Bullets(held))


def _house_rules(reader: Reader) -> list[Block]:
    return part("Where this campaign differs", Facts(list(_differences(reader))))


def _differences(reader: Reader) -> Iterator[tuple[str, str]]:
    rules = reader.rules
    for rule in RULES.values():
        match rule:
            case _ if rules.is_standard(rule):
                continue
            case Choice():
                yield rule.label, rule.options[rules[rule]]
            case Switch():
                yield rule.label, "Yes" if rules[rule] else "No"
            case Number():
                yield rule.label, rule.show(rules[rule])
            case _:
                yield rule.label, "A table of its own"
