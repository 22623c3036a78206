"""Work off the window's thread, where only the latest question matters."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from math import inf
from queue import SimpleQueue
from threading import Event
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from companion.refusal import Refusal

Work = Callable[[Callable[[], None]], Iterator[object]]

_THREAD = ThreadPoolExecutor(1)
_BEAT, _LONGEST_WAIT = 4, 250  # milliseconds


class _Job:
    """Two threads take turns at one interpreter, so it waits whenever the window is busy."""

    def __init__(self) -> None:
        self.answers: SimpleQueue[object] = SimpleQueue()
        self._stale = False
        self._free_until = 0.0
        self._heard = Event()

    def beat(self) -> None:
        """The window has nothing better to do."""
        self._free_until = monotonic() + 2 * _BEAT / 1000
        self._heard.set()

    def stop(self) -> None:
        self._stale = True
        self._heard.set()

    def run(self, work: Work) -> None:
        try:
            self._watch()
            for answer in work(self._watch):
                self.answers.put(answer)
        except Refusal as refusal:
            self.answers.put(refusal)

    def _watch(self) -> None:
        self._heard.clear()
        must_wait = not self._stale and monotonic() > self._free_until
        if must_wait and not self._heard.wait(_LONGEST_WAIT / 1000):
            self._free_until = inf  # the window may be gone, and the program must be able to end
        if self._stale:
            raise CancelledError


class Worker(QObject):
    """`work` yields its answers as it finds them, and often calls the function that it is given."""

    answered = Signal(object)  # what was yielded, or a Refusal

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job = _Job()
        self._future: Future[None] = Future()
        self._timer = QTimer(self, interval=_BEAT, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._collect)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def start(self, work: Work) -> None:
        self.stop()
        self._job = _Job()
        self._future = _THREAD.submit(self._job.run, work)
        self._timer.start()

    def stop(self) -> None:
        self._job.stop()
        self._future.cancel()
        self._timer.stop()

    def _collect(self) -> None:
        done = self._future.done()
        while not self._job.answers.empty():
            self.answered.emit(self._job.answers.get())
        self._job.beat()
        if done:
            self._timer.stop()
            self._future.result()  # a bug on the other thread is raised on this one
