"""What the program remembers between runs, and where its files go."""

from itertools import count
from pathlib import Path
from urllib.parse import quote

import platformdirs
from PySide6.QtCore import QByteArray, QSettings

from companion.exchange.core.file_names import file_name
from companion.refusal import MachineFault
from companion.store.core.formats import SUFFIX

APP = "Campaign Companion"
MOST_RECENT = 8


class Preferences:
    """The user's settings and folders.

    Given a `home`, everything is kept there instead of in the user's own folders.
    """

    def __init__(self, home: Path | None = None) -> None:
        self.campaigns = home or platformdirs.user_documents_path() / APP
        self.log = (home or platformdirs.user_log_path(APP, appauthor=False)) / "companion.log"
        folder = home or platformdirs.user_config_path(APP, appauthor=False)
        self._settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)

    @property
    def recent(self) -> list[Path]:
        """Campaigns that are still there, the latest first."""
        lines = str(self._settings.value("recent", "")).splitlines()
        return [path for path in map(Path, lines) if path.is_file()]

    def remember(self, path: Path) -> None:
        recent = list(dict.fromkeys([path, *self.recent]))[:MOST_RECENT]
        self._settings.setValue("recent", "\n".join(map(str, recent)))

    @property
    def appearance(self) -> str:
        return str(self._settings.value("appearance", "system"))

    @appearance.setter
    def appearance(self, choice: str) -> None:
        self._settings.setValue("appearance", choice)

    @property
    def tab(self) -> str:
        return str(self._settings.value("tab", "party"))

    @tab.setter
    def tab(self, key: str) -> None:
        self._settings.setValue("tab", key)

    def hidden_tabs(self, campaign: Path) -> set[str]:
        """The keys of the tabs that the referee has hidden in that campaign."""
        return set(str(self._settings.value(_hidden_tabs_key(campaign), "")).split())

    def hide_tabs(self, campaign: Path, keys: set[str]) -> None:
        self._settings.setValue(_hidden_tabs_key(campaign), " ".join(sorted(keys)))

    @property
    def geometry(self) -> QByteArray:
        saved = self._settings.value("geometry")
        return saved if isinstance(saved, QByteArray) else QByteArray()

    @geometry.setter
    def geometry(self, saved: QByteArray) -> None:
        self._settings.setValue("geometry", saved)


def _hidden_tabs_key(campaign: Path) -> str:
    return f"hidden_tabs/{quote(str(campaign), safe='')}"  # a slash would begin a group


def unused_path(folder: Path, name: str) -> Path:
    """A path for a new campaign of that name, numbered if it is taken."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise MachineFault(f"{folder} cannot be made: {error.strerror}.") from None
    stem = file_name(name)
    paths = (folder / f"{stem}{f' {n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return next(path for path in paths if not path.exists())
