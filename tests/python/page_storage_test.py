"""The review page's feedback in browser storage."""

import json
import shutil
import unittest

from page_fixture import GREEN, PageTestCase
from selenium.webdriver.common.keys import Keys

FILL_STORAGE = """
    for (let size = 1 << 22, index = 0; size >= 1; index += 1) {
      try { localStorage.setItem(`filler-${index}`, "x".repeat(size)); } catch { size >>= 1; }
    }"""
BLOCK_STORAGE = """
    Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied", "SecurityError"); } })"""
IS_UNLOAD_BLOCKED = "return !window.dispatchEvent(new Event('beforeunload', { cancelable: true }))"


class StorageTest(PageTestCase):
    def open_second_tab(self):
        """Returns the handles of both tabs."""
        first_tab = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        second_tab = self.browser.current_window_handle
        self.addCleanup(self.browser.switch_to.window, first_tab)
        self.addCleanup(self.browser.close)
        self.addCleanup(self.browser.switch_to.window, second_tab)
        self.open_page()
        return first_tab, second_tab

    def write_version_1_storage(self):
        """Returns the key, which has the ID that version 1 pages gave to red.png."""
        key = "celview-review-5361b320914da977"
        value = {"verdict": "needs-work", "notes": [{"x": 0.25, "y": 0.5, "text": text} for text in ("one", "two")]}
        self.run_script("localStorage.clear(); localStorage.setItem(...arguments)", key, json.dumps(value))
        self.browser.refresh()
        return key

    def test_feedback_survives_a_reload(self):
        self.set_reviewer_name("Ann")
        self.press_keys("j", "1")
        self.click_element("#add-note")
        self.click_at(self.get_position("#a", 0.75, 0.25))
        self.press_keys("too dark 暗い", Keys.ESCAPE, "x")
        self.browser.refresh()
        file = self.export_notes()
        content = json.loads(file.read_text())
        shot = content["shots"][1]
        self.assertEqual((file.name, content["celview_review"]), ("page.notes.json", 2))
        self.assertEqual([reviewer["name"] for reviewer in content["reviewers"]], ["Ann"])
        self.assertEqual((shot["name"], shot["verdict"]), ("blue.png", "needs-work"))
        self.assertEqual(shot["notes"][0]["text"], "too dark 暗い")
        self.assertAlmostEqual(shot["notes"][0]["x"], 0.75, delta=0.01)
        self.assertAlmostEqual(shot["notes"][0]["y"], 0.25, delta=0.01)

    def test_pages_with_the_same_png_have_separate_feedback(self):
        self.press_keys("x", "nfirst", Keys.ESCAPE)
        for png_names, output in ((["red.png", "blue.png"], "other.html"), (["red.png"], "other/page.html"),
                                  (["red.png", "blue.png"], "copy/page.html")):
            self.open_new_page(*png_names, output=output)
            self.assertEqual((self.get_note_texts(), self.get_verdicts()), ([], []))
            self.add_note("second")
            self.assertEqual([note["text"] for note in self.export_shots()["red.png"]["notes"]], ["second"])
            self.click_element("#notes .delete")
        self.open_page()
        self.assertEqual((self.get_note_texts(), self.get_verdicts()), (["first"], ["You Needs work"]))

    def test_moved_page_keeps_its_feedback(self):
        self.add_note("dark")
        shutil.move(self.directory / "page.html", self.directory / "moved.html")
        self.open_page("moved.html")
        self.assertEqual(self.get_note_texts(), ["dark"])

    def test_page_regenerated_at_the_same_path_keeps_its_feedback(self):
        self.press_keys("x", "ndark", Keys.ESCAPE)
        self.open_new_page("blue.png")
        self.write_png("red.png", GREEN)
        self.open_new_page("red.png", "blue.png")
        self.press_keys("a")
        self.assertEqual(self.get_verdicts(), ["You Approved", "You Earlier: needs work"])
        self.assertEqual((self.get_note_texts(), self.get_text("#notes .state")), (["dark"], "On an earlier render"))

    def test_version_1_storage_becomes_the_reviewers_own_feedback(self):
        self.write_version_1_storage()
        self.assertEqual((self.get_note_texts(), self.get_verdicts()), (["one", "two"], ["You Needs work"]))

    def test_edits_to_version_1_feedback_apply_to_a_persistent_copy(self):
        key = self.write_version_1_storage()
        self.click_element("#notes .delete")
        self.press_keys("a")
        self.browser.refresh()
        self.assertEqual((self.get_note_texts(), self.get_verdicts()), (["two"], ["You Approved"]))
        self.assertEqual(len(json.loads(self.run_script("return localStorage[arguments[0]]", key))["notes"]), 2)

    def test_corrupt_storage_values_are_ignored(self):
        self.run_script("for (const key of Object.keys(localStorage)) localStorage[key] = '{'")
        self.browser.refresh()
        self.add_note("dark")
        self.browser.refresh()
        self.assertEqual(self.get_note_texts(), ["dark"])

    def test_second_tab_merges_without_interrupting_typing(self):
        self.press_keys("n", "rel")
        first_tab, _ = self.open_second_tab()
        self.press_keys("x", "nsecond")
        self.browser.switch_to.window(first_tab)
        self.wait_until(lambda: self.get_note_texts() == ["rel", "second"])
        self.press_keys("ax")
        self.browser.refresh()
        self.assertEqual((self.get_note_texts(), self.get_verdicts()), (["relax", "second"], ["You Needs work"]))

    def test_full_storage_is_reported_until_a_write_succeeds(self):
        self.run_script(FILL_STORAGE)
        self.add_note("dark")
        self.assertIn("storage is full", self.get_text("#storage-warning"))
        self.run_script("Object.keys(localStorage).filter((key) => key.startsWith('filler'))"
                        ".forEach((key) => localStorage.removeItem(key))")
        self.press_keys("x")
        self.assertEqual(self.get_text("#storage-warning"), "")
        self.browser.refresh()
        self.assertEqual(self.get_note_texts(), ["dark"])

    def block_storage(self):
        script = self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": BLOCK_STORAGE})
        self.browser.refresh()
        self.browser.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", script)

    def test_unavailable_storage_is_reported(self):
        self.block_storage()
        self.assertIn("storage is unavailable", self.get_text("#storage-warning"))
        self.browser.refresh()

    def test_unavailable_storage_blocks_unload_until_export(self):
        self.block_storage()
        self.add_note("dark")
        self.assertTrue(self.run_script(IS_UNLOAD_BLOCKED))
        self.assertEqual(self.export_shots()["red.png"]["notes"][0]["text"], "dark")
        self.assertFalse(self.run_script(IS_UNLOAD_BLOCKED))
        self.browser.refresh()


if __name__ == "__main__":
    unittest.main()
