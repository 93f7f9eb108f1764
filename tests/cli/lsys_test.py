"""Turtle L-systems as books, encyclopedias and Houdini write them."""
import json
import math

import numpy as np

from tests.support.plants import PlantTest
from tests.support.program import THICKET

ONE_PLANT = (
    "n = 4, δ = 22.5°\nω : X\np1 : X → F[−X]F[+X]−X\np2 : F → FF\n",
    "Axiom: X\nAngle: 22.5\nGenerations: 4\nX=F[-X]F[+X]-X\nF=FF\n",
    "variables : X F\nconstants : + − [ ]\nstart  : X\nrules  : (X → F[−X]F[+X]−X), (F → FF)\n"
    "angle  : 22.5°\niterations : 4\n",
    "ORDER 4; delta=22.5\nw: X\nRule 1: X --> F[-X]F\n   [+X]-X\nRule 2: F => FF\n",
    "initiator = X, angle 45/2, N=4\nalphabet: X, F\nX -> F[-X]F[+X]-X, F -> FF",
    "#define STEPS 4\nn = STEPS\nδ=22.5◦\nX\nX→F[-X]F[+X]-X\nF→FF",
)
FORKS = """define along 0.8
#define aside 0.55 /* of the parent's length */
define thin 0.7
iterations 9
axiom A(1, 0.1)
A(l, w) -> !(w) F(l) [&(42) B(l*aside, w*thin)] /(137.5) A(l*along, w*thin)
B(l, w) -> !(w) F(l) [-(38) /(60) C(l*aside, w*thin)] C(l*along, w*thin)
C(l, w) -> !(w) F(l) [+(38) \\(60) B(l*aside, w*thin)] B(l*along, w*thin)
"""
BUSH = """angle 27
iterations 5
axiom F
F (0.4) -> F[+F]/F[&F]F
F (0.3) -> F[-F]\\F
F (0.3) -> F[^F]//F
"""


class Notations(PlantTest):
    def assert_figures(self, text, count, length, middle):
        stems = self.objects(text)
        self.assertEqual(stems.count, count, text)
        self.assert_near([stems.lengths.sum(), *stems.middles.mean(axis=0)], [length, *middle],
                         1e-3)

    def test_one_plant_as_six_kinds_of_source_print_it(self):
        for text in ONE_PLANT:
            self.assert_figures(text, 130, 130, (1.2747, 19.555, 0))
            self.assertEqual(self.said, "")

    def test_constants_and_parameters_turn_in_space(self):
        self.assert_figures(FORKS, 511, 39.696, (-0.0069738, 2.5007, -0.33291))
        self.assertEqual(self.word(FORKS, "-D", "aside=0.25", "-D", "iterations=1"),
                         "!(0.1)F(1)[&(42)B(0.25,0.07)]/(137.5)A(0.8,0.07)")
        self.assert_near(self.objects("define delta 1\naxiom F(delta)+F", "-D", "delta=2").ends,
                         [[0, 2, 0], [-1, 2, 0]])
        self.assertIn("cannot override 'asid'", self.refusal(FORKS, "-D", "asid=1"))

    def test_a_condition_ends_the_growth(self):
        self.assert_figures("iterations 20\naxiom A(1)\n"
                            "A(s) : s > 0.1 -> F(s) [+(30) A(s*0.7)] [-(50) A(s*0.5)]",
                            33, 7.9151, (-0.25298, 1.7631, 0))

    def test_the_first_production_that_matches_applies(self):
        text = ("axiom A(1)A(2)A(3)A\nA(x) : x = 1 | x ≥ 3 & x < 3 → B\nA(x) : x < 3 → C\n"
                "A(x) : * → D")
        self.assertEqual(self.word(text), "BCDA")

    def test_formulas_are_in_degrees_and_have_the_signs_of_c(self):
        self.assertEqual(self.word("axiom A(sin(30), atan(1), -7 % 4, 2^3, 0 ? 1/0 : 5, sign(-2))"),
                         "A(0.5,45,-3,8,5,-1)")

    def test_a_signal_enters_branches_and_passes_them(self):
        self.assert_figures("angle 40\niterations 4\nignore + - F\n"
                            "axiom B F A [+F A F A] F A [-F A] F A F A F A\n"
                            "B < A -> B\nB -> C [+F]",
                            15, 15, (-0.30134, 2.2457, 0))

    def test_a_right_context_passes_over_branches_unless_it_names_them(self):
        for context, matches in (("C", True), ("B", False), ("[B]C", True), ("[BD]C", True),
                                 ("[D]C", False), ("CE", False), ("[B][X]", False)):
            self.assertEqual(self.word(f"axiom [A[BD]C]E\nA > {context} -> Z"),
                             "[Z[BD]C]E" if matches else "[A[BD]C]E", context)
        self.assertEqual(self.word("consider A\naxiom A(1)+B[-A(2)]A(3)\nA(x) < A(y) -> A(x+y)"),
                         "A(1)+B[-A(3)]A(4)")
        self.assertEqual(self.word("#ignore: +-F\nω: F1F0\n1 < 0 > * → 1[+F1]\n* < F > * → f"),
                         "f1f1[+F1]")

    def test_a_cut_drops_the_rest_of_its_branch(self):
        text = "axiom F [+F X F [-F] F] F\nX -> %\niterations "
        for steps in "12":
            self.assert_figures(text + steps, 3, 3, (-0.16667, 1, 0))
        self.assertEqual(self.word(text + "2"), "F[+F]F")

    def test_decomposition_stays_in_the_word_and_a_homomorphism_does_not(self):
        text = ("iterations 2\naxiom A(0)\nA(n) -> B(n+2)\ndecomposition\nmaximum depth 9\n"
                "B(n) : n > 0 -> I B(n-1)\nB(n) -> A(1)\nhomomorphism\nI -> F(2)")
        self.assertEqual(self.word(text), "IIIIIA(1)")
        self.assert_near(self.objects(text).lengths, [2] * 5)

    def test_weights_may_stand_where_the_book_puts_them(self):
        start = "iterations 6\naxiom F\n"
        words = {self.word(start + text) for text in (
            "F (0.7) -> FA\nF (0.3) -> FB", "F -> (0.7) FA\nF -> (.3) FB",
            "F -0.7-> FA\nF -0.3-> FB", "define p 0.7\nF -> FA : p\nF -> FB : 1 - p")}
        self.assertEqual(len(words), 1)
        self.assertEqual(self.word("axiom F\nF -> [A] (0.999)\nF -> [B] (0.001)"), "[A]")
        self.assertEqual(set(words.pop()), set("FAB"))


class Turtle(PlantTest):
    def test_a_tropism_bends_the_turtle_after_each_segment(self):
        ends = self.objects("tropism 1 0 0 0.2\naxiom FF").ends
        self.assert_near(ends, [[0, 1, 0], [math.sin(0.2), 1 + math.cos(0.2), 0]])

    def test_a_dollar_rolls_the_left_to_the_horizontal(self):
        last = self.objects("axiom &(40) /(70) $ +(90) F")
        self.assert_near(np.abs(last.ends), [[1, 0, 0]])

    def test_a_stem_tapers_to_the_widest_that_starts_at_its_tip(self):
        self.export("axiom !(1) F(4) [+(30) !(0.25) F] [-(30) !(0.5) F]", "a.obj")
        points = np.array([line.split()[1:4] for line in self.read("a.obj").decode().splitlines()
                           if line.startswith("v ")], float)
        ring = points[(np.abs(points[:, 1] - 4) < 1e-9) & (np.abs(points[:, 0]) > 0.01)]
        self.assert_near(np.hypot(ring[:, 0], ring[:, 2]), 0.25, 0.003)

    def test_a_stem_that_is_given_no_width_is_no_wider_than_it_is_long(self):
        self.assert_near(sorted(self.objects("axiom F(2) F(0.02)").widths), [0.02, 0.1])
        self.assert_near(self.objects("width 0.1\naxiom F(2) F(0.02)").widths, [0.1, 0.1])

    def test_dots_mark_a_polygon_and_g_acts_only_there(self):
        self.assert_near(self.objects("axiom {[+G.]G[.][-G.]}", kind="triangle").area, 0.5)
        self.assert_near(self.objects("axiom {fG+f+Gf}", kind="triangle").area, 1)
        self.assertEqual(self.objects("axiom G{fG+f}{.G.+G.}").count, 2)

    def test_a_polygon_may_close_outside_its_branch(self):
        text = "iterations 3\nangle 30\naxiom [A]\nA -> [+A{.].C.}\nC -> GC"
        self.assert_near(self.objects(text, kind="triangle").area, 0.5 * 2 * 1 * 0.5)

    def test_balls_and_colours_by_number(self):
        ball = self.objects("colors red blue\naxiom f(2) '(1) @O(0.5)", kind="sphere")
        self.assert_near([*ball.middles[0], ball.widths[0], *ball.colors[0]],
                         [0, 2, 0, 0.5, 0, 0, 1])


class Houdini(PlantTest):
    def test_each_generation_is_thinner_and_half_as_long(self):
        stems = self.objects('Premise: FA\nRule 1: A=!"[&FA]////[&FA]////[&FA]\nGenerations: 5\n'
                             "Angle: 30")
        levels = np.repeat(range(6), [3 ** level for level in range(6)])
        self.assert_near(sorted(stems.lengths, reverse=True), 0.5 ** levels)
        self.assert_near(sorted(stems.widths, reverse=True), 0.1 * 0.7 ** levels)

    def test_its_symbols(self):
        for word, end in (("+F", [1, 0, 0]), ("*+F", [-1, 0, 0]), ("hH", [0, 1, 0]),
                          ('_"(3)F', [0, 6, 0]), (";(2)+F", [0, -1, 0]),
                          ("@(3)+F", [0.5, 0.866, 0]), ("+T(30)F", [0.866, -0.5, 0])):
            stems = self.objects(f"dialect houdini\nangle 90\naxiom {word}")
            self.assert_near(stems.ends, [end], 1e-3)
        self.assert_near(self.objects("Premise: F(2, 0.3) ?(0.5) F").widths, [0.3, 0.6])
        self.assertGreater(self.objects("Premise: JKM", kind="triangle").area, 0.6)
        turned = self.objects("Premise: [~(20)F][~(20)F]").ends
        self.assertTrue((turned[:, 1] > 0.85).all() and (turned[0] != turned[1]).any())

    def test_conditions_contexts_and_probabilities(self):
        self.assertEqual(self.word("Premise: A\nGenerations: 5\nRule 1: A:t<3=FA"), "FFA")
        self.assertEqual(self.word("Premise: B+A(1)C\nGenerations: 1\nB<A(x)>C:x==1=D"), "B+DC")
        word = self.word(f"Premise: {'A' * 400}\nGenerations: 1\nA=B:0.25")
        self.assertAlmostEqual(word.count("B"), 100, delta=30)


class Size(PlantTest):
    def info(self, text, steps):
        done = self.thicket("info", self.write("a.lsys", text), "--json", "-D",
                            f"iterations={steps}")
        return json.loads(done.stdout) | {"said": done.stderr}

    def test_a_parametric_grammar_has_no_limit(self):
        self.assertEqual(self.info(FORKS, 40)["objects"], 2 ** 40 - 1)

    def test_a_large_weighted_grammar_chooses_by_variants_and_keeps_to_its_weights(self):
        self.assertEqual(self.objects(BUSH).count, 603)
        self.assertEqual(self.said, "")
        large = self.info(BUSH, 40)
        self.assertIn("64 variants", large["said"])
        self.assertAlmostEqual(large["log10_objects"], 40 * math.log10(3.8), delta=0.4)

    def test_both_agree_with_the_reference_and_can_be_seen(self):
        for text in FORKS, BUSH:
            self.write("a.lsys", text + "iterations 40")
            self.thicket("check", self.write("a.check", 'scene "a.lsys"\nsize 64 36\nsettle\n'
                                             "expect agreement >= 0.999\nexpect coverage > 0.01"))
            self.thicket("render", "a.lsys", "--size", "64x36", "--engine", "reference",
                         "--samples", "4", "-o", "a.png")
            self.assertGreater((self.pixels("a.png").max(axis=2) > 30).mean(), 0.01)

    def test_a_word_with_context_is_drawn_past_the_limit_of_calls(self):
        large = self.info("angle 25\nignore +-/\naxiom FA\nF < A -> [+FA]/[-FA]", 21)
        self.assertEqual((large["objects"], large["said"]), (2 ** 22 - 1, ""))

    def test_thousands_of_iterations(self):
        text = "axiom A(1)\nA(n) -> [+(137.5*n) f(n^0.5) @O(1)] A(n+1)"
        self.assertEqual(self.info(text, 4500)["objects"], 4500)

    def test_a_deep_derivation_leaves_room_on_the_stack(self):
        for steps in 1490, 3990:
            self.write("a.lsys", f"axiom A\nA -> F[+F]A\niterations {steps}")
            done = self.call("prlimit", f"--stack={6 << 20}", THICKET, "info", "a.lsys", "--json")
            self.assertEqual(json.loads(done.stdout)["objects"], 2 * steps)

    def test_a_word_that_is_too_long_is_not_exported(self):
        self.write("a.lsys", FORKS + "iterations 40")
        done = self.thicket("export", "a.lsys", "-o", "a.str", status=2)
        self.assertIn("limit of 64000000 modules", done.stderr)
        self.assertIn("EisenScript", self.thicket("export", "bud", "-o", "a.str", status=2).stderr)
        self.assertEqual(self.files(), ["a.lsys"])
