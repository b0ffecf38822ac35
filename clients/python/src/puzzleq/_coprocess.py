"""Keeps one `puzzleq coprocess` running for all calls. The Java class Coprocess describes the protocol."""

import atexit
import io
import json
import os
import sys
import threading
from collections.abc import Callable, Iterable, Mapping
from typing import IO, Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from ._command import Command
from ._errors import raise_unless_ok

T = TypeVar("T")

_lock = threading.Lock()
_running: Command | None = None


def result(parameters: Mapping[str, object], length: int, file: Iterable[bytes | memoryview]) -> dict[str, Any]:
    """Returns the result of the one job in the file, whatever its status."""
    return _call(parameters, length, file, _read_result)


def labels(parameters: Mapping[str, object], length: int, file: Iterable[bytes | memoryview]) -> NDArray[np.integer[Any]]:
    answer = _call({**parameters, "reply": "labels"}, length, file, _read_labels)
    if isinstance(answer, dict):
        raise_unless_ok(answer)
    return cast(NDArray[np.integer[Any]], answer)


def _call(parameters: Mapping[str, object], length: int, file: Iterable[bytes | memoryview], read: Callable[[IO[bytes]], T]) -> T:
    global _running
    head = json.dumps({**parameters, "bytes": length}).encode() + b"\n"
    with _lock:
        if _running is None or _running.process.poll() is not None:
            _stop()
            _running = Command("coprocess")
        try:
            _running.stdin.write(head)
            _running.stdin.writelines(file)
            _running.stdin.flush()
            return read(_running.stdout)
        except (BrokenPipeError, EOFError):
            failure = _running.failure()
            _stop()
            raise failure from None
        except BaseException:
            # After Ctrl-C the command is still at work, and its answer would be taken for that of the next call.
            _stop()
            raise


def _line(stream: IO[bytes]) -> bytes:
    line = stream.readline()
    if not line.endswith(b"\n"):
        raise EOFError
    return line


def _read_result(stream: IO[bytes]) -> dict[str, Any]:
    return cast(dict[str, Any], json.loads(_line(stream)))


def _read_labels(stream: IO[bytes]) -> NDArray[np.integer[Any]] | dict[str, Any]:
    first = _line(stream)
    if first != b"\n":
        return cast(dict[str, Any], json.loads(first))
    # The header of a .npy file is one line. NumPy's own reader would take longer than the rest of a small call.
    header = _line(stream)
    shape = [int(side) for side in header[header.index(b"(") + 1 : header.index(b")")].split(b",")]
    array: NDArray[np.integer[Any]] = np.empty(shape, "<i8" if b"<i8" in header else "<i4")
    if cast(io.BufferedReader, stream).readinto(array.data.cast("B")) < array.nbytes:
        raise EOFError
    return array


@atexit.register
def _stop() -> None:
    global _running
    if _running is not None:
        stopped, _running = _running, None
        stopped.kill()


def _forget_after_fork() -> None:
    """A child process must neither use nor stop its parent's command."""
    global _lock, _running
    _lock, _running = threading.Lock(), None


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_after_fork)
