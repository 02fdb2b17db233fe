"""A tiny result underflows only if it is inexact."""

import numpy as np
import pytest

import halfulp as hu
from halfulp import bounds


def underflows(function, *arguments, **options):
    seen = set()
    with np.errstate(all="call", call=lambda kind, _: seen.add(kind)):
        function(*arguments, **options)
    return "underflow" in seen


def cases(dtype):
    """Each has a function, arguments whose tiny result is exact, and some whose result is not."""
    info = np.finfo(dtype)
    unit, least, normal = float(info.smallest_subnormal), info.minexp - info.nmant, info.minexp
    sixths = 2.0 ** (-(-least // 6) * 4)
    return [
        ("exp2", [normal], [normal - 0.5]),
        ("exp2", [least], [least - 1]),
        ("fma", [unit, 1, 0], [unit, 0.75, 0]),
        ("fma", [3 * unit, 1, -3 * unit], [3 * unit, 1.125, -3 * unit]),
        ("fnms", [0, 7, unit], [unit, 0.25, unit]),
        ("hypot", [unit, 0], [unit, unit]),
        ("hypot", [-20 * unit, 21 * unit], [20 * unit, 22 * unit]),
        ("power", [0.5, -least], [0.5, 1 - least]),
        ("power", [-3 * unit, 1], [3 * 2.0 ** (least // 2 - 1), 2]),
        ("power", [9 * sixths, 1.5], [11 * sixths, 1.5]),
        ("powr", [4, (least + 1) / 2], [4, (least + 1.5) / 2]),
        ("powi", [2, least], [3, normal * 2 // 3]),
        ("pown", [-0.5, 1 - normal], [0.75, -3 * normal]),
        ("rootn", [2.0 ** (1 - normal), -1], [3 * 2.0**-normal, -1]),
        ("compoundn", [-0.5, -least], [2, normal * 2 // 3]),
    ]


def test_exact_and_inexact_results_alone_and_in_arrays(tier, dtype):
    for name, exact, inexact in cases(dtype):
        ufunc = getattr(tier, name)
        for count in (1, 9000):
            types = [np.int32 if kind == "i" else dtype for kind in ufunc.types[0][: ufunc.nin]]
            arrays = [np.full(count, *it) for it in zip(exact, types, strict=True)]
            assert not underflows(ufunc, *arrays), (name, exact, count)
            for array, argument in zip(arrays, inexact, strict=True):
                array[-1] = argument
            assert underflows(ufunc, *arrays), (name, inexact, count)
            assert underflows(ufunc, *arrays, out=arrays[0]), (name, inexact, count)


@pytest.mark.parametrize("kind", [np.complex64, np.complex128])
def test_exact_parts_of_complex_results(kind):
    info = np.finfo(kind)
    unit, least = float(info.smallest_subnormal), info.minexp - info.nmant
    for ufunc, exact, inexact in [
        (np.abs, [(3 + 4j) * unit], [(3 + 5j) * unit]),
        (np.divide, [(3 + 1j) * unit, 1 + 1j], [(3 + 2j) * unit, 1 + 1j]),
        (np.divide, [(1 + 2j) * unit, (1 + 2j) * unit], [1 + unit * 1j, 3]),
        (np.power, [-0.5, -least], [-0.5, 0.25 - least]),
    ]:
        for count in (1, 3000):
            arrays = [np.full(count, it, kind) for it in exact]
            with hu.patch_numpy():
                assert not underflows(ufunc, *arrays), (ufunc, exact, count)
                for array, argument in zip(arrays, inexact, strict=True):
                    array[-1] = argument
                assert underflows(ufunc, *arrays), (ufunc, inexact, count)


@pytest.mark.parametrize("count", [1, 100])
def test_float16_underflows_even_if_float32_rounds_to_it(tier, count):
    x = np.full(count, 2.0**-24, np.float16)
    for ufunc in (tier.sin, tier.tanh, tier.expm1, tier.log1p, tier.arcsin):
        assert underflows(ufunc, x), ufunc
    assert underflows(tier.fma, x, x, x)
    assert not underflows(tier.logaddexp, x, -np.inf)


def test_under_the_patch_and_in_fused_functions():
    with hu.patch_numpy():
        assert not underflows(np.exp2, -1022.0)
        assert not underflows(np.hypot, 5e-324, 0)
        assert underflows(np.exp2, -1022.5)
    fused = hu.fuse(lambda x: 0.5**x)
    assert not underflows(fused, np.full(100, 1074.0))
    assert underflows(fused, np.full(100, 1073.5))


@pytest.mark.parametrize("float_type", [np.float32, np.float64])
@pytest.mark.parametrize("name", ["fma", "hypot", "power", "compoundn"])
def test_short_arguments_underflow_if_their_bounds_differ(name, float_type):
    info, random, count = np.finfo(float_type), np.random.default_rng(2), 1500
    least = info.minexp - info.nmant
    binades, odd = least + random.integers(-3, 14, count), random.integers(1, 16, (3, count))
    y = random.choice([1, 1.5, 2, 3, 1.25, -2, 5], count)
    base = odd[0] ** random.choice([0, 1, 2, 4], count) * 2.0 ** np.round(binades / y)
    arguments = {
        "fma": [odd[0] * 2.0 ** (binades // 2), odd[1] * 2.0 ** (least // 2), -odd[2] * 2.0**least],
        "hypot": odd[:2] * 2.0**least,
        "power": [base, y],
        "compoundn": [odd[0] / 16 - 1, np.round(binades / np.log2(odd[0] / 16))],
    }[name]
    with np.errstate(all="ignore"):
        arguments = [it.astype(float_type) for it in arguments]
        down, up = getattr(bounds, name)(*arguments)
    is_tiny = np.maximum(abs(down), abs(up)) < info.tiny
    found = [underflows(getattr(hu, name), *it) for it in zip(*arguments, strict=True)]
    np.testing.assert_array_equal(np.array(found)[is_tiny], (down < up)[is_tiny])
    is_exact = is_tiny & (down == up)
    assert 16 < is_exact.sum() < is_tiny.sum()
    assert not underflows(getattr(hu, name), *(it[is_exact] for it in arguments))
