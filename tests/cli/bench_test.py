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
                          "roots-moving", "showcase", "blossom", "curl", "bud", "temple",
                          "valley"])
        for scene in report["scenes"]:
            with self.subTest(scene["name"]):
                self.assertLessEqual({"median_ms", "p99_ms", "first_picture_ms", "memory_mb",
                                      "children_per_second", "dispatches", "waits", "gpu_mb"},
                                     set(scene))
                self.assertGreater(scene["children"], 1000)
                self.assertGreater(scene["agreement"], 0.9)
                self.assertGreater(len(scene["passes"]), 3)

    def test_a_built_in_scene_is_flown_as_render_s_turntable_flies_it(self):
        scene, = json.loads(self.thicket(*BRIEFLY, "curl", "--json").stdout)["scenes"]
        self.thicket("render", "curl", "--size=96x54", "--live", "--turntable=6", "--fps=60",
                     "--frames=0:11", "--stats=s")
        timed = [json.loads(line)["children"] for line in self.read("s").splitlines()[10:]]
        self.assertAlmostEqual(scene["children"] / (sum(timed) / 2), 1, delta=0.01)

    def test_temporal_frames_are_timed_and_not_compared_with_the_reference(self):
        temporal = (*BRIEFLY, "sponge", "--temporal", "--shadows=false")
        report = json.loads(self.thicket(*temporal, "--json").stdout)
        self.assertTrue(report["temporal"])
        self.assertGreater(report["scenes"][0]["median_ms"], 0)
        self.assertIsNone(report["scenes"][0]["agreement"])
        self.assertNotIn(b"agreement", self.thicket(*temporal).stdout)

    def test_scenes_are_chosen_by_name(self):
        self.assertRegex(self.thicket(*BRIEFLY, "dive").stdout.decode(),
                         r"^96x54 on .*\n\ndive: .*\n.*\n.* dispatches .* waits .* GPU")
        self.assertIn("sponge, overlap", self.thicket("bench", "spong", status=2).stderr)
