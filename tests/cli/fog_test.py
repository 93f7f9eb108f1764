"""Fog must not change with what else the picture shows."""
import numpy as np
from numpy.testing import assert_allclose

from tests.support.traced import TracedTest

# With no light and a white background, a pixel's value is the share of it that fog hides. The roof
# ends at x = 0, and the tree stands 60 ahead.
SCENE = """set background white set fog 0.2 set raytracer::phong [0 0 0]
{ y -1 s 900 1 900 } box
{ x -5.5 y 1.3 z -3 s 10 0.1 12 } box
{ x -0.5 y 1 z -60.5 s 40 8 1 } box
"""
EYE_UNDER_ROOF, EYE_OUTSIDE = np.array([-2, 1, 0]), np.array([2, 1, 0])
LEVEL, DOWN, UP = (np.array([0, np.sin(a), -np.cos(a)]) for a in (0, -0.33, 0.33))


class SteadyFog(TracedTest):
    def tree(self, eye, way, options="", engine="gpu"):
        """How much of the tree the fog hides."""
        camera = "--eye={},{},{} --target={},{},{}".format(*eye, *(eye + way))
        light = self.draw(SCENE, f"{camera} --size=32x48 --fov=45 --samples=1 {options}", engine)
        depths = self.depths("a.pfm")
        on_tree = (depths > 59) & (depths < 61)
        self.assertGreater(on_tree.sum(), 4)
        return np.median(light[..., 0][on_tree])

    def test_a_tree_behind_a_roof_keeps_its_colour(self):
        for reach in 1, 30:
            first = self.tree(EYE_UNDER_ROOF, reach * LEVEL)
            self.assertTrue(0.1 < first < 0.8, first)
            for engine in "gpu", "path":
                with self.subTest(reach=reach, engine=engine):
                    for way in UP, DOWN:
                        tilted = self.tree(EYE_UNDER_ROOF, reach * way, engine=engine)
                        assert_allclose(tilted, first, atol=0.005)
                    slid = self.tree(EYE_OUTSIDE, reach * LEVEL, engine=engine)
                    assert_allclose(slid, first, atol=0.03)

    def test_lens_size_and_live_frames_have_the_same_fog(self):
        first = self.tree(EYE_UNDER_ROOF, LEVEL)
        for options in "--fov=10", "--size=90x60", "--lens=equirect --size=256x128", "--live":
            with self.subTest(options):
                assert_allclose(self.tree(EYE_UNDER_ROOF, LEVEL, options), first, atol=0.005)
