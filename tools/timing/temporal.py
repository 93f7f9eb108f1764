"""The rows for live frames that accumulate: their cost, and their likeness to settled ones."""
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from timing.bench import THICKET, Bench
from timing.scenes import PATH_SCENES, TURN, TURNTABLE

SCENES = ["showcase", "blossom", "curl", "bud", "temple", "sponge"]
FIRST, FRAMES = 20, 41  # the frames before these fill the tree and the history
WIDTH, HEIGHT = 320, 180
SMALL = f"{WIDTH}x{HEIGHT}"
BARS = {"false": "at most 1.3", "true": "at most 1.8"}  # by the value of --shadows

Film = NDArray[np.float64]  # a row of 8-bit levels for each frame


def chosen(bench: Bench) -> list[str]:
    """Any built-in scene can be turned, but not those that only `bench` has."""
    return [scene for scene in bench.scenes or SCENES
            if scene in SCENES or scene not in PATH_SCENES]


def frames(bench: Bench) -> range:
    return range(FIRST, FIRST + (bench.given_frames or FRAMES))


def cost(bench: Bench) -> None:
    for scene, size, shadows in product(chosen(bench), (SMALL, "640x360"), BARS):
        plain = partial(bench.frame, 0, scene, *TURNTABLE, "--size", size, "--shadows", shadows,
                        timed=frames(bench))
        bench.compare(f"{size} frame of `{scene}`, `--shadows {shadows}`, temporal / plain",
                      partial(plain, "--temporal"), plain, BARS[shadows])


def film(bench: Bench, program: Path, scene: str, numbers: range, *options: str) -> Film:
    file = bench.folder / "film.rgb"
    bench.run(program, "render", scene, *TURN, "--size", SMALL, *options, "--frames",
              f"{numbers[0]}:{numbers[-1]}:{numbers.step}", "-o", "-", output=file)
    return np.fromfile(file, np.uint8).reshape(len(numbers), 3 * WIDTH * HEIGHT).astype(np.float64)


def against_settled(bench: Bench, program: Path, scene: str, *options: str) -> tuple[Film, Film]:
    """The PSNR and the brightness of each compared frame, as scripts define them."""
    compared = frames(bench)[::bench.every]
    live = film(bench, program, scene, range(compared[-1] + 1), "--live", *options)[list(compared)]
    settled = film(bench, program, scene, compared)
    return (10 * np.log10(255 ** 2 / ((live - settled) ** 2).mean(axis=1)),
            live.mean(axis=1) / settled.mean(axis=1))


def likeness(bench: Bench, old: Path) -> None:
    """Each program is held to its own settled frames. Nothing is timed, so one run is enough."""
    for scene in chosen(bench):
        psnr, brightness = against_settled(bench, THICKET, scene, "--temporal")
        old_psnr, _ = against_settled(bench, old, scene)
        gain = psnr - old_psnr
        worst = gain.argmin()
        print(f"| PSNR of `{scene}` in the frame that gains least, temporal - old live | "
              f"{psnr[worst]:.1f} - {old_psnr[worst]:.1f} dB | {gain[worst]:+.1f} dB | "
              f"{gain.min():+.1f} to {gain.max():+.1f} | at least 4 dB |")
        print(f"| its brightness, temporal / settled, farthest from 1 | | "
              f"{brightness[abs(brightness - 1).argmax()]:.3f} | {brightness.min():.3f} to "
              f"{brightness.max():.3f} | 0.97 to 1.03 |", flush=True)
