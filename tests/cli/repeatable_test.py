"""Pictures depend on neither the threads nor, once settled, the size of the store."""
import json

import numpy as np

from tests.support.program import ROOT, ProgramTest

SUITE = ROOT / "tests/visibility"


class RepeatableTest(ProgramTest):
    def fly(self, name, *options, threads=2):
        """The last frame's colours, depths and statistics, and all frames' bytes."""
        raw = self.thicket("render", SUITE / f"{name}.es", "--path", SUITE / f"{name}.path",
                           "--size", "192x108", "--samples", 1, "-o", "-", "--depth", "%02d.pfm",
                           "--stats", "stats.json", *options,
                           env={"LP_NUM_THREADS": str(threads), "OMP_NUM_THREADS": str(threads)})
        stats = json.loads(self.read("stats.json").splitlines()[-1])
        return raw.stdout, self.depths(f"{stats['frame']:02d}.pfm"), stats

    def assert_same(self, first, second):
        self.assertTrue(first[0] == second[0], "the colours differ")
        self.assertTrue(np.array_equal(first[1], second[1]), "the depths differ")
        self.assertGreater(np.isfinite(first[1]).mean(), 0.1)

    def test_one_thread_or_two_give_the_same_bytes(self):
        for name in ("overlap", "rods"):
            for options in (["--live", "--frames", "0:7", "--nodes", 20000], ["--frames", "3:3"],
                            ["--frames", "3:3", "--engine", "reference"]):
                with self.subTest(name=name, options=options):
                    self.assert_same(self.fly(name, *options, threads=1), self.fly(name, *options))

    def test_the_smallest_store(self):
        for name in ("sponge", "dust"):
            with self.subTest(name=name):
                full = self.fly(name, "--live", "--frames", "0:12")[2]
                least = ("--nodes", 1024)
                settled = self.fly(name, "--frames", "12:12")
                self.assert_same(settled, self.fly(name, "--frames", "12:12", *least))
                _, depth, tight = self.fly(name, "--live", "--frames", "0:12", *least)
                live, exact = np.isfinite(depth), np.isfinite(settled[1])
                self.assertGreater((live & exact).sum() / (live | exact).sum(), 0.9)
                # The last frame's winners, as many new nodes, and the one root.
                self.assertLessEqual(tight["nodes"], 2 * tight["slots"] + 1)
                self.assertGreater(tight["collisions"], full["collisions"])
