"""A person's sheet, to print and play from."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from companion.campaign.combat import fighter_from_sheet, gear_of, natural_attacks
from companion.campaign.core.reader import Reader
from companion.campaign.gear.belongings import Belonging, belongings
from companion.campaign.party.sheet import Sheet, remarks, sheet
from companion.campaign.research.preparing import slots
from companion.campaign.research.spell_books import spell_book
from companion.campaign.retainers.roster import Retainer, retainer, retainers_of
from companion.campaign.treasury import debts, deposits
from companion.exchange.core.document import (
    Block,
    Bullets,
    Columns,
    Document,
    Facts,
    Figures,
    Prose,
    Ruled,
    part,
)
from companion.exchange.core.markup import written
from companion.exchange.exporting.sheets import about, both_ways, dateline, strip
from companion.exchange.research import in_a_line
from companion.rules.combat.blows import blow
from companion.rules.combat.fighters import Fighter, stand_in
from companion.rules.combat.weapons import Arm, Gain
from companion.rules.core.money import show_gp, show_xp
from companion.rules.core.words import count, signed
from companion.rules.gear.tables import LOAD, show_move
from companion.rules.gear.things import supply_named
from companion.rules.party.classes import ABILITIES, effects_of
from companion.rules.party.prowess import MATRIX_COLUMNS, SAVE_NAMES, SKILLS
from companion.rules.treasury.experience import earns_by_spending
from companion.store.party import Role

OPEN, CROSSED = "□", "■"
MOST_BOXES = 40  # beside a supply, to tick off


def _boxed(figures: Figures) -> Figures:
    return replace(figures, boxed=True)


def _vitals(reader: Reader, who: Sheet, *, to_write_on: bool) -> Iterator[tuple[str, object]]:
    yield "Armour class", both_ways(who.armour_class)
    yield "Hit dice", who.hit_dice
    yield "Hit points", who.max_hit_points or ""
    hurt = who.hit_points != who.max_hit_points
    if hurt or to_write_on:
        yield "Now", who.hit_points if hurt else ""
    yield "Move", show_move(who.move.value, reader.rules)
    if reader.rules[LOAD] != "ignored":
        yield "Load in coins", f"{who.load.value:,}"


def _modifiers(reader: Reader, who: Sheet) -> Prose:
    """What the scores give, and whatever else bears on the figures."""
    said = [
        f"{ABILITIES[key]}: {', '.join(effects)}"
        for key, score in who.scores.items()
        if score and (effects := effects_of(key, score, reader.rules))
    ]
    said += [f"Drained of {count(who.drained, 'level')}"] if who.drained else []
    said += [f"To saves and other rolls: {one}" for one in who.luck]
    return Prose(" · ".join([*said, *filter(None, [who.stat_line])]))


def _ways_to_strike(reader: Reader, who: Sheet) -> Iterator[tuple[str, Fighter]]:
    fighter, attacks = fighter_from_sheet(reader, who), natural_attacks(who)
    for attack in attacks:
        name = attack.name.capitalize() + (f" × {attack.count}" if attack.count > 1 else "")
        yield name, replace(fighter, arm=Arm(), damage=attack.damage)
    named = {one.label: one.arm for one in who.outfit.weapons if one.arm}
    unlisted = {} if attacks else {str(arm): arm for arm in gear_of(reader, who).arms}
    for name, arm in (named or unlisted).items():
        yield name, replace(fighter, arm=arm)


def _attacks(reader: Reader, who: Sheet) -> Figures:
    """Each weapon's damage and rolls to hit, just as the fight works them out."""
    foes, rows = [stand_in(ac, reader.rules) for ac in MATRIX_COLUMNS], []
    for name, fighter in _ways_to_strike(reader, who):
        blows = [blow(fighter, foe, reader.rules) for foe in foes]
        needed = (str(one.to_hit.needed) for one in blows)
        # A thief's blade says only who may use a weapon's plus, which the rolls already count.
        notes = [str(gain) for gain in fighter.weapon.all_gains if gain is not Gain.THIEFS_BLADE]
        notes += [f"range {fighter.weapon.ranges_ft} ft"] if fighter.weapon.ranges_ft else []
        rows.append([name, blows[0].damage, ", ".join(notes), *needed])
    return Figures(["Weapon", "Damage", "", *map(str, MATRIX_COLUMNS)], rows, words=3)


def _spells(reader: Reader, who: Sheet) -> Figures:
    """A box to tick for each slot, beside what could go in it."""
    book = spell_book(reader, who.id)
    rows = [
        [
            str(level),
            "  ".join(
                # With spaces that do not break, so that a box stays with its spell.
                f"{CROSSED if one.cast else OPEN} {one.spell or '_' * 14}".replace(" ", "\xa0")
                for one in same_level
            ),
            ", ".join(book.preparable(level)),
        ]
        for level, same_level in groupby(slots(reader, who.id), lambda one: one.level)
    ]
    return Figures(["Level", "Prepared", "To choose from"], rows, words=3)


def _spell_lines(reader: Reader, who: Sheet) -> Facts:
    """What each prepared spell does, at the caster's level."""
    book = spell_book(reader, who.id)
    prepared = filter(None, (book.ready(one.spell) for one in slots(reader, who.id)))
    lines = {one.name: in_a_line(one, book, reader.rules).splitlines() for one in prepared}
    return Facts([(name, ". ".join(said)) for name, said in lines.items()])


def _gear_row(reader: Reader, one: Belonging, *, to_write_on: bool) -> list[str]:
    item = one.item
    notes = [*one.notes, *([f"secretly {item.true_nature}"] if item.true_nature else [])]
    notes += [show_gp(item.value)] if item.value and not one.possession.thing.ware else []
    name = item.label + (f" ({', '.join(notes)})" if notes else "")
    uses = item.charges or (item.quantity if supply_named(item.name, reader.rules) else 0)
    if to_write_on and 1 < uses <= MOST_BOXES:
        name += " " + " ".join(OPEN * min(5, uses - done) for done in range(0, uses, 5))
    weight = one.possession.weight
    return [name, one.where, f"{weight:,}" if weight else ""]


def _gear(reader: Reader, who: Sheet, *, to_write_on: bool) -> Figures:
    things = belongings(reader, who.id)
    rows = [_gear_row(reader, one, to_write_on=to_write_on) for one in things]
    carried = sum(one.possession.weight for one in things if one.on_them)
    if sundries := who.load.value - carried:
        rows.append(["Sundries, all together", "Carried", f"{sundries:,}"])
    return Figures(["Item", "Where", "Weight"], rows, words=2)


def _experience(who: Sheet) -> Iterator[tuple[str, str]]:
    for one in who.standings:
        bonus = f" ({signed(one.xp_percent.value)}%)" if one.xp_percent.value else ""
        yield (
            f"{one.character_class.label} XP" if who.standings[1:] else "XP",
            show_xp(one.xp) + bonus,
        )
        yield "Next level", show_xp(one.next_xp) if one.next_xp else ""
    yield "XP debt", show_xp(who.xp_debt) if who.xp_debt else ""


def _money(reader: Reader, who: Sheet) -> Iterator[tuple[str, str]]:
    if earns_by_spending(reader.rules):
        yield "Recovered", show_gp(who.purse.recovered)
        yield "Ordinary", show_gp(who.purse.ordinary)
    else:
        yield "Purse", show_gp(who.purse.total)
    for saved in deposits.savings(reader, who.id):
        yield "Banked", f"{show_gp(saved.amount)}, toward {saved.purpose}"
    for debt in debts.debt_views(reader, who.id):
        yield "Debt", debt.words
    yield "Alignment", reader.person(who.id).alignment
    yield "Living", who.living.capitalize() if who.role is Role.CHARACTER else ""
    yield "Just now", ", ".join([who.status, *remarks(reader, who.id)])


def _service(service: Retainer) -> Iterator[tuple[str, str]]:
    yield "Served" if service.ending else "Serves", service.employer
    yield "As", service.terms.post
    yield "Wage", service.terms.pay
    yield "Share", str(service.terms.share or "")
    yield "Owed", show_gp(service.arrears) if service.arrears else ""
    yield "Adventures", str(service.adventures)


def person_blocks(reader: Reader, who: Sheet, *, to_write_on: bool = False) -> list[Block]:
    """The body of a person's sheet. One `to_write_on` has empty lines, and boxes to tick."""
    service = retainer(reader, who.id) if who.role is Role.RETAINER else None
    scores = strip((key.upper(), score) for key, score in who.scores.items())
    saves = strip((name.label, who.saves[name.key].value) for name in reader.rules[SAVE_NAMES])
    skills = strip((SKILLS[key], f"{skill.value}%") for key, skill in who.skills.items())
    staff = [f"{one.label}, for {one.terms.pay}" for one in retainers_of(reader, who.id)]
    secrets = service.secrets if service else None
    loyalty = f"{str(secrets.morale).capitalize()}. {secrets.morale.score}." if secrets else ""
    room = [Ruled(4)] if to_write_on else []
    standing = [
        *part("Experience and money", Facts([*_experience(who), *_money(reader, who)])),
        *part("Service", Facts(list(_service(service)) if service else [])),
        *part("Retainers", Bullets(staff)),
        *part("Found and spent", *room),
    ]
    gear = part("Gear", _gear(reader, who, to_write_on=to_write_on), *room)
    return [
        *([_boxed(scores)] if any(who.scores.values()) else []),
        _boxed(strip(_vitals(reader, who, to_write_on=to_write_on))),
        _modifiers(reader, who),
        *part("Saving throws", _boxed(saves)),
        *part("To hit armour class, with all modifiers", _attacks(reader, who)),
        *part("Thief skills", _boxed(skills)),
        *part("Turning undead", _boxed(strip(p for p in who.turning.items() if p[1] != "N"))),
        *part("Spells", _spells(reader, who), _spell_lines(reader, who)),
        Columns([gear, standing]),
        *part("Notes", written(reader, who.notes), *room),
        *part("Loyalty", Prose(loyalty), secret=True),
        *part("Referee's notes", written(reader, who.referee_notes), secret=True),
    ]


def person_sheet(reader: Reader, person_id: int, *, to_write_on: bool = True) -> Document:
    """A person's sheet."""
    who = sheet(reader, person_id)
    blocks = person_blocks(reader, who, to_write_on=to_write_on)
    return Document(who.name, f"{about(who)} · {dateline(reader)}", blocks, dense=True)
