"""Times a million spheres with a colour each, from NumPy arrays to a 1920x1080 array, as a whole Python process.

It prints a Markdown table of medians. Run it with a Python that has wfrt, as docs/performance.md shows.
"""

import json
import statistics
import subprocess
import sys
import time

REPEATS = 3
CASES = {"the default look": {}, "`ao=False, aa=False`": {"ao": False, "aa": False}}
PROGRAM = """
import json, resource, sys
import numpy as np, wfrt

rng = np.random.default_rng(1)
centers, rgb = rng.random((1_000_000, 3)), rng.random((1_000_000, 3))
image = wfrt.Scene().spheres(centers, 0.003, colors=rgb).render(1920, 1080, **json.loads(sys.argv[1]))
assert np.asarray(image).shape == (1080, 1920, 4)
print(image.stats["build_seconds"], image.stats["trace_seconds"], resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def measure(options):
    start = time.perf_counter()
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM, json.dumps(options)])
    whole = time.perf_counter() - start
    build, trace, kibibytes = map(float, printed.split())
    return whole, build, trace, whole / (build + trace), kibibytes * 1024 / 1e6


print("| options | whole s | build s | trace s | whole over build and trace | peak MB |\n|---|---|---|---|---|---|")
for name, options in CASES.items():
    medians = map(statistics.median, zip(*(measure(options) for _ in range(REPEATS)), strict=True))
    print("| {} | {:.2f} | {:.2f} | {:.2f} | {:.2f} | {:.0f} |".format(name, *medians), flush=True)
