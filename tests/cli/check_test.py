"""The script language, and what `thicket check` reports."""
from xml.etree import ElementTree

from tests.support.program import ProgramTest

START = 'scene "a.es"\nsize 32 24\ncamera eye 0.5 0.5 3 target 0.5 0.5 0\n'
EXACT = START + "engine reference\nsettle\n"


class CheckTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.es", "#define far 0\n{ z (-far - t) } box")
        self.write("a.path", "key 0 eye 0.5 0.5 3 target 0.5 0.5 0\n"
                             "key 0.1 eye 0.5 0.5 12 target 0.5 0.5 0")

    def check(self, text, *options, **arguments):
        return self.thicket("check", self.write("a.check", text), *options, **arguments)

    def test_a_failure_gives_its_line_both_values_and_three_pictures(self):
        done = self.check(EXACT + "keep near\ntime 1\nsettle\nexpect agreement >= 0.5 with near\n"
                          "expect coverage > 0", status=1)
        self.assertIn("a.check:9:1: error: agreement is 0, expected >= 0.5", done.stderr)
        self.assertTrue(done.stdout.endswith(b"1 passed, 1 failed\n"))
        frame, kept, difference = (self.pixels(f"thicket-failures/a-9-{role}.png")
                                   for role in ("frame", "reference", "difference"))
        self.assertLess(frame.any(-1).sum(), kept.any(-1).sum())
        self.assertEqual(difference[12, 16].tolist(), [48, 128, 255])
        self.assertEqual(difference[12, 11].tolist(), [255, 32, 32])

    def test_a_flight_is_judged_by_its_worst_frame_each_way(self):
        done = self.check(START + 'fly "a.path" from 1 to 5 skip 1\nexpect coverage > 0.9\n'
                          "expect coverage < 0.001\nexpect agreement == 1\nexpect flicker == 0",
                          "--failures", "x/y", status=1)
        self.assertRegex(done.stderr, r"(?s)frame 5, the worst of 4.*frame 2, the worst of 4")
        self.assertTrue(done.stdout.endswith(b"2 passed, 2 failed\n"))
        self.assertEqual(len(list((self.folder / "x/y").iterdir())), 6)

    def test_play_and_time_and_define_move_the_scene_alike(self):
        self.check(START + "fps 4\nplay 8\nsettle\nkeep played\n"
                   "time 2\nsettle\nexpect same played\n"
                   "time 0\nsettle\nexpect psnr < 30 with played\n"
                   "define far=2\nsettle\nexpect agreement == 1 with played")

    def test_golden_pictures_are_written_on_request_and_tolerate_rounding(self):
        script = EXACT + 'expect image "gold.png"'
        self.assertIn("--update", self.check(script, status=2).stderr)
        self.check(script, "--update")
        self.write("a.es", "{ b 0.98 } box")
        self.check(script)
        self.write("a.es", "{ b 0.7 } box")
        self.check(script, status=1)
        self.check(script + " within 0.2")
        narrow = self.check(script.replace("32", "16"), status=1)
        self.assertIn("16x24, expected 32x24", narrow.stderr)

    def test_every_mistake_is_found_before_anything_runs(self):
        for line, cause in [
            ("setle", "did you mean 'settle'"), ("expect agreemnt > 0", "'agreement'"),
            ("expect holes = 0", "expected >="), ("expect holes < 0,5", "comma"),
            ("expect agreement >= 95", "from 0 to 1"), ("expect difference < 0.1", "with NAME"),
            ("temporal yes", "'yes'"), ("turn 3", "no live frames"), ("turn 0", "frames"),
            ("turn 3 by 400", "degrees"), ("turn 3 from 1", "'from'"),
            ("expect same nothing", "kept"), ("expect nodes > 0", "no tree"),
            ("size 0 5", "width"), ("nodes 12", "1024"), ("run 3", "no live frames"),
            ("lens dome wide", "unexpected 'wide'"), ('fly "none.path"', "No such file"),
            ('scene "none.es"\nsettle', "No such file"), ("camera at 9\nsettle", "9"),
            ('engine gpu\nfly "a.path" skip 7', "none to measure"),
        ]:
            with self.subTest(line):
                done = self.check(EXACT + "expect coverage > 0\n" + line, status=2)
                self.assertRegex(done.stderr, r"^a\.check:[78]:\d+: error: ")
                self.assertIn(cause, done.stderr)
                self.assertEqual(done.stdout, b"")
        self.assertIn("no scene", self.check("settle", status=2).stderr)
        self.assertIn("no frame", self.check(START + "expect holes == 0", status=2).stderr)

    def test_a_wrong_setting_is_reported_at_its_line_and_not_where_it_is_used(self):
        for first, second in (("camera at 9", "fov 40"), ("fov 200", "camera eye 0 0 9"),
                              ("camera eye 1 1 1 target 1 1 1", "lens dome")):
            done = self.check(f"scene sponge\n{first}\n{second}\nsettle\nexpect settled", status=2)
            self.assertRegex(done.stderr, r"^a\.check:2:\d+: error: ")

    def test_scripts_read_as_people_save_them_and_name_files_beside_themselves(self):
        (self.folder / "où ça").mkdir()
        self.write("où ça/b c.es", "sphere")
        text = b'\xef\xbb\xbfSCENE\t"b c.es" # caf\xe9\r\nSize 8x6\rEngine Reference\r\rSETTLE\r'
        self.thicket("check", self.write("où ça/a.check", text + b"Expect Coverage>0.01"))

    def test_junit_holds_every_result_and_keeps_text_as_text(self):
        self.write("<&>.check", EXACT.encode() + b'case "a<b> & \xff\x01"\nexpect coverage > 0\n'
                   b"expect coverage == 1")
        self.thicket("check", "<&>.check", "--junit", "r.xml", status=1)
        suite = ElementTree.fromstring(self.read("r.xml"))[0]
        self.assertEqual([suite.get(key) for key in ("name", "tests", "failures", "errors")],
                         ["<&>.check", "2", "1", "0"])
        self.assertEqual(suite[1].get("name"), "line 8: a<b> & ??: expect coverage == 1")
        self.assertIn("expected == 1", suite[1].find("failure").get("message"))
        self.check("setle", "--junit", "r.xml", status=2)
        self.assertIn("setle", ElementTree.fromstring(self.read("r.xml")).findtext(".//error"))

    def test_only_the_gpu_engine_needs_a_driver(self):
        no_driver = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"}
        self.check(EXACT + "expect coverage > 0", env=no_driver)
        self.check(START + "settle\nexpect coverage > 0", env=no_driver, status=3)
