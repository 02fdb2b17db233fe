"""Runs NumPy's or SciPy's own tests under its patch, and prints the names of those that fail.

The arguments are `numpy` or `scipy`, and then pytest's.
"""

import json
import os
import sys

import pytest

import halfulp as hu


class Outcomes:
    def __init__(self):
        self.passed, self.failed = 0, []

    def pytest_runtest_logreport(self, report):
        self.passed += report.passed and report.when == "call"
        if report.failed:
            self.failed.append(report.head_line)


if __name__ == "__main__":
    outcomes = Outcomes()
    options = ["-q", "-c", os.devnull, "-p", "no:cacheprovider", "-W", "error::RuntimeWarning"]
    with getattr(hu, f"patch_{sys.argv[1]}")():
        pytest.main([*options, "--pyargs", *sys.argv[2:]], [outcomes])
    print(json.dumps(vars(outcomes)))
