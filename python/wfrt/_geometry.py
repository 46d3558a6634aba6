"""The sums that meshes and volumes need before they go to the library."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import Floats, check_finite, numeric, wrong_shape

Indices = NDArray[np.uint32]


def fans(polygons: Indices) -> Indices:
    """The triangles of convex polygons."""
    if polygons.shape[1] == 3:
        return polygons
    corners = [(0, last - 1, last) for last in range(2, polygons.shape[1])]
    return np.ascontiguousarray(polygons[:, corners].reshape(-1, 3))


def vertex_normals(vertices: Floats, triangles: Indices) -> Floats:
    """The sums of the normals about each vertex, weighted by area."""
    a, b, c = (vertices[corner] for corner in triangles.T)
    normals = np.cross(b - a, c - a)
    sums = [np.bincount(triangles.ravel(), np.repeat(axis, 3), len(vertices)) for axis in normals.T]
    lengths = np.linalg.norm(sums, axis=0)
    units: Floats = np.column_stack(sums) / np.where(lengths > 0, lengths, 1)[:, None]
    return units


def densities(values: ArrayLike, vmin: float | None, vmax: float | None) -> NDArray[np.float32]:
    """A grid's values, with `vmin` moved to 0 and `vmax` to 1."""
    grid = numeric("values", values)
    if grid.ndim != 3 or min(grid.shape) < 2:
        raise wrong_shape("values", "three axes of at least two points each", grid)
    check_finite("values", grid)
    least, most = float(grid.min()), float(grid.max())
    low = vmin if vmin is not None else least if least < most else min(least, 0)
    high = vmax if vmax is not None else most if most > low else low + 1
    if not low < high:
        raise ValueError(f"vmax: expected more than vmin, which is {low:g}, found {high:g}")
    result = np.empty(grid.shape, np.float32)
    # Slab by slab, since a copy in double precision would be the largest array by far.
    step = max(1, 2**20 // grid[0].size)
    for first in range(0, len(grid), step):
        result[first : first + step] = ((grid[first : first + step].astype(float) - low) / (high - low)).clip(0, 1)
    return result
