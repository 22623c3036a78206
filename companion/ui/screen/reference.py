"""The rules to look up, and the screen to print."""

from functools import partial

from PySide6.QtWidgets import QWidget

from companion.campaign.core.reader import Place
from companion.campaign.core.search import closeness, folded
from companion.exchange.screen.pages import article_page, printed_screen, whole_reference, words_of
from companion.rules.core.rulebook import Rulebook
from companion.rules.reference import Article, articles
from companion.ui.core.controller import Controller, View
from companion.ui.core.printing import to_pdf
from companion.ui.core.widgets.cells import Cell, Column
from companion.ui.core.widgets.documents import DocumentView, export_button, save_as
from companion.ui.core.widgets.fields import TextField
from companion.ui.core.widgets.grid import Grid
from companion.ui.core.widgets.layout import Card, list_and_page, row
from companion.ui.core.widgets.pages import Pages
from companion.ui.core.widgets.text import button, explain
from companion.ui.screen.weapons import Weapons

# Listed among the articles, though what it shows is a table to try things in.
_COMPARED = Article(-1, "Fighting", "Weapons compared", ("Damage a round, and optional rules",))


def _campaign_name(controller: Controller) -> str:
    return controller.ask(lambda reader: reader.info.name)


def print_screen(controller: Controller, parent: QWidget) -> None:
    """Save the referee's screen as a PDF."""
    screen = printed_screen(_campaign_name(controller), controller.rules)
    save_as(controller, parent, screen.title, "pdf", lambda: to_pdf(screen))


class Reference(View):
    """The Rules page."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._book: Rulebook | None = None
        self._articles: dict[Article, str] = {}  # each with its words, folded for searching
        self._search = TextField("Search the rules", hint="Search the rules")
        self._search.changed.connect(self._filter)
        only = Column[Article]("", lambda one: Cell(one.title, end=one.chapter))
        self._list = Grid("Rules", [only], empty="No rule has those words.")
        self._list.chose.connect(self._show_article)
        screen = button("Print a screen", lambda: print_screen(controller, self))
        explain(screen, "Two pages of tables and fighting rules, as a PDF")
        export = export_button(
            controller,
            lambda: whole_reference(_campaign_name(controller), controller.rules),
            "Export all",
        )
        index = Card("", self._search, (self._list, 1), row(screen, export))
        self._paper = DocumentView("The rule")
        self._beside = Pages(
            [
                ("article", "", lambda: Card("", (self._paper, 1))),
                ("weapons", "", partial(Weapons, controller)),
            ]
        )
        self._beside.turn_to("article")
        self.setLayout(list_and_page(index, self._beside))
        index.setMinimumWidth(280)

    def refresh(self) -> None:
        if self._book is not self.controller.rules:
            rules = self._book = self.controller.rules
            listed = articles(rules)
            listed.insert([one.title for one in listed].index("Weapons") + 1, _COMPARED)
            self._articles = {one: folded(words_of(article_page(one, rules))) for one in listed}
        self._filter()

    def reveal(self, place: Place) -> None:
        if place.id:
            self._search.value = ""
            self._filter()
            self._list.choose(place.id)

    def _filter(self) -> None:
        wanted = folded(self._search.value.strip())
        near = {a: closeness(wanted, folded(a.title), words) for a, words in self._articles.items()}
        found = sorted((a for a in near if near[a] is not None), key=lambda a: near[a] or 0)
        self._list.show_rows(found)
        if wanted and found and self._search.hasFocus():
            self._list.choose(found[0].id)
        self._show_article()

    def _show_article(self) -> None:
        chosen = self._list.chosen
        if self._beside.key != (key := "weapons" if chosen is _COMPARED else "article"):
            self._beside.turn_to(key)
        if chosen is not _COMPARED:
            page = article_page(chosen, self.controller.rules) if chosen else None
            self._paper.show_document(page)
