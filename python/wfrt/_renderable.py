"""What built and loaded scenes share: the camera, and the ways to render."""

from __future__ import annotations

import os
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from . import _native
from ._arrays import direction, number, vector
from ._image import Image
from ._options import Options, render_settings, text, whole
from ._task import Reporter, Task
from ._view import View

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

Size = tuple[int | None, int | None]  # None leaves a side to the scene

# Only a self-contained wheel has this folder. Elsewhere the library finds the system's.
OWN_INCLUDES = os.path.join(os.path.dirname(__file__), "share", "povray-3.7", "include")


class Renderable(ABC):
    def __init__(self, library_paths: Sequence[str | os.PathLike[str]] | str | os.PathLike[str]) -> None:
        folders = [library_paths] if isinstance(library_paths, str | os.PathLike) else library_paths
        self._library_paths = [os.path.abspath(folder) for folder in [*folders, OWN_INCLUDES]]
        self._camera: _native.Camera | None = None
        self._camera_up: list[float] | None = None
        self._lock = threading.Lock()  # over all below, and a subclass's builder
        self._scene: _native.Scene | None = None
        self._shadows = ""  # the rule that it was read with
        self._only_size: Size | None = None  # set if the scene has read the picture's size
        self._renderer: tuple[str, _native.Renderer] | None = None

    def camera(
        self,
        position: ArrayLike,
        look_at: ArrayLike = (0, 0, 0),
        *,
        up: str | ArrayLike | None = None,
        angle: float = 40,
        orthographic: bool = False,
    ) -> Self:
        """Sets the camera of the pictures that follow. It builds nothing again.

        Args:
            position: Where the camera stands.
            look_at: The point in the middle of the picture.
            up: The direction that is up in the picture; by default the scene's.
            angle: The field of view across the picture's width, in degrees.
            orthographic: Whether rays are parallel. The picture then shows as much as it would at `look_at`.
        """
        sky = None if up is None else direction("up", up)
        camera = _native.Camera()
        camera.location = vector("position", position)
        camera.look_at = vector("look_at", look_at)
        camera.angle = number("angle", angle, 1e-6, 179.999)
        camera.orthographic = bool(orthographic)
        if camera.location == camera.look_at:
            raise ValueError(f"look_at: expected a point other than the position, found {camera.look_at}")
        self._camera, self._camera_up = camera, sky
        return self

    def render(self, width: int | None = None, height: int | None = None, **options: Unpack[Options]) -> Image:
        """Renders a picture, by default of 800 x 600 pixels. No option but `shadows` builds the scene again.

        The look:
            ao: Whether creases and contacts are shaded. It is on for arrays and model files.
            gi: Whether light bounces between surfaces.
            background: A colour, or "none" for a transparent one.
            floor: Whether the objects stand on a floor that shows their shadows.
            outline: Whether lines are drawn about the objects.
            soft_shadows: The size of the lights, or "auto".
            shadows: "opaque", "filtered" or "darkest": how translucent objects cast shadows.
            depth: The most levels of reflection and refraction.

        The camera:
            orbit: Degrees to the right and upwards, about the objects.
            zoom: A factor; above 1 it magnifies.
            pan: Moves the content right and up, by these shares of the picture's height.
            fit: Whether the camera moves to frame the objects.
            aperture: The size of the lens, for depth of field.
            focus: The distance that is sharp, or "auto".

        The work:
            samples: N x N rays a pixel.
            aa: More rays where neighbours differ by over this much; False for none.
            backend: "auto", "cpu", "cuda" or "cuda-sim".
            accel: "bvh", "octree", "grid" or "none".
            threads: CPU threads; by default all cores.
            progress: True or False for a bar, or a function that hears the share that is done. By default a long
                render shows a bar in a terminal or a notebook.

        Raises:
            ValueError: An option is bad.
            wfrt.Error: The scene is bad, or the backend cannot run.
        """
        with Reporter(options.get("progress")) as reporter:
            return self._render(picture_size(width, height), render_settings(options), options, reporter.show)

    def turntable(
        self, frames: int = 100, width: int | None = None, height: int | None = None, **options: Unpack[Options]
    ) -> Iterator[Image]:
        """The pictures of one full turn, rendered as they are asked for. The options are those of `render`.

        `wfrt.save_movie("turn.mp4", scene.turntable())` makes a movie that loops.
        """
        count, size, settings = whole("frames", frames), picture_size(width, height), render_settings(options)

        def images() -> Iterator[Image]:
            with Reporter(options.get("progress")) as reporter:
                frame = 0

                def show(share: float) -> None:
                    reporter.show((frame + share) / count)

                for frame in range(count):
                    settings.turn = 360 * frame / count
                    yield self._render(size, settings, options, show)

        return images()

    def view(
        self, *, block: bool | None = None, browser: bool = True, port: int = 0, **options: Unpack[Options]
    ) -> View:
        """Opens the live view: a page on which to turn the scene and find its look. It starts with `render`'s options.

        It shows a built scene as it is now, and reads a file again whenever that is saved.

        Args:
            block: Whether to serve until Ctrl-C, or in the background. By default only a script blocks.
            browser: Whether to open the page, or only to give its address.
            port: The port of 127.0.0.1 to listen on; by default any that is free.
        """
        settings, backend, task = render_settings(options), _backend(options), Task[_native.LiveView]()

        def work() -> _native.LiveView:
            with self._lock:
                scene = self._scene_for(task, (None, None), options)
                self._aim(scene, settings)
                return self._serve(scene, settings, backend, whole("port", port))

        view = View(task.run(work))
        is_interactive = hasattr(sys, "ps1") or "IPython" in sys.modules
        view._present(browser, not is_interactive if block is None else block)
        return view

    def _serve(
        self, scene: _native.Scene, settings: _native.RenderSettings, backend: str, port: int
    ) -> _native.LiveView:
        return _native.LiveView(scene, settings, backend, port)

    @abstractmethod
    def _read(self, options: _native.LoadOptions) -> _native.Scene:
        """Reads or builds the scene, on a task's thread."""

    def _load_options(self) -> _native.LoadOptions:
        options = _native.LoadOptions()
        options.library_paths, options.shadows = self._library_paths, self._shadows
        return options

    def _read_for(self, task: Task[Any], size: Size, on_size_read: Callable[[], None]) -> _native.Scene:
        options = self._load_options()
        options.width, options.height = size
        options.on_warning, options.on_message, options.on_size_read = task.warn, task.print, on_size_read
        options.watch(task.monitor)
        return self._read(options)

    def _forget(self) -> None:
        """Frees the scene and its accelerator. The caller holds the lock."""
        self._scene = self._only_size = None
        if self._renderer:
            self._renderer[1].release_scene()

    def _scene_for(self, task: Task[Any], size: Size, options: Options) -> _native.Scene:
        """The scene, which is read again only if it must be. The caller holds the lock."""
        shadows = text("shadows", options.get("shadows") or "")
        if self._scene is None or self._only_size not in (None, size) or shadows != self._shadows:
            self._forget()
            self._shadows = shadows
            self._scene = self._read_for(task, size, lambda: setattr(self, "_only_size", size))
        return self._scene

    def _aim(self, scene: _native.Scene, settings: _native.RenderSettings) -> None:
        if camera := self._camera:
            camera.sky = self._camera_up or scene.up
            settings.camera = camera

    def _render(
        self, size: Size, settings: _native.RenderSettings, options: Options, show: Callable[[float], object]
    ) -> Image:
        backend = _backend(options)
        task = Task[_native.Picture]()

        def work() -> _native.Picture:
            with self._lock:
                if not self._renderer or self._renderer[0] != backend:
                    self._renderer = backend, _native.Renderer(backend)
                scene = self._scene_for(task, size, options)
                self._aim(scene, settings)
                if self._only_size is None:
                    settings.width, settings.height = size[0] or 800, size[1] or 600
                settings.on_warning = task.warn
                settings.watch(task.monitor)
                return self._renderer[1].render(scene, settings)

        return Image(task.run(work, show))


def _backend(options: Options) -> str:
    return text("backend", options.get("backend") or "auto")


def picture_size(width: int | None, height: int | None) -> Size:
    def side(name: str, value: int | None) -> int | None:
        return None if value is None else int(number(name, whole(name, value), 1, 65535))

    return side("width", width), side("height", height)
