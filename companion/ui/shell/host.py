"""What the menus, the welcome page and the backups may ask of the main window."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QMainWindow

from companion.campaign.core.reader import Audience
from companion.ui.core.preferences import Preferences


class Host(NamedTuple):
    """The main window and its methods, so that its parts need not import it."""

    window: QMainWindow
    preferences: Preferences
    new_campaign: Callable[..., None]
    choose_campaign: Callable[[], None]
    open_campaign: Callable[[Path], None]
    open_sample: Callable[[], None]
    close_campaign: Callable[[], None]
    set_appearance: Callable[[str], None]
    hide_tabs: Callable[[set[str]], None]
    show_manual: Callable[[], None]
    show_to: Callable[[Audience], None]
    complain: Callable[[str], None]
