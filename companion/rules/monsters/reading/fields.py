"""The fields of a stat line, as OD&D, B/X and their heirs label them."""

import re
from collections.abc import Iterator

from companion.rules.core.patterns import COUNT_WORD, DICE, RANGE, plain

_IS = r"\.?[ :=|]{0,4}(?:(?:of|is) )?"
_ASIDE = r"(?: ?\([^()\d]{1,40}\))?"  # words in brackets
_FEET = r"(?:'(?!')| ?(?:ft|feet)\b\.?)"
_PACE = rf"(?>\d{{1,4}}(?:{_FEET}|\"|'')?(?: ?\(\d{{1,3}}{_FEET}?\))?)"
_WAY = r"(?:fly|swim|burrow|climb)(?:ing|ming)?(?![a-z])"
_HOW_MANY = rf"(?:{DICE}|{RANGE}|\d{{1,4}})(?: ?x ?\d{{1,3}})?"
_CLASS = (
    r"(?:fighter|fighting.man|magic.user|cleric|thief|dwarf|elf|halfling|normal (?:man|human)"
    r"|nm|nh|mu|[fmctdehl])"
)

_AC = r"(?:[ad]?ac|a\.c|armou?r(?: class)?|def(?:en[cs]e)?)"
_ARMOUR = (
    r"(?:unarmou?red|no armou?r|none|(?:studded )?leather|chain(?: ?mail)?|mail|plate(?: ?mail)?"
    r"|shield|light|medium|heavy)\b(?: armou?r\b)?"
)
WORN = rf"{_ARMOUR}(?: ?(?:and|with|[&+/,]|w/) ?(?:a )?shield)?"
_HD = r"(?:hds?|h\.d|hit[ -]?di(?:ce|e))"
_DICE = (
    r"(?:\d?[½¼⅛]|<1|0?\.\d{1,3}|1?d[68] ?/ ?[248]\b|\d{1,3}(?:/\d\d?|\.5)?(?:d\d\d?)?|d\d\d?|half)"
    r"(?:(?! - \d+ [a-z]{3})(?: ?[+-] ?\d{1,3})(?![\d/]|d\d))?"
)
_HP = r"(?:hps?|h\.p|hit ?points?|hits|htk)"
_MORALE = r"(?:ml|mor(?:ale?)?|mrl|m(?=:))"
_APPEARING = rf"(?:na|(?:no\.?|number|#) ?(?:app(?:earing)?|enc(?:ountered)?)){_IS}"
_POINTS = r"(?>\d+(?:,\d{3})*)(?!\.\d|\*? HD \d+[,;] ?\d+ HD)"  # but not "3 HD 205, 4 HD 320"
# "3 HD" is hit dice, unless "HD" has a number of its own after it.
_NO_VALUE = rf"\b(?!{_IS}(?:[½¼]|-?\d++(?!d\d|-\d+ d| ?(?:{_HP}|{_AC}|{_MORALE}|att|'))))"

# Each has the field's value in its first group. At any one place, the first to match is taken.
_FIELDS = (
    ("ac", rf"{_AC}{_IS}(-? ?\d\d?)(?!\d)(?: ?[\[(/] ?(?:[ad]?ac )?(-?\d\d?)\b ?[\])]?)?{_ASIDE}"),
    ("armour", rf"{_AC}{_IS}(?:as |like |per )?({WORN})(?: ?([+-] ?\d)\b(?! [a-z]{{4}}))?"),
    ("few_hit_points", rf"{_HD}{_IS}(?:1?d|1-)?([1-8]) ?{_HP}{_NO_VALUE}"),
    ("hit_dice", rf"{_HD}{_IS}({_DICE})(?!\d)(?: to \d\d?\b)?"),
    ("nothing", rf"(1?d[2-8] ?{_HP})\b"),  # as its part of a hit die has said
    ("hit_points", rf"{_HP}{_IS}(\d{{1,4}}(?:(?:, ?|/| and )\d{{1,3}}(?![\w+]| [a-z]))*)(?![\dd])"),
    ("morale", rf"{_MORALE}{_IS}(\d\d?)(?![\d%]|d\d)"),
    ("hit_dice", rf"({_DICE}|{COUNT_WORD})[ -]?{_HD}{_NO_VALUE}"),
    ("hit_points", rf"(\d{{1,4}}(?:/\d{{1,3}})*) ?{_HP}{_NO_VALUE}"),
    ("ac", rf"(-?\d\d?)() ?ac{_NO_VALUE}"),
    ("morale", rf"(\d\d?) {_MORALE}{_NO_VALUE}"),
    ("move", rf"(?:mv|move){_IS}(\d\d?)/(\d\d?)\b"),
    (
        "move",
        rf"(?:mv|mov(?:e|ement)?(?: rate)?|speed|spd){_IS}({_PACE})(?! ?\(?{_WAY}\)?(?! ?\d))",
    ),
    ("other_move", rf"(?:(?:mv|move(?:ment)?){_IS})?({_WAY}){_IS}({_PACE})"),
    ("move_other", rf"(?:(?:mv|move(?:ment)?){_IS}|/ ?)?({_PACE}) ?\(?({_WAY})\b\)?"),
    ("fly", rf"(?<=[\"')])/ ?({_PACE})(?![\w-])"),
    ("thac0", rf"thac[0o]{_IS}(\d\d?)(?: ?[\[(][+-]?\d\d?[\])])?"),
    ("bonus", r"(?<=\d )\((\+\d\d?)\)(?=\n|$)"),  # Hit Dice: 9 (+8)
    ("bonus", rf"(?:b?ab|attack bonus|to.hit){_IS}([+-]?\d\d?)\b"),
    (
        "saves",
        rf"(?:sv|saves?(?: as)?|saving throws?|st){_IS}(?:as )?((?:[dwpbs] ?\d\d? ?){{5}}"
        rf"(?:\([^()]{{1,20}}\))?|{_CLASS}\b[ :]{{0,2}}\d{{0,2}}"
        rf"|{_CLASS}\d\d?|\d\d?\+?(?: human)?)",
    ),
    ("saves", r"(?-i:((?:MU|[FMCTE]) ?\d\d?|D\d(?= M)))(?![\w+-])"),
    ("appearing", rf"{_APPEARING}({_HOW_MANY})(?: ?\(({_HOW_MANY})\))?"),
    ("wild", rf"(?:{_APPEARING})?wild(?:erness)?{_IS}({_HOW_MANY})"),
    ("in_lair", rf"(?:{_APPEARING})?lair{_IS}((?>{_HOW_MANY}))(?! ?%)"),
    (
        "treasure",
        rf"(?:tt|treasure(?: type)?|hoard class|hc){_IS}(?:type )?((?-i:[A-Z]{{1,5}})|none|nil)\b",
    ),
    ("lair", rf"(?:% ?in lair|in lair|lair(?: ?%)?){_IS}(\d{{1,3}})(?![\dd])%?"),
    ("xp", rf"(?:cl|hde|challenge level) ?/ ?xp{_IS}\w{{1,2}} ?/ ?(\d+(?:,\d{{3}})*)"),
    ("xp", rf"(?:xp|exp)(?: value)?{_IS}({_POINTS})(?:, ?\d+\b(?! ?[a-z]))*"),
    ("xp", rf"(\d+(?:,\d{{3}})*) ?xp{_NO_VALUE}"),
    ("alignment", rf"(?:al|align(?:ment)?)\b{_IS}([a-z]+(?: (?:good|evil|neutral|or [a-z]+))?)\b"),
    ("alignment", r"(?<=[,;] )(lawful|neutral|chaotic)(?= ?[,;.)]|$)"),
    ("nothing", rf"(?:{_MORALE}|mv|move){_IS}(n/a|none|nil|standard|normal)\b"),
    # These run on to the next field.
    (
        "attacks",
        rf"(?:(?:#|no\.? of |number of ) ?at(?:t|k|tacks?)?s?|#a|at[tk]s?)(?![a-z]){_IS}()",
    ),
    ("attacks", r"(?:attacks?|(?-i:AT))(?: ?[:|] ?| (?=[\d+]|\w+ \())()"),
    ("attacks", r"(?=\d attacks?\b)()"),
    ("damage", rf"(?:damage(?:/attack)?|dmg|dam|dm|dg|d(?=[ :])){_IS}(?=\d|d\d|by |weapon)()"),
    ("damage", r"damage(?:/attack)? ?[:|] ?()"),
    ("special", r"(?:special(?: attacks?| defen[cs]es?)? ?[:|]|(?-i:S[ADP]\b:?|Special\b)) ?()"),
)
_FORMS = tuple((key, re.compile(form, re.IGNORECASE | re.ASCII)) for key, form in _FIELDS)
RUN_ON = ("attacks", "damage", "special")
# What makes some text a monster: the field that each key gives, and a quick test for any of them.
VITAL = {"ac": "ac", "armour": "ac", "hit_dice": "hit_dice", "few_hit_points": "hit_dice"}
MAY_BE_VITAL = re.compile(r"(?<![a-z])(?:[ad]?ac(?![a-z])|a\.c|hd|h\.d|armou?r|hit.?di)", re.I)

_STARTS = re.compile(r"(?<![\w+#.])(?<!\d[-/])[^\s,;]|(?<=[a-z]\.)\w|/", re.IGNORECASE | re.ASCII)
_RUN_TOGETHER = re.compile(r"(?<=\d)(?=(?:ac|hd|hp|ml|mv):?-?\d)", re.IGNORECASE | re.ASCII)
_EMPHASIS = re.compile(r"(?<![\w*\\½])(\*{1,3})(?=[^\s*])([^*\n]{1,200}?)\1")
_STARRED = re.compile(
    rf"\b{_HD}[\W_]{{0,6}}?[\d½¼]" rf"[\dd/+\-–− ]{{0,8}}(?:\([^()*\n]{{1,20}}\) ?)?(\*{{1,9}})",
    re.IGNORECASE,
)


def tidied(text: str) -> str:
    """Text without the marks that only dress it."""
    text = re.sub(r"(d\d{1,3}) ?\\?\* ?(?=\d+(?![\dd]| ?hp))", r"\1x", text)
    text = re.sub(r"[*†‡]|(?<!\w)_+|_+(?!\w)|</?(?:[biup]|em|strong)>", "", text)
    text = plain(re.sub(r"(?<=[a-z])_(?=[a-z])", " ", text))
    return _RUN_TOGETHER.sub(" ", re.sub(r"(?m)(?<= )-+ ([^-\n]{1,80}) -+$", r"\1", text))


def asterisks(text: str) -> int:
    """How many follow the hit dice, leaving aside those that are Markdown's."""
    starred = _STARRED.search(_EMPHASIS.sub(r"\2", text).replace("\\", ""))
    return len(starred[1]) if starred else 0


def labels_beside_values(text: str) -> str:
    """Text with each table of one row under its labels turned into a line."""
    lines = [line for line in text.splitlines() if "|" not in line or line.strip("|-: ")]
    for at in range(len(lines) - 1):
        labels, cells = (re.split(r"[|\t]", line.strip(" |")) for line in lines[at : at + 2])
        heads = 2 < len(labels) == len(cells) and not re.search(r"[1-9]", lines[at])
        if heads and MAY_BE_VITAL.search(lines[at]):
            lines[at : at + 2] = "", "; ".join(map(_labelled, labels, cells))
    return "\n".join(lines)


def _labelled(label: str, cell: str) -> str:
    return cell if label.strip().lower() in ("name", "monster", "creature") else f"{label} {cell}"


def first_field(text: str) -> re.Match[str] | None:
    """The field that some text opens with."""
    return next((found for _, form in _FORMS if (found := form.match(text))), None)


def fields_in(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each field of some tidied text, with its key."""
    reached, last = 0, ""
    for start in (word.start() for word in _STARTS.finditer(text)):
        if start < reached:
            continue
        # The "1hp" of "Atk claw (1hp + drain)" is the attack's own.
        aside = last in RUN_ON and text.rfind("(", reached, start) > text.rfind(")", reached, start)
        for key, form in _FORMS:
            stands = not aside or key in ("ac", "armour", "hit_dice", "morale", "damage")
            if stands and (found := form.match(text, start)):
                reached, last = found.end(), key
                yield key, found
                break
