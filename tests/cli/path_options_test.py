"""The path engine's options, its progress, and what a signal leaves of its frame."""
import json
import os
import pty
import re
import select
import signal
import time

import numpy as np
from PIL import Image

from tests.support.program import PATIENCE, ProgramTest

SCENE = "{ color white } box { y -1 s 9 1 9 color white } box"
RENDER = "render", "a.es", "--eye=2,2,3", "--target=0.5,0,0.5", "--fov=30"
QUICK = "--engine=path", "--size=16x12", "--samples=8"
LONG = "--engine=path", "--size=128x96", "--samples=65536"


class PathTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.es", SCENE)

    def texts(self, name):
        with Image.open(self.folder / name) as image:
            return image.text


class Options(PathTest):
    def test_bounces_add_light_and_are_recorded_and_scripts_draw_the_same(self):
        self.thicket(*RENDER, *QUICK, "--bounces=0", "-o", "direct.png")
        self.thicket(*RENDER, *QUICK, "-o", "all.png")
        self.assertGreater(self.pixels("all.png").mean(), self.pixels("direct.png").mean() + 1)
        self.assertIn("--bounces 0", self.texts("direct.png")["Settings"])
        self.write("a.check", "scene a.es\nengine path\nsize 16 12\nsamples 8\n"
                   "camera eye 2 2 3 target 0.5 0 0.5 fov 30\nbounces 0\nsettle\n"
                   "expect image 0.png\nbounces default\nsettle\nexpect image 8.png")
        self.thicket("check", "--update", "a.check")
        for ours, theirs in ("0.png", "direct.png"), ("8.png", "all.png"):
            np.testing.assert_array_equal(self.pixels(ours), self.pixels(theirs))

    def test_a_frame_that_meets_the_time_limit_is_finished(self):
        command = *RENDER, *LONG, "--time-limit=0.4", "-o", "a.png", "--stats=s", "--resume"
        start = time.monotonic()
        self.thicket(*command)
        stats = json.loads(self.read("s"))
        self.assertTrue(390 < stats["ms"] < 1000 * (time.monotonic() - start), stats)
        self.assertTrue(1 <= stats["samples"] < 65536, stats)
        self.assertGreater(stats["rays"], stats["samples"] * 128 * 96)
        self.assertIn("already", self.thicket(*command).stderr)

    def test_another_engine_warns_of_them_and_records_none(self):
        reference = *RENDER, "--engine=reference", "--size=4x4"
        done = self.thicket(*reference, "--bounces=1", "--denoise", "--time-limit=1", "-o", "a.png")
        self.assertEqual(re.findall(r"--(\S+) needs --engine path", done.stderr),
                         ["bounces", "denoise", "time-limit"])
        self.thicket(*reference, "-o", "b.png")
        self.assertEqual(self.read("a.png"), self.read("b.png"))

    def test_what_an_engine_cannot_do_is_refused(self):
        self.write("a.check", "scene a.es\nsamples 4097\nsettle\nexpect coverage > 0")
        for command, cause in (((*RENDER, *QUICK, "--live", "-o", "a.png"), "no --live"),
                               ((*RENDER, "--samples=4097", "-o", "a.png"), "--engine path"),
                               (("check", "a.check"), "only the path engine")):
            self.assertIn(cause, self.thicket(*command, status=2).stderr)


class Signals(PathTest):
    def stop(self, *arguments, number=signal.SIGINT, until=r"([2-9]|\d\d)\.\d samples", **options):
        """Sends the signal once the bar matches `until`. Returns all that the terminal showed."""
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        process = self.start(*RENDER, *LONG, *arguments, stderr=terminal, **options)
        shown = bytearray()

        def look():
            while select.select([screen], [], [], 0.05)[0]:
                shown.extend(os.read(screen, 4096))
            return shown.decode()

        self.wait_for(lambda: re.search(rf"\[#* *\] {until}, [\d:]+ left", look()), "the bar")
        process.send_signal(number)
        self.assertEqual(process.wait(PATIENCE), -number)
        return look()

    def test_the_frame_is_kept_with_a_mark_and_resumed(self):
        self.assertIn("is written as it is", self.stop("-o", "a.png", "--depth=a.pfm"))
        self.assertIn("stopped at", self.texts("a.png")["Unsettled"])
        self.assertGreater(self.pixels("a.png").mean(), 50)
        self.assertTrue(np.isfinite(self.depths("a.pfm")).all())
        self.thicket(*RENDER, *QUICK, "-o", "a.png", "--resume")
        self.assertNotIn("Unsettled", self.texts("a.png"))

    def test_a_finished_file_and_a_stream_are_spared(self):
        self.write("a.png", "a good picture")
        self.assertIn("does not replace", self.stop("-o", "a.png", number=signal.SIGTERM))
        self.assertEqual(self.read("a.png"), b"a good picture")
        with open(self.folder / "raw", "wb") as raw:
            self.stop("-o", "-", stdout=raw)
        self.assertEqual(self.read("raw"), b"")

    def test_a_frame_with_holes_is_not_written(self):
        self.env |= {"OMP_NUM_THREADS": "1", "THICKET_VECTORS": "portable"}
        shown = self.stop("--size=2000x2000", "-o", "a.png", until=r"0\.\d samples")
        self.assertIn("no path yet", shown)
        self.assertEqual(self.files(), ["a.es"])
