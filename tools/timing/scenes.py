"""The lists of scenes, and the rows that hold Thicket alone to a bar."""
import json
import shlex
import subprocess
from statistics import median

from timing.bench import ROOT, THICKET, WARM_FRAMES, Bench

PATH_SCENES = ["sponge", "overlap", "forest", "objects", "dive", "roots-still", "roots-moving"]
BENCH_SCENES = [*PATH_SCENES, "showcase", "blossom", "curl", "bud", "temple"]
MORE_SCENES = ["tree", "pearls", "gasket", "shell"]
GALLERY = ["showcase", "blossom", "curl", "temple", "shell", "swarm", "bud"]
SIZE = ["--size", "640x360"]
TURN = ["--turntable", "6", "--fps", "60"]  # one degree a frame
TURNTABLE = ["--live", *TURN]
TURN_FRAMES, COMPARE_EVERY = 361, 5  # the last frame closes the turn


def turntable_cameras(bench: Bench, scene: str, count: int) -> list[str]:
    """As lines of a script. They come from the records of `render`, so they are its very own."""
    bench.run(THICKET, "render", scene, *TURNTABLE, "--engine", "reference", "--size", "16x9",
              "--frames", f"0:{count - 1}", "--depth", "turn%d.pfm")
    lines = []
    for frame in range(count):
        record = json.loads((bench.folder / f".turn{frame}.pfm.json").read_text())
        words = shlex.split(record["Camera"])
        parts = [f"{name} {words[words.index(f'--{name}') + 1].replace(',', ' ')}"
                 for name in ("eye", "target", "up")]
        lines.append(f"camera {' '.join(parts)}")
    return lines


def turn(bench: Bench) -> None:
    """The temple's camera goes through walls, so whole pictures appear from one frame to the next.

    Nothing is timed, so one run is enough.
    """
    count = WARM_FRAMES + bench.given_frames if bench.given_frames else TURN_FRAMES
    script = ["scene temple", "size 640 360"]
    for frame, camera in enumerate(turntable_cameras(bench, "temple", count)):
        script += [camera, "run 1"]
        if frame >= WARM_FRAMES:
            script.append(f"measure children{' agreement' * (frame % COMPARE_EVERY == 0)} -")
    script.append("expect children > 0")
    (bench.folder / "turn.check").write_text("\n".join(script) + "\n")
    tables = bench.output(THICKET, "check", "turn.check").splitlines()
    rows = [line.split(",")[1:] for line in tables[1::2]]  # each has a heading and one row
    children = [float(row[0]) for row in rows]
    agreement = min(float(cell) for row in rows for cell in row[1:] if cell)
    worst, usual = max(children), median(children)
    title = f"{count} frames of `temple`'s turn"
    print(f"| {title}, children of the worst / the median frame | {worst:,.0f} / {usual:,.0f} | "
          f"{worst / usual:.2f} | | at most 3 |")
    print(f"| the same, worst agreement | {agreement:.4f} | | | at least 0.97 |", flush=True)


def hardware(bench: Bench) -> None:
    suite = subprocess.run([THICKET, "check", "--quiet",
                            *sorted((ROOT / "tests/visibility").glob("*.check"))], check=False)
    print(f"| visibility suite | {'failed' if suite.returncode else 'passed'} | | | passes |")
    for scene in bench.chosen(BENCH_SCENES):
        frame = bench.report(scene, "--size", "1920x1080")["scenes"][0]
        print(f"| live 1920x1080 frame of `{scene}` | {frame['median_ms']:.2f} ms | | | "
              "at most 4 ms |", flush=True)
    tree = bench.report("sponge", "--size", "1920x1080", "--nodes", 1 << 20)["scenes"][0]
    print(f"| whole frames of 1,048,576 slots, for each 8M children | "
          f"{1000 * (8 << 20) / tree['children_per_second']:.2f} ms | | | at most 1 ms |")
