"""One visit to the viewer's page, with real drags, clicks and keys."""

import re
import unittest

from chromium import Chromium
from PIL import Image
from running_viewer import BALLS, ViewerTest, eventually, share_off

MARKUP = "<img id=planted src=x>"


def numbers(command: str, option: str) -> list[float]:
    found = re.search(option + r" (\S+)", command)
    return [float(number) for number in found[1].split(",")] if found else []


class Visit(ViewerTest):
    def setUp(self) -> None:
        super().setUp()
        self.scene = self.folder / f"{MARKUP}.pov"
        self.page = Chromium(self.folder / "downloads", window=(620, 256))  # which leaves 300 x 200 for the picture
        self.addCleanup(self.page.driver.quit)
        self.page.driver.get(self.view(name=self.scene.name).address)

    def command(self) -> str:
        return self.page.copied("copy-command")

    def test_visit(self) -> None:
        self.assertEqual(self.page.picture_at_rest().size, (300, 200))
        self.click_to_focus()
        self.move()
        self.reload()
        self.save()

    def click_to_focus(self) -> None:
        sharp = self.page.picture_at_rest()
        self.page.hand().click().perform()
        self.assertEqual(eventually(lambda: numbers(self.command(), "--focus")), [4])
        self.assertGreater(share_off(sharp, self.page.picture_at_rest(), 8), 0.002)
        self.page.element("blur").click()
        self.assertEqual(share_off(sharp, self.page.picture_at_rest()), 0)

    def move(self) -> None:
        page = self.page
        page.hand().click_and_hold().move_by_offset(20, 0).move_by_offset(30, 20).release().perform()
        self.assertEqual(numbers(self.command(), "--orbit"), [-45, 18])  # the picture's height is 180 degrees
        hand = page.hand()
        hand.w3c_actions.pointer_action.pointer_down(button=2).move_by(-20, -10).pointer_up(button=2)
        hand.perform()
        self.assertEqual(numbers(self.command(), "--pan"), [-0.1, 0.05])
        wheel = {"type": "mouseWheel", "x": 166, "y": 116, "deltaX": 0, "deltaY": -120}
        page.driver.execute_cdp_cmd("Input.dispatchMouseEvent", wheel)
        self.assertGreater(eventually(lambda: numbers(self.command(), "--zoom"))[0], 1)
        page.element("picture").send_keys("\ue014")  # the right arrow
        page.element("outline").click()
        self.assertEqual(numbers(self.command(), "--orbit"), [-50, 18])
        self.assertIn("--outline", self.command())
        self.assertEqual(share_off(page.picture_at_rest(), self.picture_of(self.command())), 0)
        self.assertTrue(page.copied("copy-camera").startswith("camera {"))

    def reload(self) -> None:
        page, command, good = self.page, self.command(), self.page.picture_at_rest()
        self.scene.write_text(BALLS + f'#error "{MARKUP}"')
        self.assertRegex(eventually(lambda: page.element("error").text), f"^{MARKUP}.pov:8:.*{MARKUP}")
        self.assertEqual(page.element("name").get_property("textContent"), self.scene.name)
        self.assertEqual(page.driver.find_elements("id", "planted"), [])
        self.assertEqual(share_off(page.picture_at_rest(), good), 0)

        self.scene.write_text(BALLS + "background { rgb <0, 1, 0> }")
        eventually(lambda: page.picture_at_rest().getpixel((0, 0)) == (0, 255, 0, 255))
        self.assertFalse(page.element("error").is_displayed())
        self.assertEqual(self.command(), command)

    def save(self) -> None:
        command = self.command()
        self.page.element("save").click()
        self.page.element("width").clear()
        self.page.element("width").send_keys("501\n")
        saved = Image.open(eventually(lambda: next(self.folder.glob("downloads/*.png"), None)))
        self.assertEqual(share_off(saved, self.picture_of(command + " --width 501 --height 334")), 0)


if __name__ == "__main__":
    unittest.main()
