"""Pointer and keyboard input on the review page: event routing, focus and undo."""

import unittest

from page_fixture import PageTestCase
from selenium import webdriver
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.common.keys import Keys


class InputTest(PageTestCase):
    def assert_typing_continues(self):
        """Appends "ax", which are also the verdict shortcuts, to the focused note "rel"."""
        self.press_keys("ax")
        self.assertEqual((self.get_note_texts(), self.get_text("#progress")), (["relax"], "0 of 2 judged"))

    def test_feedback_and_download_go_to_flipped_shot(self):
        self.compare_with("blue.png")
        self.press_keys("f", "x", "nkey", Keys.ESCAPE)
        self.click_at(self.get_position("#b", 0.25, 0.25), click_count=2)
        self.press_keys("pointer")
        self.assertEqual((self.get_text("#name"), self.get_texts(".pin")), ("blue.png", ["1", "2"]))
        self.assertEqual({name: (shot["verdict"], [note["text"] for note in shot["notes"]])
                          for name, shot in self.export_shots().items()},
                         {"red.png": (None, []), "blue.png": ("needs-work", ["key", "pointer"])})
        file = self.download_file("#download")
        self.assertEqual((file.name, file.read_bytes()), ("blue.png", (self.directory / "blue.png").read_bytes()))

    def test_note_goes_to_the_clicked_side_of_the_wipe(self):
        self.compare_with("blue.png")
        for x, name in ((0.8, "blue.png"), (0.2, "red.png")):
            self.click_at(self.get_position("#a", x, 0.5), click_count=2)
            self.press_keys(name)
            self.assertEqual((self.get_text("#name"), self.get_note_texts()), (name, [name]))

    def test_verdict_goes_to_b_when_a_is_outside_its_side(self):
        self.compare_with("blue.png")
        self.press_keys(Keys.ESCAPE, "1", *[Keys.ARROW_LEFT] * 6, "a")
        self.assertEqual(self.get_texts("#gallery .badges"), ["", "Approved"])

    def test_selecting_a_shot_while_flipped_shows_it(self):
        self.compare_with("blue.png")
        self.press_keys("f")
        self.click_element("#gallery button")
        self.assertEqual((self.get_text("#name"), self.get_texts(".canvas-label")), ("red.png", ["A: red.png"]))

    def test_double_click_deletes_one_note(self):
        for text in ("one", "two", "three"):
            self.add_note(text)
        self.click_at(self.get_position("#notes .delete"), click_count=2)
        self.assertEqual(self.get_note_texts(), ["two", "three"])

    def test_undo_restores_a_deleted_note_in_storage(self):
        for text in ("one", "two", "three"):
            self.add_note(text)
        self.click_at(self.get_position("#notes .delete"), click_count=2)
        self.press_with_control("z")
        self.browser.refresh()
        self.assertEqual(self.get_note_texts(), ["one", "two", "three"])

    def test_two_single_clicks_delete_one_note(self):
        self.add_note("one")
        self.add_note("two")
        position = self.get_position("#notes .delete")
        self.click_at(position)
        self.click_at(position)
        self.assertEqual(self.get_note_texts(), ["two"])

    def test_undo_button_restores_a_deleted_note(self):
        self.add_note("one")
        self.add_note("two")
        self.click_element("#notes .delete")
        self.click_element("#notes .restore")
        self.assertEqual(self.get_note_texts(), ["one", "two"])

    def test_undo_selects_the_edited_shot(self):
        self.press_keys("a", "x", "j")
        self.press_with_control("z")
        self.assertEqual((self.get_text("#name"), self.get_verdicts()), ("red.png", ["You Approved"]))

    def test_redo_reapplies_the_edit(self):
        self.press_keys("a", "x", "j")
        self.press_with_control("z")
        self.press_with_control("y")
        self.assertEqual(self.get_verdicts(), ["You Needs work"])

    def test_double_click_sets_a_verdict_once(self):
        self.click_at(self.get_position("#approved"), click_count=2)
        self.assertEqual(self.get_verdicts(), ["You Approved"])

    def test_pin_is_created_at_the_pointer_after_tabbing_to_an_offscreen_pin(self):
        self.click_at(self.get_position("#a", 0.95, 0.9), click_count=2)
        self.press_keys(Keys.ESCAPE, "+", "+")
        canvas = self.get_bounds("#canvas")
        self.assertGreater(self.get_bounds(".pin")["left"], canvas["right"])
        self.press_keys(Keys.TAB)
        self.assertLess(self.get_bounds(".pin")["right"], canvas["right"])
        x, y = self.get_position("#canvas", 0.3, 0.3)
        self.click_at((x, y), click_count=2)
        pin = self.get_bounds(".pin:nth-child(2)")
        self.assertAlmostEqual(pin["left"], x, delta=1)
        self.assertAlmostEqual(pin["bottom"], y, delta=1)

    def test_typing_continues_after_dragging_the_image(self):
        self.press_keys("n", "rel")
        left = self.get_bounds("#a")["left"]
        x, y = self.get_position("#canvas", 0.3, 0.6)
        self.drag_pointer((x, y), (x + 50, y))
        self.assertAlmostEqual(self.get_bounds("#a")["left"], left + 50, delta=1)
        self.assert_typing_continues()

    def test_typing_continues_after_using_the_toolbar(self):
        self.compare_with("blue.png")
        self.press_keys("n", "rel")
        self.click_element("#actual-size")
        self.drag_pointer(self.get_position("#wipe"), self.get_position("#wipe", 0.1))
        self.assertEqual(self.get_text("#name"), "blue.png")
        self.assert_typing_continues()

    def test_typing_continues_after_dismissing_the_comparison_menu(self):
        self.press_keys("n", "rel")
        self.click_at(self.get_position("#other"))
        self.click_at(self.get_position("#other"))
        self.wait_until(lambda: self.run_script("return !document.querySelector('select:open')"))
        self.assert_typing_continues()

    def test_typing_continues_after_dragging_the_divider_to_b(self):
        self.compare_with("blue.png")
        self.press_keys("n", "rel")
        self.drag_pointer(self.get_position("#divider"), self.get_position("#canvas", 0.1))
        self.assertEqual(self.get_text("#notes .state"), "On red.png")
        self.assert_typing_continues()

    def test_typing_continues_after_escape_in_an_input_method(self):
        self.press_keys("n", "rel")
        composition = {"text": "あ", "selectionStart": 1, "selectionEnd": 1}
        self.browser.execute_cdp_cmd("Input.imeSetComposition", composition)
        self.browser.execute_cdp_cmd("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Escape"})
        self.browser.execute_cdp_cmd("Input.imeSetComposition", {"text": "", "selectionStart": 0, "selectionEnd": 0})
        self.assert_typing_continues()

    def test_reviewer_name_is_not_read_as_shortcuts(self):
        self.set_reviewer_name("Max Jan")
        self.assertEqual((self.get_verdicts(), self.get_note_texts(), self.get_text("#name")), ([], [], "red.png"))

    def test_undo_in_a_note_changes_only_its_text(self):
        self.press_keys("a", "n", "x")
        self.press_with_control("z")
        self.assertEqual((self.get_note_texts(), self.get_verdicts()), ([""], ["You Approved"]))

    def test_wheel_zooms_around_the_pointer(self):
        x, y = self.get_position("#a", 0.25, 0.25)
        width = self.get_bounds("#a")["width"]
        origin = ScrollOrigin.from_viewport(x, y)
        webdriver.ActionChains(self.browser, duration=0).scroll_from_origin(origin, 0, -300).perform()
        self.wait_until(lambda: self.get_bounds("#a")["width"] > 1.5 * width)
        for actual, expected in zip(self.get_position("#a", 0.25, 0.25), (x, y)):
            self.assertAlmostEqual(actual, expected, delta=2)


if __name__ == "__main__":
    unittest.main()
