"""The package's exceptions. Each carries puzzleq's own message."""

import re
from typing import Any


class PuzzleqError(Exception):
    """The base of all this package's exceptions."""


class InvalidJobError(PuzzleqError, ValueError):
    """An array, a board or an option is wrong."""


class CommandError(PuzzleqError):
    """The command has failed, as when its heap is too small."""


class CommandNotFoundError(CommandError):
    """The command is not installed."""


class TooFewBoardsError(PuzzleqError):
    """Fewer boards exist, or could be found, than were asked for. `jobs` has those that were made."""

    def __init__(self, message: str, jobs: list[dict[str, Any]] | None = None) -> None:
        super().__init__(message)
        self.jobs = jobs or []


class ServiceError(PuzzleqError):
    """The service has refused a request with this HTTP `status`, or could not be reached if that is None."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


def raise_unless_ok(result: dict[str, Any]) -> dict[str, Any]:
    if result["status"] != "ok":
        message = re.sub(r"^-(:1|: board 1): ", "", result.get("error", {}).get("message", result["status"]))
        raise (InvalidJobError if result["status"] == "invalid" else CommandError)(message)
    return result
