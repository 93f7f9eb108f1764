"""The artist's loop: edit, look, keep the view, and make a film of it."""
import re

import numpy as np

from tests.support.floats import write_hdr
from tests.support.window import WindowTest

SCENE = """#define count 3 (int:1-9)
#define gap 1.5 (float:1-2)
count * { x gap h 40 } part
rule part { box }
rule part { sphere }
"""
NAME = "it's a scène.es"


def top(picture):
    """The part that no message covers."""
    return picture[:len(picture) // 2]


class Editing(WindowTest):
    def setUp(self):
        super().setUp()
        self.write(NAME, SCENE)

    def test_a_plant_grows_and_then_settles(self):
        self.write("a.lsys", "width 0.5\niterations 3\naxiom F\nF -> FF")
        self.open("a.lsys", "--grow", "4")
        grown = self.settled_screen()
        self.assertGreaterEqual(float(self.view()["time"]), 0.75)
        self.key("t", "0")
        young = self.settled_screen()
        self.assertEqual((float(self.view()["time"]), self.view()["grow"]), (0, "4"))
        self.assertGreater(top(grown).any(axis=2).sum(), 0)
        self.assertEqual(top(young).any(axis=2).sum(), 0)

    def test_an_environment_is_reloaded_and_stays_in_the_command(self):
        write_hdr(self.folder / "a.hdr", [[[0.5, 0, 0]]])
        write_hdr(self.folder / "b.hdr", [[[0, 0, 0.5]]])
        self.open(NAME, "--environment", "a.hdr")
        self.assertEqual(list(self.settled_screen()[0, 0]), [188, 0, 0])
        self.save("a.hdr", self.read("b.hdr"))
        self.wait_for(lambda: list(self.screen()[0, 0]) == [0, 0, 188], "the new environment")
        self.assertEqual(self.view()["environment"], "a.hdr")

    def test_any_file_of_the_scene_reloads_it(self):
        def fails(name, text, message):
            good = top(self.screen())
            self.save(name, text)
            self.wait_for(lambda: re.search(message, self.log()), message)
            self.wait_for_title("error")
            np.testing.assert_equal(self.screen()[0, 0], good[0, 0])

        def shows(name, text, corner):
            self.save(name, text)
            self.wait_for(lambda: list(self.screen()[0, 0]) == corner, f"{name} to be read")
            self.wait_for(lambda: "error" not in self.title(), "the message to go")

        self.write("sky.es", "set background #f00")
        self.open(self.write("a.es", '#include "sky.es"\nbox'), size=(240, 180))
        shows("sky.es", "set background #0f0", [0, 255, 0])
        fails("sky.es", "\nset background }", "sky.es:2:.*error")
        shows("sky.es", "set background #00f", [0, 0, 255])
        fails("a.es", '#include "parts/new.es"\npart', "a.es:1:.*cannot read 'parts/new.es'")
        (self.folder / "parts").mkdir()
        # This mistake is reported in a.es, and mended in a file that no good scene has had.
        fails("parts/new.es", "rule prat { box }", "a.es:2:1: error")
        shows("parts/new.es", "set background #ff0 rule part { box }", [255, 255, 0])
        fails("parts/new.es", "set environment a.hdr\nrule part { box }", "new.es:1:.*a.hdr")
        self.xdotool("sleep", 0.5)  # for the window to have looked in vain
        write_hdr(self.folder / "b.hdr", [[[0.5, 0, 0]]])
        shows("parts/a.hdr", self.read("b.hdr"), [188, 0, 0])
        fails("a.es", 'import "b.es" as part\nset background #f0f part', "cannot read 'b.es'")
        fails("b.es", '#include "c.es"', "cannot read 'c.es'")
        shows("c.es", "box", [255, 0, 255])
        fails("c.es", "}", "c.es:1:1: error")
        self.quit()

    def test_the_whole_loop(self):
        self.write("thicket-0001.png", "an earlier picture")
        self.open(NAME, size=(240, 180))
        self.key("k")
        self.hold("w", 0.2)
        self.drag(3, 6, 3)
        good = self.settled_screen()
        view = self.command()

        self.save(NAME, SCENE.replace("} part", "} prat"))
        self.wait_for_title("error")
        self.assertRegex(self.log(), f"{NAME}:3:24: error: .*prat")
        broken = self.settled_screen()
        np.testing.assert_equal(top(broken), top(good))
        self.assertGreater((broken[-30:, :, 0] > 100).mean(), 0.3)

        self.write(NAME, SCENE.replace("h 40", "h 100"))
        self.wait_for(lambda: "error" not in self.title(), "the mended file")
        mended = self.settled_screen()
        self.assertTrue((top(mended) != top(good)).any())
        self.assertEqual(self.command(), view)

        self.key("p", "k")
        command = self.command()
        self.quit()
        self.assertEqual(self.read("thicket-0001.png"), b"an earlier picture")
        np.testing.assert_allclose(top(mended), top(self.pixels("thicket-0002.png")), atol=1)
        self.shell(command)
        self.assertEqual(self.read("thicket-view.png"), self.read("thicket-0002.png"))

        self.thicket("render", NAME, "--path", "thicket.path", "--fps", 1, "--size", "240x180",
                     "--samples", 2, "-o", "f%d.png")
        self.assertEqual([name for name in self.files() if name[0] == "f"],
                         ["f0.png", "f1.png", "f2.png", "f3.png"])
        np.testing.assert_equal(self.pixels("f3.png"), self.pixels("thicket-0002.png"))

    def test_keys_step_the_seed_the_lens_the_shade_and_the_sliders(self):
        self.open(NAME)
        self.key("n", "n", "shift+n", "l", "m", "bracketright", "bracketright")
        view = self.view()
        self.assertEqual([view[name] for name in ("seed", "lens", "shade", "D")],
                         ["2", "fisheye360", "position", "count=5"])
        self.key("Tab", "bracketleft", "shift+l", "equal")
        self.assertRegex(self.command(), "-D count=5 -D gap=1.475 .* perspective --fov 54.5 ")
        self.quit()

    def test_a_slider_keeps_its_place_until_the_file_changes_it(self):
        def reload(text):
            self.save(NAME, "oops")
            self.wait_for_title("error")
            self.save(NAME, text)
            self.wait_for(lambda: "error" not in self.title(), "the reload")
            return re.findall(r"-D (\S+)", self.command())

        self.open(NAME)
        self.key("bracketright", "Tab", "bracketleft")
        self.command()
        self.assertEqual(reload(SCENE.replace("h 40", "h 50")), ["count=4", "gap=1.475"])
        self.assertEqual(reload(SCENE.replace("count 3", "count 7")), ["gap=1.475"])
        self.assertEqual(reload(SCENE.replace("gap", "stride")), [])
        self.quit()

    def test_time_runs_pauses_and_rewinds(self):
        self.open(self.write("a.es", "{ ry (40 * t) } box"), until="live")
        self.wait_for(lambda: float(self.view()["time"]) > 0, "time to pass")
        self.key("t")
        paused = self.view()["time"]
        self.wait_for_title("settled")
        self.assertEqual(self.view()["time"], paused)
        self.key("0")
        self.assertEqual(self.view()["time"], "0")
        self.quit()

    def test_an_empty_scene_says_so_and_is_framed_once_it_has_objects(self):
        self.open(self.write("a.es", "rule far { { x 90 } box }"))
        self.assertIn("draws nothing", self.log())
        self.assertTrue(self.settled_screen()[-30:, 80:].any())
        self.save("a.es", "far rule far { { x 90 } box }")
        self.wait_for(lambda: self.view()["target"][0] > 80, "the scene to be framed")
        self.assertGreater(top(self.settled_screen()).any(axis=2).mean(), 0.1)
        self.quit()

    def test_a_path_plays_to_its_last_key(self):
        self.write("a.path", "key 0 eye 0 0 9 target 3 0 0\nkey 0.5 eye 7 2 5 target 3 0 0 fov 40")
        self.open(NAME, "--path", "a.path")
        view = self.view()
        self.assertEqual((list(view["eye"]), view["fov"]), ([7, 2, 5], "40"))
        self.key("k")
        self.quit()

    def test_a_key_is_not_added_to_a_path_that_is_wrong(self):
        self.open(NAME)
        for text, place in (b"key soon", "1:5"), (b"\nmy notes", "2:1"):
            self.write("thicket.path", text)
            self.key("k")
            self.command()
            self.assertIn(f"thicket.path:{place}: error", self.log())
            self.assertEqual(self.read("thicket.path"), text)
        self.write("thicket.path", "# no keys yet")
        self.key("k")
        self.quit()
        self.assertRegex(self.read("thicket.path"), b"^# no keys yet\nkey 0  eye ")

    def test_a_reload_keeps_a_deep_view_as_far_as_the_scene_allows(self):
        chain = "r rule r md {} {{ {{ s 0.5 x 2 }} r box }}"
        self.open(self.write("a.es", chain.format(30)), "--at", "0^20", until="level 20 - settled")
        self.save("a.es", chain.format(9))
        self.wait_for_title(r"level (9|10) - settled$")
        self.quit()

    def test_a_dropped_file_opens(self):
        self.open("sponge")
        self.drop(NAME)
        self.wait_for_title(f"{NAME} .* settled")
        self.assertGreater(top(self.screen()).any(axis=2).mean(), 0.05)
        self.quit()

    def test_help_and_figures_cover_their_corners(self):
        self.open(NAME, size=(480, 300))
        plain = self.screen()

        def covered():
            changed = (top(self.screen()) != top(plain)).any(axis=2)
            return changed[:, :200].any(), changed[:, -100:].any()

        for key, corners in ("i", (False, True)), ("h", (True, True)), ("h", (False, True)):
            self.key(key)
            self.wait_for(lambda: covered() == corners, f"the overlay after {key}")
        self.quit()
