"""The viewer's server, without a browser."""

import json
import os
import re
import subprocess
import unittest
from pathlib import Path

from running_viewer import BALLS, WFRT, Message, RunningViewer, ViewerTest, eventually, share_off

MOVED: Message = {"orbit": [-35.5, 20], "zoom": 1.3, "pan": [-0.1, 0.05]}
SLOW = ("--samples", "64"), (4000, 4000)  # it would take an hour


class Guards(ViewerTest):
    def test_every_request_needs_the_token(self) -> None:
        viewer, other = self.view(), self.view()
        self.assertRegex(viewer.root, r"^/[0-9a-f]{32}/$")
        for name in ("", "main.js", "status"):
            self.assertEqual(viewer.request(viewer.root + name).status, 200)
            for root in ("/", other.root, viewer.root[:-2] + "/", "/x" + viewer.root):
                self.assertEqual(viewer.request(root + name).status, 403, root + name)
        self.assertEqual(viewer.request(viewer.root, method="DELETE").status, 403)

    def test_the_host_header_must_be_local(self) -> None:
        viewer = self.view()
        for host in ("localhost", "localhost:1234", "127.0.0.1:80", "[::1]:8000"):
            self.assertEqual(viewer.request(viewer.root, host).status, 200, host)
        for host in ("", "other.test", "localhost.other.test", "127.0.0.1.other.test:80", "localhost:80@other.test"):
            self.assertEqual(viewer.request(viewer.root, host).status, 403, host)

    def test_it_listens_on_loopback_only(self) -> None:
        viewer = self.view()
        own = {os.readlink(link) for link in Path(f"/proc/{viewer.process.pid}/fd").iterdir() if link.exists()}
        rows = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()]
        listening = [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in own]
        self.assertEqual(listening, [f"0100007F:{viewer.port:04X}"])

    def test_no_request_names_a_file(self) -> None:
        viewer = self.view()
        for name in ("scene.pov", "../scene.pov", "%2e%2e/scene.pov", str(self.folder / "scene.pov")):
            self.assertEqual(viewer.request(viewer.root + name).status, 404, name)
        viewer.picture("file")
        self.assertEqual(os.listdir(self.folder), ["scene.pov"])

    def test_the_page_may_load_nothing_from_elsewhere(self) -> None:
        viewer = self.view()
        policy = viewer.request(viewer.root).headers["Content-Security-Policy"]
        self.assertIn("default-src 'none'", policy)
        self.assertEqual({source for rule in policy.split(";") for source in rule.split()[1:]}, {"'none'", "'self'"})

    def test_bad_questions_are_refused(self) -> None:
        viewer = self.view()
        view = viewer.status()["view"]
        for change, words in [
            ({"width": 65535, "height": 65535}, "beyond the limits"),
            ({"width": 0}, "width: expected a number"),
            ({"view": view | {"zoom": 0}}, "zoom: expected a number"),
            ({"view": view | {"background": "; ls"}}, "; ls"),
            ({"view": {}}, "not found"),
        ]:
            response = viewer.ask("file", **{"width": 8, "height": 8, "view": view} | change)
            self.assertEqual((response.status, response.headers.get_content_type()), (400, "text/plain"))
            self.assertIn(words, response.read().decode())

    def test_a_file_name_stays_text_in_the_command(self) -> None:
        for name in ("it's $(touch planted) é.pov", "a\n\x1b[2J\udcff'`touch planted`.pov"):
            picture, about = self.view(name=name).picture("final")
            self.assertTrue(about["command"].isprintable(), about["command"])
            self.assertEqual(share_off(picture, self.picture_of(about["command"])), 0)
        self.assertFalse((self.folder / "planted").exists())


class Pictures(ViewerTest):
    def test_screen_file_and_command_agree(self) -> None:
        look = {"ao": True, "floor": True, "outline": True, "soft_shadows": "auto", "background": "none", "gi": False}
        for backend in ("cpu", "cuda-sim"):
            viewer = self.view(BALLS, "--gi", "--zoom=3", "--width", "30", "--backend", backend)
            screen, about = viewer.picture("final", (90, 70), **MOVED, **look)
            self.assertEqual(share_off(screen, self.picture_of(about["command"])), 0)
            self.assertEqual(share_off(screen, viewer.picture("file", (90, 70), **MOVED, **look)[0]), 0)

    def test_a_scene_that_asks_for_the_size_is_read_for_it(self) -> None:
        viewer = self.view(BALLS.replace("1.5 * x", "x * image_width / image_height"))
        for size in ((200, 60), (60, 90)):
            screen, about = viewer.picture("final", size, aa=True)
            self.assertEqual(share_off(screen, self.picture_of(about["command"])), 0)

    def test_the_view_has_the_shape_of_the_camera_unless_a_size_is_given(self) -> None:
        self.assertAlmostEqual(self.view().status()["shape"], 1.5, places=5)
        self.assertEqual(self.view(BALLS, "+W100", "+H200").status()["shape"], 0.5)

    def test_the_camera_block_gives_the_same_picture(self) -> None:
        far_away = re.sub(r"} }$", "} translate 1e6 }", BALLS, flags=re.MULTILINE).replace("rgb 1", "1 translate 1e6")
        for scene, lens in [
            (BALLS, {"focus": 4, "aperture": 1}),
            (BALLS.replace("1.5 * x", "-1.5 * x"), {}),
            (BALLS.replace("camera {", "camera { orthographic angle 70"), {}),
            (BALLS.replace("camera {", "camera { orthographic angle 70").replace("3.7", "3.1"), {}),
            (BALLS.replace("camera {", "camera { fisheye angle 120"), {}),
            (far_away.replace("1.5 * x", "1.5 * x translate 1e6"), {}),
        ]:
            screen, about = self.view(scene).picture("final", (150, 100), **MOVED, **lens)
            command = f"'{WFRT}' scene.pov --quiet --width 150 --height 100"
            self.assertGreater(share_off(screen, self.picture_of(command), 2), 0.03)
            (self.folder / "scene.pov").write_text(scene + about["camera"])
            self.assertLess(share_off(screen, self.picture_of(command), 2), 0.001, about["camera"])

    def test_a_point_gives_its_distance_and_opens_the_lens(self) -> None:
        viewer = self.view()
        shot = {"width": 150, "height": 100, "view": viewer.status()["view"]}
        lens = json.load(viewer.ask("lens", **shot, x=0.5, y=0.5))
        self.assertAlmostEqual(lens["focus"], 4, places=3)
        self.assertGreater(lens["aperture"], 0)
        self.assertIsNone(json.load(viewer.ask("lens", **shot, x=0, y=0)))

    def test_a_move_cancels_the_work_in_hand(self) -> None:
        viewer = self.view(BALLS, *SLOW[0])
        slow = viewer.shot("final", SLOW[1])
        self.assertEqual(next(slow)["kind"], "about")
        coarse = {message["kind"]: message for message in viewer.shot("coarse", SLOW[1], **MOVED)}
        self.assertIn("done", coarse)
        self.assertLess(coarse["strip"]["of"], 400)
        self.assertNotIn("done", [message["kind"] for message in slow])

    def test_a_page_that_has_gone_holds_up_no_other(self) -> None:
        viewer = self.view(BALLS, *SLOW[0])
        next(viewer.shot("final", SLOW[1], page="gone"))
        self.assertEqual(list(viewer.shot("coarse"))[-1]["kind"], "done")


class Reloading(ViewerTest):
    def test_an_error_keeps_the_last_good_scene_until_the_next_save(self) -> None:
        included = self.folder / "colour.inc"
        included.write_text("background { rgb <0, 1, 0> }")
        viewer = self.view(BALLS + '#include "colour.inc"')
        viewer.status()
        included.write_text("\n\nbackground { oops }")
        self.assertIn("colour.inc:3:", viewer.status(lambda status: bool(status["error"]))["error"])
        self.assertEqual(viewer.picture("final")[0].getpixel((0, 0)), (0, 255, 0, 255))
        included.write_text("background { rgb <1, 1, 0> }")
        viewer.status(lambda status: not status["error"])
        self.assertEqual(viewer.picture("final")[0].getpixel((0, 0)), (255, 255, 0, 255))

    def test_a_missing_file_may_be_saved_later(self) -> None:
        viewer = self.view(BALLS + '#include "later.inc"')
        self.assertIn("later.inc", viewer.status()["error"])
        self.assertTrue(eventually(lambda: (self.folder / "later.inc").write_text(" ") and viewer.status()["revision"]))

    def test_a_save_ends_an_endless_loop(self) -> None:
        viewer = self.view("#while (1) #end")
        (self.folder / "scene.pov").write_text(BALLS)
        self.assertEqual(viewer.status(lambda status: status["revision"] > 0)["error"], "")


class Starting(ViewerTest):
    def failure(self, *words: str) -> tuple[int, str]:
        result = subprocess.run([WFRT, "view", *words], cwd=self.folder, capture_output=True, text=True, timeout=60)
        return result.returncode, result.stderr.splitlines()[0]

    def test_what_cannot_be_served_is_an_error(self) -> None:
        port = str(self.view().port)
        self.assertEqual(
            self.failure("scene.pov", "--no-browser", "--port", port),
            (1, f"wfrt: error: cannot listen on port {port}: Address already in use"),
        )
        self.assertEqual(self.failure("absent.pov"), (1, "absent.pov: error: there is no such file"))
        self.assertEqual(self.failure("-")[0], 2)
        self.assertEqual(self.failure("scene.pov", "--port", "65536")[0], 2)

    def test_the_browser_gets_an_address_for_one_visit(self) -> None:
        (self.folder / "scene.pov").write_text(BALLS)
        browser, opened = self.folder / "a browser", self.folder / "opened"
        browser.write_text('#!/bin/sh\nprintf %s "$1" >opening && mv opening opened\n')
        browser.chmod(0o700)
        viewer = RunningViewer(self.folder, "scene.pov", "--quiet", environment=os.environ | {"BROWSER": str(browser)})
        self.addCleanup(viewer.stop)
        eventually(opened.exists)
        ticket = opened.read_text().removeprefix(f"http://127.0.0.1:{viewer.port}")
        self.assertNotIn(viewer.root, ticket)
        self.assertEqual(viewer.request(ticket, host="example.org").status, 403)
        visit = viewer.request(ticket)
        self.assertEqual((visit.status, visit.headers["Location"]), (303, viewer.root))
        self.assertEqual(viewer.request(ticket).status, 403)

    def test_a_plain_render_loads_no_server(self) -> None:
        (self.folder / "scene.pov").write_text(BALLS)
        environment = os.environ | {"LD_DEBUG": "libs"}
        log = subprocess.run([WFRT, "scene.pov", "+W8", "+H8"], cwd=self.folder, env=environment, capture_output=True)
        self.assertIn(b"libembree", log.stderr)
        self.assertNotIn(b"httplib", log.stderr)


if __name__ == "__main__":
    unittest.main()
