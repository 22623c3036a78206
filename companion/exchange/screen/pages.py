"""One article of the reference, the whole of it, and the two-page screen."""

from collections.abc import Iterator

from companion.exchange.core.document import (
    Block,
    Bullets,
    Chapter,
    Columns,
    Document,
    Facts,
    Figures,
    Heading,
    PageBreak,
    Prose,
    part,
)
from companion.exchange.screen.tables import figures
from companion.rules.combat import settings
from companion.rules.core.rulebook import Rulebook
from companion.rules.reference import Article, articles, value_in_words
from companion.rules.wiring import RULES

_OURS = "†"


def _settings(article: Article, rules: Rulebook) -> Facts:
    chosen = (RULES[key] for key in article.settings)
    return Facts(
        [
            (r.label, value_in_words(r, rules) + (" (our ruling)" if r.ruling else ""))
            for r in chosen
        ]
    )


def article_page(article: Article, rules: Rulebook) -> Document:
    """One article as a document."""
    blocks = [
        *map(Prose, article.text),
        *part("Our rulings", Bullets(article.rulings)),
        *part("In this campaign", _settings(article, rules)),
        *part("The numbers", *(figures(key, rules) for key in article.tables)),
    ]
    return Document(article.title, article.chapter, blocks)


def words_of(page: Document) -> str:
    """A page's text. All that a search should look through."""

    def words(block: Block) -> Iterator[str]:
        match block:
            case Prose(text) | Heading(text):
                yield text
            case Bullets(items):
                yield from items
            case Facts(pairs):
                yield from map(" ".join, pairs)
            case Figures(headers, rows):
                yield from map(" ".join, [headers, *rows])

    return " ".join([page.subtitle, *(text for block in page.blocks for text in words(block))])


def whole_reference(campaign: str, rules: Rulebook) -> Document:
    """Every article as one document."""
    blocks: list[Block] = []
    for article in articles(rules):
        blocks += [Chapter(article.title, article.chapter), *article_page(article, rules).blocks]
    return Document("The rules", campaign, blocks, contents=True)


def printed_screen(campaign: str, rules: Rulebook) -> Document:
    """The referee's screen.

    Tables on the first page, and fighting on the second, with the optional rules that are on.
    """
    by_title = {article.title: article for article in articles(rules)}

    def brief(title: str, *tables: str) -> list[Block]:
        if not (article := by_title.get(title)):
            return []
        words = " ".join(
            [*article.text, *(f"{_OURS}\N{NO-BREAK SPACE}{line}" for line in article.rulings)]
        )
        return [Heading(title), Prose(words), *(figures(key, rules) for key in tables)]

    def when(condition: object, title: str, *tables: str) -> list[Block]:
        return brief(title, *tables) if condition else []

    by_sides, matrix = (
        rules[settings.INITIATIVE] == "sides",
        rules[settings.ATTACK_TABLE] == "matrix",
    )
    at_zero = f"{settings.AT_ZERO.label} {value_in_words(settings.AT_ZERO, rules).lower()}."
    first = [
        [
            *when(matrix, "Attacks", "attack_characters", "attack_ranks", "attack_monsters"),
            *when(not matrix, "The dice-neutral table", "neutral", "attack_ranks"),
            *brief("Turning undead", "turning"),
        ],
        [
            *brief("Saving throws", "saves"),
            Prose(at_zero),
        ],
    ]
    second = [
        [
            *brief("Initiative" if by_sides else "Speed factors"),
            *brief("Weapons", "weapons"),
            *when(rules[settings.MASS], "Mass"),
            *when(rules[settings.SIZE], "Size"),
            *when(rules[settings.RANDOM_TARGETS], "Random targets"),
        ],
        [
            *when(rules[settings.PARRIES], "Parrying"),
            *brief("Riposte"),
            *brief("Holding at bay"),
            *brief("Morale in a fight"),
            *brief("Thief skills", "thief_skills"),
            *brief("Striking from behind"),
            *brief("Maps and scrolls"),
        ],
    ]
    # A game without the finer points of fencing has more room on its second page than its first.
    roomier = first if "Riposte" in by_title else second
    roomier[0] += [*brief("Reactions"), *brief("Abilities")]
    roomier[1] += [
        *brief("Chances in six", "in_six"),
        *brief("Earshot"),
        *brief("Noticing an order"),
    ]
    subtitle = f"{campaign} · {_OURS} marks our own rulings"
    blocks: list[Block] = [Columns(first), PageBreak(), Columns(second)]
    return Document("The referee's screen", subtitle, blocks, dense=True)
