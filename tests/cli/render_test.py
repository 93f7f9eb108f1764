"""One picture: its files, what they record, and how writing them can fail."""
import json
import resource
import shlex

import numpy as np
from PIL import Image

from tests.support.program import ProgramTest

# A red box that fills the top left quarter of the picture, four units before the eye.
CORNER = "set background #0000ff\n{ x -5.5 y 4.5 s 10 10 1 } box\n"
CAMERA = ["--eye", "0,0,5", "--target", "0,0,0", "--size", "32x16", "--samples", "1"]
NO_DRIVER = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"}


class Pictures(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.es", CORNER)

    def render(self, *arguments, **options):
        return self.thicket("render", "a.es", *CAMERA, *arguments, **options)

    def texts(self, name):
        with Image.open(self.folder / name) as image:
            return dict(image.text)

    def test_png_raw_and_depth_have_their_rows_in_the_stated_order(self):
        for engine in "gpu", "reference":
            with self.subTest(engine):
                done = self.render("--engine", engine, "-o", "a.png", "--depth", "a.pfm")
                self.assertEqual((done.stdout, done.stderr), (b"", ""))
                pixels, depths = self.pixels("a.png"), self.depths("a.pfm")
                self.assertEqual(pixels.shape, (16, 32, 3))
                self.assertGreater(pixels[2, 2, 0], pixels[2, 2, 2])
                self.assertEqual(list(pixels[13, 29]), [0, 0, 255])
                half = np.tan(np.pi / 6) / 16
                self.assertAlmostEqual(depths[6, 14], 4 * np.sqrt(1 + 18 * half ** 2), 4)
                self.assertTrue(np.isposinf(depths[8:]).all() and np.isposinf(depths[:, 17:]).all())
                raw = self.render("--engine", engine, "-o", "-").stdout
                self.assertEqual(raw, pixels.astype(np.uint8).tobytes())

    def test_statistics_are_a_line_of_json_for_each_frame(self):
        self.render("--live", "--frames", "2:6:2", "-o", "/dev/null", "--stats", "s.jsonl")
        lines = [json.loads(line) for line in self.read("s.jsonl").splitlines()]
        self.assertEqual([line["frame"] for line in lines], [2, 4, 6])
        for line in lines:
            self.assertLessEqual({"ms", "nodes", "children", "dispatches", "waits", "collisions",
                                  "traced", "gpu_mb"}, line.keys())
            self.assertEqual(list(line["held"]), ["map", "history", "pool"])
            self.assertEqual(len(line["held"]["history"]), 3)
            self.assertGreater(len(line["passes"]), 1)

    def test_a_png_records_the_command_that_makes_it_again(self):
        self.write("it's.es", "#define H 0\nr rule r { { h H } box } rule r { sphere }")
        self.thicket("render", "it's.es", "--size", "24x24", "--seed", "7", "-D", "H=20 b 0.5",
                     "--samples", "2", "-o", "a.png")
        texts = self.texts("a.png")
        self.assertEqual(texts["Software"].lower(),
                         self.thicket("--version").stdout.decode().strip())
        self.assertEqual((texts["Scene"], texts["Seed"]), ("it's.es", "--seed 7"))
        words = shlex.split(" ".join(texts[key] for key in ("Seed", "Camera", "Settings")))
        self.thicket("render", self.folder / texts["Scene"], *words, "--nodes", 2048, "-o", "b.png")
        self.assertEqual(self.read("a.png"), self.read("b.png"))

    def test_exiftool_reads_the_tags_of_a_panorama(self):
        self.render("--engine", "reference", "--lens", "equirect", "-o", "a.png")
        tags, = json.loads(self.call("exiftool", "-j", "-XMP-GPano:all", "a.png").stdout)
        self.assertEqual(tags["ProjectionType"], "equirectangular")
        self.assertEqual((tags["FullPanoWidthPixels"], tags["FullPanoHeightPixels"]), (32, 16))
        self.render("--engine", "reference", "-o", "a.png")
        self.assertNotIn("XML:com.adobe.xmp", self.texts("a.png"))

    def test_standard_output_and_links_take_a_png(self):
        (self.folder / "link.png").symlink_to("a.png")
        self.render("--engine", "reference", "-o", "link.png")
        self.assertTrue((self.folder / "link.png").is_symlink())
        piped = self.render("--engine", "reference", "-o", "/dev/stdout").stdout
        self.assertEqual(piped, self.read("a.png"))

    def test_a_failed_write_keeps_the_old_file(self):
        self.write("a.png", "old")
        done = self.render("--engine", "reference", "-o", "a.png", status=3,
                           preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99)))
        self.assertIn("cannot write 'a.png': File too large", done.stderr)
        self.assertEqual((self.read("a.png"), self.files()), (b"old", ["a.es", "a.png"]))

    def test_every_output_reports_a_full_disk_or_a_missing_folder(self):
        for option in "-o", "--depth", "--stats":
            for name, cause in ("/dev/full", "No space left"), ("absent/a", "No such file"):
                done = self.render("--engine", "reference", option, name, status=3)
                self.assertIn(f"cannot write '{name}': {cause}", done.stderr)

    def test_a_missing_or_old_driver_is_the_machine_s_failure(self):
        old = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
        for env in NO_DRIVER, old:
            self.assertIn("OpenGL 4.3", self.render("-o", "a.png", env=env, status=3).stderr)
        self.assertEqual(self.files(), ["a.es"])
        self.render("--engine", "reference", "-o", "a.png", env=NO_DRIVER)

    def test_a_device_is_chosen_by_number(self):
        self.render("--device", "0", "-o", "a.png")
        self.assertIn("99", self.render("--device", "99", "-o", "a.png", status=2).stderr)
