"""Solves jobs of any kind on this machine."""

from collections.abc import Iterable, Iterator
from typing import Any

from . import _coprocess, _jobs
from ._errors import InvalidJobError


def solve(jobs: Iterable[_jobs.Job], **options: Any) -> Iterator[dict[str, Any]]:
    """Yields each job's result, in order. A broken job gets a result whose `status` is `invalid`.

    The options are the flags of `puzzleq solve` that read jobs or set their fields, such as `kind`, `grid_field` and `check_only`.
    """
    parameters = _jobs.parameters(options)
    # A wrong option must raise, and not make every job invalid. The error for no job at all shows that the options are right.
    error = _coprocess.result(parameters, 0, [])["error"]
    if error["code"] == "bad-field":
        raise InvalidJobError(error["message"])
    return ({"index": index, **solve_one(job, parameters)} for index, job in enumerate(jobs))


def solve_one(job: _jobs.Job, parameters: dict[str, str]) -> dict[str, Any]:
    line = _jobs.encode(job)
    return _coprocess.result({**parameters, "format": "json"}, len(line), [line])
