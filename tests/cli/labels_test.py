"""Labels in calls and addresses, and `set choices address`."""
import random

from tests.support.program import ProgramTest

MOVING = "\n{ x (t) } template"  # draws nothing, but puts a scene on the table route
RULES = """
rule plot w 2 { { s 0.8 (0.5 + rand) 0.8 color random } box }
rule plot { tower }
rule plot { set seed initial { s 0.4 } tower { x 0.5 s 0.4 } tower }
rule tower md 3 > roof { box { y 1 ry (90*rand) s 0.8 } tower }
rule tower md 2 > roof { { color random } tube { y 1 s 0.7 } tower }
rule roof { cone } rule roof w 3 { sphere }
"""
OTHERS = ["{ x -90 } sphere", "3 * { x -40 color random } plot", "{ x -70 } tower as t%d",
          "2 * { x -30 y (i) } plot as p%d"]


class LabelsTest(ProgramTest):
    def objects(self, text, *options):
        """Those at a positive x."""
        lines = self.thicket("export", self.write("a.es", text), "-o", "-", *options).stdout
        return sorted(line for line in lines.splitlines()[1:] if b",-" not in line[:8])

    def view(self, at, status=0):
        done = self.thicket("render", "a.es", "--at", at, "--eye", "2,2,2", "--fov", 30,
                            "--target", "0.5,0.5,0.5", "--engine", "reference", "--size", "16x16",
                            "-o", "a.png", "--depth", "a.pfm", status=status)
        return done.stderr if status else self.depths("a.pfm").clip(max=9).round(4).tolist()

    def test_calls_outside_a_labelled_part_leave_it_as_it_was(self):
        chance = random.Random(1)
        for seed in range(6):
            seen = []
            at = f"land.town:{chance.randrange(2)}.{chance.randrange(25)}"
            for edit in range(4):
                others = [[chance.choice(OTHERS).replace("%d", f"{k}{n}")
                           for n in range(chance.randrange(3) if edit else 0)] for k in range(4)]
                first, second, third, fourth = map(" ".join, others)
                text = (f"set choices address set seed {seed}\n{first} country as land {second}\n"
                        f"rule country {{ {third} 2 * {{ z 12 }} grid5 as Town {fourth} }}\n"
                        f"rule grid5 {{ 5 * {{ x 2 }} 5 * {{ z 2 }} plot }} {RULES}")
                seen.append((self.objects(text + MOVING * (edit % 2)), self.view(at)))
                self.assertEqual(seen[-1], seen[0], text)
            self.assertGreater(len({line.split(b",")[0] for line in seen[0][0]}), 2)

    def test_a_label_alone_changes_no_choice(self):
        for ending in "", MOVING:
            self.assertEqual(self.objects("9 * { x 2 } plot as row" + RULES + ending),
                             self.objects("9 * { x 2 } plot" + RULES + ending))

    def test_a_label_names_the_same_call_as_its_index(self):
        for ending in "", MOVING:
            self.write("a.es", "box 4 * { x 3 y (i) } part(i) as row\n"
                       "rule part(n) { sphere { x 9 } { s 1 (n/4) 1 } q as top }\n"
                       "rule q { cone }" + ending)
            self.assertEqual(self.view("ROW:2.top"), self.view("3.1"))
            self.assertEqual(self.view("row"), self.view("1"))
            self.assertNotEqual(self.view("row"), self.view("0"))
            self.assertIn("has only row:0 to row:3", self.view("row:4", 2))
            self.assertIn("did you mean 'top'", self.view("row.tip", 2))

    def test_a_rule_may_be_named_as_or_import(self):
        text = "{ x (1) } box as import rule as { box } rule import { box }"
        self.assertEqual(len(self.objects(text)), 3)

    def test_mistakes_are_placed(self):
        for text, words in [("box as a1\nbox as A1", "has the label 'A1'"),
                            ("\nbox as 3", "a label"), ("\nbox as", "a label"),
                            ("\nset choices adress", "'address'")]:
            done = self.thicket("info", self.write("a.es", text), status=2)
            self.assertIn("a.es:2:", done.stderr)
            self.assertIn(words, done.stderr)
