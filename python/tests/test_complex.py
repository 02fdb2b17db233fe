"""Complex numbers in the ufuncs, under `patch_numpy` and in `fuse`."""

import os
import subprocess
import sys
import warnings

import dask.array as da
import mpmath
import numpy as np
import pandas as pd
import pytest

import halfulp as hu
from halfulp._patch import complex_counterparts

UFUNCS = sorted({it.__name__ for it in hu._ufuncs.ROUNDED.values() if "D" in it.types[-1]})
REFERENCES = {
    "absolute": abs,
    "angle": mpmath.arg,
    "divide": lambda z, w: z / w,
    "log2": lambda z: mpmath.log(z, 2),
    "log10": lambda z: mpmath.log(z, 10),
}


@pytest.fixture(params=[np.complex64, np.complex128], ids=lambda it: it.__name__)
def kind(request):
    return request.param


@pytest.fixture
def z(kind):
    """Two operands, with more elements than fill a loop's buffers."""
    return np.random.default_rng(5).uniform(-3, 3, (2, 2200)).view(complex).astype(kind)


@pytest.fixture
def same(same):
    def check(got, expected):
        assert np.asarray(got).dtype == np.asarray(expected).dtype
        same((np.real(got), np.imag(got)), (np.real(expected), np.imag(expected)))

    return check


def product(z, w):
    parts = z.real * w.real - z.imag * w.imag, z.real * w.imag + z.imag * w.real
    return np.stack(parts, axis=-1).view(z.dtype)[..., 0]


def test_every_complex_record_has_loops():
    assert len(UFUNCS) == 23
    assert (hu.abs, hu.arg, hu.div) == (hu.absolute, hu.angle, hu.divide)
    assert "abs" not in hu.__all__ + hu.fast.__all__


@pytest.mark.parametrize("name", UFUNCS)
def test_results_are_mpmaths(name, z, kind):
    ufunc, name = getattr(hu, name), name.removesuffix("_")
    reference = REFERENCES.get(name) or getattr(mpmath, name.replace("arc", "a"))
    operands = z[: ufunc.nin, :40]
    for ours, *arguments in zip(ufunc(*operands), *operands, strict=True):
        with mpmath.workprec(200):
            exact = reference(*(mpmath.mpc(complex(it)) for it in arguments))
            if name == "power":
                assert abs(complex(ours) - exact) <= 2 * np.finfo(kind).eps * abs(exact)
                continue
        with mpmath.workprec(np.finfo(kind).nmant + 1):
            assert complex(ours) == complex(+exact)


@pytest.mark.parametrize("name", UFUNCS)
def test_every_layout_and_tier_has_the_same_bits(name, z, same):
    ufunc = getattr(hu, name)
    operands = z[: ufunc.nin]
    expected = ufunc(*operands)
    assert expected.dtype == (z.real.dtype if name in ("absolute_", "angle_") else z.dtype)
    same(getattr(hu.fast, name)(*operands), expected)
    same(ufunc(*operands[:, :5]), expected[:5])
    same(ufunc(*operands[:, ::-3]), expected[::-3])
    repeated = np.broadcast_to(operands[-1, 0], expected.shape)
    same(ufunc(*operands[:-1], repeated), ufunc(*operands[:-1], repeated.copy()))
    same(ufunc(*operands.astype(z.dtype.newbyteorder())), expected)
    mask, out = z[0].real > 0, np.zeros_like(expected)
    same(ufunc(*operands, out=out, where=mask), np.where(mask, expected, 0))
    own = operands.copy()
    same(ufunc(*own, out=own[-1] if expected.dtype == z.dtype else own[-1].imag), expected)


def test_types():
    single = np.ones(3, np.complex64)
    assert hu.power(single, 2.5).dtype == hu.power(single.real, 1j).dtype == np.complex64
    assert hu.divide(single, np.ones(3)).dtype == np.complex128
    assert type(hu.exp(1j)) is np.complex128
    assert hu.sqrt(-4.0, dtype=complex) == 2j
    assert hu.absolute(single, dtype=float).dtype == np.float64
    assert hu.log1p(1e-18 + 1e-18j) == 1e-18 + 1e-18j
    for refused in (hu.cbrt, hu.exp2, hu.gamma):
        with pytest.raises(TypeError, match="not supported for the input types"):
            refused(single)


def test_real_numbers_stay_real(dtype, same):
    x = np.array([-2.5, -0.0, 0.0, 3.0] * 10, dtype)
    same(hu.absolute(x), np.absolute(x))
    same(hu.angle(x), hu.arctan2(0, x))
    same(hu.divide(x, 3), x / 3)
    assert hu.divide(1, 4) == 0.25


@pytest.mark.parametrize("length", [1, 100])
@pytest.mark.parametrize(
    ("ufunc", "arguments", "words"),
    [
        (hu.log, [0], "divide by zero"),
        (hu.arctan, [1j], "divide by zero"),
        (hu.divide, [1 + 1j, 0], "divide by zero"),
        (hu.exp, [1000 + 1j], "overflow"),
        (hu.exp, [-1000], "underflow"),
        (hu.sin, [np.inf], "invalid value"),
        (hu.exp, [0], None),
        (hu.log, [1j], None),
        (hu.sqrt, [-4], None),
        (hu.cos, [np.nan], None),
        (hu.divide, [1 + 2j, 2 + 4j], None),
        (hu.power, [1j, 2], None),
        (hu.absolute, [0], None),
    ],
)
def test_warnings(ufunc, arguments, words, kind, length):
    with np.errstate(all="warn"), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        ufunc(*(np.full(length, it, kind) for it in arguments))
    expected = [f"{words} encountered in {ufunc.__name__}"] if words else []
    assert [str(it.message) for it in caught] == expected


def test_a_result_may_be_the_next_argument(z, same):
    row = z[0, :40] / np.abs(z[0, :40])
    with hu.patch_numpy():
        for ufunc, step in [(hu.divide, hu.divide), (np.power, hu.power), (np.multiply, product)]:
            expected = [row[0]]
            for it in row[1:]:
                expected.append(step(expected[-1], it)[()])
            same(ufunc.accumulate(row), np.array(expected))
            same(ufunc.reduce(row), expected[-1])


@pytest.mark.parametrize("name", sorted(it.__name__ for it in complex_counterparts()))
def test_the_patch_gives_our_bits_and_then_numpys(name, z, same):
    theirs = getattr(np, name)
    ours = {
        "multiply": product,
        "square": lambda z: product(z, z),
        "reciprocal": lambda z: hu.divide(1, z),
        "sign": lambda z: z.real / hu.absolute(z) + 1j * (z.imag / hu.absolute(z)),
        "exp2": lambda z: hu.power(2, z),
        "float_power": lambda z, w: hu.power(z, w, dtype=complex),
    }.get(name) or getattr(hu, name)
    before = theirs(*z[: theirs.nin])
    with hu.patch_numpy():
        same(theirs(*z[: theirs.nin]), ours(*z[: theirs.nin]))
    same(theirs(*z[: theirs.nin]), before)


def test_the_sign_of_huge_tiny_and_special_numbers(kind, same):
    info, z = np.finfo(kind), np.array([3 + 3j, 3 - 2j, -1 + 3j, 3j], kind)
    special = np.array([0, np.inf, complex(1, -np.inf), complex(np.nan, 1)], kind)
    numpys = np.sign(special)
    with hu.patch_numpy(), np.errstate(over="raise", under="raise"):
        for exponent in (info.maxexp - 2, info.minexp - info.nmant):
            scaled = np.ldexp(z.view(info.dtype), exponent).view(kind)
            mixed = np.stack([scaled, special], axis=1).ravel()
            np.sign(mixed, out=mixed)
            same(mixed[::2], np.sign(z))
            same(mixed[1::2], numpys)
            same(hu.fuse(np.sign)(scaled), np.sign(z))


def test_the_product_in_every_layout(z, same):
    a, b = z
    with hu.patch_numpy():
        for left, right in [(a, b), (a, b[0]), (a[0], b), (a, a), (a[::-2], b[::2])]:
            expected = product(left, right)
            same(left * right, expected)
            for own in (it.copy() for it in (left, right) if np.ndim(it)):
                pair = [own if np.array_equal(it, own) else it for it in (left, right)]
                same(np.multiply(*pair, out=own), expected)
        assert not (a * a.conj()).imag.any()
        same(np.angle(a), hu.angle(a))
        # The real part is a difference of two products, whose sum would overflow.
        large = np.sqrt(np.finfo(a.dtype).max) * (0.95 + 0.45j)
        for length in (1, 3, 100):
            assert np.isfinite(np.square(np.full(length, large, a.dtype))).all()


def test_the_patch_keeps_numpys_powers_of_zero_and_infinity(kind, same):
    values = np.array([0, 1, -2, 2, 1j, np.inf, complex(1, np.inf), np.nan], kind)
    z, w = np.meshgrid(values, values)
    is_special = (z == 0) | ~np.isfinite(z) | ~np.isfinite(w)
    with np.errstate(all="ignore"):
        expected = np.where(is_special, np.power(z, w), hu.power(z, w))
        with hu.patch_numpy():
            same(np.power(z, w), expected)


def test_the_patch_gives_the_same_bits_whatever_numpy_takes_the_cpu_for():
    code = """
import hashlib, numpy as np, halfulp as hu
z, w = np.random.default_rng(1).uniform(-3, 3, (2, 200)).view(complex)
def digest():
    pairs = [(z, w), (z.astype("F"), w.astype("F"))]
    parts = [it for z, w in pairs for it in (z * w, z / w, z**2, z**-1, z**w, abs(z), np.angle(z))]
    return hashlib.sha256(b"".join(it.tobytes() for it in parts)).hexdigest()
print(digest())
with hu.patch_numpy():
    print(digest())
"""
    features = " ".join(np.show_config("dicts")["SIMD Extensions"].get("found", []))
    (plain, patched), (plain_without, patched_without) = (
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | it).split()
        for it in ({}, {"NPY_DISABLE_CPU_FEATURES": features, "HALFULP_BACKEND": "portable"})
    )
    assert patched == patched_without
    if plain == plain_without:
        pytest.skip("on this CPU, NumPy's own bits are the same too")


def test_numpys_own_complex_tests_pass_under_the_patch(their_tests):
    passed, failed = their_tests("numpy", "numpy._core.tests.test_umath_complex")
    assert failed == []
    assert passed > 300


FORMULAS = [
    lambda z, w: np.exp(2j * np.pi * z.real) * w / (1 + z**2),
    lambda z, w: 20 * np.log10(abs(z * w.conj())) + np.angle(z, deg=True) - np.angle(w.imag),
    lambda z, w: np.where(np.real(z) > np.imag(w), np.sqrt(z), 1j) ** 0.3 - z**-1,
    lambda z, w: np.where(z - z.real, hu.arccos(w), np.zeros_like(z)) + hu.angle(z).imag,
    lambda z, w: z.astype(np.complex64) * (w.real > 0) + z.imag.astype(np.int8).astype(complex),
]


@pytest.mark.parametrize("formula", FORMULAS)
def test_fused_formulas_have_the_bits_of_the_patch(formula, z, same):
    with hu.patch_numpy():
        expected, of_numbers = formula(*z), formula(z[0, ::2], z[1, :1])
    fused = hu.fuse(formula)
    same(fused(*z), expected)
    same(fused(z[0, ::2], z[1, :1]), of_numbers)
    same(fused(*z, out=np.zeros_like(expected)), expected)
    same(fused(da.from_array(z[0], 500), z[1]).compute(scheduler="sync"), expected)
    same(fused(pd.Series(z[0]), z[1]).to_numpy(), expected)


def test_fuse_takes_complex_constants_and_warns_as_numpy_does(z, same):
    scaled = hu.fuse(lambda x, factor: x * factor)
    for factor in (2.0, 2j, 2, np.complex128(1 + 2j), 3j):
        same(scaled(z[0].real, factor), z[0].real * factor)
    with pytest.warns(np.exceptions.ComplexWarning):
        same(hu.fuse(lambda z: z.astype(float))(z), z.real.astype(float))
    with pytest.warns(RuntimeWarning, match="divide by zero encountered in log"):
        hu.fuse(lambda z: np.log(z - z))(z)
    with pytest.raises(TypeError, match="Cannot cast"):
        scaled(z, 2, out=np.zeros(z.shape))
