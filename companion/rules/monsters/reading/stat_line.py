"""A monster as a dungeon key gives it: 9 Ash Crawlers (AC 5; MV 9"; HD 3+2; #AT 1; D 2-7)."""

import re
from dataclasses import dataclass, field

from companion.refusal import Refusal
from companion.rules.core.patterns import COUNT_WORD, DICE, RANGE, read_count
from companion.rules.monsters.reading import fields, values
from companion.rules.monsters.reading.attacks import WrittenAttack, pair_attacks, says_more
from companion.rules.monsters.reading.fields import RUN_ON, WORN
from companion.rules.monsters.reading.values import BOTH_WAYS as BOTH_WAYS
from companion.rules.monsters.reading.values import UNARMOURED as UNARMOURED
from companion.rules.party.hit_dice import HitDice

LONGEST_STAT_LINE = 10_000
MOST_NAME_WORDS = 5

_AS_WRITTEN = ("thac0", "bonus", "saves", "treasure", "lair", "xp", "alignment", "wild", "in_lair")
_FLAGS = re.IGNORECASE | re.ASCII
# An attack with no label is a name of a word or two, and its dice.
_BLOW = re.compile(
    rf"(?:\d ?x? ?(?=[a-z]{{2}}))?(?:(?!(?:on|in|it|if|of|to|at)\b)[a-z]+\b[ +]*){{0,3}}"
    rf"(?:(?<=\+)\d )?\(?(?:{DICE}|(?<=[a-z] ){RANGE}|(?<=\()(?:\d|[a-z]+)\))\S*",
    _FLAGS,
)
_PUNCTUATION = " \n,;:.|()[]-=#>•/"
_HOW_MANY = rf"(?:{DICE}|{RANGE})(?: ?x ?\d+)?|\d{{1,5}}|{COUNT_WORD}"
_COUNTED = (
    re.compile(rf"^(?:an? |the )?({_HOW_MANY})(?: ?x\b| of\b)?(?= |$)", _FLAGS),
    re.compile(rf"\(x?({_HOW_MANY})(?:\)|$)|\bx ?(\d{{1,5}})\b|, (\d{{1,5}})$", _FLAGS),
)
_OWN_NAME = re.compile(r"(?!stat|combat)\w\S*(?: \S+){0,4}: |\d+(?: \S+){1,4} [(\[]", _FLAGS)
_KEY_NUMBER = re.compile(
    r"^(?:(?:room |area )?\d{1,4}[a-z]?|[a-z])[.):] |^(?:name|monster|creature): ", _FLAGS
)
_PART_OF_A_NAME = re.compile(rf"{COUNT_WORD} \w+ed (?!.*(?:s|men)$)", _FLAGS)  # three eyed toad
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
    special_abilities: int = 0  # asterisks
    # By the keys of `_AS_WRITTEN`, "special" and "damage". "pace" is the move on foot, and
    # "lone_ac" an armour class that is given only one way.
    others: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)  # other words, with no number among them
    unread: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)  # sentences for the preview


def read_stat_line(
    text: str, *, ascending: bool | None = None, by_round: bool | None = None, title: str = ""
) -> StatLine:
    """Read a stat line, or a block, which may have a `title` that was found apart from it.

    A lone AC above 9 is ascending, and short moves beside it are feet a round, unless we are told.
    """
    if len(text) > LONGEST_STAT_LINE:
        raise Refusal(f"A stat line can be up to {LONGEST_STAT_LINE:,} letters long.")
    text = fields.labels_beside_values(text)
    whole = re.sub(r"\n(?=\()", " ", fields.tidied(text))
    line = _StatLineReader(whole, title, ascending, by_round).line
    line.special_abilities = fields.asterisks(text)
    return line


class _StatLineReader:
    """Reads one field after another."""

    def __init__(self, text: str, title: str, ascending: bool | None, by_round: bool | None):
        self.line = line = StatLine()
        self._ascending, self._by_round = ascending, by_round
        self._run_on: dict[str, str] = {}
        self._paces: dict[str, str] = {}
        found_fields = list(fields.fields_in(text))
        starts = [found.start() for _, found in found_fields] + [len(text)]
        self._heading(f"{title.rstrip(':')}:" if title else text[: starts[0]])
        for (key, found), end in zip(found_fields, starts[1:], strict=True):
            after = text[found.end() : end]
            if key in RUN_ON:
                after = self._keep_run_on(key, after)
            elif not self._take(key, found):
                line.unread.append(found[0].strip())
            # Once the attacks are known, dice after the last field are something else.
            self._leftovers(after, blows=end < len(text) or "unlabelled" not in self._run_on)
        self._moves()
        self._finish()

    def _moves(self) -> None:
        line, by_round = self.line, self._by_round
        if by_round is None:
            by_round = bool(self._ascending) and values.are_by_round([*self._paces.values()][:1])
            line.guesses += ["Its moves are taken as feet a round."] if by_round else []
        for way, pace in self._paces.items():
            line.other_moves[way] = values.inches_of(pace, by_round=by_round)
        if "" in self._paces:
            line.move, line.others["pace"] = line.other_moves.pop(""), self._paces[""]

    def _finish(self) -> None:
        line = self.line
        if line.name.lower() in ("a", "an", "the") and line.remarks:  # a 7 HD serpent
            line.name = _VERB.sub("", line.remarks.pop(0))
        worn = [words for words in line.remarks if re.fullmatch(rf"(?:in )?{WORN}", words, _FLAGS)]
        if (
            line.armour_class is None
            and (armour := values.armour_class_of(" ".join(worn))) < UNARMOURED
        ):
            line.armour_class = armour
            line.guesses.append(f"The armour makes AC {armour}.")
        # "M 8" is a magic-user's save where the morale has another label.
        lone_m = re.fullmatch(r"M ?([5-9]|1[0-2])", line.others.get("saves", ""))
        if lone_m and line.morale is None and lone_m[1] != str(line.hit_dice):
            line.morale = int(lone_m[1])
            line.guesses.append(f"{line.others.pop('saves')} is taken as morale.")
        line.in_lair = line.in_lair or line.others.pop("in_lair", "")
        if says_more(damages := self._run_on.get("damage", "")):
            line.others["damage"] = damages
        if "special" in self._run_on:
            line.others["special"] = self._run_on["special"]
        line.attacks = pair_attacks(
            self._run_on.get("attacks") or self._run_on.get("unlabelled", ""),
            self._run_on.get("damage", ""),
            line.unread,
            line.guesses,
        )
        if "attacks" in self._run_on and "unlabelled" in self._run_on:
            line.unread.append(self._run_on["unlabelled"])

    def _heading(self, text: str) -> None:
        """Before the first field: how many, and their name."""
        line = self.line
        rows = text.lstrip(" \n#>•|-").split("\n")
        name = rows.pop(-1 if _OWN_NAME.fullmatch(rows[-1]) else 0)  # or else a title above it
        name = _KEY_NUMBER.sub("", name).rstrip(" :;,.|[(-")
        for form in _COUNTED[1:] if _PART_OF_A_NAME.match(name) else _COUNTED:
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

    def _leftovers(self, text: str, *, blows: bool = True) -> None:
        for piece in re.split(r"[;\n|]|\. |,(?!\d{3}\b)(?![^()]*\))", text):
            words = piece.strip(_PUNCTUATION)
            words = f"-{words}" if re.match(r" -\d", piece) else words
            if words.count("(") > words.count(")"):
                words += ")"
            blow = blows and _BLOW.match(words)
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
            case "few_hit_points" if line.hit_dice is None:
                line.hit_dice = values.part_of_a_die(int(value))
            case "hit_dice" if line.hit_dice is None:
                return self._hit_dice(found)
            case "hit_points" if not line.hit_points:
                line.hit_points = [int(points) for points in re.findall(r"\d+", value)]
            case "morale" if line.morale is None:
                line.morale = int(value)
            case "move" | "fly" | "other_move" | "move_other":
                return self._pace(key, found)
            case "appearing":
                line.appearing, line.in_lair = (n.replace(" ", "") for n in found.groups(""))
            case _ if key in _AS_WRITTEN:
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
        self.line.others["lone_ac"] = str(first)
        if self._ascending is None and first > 9:
            self._ascending = True
            self.line.guesses.append(f"AC {first} is taken as ascending: AC {BOTH_WAYS - first}.")
        return BOTH_WAYS - first if self._ascending else first

    def _worn(self, found: re.Match[str]) -> int:
        """A plus is better armour, as it is on magic armour."""
        armour = values.armour_class_of(found[1]) - int((found[2] or "0").replace(" ", ""))
        if found[2]:
            self.line.guesses.append(f"{found[0]} is taken as AC {armour}.")
        return armour

    def _hit_dice(self, found: re.Match[str]) -> bool:
        self.line.hit_dice = hit_dice = values.hit_dice_of(found[1])
        if hit_dice and (values.is_a_span(found[1]) or " to " in found[0] or "." in found[1]):
            self.line.guesses.append(f"{found[0]} is taken as {hit_dice} hit dice.")
        return hit_dice is not None

    def _pace(self, key: str, found: re.Match[str]) -> bool:
        if key == "move":
            paces = dict(zip(("", "fly"), found.groups(), strict=False))
        else:
            way = re.search("fly|swim|burrow|climb", found[0].lower())
            paces = {way[0] if way else "fly": found[2 if key == "other_move" else 1]}
        return all(self._paces.setdefault(way, pace) == pace for way, pace in paces.items())
