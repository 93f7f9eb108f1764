"""The rows for L-systems."""
import json
from functools import partial

from timing.bench import THICKET, Bench, Cost

CPFG_SEGMENTS_A_SECOND = 1.2e6
GRAMMARS = {
    "parametric": """axiom A(1, 0.1)
A(l, w) -> !(w) F(l) [&(42) B(l*0.55, w*0.7)] /(137.5) A(l*0.8, w*0.7)
B(l, w) -> !(w) F(l) [-(38) /(60) C(l*0.55, w*0.7)] C(l*0.8, w*0.7)
C(l, w) -> !(w) F(l) [+(38) \\(60) B(l*0.55, w*0.7)] B(l*0.8, w*0.7)
""",
    "weighted": "angle 27\naxiom F\nF (4) -> F[+F]/F[&F]F\nF (3) -> F[-F]\\F\nF (3) -> F[^F]//F\n",
}
WITH_CONTEXT = """iterations 19
angle 25
ignore + - /
axiom F(1) A
F(x) < A -> [+F(x*0.8) A] / [-F(x*0.7) A]
"""


def settled(bench: Bench, name: str, iterations: int) -> Cost:
    (bench.folder / "plant.lsys").write_text(GRAMMARS[name])
    return bench.run(THICKET, "render", "plant.lsys", "-D", f"iterations={iterations}", "--size",
                     "640x360", "-o", "plant.png")


def iterations(bench: Bench) -> None:
    for name in GRAMMARS:
        bench.compare(f"a {name} plant, 40 / 20 iterations", partial(settled, bench, name, 40),
                      partial(settled, bench, name, 20), "at most 3", "at most 1.5")


def rewriting(bench: Bench) -> None:
    """From launch until the scene is compiled. cpfg's time is reckoned from its rate."""
    with_tropism = WITH_CONTEXT + "tropism 0 -1 0 0.1"
    for title, text in ("context", WITH_CONTEXT), ("a tropism too", with_tropism):
        (bench.folder / "plant.lsys").write_text(text)
        segments = json.loads(bench.output(THICKET, "info", "plant.lsys", "--json"))["objects"]
        bench.compare(f"cpfg's rate / opening {segments:,} segments with {title}",
                      partial(Cost, segments / CPFG_SEGMENTS_A_SECOND, 0),
                      partial(bench.run, THICKET, "info", "plant.lsys"),
                      "at least 1" if text == WITH_CONTEXT else "")


def forest(bench: Bench, plant: str, loops: str) -> Cost:
    (bench.folder / "forest.es").write_text(
        f'import "{plant}" as plant\n{loops} {{ ry (360*rand) }} plant\n')
    return bench.run(THICKET, "info", "forest.es")


def imports(bench: Bench) -> None:
    """From launch until the scene is compiled."""
    for plant in "tree", "spruce":
        bench.compare(f"opening a million imports of `{plant}` / one",
                      partial(forest, bench, plant, "1000 * { x 30 } 1000 * { z 30 }"),
                      partial(forest, bench, plant, ""), "at most 2", "at most 2")
