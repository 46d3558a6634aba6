"""Scenes that are built from arrays."""

from __future__ import annotations

import bisect
import os
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays as arrays
from . import _geometry as geometry
from . import _native
from ._arrays import LARGEST, number, pov_numbers, vector
from ._colors import Color, Colors, paint, ramp
from ._errors import Error
from ._materials import Material, surface
from ._options import text
from ._renderable import Renderable

if TYPE_CHECKING:
    from typing_extensions import Self

BLUE = "#4c8fd6"
FARTHEST_LIGHT = 1e17  # lights are added as text, and this is the largest number of POV-Ray's language


class Scene(Renderable):
    """A right-handed scene built from arrays. It is framed and lit by itself, unless it gets a camera or lights.

    Each call copies its arrays, which may have any numeric dtype and memory order, and returns the scene. A bad
    argument raises ValueError with its name and row, and adds nothing. Objects take these arguments:

        colors: sRGB, as in matplotlib: a CSS name, "#rrggbb", or RGB or RGBA as floats from 0 to 1 or integers to
            255. One colour, or one for each item.
        material: "plastic", "matte", "metal", "glass" or a `wfrt.Material`.
        opacity: From 0 to 1; one number, or one for each item.

    Args:
        up: The axis that points up: "x", "y" or "z", or one of them after a minus sign.
        library_paths: Folders for the include files and images that the text of `add` names.
    """

    def __init__(self, *, up: str = "z", library_paths: Sequence[str | os.PathLike[str]] = ()) -> None:
        super().__init__(library_paths)
        self._builder = _native.SceneBuilder()
        axis = arrays.direction("up", up)
        if axis.count(0) != 2:
            raise ValueError(f"up: expected a coordinate axis, found {up!r}")
        self._builder.studio(axis)
        self._lines_before_texts: list[int] = []

    def spheres(
        self,
        centers: ArrayLike,
        radii: ArrayLike = 1,
        colors: Colors = BLUE,
        *,
        material: str | Material = "plastic",
        opacity: ArrayLike = 1,
    ) -> Self:
        """Adds N spheres. `centers` is (N, 3), and `radii` one number or N."""
        centers = arrays.points("centers", centers)
        radii = arrays.each(arrays.one_or_each("radii", radii, len(centers)), len(centers))
        look = surface("colors", colors, material, opacity, len(centers))
        return self._change(self._builder.spheres, centers, radii, *look)

    def cylinders(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        radii: ArrayLike = 1,
        colors: Colors = BLUE,
        *,
        material: str | Material = "plastic",
        opacity: ArrayLike = 1,
    ) -> Self:
        """Adds N cylinders. `starts` and `ends` are (N, 3), or one point that all share. `radii` is one number or N.

        A cylinder of no length is left out.
        """
        many_ends = arrays.numeric("ends", ends).ndim == 2 and arrays.numeric("starts", starts).ndim == 1
        starts = arrays.points("starts", starts, len(np.asarray(ends)) if many_ends else None)
        ends = arrays.points("ends", ends, len(starts))
        radii = arrays.each(arrays.one_or_each("radii", radii, len(starts)), len(starts))
        shared, colours, transmits = surface("colors", colors, material, opacity, len(starts))
        if not (kept := (starts != ends).any(axis=1)).all():
            starts, ends, radii = starts[kept], ends[kept], radii[kept]
            colours, transmits = (None if each is None else each[kept] for each in (colours, transmits))
        return self._change(self._builder.cylinders, starts, ends, radii, shared, colours, transmits)

    def mesh(
        self,
        vertices: ArrayLike,
        faces: ArrayLike,
        colors: Colors = BLUE,
        *,
        face_colors: Colors | None = None,
        normals: ArrayLike | None = None,
        smooth: bool = False,
        material: str | Material = "plastic",
        opacity: ArrayLike = 1,
    ) -> Self:
        """Adds a surface.

        Args:
            vertices: (N, 3).
            faces: (M, 3) indices of vertices, or (M, K) for convex polygons.
            colors: One colour, or one for each vertex, blended across the faces.
            face_colors: One for each face, in place of `colors`. `opacity` then goes by face too.
            normals: (N, 3), for smooth shading.
            smooth: Whether normals are worked out, where none are given.
        """
        vertices = arrays.points("vertices", vertices)
        polygons = arrays.polygons("faces", faces, len(vertices))
        if normals is not None:
            normals = arrays.points("normals", normals, len(vertices))
        elif smooth:
            normals = geometry.vertex_normals(vertices, geometry.fans(polygons))
        if face_colors is None:
            shared, colours, transmits = surface("colors", colors, material, opacity, len(vertices))
        else:
            # Each face gets vertices of its own, which carry its colour.
            shared, colours, transmits = surface("face_colors", face_colors, material, opacity, len(polygons))
            corners = polygons.ravel()
            colours, transmits = (
                None if each is None else each.repeat(polygons.shape[1], axis=0) for each in (colours, transmits)
            )
            vertices, normals = vertices[corners], None if normals is None else normals[corners]
            polygons = np.arange(corners.size, dtype=np.uint32).reshape(polygons.shape)
        return self._change(self._builder.mesh, vertices, geometry.fans(polygons), normals, shared, colours, transmits)

    def box(
        self,
        corner: ArrayLike,
        opposite: ArrayLike,
        color: Color = BLUE,
        *,
        material: str | Material = "plastic",
        opacity: float = 1,
    ) -> Self:
        """Adds a box between two opposite corners, with its edges along the axes."""
        shared = surface("color", color, material, opacity)[0]
        return self._change(self._builder.box, vector("corner", corner), vector("opposite", opposite), shared)

    def plane(
        self,
        point: ArrayLike,
        normal: str | ArrayLike,
        color: Color = "white",
        *,
        material: str | Material = "matte",
        opacity: float = 1,
    ) -> Self:
        """Adds an endless plane through a point. `normal` is a vector, or an axis such as "z"."""
        way = arrays.direction("normal", normal)
        shared = surface("color", color, material, opacity)[0]
        return self._change(self._builder.plane, way, float(np.dot(way, vector("point", point))), shared)

    def volume(
        self,
        values: ArrayLike,
        origin: ArrayLike = (0, 0, 0),
        spacing: ArrayLike = 1,
        colors: Colors | Callable[[ArrayLike], ArrayLike] = ("#3b6fd4", "#9b3fb5", "#e8432e", "#ffd23f"),
        *,
        density: float = 20,
        vmin: float | None = None,
        vmax: float | None = None,
    ) -> Self:
        """Adds a cloud whose thickness and colour follow the values on a grid.

        Args:
            values: (X, Y, Z). `values[i, j, k]` lies at `origin + spacing * (i, j, k)`.
            origin: The place of the first point.
            spacing: The distance between points: one number, or one for each axis.
            colors: One colour, a list that runs from `vmin` to `vmax`, or a matplotlib colormap.
            density: How thick the cloud is at `vmax`: the optical depth along the grid's longest side.
            vmin: The value that is clear; by default the least.
            vmax: The value that is thickest; by default the greatest.
        """
        low = None if vmin is None else number("vmin", vmin, -LARGEST)
        high = None if vmax is None else number("vmax", vmax, -LARGEST)
        grid = geometry.densities(values, low, high)
        steps = arrays.one_or_each("spacing", spacing, 3)
        arrays.check_range("spacing", steps, 1 / LARGEST, LARGEST, "a distance above 0")
        sides = steps * (np.array(grid.shape) - 1)
        corner = vector("origin", origin)
        extinction = number("density", density) / sides.max()
        palette = ramp("colors", colors).tolist()
        return self._change(self._builder.volume, grid, corner, (corner + sides).tolist(), palette, extinction)

    def light(
        self,
        position: ArrayLike,
        color: Color = "white",
        intensity: float = 1,
        *,
        size: float = 0,
        look_at: ArrayLike | None = None,
        angle: float = 40,
        shadows: bool = True,
    ) -> Self:
        """Adds a light, which does not fade with distance. The first one turns the automatic lights off.

        Args:
            position: Where it is.
            color: Its colour.
            intensity: A factor for its colour.
            size: Its diameter. Above 0 its shadows are soft.
            look_at: Makes it a spotlight that is aimed here.
            angle: The width of a spotlight's cone, in degrees.
            shadows: False for a fill light, which casts no shadows and makes no highlights.
        """
        place = vector("position", position)
        arrays.check_range("position", np.array(place), -FARTHEST_LIGHT, FARTHEST_LIGHT)
        light = paint("color", color).linear() * number("intensity", intensity)
        items = [pov_numbers(place), f"rgb {pov_numbers(light.tolist())}"]
        if look_at is not None:
            target, half = vector("look_at", look_at), number("angle", angle, high=180) / 2
            if target == place:
                raise ValueError(f"look_at: expected a point other than the position, found {target}")
            items.append(f"spotlight point_at {pov_numbers(target)} radius {0.75 * half!r} falloff {half!r}")
        if diameter := number("size", size):
            items.append(f"area_light {diameter!r} * x, {diameter!r} * y, 9, 9 adaptive 1 jitter circular orient")
        if not shadows:
            items.append("shadowless")
        return self._change(self._builder.add, f"light_source {{ {' '.join(items)} }}")

    def add(self, pov_text: str) -> Self:
        """Adds statements in POV-Ray's language. `render` reports their errors, as in `<text 1>:3:8: error: ...`."""
        statements = text("pov_text", pov_text).removeprefix("\ufeff")

        def append() -> None:
            self._lines_before_texts.append(self._builder.line_count())
            self._builder.add(statements)

        return self._change(append)

    def __repr__(self) -> str:
        return "<wfrt.Scene; render() gives its picture>"

    def _change(self, call: Callable[..., object], *arguments: object) -> Self:
        with self._lock:
            call(*arguments)
            self._forget()
        return self

    def _read(self, options: _native.LoadOptions) -> _native.Scene:
        warn = options.on_warning
        options.on_warning = lambda message: warn(self._with_own_lines(message))
        try:
            return self._builder.build(options)
        except Error as error:
            raise Error(self._with_own_lines(str(error))) from None

    def _with_own_lines(self, message: str) -> str:
        """The library counts the lines of the whole scene, but the caller knows only those of each `add`."""

        def place(match: re.Match[str]) -> str:
            call = bisect.bisect_left(self._lines_before_texts, int(match[1]))
            return f"<text {call}>:{int(match[1]) - self._lines_before_texts[call - 1]}" if call else match[0]

        return re.sub(r"(?<![^\s])text:(\d+)", place, message).removeprefix("text: ")
