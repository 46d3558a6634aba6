"""How surfaces respond to light."""

from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Floats, each, number, one_or_each
from ._colors import Colors, paint


@dataclass(frozen=True, kw_only=True)
class Material:
    """A surface's response to light. The defaults are those of "plastic", and the names are POV-Ray's.

    Attributes:
        ambient: The share of the colour that shows without any light.
        diffuse: The share of the light that is scattered.
        specular: The strength of highlights.
        roughness: The size of highlights, from 0.001 for a polished surface to 1.
        reflection: The share of the light that is mirrored.
        metallic: How far highlights and reflections take on the colour, from 0 to 1.
        fresnel: Whether `reflection` is reached only at grazing angles, as on glass.
        filter: The share of the light that passes through and takes on the colour.
        ior: The index of refraction.
    """

    ambient: float = 0.1
    diffuse: float = 0.9
    specular: float = 0.3
    roughness: float = 0.015
    reflection: float = 0
    metallic: float = 0
    fresnel: bool = False
    filter: float = 0
    ior: float = 1

    def __post_init__(self) -> None:
        for field in fields(self):
            number(field.name, getattr(self, field.name))


MATERIALS = {
    "plastic": Material(),
    "matte": Material(specular=0),
    "metal": Material(ambient=0.05, diffuse=0.35, specular=0.9, roughness=0.02, reflection=0.4, metallic=1),
    "glass": Material(specular=0.8, roughness=0.002, reflection=1, fresnel=True, filter=0.95, ior=1.5),
}


def surface(
    name: str, colors: Colors, material: str | Material, opacity: ArrayLike, count: int | None = None
) -> tuple[_native.Material, Floats | None, Floats | None]:
    """The library's material, and the colours and transmits of the `count` items where they differ."""
    if isinstance(material, str) and material in MATERIALS:
        material = MATERIALS[material]
    if not isinstance(material, Material):
        raise ValueError(f"material: expected {', '.join(map(repr, MATERIALS))} or a wfrt.Material, found {material!r}")
    result = _native.Material()
    for field in fields(material):
        value = getattr(material, field.name)
        setattr(result, field.name, bool(value) if field.type is bool else float(value))

    items = 1 if count is None else count
    given = paint(name, colors, count)
    linear = given.linear()
    transmits = each(np.asarray(1 - given.alpha * one_or_each("opacity", opacity, items, high=1)), items)
    is_even = items == 0 or transmits.min() == transmits.max()
    if is_even and items > 0:
        result.transmit = transmits[0]
    if linear.ndim == 1:
        result.colour = linear.tolist()
    return result, linear if linear.ndim == 2 else None, None if is_even else transmits
