"""Counts of what the kernels do for a 1920x1080 picture. They are counts of PTX instructions and bytes, not timings."""

import re
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from renders import OWN_SCENES, ROOT, Build, Launch, Picture

# Bands of a full-size picture, so that a warp's rays are as coherent as they are there.
WIDTH, HEIGHT = 1920, 1080
BANDS = [f"+SR{top + 1} +ER{top + 4}" for top in (200, 440, 640, 880)]


@dataclass
class Work:
    rays: int
    launches: list[Launch]
    stacks: dict[str, int]  # by symbol

    def total(self, count: str) -> int:
        return sum(launch.counts[count] for launch in self.launches)


def stack_bytes(work: Work) -> float:
    """The driver reserves the largest stack of any kernel that is loaded."""
    return max(work.stacks[launch.symbol] for launch in work.launches)


def fp64_instructions_for_32_rays(work: Work) -> float:
    return 32 * work.total("fp64_instructions") / work.rays


def instructions_for_32_rays(work: Work) -> float:
    return 32 * work.total("instructions") / work.rays


def queue_bytes_a_ray(work: Work) -> float:
    return work.total("queue_bytes") / work.rays


def local_bytes_a_ray(work: Work) -> float:
    return work.total("local_bytes") / work.rays


def launches_a_wave(work: Work) -> float:
    stages = [launch.stage for launch in work.launches if launch.works()]
    return len(stages) / stages.count("Intersect")


def active_lanes(work: Work) -> float:
    return work.total("lane_instructions") / work.total("instructions")


def active_lanes_in_shadow_kernels(work: Work) -> float:
    return active_lanes(replace(work, launches=[launch for launch in work.launches if launch.kind == "shadow"]))


def active_lanes_in_shade(work: Work) -> float:
    return active_lanes(replace(work, launches=[launch for launch in work.launches if launch.stage == "Shade"]))


def instructions_of_longest_warp(work: Work) -> float:
    return max(launch.counts["longest_warp"] for launch in work.launches)


@dataclass
class Figure:
    count: Callable[[Work], float]
    scene: str
    goal: float

    def is_met_by(self, value: float) -> bool:
        is_least = self.count in (active_lanes_in_shadow_kernels, active_lanes_in_shade)
        return value >= self.goal if is_least else value <= self.goal


FIGURES = [
    *(Figure(stack_bytes, scene, 2560) for scene in ("hello", "csg", "glass", "soft-shadows", "patterns")),
    Figure(fp64_instructions_for_32_rays, "csg", 1500),
    Figure(queue_bytes_a_ray, "lights16", 700),
    Figure(queue_bytes_a_ray, "lean-mesh", 300),
    Figure(launches_a_wave, "lights16", 8),
    Figure(active_lanes_in_shadow_kernels, "hello", 24),
    Figure(active_lanes_in_shadow_kernels, "glass", 24),
    Figure(active_lanes_in_shade, "mixed-textures", 24),
    Figure(local_bytes_a_ray, "isosurface", 10_000),
    Figure(instructions_of_longest_warp, "isosurface", 2_000_000),
]


def linked_stacks(build: Build) -> dict[str, int]:
    """Each kernel's stack with all that it can call, as the device linker gives it."""
    compiler = re.findall(r"^CUDAToolkit_NVCC_EXECUTABLE:\w+=(.*)", (build.folder / "CMakeCache.txt").read_text(), re.M)
    stacks: dict[str, int] = {}
    with tempfile.TemporaryDirectory() as folder:
        for cubin in sorted(build.folder.glob("ptx/*_kernels.*sm_*.cubin"), key=lambda path: path.stat().st_mtime):
            architecture = cubin.suffixes[-2][1:]
            command = [str(Path(compiler[0]).with_name("nvlink")), "-v", f"--arch={architecture}", str(cubin)]
            report = subprocess.run([*command, "-o", f"{folder}/linked.cubin"], capture_output=True, text=True).stderr
            stacks |= {symbol: int(size) for symbol, size in re.findall(r"for '(\w+)'.*\n.* (\d+) stack", report)}
    return stacks


def work_of(build: Build, picture: Picture, stacks: dict[str, int]) -> Work:
    bands = [replace(picture, size=(WIDTH, HEIGHT), options=rows) for rows in BANDS]
    renders = build.map(build.interpret, bands)
    return Work(sum(render.rays for render in renders), [one for render in renders for one in render.launches], stacks)


def print_stages(work: Work) -> None:
    columns = [instructions_for_32_rays, fp64_instructions_for_32_rays, active_lanes, queue_bytes_a_ray]
    columns += [local_bytes_a_ray, stack_bytes, instructions_of_longest_warp]
    print(f"{'stage':<24}", *(column.__name__.replace("_", " ") for column in columns), sep="  ")
    for stage in [*dict.fromkeys(launch.stage for launch in work.launches if launch.works()), "all"]:
        part = replace(work, launches=[launch for launch in work.launches if stage in (launch.stage, "all")])
        print(f"{stage:<24}", *(f"{column(part):{len(column.__name__)},.0f}" for column in columns), sep="  ")


def check(build: Build, pictures: list[Picture]) -> list[str]:
    """With pictures, it only prints their stages' counts."""
    stacks = linked_stacks(build)
    for picture in pictures:
        print(picture)
        print_stages(work_of(build, picture, stacks))
    if pictures:
        return []

    works: dict[str, Work] = {}
    failures = []
    print(f"{'count':<32}{'scene':<16}{'now':>12}{'goal':>11}")
    for figure in FIGURES:
        if figure.scene not in works:
            paths = (folder / f"{figure.scene}.pov" for folder in (OWN_SCENES, ROOT / "scenes"))
            works[figure.scene] = work_of(build, Picture(next(path for path in paths if path.exists())), stacks)
        name, value = figure.count.__name__.replace("_", " "), figure.count(works[figure.scene])
        verdict = "met" if figure.is_met_by(value) else "MISSED"
        print(f"{name:<32}{figure.scene:<16}{value:>12,.1f}{figure.goal:>11,}  {verdict}", flush=True)
        if not figure.is_met_by(value):
            failures.append(f"{figure.scene}: the {name} have passed their bound of {figure.goal:,}.")
    return failures
