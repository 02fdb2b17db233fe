"""Warnings and `np.errstate` match NumPy's."""

import itertools

import numpy as np
import pytest

import halfulp as hu
from halfulp._patch import counterparts

SHARED = sorted({ufunc.__name__ for _, ufunc in counterparts()} - {"float_power"} | {"sqrt"})


def conditions(ufunc, *arguments, **options):
    """Underflow is left out: NumPy's own depends on the CPU."""
    seen = set()
    with np.errstate(all="call", under="ignore", call=lambda kind, _: seen.add(kind)):
        ufunc(*arguments, **options)
    return seen


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("log", [0], "divide by zero"),
        ("log", [-1], "invalid value"),
        ("exp", [1000], "overflow"),
        ("arctanh", [1], "divide by zero"),
        ("power", [0, -1], "divide by zero"),
        ("power", [-2, 0.5], "invalid value"),
        ("gamma", [0], "divide by zero"),
        ("gamma", [200], "overflow"),
        ("gammaln", [-3], "divide by zero"),
        ("y0", [0], "divide by zero"),
        ("ndtri", [1], "divide by zero"),
        ("logit", [2], "invalid value"),
    ],
)
def test_one_bad_element_warns_in_any_layout(tier, dtype, name, arguments, message):
    ufunc = getattr(tier, name)
    for position, step, in_place in itertools.product([0, 2998], [1, 2], [False, True]):
        arrays = [np.full(3000, 0.5, dtype) for _ in arguments]
        for array, argument in zip(arrays, arguments, strict=True):
            array[position] = argument
        arrays = [array[::step] for array in arrays]
        with pytest.warns(RuntimeWarning, match=f"{message} encountered in {name}") as caught:
            ufunc(*arrays, out=arrays[0] if in_place else None)
        assert len(caught) == 1


def test_errstate(dtype):
    with np.errstate(divide="raise"), pytest.raises(FloatingPointError):
        hu.log(dtype(0))
    with np.errstate(under="raise"), pytest.raises(FloatingPointError, match="underflow"):
        hu.exp(dtype(np.log(float(np.finfo(dtype).tiny)) - 1))
    with np.errstate(all="ignore"):
        assert hu.log(dtype(0)) == -np.inf
    assert (
        conditions(hu.log, np.array([0, 2], dtype), out=np.ones(2, dtype), where=[False, True])
        == set()
    )


def test_float16_overflows_where_float32_does_not():
    assert conditions(hu.exp, np.float16(12)) == {"overflow"}
    assert conditions(hu.exp, np.float16(11)) == set()


def test_nan_and_ordinary_values_raise_nothing(tier, ufunc, arguments, dtype):
    ufunc = getattr(tier, ufunc.__name__)
    ordinary = (
        np.linspace(1.1, 1.4, 1100)
        if ufunc.__name__ == "arccosh_"
        else np.linspace(0.3, 0.45, 1100)
    )
    for values in (ordinary, np.full(1100, np.nan)):
        arrays = [values.astype(dtype) if it.dtype == dtype else it % 2 + 1 for it in arguments]
        with np.errstate(all="raise"):
            ufunc(*arrays)


def test_exact_limits_raise_nothing(tier, dtype):
    with np.errstate(all="raise"):
        assert tier.exp(np.array([-np.inf, np.inf, 0], dtype)).tolist() == [0, np.inf, 1]
        assert tier.log(np.array([1, np.inf], dtype)).tolist() == [0, np.inf]


@pytest.mark.parametrize("name", SHARED)
def test_special_values_raise_what_numpy_raises(name, dtype):
    ours, theirs = getattr(hu, name), getattr(np, name)
    values = np.array([0, -0.0, 0.5, 1, -1, 2, -2, 1000, -1000, np.inf, -np.inf, np.nan], dtype)
    for arguments in itertools.product(values, repeat=ours.nin):
        # NumPy's own differ between CPUs here: C lets 0 to the power of −∞ divide by zero or not,
        # and its `logaddexp` compares a NaN.
        if name == "power" and arguments == (0, -np.inf):
            continue
        arrays = [np.full(2, argument) for argument in arguments]
        expected = set() if np.isnan(arguments).any() else conditions(theirs, *arrays)
        assert conditions(ours, *arrays) == expected, arguments
