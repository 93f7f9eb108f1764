"""Random input, resizes and reloads. With THICKET_SOAK=full: 2,000 frames and 100 reloads.

An OpenGL error ends the window with status 3, and so does a leak in the sanitized build with its
own status.
"""
import os
import random
import re
import signal
from pathlib import Path
from statistics import median

from tests.support.program import SANITIZED
from tests.support.window import WindowTest

FULL = os.environ.get("THICKET_SOAK") == "full"
FRAMES, RELOADS = (2000, 100) if FULL else (150, 12)
SCENE = """#define turn 20 (float:0-60)
r
rule r md unlimited > box {{ 3 * {{ ry 120 }} 1 * {{ x 0.6 rz turn s 0.5 h {} }} r sphere }}
"""
KEYS = "w a s d space x q e Left Right Up Down f l m t 0 h i minus equal Tab k".split()
SHADER_KEYS = "l", "m"


class Soak(WindowTest):
    def setUp(self):
        super().setUp()
        self.stepped = set()
        # The driver's compiler keeps 2 MiB, a seventh of the heap, from the first large shader that
        # its cache lacks. An empty cache makes that the first frame's. The full run meets such
        # shaders in its first quarter, which is not measured.
        if SANITIZED and not FULL:
            self.env["MESA_SHADER_CACHE_DIR"] = str(self.folder / "shaders")

    def resident_mib(self):
        pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE") / 2 ** 20

    def heap_mib(self):
        """See heap_probe.c."""
        start = len(self.log())
        self.process.send_signal(signal.SIGUSR1)
        found = self.wait_for(lambda: re.search(r"heap (\d+)\n", self.log()[start:]), "the probe")
        return int(found[1]) / 2 ** 20

    def press(self, key):
        """To compile little, the short run goes to and fro between two lenses and two shades."""
        back = key in self.stepped
        if key in SHADER_KEYS and not FULL:
            self.stepped ^= {key}
        self.hold(f"shift+{key}" if back else key, 0.03)

    def play(self, chance):
        for _ in range(3):
            self.press(chance.choice(KEYS))
        self.point(chance.randrange(40), chance.randrange(30))
        self.drag(chance.choice((1, 3)), chance.randint(5, 15), chance.randint(0, 9))
        self.xdotool("click", "--delay", 1, chance.choice((4, 5)))
        self.resize(chance.randint(64, 130), chance.randint(48, 100))

    def test_memory_is_steady(self):
        self.open(self.write("a.es", SCENE.format(0)), "--trace", "/dev/stdout")
        chance = random.Random(8)
        sizes = []
        for reload in range(1, RELOADS + 1):
            self.play(chance)
            while self.read("out").count(b'"live"') < FRAMES * reload / RELOADS:
                self.play(chance)
            # The title tells of a mistake, and so of the reload that mends it.
            self.save("a.es", "oops")
            # Until a frame is finished, the driver may hold on to that frame's buffers.
            self.wait_for_title("settled - error")
            # A minimised window draws nothing, so it is measured in the same state each time,
            # whatever lens and shade mode the keys have left.
            self.set_minimised(True)
            self.save("a.es", SCENE.format(reload))
            self.wait_for(lambda: "error" not in self.title(), "the reload")
            sizes.append(self.heap_mib() if SANITIZED else self.resident_mib())
            self.set_minimised(False)
        self.quit()
        quarter = len(sizes) // 4
        early, late = median(sizes[quarter:2 * quarter]), median(sizes[-quarter:])
        print(f"{len(sizes)} reloads; {early:.1f} MiB, then {late:.1f}",
              [round(s, 1) for s in sizes])
        self.assertLess(late, 1.1 * early)
