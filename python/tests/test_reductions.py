"""Softmax, its relatives and the sum have SciPy's shapes, and bits that no layout changes."""

import doctest
import math
import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
import scipy.special

import halfulp as hu

X = np.random.default_rng(4).uniform(-9, 9, (3, 70, 25))
AXES = [None, 0, 1, -1, (0, 2), (2, 1), ()]
NAMES = ["softmax", "log_softmax", "logsumexp", "sum"]


def peer(name):
    return np.sum if name == "sum" else getattr(scipy.special, name)


@pytest.mark.parametrize("axis", AXES, ids=str)
@pytest.mark.parametrize("name", NAMES)
def test_values_shapes_and_types(tier, name, axis, dtype):
    x, limits = X.astype(dtype), np.finfo(dtype)
    for options in [{}, {"keepdims": True}][: 1 if "softmax" in name else 2]:
        got = getattr(tier, name)(x, axis, **options)
        expected = peer(name)(x.astype(np.longdouble), axis, **options)
        assert (got.dtype, got.shape, np.isscalar(got)) == (dtype, expected.shape, not got.ndim)
        # Only softmax has no cancellation, here or in the peer.
        slack = limits.smallest_subnormal if name == "softmax" else 64 * limits.eps
        np.testing.assert_allclose(
            got.astype(float), expected.astype(float), 16 * limits.eps, slack
        )


@pytest.mark.parametrize("name", NAMES)
def test_the_bits_depend_only_on_the_elements_of_a_row(name, same):
    function = getattr(hu, name)
    for axis in AXES:
        for x in (np.asfortranarray(X), X[::-1].copy()[::-1], X.astype(">f8"), X.tolist()):
            same(function(x, axis), function(X, axis))
    same(function(X, 1)[2, ..., 7], function(X[2, :, 7]))
    same(function(X, (2, 1)), function(X, (1, 2)))


def test_the_sum_has_its_documented_order():
    def in_order(x):
        if len(x) > 1536:
            first = 1536 * 2 ** (math.ceil(math.log2(len(x) / 1536)) - 1)
            return in_order(x[:first]) + in_order(x[first:])
        sums = np.array([np.cumsum([0.0, *x[it::16]])[-1] for it in range(16)])
        while len(sums) > 1:
            sums = sums[: len(sums) // 2] + sums[len(sums) // 2 :]
        return sums[0]

    for length in (1, 17, 1536, 1537, X.size):
        assert hu.sum(X.flat[:length]) == in_order(X.flat[:length])
    assert hu.sum(np.float32([2**24, 1, 1])) == 2**24 + 2
    assert hu.sum(np.float16([2048, 1, 2**-24])) == 2050


def test_every_backend_gives_the_same_bits():
    code = "import halfulp as hu, numpy as np; x = np.arange(9000).reshape(3, -1) % 97 / 7;"
    code += f"print([getattr(hu, f)(x, axis).tobytes() for f in {NAMES} for axis in (0, 1)])"
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"HALFULP_BACKEND": it}
        )
        for it in hu.available_backends()
    }
    assert len(printed) == 1


@pytest.mark.parametrize("name", NAMES)
def test_special_values_scalars_and_integers_are_as_in_scipy(name):
    rows = [[-np.inf, 0], [-np.inf, -np.inf], [np.inf, 0], [np.nan, 0], [800, 0]]
    for x, axis in [(rows, 1), (2.0, None), ([[1, 2], [3, 5]], 0)]:
        got = getattr(hu, name)(x, axis)
        with np.errstate(all="ignore"):
            np.testing.assert_allclose(
                got, peer(name)(np.asarray(x, float), axis), 1e-14, strict=True
            )


def test_empty_arrays(same):
    empty = np.empty((2, 0), np.float32)
    same(hu.softmax(empty, 1), empty)
    same(hu.logsumexp(empty, 1), np.full(2, -np.inf, np.float32))
    same(hu.sum(empty, 1, keepdims=True), np.zeros((2, 1), np.float32))
    same(hu.sum(empty, 0), np.empty(0, np.float32))


@pytest.mark.parametrize("name", NAMES)
def test_bad_input(name):
    for x, axis, error, words in [
        (X + 1j, None, TypeError, "not complex128"),
        (np.ma.array(X, mask=X > 0), None, TypeError, "mask"),
        (X, 3, np.exceptions.AxisError, "axis 3"),
        (X, (1, 1), ValueError, "repeated"),
    ]:
        with pytest.raises(error, match=words):
            getattr(hu, name)(x, axis)


@pytest.mark.parametrize("name", [*NAMES, "fuse"])
def test_docstrings_and_pickles(tier, name, same):
    function = getattr(tier, name)
    test = doctest.DocTestParser().get_doctest(function.__doc__, {}, "", None, 0)
    assert tuple(doctest.DocTestRunner().run(test)) == (0, len(test.examples)) != (0, 0)
    if name != "fuse":
        same(pickle.loads(pickle.dumps(function))(X), function(X))


def test_importing_everything_keeps_pythons_sum(tier):
    namespace = {}
    exec(f"from {tier.__name__} import *", namespace)
    assert {"exp", "fuse", "softmax"} <= namespace.keys()
    assert "sum" not in namespace
