"""EisenScript's parameters, chains of braces and `i`, against scenes that do without them."""
import json
import math

import numpy as np

from tests.support.program import ProgramTest

POSTS = """post(3, 0.5)
{ x 4 } { ry 90 } { x 2 } box
4 * { z 2 y (0.5*i) } box
{ x (floor(-2.5)) s (tan(atan(2))) } box

rule post(len, w) {
    { s w len w } box
    (len) * { y 1 } rung(w/2)
}

rule rung(r) { { s 1 r r } box }
"""
MOVING = "\n{ x (t) } template"  # draws nothing, but puts a scene on the table route


def turns(braces, count, before="", after="box"):
    """A loop with `i` written out, as one call for each turn."""
    chain = [f"1 * {{ {braces.format(i=i)} }}" for i in range(1, count + 1)]
    return " ".join(f"{before} {' '.join(chain[:k])} {after}" for k in range(1, count + 1))


TWINS = [
    ("{ x 1 } 2 * { rz 30 } { s 2 h 9 } box", "1 * { x 1 } 2 * { rz 30 } 1 * { s 2 h 9 } box"),
    ("p(2, 30) rule p(w, H) { w * { s w 1 -w ry (h) h 5 } box }", "2 * { s 2 1 -2 ry 30 h 5 } box"),
    ("p (1, 2) rule p (t, i) { 2 * { x t y i } box }", "2 * { x 1 y 2 } box"),
    ("i rule i { 2 * { x i } box }", "{ x 1 } box { x 3 } box"),
    ("#define i 4\n2 * { x (i) } p(1) rule p(q) { box }", "2 * { x 4 } box"),
    ("#define n 5\n#define N 3\n#define len 7 (int:1-9)\np(n)\n"
     "rule p(len) { { x len y n z N } box q(1) } { z (len) } box rule q(n) { { x n y N } box }",
     "p { z 7 } box rule p { { x 5 y 5 z 3 } box { x 1 y 3 } box }"),
    ("r(3) rule r(n) { box (n > 0) * { x 1 } (1 + 0/n) * { } r(n-1) }",
     "r rule r md 4 { box { x 1 } r }"),
    ("r(3) rule r(n) w (n > 0) { { s (n/n) } box { x 1 } r(n-1) } rule r(m) w (m == 0) { cone }",
     "r rule r md 3 > cone { box { x 1 } r }"),
    ("r(2) rule r(n) md 2 > end(n+1) { { s (2/n) } box { x 1 } r(n-1) } rule end(d) md d {"
     " { y d } sphere end(d) }", "box { x 1 s 2 } box { x 2 y 1 } sphere"),
    ("set maxdepth 7 r(1) rule r(k) { box { x 1 } r(k*0.9) { y 1 } r(k+1) }",
     "set maxdepth 7 r rule r { box { x 1 } r { y 1 } r }"),
    ("set minsize 0.3 r(0) rule r(n) { sphere { x 1 s 0.7 0.6 0.7 } r(n+1) }",
     "set minsize 0.3 r rule r { sphere { x 1 s 0.7 0.6 0.7 } r }"),
    ("r(0) rule r(n) md 6 w 2 { box { x 1 } r(n+1) { y 1 } r(n) }"
     "rule r(n) md 3 { { z 1 } r(n*2) }",
     "r rule r md 6 w 2 { box { x 1 } r { y 1 } r } rule r md 3 { { z 1 } r }"),
    ("p(0) rule p(n) { n * { } box 3 * { x i } q set seed initial 4 * { y 1 } q }"
     "rule q { box } rule q { cone }",
     "p rule p { { x 1 } q { x 3 } q { x 6 } q set seed initial 4 * { y 1 } q }"
     "rule q { box } rule q { cone }"),
    ("2 * { y 1 } 3 * { x 1 } p(i) rule p(k) { { z k } box }",
     "2 * { y 1 } 1 * { x 1 } p 2 * { y 1 } 1 * { x 2 z 1 } p 2 * { y 1 } 1 * { x 3 z 2 } p "
     "rule p { { z 1 } box }"),
    ("2 * { x i } 2 * { y 1 } p(i) rule p(k) { { z k } box }",
     "{ x 1 y 1 z 1 } box { x 3 y 1 z 1 } box { x 1 y 2 z 2 } box { x 3 y 2 z 2 } box"),
    ("2 * { z 1 } 7 * { ry (9*i) x 1 h (50*i) b (1 + 0.4*sin(i)) } { y 1 } box",
     turns("ry (9*{i}) x 1 h (50*{i}) b (1 + 0.4*sin({i}))", 7, "2 * { z 1 }", "1 * { y 1 } box")),
    ("5 * { x 1 blend blue (0.1*i) } box", turns("x 1 blend blue (0.1*{i})", 5)),
    ("5 * { x 1 color blue h (50*i) } box", turns("x 1 color blue h (50*{i} + 0*rand)", 5)),
    ("4 * { x (i*rand) } box", turns("x ({i}*rand)", 4)),
]


class Parameters(ProgramTest):
    def objects(self, text, *options):
        """The kinds, and a row of numbers for each."""
        out = self.thicket("export", self.write("a.es", text), "-o", "-", *options).stdout.decode()
        rows = [line.split(",") for line in out.splitlines()[1:]]
        self.assertTrue(rows, text)
        return [row[0] for row in rows], np.array([row[1:] for row in rows], float)

    def assert_same(self, text, plain, *options):
        (kinds, numbers), (plain_kinds, plain_numbers) = (self.objects(each, *options)
                                                          for each in (text, plain))
        self.assertEqual(kinds, plain_kinds, text)
        np.testing.assert_allclose(numbers, plain_numbers, atol=1e-4, err_msg=text)

    def info(self, text):
        return json.loads(self.thicket("info", self.write("a.es", text), "--json").stdout)

    def view(self, text, *options):
        self.thicket("render", self.write("a.es", text), "--size", "48x48", "--samples", 1,
                     "--depth", "z.pfm", "-o", "a.png", *options)
        depths = self.depths("z.pfm")
        self.assertGreater(np.isfinite(depths).mean(), 0.03)
        return depths

    def test_posts(self):
        centres = self.objects(POSTS)[1][:, :3].tolist()
        self.assertEqual(len(centres), 10)
        self.assertEqual(centres[0], [4.5, 0.5, -1.5])
        self.assertEqual([y for _, y, _ in centres[1:5]], [1, 2, 3.5, 5.5])
        self.assertIn(b"-3.5,-1,-2 to 5,6,9", self.thicket("info", "a.es").stdout)

    def test_each_form_gives_the_objects_of_its_plain_twin_on_both_routes(self):
        for text, plain in TWINS:
            with self.subTest(text):
                self.assert_same(text, plain)
                self.assert_same(text + MOVING, plain + MOVING)

    def test_names_with_parentheses_keep_their_meaning(self):
        text = "{ x (1) } p(t) p(1) rule p(t) { box } rule p(1) { sphere }"
        self.assertEqual(self.objects(text)[0], ["box", "sphere"])

    def test_rand_in_an_argument_is_that_of_the_call(self):
        for end in "", MOVING:
            self.assert_same("3000 * { x 1 } q rule q { p(rand, rand2) }"
                             "rule p(a, b) { { y (a) z (b) } box }" + end,
                             "3000 * { x 1 } q rule q { { y (rand) z (rand2) } box }" + end)

    def test_time_passes_through_a_long_chain(self):
        text = "r(sin(t)) rule r(a) md 400 { { y (a) } box { x 1 } r(1 - (a*0.99 + 0.1) / 1.001) }"
        heights = [math.sin(2)]
        while len(heights) < 400:
            heights.append(1 - (heights[-1] * 0.99 + 0.1) / 1.001)
        centres = self.objects(text, "--time", 2)[1]
        np.testing.assert_allclose(centres[:, 1] - 0.5, heights, atol=1e-9)

    def test_the_gpu_moves_arguments_and_turns(self):
        text = "p(sin(t)) rule p(k) { 9 * { ry 40 x 1.5 y (0.1*i*k) } cone }"
        still = turns(f"ry 40 x 1.5 y (0.1*{{i}}*{math.sin(1)})", 9, after="cone")
        camera = "--eye=6,6,6", "--target=0,2,0", "--time", 1
        np.testing.assert_allclose(self.view(text, *camera),
                                   self.view(still, *camera, "--engine", "reference"), rtol=1e-4)

    def test_equal_calls_share_a_row(self):
        facts = self.info("set maxobjects unlimited r(45) rule r(n) {"
                          " box (n > 0) * { s 0.5 } 2 * { x 1 } r(n-1) }")
        self.assertEqual((facts["objects"], facts["route"]), (2 ** 46 - 1, "table"))

    # The camera looks at the corner of a part 80 levels down, and at the part beside it, which
    # belongs to another branch from the top. They touch only if a third is exact.
    def test_a_deep_zoom_reads_arguments_in_all_their_digits(self):
        rule = "md unlimited {{ 3 * {{ x {k} }} {{ x (-2*{k}) s {k} }} {r} {{ y -1 }} box }}"
        options = ("--at", "0.0.2^80", "--eye=1,0,4", "--target=1,0,0", "--engine", "reference")
        plain = self.view("r rule r " + rule.format(k="(1/3)", r="r"), *options)
        for third, same in ("1/3", True), ("0.3333333333333333", False):
            for rest in "0", "n+1":
                depths = self.view(f"r({third}, 0) rule r(k, n) " +
                                   rule.format(k="k", r=f"r(k, {rest})"), *options)
                self.assertEqual(np.allclose(depths, plain, rtol=1e-5), same)

    def test_an_endless_rule_may_shrink_by_a_parameter(self):
        options = "--eye=0.5,2,5", "--target=0.5,2,0", "--engine", "reference"
        text = ("r(1) rule r(len) md {} {{ {{ s len }} box"
                " {{ y len rz 40 }} r(len*0.6) {{ y len rz -40 }} r(len*0.6) }}")
        endless, ended = (self.view(text.format(md), *options) for md in ("unlimited", 14))
        self.assertGreater(np.isclose(endless, ended, rtol=0.02).mean(), 0.98)
        self.assertTrue(self.info(text.format("unlimited"))["endless"])

    def test_what_cannot_be_drawn_is_refused_at_its_place(self):
        endless = "r(1)\nrule r(n) md unlimited { box\n"
        for text, cause in (
                (endless + "{ x 1 } r(n*0.5) }", "2:6: .*does not shrink"),
                (endless + "{ x 1 } r(n+1) }", "2:6: .*does not shrink"),
                (endless + "{ s 0.5 } r(n/2) { s 0.5 } r(n/2 + 1) }", "2:6: .*different values"),
                (endless + "2 * { s 0.5 } r(rand) }", "3:15: .*'rand' in an argument"),
                (endless + "{ s 0.5 } r(n*2) }", "3:13: .*not finite"),
                (endless + "999 * { x (" + "sin(i*t) + " * 9 + "n) } box }", "3:1: .*fewer turns"),
                ("r(5)\nrule r(n) { (n/2) * { } box }", r"2:13: .*2.5.*not a whole.*r\(5\)"),
                ("r(5/2 + 0*t)\nrule r(n) { n * { } box }", "2:13: .*cannot change with t")):
            self.write("a.es", text)
            done = self.thicket("render", "a.es", "-o", "a.png", "--engine", "reference", status=2)
            self.assertRegex(done.stderr, cause)
