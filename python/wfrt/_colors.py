"""Colours come as sRGB, as in matplotlib, and go to the library as linear light."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Floats, check_range, numeric, wrong_shape

Color = str | ArrayLike
Colors = Color | Sequence[str]


class Paint(NamedTuple):
    """One colour, or one for each of N items."""

    srgb: Floats  # (3,) or (N, 3), from 0 to 1
    alpha: Floats  # () or (N,)

    def linear(self) -> Floats:
        # In place, since the array may be large.
        light = (self.srgb + 0.055).astype(float, order="C", copy=False)
        light /= 1.055
        light **= 2.4
        np.divide(self.srgb, 12.92, out=light, where=self.srgb <= 0.04045)
        return light


def paint(name: str, value: Colors, count: int | None = None) -> Paint:
    """One colour, or `count` of them. Without a count it takes only one."""
    array = numeric(name, _names_as_numbers(name, value))
    if array.shape == (0,):
        array = array.reshape(0, 3)
    if array.shape in ((1, 3), (1, 4)):
        array = array[0]
    if array.shape not in ((3,), (4,), (count, 3), (count, 4)):
        many = "" if count is None else f", or the shape ({count}, 3) or ({count}, 4)"
        raise wrong_shape(name, "a name, RGB or RGBA" + many, array)
    # (1, 0, 0) is red, as in matplotlib, and so is (255, 0, 0).
    in_bytes = array.dtype == np.uint8 or (array.dtype.kind in "iu" and array.max(initial=0) > 1)
    slack = 1e-6  # for rounding in the caller's sums
    check_range(name, array, -slack, 255 if in_bytes else 1 + slack, "floats from 0 to 1 or integers to 255", 1)
    values = array / 255 if in_bytes else array.astype(float, copy=False)
    return Paint(values[..., :3], np.asarray(values[..., 3].clip(0, 1) if values.shape[-1] == 4 else 1.0))


def _names_as_numbers(name: str, value: Colors) -> ArrayLike:
    """Anything but names comes back as it is."""
    try:
        array = np.asarray(value)
    except ValueError:
        return value
    if array.dtype.kind not in "UOT" or array.ndim > 1 or array.size == 0 or not isinstance(array.flat[0], str):
        return value
    names, which = np.unique(np.array(array.tolist(), str), return_inverse=True)
    table = np.empty((len(names), 3))
    for index, text in enumerate(names):
        try:
            table[index] = _native.srgb_of(str(text))
        except ValueError as error:
            row = f"[{np.argmax(which == index)}]" if array.ndim else ""
            raise ValueError(f"{name}{row}: {error}") from None
    return np.asarray(table[which.reshape(array.shape)])


def hex_name(name: str, value: Color) -> str:
    """One opaque colour as "#rrggbb"."""
    return "#" + bytes(round(level * 255) for level in paint(name, value).srgb).hex()


def ramp(name: str, value: Colors | Callable[[ArrayLike], ArrayLike]) -> Floats:
    """Linear colours at even steps, from a colour, a list of them or a colormap. They are blended in sRGB."""
    steps = np.linspace(0, 1, 65)
    given = numeric(name, value(steps) if callable(value) else _names_as_numbers(name, value))
    stops = np.atleast_2d(paint(name, given, len(given) if given.ndim == 2 and len(given) else None).srgb)
    blended = [np.interp(steps, np.linspace(0, 1, len(stops)), channel) for channel in stops.T]
    return Paint(np.column_stack(blended), np.ones(())).linear()
