"""Random formulas have the bits, types, warnings and errors of the same code under the patches."""

import random
import warnings

import numpy as np
import pytest
import scipy.special as sp

import halfulp as hu

UNARY = [
    *(f"np.{it}({{}})" for it in "exp log log1p expm1 sin cos tanh arctan sqrt cbrt".split()),
    *(f"np.{it}({{}})" for it in "square reciprocal floor sign isnan signbit abs".split()),
    *(f"hu.{it}({{}})" for it in "exp erf gammaln softplus rsqrt sinpi".split()),
    *(f"sp.{it}({{}})" for it in "erfc gammaln ndtr expit logit gammasgn".split()),
    *(f"{{}} ** {it}" for it in "2 0.5 -1 0 1 3 2.0 -1.0 1.7 np.float64(2)".split()),
    *["-{}", "+{}", "abs({})", "~({} > 1)", "hu.sincos({})[1]", "np.modf({})[0]", "hu.powi({}, 3)"],
    *["np.clip({}, 0.25, 2)", "np.clip({}, 1, None)", "np.clip({}, None, 1.5)", "in_place({})"],
]
BINARY = [
    *(f"{{}} {it} {{}}" for it in "+ - * / + - * / ** // % < <= > >= == !=".split()),
    *(f"({{}} > 1) {it} ({{}} < 2)" for it in "&|^"),
    *(f"np.{it}({{}}, {{}})" for it in "minimum maximum fmax hypot arctan2 power".split()),
    *(f"np.{it}({{}}, {{}})" for it in "logaddexp copysign logical_and float_power".split()),
    *["hu.power({}, {})", "sp.xlogy({}, {})", "sp.boxcox({}, {})"],
]
TERNARY = ["np.where({} > 1, {}, {})", "np.where({}, {}, {})", "hu.fma({}, {}, {})"]
CONSTANTS = "0 1 2 -3 300 0.5 -1.25 1e-3 1e300 True np.pi np.float32(0.3) np.int8(3)".split()
TYPES = [np.float64, np.float32] * 4 + [np.float16, np.int64, np.int32, np.int8, np.uint8, bool]
SPECIAL = [0.0, -0.0, 1.0, -1.0, np.inf, -np.inf, np.nan, 1e-40, 6e4]
LENGTH = 1100


def in_place(x):
    x = x * 1
    x -= x * np.float64(0.3)
    return x


def random_function(choose):
    """Each line reads the one before it, so that none is left out of the pass."""
    names, lines = ["a", "b", "c"], ["def formula(a, b, c):"]
    for number in range(choose.randint(1, 8)):
        form = choose.choice(choose.choice([UNARY, UNARY, BINARY, BINARY, BINARY, TERNARY]))
        operands = [names[-1] if number else "a"]
        operands += [choose.choice(choose.choice([names, CONSTANTS])) for _ in range(2)]
        operands = [f"({it})" for it in operands[: form.count("{}")]]
        choose.shuffle(operands)
        lines.append(f"    t{number} = {form.format(*operands)}")
        names.append(f"t{number}")
    others = choose.choices(["a", *names[3:]], k=choose.choice([0, 0, 1, 2]))
    source = "\n".join([*lines, f"    return {', '.join([names[-1], *others])}"])
    namespace = {"np": np, "hu": hu, "sp": sp, "in_place": in_place}
    exec(source, namespace)
    return namespace["formula"], source


@np.errstate(all="ignore")
def random_array(choose, shape):
    numbers = np.random.default_rng(choose.getrandbits(32))
    dtype = choose.choice(TYPES)
    values = numbers.uniform(choose.choice([-3, 0.1]), 5, (*shape, 2))
    if np.dtype(dtype).kind == "f" and choose.random() < 0.5:
        values.flat[::50] = numbers.choice(SPECIAL, len(values.flat[::50]))
    values = (values > 1 if dtype is bool else values).astype(dtype)[..., 0]
    return choose.choice([values, values[::-1], values.copy(), values.copy()])


def random_arguments(choose):
    shape = choose.choice([(LENGTH,), (2, LENGTH), (3,)])
    scalars = [2, -1, 0.7, 2.0, True, np.float32(1.5), np.float64(0.1), np.array(3.0)]
    others = [
        choose.choice(scalars)
        if choose.random() < 0.3
        else random_array(choose, choose.choice([shape, shape[-1:]]))
        for _ in range(2)
    ]
    return [random_array(choose, shape), *others]


def outcome(function, arguments):
    """The results or the kind of error, and the warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            results = function(*arguments)
        except (TypeError, ValueError, OverflowError) as error:
            return error, None
    return results, {str(it.message) for it in caught}


@pytest.mark.parametrize("seed", range(20))
def test_random_formulas(seed, same):
    choose, computed = random.Random(seed), 0
    for _ in range(100):
        formula, source = random_function(choose)
        arguments = random_arguments(choose)
        with hu.patch_numpy(), hu.patch_scipy():
            expected, expected_warnings = outcome(formula, arguments)
        got, got_warnings = outcome(hu.fuse(formula), arguments)
        try:
            if isinstance(expected, Exception):
                assert isinstance(got, Exception)
            else:
                assert not isinstance(got, Exception), got
                same(got, expected)
                assert got_warnings == expected_warnings
                computed += 1
        except AssertionError as error:
            described = [f"{it.dtype}{it.shape}" if np.ndim(it) else it for it in arguments]
            error.add_note(f"{source}\non {described}, where NumPy gives {expected!r}")
            raise
    assert computed > 70
