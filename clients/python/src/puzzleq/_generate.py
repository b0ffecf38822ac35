"""Makes random jobs."""

import contextlib
import json
import re
from collections.abc import Iterable
from typing import Any

from . import _jobs
from ._command import Command
from ._errors import InvalidJobError, TooFewBoardsError

_TOO_FEW = 1
_WRONG_CALL = 2


def generate(kind: str, size: str | int, *, exclude: Iterable[_jobs.Job] | None = None, **options: Any) -> list[dict[str, Any]]:
    """Returns the jobs that `puzzleq generate` prints.

    The options are that command's flags, such as `count`, `seed`, `presses` and `distinct`. The boards of the jobs in `exclude`
    are left out, also where they are turned or mirrored.
    """
    if "meta" in options:
        options["meta"] = json.dumps(options["meta"])
    given = {name: value for name, value in options.items() if value is not False}
    flags = [
        "--" + re.sub("([A-Z])", r"-\1", name).lower() + ("" if value == "true" else "=" + value)
        for name, value in _jobs.parameters({"kind": kind, "size": size, **given}).items()
    ]
    command = Command("generate", *flags, *([] if exclude is None else ["--exclude=-"]))
    try:
        # A command that refuses its flags reads nothing, and its status says so.
        with contextlib.suppress(BrokenPipeError):
            command.stdin.writelines(_jobs.encode(job) for job in (() if exclude is None else exclude))
            command.stdin.close()
        jobs = [json.loads(line) for line in command.stdout]
        status = command.process.wait()
        if status == _TOO_FEW and re.search("no more exist|could be found", command.message()):
            raise TooFewBoardsError(command.message(), jobs)
        if status != 0:
            raise InvalidJobError(command.message()) if status == _WRONG_CALL else command.failure()
        return jobs
    finally:
        command.kill()
