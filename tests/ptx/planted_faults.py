"""Shows that the check can fail: each fault is planted in a copy of the real PTX, and must be reported."""

import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from pictures import compare, one_feature
from renders import Build


@dataclass
class PlantedFault:
    report: str
    instruction: str
    replacement: str


FAULTS = [
    # Counters are added to without an atomic.
    PlantedFault(
        "race:",
        r"atom\S*\.add\.u64\s+(%\w+), (\[.*\]), (\S+);",
        r"{ .reg .b64 sum; ld.u64 \1, \2; add.s64 sum, \1, \3; st.u64 \2, sum; }",
    ),
    # The film's sums are sought a gibibyte too far on.
    PlantedFault("bad address:", r"(atom\S*\.add\.f64\s+%\w+, \[%\w+)[^]]*\]", r"\1+1073741824]"),
    # A shuffle names only the first lane.
    PlantedFault("bad warp mask:", r"(shfl\.sync\.idx\.b32.*), %\w+;", r"\1, 1;"),
    # Stores to the queues are left out.
    PlantedFault("never written", r"st(\.global)?\.f32\s.*;", ""),
    # Nothing but the picture shows this one.
    PlantedFault("values differ", r"sqrt\.rn\.f32", "abs.f32"),
]


def failure_of(build: Build, fault: PlantedFault) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for path in build.folder.glob("ptx/build_kernels*.ptx"):
            shutil.copy(path, folder)
        for path in build.folder.glob("ptx/lean_kernels*.ptx"):
            Path(folder, path.name).write_text(re.sub(fault.instruction, fault.replacement, path.read_text()))
        picture = one_feature(0)
        picture.environment["WFRT_PTX_FOLDER"] = folder
        report = compare(build, picture).failure
    return "" if fault.report in report else f"A planted fault should report '{fault.report}', but gave '{report}'."


def check(build: Build) -> list[str]:
    failures = [failure for failure in build.map(lambda fault: failure_of(build, fault), FAULTS) if failure]
    print(f"{len(FAULTS) - len(failures)} of {len(FAULTS)} planted faults were reported.")
    return failures
