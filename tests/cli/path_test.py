"""The path engine sees what the reference does, and gives the same bytes however it is run."""
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from tests.support.floats import read_exr
from tests.support.traced import CORNERS, SPONGE, TracedTest, rule_of_cells

SHAPES = {"box": "box", "sphere": "sphere", "tube": "tube", "cone": "cone", "line": "line",
          "dot": "dot", "grid": "grid", "triangle": "triangle[0,0,0;1,0,0.5;0.5,1,1]",
          "mesh": "chain\n} rule chain md 4 { mesh { y 0.4 rz 20 s 0.9 } chain"}
ALL_SHAPES = " ".join(f"{{ rz {40 * i} y 1.2 s 0.7 h {30 * i} }} {shape}"
                      for i, shape in enumerate(SHAPES.values()))
VIEW = "--eye=2,2.5,5 --target=0.5,0.5,0.5"
VARIED = """{ color orange } twig
rule twig md unlimited {
    { s 0.3 1 0.3 } tube
    { y 0.6 ry (360 * rand) rz (30 + 20 * sin(t)) s 0.6 y 0.5 h (50 * rand2) } twig
    { y 0.6 rx (-40 * rand) s 0.6 y 0.5 h (30 * t) } twig
}
"""
# Something of everything that a path can meet, and of what is kept from frame to frame.
BUSY = f"""set material a glass 1.5 set material b light 5 set material c metal 0.3
{{ y -1 s 9 1 9 color white }} box {{ x -1 h (40 * t) }} sponge {{ x 1 z 1 }} sphere::a
{{ x (t) y 2 s 0.3 }} sphere::b {{ x 2 a 0.5 }} cone::c {{ z 1.5 }} grid
{{ z -1 }} dust
{SPONGE}{rule_of_cells("dust", [(-1, "(rand)", 0), (1, 0, "(sin(t))")], 0.4)}"""


class SameBytes(TracedTest):
    def rendered(self, *options, **env):
        self.thicket("render", self.write("a.es", BUSY), "--engine=path", *VIEW.split(),
                     "--size=28x20", "--samples=40", "--dof=0.3,0.1", *options, "-o", "a.exr",
                     env=env)
        return self.read("a.exr")

    def test_threads_do_not_matter(self):
        self.env["OMP_WAIT_POLICY"] = "passive"
        first, *others = (self.rendered("--shutter=1", "--samples=2", OMP_NUM_THREADS=count)
                          + self.rendered(OMP_NUM_THREADS=count) for count in "123")
        self.assertEqual(others, [first, first])

    def test_vector_instructions_do_not_matter(self):
        flags = set(Path("/proc/cpuinfo").read_text().split())
        portable = self.rendered(THICKET_VECTORS="portable")
        for kind, needs in ("", set()), ("avx2", {"avx2"}), ("avx512", {"avx512vl", "avx512dq"}):
            if needs <= flags:
                self.assertEqual(self.rendered(THICKET_VECTORS=kind), portable, kind)

    def test_a_frame_is_the_same_alone_as_after_others(self):
        self.write("a.path", "key 0 eye 9 9 20 target 0 0 0\n"
                             "key 1 eye -0.4 1.3 1.2 target -0.5 1 0")
        self.write("moving.es", BUSY)
        self.write("still.es", "30 * { ry 12 y 0.02 } 30 * { x 0.3 h 9 } 1 * { s 0.4 } box")
        for scene, *options in (("moving.es", "--shutter=0.5"), ("still.es",),
                                ("fern", "--grow=5")):
            with self.subTest(scene):
                film = ("render", scene, "--engine=path", "--path=a.path", "--fps=2",
                        "--size=24x16", "--samples=2", *options)
                self.thicket(*film, "-o", "all%d.exr")
                self.thicket(*film, "--frames=2:2", "-o", "alone%d.exr")
                self.assertEqual(self.read("alone2.exr"), self.read("all2.exr"))

    def test_it_needs_no_opengl(self):
        self.env["__EGL_VENDOR_LIBRARY_FILENAMES"] = "/nonexistent"
        self.assertGreater(self.light("box", f"{VIEW} --size=8x8 --samples=2").max(), 0.1)

    def test_these_tests_read_a_picture_as_ffmpeg_does(self):
        picture = self.draw(BUSY, f"{VIEW} --size=9x20 --samples=2 --transparent")
        assert_array_equal(picture, read_exr(self.folder / "a.exr"))


class LikeTheReference(TracedTest):
    def agrees(self, scene, options=VIEW, shades=("color", "level")):
        for shade in shades:
            command = f"--size=64x48 --samples=1 --shade={shade} {options}"
            theirs, their_depths = self.draw(scene, command, "reference"), self.depths("a.pfm")
            ours, depths = self.draw(scene, command), self.depths("a.pfm")
            self.assertGreater(self.covered().sum(), 10)
            for name, same in (("depth", np.isclose(depths, their_depths, rtol=1e-3, atol=0)),
                               (shade, np.isclose(ours, theirs, atol=0.005).all(axis=2))):
                self.assertLessEqual((~same).sum(), self.covered().sum() / 100, name)

    def test_every_primitive_on_both_routes(self):
        for name, shape in SHAPES.items():
            for route, move in ("exact", "0"), ("table", "(t)"):
                with self.subTest(name, route=route):
                    self.agrees(f"{{ x {move} }} ring\nrule it {{ {shape} }}\nrule ring {{ "
                                "20 * { rz 20 ry 50 h 17 } 1 * { x 2 s 0.9 0.6 -0.7 } it }",
                                shades=["color"])

    def test_levels_on_the_exact_route(self):
        self.agrees("20 * { ry 18 } 9 * { x 0.3 } 1 * { s 0.3 } box", shades=["level"])

    def test_every_lens(self):
        for lens in "perspective", "fisheye360", "dome", "equirect":
            with self.subTest(lens):
                self.agrees(f"{{ z -2 s 2 }} sponge it\n{SPONGE} rule it {{ {ALL_SHAPES} }}",
                            f"--eye=0.6,0.2,1.7 --target=0.5,0.9,0 --lens={lens}")

    def test_size_limits(self):
        for limit in "minsize 0.3", "maxsize 1.2":
            with self.subTest(limit):
                self.agrees(f"set {limit}\n{{ s 0.6 }} r\nrule r md unlimited {{ "
                            "{ s 1.3 0.4 0.4 } box { s 0.5 } sphere "
                            "{ x 0.9 rz (40 + t) s 0.8 h 20 } r "
                            "{ z 0.8 s 0.5 } r }", f"{VIEW} --fov=25", ["color"])

    def test_calls_that_use_rand_and_t(self):
        self.agrees(VARIED, "--eye=1,1.5,3.5 --target=0.5,1.2,0.5 --fov=40 --time=1.3")

    def test_a_narrow_lens_and_tiny_and_huge_scenes(self):
        self.agrees(f"sponge\n{SPONGE}", "--eye=2,2.5,5 --target=0.9,0.9,1 --fov=0.05", ["color"])
        for size in 1e-9, 1e15:
            with self.subTest(size):
                self.agrees(f"{{ x -0.5 y -0.5 z -0.5 s {size:.10f} }} it\n"
                            f"rule it {{ {ALL_SHAPES} }}",
                            f"--eye={size},{size},{4 * size} --target=0,0,0", ["color"])

    def test_a_solid_around_the_eye_is_not_drawn_and_casts_no_shadow(self):
        options = f"{VIEW} --size=16x12 --samples=4"
        for shape in "box", "sphere", "tube", "cone":
            with self.subTest(shape):
                scene = f"{{ color teal }} box {{ s 40 }} {shape}"
                self.agrees(scene, shades=["color"])
                assert_allclose(self.light(scene, options),
                                self.light("{ color teal } box", options), atol=1e-4)


class Cover(TracedTest):
    def test_points_cover_what_their_objects_do(self):
        dust = "dust\n" + rule_of_cells("dust", np.multiply(CORNERS, 1.5), 0.25, md=4)
        options = ("--eye=7,5,9 --target=0.5,0.5,0.5 --fov=10 --size=12x12 --samples=256 "
                   "--transparent")
        objects = self.draw(dust, options)[..., 3].mean()
        solid = self.covered().mean()
        points = self.draw("{ x (t) } " + dust, options)[..., 3].mean()
        self.assertGreater(self.covered().mean(), 2 * solid)
        assert_allclose(points, objects, rtol=0.1)

    def test_a_transparent_picture_has_its_objects_cover_and_premultiplied_light(self):
        options = "--eye=0.5,0.5,101 --target=0.5,0.5,1 --fov=1 --size=16x16 --samples=256 --fog=0"
        for alpha in 1, 0.3:
            scene = f"{{ rz 30 color orange a {alpha} }} box"
            cutout = self.draw(scene, f"{options} --transparent --background=blue")
            self.assertAlmostEqual(cutout[..., 3].mean(), alpha / (100 * np.radians(1)) ** 2,
                                   delta=0.003)
            assert_array_equal(cutout[0, 0], 0)
            laid_over = cutout[..., :3] + (1 - cutout[..., 3:]) * (0, 0, 1)
            assert_allclose(laid_over, self.light(scene, f"{options} --background=blue"), atol=0.04)


class Extremes(TracedTest):
    def test_an_empty_scene_shows_its_background(self):
        for scene in "", "{ s 0 } box", "{ a 0 } box":
            picture = self.draw(scene, f"{VIEW} --size=9x3 --background=lime")
            assert_array_equal(picture, np.broadcast_to((0, 1, 0, 1), (3, 9, 4)))
            self.assertFalse(self.covered().any())

    def test_one_pixel_few_samples_and_an_environment_of_one_texel_suffice(self):
        for level, samples in (0, 2), (2, 1), (2, 2), (2, 3):
            sky = self.environment("e.hdr", np.full((1, 1, 3), level))
            light = self.light("{ x (t) color white } box",
                               f"{VIEW} --fov=2 --size=1x1 --samples={samples} --shutter=1 {sky}")
            assert_allclose(light, level, rtol=0.005)

    def test_a_rule_that_never_shrinks_is_an_error(self):
        self.write("a.es", "set maxobjects unlimited\nr rule r md unlimited { box { x 1 } r }")
        done = self.thicket("render", "a.es", "--engine=path", "--size=4x4", "-o", "a.png",
                            status=2)
        self.assertIn("shrink", done.stderr)
        self.assertEqual(self.files(), ["a.es"])
