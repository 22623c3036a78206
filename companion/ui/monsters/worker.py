"""A job in the background, where only the latest question matters."""

from collections.abc import Callable, Iterator
from math import inf
from queue import SimpleQueue
from threading import Event
from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from companion.refusal import Refusal
from companion.ui.core.work import Job, Progress

Work = Callable[[Callable[[], None]], Iterator[object]]
_BEAT, _LONGEST_WAIT = 4, 250  # milliseconds


class _Question:
    """One run of some work. Both threads share one interpreter, so it yields to a busy window."""

    def __init__(self, work: Work) -> None:
        self.answers: SimpleQueue[object] = SimpleQueue()
        self.job = Job(self._run)
        self._work = work
        self._free_until = 0.0
        self._heard = Event()

    def beat(self) -> None:
        """Let the work go on for a moment: the window has nothing better to do."""
        self._free_until = monotonic() + 2 * _BEAT / 1000
        self._heard.set()

    def _run(self, progress: Progress) -> None:
        def take_turns() -> None:
            self._heard.clear()
            if monotonic() > self._free_until and not self._heard.wait(_LONGEST_WAIT / 1000):
                self._free_until = inf  # the window may be gone, and the work must be able to end
            progress(0, 0)

        try:
            take_turns()
            for answer in self._work(take_turns):
                self.answers.put(answer)
        except Refusal as refusal:
            self.answers.put(refusal)


class Worker(QObject):
    """Runs work that yields its answers as it finds them, and often calls the function given."""

    answered = Signal(object)  # what was yielded, or a Refusal

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._question: _Question | None = None
        self._timer = QTimer(self, interval=_BEAT, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._collect)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def start(self, work: Work) -> None:
        """Drop any earlier work for this."""
        self.stop()
        self._question = _Question(work)
        self._question.job.begin()
        self._timer.start()

    def stop(self) -> None:
        """Cancel the work under way. No more of its answers arrive."""
        if self._question:
            self._question.job.cancel()
            self._question.beat()
        self._question = None
        self._timer.stop()

    def _collect(self) -> None:
        if not (question := self._question):
            return
        done = question.job.future.done()
        while question is self._question and not question.answers.empty():
            self.answered.emit(question.answers.get())
        question.beat()
        if done and question is self._question:
            self.stop()
            question.job.future.result()  # a bug on the other thread is raised on this one
