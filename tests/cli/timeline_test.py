"""Paths that carry the time, the light and defines, and light that follows the time."""
import json
import shlex

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from tests.support.traced import TracedTest

VIEW = "eye 3 2 6 target 0.5 0.5 0.5"
CAMERA = ["--eye=3,2,6", "--target=0.5,0.5,0.5"]
SMALL = ["--size=40x30", "--samples=4"]
ROW = """#define COUNT 1 (int:1-9)
#define RINGS 1
#define WIDTH 1
#define PAINT red
#define GLOW 0.1 (float:0-1)
set background rgb(0,0,GLOW)
{ y -1 s 9 1 9 color white } box
COUNT * { x 0.7 } RINGS * { y 0.6 } 1 * { rz (20*t) s WIDTH 0.5 0.5 color PAINT } box
"""
KEYS = f"""key 0 {VIEW} time 3 sun 1 0 1 fog distance 40 exposure -1 focus 2 define PAINT=blue
key 0.5 {VIEW} time 2.5 define COUNT=1 define RINGS=1 define WIDTH=1 define GLOW=0
key 1.5 {VIEW} time 1.5 define COUNT=4 define RINGS=2 define WIDTH=2 define GLOW=1
key 2 {VIEW} time 1 sun 1 0 1 fog distance 10 exposure 1 focus 8 define PAINT=lime
"""
HALFWAY = ("--time=2 --sun=1,0,1 --fog=distance:20 --exposure=0 --focus=4 -D PAINT=blue -D COUNT=3 "
           "-D RINGS=2 -D WIDTH=1.5 -D GLOW=0.5").split()


class TimelineTest(TracedTest):
    def picture(self, name):
        pixels = self.pixels(name)
        self.assertGreater(pixels.std(), 5)
        return pixels

    def render(self, *options):
        self.thicket("render", *options, "-o", "one.png")
        return self.picture("one.png")

    def film(self, *options, **more):
        return self.thicket("render", "row.es", "--path=a.path", "--fps=1", *SMALL, *options, "-o",
                            "f%d.png", **more)


class Keys(TimelineTest):
    def setUp(self):
        super().setUp()
        self.write("row.es", ROW)
        self.write("a.path", KEYS)

    def test_a_frame_between_keys_is_the_picture_of_its_values(self):
        for engine in "gpu", "path", "reference":
            with self.subTest(engine):
                self.film(f"--engine={engine}", "--exposure=5", "-D", "COUNT=9")
                wanted = self.render("row.es", f"--engine={engine}", *SMALL, *CAMERA, *HALFWAY)
                assert_array_equal(self.picture("f1.png"), wanted)

    def test_a_frame_records_the_options_that_make_it_again(self):
        self.film("--frames=1")
        with Image.open(self.folder / "f1.png") as image:
            options = shlex.split(" ".join(image.text[key] for key in ("Camera", "Settings")))
        assert_array_equal(self.render("row.es", *options), self.picture("f1.png"))

    def test_resume_knows_the_keys(self):
        for mode in ["--engine=reference"], ["--live", "--temporal"]:
            self.write("a.path", KEYS)
            self.film(*mode)
            last = self.read("f2.png")
            (self.folder / "f2.png").unlink()
            self.film(*mode, "--resume")
            self.assertEqual(self.read("f2.png"), last)
            for old, new in ("exposure 1", "exposure 2"), ("WIDTH=2", "WIDTH=3"):
                self.write("a.path", KEYS.replace(old, new))
                self.assertIn("with other settings", self.film(*mode, "--resume", status=2).stderr)

    def test_a_define_that_the_scene_refuses_stops_the_film_before_it_starts(self):
        for define, cause in ("WIDHT=2", "did you mean 'WIDTH'"), ("PAINT=bleu", "row.es:8:"):
            self.write("a.path", KEYS + f"key 3 {VIEW} define {define}\n")
            errors = self.film(status=2).stderr
            self.assertIn("a.path:5:", errors)
            self.assertIn(cause, errors)
            self.assertFalse(list(self.folder.glob("*.png")))

    def test_a_script_stays_where_the_flight_ends(self):
        self.render("row.es", *SMALL, *CAMERA, *HALFWAY)
        self.thicket("check", self.write("a.check", """scene "row.es"
size 40 30
samples 4
fps 1
fly "a.path" to 1
expect agreement >= 0.9
settle
expect image "one.png" within 0
"""))


class MovingLight(TimelineTest):
    SUNSET = ("set sun [cos(t) sin(t) 1] set exposure -t/2 set sun-color rgb(1,1-t,0)\n"
              "set sky navy,rgb(t,0,1-t) set fog distance 10*t\n")
    AT_ONE = (f"--sun={np.cos(1)!s},{np.sin(1)!s},1 --exposure=-0.5 --sun-color=red --sky=navy,red "
              "--fog=distance:10").split()

    def test_it_is_the_light_of_the_same_numbers(self):
        body = "{ color white } sphere"
        moving, still = self.write("a.es", self.SUNSET + body), self.write("b.es", body)
        for mode in "--engine=gpu", "--engine=path", "--live":
            with self.subTest(mode):
                assert_array_equal(self.render(moving, mode, "--time=1", *SMALL),
                                   self.render(still, mode, *self.AT_ONE, *SMALL))
        info = json.loads(self.thicket("info", moving, "--json").stdout)
        self.assertEqual((info["route"], info["moves"]), ("exact", True))
        errors = self.thicket("render", moving, "--time=2", "-o", "a.png", status=2).stderr
        self.assertRegex(errors, r"a\.es:\d+:\d+: .* at t = 2")

    def test_the_key_light_has_its_colour(self):
        for engine in "gpu", "path":
            light = self.draw("set sun-color #f00 set fog 0 { color white } sphere",
                              "--phong=0,1,1 --size=16x16 --samples=4", engine)
            self.assertGreater(light[..., 0].max(), 0.3)
            self.assertEqual(light[..., 1:3].max(), 0)

    def test_a_growing_plant_has_it(self):
        plant = "axiom F\niterations 3\nF -> F[+F]F\n"
        options = "--grow=1", "--time=1", "--engine=reference", *SMALL
        assert_array_equal(
            self.render(self.write("a.lsys", plant + "set background rgb(t, 0, 0)\n"), *options),
            self.render(self.write("b.lsys", plant), "--background=red", *options))

    def test_a_shutter_spans_its_change(self):
        for engine in "gpu", "path":
            first, blurred = (
                self.draw("set exposure -t set fog 0 { color grey } box",
                          f"--size=16x16 --samples=32 --fps=1 --time=0 --shutter={share}",
                          engine)[..., :3].mean() for share in (0, 1))
            assert_allclose(blurred / first, 0.5 / np.log(2), rtol=0.03)

    def test_what_is_at_the_focus_is_sharp(self):
        # A black wall's edge, 4 from the eye, halves the picture.
        scene = "set background white set fog 0 { x -50.5 z -1 s 100 100 1 color black } box"
        view = "--eye=0,0,4 --target=0,0,-8 --fov=2 --size=32x4 --phong=0,0,0 --dof=0.273,0.3"
        for engine in "gpu", "path":
            blurs = []
            for focus in 4, 8:
                row = self.draw(scene, f"{view} --samples=64 --focus={focus}", engine)[2, :, 0]
                blurs.append(((row > 0.1) & (row < 0.9)).sum())
            self.assertTrue(blurs[0] <= 2 and 7 <= blurs[1] <= 13, blurs)
