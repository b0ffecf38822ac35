"""Label and measure regions, solve Lights Out, and submit batches.

This package holds no solver. It calls the `puzzleq` command on this machine, or a puzzleq service over HTTP.
"""

from ._client import Batch, Client
from ._errors import CommandError, CommandNotFoundError, InvalidJobError, PuzzleqError, ServiceError, TooFewBoardsError
from ._generate import generate
from ._lights_out import LightsOutResult, lights_out
from ._regions import label, measure, regions
from ._solve import solve

__all__ = [
    "Batch",
    "Client",
    "CommandError",
    "CommandNotFoundError",
    "InvalidJobError",
    "LightsOutResult",
    "PuzzleqError",
    "ServiceError",
    "TooFewBoardsError",
    "generate",
    "label",
    "lights_out",
    "measure",
    "regions",
    "solve",
]
