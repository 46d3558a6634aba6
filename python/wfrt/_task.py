"""Long calls of the library run on a thread of their own, so that the caller's thread can hear Ctrl-C."""

import queue
import sys
import threading
import time
import warnings
from collections.abc import Callable
from typing import Generic, TypeVar

from . import _native
from ._errors import SceneWarning

Result = TypeVar("Result")
Progress = bool | Callable[[float], object] | None

TICK = 0.1  # seconds between two looks at the progress
PATIENCE = 1.0  # seconds before a bar appears by itself
GRACE = 0.5  # seconds that Ctrl-C waits for the work to end


class ProgressBar:
    """A line on standard error that is erased at the end."""

    def __init__(self, delay: float) -> None:
        self._start = time.monotonic()
        self._delay = delay
        self._width = 0

    def __call__(self, share: float) -> None:
        seconds = time.monotonic() - self._start
        if seconds >= self._delay:
            timing = f"{seconds * (1 - share) / share:.0f} s left" if share > 0 else f"{seconds:.0f} s so far"
            self._show(f"[{'#' * int(30 * share):.<30}] {int(100 * share):3}%  {timing}")

    def erase(self) -> None:
        if self._width:
            self._show("")

    def _show(self, line: str) -> None:
        print(f"\r{line:{self._width}}", end="" if line else "\r", file=sys.stderr, flush=True)
        self._width = len(line)


class Reporter:
    """Shows progress as the option `progress` asks, within a `with` block."""

    def __init__(self, progress: Progress) -> None:
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self.bar = ProgressBar(PATIENCE if progress is None else 0)
        self.show: Callable[[float], object] = lambda share: None
        if callable(progress):
            self.show = progress
        elif progress or (progress is None and is_watched):
            self.show = self.bar

    def __enter__(self) -> "Reporter":
        return self

    def __exit__(self, *exception: object) -> None:
        self.bar.erase()


class Task(Generic[Result]):
    """One piece of work. Its thread posts messages, and the caller's thread delivers them."""

    def __init__(self) -> None:
        self.monitor = _native.Monitor()
        self._posts: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._outcome: list[Result] = []
        self._failure: list[BaseException] = []

    def warn(self, text: str) -> None:
        self._posts.put(lambda: _warn_caller(text.rstrip().removeprefix("wfrt: ").replace("warning: ", "", 1)))

    def print(self, text: str) -> None:
        self._posts.put(lambda: print(text, end="", file=sys.stderr))

    def run(self, work: Callable[[], Result], show: Callable[[float], object] = lambda share: None) -> Result:
        """Gives what `work` returns or raises. `show` hears the share that is done."""
        thread = threading.Thread(target=self._work, args=[work], name="wfrt")
        try:
            thread.start()
            self._deliver(show)
        except BaseException:
            # Work that cannot be cancelled, such as building an accelerator, ends in the background.
            self.monitor.cancel()
            if thread.is_alive():
                thread.join(GRACE)
            raise
        if self._failure:
            raise self._failure.pop().with_traceback(None)
        show(1.0)
        return self._outcome.pop()

    def _work(self, work: Callable[[], Result]) -> None:
        try:
            self._outcome.append(work())
        except BaseException as error:
            self._failure.append(error)
        self._posts.put(None)

    def _deliver(self, show: Callable[[float], object]) -> None:
        while True:
            try:
                post = self._posts.get(timeout=TICK)
            except queue.Empty:
                show(self.monitor.share)
                continue
            if post is None:
                return
            post()


def _warn_caller(text: str) -> None:
    """Blames the first line outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, SceneWarning, stacklevel=level)
