"""Times whole calls of the package against SciPy. Run it with the package, SciPy and the command installed."""

import statistics
import time
import zlib
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage  # type: ignore[import-untyped]

import puzzleq
from puzzleq import _coprocess

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    outcome = work()
    return time.perf_counter() - start, outcome


def seconds_and_checksum(work: Callable[[], NDArray[Any]]) -> tuple[float, int]:
    """The labels are freed before the next call, so that each side gets memory in the same state."""
    seconds, labels = timed(work)
    return seconds, zlib.crc32(labels.data)


def large() -> None:
    cells = np.random.default_rng(1).integers(0, 100, (512, 512, 512), np.uint8) < 31
    times = []
    for _ in range(8):
        theirs, expected = seconds_and_checksum(lambda: ndimage.label(cells)[0])
        ours, found = seconds_and_checksum(lambda: puzzleq.label(cells, wrap="none"))
        assert found == expected
        times.append((ours, theirs))
    medians = statistics.median(ours for ours, _ in times[1:]), statistics.median(theirs for _, theirs in times[1:])
    for name, (ours, theirs) in {"first call, which starts Java": times[0], "median of the rest": medians}.items():
        print(f"512 cubed, {name}: {ours:.2f} s against {theirs:.2f} s, {theirs / ours:.2f}x")


def small() -> None:
    arrays = iter(np.random.default_rng(1).random((1000, 64, 64)) < 0.5)
    millis = [1000 * timed(lambda: puzzleq.label(next(arrays), wrap="none"))[0] for _ in range(1000)][1:]
    print(f"64x64: mean {statistics.mean(millis):.2f} ms, median {statistics.median(millis):.2f} ms, slowest {max(millis):.1f} ms")


large()
_coprocess._stop()
small()
