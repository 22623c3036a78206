"""The page shown while no campaign is open."""

from functools import partial

from PySide6.QtWidgets import QWidget

from companion.ui.core.preferences import APP
from companion.ui.core.theme import GAP, WIDE
from companion.ui.core.widgets.layout import SPRING, Card, column, panel, row
from companion.ui.core.widgets.text import button, explain, hint, label
from companion.ui.shell.host import Host


class Welcome(QWidget):
    """The welcome page."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        continuing = partial(host.new_campaign, continuing=True)
        begin = Card(
            "Begin",
            button("New campaign", host.new_campaign, "plus", "choice"),
            button(
                "Continue an existing campaign", continuing, "book-arrow-right-outline", "choice"
            ),
            button("Open a campaign file", host.choose_campaign, "folder-open-outline", "choice"),
            button("Explore the sample campaign", host.open_sample, "compass-outline", "choice"),
            SPRING,
        )
        recent: list[QWidget] = [
            explain(button(path.stem, partial(host.open_campaign, path), "history", "choice"), path)
            for path in host.preferences.recent[:4]
        ]
        nothing = hint(
            "Campaigns that you open will be listed here. Each is one file, saved as you go."
        )
        middle = panel(
            column(
                label(APP, "banner"),
                hint(
                    "The party, its gold and its secrets, kept between sessions of old-school D&D."
                ),
                row((begin, 1), (Card("Recent", *(recent or [nothing]), SPRING), 1), gap=WIDE),
                gap=WIDE + GAP // 2,
            )
        )
        middle.setFixedWidth(760)
        self.setLayout(column(SPRING, row(SPRING, middle, SPRING), SPRING, SPRING))
