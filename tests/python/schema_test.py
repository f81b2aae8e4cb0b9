"""Checks that the JSON Schema agrees with celview's validation. The argument is the celview binary."""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from jsonschema import Draft7Validator

CELVIEW = sys.argv.pop(1)
ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads(subprocess.check_output([CELVIEW, "schema"]))


class SchemaTest(unittest.TestCase):
    def test_schema_is_valid_draft_7(self):
        Draft7Validator.check_schema(SCHEMA)

    def test_schema_accepts_bundled_documents(self):
        seed = ROOT / "tests/fuzz/inputs/document/seed-scene"
        for file in (ROOT / "assets/demo/demo.json", seed, *ROOT.glob("assets/looks/*")):
            Draft7Validator(SCHEMA).validate(json.loads(re.sub(r"(?m)^ *//.*", "", file.read_text())))

    def test_schema_accepts_the_same_values_as_check(self):
        file = Path(self.enterContext(tempfile.TemporaryDirectory())) / "scene.json"
        for value in (None, True, -1, 0.5, 2, 31, "#f80", "#f800", "cel", [1, 1], [1, 1, 1], [[0, "#000"]], {}):
            materials = [{key: value} for key in ("steps", "color", "shading", "snow", "uv_scale", "hull", "unknown")]
            root_patches = [{"version": value}, {"background": value}, {"map": {"cell": value}}]
            for scene in [*root_patches, *({"materials": {"a": keys}} for keys in materials)]:
                file.write_text(json.dumps(scene))
                is_accepted = subprocess.run([CELVIEW, "check", file], capture_output=True).returncode == 0
                self.assertEqual(Draft7Validator(SCHEMA).is_valid(scene), is_accepted, scene)


if __name__ == "__main__":
    unittest.main()
