"""Turns an iterable of jobs into a request's body that can be sent again."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import IO

from . import _jobs

_CHUNK_BYTES = 1 << 16
_MAX_CHUNK_SECONDS = 0.2


class JobSourceError(Exception):
    """Carries a failure of the caller's iterable, which must not pass for one of the connection."""

    def __init__(self, cause: Exception) -> None:
        self.cause = cause


class Upload:
    """The service resumes a batch only if it gets the same jobs from the start, so they are copied to a file as they go."""

    def __init__(self, jobs: Iterable[_jobs.Job], copy: IO[bytes], on_progress: Callable[[int], None]) -> None:
        self.count = 0
        self._jobs = iter(jobs)
        self._copy = copy
        self._on_progress = on_progress

    def chunks(self) -> Iterator[bytes]:
        self._copy.seek(0)
        while chunk := self._copy.read(_CHUNK_BYTES) or self._next_chunk():
            yield chunk

    def _next_chunk(self) -> bytes:
        chunk = bytearray()
        deadline = time.monotonic() + _MAX_CHUNK_SECONDS
        try:
            for job in self._jobs:
                chunk += _jobs.encode(job)
                self.count += 1
                if len(chunk) >= _CHUNK_BYTES or time.monotonic() > deadline:
                    break
            self._copy.write(chunk)
            self._on_progress(self.count)
        except Exception as failure:
            raise JobSourceError(failure) from failure
        return bytes(chunk)
