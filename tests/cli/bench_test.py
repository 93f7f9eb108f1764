"""What `thicket bench` reports. The times themselves are not judged."""
import json

from tests.support.program import ProgramTest

BRIEFLY = ("bench", "--size", "96x54", "--timed-frames", 2)


class BenchTest(ProgramTest):
    def test_json_names_the_driver_and_has_every_figure_of_every_scene(self):
        report = json.loads(self.thicket(*BRIEFLY, "--json").stdout)
        self.assertRegex(report["driver"], r"\d\.\d")
        self.assertEqual([scene["name"] for scene in report["scenes"]],
                         ["sponge", "overlap", "forest", "objects", "dive", "roots-still",
                          "roots-moving"])
        for scene in report["scenes"]:
            with self.subTest(scene["name"]):
                self.assertLessEqual({"median_ms", "p99_ms", "first_picture_ms", "memory_mb",
                                      "children_per_second"}, set(scene))
                self.assertGreater(scene["children"], 1000)
                self.assertGreater(scene["agreement"], 0.9)
                self.assertGreater(len(scene["passes"]), 3)

    def test_scenes_are_chosen_by_name(self):
        self.assertRegex(self.thicket(*BRIEFLY, "dive").stdout.decode(), r"^96x54 on .*\n\ndive: ")
        self.assertIn("sponge, overlap", self.thicket("bench", "spong", status=2).stderr)
