"""Random input, resizes and reloads. With THICKET_SOAK=full: 2,000 frames and 100 reloads.

An OpenGL error ends the window with status 3, and so does a leak in the sanitized build with its
own status.
"""
import os
import random
from pathlib import Path

from tests.support.window import WindowTest

FRAMES, RELOADS = (2000, 100) if os.environ.get("THICKET_SOAK") == "full" else (150, 10)
SCENE = """#define turn 20 (float:0-60)
r
rule r md unlimited > box {{ 3 * {{ ry 120 }} 1 * {{ x 0.6 rz turn s 0.5 h {} }} r sphere }}
"""
KEYS = "w a s d space x q e Left Right Up Down f l m t 0 h i minus equal Tab k".split()


class Soak(WindowTest):
    def resident_mib(self):
        pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE") / 2 ** 20

    def play(self, chance):
        for _ in range(3):
            self.hold(chance.choice(KEYS), 0.03)
        self.point(chance.randrange(40), chance.randrange(30))
        self.drag(chance.choice((1, 3)), chance.randint(5, 15), chance.randint(0, 9))
        self.xdotool("click", "--delay", 1, chance.choice((4, 5)))
        self.resize(chance.randint(64, 130), chance.randint(48, 100))

    def test_memory_is_steady(self):
        self.env["ASAN_OPTIONS"] = self.env.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=4"
        self.open(self.write("a.es", SCENE.format(0)), "--trace", "/dev/stdout")
        chance = random.Random(8)
        sizes = []
        while len(sizes) < RELOADS or self.read("out").count(b'"live"') < FRAMES:
            self.play(chance)
            # The title tells of a mistake, and so of the reload that mends it.
            self.save("a.es", "oops")
            self.wait_for_title("error")
            self.save("a.es", SCENE.format(len(sizes)))
            self.wait_for(lambda: "error" not in self.title(), "the reload")
            sizes.append(self.resident_mib())
        self.quit()
        half = len(sizes) // 2
        print(f"{len(sizes)} reloads; {max(sizes[:half]):.0f} MiB, then {max(sizes[half:]):.0f}")
        self.assertLess(min(sizes[-3:]), 1.1 * max(sizes[:half]))
