"""Writes jobs and their parameters as puzzleq reads them."""

import base64
import json
import math
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Job = Mapping[str, Any] | str

HOLE = -1

_GRID_FIELDS = {"grid", "goal", "mask", "pattern", "toggles", "attempt"}
_MAX_CELLS_AS_ROWS = 4096


def camel_case(name: str) -> str:
    return re.sub("_([a-z])", lambda match: match[1].upper(), name)


def parameters(options: Mapping[str, Any]) -> dict[str, str]:
    """Turns keyword arguments such as `time_limit_ms=5` into the text of puzzleq's parameters."""
    return {camel_case(name): _text(value) for name, value in options.items() if value is not None}


def _text(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if isinstance(value, np.ndarray) and value.ndim == 2:
        return "|".join(_rows(value))
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def encode(job: Job) -> bytes:
    """Returns one line of JSON. A string must be a job's JSON already."""
    if isinstance(job, str):
        return job.strip().replace("\r", " ").replace("\n", " ").encode() + b"\n"
    if not isinstance(job, Mapping):
        raise TypeError(f"a job is a dict such as {{'kind': 'lights-out', 'grid': board}}, and not a {type(job).__name__}")
    fields = {name: _grid(value) if name in _GRID_FIELDS else _none_for_nan(value) for name, value in job.items()}
    return json.dumps(fields, separators=(",", ":"), default=_plain).encode() + b"\n"


def _none_for_nan(value: Any) -> Any:
    """A data frame has NaN where a row has no value."""
    return None if isinstance(value, float | np.floating) and math.isnan(value) else value


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"a job can't hold a {type(value).__name__}")


def _grid(value: Any) -> Any:
    """An array that is no valid grid goes as it is, so that puzzleq says what is wrong with it."""
    value = np.asarray(value) if hasattr(value, "__array__") and not isinstance(value, np.generic) else value
    if not isinstance(value, np.ndarray) or value.dtype.kind not in "biuf" or value.ndim not in (2, 3) or value.size == 0:
        return _none_for_nan(value)
    if (value.ndim == 3 or value.size > _MAX_CELLS_AS_ROWS) and (value.dtype == bool or ((value == 0) | (value == 1)).all()):
        bits = base64.b64encode(np.packbits(value != 0, axis=-1).tobytes()).decode()
        return dict(zip(("layers", "rows", "cols")[-value.ndim :], value.shape, strict=True), bits=bits)
    are_digits = value.ndim == 2 and ((value >= HOLE) & (value <= 9) & (value == value // 1)).all()
    return _rows(value) if are_digits else np.where(value == value, value, np.array(None)).tolist()


def _rows(digits: NDArray[Any]) -> list[str]:
    characters = np.where(digits == HOLE, ord("_"), digits.astype(np.int16) + ord("0")).astype(np.uint8)
    return [row.tobytes().decode("latin-1") for row in characters]


def decode_grid(grid: list[str] | dict[str, Any]) -> NDArray[np.uint8]:
    if isinstance(grid, list):
        return np.frombuffer("".join(grid).encode(), np.uint8).reshape(len(grid), -1) - np.uint8(ord("0"))
    packed = np.frombuffer(base64.b64decode(grid["bits"]), np.uint8).reshape(grid["rows"], -1)
    return np.unpackbits(packed, axis=1, count=grid["cols"])
