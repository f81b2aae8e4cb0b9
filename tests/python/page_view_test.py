"""The review page's display: shot names, the comparison, and the layout."""

import unittest

from page_fixture import BLUE, RED, PageTestCase
from selenium.webdriver.common.keys import Keys

FIND_BROKEN_WORDS = r"""
    const brokenWords = [];
    const walker = document.createTreeWalker(document.getElementById("settings"), NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      for (const match of walker.currentNode.data.matchAll(/[\w#]+(\.\d+)?/g)) {
        const range = new Range();
        range.setStart(walker.currentNode, match.index);
        range.setEnd(walker.currentNode, match.index + match[0].length);
        if (range.getClientRects().length > 1) brokenWords.push(match[0]);
      }
    }
    return brokenWords;"""


class ViewTest(PageTestCase):
    def get_image_id_at(self, x):
        """Returns the ID of the topmost element at the fraction `x` of the canvas's width."""
        return self.run_script("return document.elementFromPoint(...arguments).id", *self.get_position("#canvas", x))

    def get_image_sizes(self):
        return self.get_visible_values("#canvas img", "[element.offsetWidth, element.offsetHeight]")

    def get_shot_names(self, *paths):
        for path in paths:
            self.write_png(path, RED)
        self.open_new_page(*paths)
        return self.get_texts(".shot-name")

    def emulate_phone(self, width=360, height=640):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 2, "mobile": True}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        self.browser.refresh()

    def compare_renders(self, options_a, options_b):
        (self.directory / "scene.json").write_text("{}")
        for name, options in (("a.png", options_a), ("b.png", options_b)):
            self.run_celview("render", "scene.json", "-o", name, "--size", "40x20", *options)
        self.open_new_page("a.png", "b.png")
        self.compare_with("b.png")

    def test_equal_base_names_get_only_the_directories_that_differ(self):
        names = self.get_shot_names("client/old/hidden/shot.png", "client/new/hidden/shot.png", "client/new/other.png")
        self.assertEqual(names, ["old/shot.png", "new/shot.png", "other.png"])
        self.assertNotRegex((self.directory / "page.html").read_text(), f"client/|hidden/|{self.directory.name}")

    def test_nested_directories_give_distinct_names(self):
        names = self.get_shot_names("s.png", "a/x/s.png", "b/x/s.png", "b/y/s.png")
        self.assertEqual(names, ["s.png", "a/x/s.png", "b/x/s.png", "y/s.png"])

    def test_names_omit_the_home_directory(self):
        self.assertEqual(self.get_shot_names("home/alice/s.png", "work/s.png"), ["~/s.png", "work/s.png"])

    def test_repeated_path_gets_a_numbered_name(self):
        self.assertEqual(self.get_shot_names("s.png", "./s.png", "s (2).png"), ["s.png", "s (3).png", "s (2).png"])

    def test_page_does_not_depend_on_the_working_directory(self):
        self.get_shot_names("old/shot.png", "new/shot.png")
        page = self.directory / "page.html"
        expected = page.read_text()
        page.unlink()
        self.run_celview("review", "shot.png", "../new/shot.png", "-o", "../page.html", working_directory="old")
        self.assertEqual(page.read_text(), expected)

    def test_divider_and_flip_choose_the_visible_image(self):
        self.compare_with("blue.png")
        self.assertEqual(self.get_texts(".canvas-label"), ["A: red.png", "B: blue.png"])
        self.assertEqual([self.get_image_id_at(0.4), self.get_image_id_at(0.6)], ["a", "b"])
        self.drag_pointer(self.get_position("#divider"), self.get_position("#canvas", 0.8))
        self.assertEqual([self.get_image_id_at(0.6), self.get_image_id_at(0.9)], ["a", "b"])
        self.press_keys("f")
        self.assertEqual(self.get_image_id_at(0.1), "b")
        self.press_keys("f")
        self.assertEqual(self.get_image_id_at(0.9), "a")

    def test_download_is_the_original_png(self):
        file = self.download_file("#download")
        self.assertEqual((file.name, file.read_bytes()), ("red.png", (self.directory / "red.png").read_bytes()))

    def test_actual_size_applies_to_b_of_a_different_size(self):
        self.write_png("blue.png", BLUE, 200, 150)
        self.open_new_page("red.png", "blue.png")
        self.compare_with("blue.png")
        self.assertRegex(self.get_text("#zoom"), r"^A \d+%, B \d+%$")
        self.press_keys("1")
        self.assertEqual((self.get_image_sizes(), self.get_text("#zoom")), ([[400, 200], [200, 150]], "100%"))
        self.press_keys("f")
        self.assertEqual(self.get_image_id_at(0.25), "b-layer")

    def test_long_note_is_fully_visible(self):
        self.add_note(f"one{Keys.ENTER}two{Keys.ENTER}{'three ' * 12}{Keys.ENTER}")
        for prepare_browser in (lambda: None, self.emulate_phone):
            prepare_browser()
            [[visible_height, content_height]] = self.get_visible_values(
                "#notes textarea", "[element.clientHeight, element.scrollHeight]")
            self.assertGreater(content_height, 5 * 20)
            self.assertEqual(visible_height, content_height)

    def test_settings_table_lists_only_differences(self):
        self.compare_renders(["--set", "background=#f00"], ["--set", "background=#00f"])
        self.assertEqual(self.get_texts("#settings tr"), ["A B", "background", "#ff0000 #0000ff"])

    def test_settings_table_matches_paths_by_base_name_if_one_shot_omits_directories(self):
        self.write_png("project/textures/t.png", RED)
        (self.directory / "project/scene.json").write_text('{"materials": {"default": {"texture": "textures/t.png"}},'
                                                           ' "objects": {"cube": {"model": "builtin:cube"}}}')
        for output, color in (("project/a.png", "#f00"), ("b.png", "#00f")):
            self.run_celview("render", "project/scene.json", "-o", output, "--size", "40x20",
                             "--set", f"background={color}")
        self.open_new_page("project/a.png", "b.png")
        self.compare_with("b.png")
        self.assertEqual(self.get_texts("#settings tr"), ["A B", "background", "#ff0000 #0000ff"])

    def test_settings_table_does_not_break_words(self):
        self.compare_renders(["--look", "anime"], ["--look", "comic"])
        self.assertIn("edge.sample_distance", self.get_texts("#settings th"))
        self.assertEqual(self.run_script(FIND_BROKEN_WORDS), [])
        self.assertLessEqual(self.get_bounds("#settings")["right"], self.get_bounds("aside")["right"])

    def test_phone_has_touch_sized_controls(self):
        self.emulate_phone()
        self.compare_with("blue.png")
        self.press_keys("n")
        sizes = self.get_visible_values("button, select, input", "Math.min(element.offsetWidth, element.offsetHeight)")
        self.assertGreaterEqual(min(sizes), 44)
        self.assertEqual(self.run_script("return document.documentElement.scrollWidth"), 360)

    def test_phone_shows_the_pin_button_without_scrolling(self):
        for width, height in ((320, 568), (740, 360), (844, 390)):
            self.emulate_phone(width, height)
            bounds = self.get_bounds("#add-note")
            self.assertTrue(0 <= bounds["top"] and bounds["bottom"] <= height and bounds["right"] <= width, bounds)

    def test_phone_pins_a_note_with_two_taps(self):
        self.emulate_phone()
        for selector in ("#add-note", "#a"):
            x, y = self.get_position(selector, 0.25, 0.5)
            for event_type, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": event_type, "touchPoints": points})
            self.wait_until(lambda: self.get_texts("#pin-hint, .pin"))
        self.wait_until(self.get_note_texts)
        self.assertLessEqual(self.get_bounds("#notes textarea")["bottom"], self.get_bounds("#actions")["top"])
        self.assertAlmostEqual(self.get_bounds(".pin")["left"], x, delta=1)

    def test_actual_size_uses_device_pixels(self):
        self.emulate_phone()
        self.click_element("#actual-size")
        self.assertEqual(self.get_image_sizes(), [[200, 100]])


if __name__ == "__main__":
    unittest.main()
