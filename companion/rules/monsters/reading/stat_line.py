"""A monster as a dungeon key gives it: 9 Ash Crawlers (AC 5; MV 9"; HD 3+2; #AT 1; D 2-7)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from companion.refusal import Refusal
from companion.rules.core.patterns import COUNT_WORD, DICE, RANGE, plain, read_count
from companion.rules.monsters.reading.attacks import WrittenAttack, pair_attacks
from companion.rules.monsters.reading.fields import FIELDS, RUN_ON, WORN
from companion.rules.party.hit_dice import HitDice, read_hit_dice

LONGEST_STAT_LINE = 10_000
MOST_NAME_WORDS = 5
UNARMOURED = 9
BOTH_WAYS = 19  # descending and ascending armour class add up to this

_FLAGS = re.IGNORECASE | re.ASCII
_ARMOUR = {"leather": 7, "light": 7, "plate": 3, "heavy": 3, "chain": 5, "mail": 5, "medium": 5}
_STARTS = re.compile(r"(?<![\w+#.])(?<!\d[-/])[^\s,;]|(?<=[a-z]\.)\w|/", _FLAGS)
_VITAL = ("ac", "armour", "hit_dice", "morale", "damage")
_BLOW = re.compile(
    rf"(?:\d ?x? )?[a-z +]{{0,24}}(?:\+\d )?\(?(?:{DICE}|(?<=[a-z] ){RANGE})\S*", _FLAGS
)
_PUNCTUATION = " \n,;:.|()[]-=#>•/"
_HOW_MANY = rf"(?:{DICE}|{RANGE})(?: ?x ?\d+)?|\d{{1,5}}|{COUNT_WORD}"
_COUNTED = (
    re.compile(rf"^(?:an? |the )?({_HOW_MANY})(?: ?x\b| of\b)?(?= |$)", _FLAGS),
    re.compile(rf"\(x?({_HOW_MANY})(?:\)|$)|\bx ?(\d{{1,5}})\b|, (\d{{1,5}})$", _FLAGS),
)
_RUN_TOGETHER = re.compile(r"(?<=\d)(?=(?:ac|hd|hp|ml|mv):?-?\d)", _FLAGS)
_OWN_NAME = re.compile(r"(?!stat|combat)\w\S*(?: \S+){0,4}: |\d+(?: \S+){1,4} [(\[]", _FLAGS)
_KEY_NUMBER = re.compile(
    r"^(?:(?:room |area )?\d{1,4}[a-z]?|[a-z])[.):] |^(?:name|monster|creature): ", _FLAGS
)
_VERB = re.compile(r"(?: (?:fights?|as|are|is|has|have|with|each|of|an?))+$", _FLAGS)


@dataclass
class StatLine:
    """What a stat line says.

    What a line left out is None or empty. Moves are in inches: a man's is 12.
    """

    name: str = ""
    count: int | None = None
    appearing: str = ""  # dice
    in_lair: str = ""  # dice
    armour_class: int | None = None  # descending
    hit_dice: HitDice | None = None
    hit_points: list[int] = field(default_factory=list)
    move: int | None = None
    other_moves: dict[str, int] = field(default_factory=dict)  # fly, swim, burrow, climb
    attacks: list[WrittenAttack] = field(default_factory=list)
    morale: int | None = None
    # As written, by "thac0", "bonus", "saves", "treasure", "lair", "xp", "alignment" and "special".
    others: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)  # other words, with no number among them
    unread: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)  # sentences for the preview


def read_stat_line(text: str, *, ascending: bool | None = None) -> StatLine:
    """Read a stat line.

    One line or a block. A lone AC above 9 is ascending, unless `ascending` says which it is.
    """
    if len(text) > LONGEST_STAT_LINE:
        raise Refusal(f"A stat line can be up to {LONGEST_STAT_LINE:,} letters long.")
    text = re.sub(r"[*†‡]|(?<!\w)_+|_+(?!\w)|</?(?:[biup]|em|strong)>", "", text)
    return _StatLineReader(
        _RUN_TOGETHER.sub(" ", plain(_labels_beside_values(text))), ascending
    ).line


def _labels_beside_values(text: str) -> str:
    """For a table of one row under its labels."""
    rows = [
        re.split(r"[|\t]", line.strip(" |")) for line in text.splitlines() if line.strip("|-: ")
    ]
    if (
        len(rows) != 2
        or not 2 < len(rows[0]) == len(rows[1])
        or re.search(r"[1-9]", "".join(rows[0]))
    ):
        return text
    named = ("name", "monster", "creature")
    pairs = zip(*rows, strict=True)
    return "; ".join(
        cell if label.strip().lower() in named else f"{label} {cell}" for label, cell in pairs
    )


def _fields(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    reached, last = 0, ""
    for start in (word.start() for word in _STARTS.finditer(text)):
        if start < reached:
            continue
        # The "1hp" of "Atk claw (1hp + drain)" is the attack's own.
        aside = last in RUN_ON and text.rfind("(", reached, start) > text.rfind(")", reached, start)
        for key, form in FIELDS:
            if (not aside or key in _VITAL) and (found := form.match(text, start)):
                reached, last = found.end(), key
                yield key, found
                break


class _StatLineReader:
    """Reads one field after another."""

    def __init__(self, text: str, ascending: bool | None) -> None:
        self.line = line = StatLine()
        self._ascending = ascending
        self._run_on: dict[str, str] = {}
        fields = list(_fields(text))
        starts = [found.start() for _, found in fields] + [len(text)]
        self._heading(text[: starts[0]])
        for (key, found), end in zip(fields, starts[1:], strict=True):
            after = text[found.end() : end]
            if key in RUN_ON:
                after = self._keep_run_on(key, after)
            elif not self._take(key, found):
                line.unread.append(found[0].strip())
            self._leftovers(after)
        self._finish()

    def _finish(self) -> None:
        line = self.line
        if line.name.lower() in ("a", "an", "the") and line.remarks:  # a 7 HD serpent
            line.name = _VERB.sub("", line.remarks.pop(0))
        worn = [words for words in line.remarks if re.fullmatch(rf"(?:in )?{WORN}", words, _FLAGS)]
        if line.armour_class is None and (armour := _armour(" ".join(worn))) < UNARMOURED:
            line.armour_class = armour
            line.guesses.append(f"The armour makes AC {armour}.")
        # "M 8" is a magic-user's save where the morale has another label.
        lone_m = re.fullmatch(r"M ?([5-9]|1[0-2])", line.others.get("saves", ""))
        if lone_m and line.morale is None and lone_m[1] != str(line.hit_dice):
            line.morale = int(lone_m[1])
            line.guesses.append(f"{line.others.pop('saves')} is taken as morale.")
        if "special" in self._run_on:
            line.others["special"] = self._run_on["special"]
        line.attacks, unread = pair_attacks(
            self._run_on.get("attacks") or self._run_on.get("unlabelled", ""),
            self._run_on.get("damage", ""),
        )
        line.unread += unread
        if "attacks" in self._run_on and "unlabelled" in self._run_on:
            line.unread.append(self._run_on["unlabelled"])

    def _heading(self, text: str) -> None:
        """Before the first field: how many, and their name."""
        line = self.line
        rows = text.lstrip(" \n#>•|-").split("\n")
        name = rows.pop(-1 if _OWN_NAME.fullmatch(rows[-1]) else 0)  # or else a title above it
        name = _KEY_NUMBER.sub("", name).rstrip(" :;,.|[(-")
        for form in _COUNTED:
            if counted := form.search(name):
                how_many = counted[counted.lastindex or 1]
                if re.fullmatch(rf"\d+|{COUNT_WORD}", how_many, _FLAGS):
                    line.count = read_count(how_many)
                else:
                    line.appearing = how_many.replace(" ", "")
                name = name[: counted.start()] + name[counted.end() :]
                break
        # What stands before a colon is all name, as in "Guard 2: AC 5".
        titled = text.rstrip().endswith(":") and name.count(" ") < MOST_NAME_WORDS
        name, *figures = [name] if titled else re.split(r"(?<![\w-])(?=\d)", name, maxsplit=1)
        name = _VERB.sub("", " ".join(name.split()).strip(_PUNCTUATION.replace(")", "")))
        line.name = name + (")" if name.count("(") > name.count(")") else "")
        self._leftovers("\n".join([*figures, *rows]))

    def _keep_run_on(self, key: str, text: str) -> str:
        """Returns what is left after the end of the sentence."""
        value, *rest = re.split(r"[;\n|]|\. ", text, maxsplit=1)
        value = value.strip(" ,.:")
        for opening, closing in ("()", "[]"):
            if value.count(closing) > value.count(opening):
                value, _, more = value.rpartition(closing)
                rest.insert(0, more)
        self._run_on[key] = ", ".join(filter(None, [self._run_on.get(key), value]))
        return "\n".join(rest)

    def _leftovers(self, text: str) -> None:
        for piece in re.split(r"[;\n|]|\. |, (?![^()]*\))", text):
            words = piece.strip(_PUNCTUATION)
            if words.count("(") > words.count(")"):
                words += ")"
            blow = _BLOW.match(words)
            if blow and len(words) - blow.end() < 16 and not re.search("['\"]", words):
                self._keep_run_on("unlabelled", words)
            elif re.search(r"\d", words):
                self.line.unread.append(words)
            elif re.search(r"\w", words) and words not in ("each", "ea", "and", "with"):
                self.line.remarks.append(words)

    def _take(self, key: str, found: re.Match[str]) -> bool:
        """False if the line has given this field already, or its value makes no sense."""
        line, value = self.line, found[1]
        match key:
            case "ac" | "armour" if line.armour_class is None:
                line.armour_class = self._armour_class(found) if key == "ac" else self._worn(found)
            case "ac" if found[0].lower().startswith(("aac", "dac")):
                pass  # the same armour, counted the other way
            case "hit_dice" | "few_hit_points" if line.hit_dice is None:
                line.hit_dice = self._hit_dice(found) if key == "hit_dice" else _few(int(value))
                return line.hit_dice is not None
            case "hit_points" if not line.hit_points:
                line.hit_points = [int(points) for points in re.findall(r"\d+", value)]
            case "morale" if line.morale is None:
                line.morale = int(value)
            case "move" if line.move is None:
                line.move, *fly = map(self._inches, found.groups())
                line.other_moves |= dict(zip(["fly"], fly, strict=False))
            case "fly" | "other_move" | "move_other":
                way = re.search("fly|swim|burrow|climb|$", found[0].lower())
                pace = found[2] if key == "other_move" else value
                line.other_moves[(way and way[0]) or "fly"] = self._inches(pace)
            case "appearing":
                line.appearing, line.in_lair = (n.replace(" ", "") for n in found.groups(""))
            case "thac0" | "bonus" | "saves" | "treasure" | "lair" | "xp" | "alignment":
                return line.others.setdefault(key, value.strip()) == value.strip()
            case _:
                return key == "nothing"
        return True

    def _armour_class(self, found: re.Match[str]) -> int:
        first, label = int(found[1].replace(" ", "")), found[0][:3].lower()
        if found[2] and first + int(found[2]) in (BOTH_WAYS, BOTH_WAYS + 1):
            return first if first <= 10 else int(found[2])
        if found[2]:
            self.line.guesses.append(f"Of AC {first} and {found[2]}, the first is taken.")
        if label in ("aac", "dac"):
            return BOTH_WAYS - first if label == "aac" else first
        if self._ascending is None and first > 9:
            self._ascending = True
            self.line.guesses.append(f"AC {first} is taken as ascending: AC {BOTH_WAYS - first}.")
        return BOTH_WAYS - first if self._ascending else first

    def _worn(self, found: re.Match[str]) -> int:
        """A plus is better armour, as it is on magic armour."""
        armour = _armour(found[1]) - int((found[2] or "0").replace(" ", ""))
        if found[2]:
            self.line.guesses.append(f"{found[0]} is taken as AC {armour}.")
        return armour

    def _hit_dice(self, found: re.Match[str]) -> HitDice | None:
        written = found[1].lower().replace(" ", "")
        written = re.sub(COUNT_WORD, lambda word: str(read_count(word[0])), written)
        written = re.sub(r"^(?:half|<1|1?d[2-4](?!\d)|0$)", "1/2", written.replace("⅛", "1/8"))
        written = re.sub(r"d\d+", "", re.sub("^d", "1d", written))
        written = re.sub(r"^0?\.\d+", lambda part: str(Fraction(part[0])), written)
        written = re.sub(r"(?<=\d)(?:½|\.5)", "+1", written)
        span = re.fullmatch(r"(\d+)-(\d+)", written)
        if span and int(span[2]) > max(int(span[1]), 2):
            written = span[1]
        if (span and written == span[1]) or " to " in found[0] or "." in found[1]:
            self.line.guesses.append(f"{found[0]} is taken as {written} hit dice.")
        try:
            return read_hit_dice(written)
        except Refusal:
            return None

    def _inches(self, pace: str) -> int:
        number = int(re.split(r"\D", pace)[0])
        if not re.search(r"(?<!')'(?!')|f|\(", pace.lower()) and number < 40:
            return number
        # Basic Fantasy, whose armour ascends, gives feet a round.
        if self._ascending and "(" not in pace and number <= 50:
            self.line.guesses.append(f"A move of {number}′ is taken as feet a round.")
            number *= 3
        return -(-number // 10)


def _armour(words: str) -> int:
    worn = next((ac for word, ac in _ARMOUR.items() if word in words.lower()), UNARMOURED)
    return worn - ("shield" in words.lower())


def _few(hit_points: int) -> HitDice:
    """The part of a die that gives at most so many."""
    return HitDice(Fraction(1, {1: 8, 2: 4, 3: 2, 4: 2}.get(hit_points, 1)))
