"""Sequences: their frames, their pipes, and what is left when they are cut short."""
import json
import os
import pty
import random
import signal
import subprocess
import time

import numpy as np

from tests.support.program import PATIENCE, ProgramTest

SCENE = "box { x 2 h 90 } sphere { y (1.5 + t / 4) h 200 s 0.5 } box\n"
PATH = "key 0 eye 4 3 6 target 1 1 0.5\nkey 1 eye -3 2 5 target 1 1 0.5\n"
SMALL = ["--size", "32x24", "--samples", "1"]
REFERENCE = ["--engine", "reference"]


class FilmTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.es", SCENE)
        self.write("a.path", PATH)

    def render(self, *arguments, **options):
        return self.thicket("render", "a.es", *SMALL, *arguments, **options)

    def frames(self, prefix):
        return {name[len(prefix):]: self.read(name) for name in self.files()
                if name.startswith(prefix)}


class Sequences(FilmTest):
    def numbers(self, *arguments):
        lines = self.render(*REFERENCE, "--stats", "-", *arguments).stdout.splitlines()
        return [json.loads(line)["frame"] for line in lines]

    def test_which_frames_are_made(self):
        path = ["--path", "a.path", "--fps", "4"]
        self.assertEqual(self.numbers(*path), [0, 1, 2, 3, 4])
        self.assertEqual(self.numbers(*path, "--loop"), [0, 1, 2, 3])
        self.assertEqual(self.numbers(*path, "--frames", "1:4:2"), [1, 3])
        self.assertEqual(self.numbers(*path, "--frames", "0:2", "--loop"), [0, 1, 2])
        self.assertEqual(self.numbers(*path, "--frames", "3:4", "--loop"), [3])
        self.assertEqual(self.numbers(*path, "--time", "0.3"), [0])
        self.assertEqual(self.numbers("--frames", "7"), [7])
        self.assertEqual(self.numbers("--path", "sway", "--frames", "2"), [2])

    def test_frame_n_is_at_time_n_over_fps(self):
        self.render(*REFERENCE, "--frames", "0:8:8", "--fps", "4", "-o", "f%03d.png")
        self.render(*REFERENCE, "--time", "2", "-o", "still.png")
        self.assertEqual(self.read("f008.png"), self.read("still.png"))
        self.assertTrue((self.pixels("f000.png") != self.pixels("f008.png")).any())

    def test_a_turntable_circles_the_target_and_closes(self):
        self.write("a.es", "box { x 2 h 90 } sphere")
        look = [*REFERENCE, "--target", "0,0,0"]
        self.render(*look, "--eye", "0,1,7", "--turntable", "1", "--fps", "4", "-o", "f%d.png",
                    "--depth", "d%d.pfm")
        self.assertEqual(self.read("d0.pfm"), self.read("d4.pfm"))
        self.render(*look, "--eye", "7,1,0", "--depth", "side.pfm")
        np.testing.assert_allclose(self.depths("d1.pfm"), self.depths("side.pfm"), 1e-5)

    def test_progress_is_lines_in_a_log_a_bar_on_a_terminal_or_nothing(self):
        film = ["render", "a.es", *SMALL, *REFERENCE, "--frames", "0:2", "-o", "/dev/null"]
        self.assertRegex(self.thicket(*film).stderr,
                         r"^(frame \d \(\d of 3\), \d+:\d\d left\n){2}frame 2 .* in all\n$")
        self.assertEqual(self.thicket(*film, "--quiet").stderr, "")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.start(*film, stderr=terminal).wait()
        self.assertRegex(os.read(screen, 4096).decode(), r"\r.*\[#+ +\] frame 0 .* left\r")

    def test_raw_pixels_are_not_written_to_a_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.assertIn("terminal", self.render("-o", "-", stdout=terminal, status=2).stderr)

    def test_ffmpeg_takes_the_pipe(self):
        self.shell("thicket render a.es --path a.path --fps 5 --live --size 32x24 -o - | ffmpeg "
                   "-f rawvideo -pixel_format rgb24 -video_size 32x24 -framerate 5 -i - "
                   "-pix_fmt yuv420p a.mp4")
        found = self.call("ffprobe", "-count_frames", "-show_streams", "-of", "json", "a.mp4")
        video, = json.loads(found.stdout)["streams"]
        self.assertEqual((video["width"], video["height"], video["nb_read_frames"]), (32, 24, "6"))

    def test_the_whole_path_is_checked_before_the_first_frame(self):
        view = "eye 2 1 3 target 0.5 0.5 0.5"
        for last in f"{view} at 0.19^700", f"{view} at 0.20", f"{view} fov 200":
            self.write("a.path", f"key 0 {view}\nkey 1 {view}\nkey 2 {last}")
            done = self.thicket("render", "sponge", *SMALL, *REFERENCE, "--path=a.path", "--fps=2",
                                "-o", "f%d.png", status=2)
            self.assertRegex(done.stderr, r"^a\.path:3:\d+: error")
            self.assertEqual(self.frames("f"), {})

    def test_a_view_from_above_needs_no_up_and_only_a_given_one_is_refused(self):
        above = [*REFERENCE, "--eye=1.5,9,0.5", "--target=1.5,0,0.5"]
        self.write("a.path", "key 0 eye 1.5 9 0.5 target 1.5 0 0.5")
        self.render(*above, "--up=0,0,-1", "-o", "told.png")
        self.render(*above, "-o", "options.png")
        self.render(*REFERENCE, "--path=a.path", "-o", "path.png")
        self.assertTrue(self.pixels("told.png").any())
        for name in "options.png", "path.png":
            np.testing.assert_equal(self.pixels(name), self.pixels("told.png"))
        self.assertIn("up", self.render(*above, "--up=0,1,0", "-o", "a.png", status=2).stderr)

    def test_two_workers_make_the_bytes_of_one(self):
        self.render("--path", "a.path", "--fps", "5", "-o", "one%d.png")
        self.shell(f"parallel --will-cite -j2 thicket render a.es {' '.join(SMALL)} --path a.path "
                   "--fps 5 --frames {}:5:2 -o two%d.png ::: 0 1", env={"HOME": str(self.folder)})
        self.assertEqual(len(self.frames("one")), 6)
        self.assertEqual(self.frames("two"), self.frames("one"))


class Interruptions(FilmTest):
    def test_a_film_that_is_killed_at_random_ends_with_the_same_bytes(self):
        film = ["render", "a.es", *SMALL, "--path", "a.path", "--fps", "40", "--resume", "--quiet"]
        self.thicket(*film, "-o", "whole%02d.png")
        whole = self.frames("whole")
        chance = random.Random(1)
        kills = 0
        for number in (signal.SIGKILL, signal.SIGINT, signal.SIGKILL, signal.SIGTERM) * 2:
            before = len(self.frames("cut"))
            process = self.start(*film, "-o", "cut%02d.png",
                                 preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
            while process.poll() is None and len(self.frames("cut")) == before:
                time.sleep(0.002)
            time.sleep(chance.uniform(0, 0.01))
            litter = [name for name in self.files() if name.endswith(".part")]
            process.send_signal(number)
            kills += process.wait() == -number
            self.assertLessEqual(self.frames("cut").items(), whole.items())
            if number != signal.SIGKILL:
                left = {name for name in self.files() if name.endswith(".part")}
                self.assertLessEqual(left, set(litter))
        self.assertGreater(kills, 0)
        self.thicket(*film, "-o", "cut%02d.png")
        self.assertEqual(self.frames("cut"), whole)

    def endless_pipe(self):
        process = self.start("render", "a.es", *SMALL, *REFERENCE, "--frames", "0:99999", "-o", "-",
                             "--stats", "s", "-q", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        process.stdout.read(5 * 32 * 24 * 3)
        return process

    def test_a_closed_pipe_is_a_failed_write(self):
        process = self.endless_pipe()
        process.stdout.close()
        self.assertEqual(process.wait(PATIENCE), 3)
        self.assertIn(b"cannot write to standard output: Broken pipe", process.stderr.read())

    def test_a_signal_ends_a_blocked_pipe_and_keeps_the_statistics(self):
        process = self.endless_pipe()
        process.terminate()
        self.assertEqual(process.wait(PATIENCE), -signal.SIGTERM)
        made = [json.loads(line)["frame"] for line in self.read("s").splitlines()]
        self.assertEqual(made[:4], [0, 1, 2, 3])
