"""Reading environments, and the GPU's likeness of their light."""
import struct

import numpy as np

from tests.support.floats import exr_header, panorama_directions, read_exr, write_exr, write_hdr
from tests.support.program import ProgramTest

DIRECTIONS = panorama_directions(64, 32)
COMPASS = 1 + 0.75 * DIRECTIONS  # its colour tells the direction
EVEN = np.full((2, 4, 3), 0.75)
BALL = "set eye [0.5 0.5 5] set target [0.5 0.5 0.5] set fov 20 { color white } sphere\n"
# The whole environment, pixel for pixel; the scene is a speck.
ALL_AROUND = "--lens=equirect", "--size=64x32", "--eye=9,9,1e5", "--target=9,9,0", "--live"


class EnvironmentTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.es", BALL)
        write_hdr(self.folder / "even.hdr", EVEN)

    def light(self, *arguments):
        self.thicket("render", "a.es", "--size=33x33", "--samples=4", *arguments, "-o", "out.exr")
        return read_exr(self.folder / "out.exr")[..., :3]

    def draft(self, *arguments, scene="a.es", **options):
        return self.thicket("render", scene, "--engine=reference", "--size=1x1", *arguments,
                            **options)

    def recorded(self, *arguments, **options):
        self.draft(*arguments, "-o", "out.exr", **options)
        return exr_header(self.folder / "out.exr").get("Environment", b"").decode()


class Files(EnvironmentTest):
    def check_read_as(self, name, expected, tolerance):
        np.testing.assert_allclose(self.light("--environment", name, *ALL_AROUND), expected,
                                   rtol=tolerance, atol=1e-3 * np.max(expected), err_msg=name)

    def test_each_kind_of_file_surrounds_the_world_the_right_way_round(self):
        write_hdr(self.folder / "a.hdr", COMPASS)
        self.check_read_as("a.hdr", COMPASS, 0.04)
        write_exr(self.folder / "half.exr", COMPASS, half=True)
        self.call("exrmaketiled", "-z", "dwab", "half.exr", "dwa.exr")
        self.check_read_as("dwa.exr", COMPASS, 0.04)
        write_exr(self.folder / "float.exr", COMPASS * 1e6)  # too bright for half floats
        self.check_read_as("float.exr", COMPASS * 1e6, 1e-3)
        self.call("exrmaketiled", "-z", "piz", "-t", "24", "24", "float.exr", "tiled.exr")
        self.assertEqual(*(self.recorded("--environment", name).split()[1]
                           for name in ("float.exr", "tiled.exr")))

    def test_a_data_window_has_its_place_and_odd_values_are_made_safe(self):
        write_exr(self.folder / "a.exr", np.broadcast_to([np.nan, -1, np.inf], (16, 32, 3)))
        name = b"displayWindow\0box2i\0" + struct.pack("<i", 16)
        self.write("a.exr", self.read("a.exr").replace(name + struct.pack("<4i", 0, 0, 31, 15),
                                                       name + struct.pack("<4i", -8, -4, 55, 27)))
        expected = np.zeros((32, 64, 3))
        expected[4:20, 8:40, 2] = 65504
        self.check_read_as("a.exr", expected, 1e-3)

    def test_a_bad_file_is_refused_with_its_fault(self):
        write_exr(self.folder / "a.exr", COMPASS)
        exr, radiance = self.read("a.exr"), b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"
        for contents, fault in [(b"", "not an .exr or .hdr"), (exr[:60], "cut short"),
                                (exr[:-9], "cut short"), (self.read("even.hdr")[:-1], "cut short"),
                                (radiance + b"-Y 4 +X 8\n\2\2\0\10\204\1", "cut short"),
                                (radiance + b"-Y 99999 +X 99999\n", "the limit is 16384x8192")]:
            done = self.draft("--environment", self.write("bad", contents), "-o", "a.png", status=2)
            self.assertRegex(done.stderr, f"'bad' as an environment: .*{fault}")
        self.write("a.es", "box\nset environment gone.hdr")
        self.assertRegex(self.draft("-o", "a.png", status=2).stderr, "a.es:2:17: .*'gone.hdr'")

    def test_a_scene_finds_it_beside_itself_and_options_override_that(self):
        (self.folder / "in").mkdir()
        write_exr(self.folder / "in/Own.exr", COMPASS)
        scene = self.write("in/a.es", "set environment Own.exr box")
        self.assertRegex(self.recorded(scene=scene), "^Own.exr [0-9a-f]{16}$")
        self.assertEqual(self.recorded("--sky=red,blue", scene=scene), "")
        self.assertIn("even.hdr",
                      self.recorded("--environment=even.hdr", "--sky=red,blue", scene=scene))
        for arguments in (["--environment=in/Own.exr"], ["--environment=even.hdr"], []):
            done = self.draft(*arguments, "-o", "in/Own.exr", scene=scene, status=2)
            self.assertIn("is an input: an environment", done.stderr)

    def test_resume_notices_another_picture_but_not_another_folder(self):
        self.draft("--environment=even.hdr", "-o", "a.png")
        again = "--environment", self.folder / "even.hdr", "-o", "a.png", "--resume"
        self.assertIn("there already", self.draft(*again).stderr)
        write_hdr(self.folder / "even.hdr", 2 * EVEN)
        self.assertIn("another environment", self.draft(*again, status=2).stderr)


class Likeness(EnvironmentTest):
    def test_a_white_ball_vanishes_in_an_even_environment(self):
        even = "--environment=even.hdr", "--exposure=1"
        np.testing.assert_allclose(self.light(*even), 1.5, rtol=0.02)
        self.thicket("render", "a.es", "--size=33x33", "--samples=4", *even, "-o", "a.png")
        # The tone curve takes 1.5 to 0.877.
        np.testing.assert_allclose(self.pixels("a.png"), 241, atol=1)
        halved = self.light(*even, "--phong=0.3,0.6,0.6")
        np.testing.assert_allclose([halved[16, 16, 0], halved[0, 0, 0]], [0.75, 1.5], rtol=0.01)
        plain = self.light(*even, "--background=red")
        np.testing.assert_allclose([plain[16, 16], plain[0, 0]], [[1.5] * 3, [1, 0, 0]], rtol=0.01)

    def test_it_stays_fixed_in_the_world_at_a_deep_and_turned_address(self):
        write_exr(self.folder / "a.exr", COMPASS)
        self.write("a.es", "r rule r md unlimited { { x 9 color white } sphere { ry 90 s 0.5 } r }")
        # After 201 quarter turns, the call's +z is the world's +x.
        light = self.light("--environment=a.exr", "--at=0.1^201", "--eye=9.5,0.5,5",
                           "--target=9.5,0.5,0.5", "--fov=20")
        # A matte surface gives back two thirds of a light's slope.
        np.testing.assert_allclose(light[16, 16], [1.5, 1, 1], atol=0.03)
        np.testing.assert_allclose(light[[0, 32], [0, 32]].mean(axis=0), [0.27, 1, 1], atol=0.02)

    def test_a_sun_in_the_picture_keeps_its_light_and_casts_a_shadow(self):
        sunny = np.full((32, 64, 3), 0.25)
        sunny[8, 48] = 1000
        toward = DIRECTIONS[8, 48]
        solid_angle = 2 * np.pi / 64 * (np.cos(8 * np.pi / 32) - np.cos(9 * np.pi / 32))
        write_exr(self.folder / "a.exr", sunny)
        x, y, z = 3 * toward / toward[1]
        self.write("a.es", "set eye [0.5 3 0.5] set target [0.5 0 0.5] set up [0 0 -1]\n"
                           "{ y -1 s 50 1 50 color white } box\n"
                           f"{{ x {x:f} y {y - 0.5:f} z {z:f} }} sphere")
        light = self.light("--environment=a.exr")[..., 0]
        self.assertAlmostEqual(light[2, 2], 0.25 + 1000 * solid_angle * toward[1] / np.pi,
                               delta=0.03)
        self.assertAlmostEqual(light[16, 16], 0.25, delta=0.03)

    def test_fog_hides_the_detail_behind_an_object(self):
        stripes = np.ones((32, 64, 3))
        stripes[:, ::2] = 0
        write_hdr(self.folder / "a.hdr", stripes)
        self.write("a.es", "set eye [0 1 0] set target [0 1 -1] { y -1 s 900 1 900 b 0 } box")
        light = self.light("--environment=a.hdr", "--fog=1000")[..., 0]
        self.assertGreater(np.ptp(light[15]), 0.4)
        np.testing.assert_allclose(light[17], 0.5, atol=0.02)

    def test_a_script_names_one_and_takes_it_back(self):
        self.write("a.check", "scene a.es\nsize 33 33\nsettle\nkeep plain\n"
                              "environment even.hdr\nsettle\nexpect difference > 0.5 with plain\n"
                              "environment default\nsettle\nexpect same plain\n")
        self.thicket("check", "a.check")
