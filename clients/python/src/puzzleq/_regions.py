"""Labels and measures the connected regions of an array."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _coprocess, _jobs
from ._errors import InvalidJobError, raise_unless_ok

Axis = Literal["depth", "vertical", "horizontal"]
Wrap = Literal["none", "all", "both"] | Axis | Sequence[Axis]
Keep = Literal["all", "largest"] | Axis

_MAX_LISTED = 1_000_000
_CELLS_AT_A_TIME = 1 << 22
_AXES = ("layer", "row", "col")


def label(
    array: ArrayLike, *, wrap: Wrap, connectivity: int | None = None, min_size: int = 1, keep: Keep = "all"
) -> NDArray[np.integer[Any]]:
    """Returns each cell's region, from 1 in reading order, and 0 outside regions.

    With `wrap="none"` this equals `scipy.ndimage.label(array)[0]`.

    Args:
        array: has two or three axes. Its true cells are the open ones.
        wrap: the axes whose opposite sides join.
        connectivity: 4 or 8 for two axes, and 6, 18 or 26 for three. By default, cells must share a side or a face.
        min_size: regions with fewer cells are dropped.
        keep: all regions, the largest, or those that are connected along an axis.
    """
    cells = _checked(array)
    if cells.size == 0:
        return np.zeros(cells.shape, np.int32)
    return _coprocess.labels(_parameters(cells, wrap, connectivity=connectivity, min_size=min_size, keep=keep), *_npy(cells))


def measure(
    array: ArrayLike, *, wrap: Wrap, connectivity: int | None = None, min_size: int = 1, keep: Keep = "all"
) -> dict[str, Any]:
    """Returns the fields of a result with `detail`, such as `answer` and `porosity`. The arguments are those of `label`."""
    result = _solve(_checked(array), wrap, connectivity=connectivity, min_size=min_size, keep=keep, detail=True)
    return {name: value for name, value in result.items() if name not in ("v", "id", "kind", "status")}


def regions(
    array: ArrayLike,
    *,
    wrap: Wrap,
    connectivity: int | None = None,
    min_size: int = 1,
    keep: Keep = "all",
    limit: int | None = None,
) -> list[dict[str, Any]]:
    """Returns a row for each region, from the largest down, or for the `limit` largest.

    The rows have the columns of `puzzleq solve --output regions`. The other arguments are those of `label`.
    """
    cells = _checked(array)
    listed = _MAX_LISTED if limit is None else limit
    result = _solve(cells, wrap, connectivity=connectivity, min_size=min_size, keep=keep, regions=listed)
    if limit is None and result["answer"] > _MAX_LISTED:
        raise InvalidJobError(f"there are {result['answer']:,} regions, and a table has {_MAX_LISTED:,}; give min_size or limit")
    return [_row(region, cells.ndim) for region in result.get("regions", [])]


def _row(region: dict[str, Any], dimensions: int) -> dict[str, Any]:
    row = {"label": region.pop("label"), "size": region.pop("size")}
    box, centroid = region.pop("box"), region.pop("centroid")
    for axis in _AXES[-dimensions:]:
        row[axis + "Start"] = box.get(axis, {}).get("start")
        row[axis + "Extent"] = box.get(axis, {}).get("extent")
        row[axis + "Centroid"] = centroid.get(axis)
    return row | region


def _solve(cells: NDArray[Any], wrap: Wrap, **fields: Any) -> dict[str, Any]:
    return raise_unless_ok(_coprocess.result(_parameters(cells, wrap, **fields), *_npy(cells)))


def _checked(array: ArrayLike) -> NDArray[Any]:
    cells = np.asarray(array)
    if cells.ndim not in (2, 3):
        raise InvalidJobError(f"an array must have 2 or 3 axes, and this one has the shape {cells.shape}")
    return cells


def _parameters(cells: NDArray[Any], wrap: Wrap, **fields: Any) -> dict[str, str]:
    axes = wrap if isinstance(wrap, str) else ",".join(sorted(set(wrap))) or "none"
    if cells.ndim == 2 and axes in ("all", "horizontal,vertical"):
        axes = "both"
    return _jobs.parameters({"kind": "donut" if cells.ndim == 2 else "volume", "open": 1, "wrap": axes, **fields})


def _npy(cells: NDArray[Any]) -> tuple[int, Iterator[bytes | memoryview]]:
    """Returns the length and the pieces of a .npy file of booleans. No copy of the whole array is made."""
    text = f"{{'descr': '|b1', 'fortran_order': False, 'shape': {cells.shape}, }}\n".encode()
    header = b"\x93NUMPY\1\0" + len(text).to_bytes(2, "little") + text

    def pieces() -> Iterator[bytes | memoryview]:
        yield header
        step = max(1, _CELLS_AT_A_TIME * len(cells) // max(1, cells.size))
        for start in range(0, len(cells) if cells.size else 0, step):
            yield np.ascontiguousarray(cells[start : start + step], dtype=bool).data.cast("B")

    return len(header) + cells.size, pieces()
