import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import halfulp as hu

FLOATS = [np.float16, np.float32, np.float64]


def ufuncs_of(module):
    found = {value for value in vars(module).values() if isinstance(value, np.ufunc)}
    return sorted(found, key=lambda ufunc: ufunc.__name__)


@pytest.fixture(params=FLOATS, ids=lambda dtype: dtype.__name__)
def dtype(request):
    return request.param


@pytest.fixture(params=ufuncs_of(hu), ids=lambda ufunc: ufunc.__name__)
def ufunc(request):
    return request.param


@pytest.fixture(params=[hu, hu.fast], ids=["rounded", "fast"])
def tier(request):
    return request.param


@pytest.fixture
def arguments(ufunc, dtype):
    """Seeded arguments for `ufunc`: more than fill a loop's buffers, and not all in its domain."""
    random = np.random.default_rng(7)
    kinds = ufunc.types[0].split("->")[0]
    with np.errstate(all="ignore"):
        yield [
            random.integers(-5, 9, 1100, np.int32)
            if kind == "i"
            else random.uniform(-0.5, 3.0, 1100).astype(dtype)
            for kind in kinds
        ]


@pytest.fixture
def same():
    """Asserts that results have the same type, shape and bits, but for those of a NaN."""

    def check(got, expected):
        for ours, theirs in zip(as_tuple(got), as_tuple(expected), strict=True):
            np.testing.assert_array_equal(ours, theirs, strict=True)
            signs = [np.signbit(it) & ~np.isnan(it) for it in (ours, theirs)]
            np.testing.assert_array_equal(*signs)

    def as_tuple(results):
        return results if isinstance(results, tuple) else (results,)

    return check


@pytest.fixture
def their_tests(tmp_path):
    """Runs `their_tests.py`, and returns the number that passed and the names that failed."""

    def run(*arguments):
        command = [sys.executable, Path(__file__).with_name("their_tests.py"), *arguments]
        printed = subprocess.check_output(command, cwd=tmp_path, text=True)
        print(printed)
        outcomes = json.loads(printed.splitlines()[-1])
        return outcomes["passed"], outcomes["failed"]

    return run
