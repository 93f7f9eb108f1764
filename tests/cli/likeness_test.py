"""A script's `turn`, and the measures that compare a frame's colours with the settled picture."""
import csv
import io
import subprocess

import numpy as np

from tests.support.program import ProgramTest

START = "scene a.es\nsize 32 24\n"


class Likeness(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.es", "box { x 1.5 color teal } sphere { y -1 s 5 1 5 color white } box")

    def check(self, text: str, status: int = 0) -> subprocess.CompletedProcess[bytes]:
        return self.thicket("check", self.write("a.check", START + text), status=status)

    def turntable(self, *options: str) -> None:
        """Ten degrees a frame."""
        self.thicket("render", "a.es", "--size=32x24", "--turntable=36", "--fps=1", *options)

    def test_the_measures_are_those_of_render_s_pictures(self) -> None:
        for setting, live, settled in (
                ("", [], []), ("temporal on\nsamples 3\n", ["--temporal"], ["--samples=3"])):
            self.turntable("--frames=0:2", "--live", *live, "-o", "live%d.png")
            self.turntable("--frames=0:2", *settled, "-o", "settled%d.png")
            table = self.check(f"{setting}turn 3 by 10\nmeasure psnr brightness -\n"
                               "expect image live2.png within 0").stdout.decode()
            rows = list(csv.DictReader(io.StringIO(table)))
            self.assertEqual([row["frame"] for row in rows], ["0", "1", "2"])
            for row in rows:
                a, b = (self.pixels(f"{kind}{row['frame']}.png") for kind in ("live", "settled"))
                self.assertAlmostEqual(float(row["psnr"]),
                                       10 * np.log10(255 ** 2 / ((a - b) ** 2).mean()), 6)
                self.assertAlmostEqual(float(row["brightness"]), a.mean() / b.mean(), 6)

    def test_the_worst_of_the_chosen_frames_fails_with_its_pictures(self) -> None:
        self.turntable("--frames=0:5", "-o", "settled%d.png")
        done = self.check("turn 6 by 10 skip 2 every 2\nexpect psnr >= 99", status=1)
        self.assertRegex(done.stderr, r"psnr is [\d.]+ in frame [245], the worst of 3")
        worst = done.stderr.split("in frame ")[1][0]
        np.testing.assert_array_equal(self.pixels("thicket-failures/a-4-reference.png"),
                                      self.pixels(f"settled{worst}.png"))
        self.assertTrue(self.pixels("thicket-failures/a-4-difference.png").any())

    def test_the_settled_picture_follows_a_change_of_light(self) -> None:
        self.check("samples 2\nsettle\nexpect brightness == 1\nkeep lit\nexposure -2\nsettle\n"
                   "expect brightness == 1\nexpect brightness < 0.8 with lit")

    def test_a_turn_goes_on_from_where_the_last_one_ended(self) -> None:
        for camera, options in (("", []), ("camera eye 0 9 0 target 0 0 0\n",
                                           ["--eye=0,9,0", "--target=0,0,0"])):
            self.turntable("--frames=9", "--samples=1", *options, "-o", "turned.png")
            self.check(f"{camera}turn 2 by 88\nturn 3\nsettle\nexpect image turned.png")
