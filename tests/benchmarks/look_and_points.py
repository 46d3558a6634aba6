"""Times --ao beside the plain picture, and measures the memory of five million points. It needs NumPy.

It prints Markdown. The times are of whole processes.
"""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
SCENES = ["scenes/ase-export.pov", "scenes/molecule.pov", "scenes/csg.pov", "tests/benchmarks/scenes/crystal.pov"]
REPEATS = 5
POINTS = 5_000_000


def run(scene, *options):
    """Seconds and peak megabytes, at 1920x1080."""
    start = time.perf_counter()
    words = [ROOT / "build/wfrt", scene, "--quiet", "--width", "1920", "--height", "1080", "-o", "-", *options]
    _, status, usage = os.wait4(subprocess.Popen(words, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0, words
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def write_cloud(path):
    """Random points on a sphere, in random colours, so that hardly any two share a material."""
    properties = [f"float {name}" for name in "xyz"] + [f"uchar {name}" for name in ("red", "green", "blue")]
    header = [f"ply\nformat binary_little_endian 1.0\nelement vertex {POINTS}", *(f"property {p}" for p in properties)]
    rng = np.random.default_rng(1)
    part = np.zeros(POINTS // 100, [("place", "<f4", 3), ("colour", "u1", 3)])
    with path.open("wb") as file:
        file.write("\n".join([*header, "end_header\n"]).encode())
        for _ in range(100):
            places = rng.normal(size=(len(part), 3))
            part["place"] = places / np.linalg.norm(places, axis=1, keepdims=True)
            part["colour"] = rng.integers(256, size=(len(part), 3))
            file.write(part.tobytes())


print("| scene | plain s | `--ao` s | ratio |\n|---|---|---|---|")
for scene in SCENES:
    pairs = [(run(ROOT / scene)[0], run(ROOT / scene, "--ao")[0]) for _ in range(REPEATS)]
    plain, occluded = map(statistics.median, zip(*pairs, strict=True))
    print(f"| {Path(scene).stem} | {plain:.2f} | {occluded:.2f} | {occluded / plain:.1f} |", flush=True)

with tempfile.TemporaryDirectory() as folder:
    write_cloud(cloud := Path(folder, "cloud.ply"))
    print("\n{:,} points take {:.1f} s and {:.0f} MB.".format(POINTS, *run(cloud)))
