"""What the tests of the path engine's pictures share."""
import struct
import zlib

import numpy as np

from tests.support.floats import exr_header, write_hdr
from tests.support.program import ProgramTest


def rule_of_cells(name, cells, scale, md="unlimited"):
    """A rule that calls itself in these cells of its cube, and ends in boxes."""
    calls = "".join(f"{{ s {scale} x {x} y {y} z {z} }} {name}\n" for x, y, z in cells)
    return f"set maxobjects unlimited\nrule {name} md {md} > box {{\n{calls}}}\n"


THIRDS = [(x, y, z) for x in (-1, 0, 1) for y in (-1, 0, 1) for z in (-1, 0, 1)]
CORNERS = [cell for cell in THIRDS if 0 not in cell]
SPONGE = rule_of_cells("sponge", [cell for cell in THIRDS if cell.count(0) < 2], "1/3")
SOLID = rule_of_cells("solid", THIRDS, "1/3")


def unzip_exr(path):
    """As read_exr(), for zipped floats. ffmpeg takes longer to start than these tests to draw."""
    header, data = exr_header(path), path.read_bytes()
    width, height = np.add(struct.unpack("<4i", header["dataWindow"])[2:], 1)
    last = list(header)[-1]
    table = data.index(header[last], data.index(last.encode() + b"\0")) + len(header[last]) + 1
    rows = b""
    for at in struct.unpack_from(f"<{(height + 15) // 16}Q", data, table):
        top, size = struct.unpack_from("<2i", data, at)
        block = data[at + 8:at + 8 + size]
        if size < 16 * width * min(16, height - top):
            steps = np.frombuffer(zlib.decompress(block), np.uint8).astype(int) - 128
            block = (steps.cumsum() + 128).astype(np.uint8).reshape(2, -1).T.tobytes()
        rows += block
    planes = np.frombuffer(rows, "<f4").reshape(height, 4, width)
    return planes[:, ::-1].transpose(0, 2, 1).astype(float)


def camera_rays(eye, target, fov, width, height):
    """Unit vectors through the pixels' centres, for a perspective lens with +y up."""
    ahead = np.subtract(target, eye) / np.linalg.norm(np.subtract(target, eye))
    right = np.cross(ahead, (0, 1, 0)) / np.hypot(ahead[0], ahead[2])
    y, x = np.mgrid[:height, :width][..., None] + 0.5
    pixel = 2 * np.tan(np.radians(fov) / 2) / height
    rays = ahead + pixel * ((x - width / 2) * right + (height / 2 - y) * np.cross(right, ahead))
    return rays / np.linalg.norm(rays, axis=2, keepdims=True)


class TracedTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.env["OMP_NUM_THREADS"] = "1"

    def environment(self, name, rgb):
        """Returns the option for it."""
        write_hdr(self.folder / name, rgb)
        return f"--environment={name}"

    def draw(self, scene, options, engine="path"):
        """Linear R, G, B and A. The depths are left in a.pfm."""
        self.thicket("render", self.write("a.es", scene), f"--engine={engine}", *options.split(),
                     "-o", "a.exr", "--depth=a.pfm")
        picture = unzip_exr(self.folder / "a.exr")
        self.assertTrue(np.isfinite(picture).all())
        return picture

    def light(self, scene, options):
        return self.draw(scene, options)[..., :3]

    def covered(self):
        """Which pixels of the last picture have something at their centres."""
        return np.isfinite(self.depths("a.pfm"))
