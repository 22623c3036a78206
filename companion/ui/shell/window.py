"""The main window: the welcome page, or one open campaign."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QToolTip

from companion.campaign.campaign import Campaign
from companion.campaign.core.reader import Audience
from companion.campaign.diagnosis import diagnosis
from companion.refusal import MachineFault, Refusal
from companion.resources import resource
from companion.store.core.formats import SUFFIX, Unreadable
from companion.ui.core.controller import Controller, commit_typing
from companion.ui.core.declarations import load
from companion.ui.core.preferences import APP, Preferences, unused_path
from companion.ui.core.theme import apply_style, choose_colours
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.keyboard import tab_on
from companion.ui.core.widgets.layout import SPRING, row
from companion.ui.core.widgets.text import button, label
from companion.ui.core.work import run_with_progress
from companion.ui.shell.host import Host
from companion.ui.shell.menus import Menus
from companion.ui.shell.safekeeping import Safekeeping, offer_backup
from companion.ui.shell.welcome import Welcome
from companion.ui.shell.workspace import Workspace
from companion.ui.wiring import PARTS


class MainWindow(QMainWindow):
    """The program's one window."""

    def __init__(self, preferences: Preferences) -> None:
        choose_colours(preferences.appearance)  # first, as a window keeps the font it is born with
        super().__init__()
        apply_style(self)
        self.preferences = preferences
        self.workspace: Workspace | None = None
        self.safekeeping: Safekeeping
        self._audience = Audience.REFEREE
        self._put_away: list[Dialog] = []
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_the_system)
        QApplication.setWindowIcon(QIcon(str(resource("companion.svg"))))
        self._host = Host(
            self,
            preferences,
            self.new_campaign,
            self.choose_campaign,
            self.open_campaign,
            self.open_sample,
            self.close_campaign,
            self.set_appearance,
            self._hide_tabs,
            self._show_manual,
            self.show_to,
            self.complain,
        )
        self.menus = Menus(self._host)
        self.addAction(self.menus.actions["watching"])  # which each dialog takes over
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 760)))
        self.restoreGeometry(preferences.geometry)

    def setVisible(self, visible: bool) -> None:
        if visible and not self.centralWidget():
            self.close_campaign()
        super().setVisible(visible)

    def set_appearance(self, appearance: str) -> None:
        self.preferences.appearance = appearance
        choose_colours(appearance)
        apply_style(self)
        if self.workspace:
            self.workspace.controller.changed.emit()

    def _follow_the_system(self) -> None:
        self.set_appearance(self.preferences.appearance)

    def _hide_tabs(self, keys: set[str]) -> None:
        if self.workspace:
            self.preferences.hide_tabs(self.workspace.controller.campaign.file.path, keys)
            self.workspace.hide_tabs(keys)

    def _show_manual(self) -> None:
        load("shell.manual:Manual")(self, self.workspace.place if self.workspace else None).show()

    def show_to(self, audience: Audience) -> None:
        """Switch between the referee's view and the players'.

        A dialog is filled in for one audience. The referee's wait unseen, and the players' close.
        """
        self._audience = audience
        commit_typing()
        QToolTip.hideText()
        dialogs = [one for one in self.findChildren(Dialog) if one.isModal() and one.isVisible()]
        for dialog in reversed(dialogs):
            if audience is Audience.PLAYERS:
                dialog.hide()
            else:
                dialog.reject()
        if self.workspace:
            self.workspace.controller.show_to(audience)
        if audience is Audience.PLAYERS:
            self._put_away += dialogs
        else:
            while self._put_away:
                self._put_away.pop(0).open()

    def new_campaign(self, *, continuing: bool = False) -> None:
        dialog = load("shell.new_campaign:NewCampaign")
        dialog(self, self.preferences.campaigns, self.show_campaign, continuing=continuing).open()

    def choose_campaign(self) -> None:
        usual = self.preferences.campaigns  # which is made with the first new campaign
        folder = str(next((one for one in (usual, *usual.parents) if one.is_dir()), usual))
        kinds = f"Campaigns (*{SUFFIX});;All files (*)"
        if chosen := QFileDialog.getOpenFileName(self, "Open a campaign", folder, kinds)[0]:
            self.open_campaign(Path(chosen))

    def open_campaign(self, path: Path) -> None:
        """Open a campaign file. If it cannot be opened, the campaign that is open stays open."""
        if self.workspace and self.workspace.controller.campaign.file.path == path.resolve():
            return
        try:
            self.show_campaign(Campaign.open(path))
        except Unreadable as damage:
            offer_backup(self._host, path.resolve(), str(damage))
        except MachineFault as fault:
            self.complain(str(fault))
        except Exception as error:
            if trouble := diagnosis(path):
                offer_backup(self._host, path.resolve(), trouble)
            elif isinstance(error, Refusal):
                self.complain(str(error))
            else:
                raise

    def open_from_desktop(self, path: Path) -> None:
        """Open a file that was double-clicked, unless a dialog is at work on this campaign."""
        if self.workspace and QApplication.activeModalWidget():
            self.complain(f"Finish with the open dialog first, and then open {path.name} again.")
        else:
            self.open_campaign(path)

    def open_sample(self) -> None:
        """Play the sample, and open it.

        A fresh copy each time, so that nothing tried in it matters.
        """
        from companion.sample.play import NAME, play_sample  # which loads every subject

        try:
            path = unused_path(self.preferences.campaigns, NAME)
            run_with_progress(
                self, "Playing the sample campaign", lambda p: play_sample(path, progress=p)
            )
        except Refusal as refusal:
            self.complain(str(refusal))
        else:
            self.open_campaign(path)

    def show_campaign(self, campaign: Campaign) -> None:
        try:
            workspace = Workspace(
                Controller(campaign, PARTS, self._audience),
                self.preferences.tab,
                self.preferences.hidden_tabs(campaign.file.path),
            )
            safekeeping = Safekeeping(self._host, workspace.controller)
        except BaseException:
            campaign.close()
            raise
        self._put_down()
        self.workspace, self.safekeeping = workspace, safekeeping
        workspace.quick_start.after_paint(workspace, safekeeping.back_up)
        self.preferences.remember(campaign.file.path)
        header, menus = workspace.header, self.menus.actions
        header.finder.clicked.connect(menus["find"].trigger)
        header.watch.clicked.connect(menus["watching"].trigger)
        header.due.clicked.connect(menus["due"].trigger)
        header.advance.clicked.connect(menus["advance"].trigger)
        self.setCentralWidget(self.workspace)
        if self.isVisible():  # at once, so that it can take the keyboard
            self.workspace.show()
        self.workspace.tabs.setFocus()
        self.setWindowTitle(f"{campaign.file.path.stem} — {APP}")
        self.menus.follow(self.workspace.controller)

    def close_campaign(self) -> None:
        self._put_down()
        self.setCentralWidget(Welcome(self._host))
        self.setWindowTitle(APP)
        self.menus.follow(None)

    def _put_down(self) -> None:
        if self.workspace:
            commit_typing()
            while self._put_away:
                self._put_away.pop().deleteLater()
            self.preferences.tab = self.workspace.last_tab
            self.workspace.hide()
            self.safekeeping.finish()
            self.workspace.controller.campaign.close()
            self.workspace = None

    def complain(self, words: str) -> None:
        """Say in a dialog why something could not be done."""
        dialog = Dialog(self, "That could not be done", label(words, wrap=True))
        dialog.body.addLayout(row(SPRING, button("Close", dialog.accept, look="primary")))
        dialog.open()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_on(self, forward)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if files and files[0].suffix == SUFFIX:
            self.open_campaign(files[0])
        elif self.workspace:
            self.workspace.controller.run("paste", self, event.mimeData())
        else:
            self.complain("Open or start a campaign first, and then drop that on it.")

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.geometry = self.saveGeometry()
        self._put_down()
