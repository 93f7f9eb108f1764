"""A sun that turns with the camera."""
import json

import numpy as np
from PIL import Image

from tests.support.program import ProgramTest

THINGS = "sphere { y -1 s 5 1 5 color white } box\n"
# The camera looks down and along -x, so its right is -z and its back is +x.
VIEW = "--eye=4.5,2,0.5", "--target=0.5,0.5,0.5", "--size=32x24", "--samples=2"
OF_CAMERA, IN_WORLD = "--sun=camera:2,3,-1", "--sun=-1,3,-2"


class SunOfCamera(ProgramTest):
    def render(self, *options: str, settings: str = "") -> np.ndarray:
        self.thicket("render", self.write("a.es", f"{settings}\n{THINGS}"), *VIEW, *options,
                     "-o", "a.png")
        return self.pixels("a.png")

    def test_its_axes_are_right_up_and_back_in_both_engines(self) -> None:
        for engine in "--engine=gpu", "--engine=path":
            with self.subTest(engine):
                lit, default = self.render(engine, OF_CAMERA), self.render(engine)
                self.assertLess(abs(lit - self.render(engine, IN_WORLD)).mean(), 0.1)
                self.assertGreater(abs(lit - default).mean(), 1)
                np.testing.assert_array_equal(
                    self.render(engine, "--sun=camera:-0.34,0.82,0.46"), default)

    def test_every_way_to_write_it_gives_one_picture(self) -> None:
        lit = self.render(OF_CAMERA)
        with Image.open(self.folder / "a.png") as image:
            self.assertIn("--sun camera:2,3,-1", image.text["Settings"])
        self.thicket("check", self.write(
            "a.check", "scene a.es\nsize 32 24\nsamples 2\n"
            "camera eye 4.5 2 0.5 target 0.5 0.5 0.5\n"
            "sun camera 2 3 -1\nsettle\nexpect image a.png within 0"))
        for settings in ("set sun camera [2 3 -1]", "set sun camera:2,3,-1",
                         "set sun [1 1 1] set sun camera // why\n[2 3 -1]"):
            np.testing.assert_array_equal(self.render(settings=settings), lit)

    def test_it_overrides_and_is_overridden_as_any_sun(self) -> None:
        for option, settings in ((OF_CAMERA, "set sun [1 1 1]"),
                                 (OF_CAMERA, "set raytracer::light [1 3 1]"),
                                 (IN_WORLD, "set sun camera [1 1 1]"),
                                 ("--lamp=1,3,1", "set sun camera [1 1 1]")):
            np.testing.assert_array_equal(self.render(option, settings=settings),
                                          self.render(option))

    def test_info_gives_it_and_a_file_s_own_camera_is_left_alone(self) -> None:
        for name, text, sun in (
                ("a.es", "box", None),
                ("a.es", "set sun camera [1 2 3] camera rule camera { box }", "camera:1,2,3"),
                ("a.es", "set sun [1 2 3] camera rule camera { box }", "1,2,3"),
                ("a.es", "#define camera [1 2 3]\nset sun camera box", "1,2,3"),
                ("a.lsys", "set sun camera [1 2 3]\naxiom F", "camera:1,2,3")):
            info = json.loads(self.thicket("info", self.write(name, text), "--json").stdout)
            self.assertEqual((info["sun"], info["objects"]), (sun, 1))
        self.assertIn(b"sun:       camera:1,2,3\n", self.thicket("info", "a.lsys").stdout)

    def test_mistakes_have_their_places(self) -> None:
        for text, said in (("set sun camera [0 0 0]", "1:16: .*not zero"),
                           ("set sun camera [1 2]", "1:16: .*3 numbers"),
                           ("set sun camera", "1:15: .*3 numbers")):
            self.assertRegex(self.thicket("info", self.write("a.es", text), status=2).stderr, said)
        for value in "camera", "camera:0,0,0", "camera1,2,3", "world:1,2,3":
            self.assertIn("--sun needs a direction",
                          self.thicket("render", "sponge", "--sun", value, status=2).stderr)
