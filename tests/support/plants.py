"""What tests of L-systems share: a grammar's word and its objects, as `export` gives them."""
import csv
import io

import numpy as np

from tests.support.program import ProgramTest


class Objects:
    """The rows of one kind in a CSV. A stem runs from its start to its end."""

    def __init__(self, rows):
        def columns(*names):
            return np.array([[float(row[name]) for name in names] for row in rows]).reshape(-1, 3)

        self.count = len(rows)
        self.middles = columns("x", "y", "z")
        self.colors = columns("r", "g", "b")
        across, along = columns("m00", "m10", "m20"), columns("m01", "m11", "m21")
        self.starts, self.ends = self.middles - along / 2, self.middles + along / 2
        self.lengths, self.widths = (np.linalg.norm(axis, axis=1) for axis in (along, across))
        self.area = np.linalg.norm(np.cross(across, along), axis=1).sum() / 2  # of triangles


class PlantTest(ProgramTest):
    name = "a.lsys"

    def export(self, text, output, *options):
        """Keeps the messages in `said`."""
        self.said = self.thicket("export", self.write(self.name, text), "-o", output,
                                 *options).stderr
        return self.read(output).decode()

    def word(self, text, *options):
        return self.export(text, "a.str", *options).strip()

    def objects(self, text, *options, kind="segment"):
        rows = csv.DictReader(io.StringIO(self.export(text, "a.csv", *options)))
        return Objects([row for row in rows if row["kind"] == kind])

    def refusal(self, text, *options):
        return self.thicket("info", self.write(self.name, text), *options, status=2).stderr

    def assert_near(self, got, wanted, within=1e-5):
        np.testing.assert_allclose(got, wanted, atol=within)

    def assert_same_points(self, got, wanted):
        """In any order."""
        self.assert_near(*(sorted(np.round(points, 5).tolist()) for points in (got, wanted)), 2e-5)
