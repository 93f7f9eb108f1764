"""The suite can fail: with one part of the method broken, a script that passes does not."""
import json
import shutil

from tests.support.program import ROOT, ProgramTest


class FaultsTest(ProgramTest):
    def assert_caught(self, fault, script, measure):
        shutil.copytree(ROOT / "tests/visibility", self.folder, dirs_exist_ok=True)
        self.write("broken.check", f"fault {fault}\n".encode() + self.read(script))
        self.assertRegex(self.thicket("check", "broken.check", status=1).stderr,
                         rf"error: .*{measure} is ")

    def test_no_history(self):
        self.assert_caught("no-history", "history.check", "agreement")

    def test_no_levels(self):
        self.assert_caught("no-levels", "history.check", "dropped")

    def test_no_pool(self):
        self.assert_caught("no-pool", "history.check", "agreement")

    def test_no_reprojection(self):
        self.assert_caught("no-reprojection", "history.check", "agreement")

    def test_no_evidence(self):
        self.assert_caught("no-evidence", "evidence.check", "agreement")

    def test_no_depth_pyramid(self):
        self.assert_caught("no-pyramid", "pyramid.check", "children")

    def test_a_wrong_child_transform(self):
        self.assert_caught("wrong-transform", "deep.check", "agreement")

    def test_each_part_of_the_history_can_be_taken_alone(self):
        shutil.copytree(ROOT / "tests/visibility", self.folder, dirs_exist_ok=True)
        faults = ["none", "no-levels", "no-pool", "no-levels no-pool", "no-history",
                  "no-reprojection", "no-history\nfault no-pyramid", "no-pyramid"]
        self.write("a.check", 'scene "dust.es"\nsize 96 54\nnodes 1024\n' + "".join(
            f'fault {fault}\nreset\nfly "dust.path" to 3\nexpect coverage > 0\n'
            f"measure nodes children dropped {i}.csv\n" for i, fault in enumerate(faults)))
        self.thicket("check", "a.check")
        whole, levels, pool, both, history, forgetful, replaced, pyramid = (
            self.read(f"{i}.csv") for i in range(len(faults)))
        self.assertEqual(len({whole, levels, pool, history, forgetful, pyramid}), 6)
        self.assertEqual(both, history)
        self.assertEqual(replaced, pyramid)

    def test_a_live_film_takes_a_fault_and_a_still_refuses_it(self):
        film = ["render", "sponge", "--size=48x32", "--frames=0:3", "--fault=no-reprojection"]
        self.thicket(*film, "--live", "--stats=broken")
        self.thicket(*film[:-1], "--live", "--stats=whole")
        broken, whole = ([json.loads(line)["nodes"] for line in self.read(name).splitlines()]
                         for name in ("broken", "whole"))
        self.assertEqual(broken, [whole[0]] * 4)
        self.assertNotEqual(broken, whole)
        self.assertIn("--live", self.thicket(*film, "--stats=s", status=2).stderr)
