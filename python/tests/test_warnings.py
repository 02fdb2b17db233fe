"""Warnings and `np.errstate` match NumPy's."""

import itertools

import numpy as np
import pytest

import halfulp as hu
from halfulp._patch import counterparts

SHARED = sorted({ufunc.__name__ for ufunc in counterparts(np)} - {"float_power"} | {"sqrt"})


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


def all_conditions(ufunc, *arguments, **options):
    seen = set()
    with np.errstate(all="call", call=lambda kind, _: seen.add(kind)):
        ufunc(*arguments, **options)
    return seen


def test_an_array_raises_what_its_elements_raise(tier, ufunc, dtype):
    """One rare case hides among many of a common one, in the first piece or in a later one."""
    ufunc, info, random = getattr(tier, ufunc.__name__), np.finfo(dtype), np.random.default_rng(5)
    signalling = (np.array(np.inf, dtype).view(f"u{info.bits // 8}") + 1).view(dtype)
    common = np.array([0, -np.inf, np.nan, 0.75], dtype)
    rare = [-0.0, 1, -1, -2, 180, -900, np.inf, info.max, info.tiny, info.smallest_subnormal]
    floats = np.array([*common, *rare, signalling], dtype)
    kinds = ufunc.types[0].split("->")[0]
    pools = [np.array([0, 1, -3, 40], np.int32) if kind == "i" else floats for kind in kinds]
    for turn in range(36):
        # Each row of `cases` is one argument of an ordinary, a common and a rare case.
        cases = [pool[[3, random.integers(4), random.integers(len(pool))]] for pool in pools]
        repeats_last = ufunc.nin > 1 and turn % 3 == 0
        if repeats_last:
            cases[-1][:] = cases[-1][2]
        picks = random.integers(0, 2, 4400)
        picks[random.integers(300) + turn % 2 * 4100] = 2
        expected = set().union(*(all_conditions(ufunc, *it) for it in zip(*cases, strict=True)))
        arrays = [row[picks] for row in cases]
        if repeats_last:
            arrays[-1] = cases[-1][2]
        assert all_conditions(ufunc, *arrays) == expected, cases
        if kinds[0] != "i":
            out = (arrays[0], *[None] * (ufunc.nout - 1))
            assert all_conditions(ufunc, *arrays, out=out) == expected, cases


@pytest.mark.parametrize("name", ["sin", "tanh", "expm1", "log1p", "erf", "exp", "exp2"])
def test_float16_underflows_if_a_tiny_result_is_inexact(name):
    """Long calls take most results from the fast tier, whose last bits must not count."""
    ufunc, every = getattr(hu, name), np.arange(1 << 16, dtype=np.uint16).view(np.float16)
    with np.errstate(all="ignore"):
        singles = ufunc(every.astype(np.float32))
        is_tiny = (singles != 0) & (np.abs(singles) < np.finfo(np.float16).tiny)
        down, up = getattr(hu.bounds, name)(every)
        is_exact = (down == up) & (down.astype(np.float16) == down)
    assert is_tiny.any()
    padded = np.full(200, 0.5, np.float16)
    for padded[77], exact in zip(every[is_tiny], is_exact[is_tiny], strict=True):
        assert all_conditions(ufunc, padded) == (set() if exact else {"underflow"}), padded[77]
