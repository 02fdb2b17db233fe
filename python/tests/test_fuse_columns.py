"""On the columns of pandas and Polars, a fused function gives what the plain one gives."""

import inspect
import itertools

import numpy as np
import pandas as pd
import polars as pl
import polars.testing
import pytest

import halfulp as hu
from halfulp._fuse import evaluate

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def in_place(x, y):
    z = x * 2
    z += y * 0.5
    return z


# With the values below, Polars' own powers and quotients are exact.
FUNCTIONS = [
    lambda x, y: x + y,
    lambda x, y: y * 3 - x,
    lambda x, y: -abs(x) * 0.5,
    lambda x, y: x / y,
    lambda x, y: 1 / y + x / 2,
    lambda x, y: x // y,
    lambda x, y: 7 % y + x % 3,
    lambda x, y: np.floor_divide(x, y),
    lambda x, y: x**2 + 2 ** abs(y),
    lambda x, y: x ** abs(y),
    lambda x, y: x**0,
    lambda x, y: 1 ** abs(y),
    lambda x, y: x * np.log(2),
    lambda x, y: np.log(2) * x,
    lambda x, y: np.exp(x * 0.25) + np.hypot(x, y),
    lambda x, y: np.fmax(np.sqrt(x * 1.0), y),
    lambda x, y: x < y,
    lambda x, y: x <= y,
    lambda x, y: np.sqrt(x * 1.0) > 1,
    lambda x, y: x >= y,
    lambda x, y: x == y,
    lambda x, y: x != y,
    lambda x, y: (x > 0) | (y > 0),
    lambda x, y: (x > 0) & ~(y > 0),
    lambda x, y: (x > 0) ^ (y > 0),
    lambda x, y: (x > 0) + (y > 0),
    lambda x, y: (x > 0) * y,
    lambda x, y: x.clip(0, 2) + y,
    lambda x, y: (x * 1.0).clip(y * 1.0, None),
    lambda x, y: (x + 1, y * 2),
    in_place,
]
each_function = pytest.mark.parametrize(
    "function", FUNCTIONS, ids=lambda it: inspect.getsource(it).split(":")[1].strip(" ,\n")
)


def pairs(kind, has_gaps):
    values = [-2, 0, 1, 4, *[np.nan, np.inf] * ("loat" in kind), *[None] * has_gaps]
    return zip(*itertools.product(values, values), strict=True)


def both(function, *arguments, finish=lambda it: it):
    """The pairs of a fused result and a plain one."""

    def results(function):
        made = function(*arguments)
        return [*map(finish, made if isinstance(made, tuple) else [made])]

    with hu.patch_numpy():
        expected = results(function)
    return zip(results(hu.fuse(function)), expected, strict=True)


@each_function
@pytest.mark.parametrize("has_nulls", [False, True])
@pytest.mark.parametrize(
    "kinds", ["Float64 Float64", "Float32 Float32", "Float32 Float64", "Int64 Int64", "Int32 Int16"]
)
def test_polars(function, kinds, has_nulls):
    columns = zip("xy", pairs(kinds, has_nulls), kinds.split(), strict=True)
    x, y = (pl.Series(name, it, getattr(pl, kind), strict=False) for name, it, kind in columns)

    def selected(column):
        return pl.DataFrame([x, y]).select(column, index=pl.int_range(len(x))).to_series()

    for arguments in [(x, y), (pl.col("x"), pl.col("y")), (pl.col("x"), pl.col("y").first())]:
        for got, expected in both(function, *arguments, finish=selected):
            pl.testing.assert_series_equal(
                got, expected, check_exact=True, check_names=expected.name != "literal"
            )


@each_function
@pytest.mark.parametrize(
    "kinds",
    [
        "float64 float64",
        "float32 float32",
        "float32 float64",
        "int64 int64",
        "Float64 Float64",
        "Float32 float32",
        "Int64 Int64",
    ],
)
def test_pandas(function, kinds):
    columns = zip(pairs(kinds, kinds[0].isupper()), kinds.split(), strict=True)
    x, y = (pd.Series(it, dtype=kind) for it, kind in columns)
    for got, expected in both(function, x, y):
        pd.testing.assert_series_equal(got, expected, check_exact=True)
    if not {"hypot", "fmax", "clip"} & {*function.__code__.co_names}:
        frames = pd.DataFrame({"a": x, "b": y}), pd.DataFrame({"a": y, "b": x})
        for got, expected in both(function, *frames):
            pd.testing.assert_frame_equal(got, expected, check_exact=True)


@pytest.mark.parametrize("kind", ["float64", "Float64"])
@pytest.mark.parametrize(
    "function", [lambda x, y: x**y, lambda x, y: (x + 1, y * 2), lambda x, y: x * y]
)
def test_pandas_aligns_as_the_operators_do(function, kind):
    x = pd.Series([1, None, 3, 1], list("abcd"), kind)
    y = pd.Series([0, 2, None, 0], list("bcde"), kind)
    for got, expected in both(function, x, y):
        pd.testing.assert_series_equal(got, expected, check_exact=True)
    frame = pd.DataFrame({"b": x, "c": x})
    for other in (y[:2], pd.DataFrame({"b": y, "c": y})):
        got, expected = next(iter(both(function, frame, other)))
        pd.testing.assert_frame_equal(got, expected, check_exact=True)


@pytest.mark.parametrize("wrap", [pd.Index, pd.array])
def test_pandas_without_a_series(wrap):
    x = wrap([1, None, 0], dtype="Int64")
    for got, expected in both(lambda x: (x**0, 1**x, x // 0, (x > 0) | True), x):
        assert type(got) is type(expected)
        pd.testing.assert_series_equal(pd.Series(got), pd.Series(expected))


def test_pandas_with_arrows_arrays():
    x = pd.Series([1.0, None, -1.0], dtype="float64[pyarrow]")
    for got, expected in both(lambda x: (x * 2, x**0, ~(x > 0)), x):
        pd.testing.assert_series_equal(got, expected, check_exact=True)


def test_na_itself():
    x = pd.Series([1, 0, None], dtype="Int64")
    for function in (lambda x: x**pd.NA, lambda x: pd.NA**x, lambda x: (x > 0) | pd.NA):
        pd.testing.assert_series_equal(hu.fuse(function)(x), function(x))


def test_a_missing_value_that_is_not_chosen_does_not_count():
    fused = hu.fuse(lambda x, y: np.where(y > 0, x, np.zeros_like(x)))
    x, y = [None, None, 3.0, 4.0], [1.0, -1.0, 1.0, None]
    assert fused(pl.Series(x), pl.Series(y)).to_list() == [None, 0, 3, 0]
    x, y = (pd.Series(it, dtype="Float64") for it in (x, y))
    expected = pd.Series([None, 0, 3, None], dtype="Float64")
    pd.testing.assert_series_equal(fused(x, y), expected)
    pd.testing.assert_frame_equal(fused(x.to_frame(), y.to_frame()), expected.to_frame())


@pytest.mark.parametrize("wrap", [pd.Series, pl.Series])
@pytest.mark.parametrize("values", [[1, 0, -1], [1.0, np.nan, -1.0]])
def test_numpys_rules_apply_after_where(wrap, values, same):
    def function(x):
        chosen = np.where(x < 0, 5, x)
        return chosen > 0, chosen // 0

    for got, expected in both(function, wrap(values)):
        same(got.to_numpy(), expected)


def test_polars_gets_correct_rounding_step_by_step_too(same):
    def function(x, n):
        return (x / 3) ** 1.7 + n // 2

    x, n = np.linspace(1, 9, 999), np.arange(999)
    same(hu.fuse(function)(pl.Series(x), pl.Series(n)).to_numpy(), hu.fuse(function)(x, n))


def test_what_polars_cannot_hold_is_refused():
    x, fused = pl.Series([1.0, 2.0]), hu.fuse(lambda x, y: x * y)
    for call, words in [
        (lambda: fused(x.to_frame(), 2), "Pass its columns"),
        (lambda: fused(x, pd.Series([1.0, 2.0])), "beside a column"),
        (lambda: fused(x, 2, out=np.zeros(2)), "takes no `out=`"),
        (lambda: fused(x, np.ones((2, 2))), "No column"),
    ]:
        with pytest.raises(TypeError, match=words):
            call()


@pytest.mark.parametrize(
    ("x", "has_where"),
    [
        (pd.Series([1.0, np.nan]), True),
        (pd.Series([1.0, np.nan], dtype="float32"), True),
        (pd.Series([1.0, None], dtype="Float64"), False),
        (pl.Series([1.0, np.nan]), True),
        (pl.Series([1.0, np.nan], dtype=pl.Float32), True),
        (pl.Series([1.0, None]), False),
    ],
)
def test_floats_take_one_pass(x, has_where, monkeypatch):
    @hu.fuse
    def function(x, k):
        y = np.exp(-0.3 * x) * k * (x / 2) ** 1.5
        return np.where((x > 0) & (y < 1), y, 0) if has_where else y

    function(x, 1.5)
    passes, run = [], evaluate.run
    monkeypatch.setattr(evaluate, "run", lambda *it: passes.append(0) or run(*it))
    function(x, 2.5)
    assert len(passes) == 1
