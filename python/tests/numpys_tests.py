"""Runs NumPy's own tests of its ufuncs under the patch, and prints the names of those that fail."""

import json
import os
import sys

import pytest

import halfulp as hu

MODULES = [f"numpy._core.tests.test_{name}" for name in ("umath", "umath_accuracy", "half")]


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
    with hu.patch_numpy():
        pytest.main([*options, "--pyargs", *MODULES, *sys.argv[1:]], [outcomes])
    print(json.dumps(vars(outcomes)))
