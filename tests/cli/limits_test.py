"""Scenes at and past the limits, under a cap on memory."""
import json
import resource

from tests.support.program import SANITIZED, ProgramTest

BUSH = "angle 25\naxiom F\nF -> F[+F]/F[&F]F"
DOUBLING = "".join(f"#define M{i:02} M{i + 1:02} M{i + 1:02}\n" for i in range(40))


class Limits(ProgramTest):
    def capped(self, *arguments, megabytes=2048, **options):
        """AddressSanitizer needs terabytes of addresses, so it caps each block instead."""
        if SANITIZED:
            cap = f"allocator_may_return_null=1:max_allocation_size_mb={megabytes}"
            return self.thicket(*arguments, env={"ASAN_OPTIONS": cap}, **options)
        return self.thicket(*arguments, **options, preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_DATA, (megabytes << 20,) * 2))

    def test_what_is_past_a_limit_is_refused(self):
        for name, text, cause in (
                ("a.es", " " * (17 << 20), "limit of 16777216 bytes"),
                ("a.es", DOUBLING + "M00", "macro expansion is past the limit"),
                ("a.es", "box " * 1000001, "limit of 1000000 statements"),
                ("a.es", "99999 * { x 1 } " * 3 + "box", "limit of 2200000 calls"),
                ("a.es", "2147483647 * { x 1 } " * 3 + "box", "10^18"),
                ("a.es", "r rule r md 200000 > box { r r }", "limit of 150000 rows"),
                ("a.es", "r rule r md 99 > box { { s 2 } r { s 2 } r }", "limit of 1e+18 units"),
                ("a.lsys", "axiom " + "[" * 9999, "limit of 4000 nested"),
                ("a.lsys", "iterations 100001\naxiom F", "limit of 100000"),
                ("a.lsys", "iterations 999\naxiom F\nF -> FF", "limit of 1e100"),
                ("a.lsys", "iterations 40\naxiom F$\nF -> F$F", "limit of 64000000 modules")):
            self.assertIn(cause, self.capped("info", self.write(name, text), status=2).stderr)

    def test_rules_that_never_shrink_give_a_count_and_a_picture(self):
        for text in ("box { s 0 } box", "r rule r { box { s 0 } r }", "r rule r { box r r }",
                     "set maxsize 1e17 r rule r { box { s 2 } r }", "box r rule r { r r }"):
            self.capped("info", self.write("a.es", text))
            self.capped("render", "a.es", "--size", "24x24", "--samples", "1", "-o", "a.png")
            self.assertTrue(self.pixels("a.png").any(), text)

    def test_what_has_no_bounds_is_counted_but_refused_for_drawing_at_its_place(self):
        for text, cause in (("r rule r { box { s 2 } r }", "a.es:1:12: .*1e.18 units.*maxsize"),
                            ("r rule r md unlimited { box { x 1 } r }", "a.es:1:8: .*an 'md'")):
            self.assertRegex(self.capped("info", self.write("a.es", text)).stderr, cause)
            self.assertRegex(self.capped("render", "a.es", "-o", "a.png", status=2).stderr, cause)

    def test_an_address_past_the_digits_of_the_exact_route_is_refused(self):
        rule = "r\nrule r md 70 { box { x 1 s 0.5 } r }"
        self.thicket("info", self.write("a.es", "set at 0.1^30 " + rule))
        done = self.thicket("info", self.write("a.es", "set at 0.1^60 " + rule), status=2)
        self.assertRegex(done.stderr, "a.es:2:20: .*too small")

    def test_info_says_when_its_bounds_are_only_an_outer_limit(self):
        for text, tight in ("{ y 1 } box", True), ("{ y (sin(t)) } box", False):
            self.write("a.es", text)
            self.assertEqual(b"outer limit" not in self.thicket("info", "a.es").stdout, tight)
            self.assertIs(json.loads(self.thicket("info", "a.es", "--json").stdout)["bounds_tight"],
                          tight)

    def test_a_pile_is_counted_but_neither_engine_tries_to_draw_it(self):
        for name, text in (("a.es", "r rule r md 40 > box { r r }"),
                           ("a.lsys", "iterations 60\naxiom X\nX -> [+FX][-FX]")):
            self.assertIn("pile up", self.capped("info", self.write(name, text)).stderr)
            for engine in "gpu", "reference":
                done = self.capped("render", name, "--engine", engine, "-o", "a.png", status=2)
                self.assertIn("pile up", done.stderr)

    def test_running_out_of_memory_is_a_failure_of_the_machine(self):
        self.write("a.es",
                   "set maxobjects unlimited 1000 * { x 1 } 1000 * { y 1 } r rule r { box }")
        done = self.capped("info", "a.es", megabytes=40, status=3)
        self.assertIn("out of memory", done.stderr)

    def test_an_export_is_streamed_on_both_routes(self):
        self.write("a.lsys", BUSH)
        self.capped("export", "a.lsys", "-D", "iterations=8", "-o", "a.csv", megabytes=24)
        self.assertEqual(self.read("a.csv").count(b"\n"), 5 ** 8 + 1)
        self.write("a.es", "set maxobjects unlimited 600 * { x 1 } 500 * { y 1 } box")
        self.capped("export", "a.es", "-o", "a.csv", megabytes=24)
        self.assertEqual(self.read("a.csv").count(b"\n"), 300001)

    def test_a_turtle_grammar_costs_the_same_at_any_number_of_iterations(self):
        self.write("a.lsys", BUSH)
        children = []
        for iterations in 9, 14, 150:
            self.capped("render", "a.lsys", "-D", f"iterations={iterations}", "--size", "160x160",
                        "--samples", "1", "--stats", "a.json", "-o", "a.png")
            self.assertGreater(self.pixels("a.png").any(axis=(1, 2)).sum(), 80)
            children.append(json.loads(self.read("a.json"))["children"])
        self.assertLess(max(children), 2 * children[0])
