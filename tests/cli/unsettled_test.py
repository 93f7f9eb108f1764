"""A picture that did not settle is not a success."""
import json

from PIL import Image

from tests.support.program import ProgramTest

# Down the middle, each call makes two more, for thousands of levels before they are points.
THICKET = """r rule r md unlimited {
  { x -9 y -9 z -9 } box { x 9 y 9 z 9 } box { s 0.9994 } r { s 0.9994 } r
}"""
# Without the sweep, it is quick to give up.
SCRIPT = ("scene a.es\nsize 3 1\ncamera eye 0.5 0.5 99 target 0.5 0.5 0.5 fov 0.001\n"
          "shadows false\nfault no-sweep\nsettle\nexpect image a.png\n")


class Unsettled(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.es", THICKET)

    def render(self, *arguments, **options):
        return self.thicket("render", "a.es", "--size=1x1", "--eye=0.5,0.5,99", "--fov=0.001",
                            "--target=0.5,0.5,0.5", "--samples=1", "--shadows=false", *arguments,
                            **options)

    def texts(self, name):
        with Image.open(self.folder / name) as image:
            return image.text

    def test_render_fails_spares_what_is_there_and_resumes(self):
        self.write("f0.png", "a good picture")
        done = self.render("--frames=0:1", "-o", "f%d.png", "--depth=f%d.pfm", "--stats=s",
                           status=2)
        self.assertRegex(done.stderr, "error: 2 frames, from frame 0, did not settle.*--live")
        self.assertEqual(self.read("f0.png"), b"a good picture")
        self.assertNotIn("f0.pfm", self.files())
        self.assertIn("Unsettled", self.texts("f1.png"))
        self.assertEqual([json.loads(line)["settled"] for line in self.read("s").splitlines()],
                         [False, False])

        (self.folder / "f0.png").unlink()
        self.write("a.es", "box")
        for output in ("-o", "f%d.png"), ("--depth", "f%d.pfm"):
            self.assertNotIn("already", self.render("--frames=1", *output, "--resume").stderr)
            self.assertIn("already", self.render("--frames=1", *output, "--resume").stderr)
        self.assertNotIn("Unsettled", self.texts("f1.png"))
        self.assertAlmostEqual(self.depths("f1.pfm")[0, 0], 98, delta=0.01)

    def test_a_script_fails_and_writes_no_golden_unless_it_expects_that(self):
        self.write("a.es", THICKET + " { x 0.501 z 20 } box")  # for one pixel to show
        self.write("a.check", SCRIPT)
        done = self.thicket("check", "a.check", "--update", status=1)
        self.assertRegex(done.stderr, r"(?s)a\.check:6:1: error: the picture did not settle"
                                      r".*a\.png is not written, since its frame failed line 6")
        self.assertNotIn("a.png", self.files())
        self.write("a.check", SCRIPT + "expect settled == 0")
        self.thicket("check", "a.check", "--update")
        self.assertIn("a.png", self.files())
