"""`noise`, positions and levels in expressions, against sums that are done here."""
import colorsys
import io
import json

import numpy as np

from tests.support.program import ProgramTest

MOVING = "\n{ x (t) } template"  # draws nothing, but puts a scene on the table route
# Each kind of call that can use a position: in a block, in a hierarchy, under a call that moves, in
# a rule that repeats, and right on a jump.
FIELDS = {
    "blocks": """set maxobjects unlimited
        { x -80 } 150 * { x 1 } 140 * { z 1 } plot
        rule plot {
            { y (4*noise(px/9, pz/9 + t)) rz (20*sin(px/3)) s 0.9 hue (90*noise(pz/7)) } box }
        """,
    "carried": """{ x (20*t - 25) ry (10*t) } field
        rule field { 12 * { x 1.5 } 12 * { z 1.5 } plot }
        rule plot { 40 * { y 0.1 ry 9 } { x (0.03*px) y (sqrt(px*px + pz*pz)/3) s 0.5
            hue (20*level + 9*pz) } { s (1 + 0.3*noise(px, py, pz)) } box }
        """,
    "chain": """{ y (t) } 9 * { ry 40 } arm
        rule arm md 30 { box { x 1.1 ry (25*noise(px/4, pz/4)) s 0.96 hue (3*py + level) } arm }
        """,
    "checks": """{ y (t) } board rule board { { x -0.5 z -0.5 } 30 * { x 1 } 30 * { z 1 } square }
        rule square { { y (mod(floor(px) + floor(pz), 2)) hue (120*(px >= 9)) } box }
        """,
}
CAMERA = ["--eye", "-7.3,16.1,-9.7", "--target", "9,0,11", "--size", "96x72", "--time", "1.5"]


class FieldsTest(ProgramTest):
    def export(self, text, *options):
        done = self.thicket("export", self.write("scene.es", text), "-o", "-", *options)
        return np.loadtxt(io.BytesIO(done.stdout), delimiter=",", skiprows=1, ndmin=2,
                          usecols=range(1, 17))

    def on_each_route(self, text):
        for ending in "", MOVING:
            rows = self.export(text + ending)
            yield rows[np.lexsort(rows[:, 2::-1].round(6).T)]

    def test_a_position_is_the_centre_of_the_calling_frame(self):
        text = ("{ x 4 ry 90 s 2 } 3 * { z 1 } post\n"
                "rule post { { x 7 } { x -7 y (px + 10*py + 100*pz) hue (10*px) } box }")
        for rows in self.on_each_route(text):
            for k, row in enumerate(rows, 1):
                x = 4.5 + 2 * k
                np.testing.assert_allclose(row[:3], [x, 0.5 + 2 * (x + 55), 0.5], atol=1e-9)
                np.testing.assert_allclose(row[3:6], colorsys.hsv_to_rgb(x / 36, 1, 1), atol=1e-5)

    def test_a_level_is_the_length_of_the_callers_address(self):
        text = """{ x (level) } box r
            rule r md 3 > end { { x (level) } box r } rule end { { x (2*level) } box }"""
        for rows in self.on_each_route(text):
            self.assertEqual(list(rows[:, 0] - 0.5), [0, 1, 2, 3, 8])

    def test_arguments_take_the_spot_of_their_own_call(self):
        text = ("3 * { x 1 } plot rule plot { { x 10 } stack(floor(px), level) }\n"
                "rule stack(n, h) { n * { y (h) } box }")
        expected = [[10.5 + n, 0.5 + k] for n in (1, 2, 3) for k in range(1, n + 1)]
        for rows in self.on_each_route(text):
            self.assertEqual(rows[:, :2].tolist(), expected)

    def test_noise_is_smooth_and_bounded_with_features_about_one_apart(self):
        for arguments in "px/20", "7, px/20", "0.3, -2, px/20":
            heights = self.export(
                f"4000 * {{ x 1 }} r rule r {{ {{ y (noise({arguments})) }} box }}")
            values = heights[:, 1] - 0.5
            self.assertTrue(0.6 < abs(values).max() < 1)
            self.assertLess(abs(values.mean()), 0.1)
            self.assertLess(abs(np.diff(values, 2)).max(), 0.06)
            self.assertGreater(np.corrcoef(values[:-2], values[2:])[0, 1], 0.9)
            self.assertLess(abs(np.corrcoef(values[:-40], values[40:])[0, 1]), 0.2)

    def twin(self, rows):
        """The same boxes, each written out."""
        lines = ["set maxobjects unlimited"]
        for x, y, z, *rest in rows:
            hue = 360 * colorsys.rgb_to_hsv(*rest[:3])[0]
            matrix = " ".join(f"{entry:.9f}" for entry in rest[4:])
            lines.append(f"{{ x {x - 0.5:.9f} y {y - 0.5:.9f} z {z - 0.5:.9f} matrix {matrix} "
                         f"hue {hue:.4f} }} box")
        return self.write("twin.es", "\n".join(lines))

    def picture(self, scene, *options):
        self.thicket("render", scene, *CAMERA, "--shade", "color", "--samples", 1, "-o", "a.png",
                     "--depth", "a.pfm", *options)
        return self.pixels("a.png")[..., :3], self.depths("a.pfm")

    def test_each_engine_draws_what_is_exported(self):
        for name, text in FIELDS.items():
            twin = self.twin(self.export(text, "--time", 1.5))
            colors, depths = self.picture(twin, "--engine", "reference")
            self.assertGreater(np.isfinite(depths).mean(), 0.05, name)
            for engine in "reference", "gpu", "path":
                with self.subTest(name=name, engine=engine):
                    own_colors, own_depths = self.picture("scene.es", "--engine", engine)
                    near = depths < 60  # farther calls are points
                    self.assertGreater(np.isclose(own_depths, depths, 1e-3)[near].mean(), 0.995)
                    same_cover = np.isfinite(own_depths) == np.isfinite(depths)
                    self.assertGreater(same_cover.mean(), 0.99)
                    same_color = abs(own_colors - colors).max(axis=2) <= 2
                    self.assertGreater(same_color[near].mean(), 0.99)

    def test_live_frames_follow_positions_that_move(self):
        self.write("scene.es", FIELDS["carried"])
        self.write("a.path", "key 0 eye -7 16 -9 target 9 0 11\nkey 0.5 eye -9 15 -7 target 9 0 11")
        self.write("a.check",
                   "scene scene.es\nsize 96 72\n"
                   "fly a.path skip 5 every 5\nexpect agreement >= 0.99")
        self.thicket("check", "a.check")

    def test_a_zoom_goes_on_below_the_digits_of_a_position(self):
        self.write("scene.es", "{ x 3 } r rule r md unlimited {\n"
                   "{ s 0.3 } box { x (0.6 + 0.1*noise(px, py)) rz (20*py) s 0.5 } r }")
        pictures = []
        for depth in 80, 200:
            self.thicket("render", "scene.es", "--at", f"0.1^{depth}", "--eye", "0.5,0.5,2",
                         "--target", "0.5,0.5,0.5", "--size", "33x33", "--engine", "reference",
                         "-o", "a.png", "--depth", "a.pfm")
            pictures.append(self.depths("a.pfm"))
            self.assertAlmostEqual(pictures[-1][16, 16], 1.35, 5)
        np.testing.assert_allclose(*pictures, 1e-5)

    def test_bounds_hold_a_call_that_has_no_bound_of_its_own(self):
        text = ("set maxobjects unlimited 200 * { x 1 } 200 * { z 1 } r\n"
                "rule r { { y (px*pz/100) } box }" + MOVING)
        info = json.loads(self.thicket("info", self.write("scene.es", text), "--json").stdout)
        self.assertAlmostEqual(info["bounds"][1][1], 1 + 200.5 ** 2 / 100, 2)

    def test_what_cannot_be_worked_out_is_refused_at_its_line(self):
        for text, words in [
                ("\n(px) * { x 1 } box", "only arguments and the operands"),
                ("r rule r md 2 >\nq(level) { r } rule q(n) { box }", "successor"),
                ("\n{ x (noise(1, 2, 3, 4)) } box", "expected ')'"),
                ("{ x (t) } q rule q { 9 * { x -1 } r }\nrule r { { y (sqrt(px + 5)) } box }",
                 "at some position"),
                ("\n{ x (t) } q rule q { p(px) } rule p(n) { box }", "moves the positions")]:
            with self.subTest(text):
                done = self.thicket("info", self.write("scene.es", text), status=2)
                self.assertIn("scene.es:2:", done.stderr)
                self.assertIn(words, done.stderr)
