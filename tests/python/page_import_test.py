"""Exporting and importing the review page's notes files."""

import json
import unittest
from pathlib import Path

from page_fixture import BLUE, GREEN, RED, WHITE, PageTestCase
from selenium.webdriver.common.keys import Keys

# Exported by a version 1 page of red.png, old/shot.png (green) and new/shot.png (white).
VERSION_1_FILE = Path(__file__).with_name("version_1.notes.json")


class ImportTest(PageTestCase):
    def write_json(self, name, content):
        (self.directory / name).write_text(json.dumps(content))
        return self.directory / name

    def open_version_1_shots(self, old_color=GREEN, new_color=WHITE, names=("old/shot.png", "new/shot.png")):
        self.write_png("old/shot.png", old_color)
        self.write_png("new/shot.png", new_color)
        self.open_new_page("red.png", *names)

    def export_feedback(self):
        return {name: ([verdict["verdict"] for verdict in shot["verdicts"]], [note["text"] for note in shot["notes"]])
                for name, shot in self.export_shots().items()}

    def test_conflicting_verdicts_are_shown_as_disputed(self):
        files = [self.export_review("Ann", "x"), self.export_review("Bob", "a")]
        self.switch_reviewer()
        self.import_notes(files[0])
        self.assertEqual(self.get_text("#disagreement"), "")
        self.import_notes(files[1])
        self.assertEqual(self.get_verdicts(), ["Ann Needs work", "Bob Approved"])
        self.assertEqual(self.get_text("#disagreement"), "Reviewers disagree")
        self.assertEqual(self.get_texts("#gallery .badge"), ["Disputed"])
        self.assertEqual(self.get_text("#progress"), "1 of 2 judged, 1 disputed")

    def test_unnamed_and_equally_named_reviewers_stay_distinct(self):
        files = [self.export_review(name, "a") for name in ("", "", "Ann", "Ann")]
        self.switch_reviewer()
        self.import_notes(*files)
        self.assertRegex(self.get_text("#verdicts .author"), r"^Ann #\w{4} Ann #\w{4} Reviewer #\w{4} Reviewer #\w{4}$")

    def test_renamed_reviewer_keeps_one_identity(self):
        older_file = self.export_review("Ann", "x", "dark")
        self.set_reviewer_name("Ann Lee")
        newer_file = self.export_notes()
        self.switch_reviewer()
        self.import_notes(newer_file, older_file)
        self.assertEqual(self.get_verdicts(), ["Ann Lee Needs work"])
        self.assertEqual(self.get_texts("#notes .author"), ["Ann Lee"])

    def export_two_revisions(self):
        older_file = self.export_review("Ann", "x", "dark", "secret", "kept")
        self.find_element("#notes textarea").send_keys("er")
        self.click_element("#notes li:nth-child(2) .delete")
        self.press_keys("x")
        newer_file = self.export_notes()
        self.switch_reviewer()
        return older_file, newer_file

    def test_newer_export_applies_edits_deletions_and_withdrawals(self):
        older_file, newer_file = self.export_two_revisions()
        self.assertEqual(self.import_notes(older_file), "Imported 1 file: 3 new notes, 1 verdict.")
        self.assertEqual(self.import_notes(newer_file), "Imported 1 file: 1 updated note, 1 deleted note, 1 verdict.")
        self.assertEqual((self.get_note_texts(), self.get_verdicts()), (["darker", "kept"], []))
        self.assertNotIn("secret", newer_file.read_text())

    def test_older_or_repeated_export_changes_nothing(self):
        older_file, newer_file = self.export_two_revisions()
        self.import_notes(newer_file)
        self.browser.refresh()
        for file in (older_file, newer_file):
            self.assertEqual(self.import_notes(file), "Imported 1 file: nothing new.")
        self.assertEqual((self.get_note_texts(), self.get_verdicts()), (["darker", "kept"], []))

    def test_import_order_does_not_change_the_export(self):
        files = [*self.export_two_revisions(), self.export_review("Bob", "a", "fine"), VERSION_1_FILE]
        exports = []
        for ordered_files in (files, files[::-1]):
            self.switch_reviewer()
            self.import_notes(*ordered_files)
            exports.append(self.export_shots())
        self.assertEqual(len(exports[0]["red.png"]["notes"]), 5)
        self.assertEqual(exports[0], exports[1])

    def test_reexport_keeps_the_original_authors(self):
        original_file = self.export_review("Ann", "x", "dark")
        self.export_review("Bob", "a", "fine")
        self.import_notes(original_file)
        combined_file = self.export_notes()
        self.switch_reviewer()
        self.import_notes(combined_file)
        self.assertIn("nothing new", self.import_notes(original_file))
        self.assertEqual(self.get_verdicts(), ["Ann Needs work", "Bob Approved"])
        self.assertEqual(self.get_texts("#notes .author"), ["Ann", "Bob"])

    def test_only_the_author_can_edit_or_delete_a_note(self):
        file = self.export_review("Ann", "x", "dark")
        self.switch_reviewer()
        self.import_notes(file)
        self.click_element("#notes textarea")
        self.press_keys("er")
        self.assertEqual((self.get_note_texts(), self.get_texts("#notes .delete")), (["dark"], []))

    def test_reviewer_can_resume_an_export_in_another_browser(self):
        file = self.export_review("Ann", "x", "dark")
        self.switch_reviewer()
        self.assertEqual(self.get_text("#progress"), "0 of 2 judged")
        self.import_notes(file)
        self.click_element("#message-action")
        self.browser.refresh()
        self.find_element("#notes textarea").send_keys("er")
        self.assertEqual((self.get_note_texts(), self.get_verdicts()), (["darker"], ["Ann (you) Needs work"]))
        self.assertEqual(self.find_element("#needs-work").get_attribute("aria-pressed"), "true")

    def import_into_regenerated_page(self):
        self.set_reviewer_name("Ann")
        self.press_keys("x", "ndark", Keys.ESCAPE, "j", "a", "nfine", Keys.ESCAPE)
        file = self.export_notes()
        self.run_script("localStorage.clear()")
        self.write_png("red.png", GREEN)
        self.open_new_page("red.png", "blue.png")
        self.import_notes(file)
        return file

    def test_regenerated_page_marks_feedback_on_changed_shots_only(self):
        self.import_into_regenerated_page()
        self.assertEqual(self.get_verdicts(), ["Ann Earlier: needs work"])
        self.assertEqual((self.get_note_texts(), self.get_text("#notes .state")), (["dark"], "On an earlier render"))
        self.assertEqual(self.get_texts("#gallery .badges"), ["Earlier: needs work 1 note", "Approved 1 note"])
        self.assertEqual(self.get_text("#progress"), "1 of 2 judged")
        self.press_keys("j")
        self.assertEqual((self.get_verdicts(), self.get_text("#notes .state")), (["Ann Approved"], ""))

    def test_resolution_survives_export_and_an_older_import(self):
        older_file = self.import_into_regenerated_page()
        self.set_reviewer_name("Bob")
        self.click_element("#notes .resolve")
        newer_file = self.export_notes()
        self.switch_reviewer()
        self.import_notes(newer_file, older_file)
        self.assertEqual(self.get_text("#notes .state"), "On an earlier render · Resolved by Bob")
        self.assertEqual(self.get_texts(".pin"), [])
        self.click_element("#notes .resolve")
        self.assertEqual(self.get_texts(".pin"), ["1"])

    def test_notes_stay_on_their_shot_when_base_names_are_equal(self):
        self.write_png("old/shot.png", RED)
        self.write_png("new/shot.png", RED)
        self.open_new_page("old/shot.png", "new/shot.png")
        self.press_keys("j", "nhere", Keys.ESCAPE)
        file = self.export_notes()
        self.write_png("new/shot.png", BLUE)
        self.open_new_page("new/shot.png", "old/shot.png", output="second.html")
        self.import_notes(file)
        self.assertEqual(self.export_feedback(), {"new/shot.png": ([], ["here"]), "old/shot.png": ([], [])})

    def test_notes_match_a_changed_shot_whose_name_gains_a_directory(self):
        self.write_png("new/shot.png", RED)
        self.open_new_page("new/shot.png")
        self.add_note("here")
        file = self.export_notes()
        self.write_png("new/shot.png", BLUE)
        self.write_png("old/shot.png", GREEN)
        self.open_new_page("old/shot.png", "new/shot.png", output="second.html")
        self.import_notes(file)
        self.assertEqual(self.export_feedback()["new/shot.png"], ([], ["here"]))

    def test_notes_follow_an_unchanged_png_that_moves_from_new_to_old(self):
        self.write_png("old/shot.png", RED)
        self.write_png("new/shot.png", GREEN)
        self.open_new_page("old/shot.png", "new/shot.png")
        self.press_keys("nred", Keys.ESCAPE, "j", "ngreen", Keys.ESCAPE)
        file = self.export_notes()
        self.write_png("old/shot.png", GREEN)
        self.write_png("new/shot.png", BLUE)
        self.open_new_page("old/shot.png", "new/shot.png", output="second.html")
        self.assertIn("skipped the feedback on old/shot.png", self.import_notes(file))
        self.assertEqual(self.export_feedback(), {"old/shot.png": ([], ["green"]), "new/shot.png": ([], [])})

    def test_feedback_on_a_missing_shot_is_reported(self):
        file = self.export_review("Ann", "x")
        self.open_new_page("blue.png", output="second.html")
        self.assertIn("skipped the feedback on red.png", self.import_notes(file))

    def test_import_reports_each_invalid_file(self):
        valid_file = self.export_review("Ann", "x", "dark")
        content = json.loads(valid_file.read_text())
        content["shots"][0]["notes"] += [None, {"x": "left"}]
        content["shots"].append(7)
        self.switch_reviewer()
        message = self.import_notes(self.directory / "red.png", self.write_json("scene.json", None),
                                    self.write_json("partial.json", content),
                                    self.write_json("future.json", {"celview_review": 3}))
        for expected in ("Imported 1 file: 1 new note, 1 verdict.", "red.png: not a notes file (invalid JSON).",
                         "scene.json: not a notes file (celview_review is missing; expected 1 or 2).",
                         "partial.json: skipped 3 invalid items.",
                         "future.json: notes file version 3 is newer"):
            self.assertIn(expected, message)

    def test_dropped_files_import(self):
        file = self.export_review("Ann", "x")
        self.switch_reviewer()
        data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
        for event_type in ("dragEnter", "dragOver", "drop"):
            event = {"type": event_type, "x": 500, "y": 300, "data": data}
            self.browser.execute_cdp_cmd("Input.dispatchDragEvent", event)
        self.assertEqual(self.wait_until(self.get_verdicts), ["Ann Needs work"])

    def test_markup_is_not_parsed_as_html(self):
        shot_name = "<img src=x onerror=alert(1)>&\"'<!--<script>名.png"
        markup = "</script></textarea><b>too dark</b> 暗い"
        self.write_png(shot_name, RED)
        self.open_new_page(shot_name)
        file = self.export_review(markup, "x", markup)
        self.switch_reviewer()
        self.import_notes(file, self.write_json("<b>.json", {}))
        self.assertEqual((self.get_text("#name"), self.get_text("#notes .author")), (shot_name, markup))
        self.assertEqual(self.get_note_texts(), [markup])
        self.assertEqual(self.run_script("return document.querySelectorAll('b, img[onerror]').length"), 0)

    def test_version_1_file_imports_every_record_once(self):
        self.open_version_1_shots(names=("new/shot.png", "old/shot.png"))
        self.assertEqual(self.import_notes(VERSION_1_FILE), "Imported 1 file: 5 new notes, 3 verdicts.")
        self.assertIn("nothing new", self.import_notes(VERSION_1_FILE))
        self.assertEqual(self.get_verdicts(), ["version_1.notes.json Needs work"])
        shots = self.export_shots()
        for name, expected in zip(("red.png", "old/shot.png", "new/shot.png"),
                                  json.loads(VERSION_1_FILE.read_text())["shots"]):
            self.assertEqual([{key: note[key] for key in ("x", "y", "text")} for note in shots[name]["notes"]],
                             expected["notes"])
            self.assertEqual([(verdict["verdict"], verdict["render"]) for verdict in shots[name]["verdicts"]],
                             [(expected["verdict"], shots[name]["id"])])

    def test_version_1_file_matches_changed_shots_with_equal_base_names(self):
        self.open_version_1_shots(old_color=RED, new_color=BLUE)
        self.import_notes(VERSION_1_FILE)
        feedback = self.export_feedback()
        self.assertEqual(feedback["old/shot.png"], (["approved"], ["", ""]))
        self.assertEqual(feedback["new/shot.png"], (["needs-work"], ["Too bright"]))

    def test_version_1_files_with_one_name_keep_both_verdicts(self):
        content = json.loads(VERSION_1_FILE.read_text())
        content["shots"][0]["verdict"] = "approved"
        self.import_notes(VERSION_1_FILE, self.write_json(VERSION_1_FILE.name, content))
        self.assertEqual(sorted(self.get_texts("#verdicts .badge")), ["Approved", "Needs work"])
        self.assertEqual(len(self.get_note_texts()), 2)


if __name__ == "__main__":
    unittest.main()
