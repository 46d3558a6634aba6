"""Loading, the options of render, images and movies."""

import io
import os
import re
import signal
import subprocess
import sys
import threading
import urllib.error
import urllib.request
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

import wfrt

OBJECTS = """light_source { <4, 6, -5> rgb 1 }
sphere { 0, 1 pigment { rgb <1, 0.2, 0.1> } } box { <1, -1, 0>, <2, 0, 1> pigment { rgb <0.1, 0.4, 1> } }
"""
STILL = "#version 3.7; global_settings { assumed_gamma 1 } camera { location <0, 1, -5> look_at 0 }\n" + OBJECTS
SIZED = STILL.replace("look_at", "right x * image_width / image_height look_at")
LUA = """ball = gr.sphere("ball"); ball:set_material(gr.material({1, 0, 0}, {0, 0, 0}, 1))
gr.render(ball, "ball.png", 20, 10, {0, 0, 5}, {0, 0, -1}, {0, 1, 0}, 40, {0.5, 0.5, 0.5}, {})"""
OBJ = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


def load(text, name="scene.pov", **options):
    Path(name).write_text(text)
    return wfrt.load(Path(name), **options)


def rgb(image):
    return np.asarray(image)[..., :3]


@pytest.mark.parametrize("text, name", [(STILL, "a.pov"), (SIZED, "größe 1.POV"), (LUA, "a.lua"), (OBJ, "a.obj")])
def test_each_size_gives_the_commands_picture(command, text, name):
    scene = load(text, name)
    for width, height in [(48, 20), (20, 40)]:
        expected = command(name, "--width", str(width), "--height", str(height))
        assert len(np.unique(expected)) > 1
        np.testing.assert_array_equal(rgb(scene.render(width, height)), expected)


def test_the_default_size_is_the_commands():
    assert np.asarray(load(LUA, "a.lua").render()).shape == (10, 20, 4)
    assert np.asarray(load(STILL).render(height=2)).shape == (2, 800, 4)


@pytest.mark.parametrize(
    "options, words",
    [
        ({"ao": True, "floor": True, "background": "ivory"}, "--ao --floor --background ivory"),
        ({"outline": True, "background": (0.2, 0.4, 0.6)}, "--outline --background #336699"),
        ({"gi": True, "depth": 2, "shadows": "opaque"}, "--gi --depth 2 --shadows opaque"),
        ({"soft_shadows": "auto", "orbit": 40, "aa": 0.1}, "--soft-shadows auto --orbit 40 --aa 0.1"),
        ({"soft_shadows": 2, "samples": np.int64(2)}, "--soft-shadows 2 --samples 2"),
        ({"orbit": (30, 20), "zoom": 1.5, "pan": (0.1, -0.2)}, "--orbit 30,20 --zoom 1.5 --pan 0.1,-0.2"),
        ({"fit": True, "focus": "auto"}, "--fit --focus auto"),
        ({"aperture": 1, "focus": 3}, "--aperture 1 --focus 3"),
        ({"backend": "cuda-sim", "accel": "grid", "zoom": 2}, "--backend cuda-sim --accel grid --zoom 2"),
    ],
)
def test_keywords_mean_what_the_commands_options_mean(command, options, words):
    scene = load(STILL)
    picture = rgb(scene.render(32, 24, **options))
    np.testing.assert_array_equal(picture, command("scene.pov", "+W32", "+H24", *words.split()))
    assert (picture != rgb(scene.render(32, 24))).any()


@pytest.mark.parametrize("text, readings", [(STILL, 1), (SIZED, 2)])
def test_a_file_is_read_again_only_for_a_size_that_it_uses(capsys, text, readings):
    scene = load(text + '#debug "read;"')
    scene.render(8, 6)
    scene.render(8, 6, orbit=30)
    scene.render(6, 8)
    assert capsys.readouterr().err == "read;" * readings


def test_another_camera_builds_nothing():
    scene = wfrt.Scene().spheres(np.eye(3), 0.4)
    first = scene.render(16, 12)
    second = scene.camera((5, 5, 5)).render(20, 10, zoom=2, floor=True)
    assert first.stats["build_seconds"] > 0 and second.stats["build_seconds"] == 0
    assert scene.spheres((0, 0, 0)).render(16, 12).stats["build_seconds"] > 0


def test_declare_clock_and_library_paths(capsys):
    Path("parts").mkdir()
    Path("parts/sum.inc").write_text("#debug str(N + V.y + E + clock, 0, 1)")
    load(
        STILL + '#include "sum.inc"', declare={"N": 1, "V": (0, 20, 0), "E": "3*100"}, clock=0.5, library_paths="parts"
    )
    assert capsys.readouterr().err == "321.5"


def test_errors_have_their_file_and_line():
    with pytest.raises(wfrt.Error, match="scene.pov:2:13: error:") as caught:
        load("\nsphere { 0, R }")
    assert (caught.value.file, caught.value.line) == (os.path.abspath("scene.pov"), 2)
    with pytest.raises(wfrt.Error, match="missing.pov"):
        wfrt.load("missing.pov")
    late = load(SIZED + "sphere { 0, R }")
    for _ in range(2):
        with pytest.raises(wfrt.Error, match="scene.pov:4:13: error:"):
            late.render(4, 3)


def test_warnings_blame_the_caller():
    with pytest.warns(wfrt.SceneWarning, match="scene.pov:4.*mind the gap") as caught:
        load(STILL + '#warning "mind the gap"')
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    "options",
    [
        {"width": 0},
        {"height": 2.5},
        {"zoom": 0},
        {"orbit": (1, 2, 3)},
        {"pan": (0, np.nan)},
        {"samples": 65},
        {"threads": 10**30},
        {"background": "reddish"},
        {"focus": "near"},
        {"shadows": "none"},
        {"ao": "off"},
        {"backend": "gpu"},
    ],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))}: "):
        load(STILL).render(**options)


def test_an_unknown_option_lists_the_known_ones():
    with pytest.raises(TypeError, match="'orbits'.* orbit, "):
        load(STILL).render(orbits=1)


def test_an_image_is_the_same_as_an_array_a_file_and_in_a_notebook():
    image = load(STILL).render(16, 12, background="none", samples=2)
    pixels = np.asarray(image)
    assert (pixels.shape, pixels.dtype, pixels[0, 0, 3], pixels[6, 8, 3]) == ((12, 16, 4), np.uint8, 0, 255)
    image.save(Path("é 1.PNG"))
    np.testing.assert_array_equal(PIL.Image.open("é 1.PNG"), pixels)
    np.testing.assert_array_equal(PIL.Image.open(io.BytesIO(image._repr_png_())), pixels)
    with pytest.raises(wfrt.Error, match="nowhere"):
        image.save("nowhere/image.png")
    with pytest.raises(ValueError, match="extension"):
        image.save("image.doc")


def test_linear_floats_are_unclipped_and_undo_the_scenes_gamma():
    scene = load("global_settings { assumed_gamma 2 } background { rgb <3, 0.5, 0> } sphere { -9 * z, 1 }")
    light = scene.render(2, 2).linear()
    assert light.dtype == np.float32
    np.testing.assert_allclose(light[0, 0], [9, 0.25, 0, 1], atol=1e-5)


def test_progress_rises_to_one_or_draws_a_bar(capsys):
    shares = []
    list(load(STILL).turntable(4, 8, 6, progress=shares.append))
    assert shares == sorted(shares) and {0.25, 0.5, 0.75, 1} <= set(shares)
    assert capsys.readouterr().err == ""
    load(STILL).render(8, 6, progress=True)
    assert re.search(r"\[#{30}\] 100%.*\r +\r$", capsys.readouterr().err)


def test_ctrl_c_stops_a_render_while_python_runs_on():
    scene = load(STILL)
    with pytest.raises(KeyboardInterrupt):
        # It would take hours. `progress` runs only because the render does not hold the GIL.
        scene.render(2000, 2000, samples=64, gi=True, progress=lambda share: signal.raise_signal(signal.SIGINT))
    assert rgb(scene.render(8, 6)).any()


@pytest.mark.parametrize("text, name", [("#while (1) #end", "a.pov"), ("while true do end", "a.lua")])
def test_ctrl_c_stops_an_endless_scene(text, name):
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        load(text, name).render(4, 3)
    for thread in threading.enumerate():
        if thread.name == "wfrt":
            thread.join()


def gif_frames(path):
    with PIL.Image.open(path) as movie:
        return [np.asarray(movie.seek(frame) or movie.convert("RGB"), int) for frame in range(movie.n_frames)]


def test_a_movie_takes_images_and_arrays_from_any_iterable():
    images = list(load(STILL).turntable(3, 32, 24))
    wfrt.save_movie("turn.gif", iter([images[0], np.asarray(images[1]), rgb(images[2]) / 255]), fps=10)
    frames = gif_frames("turn.gif")
    assert len(frames) == 3 and np.abs(frames[0] - frames[1]).mean() > 2
    for frame, image in zip(frames, images, strict=True):
        assert np.abs(frame - rgb(image)).mean() < 1


@pytest.mark.parametrize(
    "frames, error",
    [([], ValueError), ([np.zeros((4, 4))], ValueError), ([np.zeros((4, 4, 3)), np.zeros((6, 4, 3))], ValueError)],
)
def test_a_movie_that_fails_leaves_the_old_file(frames, error):
    Path("old.mp4").write_text("old")
    with pytest.raises(error, match="^images"):
        wfrt.save_movie("old.mp4", frames)
    assert os.listdir() == ["old.mp4"] and Path("old.mp4").read_text() == "old"


@pytest.mark.parametrize("make", [lambda: load(STILL), lambda: wfrt.Scene().spheres(np.eye(3))])
def test_the_live_view_serves_until_it_is_closed(make):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with make().view(block=False, browser=False, zoom=2) as view:
        assert b"<canvas" in direct.open(view.url).read()
    with pytest.raises(urllib.error.URLError):
        direct.open(view.url)


def test_link_makes_and_removes_only_its_own_link():
    Path("wfrt").write_text("import sys, wfrt_command; sys.exit(wfrt_command.main())")

    def run(*words):
        return subprocess.run([sys.executable, *words], capture_output=True, text=True)

    assert run("wfrt", "--version").stdout == f"wfrt {wfrt.__version__}\n"
    for _ in range(2):
        assert run("wfrt", "link").returncode == 0
    assert "standing in for POV-Ray" in subprocess.run(["./povray", "--version"], capture_output=True, text=True).stderr
    assert run("wfrt", "link", "--remove").returncode == 0 and not os.path.lexists("povray")
    Path("povray").write_text("the real one")
    for words in (["link"], ["link", "--remove"]):
        assert "left alone" in run("wfrt", *words).stderr
    assert Path("povray").read_text() == "the real one"


def test_an_ini_file_is_named_as_such():
    with pytest.raises(wfrt.Error, match="only the wfrt command reads INI files"):
        load("Width=8", "a.ini")
