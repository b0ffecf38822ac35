"""Tells the caller, or a person, how far a batch has come."""

import sys
import time
from collections.abc import Callable
from types import TracebackType

Progress = bool | Callable[[int, int | None], None] | None

_INTERVAL_SECONDS = 0.2


class ProgressLine:
    """With None, it shows a line if stderr is a terminal or a notebook."""

    def __init__(self, progress: Progress, verb: str) -> None:
        self._callback = progress if callable(progress) else None
        self._is_shown = progress is True or (progress is None and (sys.stderr.isatty() or "ipykernel" in sys.modules))
        self._verb = verb
        self._latest: tuple[int, int | None, str] | None = None
        self._shown_at = 0.0
        self._width = 0

    def __enter__(self) -> "ProgressLine":
        return self

    def update(self, done: int, total: int | None = None, remark: str = "") -> None:
        self._latest = (done, total, remark)
        if time.monotonic() - self._shown_at >= _INTERVAL_SECONDS:
            self._report(done, total, remark)

    def _report(self, done: int, total: int | None, remark: str) -> None:
        self._shown_at = time.monotonic()
        if self._callback:
            self._callback(done, total)
        elif self._is_shown:
            text = f"{self._verb} {done:,}" + ("" if total is None else f" of {total:,}") + (remark and f"; {remark}")
            print("\r" + text.ljust(self._width), end="", file=sys.stderr, flush=True)
            self._width = len(text)

    def __exit__(self, kind: type[BaseException] | None, failure: BaseException | None, trace: TracebackType | None) -> None:
        if self._latest and kind is None:
            self._report(*self._latest)
        if self._width:
            print(file=sys.stderr)
