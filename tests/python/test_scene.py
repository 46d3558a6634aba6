"""Scenes from arrays."""

import re

import numpy as np
import pytest

import wfrt

# It shows its colour as it is. The studio's ambient light is 2.4.
FLAT = wfrt.Material(ambient=1 / 2.4, diffuse=0, specular=0)
PLACES = np.array([[x, 0, 0] for x in (-2, -1, 0, 1, 2)])
WHITE, RED, GREEN, BLUE = [255, 255, 255], [255, 0, 0], [0, 255, 0], [0, 0, 255]
SQUARE = [[-2.5, 0, -1], [2.5, 0, -1], [2.5, 0, 1], [-2.5, 0, 1]]


def five(scene, **options):
    return scene.render(5, 1, ao=False, aa=False, **options)


def colours(scene, **options):
    return np.asarray(five(scene, **options))[0, :, :3].tolist()


@pytest.mark.parametrize(
    "given",
    [
        ["red", "#0f0", "Gray", "#336699", "red"],
        np.array([RED, GREEN, [128] * 3, [51, 102, 153], RED], np.uint8),
        [RED, GREEN, [128] * 3, [51, 102, 153], RED],
        [[1, 0, 0, 1], [0, 1, 0, 1], [0.502, 0.502, 0.502, 1], [0.2, 0.4, 0.6, 1], [1, 0, 0, 1]],
    ],
)
def test_colours_come_out_as_they_went_in(row, given):
    assert colours(row.spheres(PLACES, 0.4, given, material=FLAT)) == [RED, GREEN, [128] * 3, [51, 102, 153], RED]


def test_small_integers_are_matplotlibs_colours(row):
    assert colours(row.spheres((0, 0, 0), 0.4, (1, 0, 0), material=FLAT)) == [WHITE, WHITE, RED, WHITE, WHITE]


@pytest.mark.parametrize("dtype", ["i1", "i8", "f2", "f4", ">f8", "g", object])
def test_any_dtype_and_order(row, dtype):
    centers = np.asfortranarray(PLACES.astype(dtype))[::-2]
    assert colours(row.spheres(centers, [0.4, 0, 0.3], [RED, GREEN, BLUE], material=FLAT)) == [BLUE, *[WHITE] * 3, RED]


def test_arrays_are_copied(row):
    centers = np.array([[1.0, 0, 0]])
    row.spheres(centers, 0.4, "red", material=FLAT)
    centers[0, 0] = -1
    assert colours(row) == [WHITE, WHITE, WHITE, RED, WHITE]


def test_cylinders_share_a_start_and_skip_those_of_no_length(row):
    row.cylinders((0, 0, 0), [[0, 0, 0], [-1.4, 0, 0], [2.4, 0, 0]], [0.1, 0.2, 0.3], [GREEN, RED, BLUE], material=FLAT)
    assert [colours(row)[x] for x in (0, 1, 3, 4)] == [WHITE, RED, BLUE, BLUE]


def test_vertex_colours_blend_in_linear_light(row):
    row.mesh(SQUARE, [[0, 1, 2, 3]], [RED, BLUE, BLUE, RED], material=FLAT)
    shares = np.array([0.1, 0.3, 0.5, 0.7, 0.9])
    np.testing.assert_allclose(five(row).linear()[0, :, :3], np.c_[1 - shares, 0 * shares, shares], atol=1e-5)


def test_face_colours(row):
    row.mesh(SQUARE, [[0, 1, 2], [0, 2, 3]], face_colors=["red", "blue"], material=FLAT)
    assert [colours(row)[x] for x in (0, 1, 3, 4)] == [BLUE, BLUE, RED, RED]


def test_smooth_shading_turns_the_normal_across_a_face(row):
    roof = [[x, abs(x), z] for x in (-3, 0, 3) for z in (-1, 1)]
    row.mesh(roof, [[0, 2, 3], [0, 3, 1], [2, 4, 5], [2, 5, 3]], "white", smooth=True, material="matte")
    red = five(row.light((0, -1e6, 0))).linear()[0, :, 0]
    assert red[0] < red[1] < red[2] > red[3] > red[4]


def test_a_mesh_far_from_zero_keeps_its_shape():
    far = np.array([3e7, -5e8, 1e7])
    scene = wfrt.Scene().mesh(far + SQUARE, [[0, 1, 2, 3]], "red")
    near = wfrt.Scene().mesh(SQUARE, [[0, 1, 2, 3]], "red")
    assert np.abs(np.asarray(scene.render(32, 24), int) - near.render(32, 24)).mean() < 0.5


def test_opacity_and_alpha_multiply(row):
    row.spheres(PLACES[:2], 0.4, [[0, 0, 0, 1], [0, 0, 0, 0.5]], material=FLAT, opacity=0.5)
    row.spheres(PLACES[2:], 0.4, "black", material=FLAT, opacity=[0, 0.1, 1])
    passing = np.array([0.5, 0.75, 1, 0.9, 0])
    np.testing.assert_allclose(five(row).linear()[0, :, 0], passing**2, atol=1e-5)  # a sphere has two surfaces


def test_metal_tints_what_it_mirrors_and_glass_what_passes(row):
    row.spheres(
        PLACES[0], 0.4, "red", material=wfrt.Material(ambient=0, diffuse=0, specular=0, reflection=1, metallic=1)
    )
    row.box((1.5, 0, -1), (2.5, 1, 1), "lime", material="glass")
    light = five(row).linear()[0]
    assert light[0, 0] > 0.95 and light[0, 1] < 0.05
    assert light[4, 1] > 0.85
    assert light[4, 0] == pytest.approx(0.04, abs=0.01)  # Fresnel's ((1.5 - 1) / (1.5 + 1))^2 of the white sky


def test_a_volume_follows_beer_lambert_along_its_first_axis(row):
    values = np.linspace(10, 30, 3)[:, None, None] * np.ones((3, 4, 2))
    row.volume(values, origin=(-2.5, 0, -1), spacing=(2.5, 1, 2), colors="red", density=2)
    depth = np.array([0.1, 0.3, 0.5, 0.7, 0.9]) * 2 / 5 * 3  # the longest side is 5, and rays pass through 3
    np.testing.assert_allclose(five(row).linear()[0, :, 1], np.exp(-depth), atol=2e-3)
    np.testing.assert_allclose(five(row, background="black").linear()[0, :, 0], 1 - np.exp(-depth), atol=2e-3)


@pytest.mark.parametrize("up, right, above", [("z", 0, 2), ("y", 0, 1)])
def test_the_automatic_view_is_right_handed_and_holds_everything(up, right, above):
    towards_viewer = np.cross(np.eye(3)[right], np.eye(3)[above])
    scene = wfrt.Scene(up=up).spheres([np.eye(3)[right], np.eye(3)[above], towards_viewer], 0.2, [RED, GREEN, BLUE])
    pixels = np.asarray(scene.render(64, 48), int)[..., :3]
    (red_y, red_x), (green_y, green_x), (blue_y, blue_x) = (
        np.argwhere(2 * pixels[..., channel] > pixels.sum(axis=2) + 50).mean(axis=0) for channel in range(3)
    )
    assert blue_x < green_x < red_x and green_y < red_y < blue_y
    assert (pixels[[0, -1]] == 255).all() and (pixels[:, [0, -1]] == 255).all()


def test_a_light_replaces_the_automatic_ones(row):
    row.plane((0, 1, 0), "-y", material=wfrt.Material(ambient=0, diffuse=1, specular=0))
    row.light((0, -1, 0), "red", 0.5)
    cosines = 2 / np.hypot(2, PLACES[:, 0])
    np.testing.assert_allclose(five(row).linear()[0, :, :2], np.c_[0.5 * cosines, 0 * cosines], atol=1e-4)
    row.light((2, -1, 0), "blue", look_at=(2, 0, 0), angle=20, size=0.01)
    np.testing.assert_allclose(five(row).linear()[0, :, 2], [0, 0, 0, 0, 1], atol=1e-3)


def test_text_adds_objects_a_background_and_a_camera():
    scene = wfrt.Scene().spheres((-2, 0, 0), 0.4, "red", material=FLAT)
    scene.add('#include "colors.inc"\nsphere { x, 0.4 pigment { Green } finish { emission 1 } } background { Blue }')
    scene.add("camera { orthographic location -10 * z right 5 * x up y }")
    assert colours(scene) == [RED, BLUE, BLUE, GREEN, BLUE]


def test_an_error_in_text_has_the_line_within_that_text():
    scene = wfrt.Scene().add("// one\n// two").spheres(PLACES).light((1, 2, 3)).add("\n\nsphere { 0, R }")
    with pytest.raises(wfrt.Error, match="^<text 2>:3:13: error:") as caught:
        scene.render(4, 3)
    assert (caught.value.file, caught.value.line) == ("<text 2>", 3)


def test_an_empty_scene_warns():
    scene = wfrt.Scene().spheres([], [], []).mesh(np.empty((0, 3)), [])
    with pytest.warns(wfrt.SceneWarning, match="^the scene has no objects"):
        assert (np.asarray(scene.render(4, 3)) == 255).all()


def with_bad_row(value):
    array = np.ones((5, 3))
    array[3, 1] = value
    return array


@pytest.mark.parametrize(
    "call, start",
    [
        (lambda s: s.spheres(PLACES.T), "centers: expected the shape (N, 3), found the shape (3, 5)"),
        (lambda s: s.spheres(with_bad_row(np.nan)), "centers[3]: expected finite numbers"),
        (lambda s: s.spheres(with_bad_row(np.inf).astype("f2")), "centers[3]: "),
        (lambda s: s.spheres(np.ma.masked_equal(with_bad_row(7), 7)), "centers[3]: "),
        (lambda s: s.spheres(PLACES * 1j), "centers: expected real numbers"),
        (lambda s: s.spheres([[1, 2, 3], [4, 5]]), "centers: "),
        (lambda s: s.spheres(PLACES, [1, 1, -2, 1, 1]), "radii[2]: expected 0 to 1e+30, found -2"),
        (lambda s: s.spheres(PLACES, -1), "radii: "),
        (lambda s: s.spheres(PLACES, [1, 2]), "radii: expected one number or the shape (5,)"),
        (lambda s: s.spheres(PLACES, 1, with_bad_row(200)), "colors[3]: expected floats from 0 to 1 or integers"),
        (lambda s: s.spheres(PLACES, 1, ["red"] * 4 + ["reddish"]), "colors[4]: "),
        (lambda s: s.spheres(PLACES, 1, np.ones((4, 3))), "colors: expected a name, RGB or RGBA, or the shape (5, 3)"),
        (lambda s: s.spheres(PLACES, material="wood"), "material: expected 'plastic', 'matte', 'metal', 'glass'"),
        (lambda s: s.spheres(PLACES, opacity=2), "opacity: "),
        (lambda s: s.cylinders(PLACES, PLACES[:4]), "ends: expected the shape (5, 3)"),
        (lambda s: s.cylinders(PLACES, with_bad_row(np.nan)), "ends[3]: "),
        (lambda s: s.mesh(PLACES, [[0, 1, 2], [0, 1, 5]]), "faces[1]: expected indices from 0 to 4, found [0, 1, 5]"),
        (lambda s: s.mesh(PLACES, [[0, 1, -1]]), "faces[0]: "),
        (lambda s: s.mesh(PLACES, [[0, 1, 2], [0, 1, 2.5]]), "faces[1]: expected whole numbers"),
        (lambda s: s.mesh(PLACES, [[0, 1, 2]], normals=with_bad_row(np.nan)), "normals[3]: "),
        (lambda s: s.volume(np.ones((4, 4))), "values: "),
        (lambda s: s.volume(np.stack([with_bad_row(1), with_bad_row(np.nan)])), "values[1, 3, 1]: "),
        (lambda s: s.volume(np.ones((2, 2, 2)), spacing=(1, 0, 1)), "spacing[1]: "),
        (lambda s: s.volume(np.ones((2, 2, 2)), vmin=2, vmax=1), "vmax: "),
        (lambda s: s.plane((0, 0, 0), (0, 0, 0)), "normal: "),
        (lambda s: s.light((0, 0)), "position: "),
        (lambda s: s.camera((0, 0, 0)), "look_at: "),
        (lambda s: wfrt.Scene(up=(1, 1, 0)), "up: "),
        (lambda s: wfrt.Material(roughness=np.nan), "roughness: "),
    ],
)
def test_a_bad_argument_is_named_with_its_row_and_adds_nothing(row, call, start):
    row.spheres(PLACES[0], 0.4, "red", material=FLAT)
    with pytest.raises(ValueError, match="^" + re.escape(start)):
        call(row)
    assert colours(row) == [RED, *[WHITE] * 4]


@pytest.mark.parametrize("unit", [1e-11, 1e-4, 1e6, 1e15])
@pytest.mark.parametrize("staged", [False, True])
def test_the_picture_is_the_same_in_any_unit(unit, staged):
    def picture(unit):
        def at(*point):
            return np.array(point) * unit

        scene = wfrt.Scene().spheres(PLACES * unit, 0.4 * unit, "red").mesh(np.array(SQUARE) * unit, [[0, 1, 2, 3]])
        scene.cylinders(at(0, -1, 0), at(0, -1, 2), 0.2 * unit, "green").box(at(1, -2, 0), at(2, -1, 1), "gold")
        scene.volume(np.arange(8).reshape(2, 2, 2), at(-2, -2, 0), unit, density=2)
        if staged:
            scene.camera(at(0, -12, 4)).light(at(3, -9, 9), size=2 * unit).plane(at(0, 0, -1), "z")
        return np.asarray(scene.render(48, 36, floor=True)).astype(int)

    usual = picture(1)
    assert len(np.unique(usual)) > 100
    assert np.abs(picture(unit) - usual).mean() < 0.2


@pytest.mark.parametrize("far", [1e5, 1e12])
def test_a_far_object_out_of_sight_changes_nothing(far):
    scene = wfrt.Scene().spheres(PLACES, 0.6, "red").camera((0, -9, 0)).light((9, -1, 0))
    alone = np.asarray(scene.render(48, 16, ao=False))
    scene.spheres((0, 0, far), 1)
    assert len(np.unique(alone)) > 20
    np.testing.assert_array_equal(np.asarray(scene.render(48, 16, ao=False)), alone)
