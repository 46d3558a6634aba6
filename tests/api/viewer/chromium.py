"""The viewer's page in headless Chromium."""

import base64
import io
import shutil
from pathlib import Path
from typing import Any

from PIL import Image
from running_viewer import eventually
from selenium import webdriver  # type: ignore[import-not-found]


class Chromium:
    def __init__(self, downloads: Path, window: tuple[int, int]) -> None:
        options = webdriver.ChromeOptions()
        # Its sandbox does not start for root or in a container.
        for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu"):
            options.add_argument(argument)
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
        self.driver = webdriver.Chrome(
            options=options, service=webdriver.chrome.service.Service(shutil.which("chromedriver"))
        )
        metrics = {"width": window[0], "height": window[1], "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def element(self, name: str) -> Any:
        return self.driver.find_element("id", name)

    def hand(self) -> Any:
        """Real input events, which start with the mouse at the picture's centre."""
        return webdriver.ActionChains(self.driver, duration=20).move_to_element(self.element("picture"))

    def wait_for_rest(self) -> None:
        eventually(lambda: self.element("picture").get_attribute("aria-busy") == "false")

    def picture_at_rest(self) -> Image.Image:
        self.wait_for_rest()
        url = self.driver.execute_script("return document.getElementById('picture').toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(url.split(",")[1])))

    def copied(self, button: str) -> str:
        self.wait_for_rest()
        self.element(button).click()
        return str(self.element("copied").get_property("value"))
