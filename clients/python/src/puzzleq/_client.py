"""Submits batches to a puzzleq service, and reads their results."""

import contextlib
import json
import math
import tempfile
import time
import urllib.parse
import uuid
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, cast

from . import _jobs
from ._errors import ServiceError
from ._http import PassingError, Retries, Service
from ._progress import Progress, ProgressLine
from ._upload import JobSourceError, Upload

_FINAL_STATES = ("done", "cancelled", "expired")


def _call(service: Service, method: str, path: str, query: Mapping[str, object] | None = None) -> Any:
    retries = Retries(service)
    while True:
        try:
            with service.request(method, path, query) as response:
                return json.loads(response.read() or "null")
        except PassingError as failure:
            retries.pause_after(failure)


class Batch:
    """A batch of jobs in a service. It goes on there whether or not this program does."""

    def __init__(self, service: Service, id: str) -> None:
        self.id = id
        self._service = service
        self._path = "/v1/batches/" + urllib.parse.quote(id, safe="")

    def __repr__(self) -> str:
        return f"<Batch {self.id}>"

    def status(self) -> dict[str, Any]:
        return self._status(0)

    def _status(self, wait_seconds: int) -> dict[str, Any]:
        return cast(dict[str, Any], _call(self._service, "GET", self._path, {"wait": wait_seconds} if wait_seconds else {}))

    def wait(self, timeout: float | None = None, *, progress: Progress = None) -> dict[str, Any]:
        """Returns the status once the batch has ended. Raises TimeoutError if that takes more seconds than the timeout."""
        deadline = math.inf if timeout is None else time.monotonic() + timeout
        with ProgressLine(progress, "solved") as line:
            status = self.status()
            while True:
                waiting_for = status.get("waitingFor", {}).get("message", "")
                line.update(sum(status[name] for name in ("ok", "invalid", "failed", "cancelled")), status["total"], waiting_for)
                if status["state"] in _FINAL_STATES:
                    return status
                if time.monotonic() >= deadline:
                    raise TimeoutError(f"batch {self.id} is still {status['state']}" + (waiting_for and f": {waiting_for}"))
                status = self._status(1)

    def results(self, *, start: int = 0, progress: Progress = None) -> Iterator[dict[str, Any]]:
        """Yields each job's result once, in order, as it comes. After a broken connection it goes on where it was."""
        index = start
        retries = Retries(self._service)
        status = self.status()
        with ProgressLine(progress, "received") as line:
            while index < status["total"] or status["state"] == "submitting":
                try:
                    for result in self._stream(index):
                        yield result
                        index += 1
                        retries.reset()
                        line.update(index, max(index, status["total"]))
                    if index < status["total"] or status["state"] == "submitting":
                        raise PassingError(f"the results of batch {self.id} break off after {index:,}")
                except PassingError as failure:
                    # A long search keeps a stream silent, and only the status tells that from a service that is gone.
                    was_submitting = status["state"] == "submitting"
                    status = self.status()
                    if status["state"] not in _FINAL_STATES or was_submitting:
                        retries.reset()
                    retries.pause_after(failure)

    def _stream(self, start: int) -> Iterator[dict[str, Any]]:
        with self._service.request("GET", self._path + "/results", {"from": start}) as response:
            for index, line in enumerate(response, start):
                if not line.endswith(b"\n"):
                    return
                result = json.loads(line)
                if result["index"] != index:
                    self._raise_if_lost(index)
                    return
                yield result

    def _raise_if_lost(self, index: int) -> None:
        status = self.status()
        if status["state"] == "expired" or status.get("resultsDeleted"):
            raise ServiceError(f"result {index} of batch {self.id} is gone, because Kafka has deleted it or its job", 410)

    def cancel(self) -> dict[str, Any]:
        """Stops the batch, and returns its status. Each job that is not solved yet gets the result `cancelled`."""
        return cast(dict[str, Any], _call(self._service, "POST", self._path + "/cancel"))

    def delete(self) -> None:
        """Deletes a batch that has ended."""
        _call(self._service, "DELETE", self._path)


class Client:
    """A puzzleq service.

    Once the service has answered, a request that fails for a passing reason is tried again for up to `retry_seconds`.
    """

    def __init__(self, url: str, token: str | None = None, *, retry_seconds: float = 120) -> None:
        self._service = Service(url, token, retry_seconds)

    def submit(
        self,
        jobs: Iterable[_jobs.Job],
        *,
        batch: str | None = None,
        priority: Literal["high", "normal", "low"] | None = None,
        progress: Progress = None,
        **options: Any,
    ) -> Batch:
        """Streams the jobs to the service, and returns once it has them all.

        The options are the query parameters of an upload, such as `kind` and `time_limit_ms`. With your own `batch` id, a later
        call with the same jobs resumes this one. Without one, the batch is cancelled if this call is interrupted or fails.
        """
        if isinstance(jobs, str | Mapping):
            raise TypeError("jobs is an iterable of jobs, so put a single one in a list")
        new = Batch(self._service, str(uuid.uuid4()) if batch is None else batch)
        query = _jobs.parameters({"batch": new.id, "priority": priority, "format": "json", **options})
        # This finds a wrong address or token before any job is taken from the iterable.
        _call(self._service, "GET", "/v1/batches", {"limit": 1})
        try:
            with tempfile.TemporaryFile() as copy, ProgressLine(progress, "submitted") as line:
                self._send(Upload(jobs, copy, line.update), query)
        except BaseException as failure:
            if batch is None:
                with contextlib.suppress(ServiceError), self._service.request("POST", new._path + "/cancel"):
                    pass
            if isinstance(failure, JobSourceError):
                raise failure.cause from failure.cause.__cause__
            raise
        return new

    def _send(self, upload: Upload, query: Mapping[str, str]) -> None:
        retries = Retries(self._service)
        while True:
            before = upload.count
            try:
                with self._service.request("POST", "/v1/batches", query, upload.chunks()):
                    return
            except PassingError as failure:
                if upload.count > before:
                    retries.reset()
                retries.pause_after(failure)

    def batch(self, id: str) -> Batch:
        """Finds a batch by its id. Raises ServiceError if there is none."""
        found = Batch(self._service, id)
        found.status()
        return found

    def batches(self, *, state: str | None = None, limit: int | None = None) -> list[dict[str, Any]]:
        """Returns the status of each batch, newest first."""
        return cast(
            list[dict[str, Any]], _call(self._service, "GET", "/v1/batches", _jobs.parameters({"state": state, "limit": limit}))
        )
