"""`thicket devices`, and the note that a command gets when it falls back to software."""
import json

from tests.support.program import ProgramTest

OLD = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
ZINK = {"GALLIUM_DRIVER": "zink", "LIBGL_ALWAYS_SOFTWARE": "1", "NODEVICE_SELECT": "1"}
NO_DRIVER = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"}
BENCH = ("bench", "sponge", "--size=16x9", "--timed-frames=1")


class Devices(ProgramTest):
    def devices(self, **options):
        return json.loads(self.thicket("devices", "--json", **options).stdout)["devices"]

    def default(self, **options):
        device, = (device for device in self.devices(**options) if device["default"])
        return device

    def test_the_numbers_are_those_that_device_takes(self):
        devices = self.devices()
        self.assertEqual([device["number"] for device in devices], list(range(len(devices))))
        for device in filter(lambda device: device["usable"], devices):
            self.assertIsNone(device["problem"])
            report = json.loads(self.thicket(*BENCH, "--json", "--device", device["number"]).stdout)
            self.assertEqual(report["driver"], "{renderer}, OpenGL {version}".format(**device))
        self.assertIn("thicket devices",
                      self.thicket(*BENCH, "--device", len(devices), status=2).stderr)

    def test_the_text_marks_the_default_and_what_is_software(self):
        done, default = self.thicket("devices"), self.default()
        kind = "software" if default["software"] else "hardware"
        self.assertIn("{number}: {renderer} ({}, the default)\n   OpenGL {version}\n"
                      .format(kind, **default), done.stdout.decode())
        self.assertEqual(done.software_notes, [])

    def test_llvmpipe_is_software_under_zink_too(self):
        # Zink 22.3 itself leaks 80 bytes for each display. The first turn looks for our leaks.
        for env in {}, {**ZINK, "LSAN_OPTIONS": "detect_leaks=0"}:
            found = [device["software"] for device in self.devices(env=env)
                     if "llvmpipe" in (device["renderer"] or "")]
            self.assertEqual(set(found), {True})

    def test_an_old_driver_is_named_with_the_reason(self):
        device = [each for each in self.devices(env=OLD, status=3) if each["software"]][-1]
        self.assertEqual((device["usable"], device["default"]), (False, False))
        self.assertRegex(device["version"], r"^3\.3 ")
        self.assertIn("older than 4.3", device["problem"])
        self.assertIn(f"cannot be used: {device['problem']}".encode(),
                      self.thicket("devices", env=OLD, status=3).stdout)

    def test_no_driver_is_the_machine_s_failure(self):
        self.assertEqual(self.devices(env=NO_DRIVER, status=3), [])
        self.assertIn("install", self.thicket("devices", env=NO_DRIVER, status=3).stderr)

    def test_falling_back_to_software_is_noted_once_unless_it_is_chosen_or_quiet(self):
        default = self.default()
        script = self.write("a.check", "scene sponge\nsize 16 9\nrun 1\nexpect children > 0")
        film = ("render", "sponge", "--size=16x9", "--live", "--frames=0:1", "-o", "/dev/null")
        for command in film, BENCH, ("check", script, script):
            with self.subTest(command[0]):
                notes = self.thicket(*command).software_notes
                self.assertEqual(len(notes), default["software"])
                for note in notes:
                    self.assertIn(default["renderer"], note)
                    self.assertIn("thicket devices", note)
                for option in "--quiet", f"--device={default['number']}":
                    self.assertEqual(self.thicket(*command, option).software_notes, [])
        self.assertEqual(self.thicket(*film, "--engine=reference").software_notes, [])
