"""`patch_numpy` makes NumPy's own ufuncs correctly rounded, and can be undone."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster

import halfulp as hu
from halfulp._patch import counterparts
from halfulp.dask import PatchNumPy

X = np.random.default_rng(13).uniform(0.1, 9, 20_000).astype(np.float32)
NUMPYS = np.log(X).tobytes() + np.exp(X).tobytes()
OURS = hu.log(X).tobytes() + hu.exp(X).tobytes()


def is_patched():
    assert NUMPYS != OURS
    return {NUMPYS: False, OURS: True}[np.log(X).tobytes() + np.exp(X).tobytes()]


@pytest.fixture(autouse=True)
def ends_unpatched():
    yield
    assert not is_patched()


@pytest.mark.parametrize("theirs", [it for _, it in counterparts()], ids=lambda it: it.__name__)
def test_each_ufunc_gets_our_bits_and_then_its_own(theirs, dtype, same):
    ours = getattr(hu, theirs.__name__.removeprefix("float_"))
    arguments = np.random.default_rng(1).uniform(-1, 3, (theirs.nin, 5000)).astype(dtype)
    with np.errstate(all="ignore"):
        before = theirs(*arguments)
        with hu.patch_numpy():
            patched = theirs(*arguments)
        same(patched, ours(*arguments, dtype=before.dtype))
        same(theirs(*arguments), before)


def test_the_operator_and_other_types(same):
    z = np.exp(X + 1j)
    with hu.patch_numpy():
        same(X**X, hu.power(X, X))
        same(2.5**X, hu.power(2.5, X))
        for exponent in (1.7, 3, 2, 0.5, -1):
            same(X**exponent, hu.power(X, exponent))
        assert np.array_equal(np.exp(X + 1j), z)
        same(np.arange(4) ** 3, np.array([0, 1, 8, 27]))
        with pytest.warns(RuntimeWarning, match="divide by zero encountered in log"):
            np.log(0.0)


def test_a_call_lasts_until_it_is_undone():
    patch = hu.patch_numpy()
    assert is_patched()
    patch.undo()
    patch.undo()


def test_patches_nest_and_end_in_any_order():
    first, second = hu.patch_numpy(), hu.patch_numpy()
    with hu.patch_numpy():
        first.undo()
        first.undo()
    assert is_patched()
    second.undo()


def test_unpatch_ends_every_patch():
    with hu.patch_numpy():
        hu.patch_numpy()
        hu.unpatch_numpy()
        assert not is_patched()


def test_an_exception_ends_a_block():
    with pytest.raises(KeyError), hu.patch_numpy():
        raise KeyError


def test_numpys_own_tests_pass_under_the_patch(tmp_path):
    script = Path(__file__).with_name("numpys_tests.py")
    printed = subprocess.check_output([sys.executable, script], cwd=tmp_path, text=True)
    outcomes = json.loads(printed.splitlines()[-1])
    assert outcomes["failed"] == [], printed
    assert outcomes["passed"] > 4000, printed


def test_the_plugin_reaches_later_workers_and_can_be_removed():
    options = {"n_workers": 0, "processes": False, "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        client.register_plugin(PatchNumPy())
        assert not is_patched()
        cluster.scale(2)
        client.wait_for_workers(2)
        assert is_patched()
        client.unregister_worker_plugin(PatchNumPy.name)
        assert not is_patched()
