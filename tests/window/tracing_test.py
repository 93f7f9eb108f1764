"""G path-traces the view, and any change returns to flight."""
import numpy as np

from tests.support.window import WindowTest


class Tracing(WindowTest):
    def test_the_screen_the_screenshot_and_the_command_agree(self):
        self.open(self.write("a.es", "{ ry (40*t) color teal } box"), "--bounces=1", until="live")
        self.key("g")
        self.wait_for_title("traced, 2 samples")
        self.key("p")
        command = self.command()
        self.assertRegex(command, "--bounces 1 .*--engine path")
        self.shell(command)
        self.assertEqual(self.read("thicket-0001.png"), self.read("thicket-view.png"))
        self.wait_for(lambda: np.array_equal(self.screen(), self.pixels("thicket-view.png")),
                      "the traced picture, once the messages have gone")
        self.key("g")
        self.assertNotRegex(self.command(), "--bounces|--engine")
        self.quit()

    def test_each_kind_of_change_ends_the_tracing(self):
        self.open(self.write("a.es", "box { y -1 s 9 1 9 } box"), "--samples=4096", until="settl")
        for change in (lambda: self.key("Left"), lambda: self.key("minus"),
                       lambda: self.save("a.es", "sphere { y -1 s 9 1 9 } box"),
                       lambda: self.resize(200, 150)):
            self.key("g")
            self.wait_for_title(r"trac(ing|ed), [1-9]")
            change()
            self.wait_for_title("live|settl")
        self.key("g")
        self.quit()
