"""Colours, which a comparison of depths cannot see: both engines, on every route.

The truth for the operators is worked out here, from the language's rules and Python's colorsys.
"""
import colorsys
import json

import numpy as np
from PIL import Image

from tests.support.program import ProgramTest

RED = (0, 1, 1, 1)
TEAL = (180, 1, 128 / 255, 1)


def change(color, h=0, sat=1, b=1, a=1, blend=None):
    hue, saturation, value, alpha = color
    own = (hue + h) % 360, min(saturation * sat, 1), min(value * b, 1)
    if blend:
        other, strength = blend
        own = [(mine + strength * theirs) / (1 + strength) for mine, theirs in zip(own, other)]
    return *own, min(alpha * a, 1)


def over_black(color):
    """Layers mix in linear light."""
    hue, saturation, value, alpha = color
    rgb = np.array(colorsys.hsv_to_rgb(hue / 360, saturation, value))
    light = alpha * np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return 255 * np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


# Each row of swatches: how it starts, and what each call does to the colour that it inherits.
ROWS = [
    ("", RED, "h 53", {"h": 53}),
    ("h 200", change(RED, h=200), "h -77", {"h": -77}),
    ("h 100", change(RED, h=100), "sat 0.7", {"sat": 0.7}),
    ("h 280", change(RED, h=280), "b 0.8", {"b": 0.8}),
    ("h 40 b 0.2 sat 0.3", change(RED, h=40, b=0.2, sat=0.3), "b 1.5 sat 1.4",
     {"b": 1.5, "sat": 1.4}),
    ("color teal", TEAL, "a 0.7", {"a": 0.7}),
    ("h 20", change(RED, h=20), "blend blue 0.3", {"blend": ((240, 1, 1), 0.3)}),
    ("color teal", TEAL, "h 9 sat 0.9 blend #ff8040 0.5",
     {"h": 9, "sat": 0.9, "blend": ((360 * 64 / 191 / 6, 191 / 255, 1), 0.5)}),
]
SIDE, PIXELS = len(ROWS), 6
# A triangle is one layer, where a translucent box has a near and a far side.
SWATCHES = "set background black\n" + "".join(
    f"rule all{i} {{ {{ y {SIDE - 1 - i} {start} }} row{i} }}\n"
    f"rule row{i} md {SIDE} {{ triangle[0,0,0;1,0,0;0.5,1.0,0] {{ x 1 {step} }} row{i} }}\n"
    for i, (start, _, step, _) in enumerate(ROWS)
) + "rule top { " + " ".join(f"all{i}" for i in range(SIDE)) + " }\n"
FACING = ["--eye", f"{SIDE / 2},{SIDE / 2},{SIDE / 2}", "--target", f"{SIDE / 2},{SIDE / 2},0",
          "--fov", 90, "--size", f"{SIDE * PIXELS}x{SIDE * PIXELS}"]
ROUTES = {
    "exact": "top",
    "table": "{ x (0 * t) } top",
    "mixed": "{ x (0 * t) } top 40 * { z 100 } behind rule behind { box }",
}
WALL = "rule top { 6 * { x 1 } 6 * { y 1 } cell }\n"
AT_WALL = ["--eye", "4,4,4.5", "--target", "4,4,0", "--fov", 90, "--size", "48x48"]


class ColorTest(ProgramTest):
    def picture(self, *options, name="a.png"):
        self.thicket("render", "a.es", "--shade", "color", "--samples", 1, "-o", "a.png", *options)
        return self.pixels(name)

    def write_scene(self, text, route):
        self.write("a.es", text)
        self.assertEqual(json.loads(self.thicket("info", "a.es", "--json").stdout)["route"], route)

    def assert_engines_agree(self, view, colors, tolerance=2):
        """`colors` is how many different ones the picture must have, at least."""
        gpu, reference = self.picture(*view), self.picture(*view, "--engine", "reference")
        shown = reference.any(-1)
        self.assertGreater(shown.mean(), 0.2)
        self.assertGreaterEqual(len(np.unique(reference[shown], axis=0)), colors)
        self.assertLess((abs(gpu - reference).max(-1) > tolerance).sum(), 0.005 * shown.sum())

    def test_each_operator_gives_the_colour_that_the_rules_say(self):
        expected = []
        for _, color, _, step in ROWS:
            for _ in range(SIDE):
                expected.append(over_black(color))
                color = change(color, **step)
        expected = np.reshape(expected, (SIDE, SIDE, 3))
        for route, top in ROUTES.items():
            self.write_scene(SWATCHES + top, route)
            for engine in "gpu", "reference":
                with self.subTest(route=route, engine=engine):
                    seen = self.picture(*FACING, "--engine", engine)[3::PIXELS, 3::PIXELS]
                    np.testing.assert_allclose(seen, expected, atol=2)
        opaque = [i for i, row in enumerate(ROWS) if "a" not in row[3]]
        live = self.picture(*FACING, "--live", "--frames", "0:3", "-o", "%d.png", name="3.png")
        np.testing.assert_allclose(live[3::PIXELS, 3::PIXELS][opaque], expected[opaque], atol=2)

    def test_sky_fog_and_exposure_leave_the_colour_alone(self):
        self.write("a.es", "{ color #3078c0 } sphere")
        for engine in "gpu", "reference":
            seen = self.picture("--size=16x16", "--fog=2", "--exposure=3", "--sky=blue,white",
                                "--engine", engine)
            self.assertEqual(np.unique(seen[seen.any(-1)], axis=0).tolist(), [[48, 120, 192]])

    def test_pools_and_weighted_rules(self):
        Image.fromarray(np.uint8([[[9, 200, 90], [250, 99, 9], [70, 70, 255]]])).save(
            self.folder / "pool.png")
        random = "rule cell { { color random } inner } rule inner { { h 30 b 0.9 s 0.8 } box }"
        weighted = ("rule cell w 2 { { h 70 s 0.8 } box } rule cell { { sat 0.6 h 130 } cell }\n"
                    "rule cell { { blend blue 0.4 s 0.8 } box }")
        cases = [(f"set colorpool {pool}\n{random}", colors) for pool, colors in (
            ("randomhue", 20), ("randomrgb", 20), ("greyscale", 15), ("list:orange,navy", 2),
            ("image:pool.png", 3))] + [(weighted, 4)]
        for text, colors in cases:
            for route, top in ROUTES.items():
                with self.subTest(text, route=route):
                    self.write_scene(f"{WALL}{text}\n{top}", route)
                    self.assert_engines_agree(AT_WALL, colors)

    def test_endless_rules_near_and_forty_levels_down(self):
        self.write_scene("r rule r md unlimited { { s 0.33 0.33 0.01 } box\n"
                         "{ x -0.33 y -0.33 s 0.45 h 31 } r\n"
                         "{ x 0.33 y -0.33 s 0.45 sat 0.9 h 7 } r\n"
                         "{ y 0.33 s 0.45 blend green 0.2 } r }", "table")
        view = ["--eye=0.5,0.45,1.1", "--target=0.5,0.45,0.5", "--fov=90", "--size=64x64"]
        self.assert_engines_agree(view, 30)
        self.assert_engines_agree([*view, "--at", "0.1^20.2^19.3"], 30)

    def test_a_box_shows_through_any_number_of_panes(self):
        for panes in 31, 32, 150:
            self.write("a.es", "set background black\n{ color red z -2 } box\n"
                               f"{panes} * {{ z 0.02 }} 1 * {{ color white a 0.01 }}"
                               " triangle[-3,-3,0;4,-3,0;0.5,4,0]")
            white = over_black((0, 0, 1, 1 - 0.99 ** panes))[0]
            for engine in "gpu", "reference":
                with self.subTest(panes=panes, engine=engine):
                    seen = self.picture("--eye=0.5,0.5,6", "--target=0.5,0.5,0", "--fov=25",
                                        "--size=16x16", "--engine", engine)
                    np.testing.assert_allclose(seen[8, 8], [255, white, white], atol=1)
