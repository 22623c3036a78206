"""The fields of a stat line, as OD&D, B/X and their heirs label them."""

import re

from companion.rules.core.patterns import COUNT_WORD, DICE, RANGE

_IS = r"\.?[ :=|]{0,4}(?:(?:of|is) )?"
_ASIDE = r"(?: ?\([^()\d]{1,40}\))?"  # words in brackets
_FEET = r"(?:'(?!')| ?(?:ft|feet)\b\.?)"
_PACE = rf"\d{{1,4}}(?:{_FEET}|\"|'')?(?: ?\(\d{{1,3}}{_FEET}?\))?"
_WAY = r"(?:fly|swim|burrow|climb)(?:ing|ming)?"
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
    r"(?:\d?[½¼⅛]|<1|0?\.\d{1,3}|\d{1,3}(?:/\d\d?|\.5)?(?:d\d\d?)?|d\d\d?|half)"
    r"(?:(?! - \d+ [a-z]{3})(?: ?[+-] ?\d{1,3})(?![\d/]|d\d))?"
)
_HP = r"(?:hps?|h\.p|hit ?points?|hits|htk)"
_MORALE = r"(?:ml|mor(?:ale)?|mrl|m(?=:))"
# "3 HD" is hit dice, unless "HD" has a number of its own after it.
_NO_VALUE = rf"\b(?!{_IS}(?:[½¼]|-?\d++(?!d\d|-\d+ d| ?(?:{_HP}|{_AC}|{_MORALE}|att|'))))"

# Each has the field's value in its first group. At any one place, the first to match is taken.
_FIELDS = (
    ("ac", rf"{_AC}{_IS}(-? ?\d\d?)(?!\d)(?: ?[\[(/] ?(?:[ad]?ac )?(-?\d\d?)\b ?[\])]?)?{_ASIDE}"),
    ("armour", rf"{_AC}{_IS}(?:as |like |per )?({WORN})(?: ?([+-] ?\d)\b(?! [a-z]{{4}}))?"),
    ("few_hit_points", rf"{_HD}{_IS}(?:1?d|1-)?([1-8]) ?{_HP}{_NO_VALUE}"),
    ("hit_dice", rf"{_HD}{_IS}({_DICE})(?!\d)(?: to \d\d?\b)?"),
    ("hit_points", rf"{_HP}{_IS}(\d{{1,4}}(?:(?:, ?|/| and )\d{{1,3}}(?![\w+]| [a-z]))*)(?![\dd])"),
    ("morale", rf"{_MORALE}{_IS}(\d\d?)(?![\d%])"),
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
    ("bonus", rf"(?:b?ab|attack bonus|to.hit){_IS}([+-]?\d\d?)\b"),
    (
        "saves",
        rf"(?:sv|saves?(?: as)?|saving throws?|st){_IS}(?:as )?((?:[dwpbs] ?\d\d? ?){{5}}"
        rf"(?:\([^()]{{1,20}}\))?|{_CLASS}\b[ :]{{0,2}}\d{{0,2}}"
        rf"|{_CLASS}\d\d?|\d\d?\+?(?: human)?)",
    ),
    ("saves", r"(?-i:((?:MU|[FMCTE]) ?\d\d?|D\d(?= M)))(?![\w+-])"),
    (
        "appearing",
        rf"(?:na|(?:no\.?|number|#) ?(?:app(?:earing)?|enc(?:ountered)?)){_IS}({_HOW_MANY})"
        rf"(?: ?\(({_HOW_MANY})\))?",
    ),
    ("treasure", rf"(?:tt|treasure(?: type)?|hoard class|hc){_IS}((?-i:[A-Z]{{1,5}})|none|nil)\b"),
    ("lair", rf"(?:% ?in lair|in lair|lair){_IS}(\d{{1,3}})%?"),
    ("xp", rf"(?:cl|hde|challenge level) ?/ ?xp{_IS}\w{{1,2}} ?/ ?(\d+(?:,\d{{3}})*)"),
    ("xp", rf"(?:xp|exp)(?: value)?{_IS}(\d+(?:,\d{{3}})*)(?:, ?\d+\b(?! ?[a-z]))*"),
    ("xp", rf"(\d+(?:,\d{{3}})*) ?xp{_NO_VALUE}"),
    ("alignment", rf"(?:al|align(?:ment)?)\b{_IS}([a-z]+(?: (?:good|evil|neutral))?)\b"),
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
    ("special", r"(?:special(?: attacks?| defen[cs]es?)? ?[:|]|(?-i:S[ADP]\b:?|Special\b)) ?()"),
)
FIELDS = tuple((key, re.compile(form, re.IGNORECASE | re.ASCII)) for key, form in _FIELDS)
RUN_ON = ("attacks", "damage", "special")
