"""The keywords of `render`, and how they become the library's settings."""

import operator
from collections.abc import Callable, Mapping
from typing import Any, Literal, TypedDict

from . import _native
from ._arrays import check_finite, number, numeric, wrong_shape
from ._colors import Color, hex_name
from ._task import Progress


class Options(TypedDict, total=False):
    """The keywords of `render`, `turntable` and `view`. `Scene.render` describes them; None is the default of each."""

    ao: bool | None
    gi: bool | None
    background: Color | None
    floor: bool | None
    outline: bool | None
    soft_shadows: float | Literal["auto"] | None
    shadows: Literal["opaque", "filtered", "darkest"] | None
    depth: int | None
    orbit: float | tuple[float, float] | None
    zoom: float | None
    pan: tuple[float, float] | None
    fit: bool | None
    aperture: float | None
    focus: float | Literal["auto"] | None
    samples: int | None
    aa: float | None
    backend: Literal["auto", "cpu", "cuda", "cuda-sim"] | None
    accel: Literal["bvh", "octree", "grid", "none"] | None
    threads: int | None
    progress: Progress


def whole(name: str, value: Any) -> int:
    try:
        result = operator.index(value)
    except TypeError:
        raise ValueError(f"{name}: expected a whole number, found {value!r}") from None
    number(name, result, high=2**31 - 1)
    return result


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{name}: expected a string, found {value!r}")
    return value


def _switch(name: str, value: Any) -> bool:
    if isinstance(value, str) or numeric(name, value).ndim != 0:
        raise ValueError(f"{name}: expected True or False, found {value!r}")
    return bool(value)


def _pair(name: str, value: Any) -> list[float]:
    array = numeric(name, value)
    check_finite(name, array, row_ndim=array.ndim)
    if name == "orbit" and array.ndim == 0:
        return [float(array), 0]
    if array.shape != (2,):
        raise wrong_shape(name, "two numbers", array)
    return [float(each) for each in array]


def _background(name: str, value: Any) -> str:
    return value if isinstance(value, str) else hex_name(name, value)


def _threshold(name: str, value: Any) -> float:
    usual, never = 0.3, 1e30
    return usual if value is True else never if value is False else number(name, value)


_READERS: dict[str, Callable[[str, Any], object]] = {
    **dict.fromkeys(["ao", "gi", "floor", "outline", "fit"], _switch),
    **dict.fromkeys(["soft_shadows", "zoom", "aperture", "focus"], number),
    **dict.fromkeys(["depth", "samples", "threads"], whole),
    **dict.fromkeys(["orbit", "pan"], _pair),
    "background": _background,
    "accel": text,
    "aa": _threshold,
}


def render_settings(options: Mapping[str, object]) -> _native.RenderSettings:
    """`shadows`, `backend` and `progress` are left to the caller. The library checks the limits."""
    settings = _native.RenderSettings()
    for name, value in options.items():
        if name not in Options.__annotations__:
            raise TypeError(f"there is no option {name!r}; the options are {', '.join(Options.__annotations__)}")
        if name in ("soft_shadows", "focus") and (value is True or (isinstance(value, str) and value == "auto")):
            setattr(settings, f"auto_{name}", True)
        elif name in _READERS and value is not None:
            setattr(settings, name, _READERS[name](name, value))
    return settings
