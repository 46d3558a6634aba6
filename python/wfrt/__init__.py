"""A fast ray tracer for NumPy arrays, POV-Ray scenes and mesh files.

scene = wfrt.Scene()
scene.spheres(centers, radii, colors=rgb)
scene.render(800, 600).save("figure.png")

wfrt.load("molecule.pov").render(1920, 1080, orbit=(30, 20)).save("molecule.png")
"""

from ._errors import Error, SceneWarning
from ._image import Image, save_movie
from ._loaded import LoadedScene, load
from ._materials import MATERIALS, Material
from ._native import __version__ as __version__
from ._options import Options
from ._scene import Scene
from ._view import View

__all__ = [
    "MATERIALS",
    "Error",
    "Image",
    "LoadedScene",
    "Material",
    "Options",
    "Scene",
    "SceneWarning",
    "View",
    "load",
    "save_movie",
]
