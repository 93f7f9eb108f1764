"""The window keeps the user's place and files through edits, sizes and shutdowns."""
import json
import signal

from tests.support.program import PATIENCE, ROOT
from tests.support.window import WindowTest

SPONGE = (ROOT / "assets/sponge.es").read_text()
TOP_CALL = "{ color #e8dcc4 } sponge"


class Place(WindowTest):
    def test_a_deep_view_comes_back_with_its_call_and_the_keys_stay_readable(self):
        self.open(self.write("s.es", SPONGE), "--at", "0.19^40", until="level 41 - settled")
        view = self.command()
        self.key("k")
        self.command()
        keys = self.read("thicket.path")
        for other in "// " + TOP_CALL, "box":
            self.save("s.es", SPONGE.replace(TOP_CALL, other))
            self.wait_for_title("level 0")
            self.key("k")
            self.command()
            self.assertEqual(self.read("thicket.path"), keys)
        self.assertIn("the view was --at 0.19^40", self.log().replace("'", ""))
        self.xdotool("click", 5)
        meanwhile = self.command()
        self.save("s.es", SPONGE)
        self.wait_for_title("level 41")
        self.assertEqual(self.command(), view)
        self.key("b")
        self.assertEqual(self.command(), meanwhile)
        self.key("b", "f", "b")
        self.assertEqual(self.command(), view)
        self.key("k")
        self.quit()
        self.thicket("render", "s.es", "--path=thicket.path", "--frames=180", "--size=8x8",
                     "--engine=reference", "-o", "a.png")

    def test_a_view_that_was_only_turned_outlasts_an_empty_scene(self):
        self.open(self.write("a.es", "box"))
        self.drag(1, 20, 10)
        view = self.command()
        self.save("a.es", "// box")
        self.wait_for(lambda: "draws nothing" in self.log(), "the empty scene")
        self.save("a.es", "set raytracer::nonsense 1 box")
        self.wait_for(lambda: "nonsense" in self.log(), "the box")
        self.assertEqual(self.command(), view)
        self.quit()

    def test_a_window_too_large_for_the_driver_draws_what_fits(self):
        self.open(self.write("a.es", "{ s 0.01 } box"), "--eye=0.5,0.5,9", "--trace=t.json")
        self.resize(6016, 3384)
        self.key("c")
        self.wait_for(lambda: self.view()["size"] == "6016x3384", "the new size")
        self.quit()
        sizes = [(event["args"]["width"], event["args"]["height"])
                 for event in json.loads(self.read("t.json"))["traceEvents"]
                 if event["name"] == "live"]
        self.assertGreater(sizes[-1][0], 1000)
        self.assertAlmostEqual(sizes[-1][0] / sizes[-1][1], 6016 / 3384, delta=0.01)


class Shutdown(WindowTest):
    def assert_ended(self, status):
        self.assertEqual(self.process.wait(PATIENCE), status, self.log())
        self.assertEqual(self.files(), ["log", "out", "t.json"])
        self.assertIn("live", [event["name"]
                               for event in json.loads(self.read("t.json"))["traceEvents"]])

    def test_a_signal_does_not_wait_for_a_screenshot(self):
        self.open("sponge", "--trace=t.json", "--samples=1024", size=(480, 300), until="settling")
        shown = self.screen()[-30:]
        self.key("p")
        self.wait_for(lambda: (self.screen()[-30:] != shown).any(), "the screenshot to start")
        self.process.terminate()
        self.assert_ended(-signal.SIGTERM)

    def test_a_connection_that_is_cut_is_the_machine_s_failure(self):
        self.open("sponge", "--trace=t.json")
        self.window.kill_client()
        self.x.sync()
        self.assert_ended(3)
        self.assertIn("display has gone away", self.log())

    def test_so_is_a_window_that_is_destroyed(self):
        self.open("sway", "--trace=t.json", until="live")
        self.command()
        self.window.destroy()
        self.x.sync()
        self.assert_ended(3)
