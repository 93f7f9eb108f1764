"""Settled depths against a ray cast that shares no code with either engine."""
import numpy as np

from tests.support.program import ROOT, ProgramTest

WIDTH, HEIGHT = 192, 108
SPONGE = ROOT / "tests/visibility/sponge.es"


def unit(v):
    return v / np.linalg.norm(v, axis=-1, keepdims=True)


def lens_rays(lens, eye, target, shift=(0, 0)):
    """Directions for rows from the top; not a number outside the lens."""
    f = unit(np.subtract(target, eye, dtype=float))
    r = unit(np.cross(f, (0, 1, 0)))
    u = np.cross(r, f)
    x, y = np.meshgrid((np.arange(WIDTH) + 0.5 + shift[0]) / WIDTH * 2 - 1,
                       1 - (np.arange(HEIGHT) + 0.5 + shift[1]) / HEIGHT * 2)
    x, y = x[..., None], y[..., None]
    if lens == "perspective":
        return unit(f + np.tan(np.pi / 6) * (x * WIDTH / HEIGHT * r + y * u))
    if lens == "equirect":
        lon, lat = x * np.pi, y * np.pi / 2
        return np.cos(lat) * (np.cos(lon) * f + np.sin(lon) * r) + np.sin(lat) * u
    if lens == "dome":
        c, s = np.cos(np.radians(15)), np.sin(np.radians(15))
        axis, down, half_angle = c * u + s * f, c * f - s * u, np.pi / 2
    else:
        x, y = np.arcsin(x) * 2 / np.pi, np.arcsin(y) * 2 / np.pi
        axis, down, half_angle = f, -u, np.pi
    p = np.hypot(x, y)
    rays = np.cos(p * half_angle) * axis + np.sin(p * half_angle) * (x * r - y * down) / p
    return np.where(p <= 1, rays, np.nan)


def pixel_angles(lens, eye, target):
    """The root of each pixel's solid angle."""
    centre, right, below = (lens_rays(lens, eye, target, s) for s in ((0, 0), (1e-3, 0), (0, 1e-3)))
    return 1e3 * np.sqrt(np.linalg.norm(np.cross(right - centre, below - centre), axis=-1))


def slab(start, step, half):
    a, b = (-half - start) / step, (half - start) / step
    return np.minimum(a, b).max(-1), np.maximum(a, b).min(-1)


def cast_solids(solids, eye, rays):
    """Each solid is a kind, a centre and a matrix."""
    depth = np.full(rays.shape[:2], np.inf)
    for kind, centre, matrix in solids:
        inverse = np.linalg.inv(matrix)
        start, step = inverse @ np.subtract(eye, centre), rays @ inverse.T
        if kind == "box":
            enter, leave = slab(start, step, 0.5)
        else:
            a, b = (step * step).sum(-1), step @ start
            leave = (-b + np.sqrt(b * b - a * (start @ start - 0.25))) / a
            enter = -2 * b / a - leave
        depth = np.where((enter > 0) & (enter <= leave), np.minimum(depth, enter), depth)
    return depth


def cast_sponge(eye, rays, angles):
    """Cuts cubes for each ray until they are at most 1.5 pixels wide."""
    cells = np.array([c for c in np.ndindex(3, 3, 3) if c.count(1) < 2]) - 1
    rays, angles = rays.reshape(-1, 3), angles.ravel()
    depth = np.full(len(rays), np.inf)
    ray = np.flatnonzero(~np.isnan(rays[:, 0]))
    centre, side = np.tile(0.5 - np.array(eye), (len(ray), 1)), 1.0
    while len(ray):
        enter, leave = slab(-centre, rays[ray], side / 2)
        met = (enter <= leave) & (leave > 0) & (enter < depth[ray])
        small = side <= 1.5 * angles[ray] * np.linalg.norm(centre, axis=-1)
        np.minimum.at(depth, ray[met & small], enter[met & small])
        side /= 3
        centre = (centre[met & ~small, None] + side * cells).reshape(-1, 3)
        ray = np.repeat(ray[met & ~small], len(cells))
    return depth.reshape(HEIGHT, WIDTH)


def scene_text(solids):
    def line(kind, centre, matrix):
        move = " ".join(f"{axis} {value - 0.5:.9f}" for axis, value in zip("xyz", centre))
        return f"{{ {move} m {' '.join(f'{v:.9f}' for v in np.ravel(matrix))} }} {kind}\n"
    return "".join(line(*solid) for solid in solids)


def scattered(seed, count, shape):
    """Solids in a cube 8 wide. `shape` gives a kind and a matrix, which is then turned."""
    random = np.random.default_rng(seed)
    solids = []
    for _ in range(count):
        kind, matrix = shape(random)
        turn = np.linalg.qr(random.normal(size=(3, 3)))[0]  # mirrors too
        solids.append((kind, random.uniform(-4, 4, 3), turn @ matrix))
    return solids


def boxes_and_spheres(random):
    return random.choice(["box", "sphere"]), np.eye(3) * random.uniform(0.05, 1.8)


class RayCastTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.enterContext(np.errstate(all="ignore"))

    def render(self, scene, lens, eye, target, engine):
        self.thicket("render", scene, "-o", "a.png", "--depth", "a.pfm", "--samples", 1,
                     "--size", f"{WIDTH}x{HEIGHT}", "--lens", lens, "--engine", engine,
                     "--shade", "depth", f"--eye={','.join(map(str, eye))}",
                     f"--target={','.join(map(str, target))}")
        return self.depths("a.pfm")

    def assert_agrees(self, scene, exact, lens, eye, target, bar):
        self.assertGreater(np.isfinite(exact).mean(), 0.02)
        for engine in ("gpu", "reference"):
            with self.subTest(engine=engine, lens=lens):
                depth = self.render(scene, lens, eye, target, engine)
                near = np.abs(depth - exact) <= 2 * exact * pixel_angles(lens, eye, target)
                shown = np.isfinite(depth) | np.isfinite(exact)
                self.assertGreaterEqual((near & np.isfinite(exact)).sum() / shown.sum(), bar)

    def assert_solids(self, solids, lens="perspective", eye=(7, 3, 8), target=(0, 0, 0)):
        exact = cast_solids(solids, eye, lens_rays(lens, eye, target))
        self.assert_agrees(self.write("a.es", scene_text(solids)), exact, lens, eye, target, 0.995)

    def test_boxes_and_spheres(self):
        self.assert_solids(scattered(1, 80, boxes_and_spheres))

    def test_rods(self):
        self.assert_solids(scattered(2, 80, lambda _: ("box", np.diag([0.04, 7, 0.04]))))

    def test_sheared_and_mirrored_boxes(self):
        def sheared(random):
            shear = np.eye(3) + np.triu(random.uniform(-2, 2, (3, 3)), 1)
            return "box", shear @ np.diag([random.choice([-1, 1]), 0.3, 0.6])
        self.assert_solids(scattered(3, 60, sheared))

    def test_a_thin_floor_600_wide_at_a_grazing_angle(self):
        floor = [("box", (0, -0.05, 0), np.diag([600, 0.1, 600])), ("box", (0, 1, 0), np.eye(3))]
        for lens in ("perspective", "fisheye360"):
            self.assert_solids(floor, lens, eye=(3, 0.2, 9), target=(0, 0.15, 0))

    def test_the_wide_lenses_from_inside_a_scene_with_no_symmetry(self):
        solids = scattered(4, 120, boxes_and_spheres)
        for lens in ("dome", "equirect", "fisheye360"):
            self.assert_solids(solids, lens, (0.3, 0.2, 0.1), (1, 0, 2))

    def test_the_endless_sponge_in_both_lenses(self):
        for lens, eye in (("perspective", (1.7, 1.3, 2.1)), ("fisheye360", (0.9, 0.8, 1.2))):
            target = (0.5, 0.5, 0.5)
            exact = cast_sponge(eye, lens_rays(lens, eye, target), pixel_angles(lens, eye, target))
            self.assert_agrees(SPONGE, exact, lens, eye, target, 0.99)

    def test_holes_two_pixels_wide_stay_open(self):
        hole = 1 / 27
        eye, target = (0.5, 0.5, 1 + hole / 2 * HEIGHT / 2 / np.tan(np.pi / 6)), (0.5, 0.5, 0)
        rays = lens_rays("perspective", eye, target)
        to_face = (1 - eye[2]) / rays[..., 2]
        on_face = (eye + rays * to_face[..., None])[..., :2]
        middle = [(np.floor(on_face * 3 ** level) % 3 == 1).all(-1) for level in (1, 2, 3)]
        in_hole = middle[2] & ~middle[1] & ~middle[0] & (np.abs(on_face - 0.5) < 0.5).all(-1)
        self.assertGreater(in_hole.sum(), 200)
        for engine in ("gpu", "reference"):
            depth = self.render(SPONGE, "perspective", eye, target, engine)
            self.assertTrue((depth > to_face + 1e-4)[in_hole].all(), engine)
