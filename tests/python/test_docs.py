"""Runs the examples of docs/python.md and of the README."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest

import wfrt

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = [
    pytest.param(code, id=f"{page} {number}")
    for page in ("README.md", "docs/python.md")
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL), 1)
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_example_draws_something(code, monkeypatch):
    shutil.copytree(ROOT / "scenes", "scenes")
    images = []
    render = wfrt._renderable.Renderable._render

    def render_small(scene, size, *rest):
        images.append(render(scene, ((size[0] or 800) // 10, (size[1] or 600) // 10), *rest))
        return images[-1]

    monkeypatch.setattr(wfrt._renderable.Renderable, "_render", render_small)
    exec(code, {"np": np, "wfrt": wfrt})
    assert images
    for image in images:
        assert len(np.unique(np.asarray(image).reshape(-1, 4), axis=0)) > 30
