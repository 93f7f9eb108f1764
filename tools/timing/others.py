"""Times Mandelbulber 2 and Structure Synth on the sponge."""
import os
import subprocess
import sys
import time
from pathlib import Path

from timing.bench import ROOT, Bench, Cost, running, wait
from timing.sponge import finite_sponge

SCENES = ROOT / "tools/peer-scenes"
PATIENCE = 60  # seconds, for a window to open
LAUNCHES = 5
POLL = 0.1  # seconds
IDLE_POLLS, IDLE_TICKS = 30, 30  # idle is less than a tenth of a core for three seconds
SCREEN = (1024, 768)
VIEWER_ROW = 322  # crosses the unit cube in Structure Synth's default view


def cpu_ticks(pid: int) -> int:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return int(fields[11]) + int(fields[12])


def shows_magenta(framebuffer: Path) -> bool:
    """Looks along one row of the viewer only, since the editor's keywords are magenta too."""
    width, height = SCREEN
    screen = framebuffer.read_bytes()[-4 * width * height:]  # blue, green, red, unused
    row = screen[4 * (VIEWER_ROW * width + width // 2):4 * (VIEWER_ROW + 1) * width]
    pixels = zip(row[0::4], row[1::4], row[2::4])
    return any(abs(blue - red) < 8 and red > 40 + 2 * green for blue, green, red in pixels)


def mandelbulber(bench: Bench) -> Cost:
    tiny, full = (bench.run("env", f"HOME={bench.folder}", "mandelbulber2", "-n", "-r", size,
                            "-o", bench.folder / "peer.jpg", SCENES / "sponge.fract")
                  for size in ("16x9", "640x360"))
    return Cost(full.seconds, full.megabytes, tiny.seconds)


def structure_synth(bench: Bench) -> Cost:
    for _ in range(LAUNCHES):
        if cost := launch_structure_synth(bench):
            return cost
    sys.exit("Structure Synth drew nothing")


def launch_structure_synth(bench: Bench) -> Cost | None:
    """From launch until the sponge is on the screen. None if it missed the key that builds."""
    size = f"{SCREEN[0]}x{SCREEN[1]}x24"
    with running(["Xvfb", "-displayfd", 1, "-screen", 0, size, "-fbdir", bench.folder],
                 stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        assert screen.stdout
        env = dict(os.environ, HOME=str(bench.folder),
                   DISPLAY=":" + screen.stdout.readline().decode().strip())
        start = time.monotonic()
        with running(["structure-synth", finite_sponge(bench)], env=env,
                     stderr=subprocess.DEVNULL) as viewer:
            keys = ("search --sync --onlyvisible --name Structure "
                    "windowmove 0 0 mousemove 100 200 click 1 key F5")
            subprocess.run(["xdotool", *keys.split()], env=env, check=True, timeout=PATIENCE,
                           stderr=subprocess.DEVNULL)
            ticks: list[int] = []
            while not shows_magenta(bench.folder / "Xvfb_screen0"):
                ticks.append(cpu_ticks(viewer.pid))
                if len(ticks) > IDLE_POLLS and ticks[-1] - ticks[-IDLE_POLLS] < IDLE_TICKS:
                    return None
                time.sleep(POLL)
            os.kill(viewer.pid, 9)
            return wait(viewer, start)
