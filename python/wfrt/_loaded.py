"""Scenes that come from files."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from numpy.typing import ArrayLike

from . import _native
from ._arrays import LARGEST, check_finite, number, numeric, pov_numbers
from ._options import text
from ._renderable import Renderable
from ._task import Task


class _SizeNeeded(Exception):
    """Stops the reading of a scene that asks for the picture's size before any is known."""


class LoadedScene(Renderable):
    """A scene from a file, as `wfrt.load` gives it."""

    def __init__(self, path: str, library_paths: Any, reading: Mapping[str, object]) -> None:
        super().__init__(library_paths)
        self._path = path
        self._reading = reading  # members of the library's LoadOptions

        def stop() -> NoReturn:
            raise _SizeNeeded

        task = Task[_native.Scene]()
        try:
            self._scene = task.run(lambda: self._read_for(task, (None, None), stop))
        except _SizeNeeded:
            pass

    def __repr__(self) -> str:
        return f"<wfrt.LoadedScene of {self._path!r}>"

    def _load_options(self) -> _native.LoadOptions:
        options = super()._load_options()
        for name, value in self._reading.items():
            setattr(options, name, value)
        return options

    def _read(self, options: _native.LoadOptions) -> _native.Scene:
        return _native.Scene.load(self._path, options)

    def _serve(
        self, scene: _native.Scene, settings: _native.RenderSettings, backend: str, port: int
    ) -> _native.LiveView:
        return _native.LiveView(scene, settings, backend, port, self._path, self._load_options())


def load(
    path: str | os.PathLike[str],
    *,
    declare: Mapping[str, str | ArrayLike] | None = None,
    clock: float | None = None,
    library_paths: Sequence[str | os.PathLike[str]] = (),
    dialect: str | None = None,
    lenient: bool = False,
) -> LoadedScene:
    """Reads a POV-Ray scene, a Lua scene or a model file.

    A scene that uses the picture's size, as `image_width` and all Lua scenes do, is read only up to there. `render`
    reads it in full, once for each change of size, and so reports the errors beyond that point.

    Args:
        path: The file.
        declare: Identifiers to declare first: numbers, vectors, or expressions in POV-Ray's language.
        clock: The value of `clock`.
        library_paths: Further folders for include files and images.
        dialect: "povray", "cpe473", "cs488-old" or "cs488-new".
        lenient: Whether features that wfrt lacks give warnings, not errors.

    Raises:
        wfrt.Error: The file is missing or bad.
    """
    reading = {
        "declares": {text("declare", name): _expression(name, value) for name, value in (declare or {}).items()},
        "clock": None if clock is None else number("clock", clock, -LARGEST),
        "dialect": text("dialect", dialect or ""),
        "lenient": bool(lenient),
    }
    return LoadedScene(os.path.abspath(path), library_paths, reading)


def _expression(name: str, value: str | ArrayLike) -> str:
    if isinstance(value, str):
        return value
    array = numeric(f"declare[{name!r}]", value).astype(float)
    check_finite(f"declare[{name!r}]", array, row_ndim=array.ndim)
    return pov_numbers(array.tolist())
