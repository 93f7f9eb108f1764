"""Keys and flights that are made in the window, and the films that they give."""
import re
import signal

import numpy as np

from tests.support.program import PATIENCE
from tests.support.window import WindowTest

MILL = """#define reach 2 (float:1-5)
{ y -2 s 9 0.2 9 color green } box
{ ry (40 * t) x reach color red } arm
rule arm { box { y 1 color blue } box }
"""
SIZE = 160, 120


class Directing(WindowTest):
    def screenshot(self):
        self.key("p")
        self.command()
        return self.pixels(max(name for name in self.files() if name.endswith(".png")))

    def film(self, path="thicket.path"):
        """One frame a second."""
        raw = self.thicket("render", "a.es", "--path", path, "--fps", 1, "--samples", 2,
                           "--size", "{}x{}".format(*SIZE), "-o", "-").stdout
        return np.frombuffer(raw, np.uint8).reshape(-1, SIZE[1], SIZE[0], 3).astype(int)

    def time(self):
        return float(self.view()["time"])

    def test_the_film_shows_at_each_key_the_picture_that_was_on_the_screen(self):
        # The camera rides on the arm, until F.
        self.open(self.write("a.es", MILL), "--at=1", "--eye=3,3,6", "--time=2.5", "--exposure=0.5",
                  until="live")
        self.key("t", "k")
        shots = [self.screenshot()]
        self.hold("2")
        self.hold("period")
        self.key("o", "bracketright", "bracketright", "equal", "k")
        shots.append(self.screenshot())
        self.key("f", "y", "0", "k")
        shots.append(self.screenshot())
        np.testing.assert_equal(self.film()[::3], shots)
        self.assertTrue(all((shots[i] != shots[i - 1]).mean() > 0.02 for i in range(3)))

        for number in 2, 1:
            self.key("Prior")
            self.wait_for_title(f"key {number} of 3")
            np.testing.assert_equal(self.screenshot(), shots[number - 1])
        self.hold("1")
        self.hold("u")
        self.key("bracketleft", "Return")
        changed = self.screenshot()
        self.assertTrue((changed != shots[0]).any())
        self.quit()
        np.testing.assert_equal(self.film()[::3], [changed, *shots[1:]])

    def test_a_played_path_shows_its_keys_and_they_can_be_changed_beside_an_editor(self):
        lines = [b"\xef\xbb\xbf# sunset", b"key 0 eye 0 3 9 target 0 0 0 time 4 define reach=1",
                 b"\tKEY 0.2 eye 1 3 9 target 0 0 0 time 5 define reach=2 # middle",
                 b"key 1 eye 2 3 9 target 0 0 0 fov 40 time 2 sun 1 1 0 fog 0.5 define reach=4"]
        self.write("a.path", b"\r\n".join(lines))
        self.open(self.write("a.es", MILL), "--path=a.path")
        np.testing.assert_equal(self.screenshot(), self.film("a.path")[1])
        self.shell(self.command())
        np.testing.assert_equal(self.pixels("thicket-view.png"), self.pixels("thicket-0001.png"))

        def after(*keys):
            self.key(*keys)
            self.command()
            return self.read("a.path").split(b"\r\n")

        after("t", "0", "Next")
        self.assertIn("key 2 of 3", self.title())
        self.assertEqual((self.time(), self.view()["D"]), (5, "reach=2"))
        lines[0] += b" over the mill"
        self.save("a.path", b"\r\n".join(lines))
        replaced = after("bracketright", "Return")
        self.assertRegex(replaced[2],
                         rb"^\tkey 0.2  eye 1 3 9 .* time 5  define reach=2.1 # middle$")
        self.assertEqual(replaced[:2] + replaced[3:], lines[:2] + lines[3:])
        self.assertEqual(after("Delete"), [*lines[:2], b"\t# middle", lines[3]])
        self.assertEqual(after("z", "z"), lines)

        lines[1] = lines[1].replace(b"time 4", b"time 3")
        self.save("a.path", b"\r\n".join(lines))
        self.assertEqual(after("Return", "Delete"), lines)
        self.assertIn("edited in a.path meanwhile", self.log())
        self.quit()

    def test_a_flight_is_recorded_and_no_way_of_ending_loses_it(self):
        def fly():
            self.key("F9")
            self.wait_for_title("recording")
            self.hold("Left", 0.2)
            self.hold("w", 0.2)
            self.key("bracketright")

        self.open(self.write("a.es", MILL.replace("(40 * t)", "40")))
        first = self.screenshot()
        fly()
        self.assertGreater((self.settled_screen()[-16:, :60, 0] > 180).mean(), 0.5)
        last = self.screenshot()
        self.quit()
        np.testing.assert_equal(self.film()[[0, -1]], [first, last])

        kept = self.read("thicket.path")
        self.open("a.es")
        fly()
        self.save("thicket.path", "key soon")
        self.key("F9")
        self.command()
        self.assertEqual(self.read("thicket.path"), b"key soon")
        self.assertRegex(self.read("thicket-0001.path"), b"^key 0 (?s:.*)reach=2.1\n$")

        self.save("thicket.path", kept)
        fly()
        self.command()
        self.process.terminate()
        self.assertEqual(self.process.wait(PATIENCE), -signal.SIGTERM)
        self.assertRegex(self.read("thicket.path"), re.escape(kept) + b"(?s:.*)reach=2.2\n$")

    def test_a_key_that_has_moved_can_be_stepped_to_and_mended(self):
        self.write("thicket.path", "key 0 eye 3 3 6 target 0 0 0 at 1 mark 00000000\n")
        self.open(self.write("a.es", MILL.replace("(40 * t)", "40")))
        self.key("k", "Prior")
        self.wait_for_title("key 1 of 2")
        self.assertIn("has moved", self.log())
        self.key("Return")
        shot = self.screenshot()
        self.quit()
        np.testing.assert_equal(self.film()[0], shot)

    def test_a_light_that_alone_uses_t_runs_the_clock(self):
        self.open(self.write("a.es", "set exposure (-min(t, 3)) box"), until="live")
        self.wait_for(lambda: self.time() > 0.5, "time to pass")
        self.key("t", "k")
        dim = self.screenshot()
        np.testing.assert_allclose(self.settled_screen()[:60], dim[:60], atol=1)
        self.key("0")
        self.assertGreater(self.settled_screen()[:60].sum(), 1.05 * dim[:60].sum())
        self.quit()
        np.testing.assert_equal(self.film(), [dim])
