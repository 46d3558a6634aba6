"""What scripts/check-wheel runs in a new environment, after `wfrt link`. Its argument is the README."""

import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import ase.build
import ase.io
import matplotlib.image
import numpy as np
import vapory

import wfrt


def red_share(path):
    pixels = matplotlib.image.imread(path)
    return np.mean(pixels[..., 0] > 1.5 * pixels[..., 2] + 0.05)


assert Path(wfrt.__file__).is_relative_to(sys.prefix)
assert "wfrt" in subprocess.run(["povray", "--version"], capture_output=True, text=True, check=True).stderr

exec(re.search(r"```python\n(.*?)```", Path(sys.argv[1]).read_text(), re.DOTALL)[1])
assert red_share("figure.png") > 0.01

ase.io.write("water.pov", ase.build.molecule("H2O"), rotation="90y", povray_settings={"canvas_width": 80}).render()
assert red_share("water.png") > 0.1
# The include files that ASE names.
wfrt.load("water.pov").render(80, 60, orbit=(30, 20)).save("turned.png")
assert red_share("turned.png") > 0.1

# The modules for TIFF and for the viewer.
matplotlib.image.imsave("red.tif", np.full((2, 2, 3), (1.0, 0, 0)), format="tiff")
scene = wfrt.Scene().add('sphere { 0, 1 pigment { image_map { tiff "red.tif" } } }')
scene.render(80, 60).save("mapped.png")
assert red_share("mapped.png") > 0.1
with scene.view(block=False, browser=False) as view:
    assert b"<canvas" in urllib.request.build_opener(urllib.request.ProxyHandler({})).open(view.url).read()

ball = vapory.Sphere([0, 0, 0], 1, vapory.Texture(vapory.Pigment("color", "Red")))
objects = [vapory.LightSource([2, 4, -3], "color", [1, 1, 1]), ball]
camera = vapory.Camera("location", [0, 0, -3], "look_at", [0, 0, 0])
vapory.Scene(camera, objects, included=["colors.inc"]).render("ball.png", width=80, height=60)
assert red_share("ball.png") > 0.1
