"""The path engine's light, against what physics and the manual's formulas say."""
import numpy as np
from numpy.testing import assert_allclose

from tests.support.floats import panorama_directions
from tests.support.traced import CORNERS, SOLID, SPONGE, TracedTest, camera_rays, rule_of_cells

# Shapes fill the cube from 0 to 1, so this puts their middles at the origin.
CENTRED = "x -0.5 y -0.5 z -0.5"
FLOOR = f"{{ {CENTRED} y -0.5 s 2000 1 2000 color white }} box\n"  # its top is y = 0
NO_SKY = "--phong=0,0.6,0 --fog=0"
DARK = "--phong=0,0,0 --fog=0"


def decoded(*levels):
    return ((np.array(levels) / 255 + 0.055) / 1.055) ** 2.4


def view(eye, target, fov, width, height):
    """The options for a camera, and its rays."""
    options = "--eye={},{},{} --target={},{},{} --fov={} --size={}x{}"
    return (options.format(*eye, *target, fov, width, height),
            camera_rays(eye, target, fov, width, height))


def floor_view(eye, target, fov, width, height):
    """The options for a camera, and where its rays meet the floor."""
    options, rays = view(eye, target, fov, width, height)
    return options, eye - rays * eye[1] / rays[..., 1:2]


class Furnace(TracedTest):
    """In an even white environment, whatever loses no light cannot be seen."""
    VIEW = "--eye=1.6,1.7,2 --target=0.5,0.5,0.5 --fov=35 --size=10x10 --samples=256"
    HEAP = "{ color white } 12 * { ry 67 rx 31 } 1 * { x 0.3 s 0.45 } box"

    def setUp(self):
        super().setUp()
        self.white = self.environment("white.hdr", np.ones((4, 8, 3)))

    def vanishes(self, scene, options="", within=0.01):
        light = self.light(scene, f"{self.VIEW} {self.white} --bounces=200 {options}")
        self.assertGreater(self.covered().mean(), 0.15)
        self.assertAlmostEqual(light[self.covered()].mean(), 1, delta=within)
        assert_allclose(light, 1, atol=25 * within)

    def test_a_white_ball_and_a_heap_vanish_in_every_material(self):
        kinds = ("matte", "gloss 0", "gloss 0.3", "gloss 1", "metal 0", "metal 0.3", "metal 1",
                 "matte set raytracer::reflection 0.4", "gloss 0.5 set raytracer::reflection 1")
        for kind in kinds:
            for shapes in "{ color white } sphere", self.HEAP:
                with self.subTest(kind=kind, shapes=shapes):
                    self.vanishes(f"set material default {kind}\n{shapes}")

    def test_white_glass_vanishes_alone_nested_and_overlapping(self):
        for index, other in (2.4, ""), (1.5, "{ s 0.5 color white } box"), (
                1.5, "{ x 0.3 color white } sphere"):
            with self.subTest(other):
                self.vanishes(f"set material default glass {index}\n"
                              f"{{ color white }} sphere {other}")

    def test_tiles_have_no_seams_through_a_narrow_lens(self):
        light = self.light("{ y -1 x -3 z -3 color white } 6 * { x 1 } 6 * { z 1 } 1 * {} box",
                           "--eye=30,50,80 --target=1,0,1 --fov=0.5 --size=96x96 --samples=16 "
                           f"--bounces=0 {self.white}")
        self.assertGreater(np.mean(light[..., 0] > 0.999), 0.999)

    def test_white_glass_vanishes_where_it_touches_something(self):
        for shapes in ("box box", "box { y -1 s 3 1 3 } box::a",
                       "{ s 0.3 x -2 y -2 z -2 } 3 * { x 1 } 3 * { y 1 } 3 * { z 1 } box"):
            with self.subTest(shapes):
                self.vanishes("set material default glass 1.5 set material a matte\n"
                              f"{{ color white }} it rule it {{ {shapes} }}")

    def test_translucent_white_vanishes(self):
        self.vanishes(self.HEAP.replace("white", "white a 0.4"))

    def test_every_white_primitive_vanishes(self):
        for kind in "matte", "glass 1.5":
            for shape in "box", "tube", "cone", "grid", "triangle[0,0,1;1,0,0;0.5,1,0.5]":
                with self.subTest(kind=kind, shape=shape):
                    self.vanishes(f"set material default {kind}\n{{ color white }} {shape}")

    def test_an_endless_white_rule_vanishes_though_it_is_drawn_with_points(self):
        # In a dense rule, the paths of rough white are so long that their mean is slow to settle.
        dust = rule_of_cells("it", CORNERS, 0.33)
        for kind, rule in (("matte", dust), ("metal 0.3", dust), ("glass 1.5", dust),
                           ("metal 0", SPONGE.replace("sponge", "it"))):
            with self.subTest(kind):
                self.vanishes(f"set material default {kind}\n{{ color white }} it\n{rule}",
                              "--samples=64", within=0.02)

    def test_a_convex_matte_object_has_its_albedo(self):
        for shape in "box", "sphere", "tube", "cone":
            with self.subTest(shape):
                light = self.light(f"{{ color #ff9933 }} {shape}",
                                   f"{self.VIEW} {self.white} --fov=8 --samples=16")
                assert_allclose(light / decoded(0xff, 0x99, 0x33), 1, atol=0.002)


class ClosedRoom(TracedTest):
    VIEW = "--eye=0.1,0.2,0.3 --target=1,1,1 --lens=equirect --size=24x12 --samples=8"
    # Each wall stands on a face of the cube from -1 to 1, and only meets its neighbours' edges.
    WALLS = [f"{{ {turn} z 1.1 s 2 2 0.2 }}" for turn in
             ("ry 0", "ry 90", "ry 180", "ry 270", "rx 90", "rx 270")]

    def is_black(self, wall, rules="", turn="", walls=WALLS):
        scene = (f"{{ {CENTRED} {turn} color white }} room\n{rules}\nrule room {{\n"
                 + "".join(f"{braces} {wall}\n" for braces in walls) + "}")
        sky = np.ones((4, 8, 3))
        sky[1, 2] = 1000
        for light in "", "--background=white", "--lamp=3,4,5", self.environment("e.hdr", sky):
            with self.subTest(light):
                self.assertEqual(self.light(scene, f"{self.VIEW} {light}").max(), 0)
                self.assertTrue(self.covered().all())

    def test_walls_of_boxes_let_no_light_in(self):
        self.is_black("box")

    def test_turned_walls_let_no_light_in(self):
        self.is_black("box", turn="rx 17 ry 31 rz 53")

    def test_flat_walls_let_no_light_in(self):
        self.is_black("box", turn="rx 17 ry 31",
                      walls=[wall.replace("1.1 s 2 2 0.2", "1 s 2.1 2.1 0") for wall in self.WALLS])

    def test_walls_of_many_small_boxes_let_no_light_in(self):
        self.is_black("solid", SOLID.replace("md unlimited", "md 2"), "rx 17 ry 31")

    def test_walls_of_an_endless_solid_let_no_light_in(self):
        self.is_black("solid", SOLID, "rx 17 ry 31",
                      [wall.replace("s 2 2", "s 2.4 2.4") for wall in self.WALLS])

    def test_each_bounce_adds_a_term_of_the_geometric_series(self):
        # Walls that glow with 1/2 and mirror 1/2 of what meets them.
        scene = ("set material default light 1\nset raytracer::reflection 0.5\n"
                 f"{{ {CENTRED} color white }} room\nrule room {{\n"
                 + "".join(f"{braces} box\n" for braces in self.WALLS) + "}")
        for bounces in 0, 1, 2, 5:
            light = self.light(scene, f"{self.VIEW} {DARK} --samples=64 --bounces={bounces}")
            self.assertAlmostEqual(light.mean(), 1 - 0.5 ** (bounces + 2), delta=0.005)


class DeepZoom(TracedTest):
    VIEW = "--eye=1.5,1.4,1.8 --target=0.7,0.7,0.7 --fov=30 --size=20x20 --samples=32 --sun=1,3,2"

    def test_the_sponge_looks_the_same_at_any_level(self):
        def at(level):
            return self.light(f"{{ color white }} sponge\n{SPONGE}",
                              f"{self.VIEW} --at=0.19^{level}"), self.depths("a.pfm")

        shallow, depths = at(8)
        noise = np.abs(at(7)[0] - shallow)  # the points of each level have their own luck
        for level in 100, 1000:
            with self.subTest(level):
                deep, deep_depths = at(level)
                self.assertGreater(np.isclose(deep_depths, depths, rtol=1e-3).mean(), 0.99)
                assert_allclose(deep.mean(), shallow.mean(), rtol=0.02)
                self.assertLess(np.abs(deep - shallow).mean(), 1.2 * noise.mean())
                self.assertLess(np.abs(deep - shallow).max(), 2 * noise.max())

    def test_the_face_of_an_endless_solid_has_no_seams(self):
        # Call 14 is the middle of the face z = 1.
        options = ("--eye=0.7,0.8,2 --target=0.5,0.5,1 --size=24x24 --samples=32 --sun=1,1,2 "
                   + NO_SKY)
        plain = self.light("{ s 99 99 1 color white } box", options)
        for level in 3, 100:
            with self.subTest(level):
                light = self.light(f"{{ color white }} solid\n{SOLID}",
                                   f"{options} --at=0.14^{level}")
                assert_allclose(light.mean(), plain.mean(), rtol=0.01)
                assert_allclose(light, plain, rtol=0.08)


class Glow(TracedTest):
    def test_a_glowing_ball_lights_the_floor_by_the_inverse_square(self):
        options, places = floor_view((0, 1, 5), (0, 0, 1), 12, 24, 8)
        way = (0.5, 2, 0) - places
        for radius in 0.01, 0.8:
            with self.subTest(radius):
                light = self.light(f"{FLOOR}set material a light 50\n{{ {CENTRED} x 0.5 y 2 "
                                   f"s {2 * radius} color white }} sphere::a",
                                   f"{options} {DARK} --samples=256")
                ratio = light[..., 0] / (50 * radius ** 2 * 2 / np.linalg.norm(way, axis=2) ** 3)
                assert_allclose(ratio.mean(), 1, rtol=0.01)
                assert_allclose(ratio, 1, rtol=0.08)

    def test_a_glowing_rule_lights_the_floor_though_it_is_a_point(self):
        def lit(move):
            return self.light(f"{FLOOR}set material a light 25000\n"
                              f"{{ y 2 x {move} s 0.02 color white }} bulb\n"
                              "rule bulb { sphere::a { x 1 } sphere::a }",
                              f"--eye=0,1,4 --target=0.5,0,0.5 --fov=20 --size=16x8 {DARK}")

        assert_allclose(np.median(lit("(t)")), np.median(lit("0")), rtol=0.2)

    def test_the_nearest_of_endless_lamps_gives_smooth_light_at_any_level(self):
        scene = ("set material a light 300\nit rule it md unlimited {\n"
                 "{ x -0.2 y 0.2 s 0.02 color white } sphere::a\n"
                 "{ y -0.45 s 1 0.1 1 color white } box { s 0.5 x 0.5 y -0.3 } it }")
        for level in 5, 100:
            with self.subTest(level):
                light = self.light(scene, f"--at=0.2^{level} --eye=0.3,0.5,1.5 --fov=5 --size=8x8 "
                                          f"--target=0.25,0.1,0.5 --samples=64 --bounces=0 {DARK}")
                self.assertLess(light.std(), 0.5 * light.mean())

    def test_a_glowing_wire_keeps_its_light_though_few_paths_meet_it(self):
        light = self.light(f"{{ {CENTRED} rz 7 s 12 5e-4 5e-4 color white }} box::a\n"
                           "set material a light 100",
                           f"--eye=0,0,10 --target=0,0,0 --size=128x96 --samples=256 {DARK}")
        pixel = 20 * np.tan(np.radians(30)) / 96
        assert_allclose(light[..., 0].sum(), 100 * 12 * 5e-4 / pixel ** 2, rtol=0.25)

    def test_a_light_that_lies_flush_in_a_wall_shows_whole(self):
        for turn in "", "rx 20 rz 11":
            with self.subTest(turn):
                light = self.light(f"set material a light 1 {{ {turn} color white }} wall\n"
                                   "rule wall { { s 9 1 9 } box { y 0.45 s 2 0.1 2 } box::a }",
                                   f"--eye=1,6,4 --target=0.5,1,0.5 --fov=3 --size=8x8 {DARK}")
                assert_allclose(light[..., :3], 1, rtol=1e-5)

    def test_no_star_is_lost_to_paths_that_stop_early(self):
        # Each covers a fortieth of a pixel, which 256 paths can hardly miss.
        light = self.light("set material a light 1000\n"
                           "4 * { x 30.3 } 4 * { y 30.3 } 1 * { s 0.2 color white } sphere::a",
                           "--eye=76,76,1000 --target=76,76,0 --fov=8 --size=128x128 "
                           f"--samples=256 {DARK}")
        self.assertGreater(light[..., 0].reshape(4, 32, 4, 32).sum(axis=(1, 3)).min(), 0)

    def test_a_glowing_panel_lights_the_floor_by_lamberts_formula(self):
        options, places = floor_view((0, 0.9, 3), (0, 0, 0), 8, 24, 8)
        corners = np.array([(-1, 1, -0.5), (1, 1, -0.5), (1, 1, 0.5), (-1, 1, 0.5)])
        ways = corners[:, None, None] - places
        ways /= np.linalg.norm(ways, axis=3, keepdims=True)
        planes = np.cross(ways, np.roll(ways, 1, axis=0))
        angles = np.arccos((ways * np.roll(ways, 1, axis=0)).sum(axis=3))
        share = abs((angles * planes[..., 1] / np.linalg.norm(planes, axis=3)).sum(0)) / 2 / np.pi
        panels = {"box": f"{{ {CENTRED} y 1 s 2 0.001 1 }} box::a",
                  "tiles": f"{{ {CENTRED} y 1 s 0.25 0.001 0.25 x -4.5 z -2.5 }} "
                           "8 * { x 1 } 4 * { z 1 } box::a",
                  "triangles": "triangle[-1,1,-0.5;1,1,-0.5;1,1,0.5]::a "
                               "triangle[-1,1,-0.5;-1,1,0.5;1,1,0.5]::a"}
        for name, panel in panels.items():
            with self.subTest(name):
                light = self.light(f"{FLOOR}set material a light 3\n{{ color white }} panel\n"
                                   f"rule panel {{ {panel} }}", f"{options} {DARK} --samples=512")
                assert_allclose((light[..., 0] / share).mean(), 3, rtol=0.01)
                assert_allclose(light[..., 0] / share, 3, rtol=0.2)


class Daylight(TracedTest):
    def test_a_sun_of_one_texel_gives_its_irradiance_from_its_side_with_few_samples(self):
        sky = np.zeros((32, 64, 3))
        sky[9, 41] = 256, 128, 64
        toward = panorama_directions(64, 32)[9, 41]
        solid_angle = 2 * np.pi / 64 * (np.cos(9 * np.pi / 32) - np.cos(10 * np.pi / 32))
        for eye in (0, 0.01, 9), (9, 0.01, 0), (0, 9, 0.01), (-9, 0.01, 0):
            with self.subTest(eye):
                light = self.light(f"{{ {CENTRED} color white }} box",
                                   f"{view(eye, (0, 0, 0), 3, 6, 6)[0]} --samples=16 "
                                   + self.environment("sun.hdr", sky))
                cosine = max(toward @ np.round(eye) / 9, 0)
                expected = np.broadcast_to(sky[9, 41] * solid_angle * cosine / np.pi, light.shape)
                assert_allclose(light.mean(axis=(0, 1)), expected[0, 0], rtol=0.015)
                # A path that meets the sun by chance adds a sixteenth.
                assert_allclose(light, expected, rtol=0.15)

    def test_no_bounces_is_direct_light_only(self):
        # The sun is overhead, so the wall that the eye sees has only what the floor gives it.
        scene = FLOOR.replace("white", "#c0c0c0") + f"{{ {CENTRED} s 1 9 9 color white }} box"
        options = f"--eye=3,1,0 --fov=5 --size=8x8 --samples=128 --sun=-0.05,1,0 {NO_SKY}"
        floor = self.light(scene, f"{options} --target=6,0,0 --bounces=0").mean()
        self.assertEqual(self.light(scene, f"{options} --target=0,4,0 --bounces=0").max(), 0)
        wall = self.light(scene, f"{options} --target=0,4,0 --bounces=1").mean()
        assert_allclose(wall, floor / 2, rtol=0.02)

    def test_the_suns_penumbra_is_that_of_a_disc_and_shadows_can_be_switched_off(self):
        # A roof 10 high ends above x = 0, and the sun is 4 degrees wide, or as is set.
        scene = f"{FLOOR}{{ {CENTRED} x -50 y 10 s 100 0.001 100 color black }} box"
        options, places = floor_view((0, 5, 0.01), (0, 0, 0), 1.5, 32, 4)
        options += f" --sun=0,1,0 --samples=256 --bounces=0 {NO_SKY}"
        full = self.light(scene, f"{options} --shadows=false")
        assert_allclose(full, self.light(FLOOR, options), rtol=0.001)
        for setting, option, degrees in (("", "", 4), ("set sun-size 2\n", "", 2),
                                         ("set sun-size 2\n", " --sun-size=6", 6)):
            x = np.clip(places[..., 0] / (10 * np.tan(np.radians(degrees / 2))), -1, 1)
            seen = 0.5 + (x * np.sqrt(1 - x * x) + np.arcsin(x)) / np.pi
            light = self.light(setting + scene, options + option)
            assert_allclose((light / full)[..., 0].mean(0), seen.mean(0), atol=0.02)

    def test_a_lamp_does_not_dim_and_nothing_beyond_it_casts_a_shadow(self):
        options, places = floor_view((0, 2, 4), (0, 0, 0), 15, 24, 8)
        options += f" --samples=64 --bounces=0 {NO_SKY}"
        overhead = self.light(FLOOR, f"{options} --sun=0,1,0")
        light = self.light(f"{FLOOR}{{ {CENTRED} y 3 s 99 1 99 }} box", f"{options} --lamp=1,2,0")
        assert_allclose((light / overhead)[..., 0], 2 / np.linalg.norm((1, 2, 0) - places, axis=2),
                        rtol=0.01)

    def test_bright_paint_passes_on_at_most_65_percent_of_the_sunlight(self):
        def bounced(level):
            scene = f"{FLOOR}{{ x 1 s 1 4 9 color white b {level} }} box"
            options = f"--eye=-3,3,0.5 --target=0.5,0,0.5 --fov=3 --size=8x8 --sun=-1,1,0 {NO_SKY}"
            one, none = (self.light(scene, f"{options} --bounces={n}").mean() for n in (1, 0))
            return one - none

        # In linear light, the level 0.5 is 0.214.
        assert_allclose(bounced(1) / bounced(0.5), 0.65 / 0.214, rtol=0.03)

    def test_glass_shows_the_suns_highlight_over_a_black_background(self):
        self.write("a.es", "{ color white } sphere::glass")
        self.thicket("render", "a.es", "--engine=path", "--size=96x96", "--samples=16",
                     "--sun-size=10", "-o", "a.png")
        self.assertGreater(self.pixels("a.png").max(), 200)

    def test_a_lamp_shines_through_the_bulb_that_it_stands_in(self):
        options = f"--eye=0,1,4 --target=0.5,0,0.5 --fov=10 --size=8x4 --bounces=0 {NO_SKY}"
        bare, *in_bulbs = (self.light(FLOOR + bulb, f"{options} --lamp=0.5,2.5,0.5") for bulb in (
            "", "{ y 2 s 0.2 } sphere", "{ y 2 s 0.2 } sphere { y 2 s 0.3 a 0.9 } box"))
        self.assertGreater(bare.min(), 0.5)
        for in_bulb in in_bulbs:
            assert_allclose(in_bulb, bare, rtol=0.01)


class Optics(TracedTest):
    WHITE = "set material a light 1\n"

    def test_glass_bends_by_snells_law_and_reflects_by_fresnels(self):
        # Behind a slab 1 thick that is turned by 45 degrees, all glows to the right of x = 0.
        options = f"--eye=0,0,100 --target=0,0,0 --fov=0.05 --size=32x2 --samples=256 {DARK}"
        pixel = 104 * np.radians(0.05) / 2
        for index in 1, 1.5, 2.4:
            with self.subTest(index):
                row = self.light(f"{self.WHITE}set material b glass {index}\n"
                                 f"{{ {CENTRED} ry 45 s 5 5 1 color white }} box::b\n"
                                 f"{{ {CENTRED} x 5 z -4 s 10 10 0.001 color white }} box::a",
                                 f"{options} --bounces=1").mean(axis=(0, 2))
                outer, inner = np.pi / 4, np.arcsin(np.sin(np.pi / 4) / index)
                reflected = ((np.sin(outer - inner) / np.sin(outer + inner)) ** 2
                             + (np.tan(outer - inner) / np.tan(outer + inner)) ** 2) / 2
                passed = row[-3:].mean()
                self.assertAlmostEqual(passed, (1 - reflected) ** 2, delta=0.02)
                self.assertAlmostEqual((row.sum() / passed - 16) * pixel,
                                       -np.sin(outer - inner) / np.cos(inner), delta=0.02)

    def test_a_flat_box_of_glass_does_not_bend_the_view(self):
        row = self.light(f"{self.WHITE}set material b glass 1.5\n"
                         f"{{ {CENTRED} ry 45 s 4 4 0 color white }} box::b\n"
                         f"{{ {CENTRED} x 5 z -4 s 10 10 0.01 color white }} box::a",
                         f"--eye=0,0,10 --target=0,0,0 --fov=0.5 --size=24x1 {DARK}")[0, :, 0]
        assert_allclose(row, 0.904 * (np.arange(24) >= 12), atol=0.03)

    def test_fog_hides_half_at_one_over_f_distances_beyond_the_target(self):
        scene = FLOOR.replace("box", "box::a") + self.WHITE
        light = self.light(scene, "--eye=0,1,0 --target=0,0,-8 --fov=8 --size=8x16 --samples=64 "
                                  "--fog=1.5 --background=blue")
        beyond = np.maximum(self.depths("a.pfm") / np.hypot(1, 8) - 1, 0)
        assert_allclose(light[..., 0], 1 / (1 + 1.5 * beyond), atol=0.02)
        assert_allclose(light[..., 2], 1, atol=0.001)

    def test_depth_of_field_blurs_an_edge_as_a_thin_lens_does(self):
        options = f"--eye=0,0,20 --target=0,0,0 --fov=1 --size=48x4 --samples=256 {DARK}"
        scene = f"{self.WHITE}{{ {CENTRED} x 50 s 100 100 0.001 color white }} box::a"
        x = (np.arange(48) - 23.5) * 20 * np.radians(1) / 4
        sharp = self.light(scene, f"{options} --dof={15 / 55},2").mean(axis=(0, 2))
        assert_allclose(sharp, x > 0, atol=0.001)
        # Structure Synth's aperture has a radius of S times 10 tan(11 degrees) F / (F - 5).
        for focus in 12, 60:
            dof = f"--dof={(focus - 5) / 55},{(focus - 5) / focus}"
            blurred = self.light(scene, f"{options} {dof}").mean(axis=(0, 2))
            u = np.clip(x / (10 * np.tan(np.radians(11)) * abs(20 / focus - 1)), -1, 1)
            assert_allclose(blurred, 0.5 + (u * np.sqrt(1 - u * u) + np.arcsin(u)) / np.pi,
                            atol=0.03)

    def test_a_moving_edge_is_spread_evenly_over_the_shutters_time(self):
        options = (f"--eye=0,0,20 --target=0,0,0 --fov=1 --size=48x4 {DARK} --time=1 --fps=2 "
                   "--shutter=0.5")
        scene = f"{self.WHITE}{{ {CENTRED} x (44 + 6 * t) s 100 100 0.001 color white }} box::a"
        x = (np.arange(48) - 23.5) * 20 * np.radians(1) / 4
        for samples in 64, 100:
            row = self.light(scene, f"{options} --samples={samples}").mean(axis=(0, 2))
            assert_allclose(row, np.clip(x / 1.5, 0, 1), atol=0.03)
            self.assertTrue((self.covered() == (x > 0)).all())
