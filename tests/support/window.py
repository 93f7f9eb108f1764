"""Drives the real window, on an X server that each test class starts for itself."""
import os
import re
import shlex
import subprocess

import numpy as np
from PIL import ImageGrab
from Xlib import X, display
from Xlib.protocol import event

from tests.support.program import PATIENCE, ProgramTest

SCREEN = 640, 400


class WindowTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        # The server picks a free display, and says which when it is ready.
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                                   "-screen", "0", "{}x{}x24".format(*SCREEN)],
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        cls.addClassCleanup(server.__exit__, None, None, None)
        cls.addClassCleanup(server.terminate)
        cls.display = f":{int(server.stdout.readline())}"
        cls.x = display.Display(cls.display)
        cls.addClassCleanup(cls.x.close)

    def setUp(self):
        super().setUp()
        self.env["DISPLAY"] = self.display

    def open(self, *arguments, size=(160, 120), until="settled"):
        with open(self.folder / "out", "wb") as out, open(self.folder / "log", "wb") as log:
            self.process = self.start("view", "--size", "{}x{}".format(*size), "--samples", "2",
                                      *arguments, stdout=out, stderr=log)
        self.window = self.wait_for(self.find_window, "the window")
        self.addCleanup(self.xdotool, *"keyup w keyup Left keyup shift mouseup 1 mouseup 3".split())
        self.wait_for_title(until)
        self.point(size[0] // 2, size[1] // 2)

    def find_window(self):
        self.check_running()
        windows = [window for window in self.x.screen().root.query_tree().children
                   if window.get_attributes().map_state == X.IsViewable]
        return windows[0] if windows else None

    def log(self):
        return self.read("log").decode(errors="replace")

    def check_running(self):
        self.assertIsNone(self.process.poll(), self.log())

    def quit(self):
        self.key("Escape")
        self.assertEqual(self.process.wait(PATIENCE), 0, self.log())

    def xdotool(self, *words):
        self.call("xdotool", *words)

    def key(self, *keys):
        self.xdotool("key", *keys)

    def hold(self, key, seconds=0.3):
        self.xdotool("keydown", key, "sleep", seconds, "keyup", key)

    def tap_until(self, key, condition):
        """How far a held key goes depends on when a busy machine lets the window look."""
        self.wait_for(lambda: self.key(key) or condition(self.view()), f"{key} to move the view")

    def point(self, x, y):
        self.xdotool("mousemove", "--window", self.window.id, x, y)

    def drag(self, button, dx, dy):
        self.xdotool("mousedown", button, "mousemove_relative", "--", dx, dy, "mouseup", button)

    def resize(self, width, height):
        self.xdotool("windowsize", self.window.id, width, height)

    def title(self):
        self.check_running()
        name = self.window.get_property(self.x.intern_atom("_NET_WM_NAME"), X.AnyPropertyType,
                                        0, 1000)
        return name.value.decode(errors="replace") if name else ""

    def wait_for_title(self, pattern):
        try:
            self.wait_for(lambda: re.search(pattern, self.title()), f"a title like {pattern}")
        except AssertionError as failure:
            self.fail(f"{failure}; it is {self.title()!r}")

    def command(self):
        """Presses C. The answer also shows that all earlier input has been handled."""
        before = self.read("out").count(b"\n")
        self.key("c")
        self.wait_for(lambda: self.check_running() or self.read("out").count(b"\n") > before,
                      "the printed command")
        return self.read("out").decode().splitlines()[-1]

    def view(self):
        """The options of the printed command, with vectors as arrays."""
        words = shlex.split(self.command())[3:]
        options = {name.lstrip("-"): value for name, value in zip(words[::2], words[1::2])}
        for name in "eye", "target", "up":
            options[name] = np.array(options[name].split(","), float)
        forward = options["target"] - options["eye"]
        return options | {"forward": forward / np.linalg.norm(forward)}

    def screen(self):
        """What the window shows now."""
        place = self.window.get_geometry()
        box = place.x, place.y, place.x + place.width, place.y + place.height
        return np.asarray(ImageGrab.grab(box, xdisplay=self.display)).astype(int)

    def settled_screen(self):
        self.command()
        self.wait_for_title("settled")
        return self.screen()

    def save(self, name, text):
        """Saves as many editors do: to another name, which is then renamed."""
        os.replace(self.folder / self.write("saving~", text), self.folder / name)

    def set_minimised(self, minimised):
        """Sets the property by which a window manager tells of it."""
        state = self.x.intern_atom("WM_STATE")
        self.window.change_property(state, state, 32, [3 if minimised else 1, 0])
        self.x.sync()

    def drop(self, name):
        """Plays a file manager's part in the XDND protocol."""
        atom = self.x.intern_atom
        source = self.x.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        for kind, data in (("XdndEnter", [5 << 24, atom("text/uri-list"), 0, 0]),
                           ("XdndDrop", [0, X.CurrentTime, 0, 0])):
            self.window.send_event(event.ClientMessage(window=self.window, client_type=atom(kind),
                                                       data=(32, [source.id, *data])))
        self.x.flush()

        def request():
            found = self.x.next_event() if self.x.pending_events() else None
            return found if found and found.type == X.SelectionRequest else None

        asked = self.wait_for(request, "the window to ask for the file's name")
        uri = (self.folder / name).as_uri() + "\r\n"
        asked.requestor.change_property(asked.property, asked.target, 8,
                                        uri.encode())
        asked.requestor.send_event(event.SelectionNotify(
            time=asked.time, requestor=asked.requestor, selection=asked.selection,
            target=asked.target, property=asked.property))
        self.x.sync()
