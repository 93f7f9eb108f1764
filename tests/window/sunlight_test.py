"""The sun is moved from the window, and every way to keep a view keeps it."""
import numpy as np

from tests.support.window import WindowTest

THINGS = "sphere { y -1 s 5 1 5 color white } box\n"
# The camera's right is -z, and its back is +x.
VIEW = "--eye=4.5,2,0.5", "--target=0.5,0.5,0.5"
DEFAULT = -0.34, 0.82, 0.46


class Sunlight(WindowTest):
    def sun(self) -> tuple[bool, np.ndarray]:
        """Whether it turns with the camera, and its direction."""
        frame, _, numbers = self.view()["sun"].rpartition(":")
        return frame == "camera", np.array(numbers.split(","), float)

    def assert_sun(self, of_camera: bool, toward: tuple[float, float, float]) -> None:
        turns, direction = self.sun()
        self.assertEqual(turns, of_camera)
        np.testing.assert_allclose(direction, toward / np.linalg.norm(toward), atol=1e-3)

    def test_a_moved_sun_survives_a_reload_and_is_in_the_screenshot_and_the_command(self) -> None:
        self.open(self.write("a.es", THINGS), *VIEW)
        self.key("period")
        turns, swung = self.sun()
        self.assertTrue(turns)
        self.assertGreater(swung[0], DEFAULT[0])
        self.assertAlmostEqual(swung[1], DEFAULT[1], 3)
        self.key("j")
        lowered = self.sun()[1]
        self.assertLess(lowered[1], swung[1])
        self.xdotool("keydown", "ctrl")
        self.drag(1, 0, 20)
        self.xdotool("keyup", "ctrl")
        self.assertLess(self.sun()[1][1], lowered[1] - 0.2)
        moved = self.view()
        self.assertEqual(list(moved["eye"]), [4.5, 2, 0.5])
        self.save("a.es", "set sun [0 2 1]\n" + THINGS)
        self.key("r", "p")
        self.assertEqual(self.view()["sun"], moved["sun"])
        self.shell(self.command())
        self.assertEqual(self.read("thicket-0001.png"), self.read("thicket-view.png"))
        self.key("y")
        self.assertNotIn("sun", self.view())
        self.key("o")
        self.assert_sun(True, (-1, 2, 0))

    def test_a_lamp_becomes_a_sun_and_that_ends_the_tracing(self) -> None:
        self.open(self.write("a.es", THINGS), *VIEW, "--lamp=1.5,2.5,3.5")
        self.key("g")
        self.wait_for_title("traced")
        self.key("o")
        self.assert_sun(True, (-3, 2, 1))
        self.assertNotRegex(self.command(), "--lamp|--engine")
        self.key("o")
        self.assert_sun(False, (1, 2, 3))

    def test_switching_leaves_the_sun_where_it_is_deep_in_a_turned_and_squeezed_call(self) -> None:
        self.write("a.es", "r rule r md unlimited { box { x 1 rz 20 s 0.5 0.45 0.5 } r }")
        self.open("a.es", "--at=0.1^80", *VIEW)
        self.key("o")
        self.assertFalse(self.sun()[0])
        self.key("o")
        self.assert_sun(True, DEFAULT)
        self.assertNotIn("error", self.title())

    def test_v_switches_the_live_frames_and_leaves_the_command_alone(self) -> None:
        self.open(self.write("a.es", THINGS), "--temporal")
        command = self.command()
        self.assertNotIn("--temporal", command)
        self.key("v")
        self.assertEqual(self.command(), command)
        self.key("Left")
        self.settled_screen()
        self.quit()
