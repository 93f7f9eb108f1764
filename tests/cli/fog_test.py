"""Fog must not change with what else the picture shows, and follows its formula."""
import numpy as np
from numpy.testing import assert_allclose

from tests.support.traced import TracedTest, camera_rays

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


class FogOfTheWorld(TracedTest):
    DARK = "set background white set raytracer::phong [0 0 0]\n"
    MODES = ("gpu", ""), ("gpu", "--live"), ("gpu", "--live --temporal"), ("path", "")

    def check(self, scene, options, halvings):
        """`halvings` gives, for each pixel's ray, the fog distances in one unit of depth."""
        eye, target = (0.5, 2, 4), (0.5, 1, -3)
        rays = camera_rays(eye, target, 20, 24, 24)
        camera = "--eye={},{},{} --target={},{},{}".format(*eye, *target)
        for engine, mode in self.MODES:
            with self.subTest(engine=engine, mode=mode):
                hidden = self.draw(self.DARK + scene, f"{camera} --fov=20 --size=24x24 --samples=1 "
                                   f"{options} {mode}", engine)[10:, :, 0]
                wanted = 1 - 0.5**(self.depths("a.pfm") * halvings(rays))[10:]
                self.assertTrue(wanted.min() < 0.45 and 0.55 < wanted.max() < 1)
                assert_allclose(hidden, wanted, atol=0.025)
                assert_allclose(hidden.mean(), wanted.mean(), atol=0.004)

    def test_it_hides_half_at_its_distance(self):
        self.check("set fog distance 5 { s 99 1 99 } box", "", lambda rays: 1 / 5)

    def test_a_deep_address_changes_nothing(self):
        scene = "set fog distance 5e-60 { x (t) } r rule r md 60 > floor { { s 0.1 } r }\n"
        self.check(scene + "rule floor { { s 99 1 99 } box }", "--at=0^61", lambda rays: 1 / 5)

    def test_an_address_that_stretches_changes_nothing(self):
        self.check("{ s 1 9 2 } floor rule floor { { s 99 1 99 } box }", "--at=0 --fog=distance:14",
                   lambda rays: np.linalg.norm(rays * (1, 9, 2), axis=2) / 14)
