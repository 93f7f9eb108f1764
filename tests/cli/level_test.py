"""`--shade level`, on scenes whose levels are known by hand."""
import numpy as np

from tests.support.program import ProgramTest

ENGINES = ["reference", "gpu"]


def color(level):
    """The palette: three waves, a third of a turn apart."""
    phases = (25 * level + np.array([32, 11, 53])) % 64
    return tuple(60 + (phases * (64 - phases)) ** 2 * 180 // 2 ** 20)


class Levels(ProgramTest):
    def colors(self, engine, scene, side, *options):
        """Those that a picture of the unit cube's front has, where that is `side` pixels wide."""
        fov = 2 * np.degrees(np.arctan(32 / side / 100))
        self.thicket("render", scene, "--engine", engine, "--shade=level", "--size=64x64",
                     "--samples=1", "--eye=0.5,0.5,101", "--target=0.5,0.5,1", "--fov", fov,
                     "--background=black", "-o", "a.png", *options)
        return set(map(tuple, self.pixels("a.png").reshape(-1, 3))) - {(0, 0, 0)}

    def test_a_point_is_at_the_first_level_that_is_below_a_pixel_and_a_half(self):
        # The whole sponge is level 1, and each level is a third of the one before.
        for engine in ENGINES:
            for side, level in (10, 3), (30, 4), (60, 5):
                with self.subTest(engine=engine, side=side):
                    self.assertEqual(self.colors(engine, "sponge", side), {color(level)})

    def test_the_levels_above_a_deep_camera_count(self):
        # One call, so that the copy at the camera's address has no neighbours as large as itself.
        scene = self.write("a.es", "r rule r md unlimited { { s 0.2 } box { x 9 s 0.5 } r }")
        for engine in ENGINES:
            with self.subTest(engine):
                self.assertEqual(self.colors(engine, scene, 60, "--at=0.1^70"), {color(72)})

    def test_the_colour_light_and_fog_of_a_scene_do_not_show(self):
        scene = self.write("a.es", "set shade level set fog 3 set exposure 2\n{ color teal } r\n"
                           "rule r md unlimited { { x -0.25 s 0.4 } box { x 0.25 s 0.3 } r }")
        for engine in ENGINES:
            with self.subTest(engine):
                found = self.colors(engine, scene, 60)
                self.assertLessEqual({color(2), color(3), color(4)}, found)
                self.assertLessEqual(found, {color(level) for level in range(2, 7)})

    def test_neighbouring_levels_differ_clearly(self):
        for level in range(64):
            for step in 1, 2:
                self.assertGreater(np.abs(np.subtract(color(level), color(level + step))).max(), 80)
