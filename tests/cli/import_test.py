"""Imported scenes, against what their own files give."""
import io
import json
import os

import numpy as np

from tests.support.program import EXAMPLES, ProgramTest

# One of each kind: its own choices on the exact route and on the table route, motion, materials
# and positions.
PIECES = {
    "chance.es": """set seed 5 set maxdepth 12 set colorpool list:teal,gold
        r rule r { { color random } sphere::shiny { y 1 rz 25 s 0.9 } r }
        rule r { box { y 1 rz -30 s 0.8 } r { y 1 ry 90 rz 40 s 0.8 } r }""",
    "moves.es": """set seed 9 set colorpool greyscale set minsize 0.7
        40 * { ry 9 y 0.01 } { x 2 } r
        rule r { { s 0.6 color random } box { y 1 rz (20*sin(t)) s 0.8 } r }
        rule r { { s 0.5 ry (90*rand) hue (40*t) } cone { y 1 s 0.8 } r }""",
    "field.es": """{ y (t) } ring rule ring { 30 * { ry 12 y 0.01 } { x 3 } post }
        rule post { { y (noise(px, pz) + px/3) s 0.6 hue (90*floor(pz)) } box }""",
    "bush.lsys": "axiom A\nangle 30\niterations 4\nA -> F[+A][-A][&A]",
}


class ImportTest(ProgramTest):
    def rows(self, scene, *options):
        lines = self.thicket("export", scene, "-o", "-", *options).stdout.splitlines()[1:]
        return [line.split(b",")[0] for line in lines], np.loadtxt(
            io.BytesIO(b"\n".join(lines)), delimiter=",", ndmin=2, usecols=range(1, 17))

    def info(self, scene):
        return json.loads(self.thicket("info", scene, "--json").stdout)

    def test_a_piece_exports_what_it_gives_alone(self):
        names = [self.write(*piece) for piece in PIECES.items()]
        for name in [*names, "fern", "hilbert", EXAMPLES / "Thingy.es"]:
            with self.subTest(name):
                self.write("world.es", f'set seed 77 set maxdepth 3 import "{name}" as r\n'
                           "{ x 10 } r { y 10 } r")
                kinds, alone = self.rows(name, "--time", 1)
                both_kinds, both = self.rows("world.es", "--time", 1, "--seed", 3)
                self.assertEqual(both_kinds, 2 * kinds)
                both[:len(alone), 0] -= 10
                both[len(alone):, 1] -= 10
                np.testing.assert_allclose(both, np.vstack([alone, alone]), 1e-9, 1e-9)

    def picture(self, scene, engine, x):
        self.thicket("render", scene, "--engine", engine, "--size", "200x150", "--samples", 1,
                     "--eye", f"{x + 5},6,9", "--target", f"{x},2,0", "--time", 1,
                     "--shade", "color", "-o", "a.png", "--depth", "a.pfm")
        return self.pixels("a.png"), self.depths("a.pfm")

    def test_each_engine_draws_a_piece_as_it_is_alone(self):
        self.write("world.es", "".join(
            f'import "{self.write(name, text)}" as p{k} {{ x {1000 * k} }} p{k} {{ y -900 }} p{k}\n'
            for k, (name, text) in enumerate(PIECES.items(), 1))
            + "{ x -1000 color random ry (t) } box")
        for k, name in enumerate(PIECES, 1):
            colors, depths = self.picture(name, "reference", 0)
            self.assertGreater(np.isfinite(depths).mean(), 0.005)
            for engine in "reference", "gpu", "path":
                with self.subTest(name=name, engine=engine):
                    own_colors, own_depths = self.picture("world.es", engine, 1000 * k)
                    shown = np.isfinite(depths)
                    self.assertGreater(np.isclose(own_depths, depths, 1e-3)[shown].mean(), 0.98)
                    same_color = abs(own_colors - colors).max(axis=2) <= 1
                    self.assertGreater(same_color[shown].mean(), 0.98)

    def test_a_piece_takes_its_callers_colour_unless_it_sets_its_own(self):
        for ending in "", " { x (t) } template":
            self.write("hut.es", "{ b 0.5 } box { x 1 color lime } box" + ending)
            self.write("world.es", 'import "hut.es" as hut { color blue } hut')
            self.assertEqual(self.rows("world.es")[1][:, 3:6].tolist(), [[0, 0, 0.5], [0, 1, 0]])
            colors, _ = self.picture("world.es", "reference", 0)
            shown = set(map(tuple, colors.reshape(-1, 4)[:, :3]))
            self.assertLessEqual({(0, 0, 128), (0, 255, 0)}, shown)

    def test_a_million_uses_are_counted_and_each_has_its_address_and_its_chance(self):
        self.write("post.es", "box { y 1 s 0.5 } box")
        self.write("world.es", 'import "post.es" as post\n'
                   "1000 * { x 3 } 1000 * { z 3 } { y (rand) } post as wood")
        self.assertEqual(self.info("world.es")["objects"], 2000000)
        for at in "wood:654321", "654321.0":
            self.thicket("render", "world.es", "--at", at, "--eye", "0.5,0.5,2.5", "--size", "9x9",
                         "--target", "0.5,0.5,0", "-o", "a.png", "--depth", "a.pfm", "--samples", 1)
            self.assertAlmostEqual(self.depths("a.pfm")[4, 4], 1.5, 4)

    def test_files_are_found_beside_the_one_that_names_them_and_names_stay_text(self):
        (self.folder / "my parts").mkdir()
        self.write("my parts/a[1] r.es", "import \"leaf.es\" as leaf 2 * { x 1 } leaf")
        self.write("my parts/leaf.es", "sphere")
        self.write("my parts/list.es", 'IMPORT\t"leaf.es" AS Other // a comment\r\n')
        self.write("world.es", '#define parts 9\n#include "my parts/list.es"\n'
                   'import "my parts//a[1] r.es" as twig /* import "none.es" as none */ twig OTHER')
        self.assertEqual(self.rows("world.es")[0], 3 * [b"sphere"])

    def test_resume_knows_an_imported_file(self):
        self.write("world.es", 'import "a.es" as hut hut')
        self.write("a.es", '#include "b.es"')
        self.write("b.es", "box")
        command = ["render", "world.es", "--engine", "reference", "--size", "8x8", "--frames", 2,
                   "-o", "f%d.png", "--resume"]
        self.thicket(*command)
        self.thicket(*command)
        self.write("b.es", "sphere")
        self.assertIn("b.es", self.thicket(*command, status=2).stderr)
        (self.folder / "out.csv").symlink_to("a.es")
        done = self.thicket("export", "world.es", "-o", "out.csv", status=2)
        self.assertIn("an input", done.stderr)

    def test_mistakes_name_their_own_file(self):
        os.mkfifo(self.folder / "pipe.es")
        self.write("wrong.es", "box\n\n{ x 1 } twig")
        self.write("one.es", 'import "two.es" as two two')
        self.write("two.es", '\nimport "one.es" as one one')
        self.write("open.es", "\nrule q { box")
        self.write("outer.es", '#include "inner.es"')
        self.write("inner.es", 'import "world.es" as w2 w2')
        for k in range(40):
            self.write(f"d{k}.es", f'import "d{k + 1}.es" as next next')
        for text, words in [
                ('import "wrong.es" as p p', "wrong.es:3:9"),
                ('#include "open.es"\nq', "open.es:2:6"),
                ('import "outer.es" as p p', "world.es -> outer.es -> inner.es -> world.es"),
                ('import "tree" as v v', "'v' is a reserved word"),
                ('import "one.es" as p p', "two.es:2:9"),
                ('import "one.es" as p p', "world.es -> one.es -> two.es -> one.es"),
                ('import "world.es" as p p', "imports itself: world.es -> world.es"),
                ('import "d0.es" as p p', "32 deep: world.es -> d0.es -> d1.es"),
                ('import "pipe.es" as p p', "not a regular file"),
                ('import "." as p p', "not a regular file"),
                ('import "sprouce" as p p', "'spruce'"),
                ("import fern as p p", 'import "FILE" as NAME'),
                ('import "fern" p', "expected 'as'"),
                ('import "fern" as box', "primitive"),
                ('import "fern" as p rule p { box }', "already the name of an import"),
                ('rule p { import "fern" as q }', "inside a rule")]:
            with self.subTest(text):
                done = self.thicket("info", self.write("world.es", text), status=2)
                self.assertIn(words, done.stderr)
