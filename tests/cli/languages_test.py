"""Both languages, seen through `export`."""
import csv
import io
import re

from tests.support.program import ProgramTest

SCENE = "#define N 3\nN * { x 1 s 0.5 hue 40 } r\nrule r md 2 > sphere { box { y 1 } r }\n"


class Languages(ProgramTest):
    def rows(self, text, *options, name="a.es"):
        self.write(name, text)
        self.thicket("export", name, "-o", "a.csv", *options)
        return list(csv.DictReader(io.StringIO(self.read("a.csv").decode())))

    def test_typed_forms_give_the_same_objects(self):
        clean = self.rows(SCENE)
        self.assertEqual(len(clean), 9)
        for text in ("\ufeff" + SCENE.replace("\n", "\r"), SCENE.replace(" ", "\t"), SCENE.upper(),
                     "  " + SCENE.replace(" * ", "*").replace(" > ", ">").replace("0.5", ".5")):
            self.assertEqual(self.rows(text), clean, text)
        self.assertEqual(len(self.rows(SCENE, "-D", "N=5")), 15)

    def test_expressions_take_the_time_and_whole_word_macros(self):
        row, = self.rows("#define n 2\n{ x (-n^2 + min(t, 9) * sin(pi/2)) } box", "--time", "7")
        self.assertEqual(float(row["x"]), 3.5)

    def test_mistakes_name_their_cause(self):
        for name, text, cause in (
                ("a.es", "{ x 0,5 } box", "1:5: .*decimal comma"),
                ("a.es", "box\nspehre", "2:1: .*did you mean 'sphere'"),
                ("a.es", "rul r { box }", "1:1: .*did you mean 'rule'"),
                ("a.es", "#define Q Q Q\nQ", "2:1: .*expands to itself"),
                ("a.es", "{ x (1/0) } box", "division by zero"),
                ("a.es", "{ s 1e999 } box", "not a finite"),
                ("a.es", "#javascript\n", "JavaScript"),
                ("a.lsys", "axiom A\nA(x) -> F", "2:1: .*parametric"),
                ("a.lsys", "axiom A\nB < A -> F", "2:1: .*context-sensitive"),
                ("a.lsys", "iterations 14\naxiom F\nF -> F[+F]F[-F]F", "6103515625 objects")):
            self.write(name, text)
            self.assertRegex(self.thicket("export", name, "-o", "a.csv", status=2).stderr, cause)

    def test_a_concave_polygon_is_filled_exactly(self):
        rows = self.rows("axiom {ff-f-f+f-f-ff}", name="a.lsys")
        area = sum(abs(float(r["m00"]) * float(r["m11"]) - float(r["m01"]) * float(r["m10"]))
                   for r in rows) / 2
        self.assertAlmostEqual(area, 3)

    def test_assimp_finds_the_faces_and_bounds(self):
        self.write("a.es", "3 * { x 2 } box")
        for name in "a.obj", "a.ply":
            self.thicket("export", "a.es", "-o", name)
            report = self.call("assimp", "info", name).stdout.decode()
            self.assertRegex(report, r"Faces:\s+36\n")
            corners = re.findall(r"imum point\s+\((.*)\)", report)
            self.assertEqual([[float(x) for x in c.split()] for c in corners],
                             [[2, 0, 0], [7, 1, 1]])
