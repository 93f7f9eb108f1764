"""One scene, as Thicket's path tracer and Cycles each render it."""
import hashlib
import json
import math
import os
import shlex
import shutil
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from timing import light
from timing.bench import THICKET, Bench
from timing.light import Floats, Size

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "thicket/cycles"
BLEND_MAKER = Path(__file__).with_name("blend_maker.py")
BLENDER = ["blender", "--background", "--factory-startup", "--python-exit-code", "1"]
EXACT_KINDS = {"box", "sphere", "tube", "cone"}  # a row of the CSV describes these in full
INSTANCED_KINDS = ["tube", "cone"]  # Cycles is quicker with boxes in one mesh


@dataclass
class Take:
    samples: int
    seconds: float  # from launch to exit
    picture: Floats


@dataclass
class Contest:
    bench: Bench
    scene: Path
    size: Size
    bounces: int
    converged_samples: int

    @cached_property
    def environment(self) -> Path:
        file = self.bench.folder / "environment.exr"
        light.write_environment(file)
        return file

    @cached_property
    def view(self) -> dict[str, str]:
        """The camera's options, whether the file gave them or Thicket framed the scene."""
        self.bench.run(THICKET, "render", self.scene, "--engine", "reference", "--samples", 1,
                       "--size", "{}x{}".format(*self.size), "-o", "view.png")
        words = shlex.split(self.bench.output("exiftool", "-b", "-Camera", "view.png"))
        view = dict(zip(words[::2], words[1::2]))
        if view["--at"] or view["--lens"] != "perspective":
            sys.exit(f"{self.scene} needs a perspective camera with no address")
        return view

    @cached_property
    def objects(self) -> Path:
        file = self.bench.folder / f"{self.scene.stem}.csv"
        self.bench.run(THICKET, "export", self.scene, "-o", file)
        kinds = {line.partition(",")[0] for line in file.read_text().splitlines()[1:]}
        if others := sorted(kinds - EXACT_KINDS):
            print(f"{self.scene.name} has a {others[0]}, so Cycles gets the exported mesh, whose "
                  "round shapes are coarse", file=sys.stderr)
            file = file.with_suffix(".obj")
            self.bench.run(THICKET, "export", self.scene, "-o", file)
        return file

    @cached_property
    def blend(self) -> Path:
        file = self.bench.folder / f"{self.scene.stem}.blend"
        job = {"objects": self.objects, "instanced": INSTANCED_KINDS, "view": self.view,
               "environment": self.environment, "size": self.size, "bounces": self.bounces,
               "blend": file}
        self.bench.run(*BLENDER, "--python", BLEND_MAKER, "--", json.dumps(job, default=str))
        return file

    def cycles(self, samples: int, adaptive: bool = True, seed: int = 0) -> Take:
        settings = (f"import bpy; c = bpy.context.scene.cycles; c.samples = {samples}; "
                    f"c.use_adaptive_sampling = {adaptive}; c.seed = {seed}")
        cost = self.bench.run(*BLENDER, self.blend, "--python-expr", settings, "--render-output",
                              self.bench.folder / "cycles#", "--render-frame", 1)
        return Take(samples, cost.seconds,
                    light.read_exr(self.bench.folder / "cycles1.exr", self.size))

    def command(self, samples: int, size: Size) -> list[object]:
        return [THICKET, "render", self.scene, "--engine", "path", "--environment",
                self.environment, "--bounces", self.bounces, "--samples", samples, "--size",
                "{}x{}".format(*size), "--fog", 0, "--exposure", 0,
                *(word for pair in self.view.items() for word in pair), "-o", "thicket.exr"]

    def thicket(self, samples: int, scale: int = 1) -> Take:
        size = scale * self.size[0], scale * self.size[1]
        cost = self.bench.run(*self.command(samples, size))
        picture = light.read_exr(self.bench.folder / "thicket.exr", size)
        return Take(samples, cost.seconds, light.shrink(picture, scale))

    def frame_seconds(self, samples: int, *variables: str) -> float:
        """Thicket's own time for the frame, without loading the scene or writing the file."""
        stats = self.bench.output("env", *variables, *self.command(samples, self.size),
                                  "--stats", "-")
        return float(json.loads(stats)["ms"]) / 1000

    def cached_half(self, seed: int) -> Floats:
        key = hashlib.sha256(repr((self.view, self.size, self.bounces, self.converged_samples,
                                   self.bench.output("blender", "--version"), seed)).encode())
        for source in self.objects, self.environment, BLEND_MAKER:
            key.update(source.read_bytes())
        file = CACHE / f"{self.scene.stem}-{key.hexdigest()[:16]}.exr"
        if not file.exists():
            self.cycles(self.converged_samples // 2, False, seed)
            CACHE.mkdir(parents=True, exist_ok=True)
            part = file.with_suffix(".part")
            shutil.copy(self.bench.folder / "cycles1.exr", part)
            part.rename(file)
        return light.read_exr(file, self.size)

    @cached_property
    def cycles_halves(self) -> tuple[Floats, Floats]:
        """Two pictures with independent noise, whose mean is the converged one."""
        return self.cached_half(1), self.cached_half(2)

    @cached_property
    def thicket_halves(self) -> tuple[Floats, Floats]:
        """Larger pictures have other noise, and shrink to the same pixels under a box filter."""
        first, second = (self.thicket(math.ceil(self.converged_samples / 2 / scale ** 2), scale)
                         for scale in (2, 3))
        return first.picture, second.picture
