"""-o OUT.exr holds linear light, and is a frame as a PNG is."""
import numpy as np

from tests.support.floats import exr_header, read_exr
from tests.support.program import ProgramTest

# A ball partly behind a pane, on a floor that runs into the distance.
SCENE = """set eye [0.5 1 5] set target [0.5 0.5 0.5] set fov 30 set fog 0 set background #80ffff
{ color orange } sphere
{ x 0.6 z 1 s 1 1 0.01 color #00bc00 a 0.25 } box
{ x -2.5 y -1 s 5 1 400 color grey } box"""
BACKGROUND = [0.2159, 1, 1]  # as light


class Exr(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.es", SCENE)

    def render(self, *arguments, **options):
        return self.thicket("render", "a.es", "--size=48x36", "--samples=4", "--shadows=false",
                            *arguments, **options)

    def light(self, *arguments):
        self.render(*arguments, "-o", "a.EXR")
        return read_exr(self.folder / "a.EXR")

    def test_colours_are_linear_premultiplied_and_over_the_backdrop(self):
        for engine in "gpu", "reference":
            with self.subTest(engine):
                flat = "--shade=color", "--engine", engine, "--tile=32"
                cutout, whole = self.light(*flat, "--transparent"), self.light(*flat)
                # As sRGB, 0xbc is 0.5029 of full light.
                np.testing.assert_allclose(cutout[14, 38], [0, 0.5029 / 4, 0, 0.25], atol=1e-3)
                np.testing.assert_array_equal(cutout[0, 0], 0)
                np.testing.assert_array_equal(whole[..., 3], 1)
                np.testing.assert_allclose(
                    whole[..., :3], cutout[..., :3] + (1 - cutout[..., 3:]) * BACKGROUND, atol=1e-3)

    def test_each_stop_doubles_every_pixel_of_the_objects(self):
        for how in "--engine=gpu", "--live", "--engine=reference":
            with self.subTest(how):
                dim, bright = (self.light(how, "--transparent", "--exposure", stops)
                               for stops in (0, 32))
                self.assertGreater(dim[..., :3].max(), 0.5)
                np.testing.assert_allclose(bright, dim * [2**32, 2**32, 2**32, 1], rtol=1e-6)

    def test_fog_fades_to_the_light_of_the_background(self):
        clear, foggy = (self.light("--background=white", "--phong=0,0,0", "--fog", fog)
                        for fog in (0, 1000))
        far_floor = (clear[..., 0] == 0) & (foggy[..., 0] > 0.99)
        self.assertGreater(far_floor.sum(), 20)
        self.assertAlmostEqual(foggy.max(), 1, delta=1e-3)

    def test_a_film_records_its_job_repeats_its_bytes_and_resumes(self):
        film = "--engine=reference", "--frames=0:1", "-o", "f%d.exr", "--resume"
        film += (f"--fog=0.{'0' * 300}",)  # a long text is kept in pieces
        self.render(*film)
        self.assertEqual(exr_header(self.folder / "f1.exr")["Scene"], b"a.es")
        whole = self.read("f1.exr")
        (self.folder / "f1.exr").unlink()
        self.assertIn("1 of 2 frames are there", self.render(*film).stderr)
        self.assertEqual(self.read("f1.exr"), whole)
        self.assertIn("other settings", self.render(*film, "--exposure=1", status=2).stderr)
        for length in 100, len(whole) - 1:
            self.write("f1.exr", whole[:length])
            self.assertIn("as a whole EXR", self.render(*film, status=2).stderr)

    def test_resume_draws_an_unsettled_frame_again(self):
        still = "--engine=reference", "-o", "a.exr"
        self.render(*still)
        self.call("exrstdattr", "-string", "Unsettled", "yes", "a.exr", "marked.exr")
        (self.folder / "marked.exr").replace(self.folder / "a.exr")
        self.assertIn("Unsettled", exr_header(self.folder / "a.exr"))
        self.render(*still, "--resume")
        self.assertNotIn("Unsettled", exr_header(self.folder / "a.exr"))
