"""Pictures of every feature and every kernel variant, which must be those of the simulator."""

import re
from dataclasses import dataclass, field

from renders import OWN_SCENES, ROOT, Build, Launch, Picture, RenderFailed

# CUDA's sin, pow and the like round otherwise than the C library's, which can move a ray across an edge.
MOST_DIFFERENCE = 65535 // 255
MOST_SHARE_OFF = 0.005

# Of the sheets in tests/pictures/, the first needs a declaration.
# The others take long, and one-feature.pov has their stages.
SPECIAL_SHEETS = {"cameras", "focal-blur", "radiosity"}


@dataclass
class Comparison:
    failure: str = ""
    identical: bool = False
    launches: list[Launch] = field(default_factory=list)


def one_feature(case: int, options: str = "") -> Picture:
    return Picture(OWN_SCENES / "one-feature.pov", f"Declare=Case={case} {options}")


def own_pictures() -> list[Picture]:
    cases = re.findall(r"#case \((\d+)\)", (OWN_SCENES / "one-feature.pov").read_text())
    sheets = ROOT / "tests/pictures/scenes"
    options = [
        "+A0.1",
        "+A0.1 +AM2 +R3",
        "--samples 2",
        "+UA",
        "+Q3",
        "--accel grid",
        "--accel none",
        "--queue-size 64",
    ]
    return [
        *(one_feature(int(case)) for case in cases),
        *(one_feature(1, option) for option in options),
        one_feature(72, "--samples 2"),
        one_feature(5, "--shadows darkest"),
        one_feature(0, "--ao --outline"),
        one_feature(5, "--ao --outline"),
        Picture(ROOT / "scenes/molecule.pov", "--floor --fit --background #fff", size=(12, 9)),
        Picture(OWN_SCENES / "lights16.pov", size=(48, 27), environment={"WFRT_PTX_DISPLAY_CARD": "1"}),
        Picture(OWN_SCENES / "lean-mesh.pov", "Declare=Steps=60"),
        *(Picture(scene, size=(32, 24)) for scene in sorted(sheets.glob("*.pov")) if scene.stem not in SPECIAL_SHEETS),
        *(Picture(sheets / "cameras.pov", f"Declare=Projection={projection}") for projection in range(8)),
        *(Picture(ROOT / "scenes" / name) for name in ("cpe473.pov", "hierarchy.lua", "image-maps.pov", "text.pov")),
    ]


def compare(build: Build, picture: Picture) -> Comparison:
    try:
        wanted, got = build.simulate(picture), build.interpret(picture)
    except RenderFailed as error:
        return Comparison(f"{picture}: {error}")
    off = sum(abs(a - b) > MOST_DIFFERENCE for a, b in zip(wanted.values, got.values, strict=True))
    failure = ""
    if not wanted.values:
        failure = f"{picture}: the picture cannot be read"
    elif off > MOST_SHARE_OFF * len(wanted.values):
        failure = f"{picture}: {off} of {len(wanted.values)} values differ from cuda-sim's"
    return Comparison(failure, wanted.values == got.values, got.launches)


def compare_all(build: Build, pictures: list[Picture]) -> tuple[list[str], list[Launch]]:
    results = build.map(lambda picture: compare(build, picture), pictures)
    failures = [result.failure for result in results if result.failure]
    identical = sum(result.identical for result in results)
    close = len(results) - identical - len(failures)
    print(f"{len(results)} pictures: {identical} have cuda-sim's bytes, {close} are close, and {len(failures)} fail.")
    return failures, [launch for result in results for launch in result.launches]


def check(build: Build) -> list[str]:
    failures, launches = compare_all(build, own_pictures())
    # Every stage of a variant is loaded along with it, but only the PTX tells of a variant that is never chosen.
    features = re.compile(r"\.entry _ZN4wfrt7kernels\w+?ILj(\d+)E")
    variants = {
        int(found[1]) for path in build.folder.glob("ptx/*.ptx") if (found := features.search(path.read_text()))
    }
    stages = {launch.stage for launch in launches}
    idle_variants = variants - {launch.features for launch in launches}
    idle_stages = stages - {launch.stage for launch in launches if launch.works()}
    print(f"They ran {len(variants - idle_variants)} variants and {len(stages - idle_stages)} stages.")
    failures += [f"No picture runs the variant with the features {bits:#x}." for bits in sorted(idle_variants)]
    return failures + [f"No picture runs {stage}: add a case to one-feature.pov." for stage in sorted(idle_stages)]
