"""A point looks like what it stands for.

The truth is a twin on the exact route, which has no points, or a figure worked out here.
"""
import itertools
import json
import os
import random

import numpy as np

from tests.support.program import ROOT, ProgramTest

ENGINES = "gpu", "reference"
# Each lot is 0.39 pixels wide, and the picture shows 123 by 69 of them.
FROM_ABOVE = ["--size=48x27", "--eye=0,60,0", "--target=0,0,0", "--up=0,0,1", "--fog=0"]
MIX = "rule lot { { color green } box } rule lot { { color white } box }"
POSTS = "{ y -0.5 s 5000 1 5000 color green } box rule lot { { s 0.1 color red } box }"
PINES = """rule lot { pine } rule pine md unlimited {
    { y 0.25 s 0.05 0.5 0.05 color #5a3a20 } box
    5 * { ry 72 } 1 * { y 0.35 rz (62 + 4*sin(2*t)) s 0.38 color #2f7a30 } pine
    { y 0.3 ry 30 s 0.7 } pine
}"""


def field(lot, levels=12, start=""):
    """4^levels lots of side 1. Up to 10 levels take the exact route."""
    return (f"set maxobjects unlimited\n{{ s {2 ** levels} {start} }} tile\n{lot}\n"
            f"rule tile md {levels} > lot {{ 4 * {{ ry 90 }} 1 * {{ x 0.25 z 0.25 s 0.5 }} tile }}")


def decode(levels):
    share = levels / 255
    return np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)


def encode(light):
    return 255 * np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def mean_light(pixels, axis=(0, 1)):
    return encode(decode(pixels[..., :3]).mean(axis))


def random_color(chance):
    return chance.choice([
        "", "", f"h {chance.randint(-90, 90)}", f"b {chance.uniform(0.6, 1.2):.2f}",
        f"sat {chance.uniform(0.5, 1):.2f} h {chance.randint(0, 40)}", "color random",
        f"color #{chance.getrandbits(24):06x}", f"blend #{chance.getrandbits(24):06x} 0.5",
        f"h (120 * rand) a {chance.uniform(0.5, 1):.2f}"])


def random_call(chance, callee):
    moves = " ".join(f"{axis} {chance.uniform(-0.4, 0.4):.2f}" for axis in "xyz")
    turn = f"r{chance.choice('xyz')} {chance.choice([0, 90, chance.randint(0, 360)])}"
    sides = 1 if callee != "box" else chance.choice([1, 3])
    size = " ".join(f"{chance.uniform(0.3 if sides == 1 else 0.1, 0.8):.2f}" for _ in range(sides))
    loop = chance.choice(["", "", f"3 * {{ ry 120 {random_color(chance)} }} 1 *"])
    return f"{loop} {{ {moves} {turn} s {size} {random_color(chance)} }} {callee}"


def random_lot(chance):
    """Two rules, which may choose and recur."""
    shapes = ["box", "box", "sphere", "triangle[0,0,0;1,0,0;0.5,1,1]"]
    rules = []
    for name, callees in ("lot", ["part"]), ("part", ["part", *shapes]):
        for _ in range(chance.randint(1, 2)):
            calls = [random_call(chance, chance.choice(among)) for among in (shapes, callees)]
            rules.append(f"rule {name} md 3 w {chance.randint(1, 3)} {{ {' '.join(calls)} }}")
    return "\n".join(rules)


class DistanceTest(ProgramTest):
    def picture(self, text, *options, route=None):
        self.write("a.es", text)
        if route:
            info = json.loads(self.thicket("info", "a.es", "--json").stdout)
            self.assertEqual(info["route"], route)
        self.thicket("render", "a.es", "--shadows=false", "-o", "a.png", *options)
        return self.pixels("a.png")

    def test_a_far_field_has_the_colour_and_the_light_of_its_twin(self):
        for lot in MIX, POSTS:
            for engine in ENGINES:
                with self.subTest(lot, engine=engine):
                    view = [*FROM_ABOVE, "--engine", engine, "--samples=16"]
                    twin = self.picture(field(lot, 7), *view, route="exact")
                    far = self.picture(field(lot), *view, route="table")
                    np.testing.assert_allclose(far.mean((0, 1)), twin.mean((0, 1)), atol=6)

    def test_a_solid_point_has_the_mean_in_linear_light_of_what_shows(self):
        buried = "rule lot { { color white } box { s 0.9 color blue } box }"
        inherited = "rule lot { box } rule lot { { h 120 } box } rule lot w 2 { { c blue } box }"
        for lot, light in ((MIX, [0.5, (1 + decode(128)) / 2, 0.5]), (buried, [1, 1, 1]),
                           (inherited, [0.25, 0.25, 0.5])):
            for engine in ENGINES:
                with self.subTest(lot, engine=engine):
                    seen = self.picture(field(lot), *FROM_ABOVE, "--eye=0,600,0", "--shade=color",
                                        "--samples=1", "--engine", engine)
                    np.testing.assert_allclose(seen[13, 24], encode(np.array(light)), atol=4)

    def test_far_pines_are_green_and_not_the_red_that_they_inherit(self):
        for options in ["--samples=4"], ["--samples=1"], ["--engine=reference"]:
            red, green, blue = mean_light(self.picture(field(PINES), *FROM_ABOVE, *options))
            self.assertGreater(green, 1.5 * max(red, blue), options)

    def test_alpha_is_the_cover_at_any_height(self):
        """Flat plates cover the same share from every direction."""
        plates = ("s 0.5 0.001 0.5", 0.25), ("s 0.2 0.001 0.2", 0.04), ("s 1 0.001 1 a 0.3", 0.3)
        views = [(height, "gpu") for height in (20, 40, 57, 900)] + [(40, "reference")]
        for (plate, cover), (height, engine) in itertools.product(plates, views):
            with self.subTest(plate, height=height, engine=engine):
                seen = self.picture(field(f"rule lot {{ {{ {plate} }} box }}"), *FROM_ABOVE,
                                    f"--eye=0,{height},0", "--transparent", "--shade=color",
                                    "--engine", engine)
                self.assertAlmostEqual(seen[..., 3].mean(), 255 * cover,
                                       delta=max(1.5, 0.08 * 255 * cover))

    def test_an_opaque_copy_elsewhere_leaves_a_field_its_layers(self):
        layers = "rule lot { 4 * { y 0.1 } 1 * { s 1 0.01 1 } box }"
        text = field(layers, start="a 0.3") + " { x 9000 } tile"
        for engine in ENGINES:
            seen = self.picture(text, *FROM_ABOVE, "--transparent", "--engine", engine)
            self.assertAlmostEqual(seen[..., 3].mean() / 255, 1 - 0.7 ** 4, delta=0.07)

    def test_dots_and_lines_in_a_tiny_rule_stay_a_pixel_wide(self):
        view = ["--size=48x27", "--eye=28,18,40", "--target=28,18,0", "--shade=color",
                "--samples=2"]
        for shape, engine in itertools.product(("dot", "line", "grid"), ENGINES):
            exact, table = (
                self.picture(f"10 * {{ x 5 ry {turn} }} 6 * {{ y 5 }} star\n"
                             f"rule star {{ {{ s 0.1 }} {shape} }}", *view, "--engine", engine)
                for turn in ("0", "(0 * t)"))
            self.assertGreater(np.count_nonzero(exact[..., 0]), 50)
            np.testing.assert_array_equal(table, exact)

    def test_a_sparse_roof_casts_a_faint_shadow(self):
        floor = "{ y -40 s 900 1 900 color white } box\n"
        view = [*FROM_ABOVE, "--eye=0,-10,0", "--target=0,-40,0", "--sun=0,1,0", "--phong=0,0.3,0"]
        roof = field("rule lot { { s 0.5 0.001 0.5 } box }", start="s 0.25")
        bare, shaded = (decode(self.picture(floor + text, *view, "--shadows=true")).mean()
                        for text in ("", roof))
        self.assertAlmostEqual(shaded / bare, 0.75, delta=0.04)

    def test_a_colour_that_moves_does_so_from_afar(self):
        text = field("rule lot { { h (120 * t) } box }")
        for options in (["--samples=2"], ["--samples=1"], ["--engine=reference"]):
            seen = self.picture(text, *FROM_ABOVE, "--shade=color", "--time=2", *options)
            np.testing.assert_allclose(seen[13, 24], [0, 0, 255], atol=2)
        self.thicket("render", "a.es", *FROM_ABOVE, "--shade=color", "--live", "--fps=4",
                     "--frames=0:4", "-o", "%d.png")
        np.testing.assert_allclose(self.pixels("4.png")[13, 24], [0, 255, 0], atol=2)

    def test_a_chain_of_more_rows_than_there_are_impostors_keeps_its_cover(self):
        rod = "rule lot { { x -0.5 } rod } rule rod md 2000 { { s 0.01 } box { x 0.0005 } rod }"
        text = "set maxdepth unlimited\n" + field(rod, start="s 0.01")
        seen = self.picture(text, *FROM_ABOVE, "--eye=0.5,9,0.5", "--target=0.5,0,0.5", "--fov=20",
                            "--transparent", "--samples=64", "--shade=color")
        self.assertAlmostEqual(seen[..., 3].mean() / 255, 0.0105, delta=0.003)

    def test_a_landscape_has_no_bands(self):
        text = (ROOT / "tests/visibility/landscape.es").read_text()
        seen = self.picture(text, "--size=96x54", "--eye=0,60,0", "--target=200,0,100", "--fog=0")
        rows = mean_light(seen[16:], axis=1)
        self.assertLess(abs(rows[1:-1] - (rows[:-2] + rows[2:]) / 2).max(), 8)
        self.assertTrue((rows[:, 1] > rows[:, 2]).all() and (rows[:, 1] > rows[:, 0] - 8).all())

    def test_random_grammars_have_the_same_colour_from_afar_on_both_routes(self):
        """Points are two to four lots wide here, which is where they err most."""
        view = ["--size=16x16", "--eye=20,60,40", "--target=0,0,0", "--fov=30", "--shade=color",
                "--engine=reference", "--samples=64"]
        errors = []
        for seed in range(int(os.environ.get("GRAMMARS", 10))):
            lot = random_lot(random.Random(seed))
            with self.subTest(lot, seed=seed):
                exact = self.picture(field(lot, 6), *view, route="exact")
                table = self.picture(field(lot, 6, "x (0 * t)"), *view, route="table")
                self.assertGreater(exact.max(), 30)
                errors.append(abs(mean_light(table) - mean_light(exact)))
                self.assertLess(errors[-1].max(), 13)
        self.assertLess(np.mean(errors), 4.5)
