"""The rows that time Thicket against a build of an earlier commit."""
import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

from timing.bench import ROOT, THICKET, Bench, Cost
from timing.scenes import BENCH_SCENES, GALLERY, MORE_SCENES, PATH_SCENES, SIZE, TURNTABLE

Timer = Callable[[Bench, str, Path], Cost]


def build_commit(commit: str) -> Path:
    """Returns that commit's program, which is built once and kept outside the checkout."""
    found = subprocess.run(["git", "-C", ROOT, "rev-parse", "--verify", "--quiet",
                            f"{commit}^{{commit}}"], stdout=subprocess.PIPE, text=True, check=False)
    if found.returncode != 0:
        sys.exit(f"this clone has no commit {commit!r}; fetch it, or give --against-program")
    name = found.stdout.strip()
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = cache / "thicket/commits" / name
    program = folder / "build/thicket"
    if not program.exists():
        print(f"Building {commit} in {folder}", file=sys.stderr)
        folder.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", name])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        if subprocess.call([folder / "tools/build", "build", "--", "thicket"]) != 0:
            sys.exit(f"{commit} did not build")
    return program


def live_frame(bench: Bench, scene: str, program: Path) -> Cost:
    """An earlier `bench` may lack the turntable's scenes, so both programs render them."""
    if scene in PATH_SCENES:
        return bench.median_frame(scene, program)
    return bench.frame(0, scene, *SIZE, *TURNTABLE, program=program, average=median)


def settled_picture(bench: Bench, scene: str, program: Path) -> Cost:
    return bench.run(program, "render", scene, *SIZE, "-o", "settled.png")


def compare(bench: Bench, old: Path, timer: Timer, scene: str, what: str, bar: str) -> float:
    return bench.compare(f"{what} of `{scene}`, old / new", partial(timer, bench, scene, old),
                         partial(timer, bench, scene, THICKET), bar)


def print_mean(what: str, ratios: list[float], scenes: list[str], bar: str) -> None:
    """The bar is for all of the scenes."""
    if ratios:
        print(f"| {what}, geometric mean of {len(ratios)} of {len(scenes)} scenes | | "
              f"{geometric_mean(ratios):.2f} | {min(ratios):.2f} to {max(ratios):.2f} | "
              f"{bar if len(ratios) == len(scenes) else ''} |", flush=True)


def live(bench: Bench, old: Path) -> None:
    ratios = [compare(bench, old, live_frame, scene, "live frame", "at least 1")
              for scene in bench.chosen(BENCH_SCENES)]
    print_mean("live frames", ratios, BENCH_SCENES, "at least 2.5, and none below 1")


def more_live(bench: Bench, old: Path) -> None:
    for scene in bench.chosen(MORE_SCENES):
        compare(bench, old, live_frame, scene, "live frame", "")


def settled(bench: Bench, old: Path) -> None:
    ratios = []
    for scene in bench.chosen(GALLERY):
        for program in old, THICKET:
            settled_picture(bench, scene, program)  # fills the driver's cache of shaders
        ratios.append(compare(bench, old, settled_picture, scene, "settled picture", ""))
    print_mean("settled pictures", ratios, GALLERY, "at least 2")
