"""Runs and times programs, and prints the rows of the table."""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
THICKET = Path(os.environ.get("THICKET", ROOT / "build/thicket")).resolve()
WARM_FRAMES, TIMED_FRAMES = 10, 50


@dataclass
class Cost:
    seconds: float
    megabytes: float
    startup: float = 0  # the part of `seconds` that does not count, measured in a run of its own


def wait(process: "subprocess.Popen[bytes]", start: float) -> Cost:
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return Cost(time.monotonic() - start, usage.ru_maxrss / 1024)


@contextmanager
def running(command: list[Any], **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    if not shutil.which(str(command[0])):
        sys.exit(f"{command[0]} is missing; run `tools/setup peers && tools/build build`")
    with subprocess.Popen([str(word) for word in command], **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@dataclass
class Bench:
    folder: Path
    runs: int
    given_frames: int | None
    depth: int
    scenes: list[str]  # all, if it is empty
    every: int = 5  # of the frames whose colours are compared

    @property
    def frames(self) -> int:
        return self.given_frames or TIMED_FRAMES

    def chosen(self, scenes: list[str]) -> list[str]:
        return [scene for scene in scenes if scene in self.scenes or not self.scenes]

    def run(self, *command: object, output: Path = Path(os.devnull)) -> Cost:
        start = time.monotonic()
        with (tempfile.TemporaryFile() as log, output.open("wb") as out,
              running(list(command), stdout=out, stderr=log, cwd=self.folder) as process):
            cost = wait(process, start)
            if process.returncode != 0:
                log.seek(0)
                sys.exit(f"{command[0]} failed:\n{log.read().decode(errors='replace')}")
        return cost

    def output(self, *command: object) -> str:
        self.run(*command, output=self.folder / "output")
        return (self.folder / "output").read_text()

    def frame(self, first: int, *options: object, program: Path = THICKET,
              average: Callable[[list[float]], float] = fmean, timed: range | None = None) -> Cost:
        """The time between warm frames. Depths need no encoding, and no timers in the way."""
        timed = timed or range(WARM_FRAMES, WARM_FRAMES + self.frames)
        command = [program, "render", *options, "--depth", "-", "--quiet", "--frames",
                   f"{first}:{timed[-1]}"]
        arrivals = []
        with running(command, stdout=subprocess.PIPE, pipesize=1 << 20,
                     cwd=self.folder) as process:
            assert process.stdout
            while process.stdout.readline():  # a PFM's first line
                width, height = map(int, process.stdout.readline().split())
                process.stdout.readline()
                process.stdout.read(4 * width * height)
                arrivals.append(time.monotonic())
            megabytes = wait(process, 0).megabytes
        if process.returncode != 0:
            sys.exit("thicket failed")
        gaps = [after - before for before, after in zip(arrivals, arrivals[1:])]
        return Cost(average(gaps[-len(timed):]), megabytes)

    def report(self, *options: object, program: Path = THICKET) -> Any:
        return json.loads(self.output(program, "bench", "--json", "--timed-frames", self.frames,
                                      *options))

    def median_frame(self, name: str, program: Path = THICKET) -> Cost:
        scene = self.report(name, program=program)["scenes"][0]
        return Cost(scene["median_ms"] / 1000, scene["memory_mb"])

    def compare(self, title: str, top: Callable[[], Cost], bottom: Callable[[], Cost], bar: str,
                memory_bar: str = "") -> float:
        """Prints a row, and returns its ratio."""
        turns = [(top(), bottom()) for _ in range(self.runs)]
        # Only the best start-up is taken off, since a slow one would flatter its turn.
        a_start, b_start = (min(cost.startup for cost in side) for side in zip(*turns))
        ratio = print_row(title, [(1000 * (a.seconds - a_start), 1000 * (b.seconds - b_start))
                                  for a, b in turns], "ms", bar)
        if memory_bar:
            print_row("the same, in memory", [(a.megabytes, b.megabytes) for a, b in turns], "MB",
                      memory_bar)
        return ratio


def print_row(title: str, pairs: list[tuple[float, float]], unit: str, bar: str) -> float:
    top, bottom = min(a for a, _ in pairs), min(b for _, b in pairs)
    ratios = [a / b for a, b in pairs]
    print(f"| {title} | {top:.1f} / {bottom:.1f} {unit} | {top / bottom:.2f} | "
          f"{min(ratios):.2f} to {max(ratios):.2f} | {bar} |", flush=True)
    return top / bottom
