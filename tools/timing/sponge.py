"""Thicket's side of the rows that draw the sponge."""
from pathlib import Path

from timing.bench import ROOT, THICKET, WARM_FRAMES, Bench, Cost

ORBIT = ROOT / "tools/peer-scenes/orbit.path"


def sponge(bench: Bench, depth: object, preface: str = "") -> Path:
    text = (ROOT / "tests/visibility/sponge.es").read_text()
    file = bench.folder / f"sponge-{depth}.es"
    file.write_text(preface + text.replace("unlimited", str(depth))
                    .replace("\nsponge\n", "\n{ color #f0f } sponge\n"))
    return file


def written_frame(bench: Bench) -> Cost:
    """Timed as Mandelbulber is, from outside and with its PNG: a run, less a short run."""
    short, full = (bench.run(THICKET, "render", "sponge", "--live", "--size", "640x360",
                             "--path", ORBIT, "-o", "-", "--quiet", "--frames", f"0:{count - 1}")
                   for count in (WARM_FRAMES, WARM_FRAMES + bench.frames))
    return Cost(full.seconds / bench.frames, full.megabytes, short.seconds / bench.frames)


def live(bench: Bench, scene: object = "sponge", size: str = "640x360", path: Path = ORBIT) -> Cost:
    return bench.frame(0, scene, "--live", "--size", size, "--path", path)


def live_at_level(bench: Bench, level: int) -> Cost:
    path = bench.folder / "level.path"
    keys = ORBIT.read_text().splitlines()
    path.write_text("".join(f"{key} at 0.19^{level}\n" for key in keys))
    return live(bench, path=path)


def reference(bench: Bench) -> Cost:
    return bench.frame(WARM_FRAMES - 1, "sponge", "--engine", "reference", "--samples", 1,
                       "--size", "640x360", "--path", ORBIT)


def finite_sponge(bench: Bench) -> Path:
    return sponge(bench, bench.depth, "set maxobjects 10000000\n")


def settled(bench: Bench) -> Cost:
    return bench.run(THICKET, "render", finite_sponge(bench), "--size", "640x360",
                     "--samples", 1, "-o", "settled.png")
