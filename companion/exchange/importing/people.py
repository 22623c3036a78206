"""A row of a roster, read as a person. Only a name is required."""

import re
from dataclasses import replace

from companion.campaign.party.experience import MOST_XP
from companion.campaign.party.people import (
    ALIGNMENTS,
    ARMOUR_CLASSES,
    MOST_HIT_POINTS,
    XP_PERCENTS,
    Recruit,
)
from companion.exchange.importing import belongings
from companion.exchange.importing.callings import Calling, classes_of, races, read_calling
from companion.exchange.importing.cells import Cells
from companion.exchange.importing.columns import bare
from companion.exchange.importing.draft import Draft, is_blank
from companion.exchange.party.roster import Member
from companion.refusal import Refusal
from companion.rules.core.money import XP, Xp, read_number
from companion.rules.core.rulebook import Rulebook
from companion.rules.core.words import listing, quoted, tidy_name
from companion.rules.monsters.reading.stat_line import LONGEST_STAT_LINE, UNARMOURED, read_stat_line
from companion.rules.party.classes import (
    ABILITIES,
    CLASSES,
    HUMAN,
    SCORES,
    class_of_race,
    keyed,
    levels_of,
    may_take,
)
from companion.rules.party.hit_dice import read_hit_dice
from companion.rules.party.whereabouts import Status
from companion.rules.treasury.upkeep import Living
from companion.store.party import Role

LEVELS = range(101)

_LIVINGS = {living.value: living for living in Living} | {
    "normal": Living.STANDARD,
    "squalor": Living.SQUALID,
    "poor": Living.SQUALID,
    "luxury": Living.LUXURIOUS,
}
_STATUSES = {
    **dict.fromkeys(
        ("active", "alive", "intown", "town", "home", "adventuring", "ok"), Status.IN_TOWN
    ),
    **dict.fromkeys(("dead", "deceased", "died", "killed", "slain", "rip", "kia"), Status.DEAD),
    **dict.fromkeys(
        ("away", "inactive", "absent", "travelling", "traveling", "missing"), Status.AWAY
    ),
    "retired": Status.RETIRED,
}


def unknown_classes(draft: Draft, rules: Rulebook) -> list[str]:
    """The classes in a draft that we do not know. For the preview to ask about."""
    written = dict.fromkeys(cell.strip() for cell in draft.column("class"))
    return [cell for cell in written if read_calling(cell, rules) is None]


def read_member(cells: Cells, rules: Rulebook) -> Member:
    """A row as a person."""
    if not cells.text("name"):
        raise cells.fault("name", "The name is missing.")
    calling = _calling(cells, rules)
    race_key = _race(cells, calling, rules)
    _race_as_class(cells, calling, race_key, rules)
    drained = cells.whole("drained", LEVELS) or 0
    employer = cells.text("employer") if cells.has("employer") else ""
    hireling = calling.job or (cells.has("job") and not calling.classes)
    serves = bool(employer) or (cells.yes("is_retainer") if cells.has("is_retainer") else hireling)
    employer = employer or cells.draft.employer * serves
    gear, worn = belongings.gear(cells)
    line = read_stat_line(cells.text("stat_line")[:LONGEST_STAT_LINE])
    now, most = _hit_points(cells, line.hit_points[:1])
    member = Member(
        Recruit(
            name=tidy_name(cells.text("name"), "A character"),
            xp=_experience(cells, calling, race_key, rules),
            player=tidy_name(cells.text("player"), "A player", optional=True),
            role=Role.RETAINER if serves else Role.CHARACTER,
            race_key=race_key,
            scores={key: cells.whole(key, SCORES) for key in ABILITIES},
            xp_percent=cells.whole("xp_percent", XP_PERCENTS),
            purse=belongings.purse(cells, rules),
            living=cells.read("living", _living) or Living.STANDARD,
            armour_class=_armour_class(cells, line.armour_class if worn is None else worn),
            hit_points=most,
            hit_dice=cells.read("hit_dice", lambda cell: str(read_hit_dice(cell))) or "",
            stat_line=cells.text("stat_line"),
            alignment=_alignment(cells),
        ),
        drained=drained,
        wounds=(most or 0) - (now or 0),
        status=_status(cells),
        employer=employer,
        terms=belongings.terms(cells, employer, "class" if calling.job else "job", rules),
        loyalty=cells.whole("loyalty", range(-99, 100)) if employer else None,
        gear=gear,
        spells=belongings.spells(cells, calling.classes, rules),
        banked=belongings.money(cells, "bank", rules),
        unclassed_xp=None if calling.classes else next(iter(cells.read("xp", _points) or []), None),
        given=frozenset(filter(cells.has, cells.draft.meanings)),
    )
    level = member.level(rules)
    if cells.has("xp") and calling.classes and calling.levels and calling.levels[0] != level:
        cells.remarks.append(f"The XP makes level {level}, not {calling.levels[0]}.")
    percent = member.recruit.xp_percent
    # The usual bonus is left to follow the prime requisite.
    percent = None if percent == member.usual_percent(rules) else percent
    return replace(
        member,
        recruit=replace(member.recruit, xp_percent=percent, notes=cells.notes()),
        referee_notes=cells.secrets() if employer else cells.secrets("loyalty"),
        given=member.given | ({"level"} if calling.levels else set()),
    )


def _calling(cells: Cells, rules: Rulebook) -> Calling:
    written = cells.text("class") if cells.has("class") else ""
    calling = read_calling(written, rules)
    if calling is None:
        if written not in cells.draft.classes:
            known = listing((one.label for one in rules[CLASSES]), "or")
            raise cells.fault("class", f"{quoted(written)} is not a class here. Try {known}.")
        cells.note("class")
        levels = [int(level) for level in re.findall(r"\d{1,2}", written)]
        calling = Calling([key for key in [cells.draft.classes[written]] if key], levels)
    elif not written and (typed := read_calling(cells.text("job"), rules)) and typed.classes:
        calling = typed if "class" not in cells.draft.meanings else calling  # "Type: Fighter"
    if cells.has("second_class"):
        second = read_calling(cells.text("second_class"), rules)
        if not second:
            raise cells.fault("second_class", "The second class is not a class here.")
        calling.classes += second.classes
    calling.levels = cells.read("level", _levels) or calling.levels
    if calling.race not in ("", HUMAN) and not calling.classes and calling.levels != [0]:
        calling.classes = [] if calling.job else classes_of(calling.race, rules)
        taken = listing(keyed(CLASSES, key, rules).label.lower() for key in calling.classes)
        cells.remarks += [f"{quoted(written)} is taken as {taken}."] if taken else []
    return calling


def _levels(cell: str) -> list[int]:
    """The levels in a cell. 3, 3rd, or 2/1 for two classes."""
    one = r"(?:l(?:evel|vl|v)?\.? ?)?(\d{1,3})(?:st|nd|rd|th)?(?: level)?(?: \(\D+\))?"
    levels = [re.fullmatch(one, part.strip(), re.IGNORECASE) for part in cell.split("/")]
    if not all(levels):
        raise Refusal(f"{quoted(cell)} is not a level.")
    return [int(level[1]) for level in levels if level]


def _race(cells: Cells, calling: Calling, rules: Rulebook) -> str:
    known = races(rules).get(bare(cells.text("race")))
    if cells.has("race") and not known:
        cells.remarks.append(f"{quoted(cells.text('race'))} is not a race here: kept as a note.")
        cells.note("race")
    implied = (keyed(CLASSES, key, rules).race for key in calling.classes)
    return next(filter(None, implied), "") or known or calling.race or HUMAN


def _race_as_class(cells: Cells, calling: Calling, race_key: str, rules: Rulebook) -> None:
    """Where a race is a class and may take no other, a dwarf fighter is a dwarf."""
    own = class_of_race(race_key, rules)
    if own and not all(may_take(race_key, key, rules) for key in calling.classes):
        calling.classes, calling.levels = [own.key], sorted(calling.levels)[-1:]
        cells.remarks.append(
            f"In this game {own.label.lower()} is a class, and is taken as theirs."
        )


def _experience(cells: Cells, calling: Calling, race_key: str, rules: Rulebook) -> dict[str, Xp]:
    """XP by class. A level with no XP means that level's threshold."""
    given = cells.read("xp", _points) or []
    if not calling.classes:
        if any(given) or any(calling.levels):
            cells.remarks.append("A newcomer with no class keeps a level or XP only as a note.")
            cells.note("level")
            cells.note("xp")
        return {}
    if len(given) > len(calling.classes):  # 1,200/2,000: so far, and the next level's
        cells.remarks.append(f"Of {quoted(cells.text('xp'))}, the first is taken as the XP.")
        cells.note("xp")
    given[1:] = cells.read("second_xp", _points) or given[1:]
    xp = {}
    for at, key in enumerate(calling.classes):
        levels = levels_of(key, rules, race_key)
        level = calling.levels[min(at, len(calling.levels) - 1)] if calling.levels else 1
        if at >= len(given) and level > len(levels):
            cells.remarks.append(f"Level {level} is past the table's last, which is {len(levels)}.")
        xp[key] = given[at] if at < len(given) else levels[: max(level, 1)][-1].xp * XP
    return xp


def _points(cell: str) -> list[Xp]:
    parts = re.sub(r"(?i) ?e?xps?\b", "", cell).split("/")
    if places := re.fullmatch(r"([1-9]\d{0,2})\.(\d{3})", parts[0].strip()):
        either = f"{places[1]}{places[2]} or {places[0]}0"
        raise Refusal(f"{quoted(cell)} could be thousands or a fraction: write {either}.")
    points = [int(read_number(part) * XP) for part in parts]
    if max(points) > MOST_XP:
        raise Refusal(f"XP must be from 0 to {MOST_XP // XP:,}.")
    return points


def _hit_points(cells: Cells, in_stat_line: list[int]) -> tuple[int | None, int | None]:
    """A row's hit points. Now, and at most: 8, or 5/8."""

    def reader(cell: str) -> list[int]:
        parts = re.split(r"/| of |\(", re.sub(r"(?i) ?hp|\)", "", cell), maxsplit=1)
        points = [read_number(part) for part in parts]
        if any(point.denominator != 1 or point > MOST_HIT_POINTS for point in points):
            raise Refusal(f"Hit points are a whole number up to {MOST_HIT_POINTS:,}.")
        return [int(point) for point in points]

    points = [n for key in ("hp", "max_hp") for n in cells.read(key, reader) or []] or in_stat_line
    return (min(points), max(points)) if any(points) else (None, None)


def _armour_class(cells: Cells, worn: int | None) -> int:
    armour_class = cells.armour_class()
    if armour_class is None and worn not in (None, UNARMOURED):
        cells.remarks.append(f"The armour makes AC {worn}.")
    armour_class = next(ac for ac in (armour_class, worn, UNARMOURED) if ac is not None)
    if armour_class not in ARMOUR_CLASSES:
        raise cells.fault("ac", "Armour class must be from −10 to 19.")
    return armour_class


def _alignment(cells: Cells) -> str:
    """L, Law and lawful are one alignment. Any other is kept as typed."""
    written = cells.text("alignment") if cells.has("alignment") else ""
    start = written.lower().replace("chaos", "chao").removesuffix("ity")
    return next((one for one in ALIGNMENTS if start and one.lower().startswith(start)), written)


def _living(cell: str) -> Living:
    if bare(cell) not in _LIVINGS:
        raise Refusal(f"{quoted(cell)} is not a way of living. Try {listing(Living, 'or')}.")
    return _LIVINGS[bare(cell)]


def _status(cells: Cells) -> Status:
    """What the status says, or else the location."""
    said = [_status_in(cells, meaning) for meaning in ("status", "location")]
    if cells.yes("dead") or (cells.has("alive") and not cells.yes("alive")):
        return Status.DEAD
    return next((one for one in said if one is not Status.IN_TOWN), Status.IN_TOWN)


def _status_in(cells: Cells, meaning: str) -> Status:
    """By the cell's first word. The rest, as in "Dead (session 4)", is kept as a note."""
    written = cells.text(meaning).replace("†", " dead ")
    if is_blank(written) or bare(written) in _STATUSES:
        return _STATUSES.get(bare(written), Status.IN_TOWN)
    cells.note(meaning)
    # A place may be called Dead Man's Gulch.
    first = re.match(r"\W*([\w.]*)" if meaning == "status" else r"(\w+) ?[(,:-]", written)
    if not first or bare(first[1]) not in _STATUSES:
        cells.remarks.append(f"{quoted(written)} is kept as a note, and changes no status.")
        return Status.IN_TOWN
    return _STATUSES[bare(first[1])]
