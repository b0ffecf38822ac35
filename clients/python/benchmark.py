"""Times whole calls of the package against SciPy. Run it with the package, SciPy and the command installed."""

import statistics
import time
from collections.abc import Callable
from typing import TypeVar

import numpy as np
from scipy import ndimage  # type: ignore[import-untyped]

import puzzleq
from puzzleq import _coprocess

T = TypeVar("T")


def timed(work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    outcome = work()
    return time.perf_counter() - start, outcome


def large() -> None:
    cells = np.random.default_rng(1).integers(0, 100, (512, 512, 512), np.uint8) < 31
    for call in ("first, which starts Java", "second", "third", "fourth"):
        theirs, expected = timed(lambda: ndimage.label(cells)[0])
        ours, labels = timed(lambda: puzzleq.label(cells, wrap="none"))
        assert np.array_equal(labels, expected)
        del labels, expected
        print(f"512 cubed, {call}: {ours:.2f} s against {theirs:.2f} s, {theirs / ours:.2f}x")


def small() -> None:
    arrays = iter(np.random.default_rng(1).random((1000, 64, 64)) < 0.5)
    millis = [1000 * timed(lambda: puzzleq.label(next(arrays), wrap="none"))[0] for _ in range(1000)][1:]
    print(f"64x64: mean {statistics.mean(millis):.2f} ms, median {statistics.median(millis):.2f} ms, slowest {max(millis):.1f} ms")


large()
_coprocess._stop()
small()
