"""Depth of field: as wide as Structure Synth's in both engines, and smooth in the GPU engine."""
from typing import NamedTuple

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from tests.support.traced import TracedTest


class Case(NamedTuple):
    blur: tuple[float, float]
    dof: str = "0.273,0.2"
    z: float = 0
    size: float = 0.4
    camera: str = "set translation [0 0 -20] set scale 1"
    width: int = 236


# The width and height of a ball's blur in pictures 160 high, from Structure Synth 1.5's ray tracer
# with 64 samples, measured as blur_of() does.
MEASURED = [
    Case((31.3, 21.0), z=10, size=0.2),
    Case((15.5, 10.4), z=-20, size=0.8),
    Case((15.5, 10.4), "0.273,0.1", z=10, size=0.2),
    Case((19.2, 12.9), "0.6,0.3"),
    Case((20.2, 13.6), "0.1,0.1"),
    Case((23.2, 15.7), "0.273,0.3", size=0.8, camera="set translation [0 0 -40] set scale 1"),
    Case((31.3, 21.0), z=20, camera="set scale 0.5"),
    Case((31.4, 20.9), z=10, camera="set scale 1 set perspective-angle 45"),
    Case((85.4, 21.0), z=10, size=0.2, width=639),
]
CAMERA = "set eye [0 0 20] set target [0 0 0] set fov 22\n"
PLAIN = "--shade=color --size=96x64"
DOF = "--dof=0.27273,0.6"


def shape(kind, x, y, z, size, more="color white"):
    return f"{{ x {x - 0.5} y {y - 0.5} z {z - 0.5} s {size} {more} }} {kind}\n"


def variances(cover):
    return np.array([np.cov(along.ravel(), aweights=cover.ravel(), ddof=0)
                     for along in np.indices(cover.shape)[::-1]])


def blur_of(sharp, blurred):
    """The width and height of the even ellipse that spreads light as far."""
    return 4 * np.sqrt(variances(blurred[..., 3]) - variances(sharp[..., 3]))


class DefocusTest(TracedTest):
    def cutout(self, scene, options, engine="gpu"):
        return self.draw(scene, f"--transparent {options}", engine)

    def test_both_engines_blur_as_widely_as_structure_synth(self):
        for case in MEASURED:
            scene = f"{case.camera}\n{shape('sphere', 0, 0, case.z, case.size)}"
            for engine, samples in ("gpu", 16), ("path", 32):
                with self.subTest(case=case, engine=engine):
                    options = f"--shade=color --size={case.width}x160 --samples={samples}"
                    sharp = self.cutout(scene, options, engine)
                    blurred = self.cutout(scene, f"{options} --dof={case.dof}", engine)
                    assert_allclose(blur_of(sharp, blurred), case.blur, rtol=0.07)

    def test_other_cameras_give_one_round_blur_at_any_scale_and_with_any_samples(self):
        for scale, samples in (1, 16), (1000, 4), (0.01, 64):
            scene = (f"set eye [0 0 {20 * scale}] set target [0 0 0] set fov 22\n"
                     + shape("sphere", 0, 0, 10 * scale, 0.5 * scale))
            options = f"{PLAIN} --samples={samples}"
            blur = blur_of(self.cutout(scene, options), self.cutout(scene, f"{options} {DOF}"))
            assert_allclose(blur, 0.6 * 64 * 2 / 3, rtol=0.07)

    def test_a_small_ball_becomes_a_smooth_patch_with_all_its_light(self):
        scene = CAMERA + shape("sphere", 0, 0, 10, 0.25)
        for samples in 4, 16:
            options = f"{PLAIN} --samples={samples}"
            sharp, blurred = self.cutout(scene, options), self.cutout(scene, f"{options} {DOF}")
            assert_allclose(blurred.sum(axis=(0, 1)), sharp.sum(axis=(0, 1)), rtol=0.05)
            middle = blurred[27:37, 43:53, 0]
            self.assertLess(middle.std(), 0.2 * middle.mean())  # sharp copies would give about 1

    def test_what_is_in_focus_stays_sharp_up_to_the_corners_and_keeps_its_depths(self):
        plates = "".join(shape("box", x, y, 0, "1 1 0.001", "color red")
                         for x, y in [(0, 0), (-5, 3), (5, -3)])
        scene = CAMERA + plates + shape("box", 0, 0, -40, "90 90 1", "color blue")
        sharp = self.cutout(scene, PLAIN)
        depths = self.depths("a.pfm")
        assert_allclose(self.cutout(scene, f"{PLAIN} {DOF}"), sharp, atol=0.07)
        assert_array_equal(self.depths("a.pfm"), depths)

    def test_layers_before_at_and_behind_the_focus_mix_as_in_the_path_engine(self):
        scene = (CAMERA + shape("box", 2, 0, 0, "3 3 0.01", "color green a 0.4")
                 + shape("sphere", 3, 1, -20, 4, "color red")
                 + shape("box", -3, 0, 0, "3 5 0.01", "color blue")
                 + "".join(shape("box", -0.8, 0, z, "0.6 1 0.01", "color white a 0.3")
                           for z in (9, 9.5, 10)))
        gpu = self.cutout(scene, f"{PLAIN} {DOF}")
        path = self.cutout(scene, f"{PLAIN} {DOF} --samples=512", "path")
        assert_allclose(gpu.sum(axis=(0, 1)), path.sum(axis=(0, 1)), rtol=0.03)
        # A sample has to guess what its near layers hide, so the error falls with more of them.
        assert_allclose(gpu, path, atol=0.12)
        assert_allclose(self.cutout(scene, f"{PLAIN} {DOF} --samples=128"), path, atol=0.06)
        assert_allclose(self.cutout(scene, f"{PLAIN} {DOF} --tile=32"), gpu, atol=0.002)

    def test_a_wide_lens_is_sharp_on_a_sphere_and_blurs_all_around(self):
        scene = "set eye [0 0 0] set target [0 0 -20]\n" + "".join(
            shape("sphere", x * far, y * far, z * far, 0.25 * far)
            for x, z in [(0, -1), (1, 0), (0, 1), (-1, 0)] for y, far in [(-0.3, 19), (0.3, 6)])
        for lens in "equirect", "fisheye360", "dome":
            with self.subTest(lens=lens):
                options = f"--shade=color --size=128x96 --lens={lens} --dof=0.27273,0.4"
                gpu = self.cutout(scene, options)
                path = self.cutout(scene, f"{options} --samples=128", "path")
                self.assertLess(np.abs(gpu - path).sum(), 0.2 * path.sum())
                tiled = self.cutout(scene, f"{options} --tile=64")
                self.assertLess(np.abs(tiled - gpu).sum(), 0.01 * gpu.sum())

    def test_an_environment_is_blurred_as_in_the_path_engine(self):
        around = np.zeros((128, 256, 3))
        around[63:65, 127:129] = 1
        options = f"--size=96x64 --dof=0.27273,1 {self.environment('a.hdr', around)}"
        scene = CAMERA + shape("sphere", 5, 3, 0, 0.5)
        path = self.draw(scene, f"{options} --samples=512")
        assert_allclose(self.draw(scene, options, "gpu")[12:52, 28:68, 0], path[12:52, 28:68, 0],
                        atol=0.35 * path[28:36, 44:52, 0].mean())
