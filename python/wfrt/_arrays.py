"""Turns arguments into the arrays that the library takes. Each error names the argument, and the row if it has rows."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

LARGEST = 1e30  # the library's limit, which leaves room for sums in single precision


def numeric(name: str, value: Any) -> NDArray[Any]:
    """An array of real numbers, in the caller's dtype where that is one."""
    try:
        # Masked values count as NaN. Asking numpy.ma would load it, which takes longer than a small render.
        is_masked = hasattr(value, "filled") and np.any(getattr(value, "mask", False))
        array = np.asarray(value.astype(float).filled(np.nan) if is_masked else value)
        if array.dtype == object:
            array = array.astype(float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name}: expected an array of numbers: {error}") from None
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name}: expected real numbers, found the dtype {array.dtype}")
    return array


def check_range(name: str, array: NDArray[Any], low: float, high: float, what: str = "", row_ndim: int = 0) -> None:
    """NaN is in no range. An array of `row_ndim` dimensions is one value, and has no rows to name."""
    if array.size == 0 or (float(array.min()) >= low and float(array.max()) <= high):
        return
    wide = array.astype(float)
    first = np.unravel_index(np.argmin((wide >= low) & (wide <= high)), array.shape)
    row = first[: array.ndim - row_ndim]
    place = f"[{', '.join(map(str, row))}]" if row else ""
    raise ValueError(f"{name}{place}: expected {what or f'{low:g} to {high:g}'}, found {array[row].tolist()}")


def check_finite(name: str, array: NDArray[Any], row_ndim: int = 0) -> None:
    check_range(name, array, -LARGEST, LARGEST, f"finite numbers up to {LARGEST:g}", row_ndim)


def wrong_shape(name: str, expected: str, array: NDArray[Any]) -> ValueError:
    return ValueError(f"{name}: expected {expected}, found the shape {array.shape}")


def vector(name: str, value: ArrayLike) -> list[float]:
    """One point or direction."""
    array = numeric(name, value)
    if array.shape != (3,):
        raise wrong_shape(name, "three numbers", array)
    check_finite(name, array, row_ndim=1)
    return [float(number) for number in array]


def direction(name: str, value: str | ArrayLike) -> list[float]:
    """A vector of unit length, from three numbers or an axis such as "z" or "-y"."""
    if isinstance(value, str):
        if value.removeprefix("-") not in ("x", "y", "z"):
            raise ValueError(f"{name}: expected 'x', 'y', 'z' or three numbers, found {value!r}")
        value = np.eye(3)["xyz".index(value[-1])] * (-1 if value[0] == "-" else 1)
    way = np.array(vector(name, value))
    if not way.any():
        raise ValueError(f"{name}: expected a direction, found {way.tolist()}")
    way /= np.abs(way).max()  # so that no square underflows
    return vector(name, way / np.linalg.norm(way))


def number(name: str, value: float, low: float = 0, high: float = LARGEST) -> float:
    array = numeric(name, value)
    if array.ndim != 0:
        raise wrong_shape(name, "one number", array)
    check_range(name, array, low, high)
    return float(array)


def points(name: str, value: ArrayLike, count: int | None = None) -> Floats:
    """(N, 3). One point may stand for a row, or for all `count` rows."""
    array = numeric(name, value)
    if array.shape == (0,):
        array = array.reshape(0, 3)
    if array.shape != (3,) and (array.ndim != 2 or array.shape[1] != 3 or count not in (None, len(array))):
        raise wrong_shape(name, f"the shape ({'N' if count is None else count}, 3)", array)
    check_finite(name, array, row_ndim=1)
    if array.ndim == 1:
        array = np.broadcast_to(array, (1 if count is None else count, 3))
    return np.ascontiguousarray(array, float)


def one_or_each(name: str, value: ArrayLike, count: int, high: float = LARGEST) -> Floats:
    """A number from 0 to `high`, as an array of no dimensions, or `count` of them."""
    array = numeric(name, value)
    if array.shape not in ((), (1,), (count,), (count, 1)):
        raise wrong_shape(name, f"one number or the shape ({count},)", array)
    array = array.reshape(-1 if array.size == count and array.ndim > 0 else ())
    check_range(name, array, 0, high)
    return array.astype(float, order="C", copy=False)


def each(values: Floats, count: int) -> Floats:
    """The result of `one_or_each` with `count` entries."""
    return values if values.ndim else np.full(count, values)


def polygons(name: str, value: ArrayLike, vertex_count: int) -> NDArray[np.uint32]:
    """(M, K) indices of vertices, with K at least 3."""
    array = numeric(name, value)
    if array.shape in ((0,), (3,)):
        array = array.reshape(-1, 3)
    if array.ndim != 2 or array.shape[1] < 3:
        raise wrong_shape(name, "the shape (M, 3), or (M, K) for polygons", array)
    check_range(name, array, 0, vertex_count - 1, f"indices from 0 to {vertex_count - 1}", row_ndim=1)
    indices = array.astype(np.uint32, order="C", copy=False)
    if array.dtype.kind == "f" and (broken := (indices != array).any(axis=1)).any():
        row = broken.argmax()
        raise ValueError(f"{name}[{row}]: expected whole numbers, found {array[row].tolist()}")
    return indices


def pov_numbers(value: float | list[float]) -> str:
    """A number or a vector in POV-Ray's language."""
    return f"<{', '.join(map(repr, value))}>" if isinstance(value, list) else repr(value)
