"""`wfrt view` as a user starts it, in a folder of its own. $WFRT names the program."""

import http.client
import io
import json
import os
import subprocess
import tempfile
import time
import unittest
import urllib.parse
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from PIL import Image, ImageChops

WFRT = Path(os.environ.get("WFRT", Path(__file__).resolve().parents[3] / "build/wfrt")).resolve()
PATIENCE = 60  # seconds

# A red ball 4 units before the camera, and a blue one behind it to the right.
BALLS = """#version 3.7;
global_settings { assumed_gamma 1 }
camera { location <0, 0, -5> look_at 0 right 1.5 * x }
light_source { <-4, 6, -8> rgb 1 }
background { rgb 0.5 }
sphere { 0, 1 pigment { rgb <1, 0, 0> } }
sphere { <2.5, 0, 3>, 1 pigment { rgb <0, 0, 1> } }
"""

Message = dict[str, Any]
T = TypeVar("T")


def eventually(find: Callable[[], T | None]) -> T:
    """The first result that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def share_off(one: Image.Image, other: Image.Image, levels: int = 0) -> float:
    """The share of the pixels that differ by more than this many levels."""
    assert one.size == other.size, (one.size, other.size)
    pixels = ImageChops.difference(one.convert("RGBA"), other.convert("RGBA")).getdata()
    return sum(max(pixel) > levels for pixel in pixels) / len(pixels)


class RunningViewer:
    def __init__(self, folder: Path, *words: str, environment: dict[str, str] | None = None) -> None:
        self.process = subprocess.Popen(
            [WFRT, "view", *words], cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
        )
        assert self.process.stdout
        self.address = self.process.stdout.readline().strip()
        url = urllib.parse.urlsplit(self.address)
        assert url.hostname == "127.0.0.1", self.address
        self.port, self.root = url.port, url.path

    def stop(self) -> None:
        self.process.terminate()
        self.process.communicate()

    def request(self, path: str, host: str | None = None, method: str = "GET") -> http.client.HTTPResponse:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method, path, headers={"Connection": "close"} | ({} if host is None else {"Host": host}))
        return connection.getresponse()

    def ask(self, name: str, **question: Any) -> http.client.HTTPResponse:
        return self.request(f"{self.root}{name}?q={urllib.parse.quote(json.dumps({'page': 'one', **question}))}")

    def status(self, wanted: Callable[[Message], bool] = lambda status: not status["reading"]) -> Message:
        return eventually(lambda: status if wanted(status := json.load(self.ask("status"))) else None)

    def shot(self, name: str, size: tuple[int, int] = (150, 100), page: str = "one", **view: Any) -> Iterator[Message]:
        """The messages of a picture of the first view with these changes."""
        first = self.status(lambda status: status["revision"] > 0)["view"]
        response = self.ask(name, page=page, width=size[0], height=size[1], view=first | view)
        assert response.status == 200, response.read()
        for line in response:
            message = json.loads(line)
            yield message | {"data": response.read(message.get("bytes", 0))}

    def picture(self, name: str, size: tuple[int, int] = (150, 100), **view: Any) -> tuple[Image.Image, Message]:
        """What the page would show, and is told about it."""
        picture, about, file = Image.new("RGBA", size), {}, b""
        for message in self.shot(name, size, **view):
            file += message["data"]
            if message["kind"] == "about":
                about = message
            elif message["kind"] == "strip":
                picture.paste(Image.open(io.BytesIO(file)), (0, message["top"]))
                file = b""
        assert message["kind"] == "done", message
        return picture, about


class ViewerTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def view(self, text: str = BALLS, *words: str, name: str = "scene.pov") -> RunningViewer:
        (self.folder / name).write_text(text)
        viewer = RunningViewer(self.folder, name, "--no-browser", "--quiet", *words)
        self.addCleanup(viewer.stop)
        return viewer

    def picture_of(self, command: str) -> Image.Image:
        """Pastes the command into a shell."""
        result = subprocess.run(["bash", "-c", command + " -o -"], cwd=self.folder, stdout=subprocess.PIPE, check=True)
        return Image.open(io.BytesIO(result.stdout))
