"""--grow plays a derivation over time."""
from tests.support.plants import PlantTest

FORKS = "angle 30\niterations 4\naxiom A\nA -> F[+A][-A]\n"
MODEL = "lsystem: 1\nderivation length: 3\naxiom: I(1)\nI(x) --> I(2*x)[+A]\nhomomorphism\n" \
        "I(x) --> F(x)\nA --> F(4)\nendlsystem\n"


class Growth(PlantTest):
    def at(self, text, time, *options):
        return self.objects(text, "--grow", 2, "--time", time / 2, *options)

    def test_whole_steps_are_the_iterations_and_the_last_one_stays(self):
        for time, steps in (0, 0), (1, 1), (3, 3), (4, 4), (9, 4):
            self.assert_same_points(self.at(FORKS, time).ends,
                                    self.objects(FORKS, "-D", f"iterations={steps}").ends)
        self.assertEqual(self.word(FORKS, "--grow", 1, "--time", 1.7), "F[+A][-A]")

    def test_new_segments_have_the_fraction_of_their_length(self):
        for text in FORKS, FORKS + "X < Y -> Y":
            self.assert_near(sorted(self.at(text, 2.25).lengths), [0.25] * 4 + [1] * 3)

    def test_a_segment_that_is_replaced_goes_on(self):
        stems = self.at("iterations 3\naxiom F\nF -> [+F]FF", 0.5)
        self.assert_same_points(stems.ends, [[-0.5, 0, 0], [0, 1, 0], [0, 1.5, 0]])

    def test_no_stem_jumps_as_a_step_starts(self):
        for text, length in ("axiom F\nF -> F(3)", 1.5), ("axiom F(3)\nF(x) -> F", 2.5):
            self.assert_near(self.at(text, 0.25).lengths, [length])
        text = "iterations 2\naxiom AA\nA -> A\nhomomorphism\nA -> F(1 + ran(1))"
        self.assert_near(self.at(text, 0.5).lengths, self.at(text, 1).lengths)

    def test_a_model_grows_through_its_homomorphism(self):
        self.name = "a.l"
        self.assert_near(sorted(self.at(MODEL, 1.25).lengths), [1, 2.5, 4])

    def test_a_weighted_plant_keeps_its_choices(self):
        text = "angle 30\naxiom A\nA -> F[+A][-A]\nA -> F&A\nA -> F/[+A]A\n"
        for steps in 6, 45:
            stages = [self.at(text, time, "-D", f"iterations={steps}").ends.round(5).tolist()
                      for time in (2, 3.5, 6)]
            self.assertTrue(all(end in stages[1] and end in stages[2] for end in stages[0]))
        self.assert_same_points(self.at(text, 6, "-D", "iterations=6").ends,
                                self.objects(text, "-D", "iterations=6").ends)

    def test_a_film_runs_to_the_last_step_under_the_grown_plants_camera(self):
        self.write("a.lsys", "width 0.4\n" + FORKS)
        options = "--size", "48x48", "--samples", "1"
        self.thicket("render", "a.lsys", *options, "--grow", "2", "--fps", "3", "-o", "%d.png")
        self.thicket("render", "a.lsys", *options, "-o", "grown.png")
        self.assertEqual(self.files(), [*(f"{i}.png" for i in range(7)), "a.lsys", "grown.png"])
        covers = [self.pixels(f"{i}.png").any(axis=2).sum() for i in range(7)]
        self.assertEqual((covers[0], covers), (0, sorted(set(covers))))
        self.assertTrue((self.pixels("6.png") == self.pixels("grown.png")).all())

    def test_only_an_l_system_grows(self):
        self.assertIn("EisenScript", self.thicket("info", "bud", "--grow", "1", status=2).stderr)
