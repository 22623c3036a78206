"""Long work, with the window alive and a way to cancel."""

import atexit
from collections.abc import Callable
from concurrent.futures import Future, wait
from time import monotonic
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEventLoop, QThread, QTimer, Signal
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from companion.campaign.campaign import Campaign
from companion.refusal import Refusal
from companion.ui.core.controller import Runner
from companion.ui.core.widgets.actions import Dialog
from companion.ui.core.widgets.layout import SPRING, row
from companion.ui.core.widgets.text import button

T = TypeVar("T")

Progress = Callable[[int, int], None]  # done, of

GLANCE = 0.05  # seconds between looks at the work
UNANNOUNCED = 0.4  # seconds: a dialog for less would only flicker


class Job(QThread, Generic[T]):
    """Work on another thread, which touches no widget. It is Qt's, as laying out text needs that.

    The work calls its `Progress` now and then, which raises a `Refusal` once it is cancelled.
    """

    ended = Signal(object)  # its Future

    def __init__(self, work: Callable[[Progress], T]) -> None:
        super().__init__()
        self.future = Future[T]()
        self.progress = 0, 0
        self._work, self._cancelled = work, False

    def begin(self) -> None:
        """Start the work. The job is kept alive until its thread has ended."""
        _JOBS[:] = [*(job for job in _JOBS if not job.isFinished()), self]
        self.start()

    def cancel(self) -> None:
        self._cancelled = True

    def run(self) -> None:
        try:
            self.future.set_result(self._work(self._report))
        except BaseException as error:  # raised again on the window's thread
            self.future.set_exception(error)
        self.ended.emit(self.future)

    def _report(self, done: int, of: int) -> None:
        if self._cancelled:
            raise Refusal("Cancelled.")
        self.progress = done, of


_JOBS: list[Job[Any]] = []


@atexit.register
def _end_jobs() -> None:
    """Qt aborts the program if a thread is still running as it exits."""
    for job in _JOBS:
        job.cancel()
        job.wait()


class _ProgressDialog(Dialog):
    """A progress bar with Cancel.

    It stays up until the work has stopped, so nothing else is done meanwhile.
    """

    def __init__(self, parent: QWidget, title: str, cancel: Callable[[], None]) -> None:
        self._cancel = cancel
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(title)
        super().__init__(parent, title, self.bar, row(SPRING, button("Cancel", cancel)), width=380)
        for shortcut in self.actions():  # each would wait for the campaign, which is on loan
            self.removeAction(shortcut)

    def reject(self) -> None:
        self._cancel()


def run_with_progress(parent: QWidget, title: str, work: Callable[[Progress], T]) -> T:
    """Run a `Job` and wait for it, behind a progress bar with Cancel if it takes long."""

    def look(dialog: _ProgressDialog) -> None:
        dialog.bar.setRange(0, job.progress[1])
        dialog.bar.setValue(job.progress[0])
        if job.future.done():
            dialog.accept()

    job, began = Job(work), monotonic()
    job.begin()
    try:
        while wait([job.future], GLANCE).not_done and monotonic() - began < UNANNOUNCED:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        if not job.future.done():
            dialog = _ProgressDialog(parent, title, job.cancel)
            timer = QTimer(dialog, interval=round(GLANCE * 1_000))
            timer.timeout.connect(lambda: look(dialog))
            timer.start()
            dialog.exec()
    finally:
        job.cancel()  # in case the program is quitting
        job.wait()
    return job.future.result()


def progress_runner(campaign: Campaign, parent: QWidget, title: str) -> Runner:
    """A `Runner` for a slow query or action. Cancel stops it, and changes nothing."""

    def run(work: Callable[[], T]) -> T:
        def borrow(progress: Progress) -> T:
            with campaign.file.lent(lambda: progress(0, 0)):
                return work()

        return run_with_progress(parent, title, borrow)

    return run
