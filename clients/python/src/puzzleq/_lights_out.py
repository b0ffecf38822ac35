"""Solves one Lights Out board."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _jobs
from ._errors import raise_unless_ok
from ._solve import solve_one

_MAX_UNPACKED_CELLS = 1 << 22


@dataclass(frozen=True, eq=False)
class LightsOutResult:
    """The fields of a result. Each is None where the result doesn't have it.

    Attributes:
        answer: the number of presses, or -1 if none work.
        presses: how often to press each cell.
        optimal: false if the time limit came before the proof that no shorter solution exists.
        witness: the proof that no presses work.
    """

    answer: int | None
    presses: NDArray[np.uint8] | None
    optimal: bool | None
    lower_bound: int | None
    witness: NDArray[np.uint8] | None
    attempt_works: bool | None
    attempt_presses: int | None
    attempt_error: str | None


def lights_out(board: ArrayLike, **fields: Any) -> LightsOutResult:
    """Finds the fewest presses that turn the board off.

    The board is an array of digits, with -1 for a hole, or any other form of a job's `grid`. The fields are a job's, such as
    `wrap`, `states`, `attempt` and `time_limit_ms`.
    """
    job = {"kind": "lights-out", "grid": board, **{_jobs.camel_case(name): value for name, value in fields.items()}}
    if isinstance(board, np.ndarray) and board.size > _MAX_UNPACKED_CELLS:
        job["packed"] = True
    result = raise_unless_ok(solve_one(job, {}))
    return LightsOutResult(
        answer=result.get("answer"),
        presses=_jobs.decode_grid(result["presses"]) if "presses" in result else None,
        optimal=result.get("optimal"),
        lower_bound=result.get("lowerBound"),
        witness=_jobs.decode_grid(result["witness"]) if "witness" in result else None,
        attempt_works=result.get("attemptWorks"),
        attempt_presses=result.get("attemptPresses"),
        attempt_error=result.get("attemptError"),
    )
