"""The suite can fail: with one part of the method broken, a script that passes does not."""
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

    def test_no_evidence(self):
        self.assert_caught("no-evidence", "evidence.check", "agreement")

    def test_no_depth_pyramid(self):
        self.assert_caught("no-pyramid", "pyramid.check", "children")

    def test_a_wrong_child_transform(self):
        self.assert_caught("wrong-transform", "deep.check", "agreement")
