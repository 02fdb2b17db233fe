"""`patch_scipy` makes SciPy's own ufuncs correctly rounded, and keeps their conventions."""

import itertools
import os
import subprocess
import sys
import warnings

import numpy as np
import pytest
import scipy.special
import scipy.stats
from distributed import Client, LocalCluster

import halfulp as hu
from halfulp._patch import counterparts
from halfulp.dask import PatchSciPy

X = np.random.default_rng(13).uniform(0.1, 9, 3000)
SCIPYS = scipy.special.gammaln(X)
SIZES = [0.0, 5e-324, 1e-40, 0.5, 1.0, 2.0, 40.0, 90.0, 180.0, 270.0, 800.5, 1e15, 1e308, np.inf]
SPECIAL = [np.nan, *SIZES, *(-it for it in SIZES)]
COUNTERPARTS = counterparts(scipy.special)

each_ufunc = pytest.mark.parametrize("theirs", COUNTERPARTS, ids=lambda it: it.__name__)
each_type = pytest.mark.parametrize("dtype", [np.float32, np.float64])


def is_patched():
    assert not np.array_equal(SCIPYS, hu.gammaln(X))
    states = {SCIPYS.tobytes(): False, hu.gammaln(X).tobytes(): True}
    return states[scipy.special.gammaln(X).tobytes()]


@pytest.fixture(autouse=True)
def ends_unpatched():
    yield
    assert not is_patched()


def is_special(values):
    return ~np.isfinite(values) | (values == 0)


@np.errstate(all="ignore")
def special_points(ufunc, dtype):
    return np.array(list(itertools.product(SPECIAL, repeat=ufunc.nin)), dtype).T


def test_it_covers_every_shared_ufunc_but_those_of_any_order():
    shared = {getattr(scipy.special, it, None) for it in hu.__all__}
    ufuncs = {it for it in shared if isinstance(it, np.ufunc)}
    assert ufuncs - COUNTERPARTS.keys() == {scipy.special.jn, scipy.special.yn}
    assert len(COUNTERPARTS) >= 24


@each_ufunc
@each_type
def test_our_bits_but_scipys_special_values(theirs, dtype, same):
    everyday = np.random.default_rng(1).uniform(-1, 3, (theirs.nin, 1500)).astype(dtype)
    arguments = np.hstack([everyday, special_points(theirs, dtype)])
    before = theirs(*arguments)
    with np.errstate(all="ignore"):
        ours = getattr(hu, COUNTERPARTS[theirs])(*arguments)
    expected = np.where(is_special(ours) & is_special(before), before, ours)
    with hu.patch_scipy(), np.errstate(all="raise"):
        same(theirs(*arguments), expected)
        same(theirs(*arguments[:, ::-3], out=arguments[0].copy()[::-3]), expected[::-3])
        in_place = arguments.copy()
        same(theirs(*in_place, out=in_place[-1]), expected)
    same(theirs(*arguments), before)


@each_ufunc
def test_errstate_reports_the_same_for_each_special_result(theirs):
    def reports(point):
        with warnings.catch_warnings(record=True) as caught, scipy.special.errstate(all="warn"):
            warnings.simplefilter("always")
            return theirs(*point), {str(it.message) for it in caught}

    for point in special_points(theirs, np.float64).T:
        with hu.patch_scipy():
            result, ours = reports(point)
        # SciPy also reports what its own method raises on the way to an exact zero.
        if not np.isfinite(result) or result == 0 and not theirs.__name__.startswith("xlog"):
            assert ours == reports(point)[1], point
        else:
            assert not ours, point


def test_errstate_raises():
    with hu.patch_scipy(), scipy.special.errstate(singular="raise"):
        with pytest.raises(scipy.special.SpecialFunctionError, match="singular"):
            scipy.special.gammaln(np.append(X, 0))


def test_other_types_and_methods(same):
    z, small = scipy.special.erf(X + 1j), scipy.special.gamma(np.int8(5))
    with hu.patch_scipy():
        assert np.array_equal(scipy.special.erf(X + 1j), z)
        same(scipy.special.gamma(np.int8(5)), small)
        same(scipy.stats.norm.cdf(X), hu.ndtr(X))
        x = X[:50] + 1
        one_by_one = np.array(list(itertools.accumulate(x, scipy.special.xlogy)))
        same(scipy.special.xlogy.accumulate(x), one_by_one)
        same(scipy.special.xlogy.reduce(x), one_by_one[-1])


def test_the_two_patches_are_apart_and_nest(same):
    x = X.astype(np.float32)
    numpys = np.log(x)
    with hu.patch_scipy():
        same(np.log(x), numpys)
        hu.patch_scipy().undo()
        hu.unpatch_numpy()
        assert is_patched()
    with hu.patch_numpy():
        assert not is_patched()
        hu.patch_scipy()
        hu.unpatch_scipy()
        same(np.log(x), hu.log(x))


def test_with_the_array_api():
    code = """
import numpy as np, halfulp as hu
hu.patch_scipy()
from scipy.special import gammaln
x = np.linspace(0.1, 9, 1000)
assert np.array_equal(gammaln(x), hu.gammaln(x))
"""
    subprocess.run(
        [sys.executable, "-c", code], check=True, env=os.environ | {"SCIPY_ARRAY_API": "1"}
    )


def test_the_plugin():
    options = {"n_workers": 1, "processes": False, "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        client.register_plugin(PatchSciPy())
        assert is_patched()
        client.unregister_worker_plugin(PatchSciPy.name)


def test_scipys_own_tests_pass_under_the_patch(their_tests):
    names = "basic data digamma erfinv gamma logit loggamma nan_inputs ndtr sf_error".split()
    modules = [f"scipy.special.tests.test_{name}" for name in names]
    passed, failed = their_tests("scipy", *modules, "-m", "not slow and not xslow")
    assert failed == []
    assert passed > 3000
