"""What tests of the built program share. $THICKET names it; the default is build/thicket."""
import os
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
THICKET = Path(os.environ.get("THICKET", ROOT / "build/thicket")).resolve()
SANITIZED = b"__asan_init" in THICKET.read_bytes()
EXAMPLES = Path("/usr/share/structure-synth/Examples")
PATIENCE = 240  # seconds; only a hang takes this long
SOFTWARE_NOTE = re.compile(r"^thicket: note: drawing in software.*\n", re.MULTILINE)


class ProgramTest(unittest.TestCase):
    """Each test has an empty working folder, and no display."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="thicket-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.env = {name: value for name, value in os.environ.items()
                    if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
        self.env["PATH"] = f"{THICKET.parent}:{self.env['PATH']}"
        # These pictures are so small that llvmpipe's time goes to compiling. So it compiles without
        # optimising, and keeps its cache even where a test has a home of its own.
        self.env.setdefault("GALLIVM_PERF", "nopt")
        self.env.setdefault("XDG_CACHE_HOME", str(Path.home() / ".cache"))

    def write(self, name, text):
        """Returns the name, for use in a command."""
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def call(self, *command, status=0, env=None, **options):
        """Runs a command and checks its exit status. `stdout` is bytes and `stderr` is text.

        Whether there is a GPU is no matter of most tests, so notes of a software renderer are
        moved from `stderr` to `software_notes`.
        """
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run([str(word) for word in command], cwd=self.folder, timeout=PATIENCE,
                              env=self.env | (env or {}), stderr=subprocess.PIPE, **options)
        done.stderr = done.stderr.decode(errors="replace")
        self.assertEqual(done.returncode, status, f"{command}\n{done.stderr}")
        done.software_notes = SOFTWARE_NOTE.findall(done.stderr)
        done.stderr = SOFTWARE_NOTE.sub("", done.stderr)
        return done

    def thicket(self, *arguments, **options):
        return self.call(THICKET, *arguments, **options)

    def shell(self, line, **options):
        """Runs a line of bash, in which `thicket` is the program."""
        return self.call("bash", "-eo", "pipefail", "-c", line, **options)

    def start(self, *arguments, **options):
        """Starts the program, and kills it at the end of the test."""
        process = subprocess.Popen([THICKET, *map(str, arguments)], cwd=self.folder, env=self.env,
                                   **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def wait_for(self, condition, what, patience=PATIENCE):
        """Returns the first true value that `condition` gives."""
        end = time.monotonic() + patience
        while not (value := condition()):
            self.assertLess(time.monotonic(), end, f"gave up waiting for {what}")
            time.sleep(0.02)
        return value

    def pixels(self, name):
        """Rows from the top, then columns, then channels, as integers."""
        with Image.open(self.folder / name) as image:
            return np.asarray(image).astype(int)

    def depths(self, name):
        """A PFM file's rows, from the top."""
        magic, size, scale, data = self.read(name).split(b"\n", 3)
        self.assertEqual((magic, float(scale)), (b"Pf", -1))
        width, height = map(int, size.split())
        return np.frombuffer(data, "<f4").reshape(height, width)[::-1]
