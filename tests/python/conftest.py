import subprocess

import numpy as np
import pytest

import wfrt
import wfrt_command


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def row():
    """A scene whose camera looks along y at five pixels, with their rays at x = -2, -1, 0, 1 and 2."""
    angle = np.degrees(2 * np.arctan(2.5 / 10))
    return wfrt.Scene().camera((0, -10, 0), angle=angle, orthographic=True)


@pytest.fixture
def command():
    """The picture that the wfrt command makes of these arguments, as RGB."""

    def run(*words):
        result = subprocess.run([wfrt_command.PROGRAM, *words, "+FP", "-o", "-"], capture_output=True, check=True)
        width, height = map(int, result.stdout.split(maxsplit=3)[1:3])
        return np.frombuffer(result.stdout[-3 * width * height :], np.uint8).reshape(height, width, 3)

    return run
