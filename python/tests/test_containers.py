"""Other libraries' arrays keep their type, labels and missing values, and get halfulp's bits."""

import subprocess
import sys
from pathlib import Path

import dask.array as da
import numpy as np
import pandas as pd
import pint
import polars as pl
import pytest
import xarray as xr

import halfulp as hu

X = np.random.default_rng(11).uniform(0.1, 9, 5000)
CALLS = {
    "exp": hu.exp,
    "erfc": hu.erfc,
    "power": lambda x: hu.power(x, 1.7),
    "two operands": lambda x: hu.power(x, x),
    "integer": lambda x: hu.powi(x, 5),
    "whole float": lambda x: hu.powi(x, x * 0 + 3),
}


@pytest.fixture(params=CALLS.values(), ids=CALLS)
def call(request):
    return request.param


@pytest.mark.parametrize("kind", ["float32", "float64", "Float32", "Float64"])
def test_pandas(call, kind):
    def series(values):
        return pd.Series(values, np.arange(5000)[::-1], kind, "x").mask(lambda it: it.index == 7)

    x, expected = series(X), series(call(X.astype(kind.lower())))
    pd.testing.assert_series_equal(call(x), expected, check_exact=True)
    # pandas gives a ufunc of two operands a whole frame as one plain array, NumPy's too.
    if kind == "float64" or isinstance(call, np.ufunc):
        pd.testing.assert_frame_equal(call(x.to_frame()), expected.to_frame(), check_exact=True)


def test_xarray(call):
    def labelled(values):
        return xr.DataArray(values, {"t": np.arange(5000) * 2}, name="x").where(
            lambda it: it.t != 8
        )

    xr.testing.assert_identical(call(labelled(X)), labelled(call(X)))
    xr.testing.assert_identical(call(labelled(X).to_dataset()), labelled(call(X)).to_dataset())
    xr.testing.assert_identical(call(labelled(X).chunk(900)).compute(), labelled(call(X)))


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_polars(call, kind):
    x, expected = (
        pl.Series("x", it).scatter(7, None) for it in (X.astype(kind), call(X.astype(kind)))
    )
    for result in (call(x), x.to_frame().select(call(pl.col("x"))).to_series()):
        assert result.equals(expected, check_dtypes=True, check_names=True)


@pytest.mark.parametrize("name", ["exp", "log", "sqrt", "arcsin", "arccosh", "arctanh", "log10"])
def test_masked_arrays_mask_as_with_numpy(tier, name):
    x = np.ma.array([-2.0, 0.0, 0.5, 1.0, 3.0, 4.0], mask=[0, 0, 0, 0, 1, 0])
    with np.errstate(all="ignore"):
        ours, theirs = getattr(tier, name)(x), getattr(np, name)(x)
    assert isinstance(ours, np.ma.MaskedArray)
    assert ours.mask.tolist() == theirs.mask.tolist()
    np.testing.assert_allclose(ours.compressed(), theirs.compressed())


def test_masks_of_two_operands_combine():
    x, y = np.ma.array([3.0, 1, 1], mask=[0, 1, 0]), np.ma.array([4.0, 1, 1], mask=[0, 0, 1])
    assert hu.hypot(x, y).tolist() == [5.0, None, None]


def test_dask_arrays_stay_lazy_and_keep_the_tiers_apart(call):
    x = da.from_array(X, chunks=700)
    assert isinstance(call(x), da.Array)
    assert call(x).compute().tobytes() == call(X).tobytes()
    assert len({np.exp(x).name, hu.exp(x).name, hu.fast.exp(x).name}) == 3


CONTAINERS = {
    "Dask": (lambda it: da.from_array(it, chunks=70), lambda it: it.compute()),
    "pandas": (pd.Series, pd.Series.to_numpy),
    "Pint": (pint.Quantity, lambda it: it.magnitude),
    "xarray": (xr.DataArray, xr.DataArray.to_numpy),
}


@pytest.mark.parametrize(("wrap", "unwrap"), CONTAINERS.values(), ids=CONTAINERS)
@np.errstate(all="ignore")
def test_a_container_gives_our_bits_or_an_error(tier, ufunc, wrap, unwrap, same):
    ufunc, kinds = getattr(tier, ufunc.__name__), ufunc.types[0].split("->")[0]
    x = (X[:140] / 9 + (ufunc is tier.arccosh)).astype(np.float32)
    operands = [np.arange(140) % 3 + 1 if kind == "i" else x for kind in kinds]
    for method in [ufunc, *[ufunc.outer] * (ufunc.nin == 2)]:
        try:
            results = method(*map(wrap, operands))
        except (TypeError, NotImplementedError):
            continue
        same(tuple(map(unwrap, results)) if ufunc.nout > 1 else unwrap(results), method(*operands))


def test_small_integers_give_float64_in_containers(same):
    n = np.array([10, 47], np.int8)
    for name in ("Dask", "pandas", "xarray"):
        wrap, unwrap = CONTAINERS[name]
        same(unwrap(hu.gamma(wrap(n))), hu.gamma(n.astype(np.float64)))
    assert hu.gamma(pd.Series([10, None], dtype="Int8")).tolist() == [362880, pd.NA]


def test_the_cluster_example():
    example = Path(__file__).parents[1] / "examples/cluster.py"
    output = subprocess.check_output([sys.executable, example], text=True, timeout=600)
    assert "gave the bits of this process" in output
