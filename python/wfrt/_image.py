"""Rendered pictures, and movies of them."""

import os
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arrays import check_range, number, numeric, wrong_shape
from ._task import Task


class Image:
    """A rendered picture. `np.asarray(image)` gives its sRGB and alpha as (height, width, 4) uint8.

    A notebook shows it inline, and `plt.imshow` takes it as it is.
    """

    def __init__(self, picture: _native.Picture) -> None:
        self._picture = picture

    @property
    def width(self) -> int:
        """In pixels."""
        return self._picture.width

    @property
    def height(self) -> int:
        """In pixels."""
        return self._picture.height

    @property
    def stats(self) -> dict[str, Any]:
        """The backend, the accelerator, the rays by kind, and the seconds of building and of tracing."""
        names = ("backend", "accel", "rays", "build_seconds", "trace_seconds")
        return {name: getattr(self._picture.statistics, name) for name in names}

    def linear(self) -> NDArray[np.float32]:
        """(height, width, 4) floats as an EXR file holds them: linear, unclipped and multiplied by alpha."""
        return self._picture.linear()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the picture. The extension picks the format: .png, .jpg, .tif, .ppm, .exr, .hdr, .tga or .bmp."""
        self._picture.save(os.fspath(path))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("an Image holds floats, so its array is always a copy")
        return np.asarray(self._picture.rgba8(), dtype)

    def __repr__(self) -> str:
        return f"<wfrt.Image of {self.width} x {self.height} pixels>"

    def _repr_png_(self) -> bytes:
        import tempfile  # it is slow to import, and only notebooks need it

        with tempfile.TemporaryDirectory() as folder:
            path = os.path.join(folder, "image.png")
            self.save(path)
            with open(path, "rb") as file:
                return file.read()


def save_movie(path: str | os.PathLike[str], images: Iterable[Image | ArrayLike], fps: float = 25) -> None:
    """Writes an .mp4, .webm or .gif file, with the ffmpeg program. A failure leaves an earlier file as it was.

    Args:
        path: The file. Its extension picks the format.
        images: Frames of one size, taken one at a time, so a generator needs no memory for them. Each is an Image,
            or an array of (height, width, 3 or 4) that holds integers to 255 or floats from 0 to 1.
        fps: Frames a second.
    """
    movie = _native.Movie(os.fspath(path), number("fps", fps))
    try:
        sizes = set()
        for index, image in enumerate(images):
            levels = _levels(f"images[{index}]", image)
            sizes.add(levels.shape[:2])
            if len(sizes) > 1:
                raise wrong_shape(f"images[{index}]", "the size of the first", levels)
            movie.add(levels)
        if not sizes:
            raise ValueError("images: expected at least one")
        Task[None]().run(movie.finish)
    finally:
        del movie  # a traceback that is kept would keep ffmpeg and the unfinished file


def _levels(name: str, image: ArrayLike) -> NDArray[np.uint8]:
    array = numeric(name, image)
    if array.ndim != 3 or array.shape[2] not in (3, 4) or array.size == 0:
        raise wrong_shape(name, "an Image or the shape (height, width, 3 or 4)", array)
    full = 255 if array.dtype.kind in "iu" else 1
    check_range(name, array, 0, full, row_ndim=1)
    rgba = np.full((*array.shape[:2], 4), 255, np.uint8)
    rgba[..., : array.shape[2]] = array if full == 255 else np.rint(array * 255.0)
    return rgba
