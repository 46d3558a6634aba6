"""The bindings of python/native/module.cpp. api/wfrt/wfrt.h describes them."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from ._arrays import Floats

__version__: str

def srgb_of(name: str, /) -> list[float]: ...

class Monitor:
    def cancel(self) -> None: ...
    @property
    def share(self) -> float: ...

class LoadOptions:
    width: int | None
    height: int | None
    dialect: str
    library_paths: Sequence[str]
    declares: dict[str, str]
    clock: float | None
    shadows: str
    lenient: bool
    on_message: Callable[[str], None]
    on_warning: Callable[[str], None]
    on_size_read: Callable[[], None]
    def watch(self, monitor: Monitor, /) -> None: ...

class Camera:
    location: list[float]
    look_at: list[float]
    angle: float
    sky: list[float]
    orthographic: bool

class RenderSettings:
    samples: int
    aa: float | None
    accel: str
    threads: int
    camera: Camera | None
    width: int | None
    height: int | None
    ao: bool | None
    gi: bool
    background: str
    floor: bool
    outline: bool
    depth: int | None
    soft_shadows: float | None
    auto_soft_shadows: bool
    aperture: float | None
    focus: float | None
    auto_focus: bool
    orbit: list[float]
    zoom: float
    pan: list[float]
    fit: bool
    turn: float | None
    on_warning: Callable[[str], None]
    def watch(self, monitor: Monitor, /) -> None: ...

class Material:
    colour: list[float]
    ambient: float
    diffuse: float
    specular: float
    roughness: float
    reflection: float
    filter: float
    transmit: float
    ior: float
    metallic: float
    fresnel: bool

class SceneBuilder:
    def studio(self, up: list[float], /) -> SceneBuilder: ...
    def box(self, corner: list[float], opposite: list[float], material: Material, /) -> SceneBuilder: ...
    def plane(self, normal: list[float], distance: float, material: Material, /) -> SceneBuilder: ...
    def add(self, statements: str, /) -> SceneBuilder: ...
    def spheres(
        self, centres: Floats, radii: Floats, material: Material, colours: Floats | None, transmits: Floats | None, /
    ) -> None: ...
    def cylinders(
        self,
        bases: Floats,
        caps: Floats,
        radii: Floats,
        material: Material,
        colours: Floats | None,
        transmits: Floats | None,
        /,
    ) -> None: ...
    def mesh(
        self,
        vertices: Floats,
        triangles: NDArray[np.uint32],
        normals: Floats | None,
        material: Material,
        colours: Floats | None,
        transmits: Floats | None,
        /,
    ) -> None: ...
    def volume(
        self,
        grid: NDArray[np.float32],
        first: list[float],
        last: list[float],
        colours: list[list[float]],
        extinction: float,
        /,
    ) -> None: ...
    def line_count(self) -> int: ...
    def build(self, options: LoadOptions, /) -> Scene: ...

class Scene:
    @staticmethod
    def load(file: str, options: LoadOptions, /) -> Scene: ...
    @property
    def up(self) -> list[float]: ...

class Statistics:
    backend: str
    accel: str
    rays: dict[str, int]
    build_seconds: float
    trace_seconds: float

class Picture:
    width: int
    height: int
    statistics: Statistics
    def rgba8(self) -> NDArray[np.uint8]: ...
    def linear(self) -> NDArray[np.float32]: ...
    def save(self, file: str, /) -> None: ...

class Renderer:
    def __init__(self, backend: str, /) -> None: ...
    def render(self, scene: Scene, settings: RenderSettings, /) -> Picture: ...
    def release_scene(self) -> None: ...

class Movie:
    def __init__(self, file: str, fps: float, /) -> None: ...
    def add(self, rgba: NDArray[np.uint8], /) -> None: ...
    def finish(self) -> None: ...

class LiveView:
    def __init__(
        self,
        scene: Scene,
        settings: RenderSettings,
        backend: str,
        port: int,
        file: str = ...,
        options: LoadOptions = ...,
        /,
    ) -> None: ...
    def address(self) -> str: ...
    def open_in_browser(self) -> bool: ...
