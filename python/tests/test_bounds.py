"""`halfulp.bounds`: its results, and that no conversion makes them wrong."""

import ast
import ctypes
import doctest
import itertools
import operator
import pickle
import platform
import subprocess
import sys
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import mpmath
import numpy as np
import pandas as pd
import pytest

import halfulp as hu
from halfulp import bounds

OPERATIONS = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
}
OWN_NAMES = sorted({getattr(bounds, name).__name__ for name in bounds.__all__})
RECORDS = [it.name for it in hu._native.functions(False) if not it.is_complex]
widths = pytest.mark.parametrize("float_type", [np.float32, np.float64])


def exact(number):
    return Fraction(float(number))


def assert_tight(pair, value):
    down, up = pair
    assert exact(down) <= value <= exact(up)
    assert up == (down if exact(down) == value else np.nextafter(down, np.inf))


def conditions(ufunc, *arguments):
    seen = set()
    with np.errstate(all="call", call=lambda kind, _: seen.add(kind)):
        ufunc(*arguments)
    return seen


def test_every_function_has_both_names_and_a_stub():
    for function in hu._native.bounds():
        assert getattr(bounds, function.name) is getattr(bounds, function.c_name)
    assert {*RECORDS, *OPERATIONS} <= set(bounds.__all__)
    stub = ast.parse(Path(hu.__file__).with_name("bounds.pyi").read_text())
    stubbed = {it.target.id for it in stub.body if isinstance(it, ast.AnnAssign)}
    assert stubbed == set(bounds.__all__), "run `cargo run --release -p halfulp-check stubs`"


def test_pickles_and_docstrings():
    for ufunc in (getattr(bounds, name) for name in OWN_NAMES):
        assert pickle.loads(pickle.dumps(ufunc)) is ufunc
        test = doctest.DocTestParser().get_doctest(ufunc.__doc__, {"halfulp": hu}, "", None, 0)
        assert tuple(doctest.DocTestRunner().run(test)) == (0, 2)
    code = f"import pickle; print(*pickle.loads({pickle.dumps(bounds.exp2)!r})(4))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "16.0 16.0\n"


@widths
@pytest.mark.parametrize("name", RECORDS)
def test_bounds_are_neighbours_around_the_nearest_result_in_any_layout(name, float_type, same):
    ufunc, random = getattr(bounds, name), np.random.default_rng(3)
    arguments = [
        random.integers(-5, 9, 300)
        if kind == "i"
        else random.uniform(-1, 3, 300).astype(float_type)
        for kind in ufunc.types[0][: ufunc.nin]
    ]
    with np.errstate(all="ignore"):
        results, nearest = ufunc(*arguments), getattr(hu, name)(*arguments)
        nearest = nearest if isinstance(nearest, tuple) else (nearest,)
        for down, up, middle in zip(results[::2], results[1::2], nearest, strict=False):
            assert down.dtype == up.dtype == float_type
            assert np.all((down == middle) | (up == middle) | np.isnan(middle))
            assert np.all((down == up) | (np.nextafter(down, np.inf) == up) | np.isnan(middle))
            assert np.any(down < up)
        if name == "lgamma_r":
            same(results[2], nearest[1])
        for part in (slice(5), slice(None, None, -3)):
            same(ufunc(*(it[part] for it in arguments)), tuple(it[part] for it in results))
        first = next(it for it in arguments if it.dtype == float_type)
        same(ufunc(*arguments, out=(None, first, *[None] * (ufunc.nout - 2))), results)


@widths
def test_against_exact_values(float_type):
    pairs = np.random.default_rng(4).uniform(0.1, 9, (20, 2)).astype(float_type)
    for a, b in [*pairs, float_type([4, 1])]:
        for name, operation in OPERATIONS.items():
            assert_tight(getattr(bounds, name)(a, b), operation(exact(a), exact(b)))
        with mpmath.workprec(200):
            for name in ["exp", "sin", "log", "gamma", "sqrt"]:
                value = getattr(mpmath, name)(float(a))
                assert_tight(getattr(bounds, name)(a), Fraction(mpmath.nstr(value, 55)))


@pytest.mark.parametrize("number", [0.1, 1e-50, 1e50, 2**24 + 1, 10**20, 0.5, 3])
@pytest.mark.parametrize("narrow", [np.float16, np.float32])
def test_a_python_number_is_not_rounded_to_the_type_of_an_array(narrow, number):
    x, value = np.array([3], narrow), 3 * Fraction(number)
    for down, up in [
        bounds.multiply(x, number),
        bounds.multiply(number, pd.Series(x)),
        bounds.multiply.outer(x, number),
    ]:
        assert_tight((down[0], up[0]), value)
    is_short = number in (0.5, 3)
    assert bounds.multiply(x, number)[0].dtype == (np.float32 if is_short else np.float64)


def test_float16_gives_float32_and_integers_give_float64():
    assert bounds.exp(np.float16(12))[1].dtype == np.float32
    assert bounds.jn(np.int64(2), np.float16(1))[1].dtype == np.float32
    for integers in (np.int8(100), [2**53, -(2**63)], np.uint64(2**63), True, 2**70):
        assert bounds.cbrt(integers)[1].dtype == np.float64
    with pytest.raises(TypeError):
        bounds.exp(1.0, dtype=np.float16)


@pytest.mark.parametrize(
    "integers",
    [
        2**53 + 1,
        10**30,
        [0.5, 2**53 + 1],
        [0.5, np.int64(2**53 + 1)],
        np.int64(2**63 - 1),
        np.array([1, 2**64 - 1], np.uint64),
        pd.Series([2**53 + 1]),
    ],
    ids=repr,
)
def test_an_integer_that_is_no_float_is_refused(integers):
    with pytest.raises(ValueError, match="not exactly a float64"):
        bounds.sin(integers)
    with pytest.raises(ValueError, match="not exactly a float64"):
        bounds.add(np.float32(1), integers)


def test_a_narrower_type_takes_only_the_values_that_it_has():
    for options in [{"dtype": np.float32}, {"signature": "f->ff"}]:
        assert bounds.sqrt([4.0, np.inf], **options)[0].dtype == np.float32
        for argument in (0.1, np.array([4, 1e-300]), np.int32(2**24 + 1)):
            with pytest.raises(ValueError, match="not exactly a float32"):
                bounds.sqrt(argument, **options)


def test_a_narrower_output_is_refused_and_left_alone():
    wide, narrow = np.zeros(3), np.zeros(3, np.float32)
    calls = [
        lambda: bounds.exp(np.ones(3), out=(wide, narrow)),
        lambda: bounds.exp(np.ones(3), narrow, wide),
        lambda: bounds.exp(1.0, out=(narrow, narrow.copy()), casting="unsafe"),
        lambda: bounds.add(np.float32(1), 0.1, out=(narrow, None)),
        lambda: bounds.add.outer(np.ones(3), 0.1, out=(narrow, wide)),
    ]
    for call in calls:
        with pytest.raises(TypeError, match="might exclude the exact value"):
            call()
    assert not wide.any() and not narrow.any()
    bounds.divide(np.float32(1), 3, out=(wide, narrow))
    assert wide[0] < 1 / 3 < float(narrow[0])


def test_outer_rounds_no_operand():
    with pytest.raises(ValueError, match="not exactly a float64"):
        bounds.add.outer([2**53 + 1], [0.0])
    with pytest.raises(ValueError, match="not exactly a float32"):
        bounds.multiply.outer([0.1], [1.0], dtype=np.float32)


def test_a_bad_integer_leaves_the_outputs_alone():
    out, n = (np.zeros(20000), np.zeros(20000)), np.full(20000, 2, np.float32)
    n[-1] = 0.5
    with pytest.raises(TypeError, match="whole number"):
        bounds.powi(3.0, n, out=out)
    assert not np.any(out)
    with pytest.raises(TypeError, match="whole number"):
        bounds.powi.outer(3.0, n)


def test_fuse_refuses_them():
    with pytest.raises(TypeError, match=r"halfulp\.bounds"):
        hu.fuse(lambda x: bounds.add(x, 0.1)[0])(np.ones(3, np.float32))


@widths
def test_warnings(float_type):
    info = np.finfo(float_type)
    cases = [
        (bounds.log, [0], {"divide by zero"}),
        (bounds.divide, [1, 0], {"divide by zero"}),
        (bounds.log, [-1], {"invalid value"}),
        (bounds.subtract, [np.inf, np.inf], {"invalid value"}),
        (bounds.exp, [1000], {"overflow"}),
        (bounds.add, [info.max, 1], {"overflow"}),
        (bounds.exp, [-1000], {"underflow"}),
        (bounds.divide, [info.tiny, 3], {"underflow"}),
        (bounds.divide, [info.tiny, 4], set()),
        (bounds.subtract, [1, 1], set()),
        (bounds.exp, [-np.inf], set()),
        (bounds.sincos, [info.smallest_subnormal], {"underflow"}),
    ]
    for (ufunc, arguments, due), count in itertools.product(cases, [1, 100]):
        arrays = [np.full(count, it, float_type) for it in arguments]
        assert conditions(ufunc, *arrays) == due, (ufunc, arguments)


@contextmanager
def rounding_up_and_flushing():
    libm, environment = ctypes.CDLL("libm.so.6"), (ctypes.c_uint32 * 8)()
    libm.fegetenv(environment)
    # The last word is MXCSR.
    libm.fesetenv((ctypes.c_uint32 * 8)(*environment[:7], 0xDFC0))
    try:
        yield
    finally:
        libm.fesetenv(environment)


@pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="it sets MXCSR through glibc"
)
def test_another_floating_point_mode_changes_nothing(same):
    singles, tiny = np.float32([1e-40, 0.3] * 20), 5e-324
    calls = [
        lambda: bounds.log(singles),
        lambda: bounds.multiply(singles, np.float64(0.1)),
        lambda: bounds.add(singles, tiny),
    ]
    with rounding_up_and_flushing():
        results, flushed = [call() for call in calls], tiny * 3
    assert flushed == 0
    for call, result in zip(calls, results, strict=True):
        same(result, call())
