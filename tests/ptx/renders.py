"""Renders in the PTX interpreter and in the simulator."""

import array
import csv
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parent.parent.parent
OWN_SCENES = ROOT / "tests/ptx/scenes"
STAGE_KERNEL = re.compile(r"wfrt::kernels::(?P<kind>\w+)<(?P<features>\d+)u, (?P<stage>.*?) ?>\(")

Item = TypeVar("Item")
Result = TypeVar("Result")


class RenderFailed(Exception):
    pass


@dataclass
class Picture:
    scene: Path
    options: str = ""
    size: tuple[int, int] = (24, 16)
    environment: dict[str, str] = field(default_factory=dict)  # for the interpreter

    def __str__(self) -> str:
        return " ".join([os.path.relpath(self.scene), *self.options.split(), *self.environment])


@dataclass
class Launch:
    """Of a stage's kernel."""

    symbol: str
    kind: str
    features: int
    stage: str
    counts: dict[str, int]

    def works(self) -> bool:
        """If not, the launch only loads its kernel."""
        return self.counts["global_accesses"] > 0


@dataclass
class Render:
    values: list[int]  # of 16 bits, three for each pixel
    rays: int  # that Intersect traced
    launches: list[Launch]


def read_launches(path: Path) -> list[Launch]:
    launches = []
    for row in csv.DictReader(path.read_text().splitlines(), delimiter="\t"):
        symbol, kernel = row.pop("symbol"), STAGE_KERNEL.search(row.pop("name"))
        counts = {name: int(count) for name, count in row.items()}
        if kernel:
            stage = re.sub(r"\w+::", "", kernel["stage"])
            launches.append(Launch(symbol, kernel["kind"], int(kernel["features"]), stage, counts))
    return launches


def read_ppm(path: Path) -> list[int]:
    values = array.array("H", path.read_bytes().partition(b"65535\n")[2])
    if sys.byteorder == "little":
        values.byteswap()
    return values.tolist()


@dataclass
class Build:
    folder: Path
    jobs: int

    def interpret(self, picture: Picture) -> Render:
        return self._render("wfrt-ptx", "cuda", picture)

    def simulate(self, picture: Picture) -> Render:
        return self._render("wfrt", "cuda-sim", picture)

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        with ThreadPoolExecutor(self.jobs) as pool:
            return list(pool.map(work, items))

    def _render(self, program: str, backend: str, picture: Picture) -> Render:
        with tempfile.TemporaryDirectory() as folder:
            output, stats, counts = (Path(folder, name) for name in ("picture.ppm", "stats.json", "counts.tsv"))
            width, height = picture.size
            command = [str(self.folder / program), str(picture.scene), f"+W{width}", f"+H{height}", "+FP16"]
            command += [*picture.options.split(), "--backend", backend, "--quiet", "-o", str(output)]
            environment = os.environ | picture.environment | {"WFRT_PTX_COUNTS": str(counts)}
            done = subprocess.run([*command, "--stats", str(stats)], env=environment, capture_output=True, text=True)
            if done.returncode != 0:
                raise RenderFailed(f"{program} ended with status {done.returncode}: {done.stderr.strip()}")
            items = {stage["name"]: stage["items"] for stage in json.loads(stats.read_text())["stages"]}
            return Render(read_ppm(output), items["intersect"], read_launches(counts) if backend == "cuda" else [])
