#!/usr/bin/python3
"""Times how soon `wfrt view` answers a drag in headless Chromium: from each move of the mouse to the first frame that
is painted with a picture which shows it. It fails unless 95% of the moves are answered within 100 ms.

Its arguments go to `wfrt view`. Without any it takes the knot of 70,720 triangles.
"""

import math
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from chromium import Chromium
from running_viewer import WFRT, RunningViewer

WINDOW = (1440, 900)
DRAGS, MOVES = 10, 40
LIMIT = 100  # milliseconds

# A picture shows all the moves that came before it was asked for.
PROBE = """
let unasked = [], asked = [];
Object.assign(window, {answers: [], heights: []});
let first = false;
addEventListener("pointerdown", () => first = true, true);
addEventListener("pointermove", (event) => {
  if (event.buttons) unasked.push({time: event.timeStamp, first});
  first = false;
}, true);
const ownFetch = fetch;
window.fetch = (url, options) => {
  if (url.startsWith("coarse")) asked.push(...unasked.splice(0));
  return ownFetch(url, options);
};
const ownDraw = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (image, ...place) {
  ownDraw.call(this, image, ...place);
  const shown = asked.splice(0);
  if (shown.length > 0) heights.push(image.height);
  const painted = () => answers.push(...shown.map(({time, first}) => [performance.now() - time, first]));
  requestAnimationFrame(() => setTimeout(painted));
};
"""


def drag(page: Chromium) -> None:
    """Half a circle, with a move every sixtieth of a second."""

    def mouse(kind: str, step: int) -> None:
        angle = math.pi * step / MOVES
        place = {"x": 570 - 200 * math.cos(angle), "y": 400 + 80 * math.sin(angle)}
        page.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": kind, "button": "left", "buttons": 1, **place})

    mouse("mousePressed", 0)
    start = time.monotonic()
    for step in range(1, MOVES + 1):
        mouse("mouseMoved", step)
        time.sleep(max(start + step / 60 - time.monotonic(), 0))
    mouse("mouseReleased", MOVES)


def main() -> int:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        words = sys.argv[1:]
        if not words:
            subprocess.run([WFRT, "bench", "--save-scenes", folder], check=True)
            words = [str(folder / "knot_triangles.pov")]
        viewer = RunningViewer(Path.cwd(), *words, "--no-browser", "--quiet")
        stack.callback(viewer.stop)
        page = Chromium(folder, WINDOW)
        stack.callback(page.driver.quit)
        page.driver.get(viewer.address)
        width, height = page.picture_at_rest().size
        page.driver.execute_script(PROBE)
        for number in range(DRAGS):
            drag(page)
            time.sleep(0.1 + 0.03 * number)  # so the next drag meets each phase of refining
        page.wait_for_rest()
        answers, heights = page.driver.execute_script("return [answers, heights]")

    print(f"{width} x {height} pixels at rest, and a median of {statistics.median(heights):.0f} rows while moving\n")
    print("| moves | count | median ms | 95% within | worst |\n|---|---|---|---|---|")
    rows = {"first of a drag": sorted(ms for ms, first in answers if first), "all": sorted(ms for ms, _ in answers)}
    for name, times in rows.items():
        most = times[math.ceil(0.95 * len(times)) - 1]
        print(f"| {name} | {len(times)} | {statistics.median(times):.0f} | {most:.0f} | {times[-1]:.0f} |")
    return 0 if most <= LIMIT else 1


if __name__ == "__main__":
    sys.exit(main())
