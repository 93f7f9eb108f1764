"""A film that is made in several runs is one film."""
import json
import os

from PIL import Image, PngImagePlugin

from tests.support.program import ProgramTest

SCENE = "set colorpool image:pool.png\n{ color random y (t / 4) } box { x 2 } sphere\n"
PATH = "key 0 eye 4 3 6 target 1 1 0.5\nkey 1 eye -3 2 5 target 1 1 0.5\n"
REFERENCE = "--engine=reference"
OUTPUTS = ("-o", "f%d.png"), ("--depth", "f%d.pfm")


class ResumeTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.es", SCENE)
        self.write("a.path", PATH)
        self.paint_pool("red")

    def paint_pool(self, color):
        Image.new("RGB", (1, 1), color).save(self.folder / "pool.png")

    def render(self, *arguments, scene="a.es", **options):
        return self.thicket("render", scene, "--size=32x24", "--samples=1", *arguments, **options)

    def contents(self):
        return {name: self.read(name) for name in self.files()}

    def assert_refused(self, cause, *arguments, **options):
        before = self.contents()
        self.assertRegex(self.render(*arguments, "--resume", status=2, **options).stderr, cause)
        self.assertEqual(self.contents(), before)

    def test_only_what_is_missing_is_made(self):
        film = [REFERENCE, "--frames=0:3", *OUTPUTS[0], *OUTPUTS[1]]
        self.render(*film)
        whole = self.contents()
        (self.folder / "f1.png").unlink()
        self.write("f2.pfm", "")
        self.assertNotIn("warning", self.render(*film, "--resume", "--stats=s").stderr)
        made = [json.loads(line)["frame"] for line in self.read("s").splitlines()]
        self.assertEqual(made, [1, 2])
        self.assertLessEqual(whole.items(), self.contents().items())

    def test_any_change_is_named_before_any_work(self):
        for output in OUTPUTS:
            with self.subTest(output):
                self.setUp()
                self.render(REFERENCE, *output, "--frames=1:2")
                film = [REFERENCE, *output, "--frames=0:3"]
                for change, cause in (
                    ("--seed=2", "another seed"), ("--fps=9", "another camera or time"),
                    ("--size=8x8", "other settings.*32x24.*8x8"), ("--samples=2", "other settings"),
                    ("--fog=0.5", "other settings"), ("--path=a.path", "another camera"),
                    ("--engine=gpu", "other settings"), ("--lens=dome", "another camera"),
                ):
                    self.assert_refused(f"'f1.p..' was made with {cause}", *film, change)
                self.assert_refused("another scene", *film, scene=self.write("b.es", SCENE))
                self.paint_pool("blue")
                self.assert_refused("another image", *film)
                self.write("a.es", SCENE + "// more")
                self.assert_refused("another text", *film)

    def test_a_part_of_the_film_must_agree_with_the_other_parts(self):
        (self.folder / "0").mkdir()
        for output in *OUTPUTS, ("-o", "0/%03d.png"):
            film = [REFERENCE, *output, "--path=a.path", "--fps=9", "--resume"]
            self.render(*film, "--frames=4:6:2")
            for frames in "0:1", "5", "8:9":
                self.assertRegex(self.render(*film, "--frames", frames, "--seed=2",
                                             status=2).stderr, r"[46]\.p.*another seed")
            self.render(*film, "--frames=5:7:2")

    def test_force_keeps_what_is_there_and_makes_the_rest(self):
        self.render(REFERENCE, *OUTPUTS[0], "--frames=0")
        first = self.read("f0.png")
        film = [REFERENCE, *OUTPUTS[0], "--frames=0:1", "--seed=2", "--force"]
        self.render(*film, "--resume")
        self.assertEqual(self.read("f0.png"), first)
        self.assertIn("f1.png", self.files())
        self.assertIn("--resume", self.render(*film, status=2).stderr)

    def test_a_frame_that_cannot_be_read_or_traced_is_refused(self):
        for output, name in zip(OUTPUTS, ("f0.png", "f0.pfm")):
            film = [REFERENCE, *output, "--frames=0:1"]
            self.render(*film)
            good = self.read(name)
            for bad in good[:-20], good[:-40] + b"?" * 8 + good[-32:], b"my notes":
                self.write(name, bad)
                self.assert_refused(name, *film)
            self.write(name, self.read(name.replace("0", "1")))
            self.assert_refused(name, *film)
        os.remove(self.folder / ".f1.pfm.json")
        self.assert_refused("no record", REFERENCE, *OUTPUTS[1], "--frames=1")
        Image.new("RGB", (32, 24)).save(self.folder / "f1.png")
        self.assert_refused("no record", REFERENCE, *OUTPUTS[0], "--frames=1")

    def test_a_frame_of_another_version_is_refused(self):
        film = [REFERENCE, *OUTPUTS[0], "--frames=0:1"]
        self.render(*film)
        with Image.open(self.folder / "f0.png") as image:
            texts = PngImagePlugin.PngInfo()
            for key, value in (image.text | {"Software": "Thicket 0.1.0"}).items():
                texts.add_text(key, value)
            image.save(self.folder / "f0.png", pnginfo=texts)
        self.assert_refused("another version.*0.1.0", *film)

    def test_a_live_film_resumes_to_the_same_bytes_and_only_along_its_own_way(self):
        film = ["--path=a.path", "--fps=3", "--live", *OUTPUTS[0]]
        self.render(*film)
        whole = self.contents()
        (self.folder / "f2.png").unlink()
        self.render(*film, "--resume")
        self.assertEqual(self.contents(), whole)
        for change in "--nodes=2048", "--particles", "--fault=no-pool", "--temporal":
            self.assert_refused("other settings", *film, change)
        self.assert_refused("other live frames", *film, "--frames=1:3")

    def test_a_temporal_film_resumes_to_the_same_bytes(self):
        film = ["--path=a.path", "--fps=3", "--live", *OUTPUTS[0]]
        self.render(*film, "--temporal")
        whole = self.contents()
        (self.folder / "f2.png").unlink()
        self.assert_refused("other settings.*--temporal", *film)
        self.render(*film, "--temporal", "--resume")
        self.assertEqual(self.contents(), whole)

    def test_temporal_changes_nothing_where_no_frames_accumulate(self):
        for options in [], ["--live", REFERENCE]:
            self.render(*options, "-o", "plain.png")
            self.assertIn("--temporal needs --live and the gpu engine",
                          self.render(*options, "--temporal", "-o", "idle.png").stderr)
            self.assertEqual(self.read("idle.png"), self.read("plain.png"))

    def test_the_length_of_the_blur_counts_and_the_size_of_a_settled_store_does_not(self):
        film = ["--frames=0", "--shutter=0.5", *OUTPUTS[0]]
        self.render(*film)
        self.render(*film, "--nodes=2048", "--resume")
        self.assert_refused("other settings", *film, "--fps=9")
