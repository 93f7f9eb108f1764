"""--denoise finds its library at run time, or says how to get it. A mock stands in for it."""
from tests.support.program import ROOT, ProgramTest


class Denoise(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.es", "box")
        self.env |= {"XDG_DATA_HOME": str(self.folder / "data"), "CONDA_PREFIX": ""}

    def install_mock(self, prefix):
        (self.folder / prefix / "lib").mkdir(parents=True)
        self.call("cc", "-shared", "-fPIC", ROOT / "tests/support/mock_denoiser.c", "-o",
                  f"{prefix}/lib/libOpenImageDenoise.so.2")

    def render(self, **options):
        return self.thicket("render", "a.es", "--engine=path", "--size=9x7", "--samples=2",
                            "--denoise", "-o", "a.png", **options)

    def test_without_the_library_nothing_starts(self):
        self.assertIn("tools/setup denoise", self.render(status=3).stderr)
        self.assertEqual(self.files(), ["a.es"])
        self.assertIn("tools/setup denoise", self.thicket("view", "--denoise", status=3).stderr)

    def test_it_is_found_in_each_place_and_its_result_is_the_picture(self):
        for prefix, env in (("loader", {"LD_LIBRARY_PATH": str(self.folder / "loader/lib")}),
                            ("conda", {"CONDA_PREFIX": str(self.folder / "conda")}),
                            ("data/thicket/denoise", {})):
            with self.subTest(prefix):
                self.install_mock(prefix)
                self.render(env=env)
                red, green, blue = self.pixels("a.png")[3, 4]
                self.assertGreater(green, 100 + max(red, blue))

    def test_its_failure_is_reported(self):
        self.install_mock("data/thicket/denoise")
        done = self.render(env={"MOCK_DENOISER_FAILS": "out of memory"}, status=3)
        self.assertIn("Open Image Denoise failed: out of memory", done.stderr)
        self.assertNotIn("a.png", self.files())
