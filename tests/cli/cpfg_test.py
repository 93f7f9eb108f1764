"""Models in the language of cpfg, with their view, colour and data files."""
import math

import numpy as np

from tests.support.plants import PlantTest

VIEW = "angle increment: 90\ninitial line width: 0.1\nline style: cylinder\ninitial color: 1\n"
FLAT_PATCH = """0 3 0 3 0 0
CONTACT POINT  X: 1.5 Y: 0 Z: 0
END POINT  X: 1.5 Y: 3 Z: 0
HEADING  X: 0 Y: 1 Z: 0
UP  X: 0 Y: 0 Z: 1
SIZE: 3
blade
TOP COLOR: 0 DIFFUSE: 0 BOTTOM COLOR: 0 DIFFUSE: 0
AL: ~ A: ~ AR: ~
L: ~ R: ~
BL: ~ B: ~ BR: ~
""" + "".join(" ".join(f"{x} {y} 0" for x in range(4)) + "\n" for y in range(4))


def model(axiom, body="", steps=1, before=""):
    return f"{before}\nlsystem: 1\nderivation length: {steps}\naxiom: {axiom}\n{body}\nendlsystem\n"


def material(index, diffuse, emission=(0, 0, 0)):
    return bytes([index, 0, 9, 9, 9, *diffuse, *emission, 0, 0, 0, 0])


def rand48(state):
    while True:
        state = (state * 0x5DEECE66D + 11) % 2 ** 48
        yield state / 2 ** 48


class Model(PlantTest):
    name = "a.l"

    def setUp(self):
        super().setUp()
        self.write("a.v", VIEW)
        self.write("a.map", bytes([0, 0, 255, 255, 0, 0, 0, 255, 0]) + bytes(759))


class Language(Model):
    def test_the_preprocessor(self):
        self.write("sizes.h", "#ifndef SIZE\n#define SIZE 2 // steps\n#endif\n")
        text = model("A(TWICE(SIZE + 1)) WORD", "A(x) --> B(x)\n\t#(SIZE)", before="""
#include "sizes.h"
#define TWICE(x) \\
    (2 * (x))
#if SIZE > 2 || defined(OTHER)
#define WORD C
#elif !MISSING
#define WORD D
#endif""")
        self.assertEqual(self.word(text), "B(6)#(2)D")
        self.assertEqual(self.word(text, "-D", "SIZE=3"), "B(8)#(3)C")
        self.assertEqual(self.word(text, "-D", "iterations=0"), "A(6)D")
        self.assertIn("no such macro", self.refusal(text, "-D", "SISE=3"))

    def test_a_model_as_people_save_it(self):
        text = model("A", "A --> F[+A]\n\t/* more */ B\nB --> *", 2)
        for form in text, "\ufeff" + text.replace("\n", "\r\n"), text.replace("\t", "    ").upper():
            self.assertEqual(self.word(form), "F[+F[+A]B]")

    def test_a_head_may_take_several_lines(self):
        body = '''A(x) : x > 5 --> C
\tA(x) : { y = 1;
\t    printf("{"); } x > 2 --> B(y)
  A(x)
    : x > 0
    --> DOUBLE(GetDerivationLength(0))'''
        macros = "#define TWICE(x) D(2*x)\n#define DOUBLE TWICE"
        self.assertEqual(self.word(model("A(6)A(3)A(1)", body, before=macros)), "CB(1)D(2)")

    def test_statements_arrays_and_globals(self):
        body = """define: { array t[2][3] = {1, 2, 3, 4, 5, 6}; array sums[2]; }
Start: { step = 0; }
StartEach: { step = step + 1; }
A(r) : { i = 0; do { sums[r] = sums[r] + t[r, i]; i = i + 1; } while (i < 3); } step < 3
    { if (sums[r] > 12) { big = 1; } else { big = 0; } } --> B(sums[r], big) A(r)
End: { step = 9; }
homomorphism
A(r) --> F(step)"""
        text = model("A(0)A(1)", body, 3)
        self.assertEqual(self.word(text), "B(6,0)B(12,0)A(0)B(15,1)B(30,1)A(1)")
        self.assert_near(self.objects(text).lengths, [9, 9])

    def test_parameters_are_floats(self):
        self.assertEqual(self.word(model("A(16777216)", "A(x) --> A(x+1)B(x-16777216)", 3)),
                         "A(1.67772e+07)B(0)B(0)B(0)")

    def test_rows_of_symbols_rings_and_brackets_that_are_not_considered(self):
        self.assertEqual(self.word(model("ABAC", "AB --> X")), "XAC")
        self.assertEqual(self.word(model("ABC", "ring lsystem\nC < A --> X\nC > A --> Y")), "XBY")
        self.assertEqual(self.word(model("[A]B", "consider: AB\nA > B --> X")), "[X]B")
        self.assertEqual(self.word(model("[A]B", "consider: AB[]\nA > B --> X")), "[A]B")

    def test_a_cut_acts_in_the_next_step_unless_the_view_says_otherwise(self):
        text = model("F[AF]F", "A --> %")
        self.assertEqual(self.objects(text).count, 3)
        self.assertEqual(self.objects(text, "-D", "iterations=2").count, 2)
        self.write("a.v", VIEW + "interpretation past %: off")
        self.assertEqual(self.objects(text).count, 2)

    def test_a_homomorphism_takes_its_context_from_the_word(self):
        body = "homomorphism\nmaximum depth: 2\nA --> B P(5)\nB > P(x) --> F(x)"
        self.assert_near(self.objects(model("A P(2)", body)).lengths, [2])

    def test_a_sub_l_system_has_its_own_productions_and_scale(self):
        text = model("A ?(2, 0.5) A $ A", "A --> FA", 2)
        text += "lsystem: 2\naxiom: X\nA --> GG\nendlsystem"
        self.assertEqual(self.word(text), "FFA?(2,0.5)GG$FFA")
        self.assert_near(self.objects(text).lengths, [1, 1, 0.5, 0.5, 1, 1])

    def test_queries_are_answered_before_each_step(self):
        body = "?P(x,y) : y < 2 --> F?P(0,0)\n?P(x,y) --> -?H(0,0,0)"
        self.assertEqual(self.word(model("?P(0,0)", body, 4)), "FF-?H(1,0,0)")

    def test_random_numbers_are_those_of_the_c_library(self):
        numbers = rand48(7 << 16 | 0x330E)
        self.assertEqual(self.word(model("A(ran(10), ran(1))", "Start: {srand(7);}")),
                         f"A({10 * next(numbers):g},{next(numbers):g})")
        # One is drawn for every module, whether or not it has a choice.
        text = model("A+" * 20, "seed: 5\nA --> B : 1\nA --> C : 3")
        draws = rand48(0)
        wanted = "".join(("B+" if next(draws) <= 0.25 else "C+", next(draws))[0] for _ in range(20))
        self.assertEqual(self.word(text), wanted)
        self.assertNotEqual(self.word(text, "--seed", "1"), wanted)

    def test_a_context_free_model_has_no_limit(self):
        body = "EndEach: {n = n + 1;}\nA(s) --> F(s)[+(n)A(s*0.7)]-A(s/2)"
        self.write("a.l", model("A(1)", body, 34))
        self.assertIn(f" {2 ** 34 - 1}\n".encode(), self.thicket("info", "a.l").stdout)
        self.write("a.v", "initial line width: 1 pixels\ninitial color: 1")
        self.thicket("render", "a.l", "--engine", "reference", "--size", "64x64", "-o", "a.png")
        self.assertGreater((self.pixels("a.png")[..., 0] > 128).mean(), 0.01)


class Turtle(Model):
    def test_its_commands(self):
        for word, end in (("+F", [-1, 0, 0]), ("/+F", [0, 0, -1]), ("^F", [0, 0, 1]),
                          ("@D(2)@Di(3)gG", [0, 12, 0]), ("@M(1,2,3)@R(0,0,2)F", [1, 2, 4]),
                          ("-/(30)@v^F", [0, 1, 0]), ("@R(1,0,0,0,0,-1)^F", [0, 0, -1])):
            self.assert_near(self.objects(model(word)).ends, [end])

    def test_the_old_tropism_bends_after_a_step_and_the_new_one_before(self):
        bent = [math.sin(0.2), math.cos(0.2), 0]
        self.write("a.v", VIEW + "tropism direction: 3,0,0\ninitial elasticity: 0.2")
        self.assert_near(self.objects(model("fF")).ends, [np.add(bent, [0, 1, 0])])
        self.assert_near(self.objects(model("_(0)fF")).ends, [[0, 2, 0]])
        self.write("a.v", VIEW + "tropism: T: 1 0 0 E: 0.1 I: 2")
        self.assert_near(self.objects(model("F")).ends, [bent])

    def test_a_surface_is_placed_by_its_contact_point_and_moves_the_turtle(self):
        self.write("blade.s", FLAT_PATCH)
        self.write("a.v", VIEW + "surface: b blade.s 2")
        text = model("f ~b(1, 3, 1) F")
        blade = self.objects(text, kind="triangle")
        self.assert_near([blade.area, *blade.middles.mean(axis=0)], [12, 0, 4, 0], 1e-3)
        self.assert_near(self.objects(text).starts, [[0, 7, 0]])

    def test_a_generalized_cylinder_follows_its_spline(self):
        tubes = self.objects(model("@Gs f-f @Gt(1.172,1.172) @Ge(16)"), kind="tube")
        self.assert_near(np.linalg.norm(tubes.ends - [1, 0, 0], axis=1), 1, 2e-3)
        self.assert_near([tubes.starts[0], tubes.ends[-1]], [[0, 0, 0], [1, 1, 0]])
        for closed in 2, 4:
            tubes = self.objects(model(f"{{({closed}) f-f-f-f }}({closed})"), kind="tube")
            self.assert_same_points(tubes.starts, tubes.ends)

    def test_contours_and_functions(self):
        self.write("flat.con", "cver 1 3\npoints: 2 6\ntype: or\n-2 0 0 3\n2 0 0 3\n")
        self.write("up.func", "fver 1 1\nname: rise\nsamples: 3\npoints: 4\n0 0\n.3 0\n.7 2\n1 2\n")
        self.write("a.v", VIEW + "contour: 1 flat.con\nfunction: up.func 100")
        ribbon = self.objects(model("#(1) @#(1) @Gs f(3) @Ge(1)"), kind="triangle")
        self.assert_near(ribbon.area, 3 * 2)
        values = self.word(model("A(func(RISE, 0.25), func(1, 7), curveGAL(1), curveX(1, 0.75))"))
        self.assert_near([float(value) for value in values[2:-1].split(",")], [0.5, 2, 4, 1], 1e-3)

    def test_a_background_scene(self):
        self.write("room.dat",
                   "#define R 2\npushmatrix translate 1 2 3 sphere R popmatrix\nbox 2 4 6")
        self.write("a.v", VIEW + "background scene: room.dat")
        ball = self.objects(model("F"), kind="sphere")
        self.assert_near([*ball.middles[0], ball.widths[0]], [1, 2, 3, 4])
        self.assert_near(self.objects(model("F"), kind="box").middles, [[1, 2, 3]])


class Files(Model):
    def picture(self, *options):
        self.thicket("render", "a.l", "--engine", "reference", "--size", "40x40", "-o", "a.png",
                     *options)
        return self.pixels("a.png")

    def test_colours_and_widths(self):
        stems = self.objects(model("F ;f#(0.5) F"))
        self.assert_near(stems.colors, [[1, 0, 0], [0, 1, 0]])
        self.assert_near(stems.widths, [0.1, 0.5])
        self.write("other.mat", material(0, (0, 0, 0), (255, 255, 0)) + material(1, (10, 20, 200)))
        self.assert_near(self.objects(model("F"), "--materials", "other.mat").colors * 255,
                         [[10, 20, 200]], 0.1)
        self.assertEqual(self.picture("--materials", "other.mat")[0, 0].tolist(), [255, 255, 0])
        self.write("a.v", "initial line width: 9 pixels")
        self.assert_near(self.objects(model("F(100)")).widths, [2])

    def test_the_camera_is_the_views(self):
        self.write("a.l", model("#(0.4) [;-F] F"))
        for view, green_side in ("", 1), ("viewpoint: 0,0,-5", -1), ("twist: 1800", -1):
            self.write("a.v", VIEW + view)
            picture = self.picture()
            red, green = (np.argwhere(picture[..., i] == 255)[:, 1].mean() for i in (0, 1))
            self.assertEqual(np.sign(green - red), green_side, view)
        whole = (picture[..., 2] < 255).sum()
        self.write("a.v", VIEW + "scale factor: 0.5")
        self.assertAlmostEqual((self.picture()[..., 2] < 255).sum() / whole, 0.25, delta=0.1)

    def test_files_are_found_by_their_stem_or_as_the_only_ones(self):
        text = model("+F")
        (self.folder / "a.v").rename(self.folder / "view.v")
        self.assert_near(self.objects(text).ends, [[-1, 0, 0]])
        self.write("other.v", "angle factor: 2")
        self.assertIn("choose one with --view", self.refusal(text))
        self.assert_near(self.objects(text, "--view", "other.v").ends, [[0, -1, 0]])

    def test_no_output_replaces_one_of_them(self):
        self.write("a.l", model("F", before='#include "part.csv"'))
        self.write("part.csv", "")
        (self.folder / "view.csv").symlink_to("a.v")
        for name in "part.csv", "view.csv":
            self.thicket("export", "a.l", "-o", name, status=2)
        self.assertEqual(self.read("a.v").decode(), VIEW)

    def test_a_model_runs_no_command_and_writes_no_file(self):
        self.write("a.v", VIEW + "texture: F: bark.png")
        self.objects(model('F @S("touch made") ?E(1)',
                           'Start: {f = fopen("made", "w"); fprintf(f, "%g)", 1);}'))
        self.assertNotIn("made", self.files())
        for warning in ("a.v:5:1: .*textures", "a.l:4:10: .*never runs", "a.l:4:27: .*environment",
                        "a.l:5:13: .*'fopen' does nothing"):
            self.assertRegex(self.said, warning)

    def test_mistakes_in_other_files_have_their_places(self):
        self.write("part.h", "\n  A --> F(1 +)\n")
        self.assertRegex(self.refusal(model("A", '#include "part.h"')), "part.h:2:14: error")
        self.assertRegex(self.refusal('#include "a.l"'), "a.l:1:11: .*includes itself")
        self.write("a.v", "\nfunction: up.func")
        self.assertRegex(self.refusal(model("F")), "a.v:2:11: .*cannot read 'up.func'")
        self.write("up.func", "points: 4\n0 0\nnothing")
        self.assertRegex(self.refusal(model("F")), "up.func:3:1: .*point 2 of 4")
        self.write("a.map", "text")
        self.assertIn("not a colour map", self.refusal(model("F")))

    def test_macros_that_explode_are_refused(self):
        doubling = "".join(f"#define M{i} M{i + 1} M{i + 1}\n" for i in range(60))
        self.assertRegex(self.refusal(model("M0", before=doubling)), "a.l:64:8: .*limit")
