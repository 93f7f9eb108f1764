"""Runs the unittest cases of one file, and ends with "N passed, N failed". A skip is a failure.

    python3 -m tests.support.run tests/cli/render_test.py [PART OF A NAME]
"""
import sys
import unittest
from pathlib import Path


def main():
    path = Path(sys.argv[1]).resolve()
    sys.path.insert(0, str(path.parent))
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{part}*" for part in sys.argv[2:]] or None
    suite = loader.loadTestsFromName(path.stem)
    result = unittest.TextTestRunner(sys.stdout, verbosity=2).run(suite)
    bad = result.failures + result.errors + result.skipped
    failed = len({getattr(test, "test_case", test).id() for test, _ in bad})
    print(f"{max(result.testsRun - failed, 0)} passed, {failed} failed")
    return int(failed > 0 or result.testsRun == 0)


if __name__ == "__main__":
    sys.exit(main())
