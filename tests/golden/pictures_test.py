"""The golden pictures themselves, since `check --update` stores whatever was drawn."""
import re
import unittest

import numpy as np
from PIL import Image

from tests.support.program import ROOT

FOLDER = ROOT / "tests/golden"
SCENES = sorted(path.stem for path in (ROOT / "assets").iterdir()
                if path.suffix in (".es", ".lsys"))


class PicturesTest(unittest.TestCase):
    def test_every_built_in_scene_is_held_to_a_picture(self):
        script = (FOLDER / "scenes.check").read_text()
        held = re.findall(r'^scene (\w+)\nsettle\nexpect image "\1\.png"', script, re.MULTILINE)
        self.assertIn("sponge", SCENES)
        self.assertEqual(held, SCENES)
        self.assertEqual(sorted(path.stem for path in FOLDER.glob("*.png")), SCENES)

    def test_no_picture_is_blank_or_a_bare_sky(self):
        for name in SCENES:
            with self.subTest(name), Image.open(FOLDER / f"{name}.png") as image:
                steps_across = np.abs(np.diff(np.asarray(image).astype(int), axis=1)).max(axis=2)
                self.assertGreater((steps_across > 16).mean(), 0.03)
