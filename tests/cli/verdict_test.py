"""A script passes only for what it has looked at, and can guard a user's own world."""
import csv
import io

import numpy as np

from tests.support.program import ProgramTest

START = 'scene "a.es"\nsize 32 24\nengine reference\ncamera eye 0.5 0.5 3 target 0.5 0.5 0\n'
FRAME = START + "settle\n"
AWAY = "camera eye 0 0 9 target 0 0 20\n"


class VerdictTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.es", "#define far 0\n{ z (-far - t) } box")

    def check(self, text, *options, **arguments):
        return self.thicket("check", self.write("a.check", text), *options, **arguments)


class Accidents(VerdictTest):
    def test_a_frame_from_before_a_change_is_not_judged(self):
        for change in ("scene sponge", "camera eye 9 9 9", "size 8 8", "lens dome", "fov 20",
                       "time 1", "define far=1", "seed 2", "engine gpu", "shade depth",
                       "samples 4", "nodes 2048", "fault no-pool", "reset", "fog 1"):
            with self.subTest(change):
                done = self.check(f"{FRAME}{change}\nexpect coverage > 0", status=2)
                self.assertRegex(done.stderr, r"a\.check:7:1: .*line 5.*change in line 6")
        for look in "keep a", "measure holes a.csv":
            self.check(f"{FRAME}expect coverage > 0\nfov 20\n{look}", status=2)

    def test_a_script_must_expect_something_and_all_that_it_names_must_exist(self):
        for text in "", "# later", FRAME, FRAME + "keep a":
            self.check(text, status=2)
        for text in ("scene none.es\n" + FRAME + "expect coverage > 0",
                     FRAME + "expect coverage > 0\nscene none.es"):
            self.assertIn("none.es", self.check(text, status=2).stderr)

    def test_two_empty_pictures_prove_nothing_unless_that_is_expected(self):
        empty = START + AWAY + "settle\nkeep first\nsettle\n"
        for line in ("agreement >= 0.99", "holes == 0", "leaks <= 0.1", "flicker == 0",
                     "drift <= 1", "same first", "psnr > 40 with first"):
            with self.subTest(line):
                done = self.check(f"{empty}expect {line}", status=1)
                self.assertIn("neither picture shows anything", done.stderr)
                self.check(f"{empty}expect coverage == 0\nexpect {line}")
        self.check(empty + "expect coverage == 0\nsettle\nexpect agreement == 1", status=1)

    def test_a_bare_sky_shows_nothing(self):
        script = START + AWAY + "engine gpu\nsky navy wheat\nsettle\nexpect image a.png"
        self.check(script, "--update", status=1)
        self.assertNotIn("a.png", self.files())
        self.check(script + "\nexpect coverage == 0", "--update")

    def test_a_frame_that_fails_does_not_become_the_golden(self):
        self.write("old.png", "the good picture")
        for lines in ("expect coverage > 0.9\nexpect image old.png\nexpect depth new.pfm",
                      "expect image old.png\nexpect depth new.pfm\nexpect coverage > 0.9"):
            self.check(FRAME + lines, "--update", status=1)
            self.assertEqual(self.read("old.png"), b"the good picture")
            self.assertNotIn("new.pfm", self.files())

    def test_a_golden_s_folder_is_made(self):
        self.check(FRAME + "expect image x/y/a.png", "--update")
        self.assertEqual(self.pixels("x/y/a.png").shape, (24, 32, 3))

    def test_a_scene_s_warnings_are_shown_by_check_and_before_an_error(self):
        self.write("a.es", "set raytracer::nonsense 1\nbox")
        self.assertRegex(self.check(FRAME + "expect coverage > 0").stderr, r"a\.es:.*warning")
        self.write("a.es", "set raytracer::nonsense 1\n0 * { x 1 } box\nmissing")
        for done in (self.check(FRAME + "expect coverage > 0", status=2),
                     self.thicket("info", "a.es", status=2),
                     self.thicket("render", "a.es", "-o", "a.png", status=2),
                     self.thicket("export", "a.es", "-o", "-", status=2),
                     self.thicket("view", "a.es", status=2)):
            self.assertRegex(done.stderr, r"(?s)a\.es:[12]:\d+: warning.*a\.es:3:1: error")


class Worlds(VerdictTest):
    def test_objects_and_extent_need_no_frame_and_no_driver(self):
        self.write("a.es", "#define n 3\nn * { x 2 } box")
        self.check("scene sponge\nexpect objects > 1e30\nscene a.es\nexpect objects == 3\n"
                   "expect extent <= 5.001\nexpect extent > 4.999\n"
                   "define n=1000\nexpect objects == 1000",
                   env={"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"})
        done = self.check("scene a.es\nexpect objects == 4\nexpect extent <= 4", status=1)
        self.assertRegex(done.stderr, "(?s)objects is 3, expected == 4.*extent is 5")
        self.write("a.es", "rule unused { box }")
        self.check("scene a.es\nexpect extent <= 4", status=1)

    def test_golden_depths_ignore_light_and_colour_but_not_shape(self):
        script = FRAME + "expect depth a.pfm"
        self.check(script, "--update")
        self.assertAlmostEqual(self.depths("a.pfm")[12, 16], 2, delta=0.01)
        self.write("a.es", "set background white { color blue } box")
        self.check("exposure 2\n" + script)
        self.write("a.es", "{ z -0.3 } box")
        self.assertIn("differing depths", self.check(script, status=1).stderr)
        self.check(script + " within 1")

    def test_measure_writes_a_row_for_each_frame(self):
        self.check(START + "engine gpu\nfps 2\nplay 4\nexpect holes == 0\n"
                   "measure coverage agreement nodes a.csv")
        rows = list(csv.DictReader(io.StringIO(self.read("a.csv").decode())))
        self.assertEqual(list(rows[0]), ["frame", "coverage", "agreement", "nodes"])
        self.assertEqual([float(row["agreement"]) for row in rows], [1] * 4)
        side = 24 / (2 * np.tan(np.radians(30))) / (2 + np.arange(1, 5) / 2)
        np.testing.assert_allclose([float(row["coverage"]) * 32 * 24 for row in rows],
                                   (2 * np.round(side / 2)) ** 2, atol=0.01)

    def test_the_counts_of_a_frame_s_work_are_measures(self):
        names = ["dispatches", "waits", "collisions", "traced"]
        expectations = "".join(f"expect {name} < 1000000\n" for name in names)
        self.check(f"{FRAME}engine gpu\nrun 1\n{expectations}measure {' '.join(names)} a.csv")
        self.assertEqual(self.read("a.csv").decode().split()[0].split(","), ["frame", *names])

    def test_tables_follow_each_other_on_standard_output_and_need_their_file(self):
        script = FRAME + "expect coverage > 0\nmeasure holes -\nmeasure leaks "
        self.assertRegex(self.check(script + "-").stdout,
                         rb"^frame,holes\n\d,0\nframe,leaks\n\d,0\n$")
        self.assertIn("'nodes'", self.check(script + "nodse", status=2).stderr)

    def test_words_for_light_do_what_the_options_do(self):
        self.write("a.es", "box { y -1 s 5 1 5 } box")
        light = {"sun": "1,2,-1", "shadows": "false", "fog": "0.5", "exposure": "0.6",
                 "background": "#204060"}
        self.thicket("render", "a.es", "--size=32x24", "--samples=1", "-o", "lit.png",
                     *(f"--{name}={value}" for name, value in light.items()))
        start = "scene a.es\nsize 32 24\nsamples 1\n"
        words = "".join(f"{name} {value}\n" for name, value in light.items())
        self.check(start + words + "settle\nexpect image lit.png within 0\nkeep lit\n"
                   "exposure default\nsettle\nexpect psnr < 40 with lit")
        self.assertRegex(self.check(start + "fog thick", status=2).stderr, r"a\.check:4:5: error")


def block_levels(pixels):
    level = pixels / 255
    light = np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)
    mean = light.repeat(9, 0).repeat(16, 1).reshape(9, len(light), 16, -1, 3).mean((1, 3))
    return 255 * np.where(mean <= 0.0031308, 12.92 * mean, 1.055 * mean ** (1 / 2.4) - 0.055)


class Drift(VerdictTest):
    START = "scene a.es\nsize 20 11\n"

    def setUp(self):
        super().setUp()
        self.write("a.es", "box { y -1 s 5 1 5 color white } box")

    def picture(self, size, samples):
        self.thicket("render", "a.es", "--size", size, "--samples", samples, "--shadows=false",
                     "--fog=0", "-o", "a.png")
        return self.pixels("a.png")

    def test_it_compares_two_settled_pictures_with_no_shadows_or_fog(self):
        small, large = self.picture("20x11", "16"), self.picture("160x88", "4")
        drift = np.abs(block_levels(small) - block_levels(large)).mean()
        near = f"expect drift > {drift - 0.001}\nexpect drift < {drift + 0.001}\n"
        done = self.check(
            f"{self.START}fog 2\nsettle\nexpect drift == 0\n{near}run 1\nmeasure drift a.csv\n"
            f"samples 16\nshadows false\nfog 0\nsettle\n{near}", "--failures=f", status=1)
        self.assertEqual(done.stderr.count("error"), 1)
        self.assertAlmostEqual(float(self.read("a.csv").split(b",")[-1]), drift, delta=0.001)
        np.testing.assert_array_equal(self.pixels("f/a-5-frame.png"), small)
        np.testing.assert_array_equal(self.pixels("f/a-5-reference.png"), large)
        self.assertEqual(self.pixels("f/a-5-difference.png").shape, small.shape)

    def test_it_leaves_live_frames_as_they_would_be(self):
        self.check("scene sponge\nsize 16 9\nrun 2\nkeep plain\nmeasure children plain.csv\n"
                   "reset\nhold 2\nexpect drift < 255\nexpect same plain\n"
                   "measure children measured.csv")
        self.assertEqual(self.read("measured.csv"), self.read("plain.csv"))

    def test_a_size_that_is_too_large_is_found_before_drawing(self):
        for size in "4097 1", "2049 2048":
            for line in "expect drift <= 2", "measure drift a.csv":
                done = self.check(f"{FRAME}expect coverage > 0\nsize {size}\nsettle\n{line}",
                                  status=2)
                self.assertRegex(done.stderr, r"a\.check:9:1: error: drift draws .* smaller")
                self.assertEqual(done.stdout, b"")
