"""Talks to the service, and decides what is worth another try."""

import contextlib
import http.client
import json
import time
import urllib.parse
from collections.abc import Iterable, Iterator, Mapping

from ._errors import ServiceError

_PASSING_STATUSES = (408, 429, 502, 503, 504)
_SOCKET_TIMEOUT_SECONDS = 60


class PassingError(ServiceError):
    """The same request may work a moment later."""


class Service:
    def __init__(self, url: str, token: str | None, retry_seconds: float) -> None:
        self.address = urllib.parse.urlsplit(url)
        if self.address.scheme not in ("http", "https") or not self.address.hostname:
            raise ValueError(f"a service's URL starts with http:// or https://, unlike {url!r}")
        if token and not token.strip().isprintable():
            raise ValueError("a token is one line of text")
        self.retry_seconds = retry_seconds
        self.has_answered = False
        self._headers = {"Authorization": f"Bearer {token.strip()}"} if token else {}

    @contextlib.contextmanager
    def request(
        self, method: str, path: str, query: Mapping[str, object] | None = None, body: Iterable[bytes] | None = None
    ) -> Iterator[http.client.HTTPResponse]:
        connect = http.client.HTTPSConnection if self.address.scheme == "https" else http.client.HTTPConnection
        target = self.address.path.rstrip("/") + path + "?" + urllib.parse.urlencode(query or {})
        with contextlib.closing(connect(self.address.netloc, timeout=_SOCKET_TIMEOUT_SECONDS)) as connection:
            try:
                connection.connect()
                # A service that refuses an upload stops reading it, and its answer says why.
                with contextlib.suppress(BrokenPipeError, ConnectionResetError):
                    connection.request(method, target, body, self._headers)
                with connection.getresponse() as response:
                    self.has_answered = True
                    if response.status >= 300:
                        raise _refusal(response)
                    yield response
            except (OSError, http.client.HTTPException) as broken:
                raise PassingError(f"no answer from {self.address.netloc}: {broken!r}") from broken


def _refusal(response: http.client.HTTPResponse) -> ServiceError:
    try:
        detail = json.load(response)["detail"]
    except (ValueError, KeyError, TypeError):
        detail = f"the service has answered {response.status} {response.reason}"
    return (PassingError if response.status in _PASSING_STATUSES else ServiceError)(detail, response.status)


class Retries:
    """Gives up once requests have failed for `retry_seconds` on end, and at once if the service has never answered."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._failing_since: float | None = None

    def reset(self) -> None:
        self._failing_since = None

    def pause_after(self, failure: PassingError) -> None:
        now = time.monotonic()
        self._failing_since = now if self._failing_since is None else self._failing_since
        failing = now - self._failing_since
        if not self._service.has_answered or failing >= self._service.retry_seconds:
            raise ServiceError(str(failure), failure.status) from failure.__cause__
        time.sleep(min(2, 0.1 + failing / 2))
