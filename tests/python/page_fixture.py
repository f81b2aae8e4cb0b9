"""Drives the review page in Chromium. The argument of each test file is the celview binary."""

import json
import os
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

CELVIEW = Path(sys.argv.pop(1)).resolve()
TIMEOUT_SECONDS = 30
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def encode_png(color, width, height):
    """Uses stored deflate blocks, so the bytes, and thus the shot ID, do not depend on the zlib version."""

    def encode_chunk(tag, data):
        return struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))

    row = bytes(1 + (width + 7) // 8)
    blocks = b"".join(struct.pack("<BHH", y == height - 1, len(row), len(row) ^ 0xFFFF) + row for y in range(height))
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", width, height, 1, 3, 0, 0, 0),
        b"PLTE": bytes(color),
        b"IDAT": b"\x78\x01" + blocks + struct.pack(">I", zlib.adler32(row * height)),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(encode_chunk(tag, data) for tag, data in chunks.items())


def start_browser():
    options = webdriver.ChromeOptions()
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "window-size=1200,800"):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)


class PageTestCase(unittest.TestCase):
    """Each test starts with empty storage on page.html, which has red.png and blue.png at 400x200."""

    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write_png("red.png", RED)
        self.write_png("blue.png", BLUE)
        self.open_new_page("red.png", "blue.png")

    def tearDown(self):
        self.run_script("localStorage.clear()")
        self.assertEqual([entry["message"] for entry in self.browser.get_log("browser")], [])

    def write_png(self, name, color, width=400, height=200):
        path = self.directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encode_png(color, width, height))

    def run_celview(self, *arguments, working_directory="."):
        environment = {**os.environ, "HOME": str(self.directory / "home/alice")}
        subprocess.run([CELVIEW, *arguments], cwd=self.directory / working_directory, env=environment, check=True,
                       capture_output=True)

    def open_page(self, name="page.html"):
        self.browser.get((self.directory / name).as_uri())

    def open_new_page(self, *png_names, output="page.html"):
        (self.directory / output).parent.mkdir(exist_ok=True)
        self.run_celview("review", *png_names, "-o", output)
        self.open_page(output)

    def switch_reviewer(self, name=""):
        """Reloads with empty storage, as in another person's browser."""
        self.run_script("localStorage.clear()")
        self.browser.refresh()
        if name:
            self.set_reviewer_name(name)

    def set_reviewer_name(self, name):
        self.find_element("#reviewer-name").send_keys(Keys.CONTROL, "a", Keys.NULL, name, Keys.ESCAPE)

    def run_script(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def wait_until(self, predicate):
        return WebDriverWait(self.browser, TIMEOUT_SECONDS, poll_frequency=0.02).until(lambda _: predicate())

    def find_element(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def click_element(self, selector):
        self.find_element(selector).click()

    def get_visible_values(self, selector, expression):
        """Evaluates the JavaScript `expression` for each visible `element` that matches `selector`."""
        return self.run_script("return [...document.querySelectorAll(arguments[0])]"
                               f".filter((element) => element.checkVisibility()).map((element) => {expression})",
                               selector)

    def get_texts(self, selector):
        return self.get_visible_values(selector, "element.innerText.replace(/\\s+/g, ' ').trim()")

    def get_text(self, selector):
        return " ".join(self.get_texts(selector))

    def get_note_texts(self):
        return self.get_visible_values("#notes textarea", "element.value")

    def get_verdicts(self):
        return self.get_texts("#verdicts li")

    def get_bounds(self, selector):
        return self.get_visible_values(selector, "element.getBoundingClientRect().toJSON()")[0]

    def get_position(self, selector, x=0.5, y=0.5):
        """Returns the window position at the fractions `x` and `y` of an element."""
        bounds = self.get_bounds(selector)
        return round(bounds["x"] + x * bounds["width"]), round(bounds["y"] + y * bounds["height"])

    def press_keys(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def press_with_control(self, key):
        webdriver.ActionChains(self.browser).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    def click_at(self, position, click_count=1):
        x, y = position
        for count in range(1, click_count + 1):
            for event_type in ("mousePressed", "mouseReleased"):
                event = {"type": event_type, "x": x, "y": y, "button": "left", "clickCount": count}
                self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)

    def drag_pointer(self, start, end):
        actions = ActionBuilder(self.browser, duration=0)
        actions.pointer_action.move_to_location(*start).pointer_down().move_to_location(*end).pointer_up()
        actions.perform()

    def add_note(self, text):
        self.press_keys("n", text, Keys.ESCAPE)

    def compare_with(self, name):
        Select(self.find_element("#other")).select_by_visible_text(name)

    def download_file(self, button_selector):
        directory = Path(tempfile.mkdtemp(dir=self.directory))
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                                     {"behavior": "allow", "downloadPath": str(directory)})
        self.click_element(button_selector)
        return self.wait_until(lambda: next((path for path in directory.glob("[!.]*")
                                             if path.suffix in (".json", ".png") and path.stat().st_size), None))

    def export_notes(self):
        return self.download_file("#export")

    def export_shots(self):
        """Returns the shot entries of a new export, by name."""
        return {shot["name"]: shot for shot in json.loads(self.export_notes().read_text())["shots"]}

    def export_review(self, name, verdict_key, *note_texts):
        """Returns the export of a new reviewer's feedback on the first shot."""
        self.switch_reviewer(name)
        self.press_keys(verdict_key, *(f"n{text}{Keys.ESCAPE}" for text in note_texts))
        return self.export_notes()

    def import_notes(self, *paths):
        """Returns the message about the import."""
        self.run_script("document.getElementById('message').replaceChildren()")
        self.find_element("#import-file").send_keys("\n".join(map(str, paths)))
        return self.wait_until(lambda: self.get_text("#message"))
