"""Integers give float64, and an integer argument may have any type that holds a whole number."""

import pickle

import numpy as np
import pytest

import halfulp as hu

INTEGERS = "?bBhHiIlLqQ"


@pytest.fixture(params=["powi", "pown", "rootn", "compoundn", "jn", "yn"])
def of_integer(request, tier):
    """A ufunc with an integer argument, and a function that puts `x` and `n` in its order."""
    is_first = request.param in ("jn", "yn")
    return getattr(tier, request.param), lambda x, n: (n, x) if is_first else (x, n)


def test_small_integers_lose_nothing(tier, same):
    same(tier.powi(10, np.arange(3, 7)).round(), np.array([1e3, 1e4, 1e5, 1e6]))
    same(tier.jn(np.arange(4), 10), tier.jn(np.arange(4), 10.0))
    same(tier.gamma(np.int8(10)).round(), np.float64(362880))
    same(tier.power(np.uint8(47), 2).round(), np.float64(2209))


@pytest.mark.parametrize("kind", INTEGERS)
@np.errstate(all="ignore")
def test_without_a_float_operand_the_result_is_float64(tier, ufunc, kind, same):
    ufunc, n = getattr(tier, ufunc.__name__), np.array([0, 1, 3, 47]).astype(kind)
    x = n.astype(np.float64)
    same(ufunc(*[n] * ufunc.nin), ufunc(*[x] * ufunc.nin))
    for number in (3, True, 3.0):
        for which in range(ufunc.nin):
            before, after = which, ufunc.nin - which - 1
            expected = ufunc(*[x] * before, np.float64(number), *[x] * after)
            same(ufunc(*[n] * before, number, *[n] * after), expected)


@pytest.mark.parametrize("kind", INTEGERS)
@pytest.mark.parametrize("name", ["power", "hypot", "logaddexp", "arctan2", "powi", "jn"])
def test_so_it_is_in_every_method(tier, name, kind, same):
    ufunc, n = getattr(tier, name), np.array([47, 2]).astype(kind)
    x = n.astype(np.float64)
    same(ufunc.outer(n, n), ufunc.outer(x, x))
    same(ufunc.reduce(n), ufunc(*x))
    same(ufunc.accumulate(n), np.array([x[0], ufunc(*x)]))
    same(ufunc.reduceat(n, [0]), np.array([ufunc(*x)]))


def test_at_computes_integers_in_float64():
    # The result is 200.998, which float16 would round to 201.
    n = np.array([200], np.uint8)
    hu.hypot.at(n, [0], np.uint8(20))
    assert n.tolist() == [200]


@pytest.mark.parametrize("kind", "bBhl")
def test_a_float_operand_or_an_option_sets_the_type(ufunc, dtype, kind, same):
    n, kinds = np.array([1, 2, 3], kind), ufunc.types[0].split("->")[0]
    floats = [n if it == "i" else n.astype(dtype) for it in kinds]
    with np.errstate(all="ignore"):
        expected = ufunc(*floats)
        assert np.asarray(expected[0]).dtype == dtype
        outputs = (dtype, *[None] * (ufunc.nout - 1))
        same(ufunc(*[n] * ufunc.nin, signature=(*[None] * ufunc.nin, *outputs)), expected)
        inputs = [None if it == "i" else dtype for it in kinds]
        same(ufunc(*[n] * ufunc.nin, signature=(*inputs, *[None] * ufunc.nout)), expected)
        if ufunc is not hu.lgamma_r:
            same(ufunc(*[n] * ufunc.nin, dtype=dtype), expected)


def test_a_signature_leaves_later_calls_alone():
    x, y = np.ones(2, np.float32), np.ones(2, np.uint64)
    with pytest.raises(TypeError):
        hu.powr(x, y, signature=(np.float32, None, None))
    assert hu.powr(x, y).dtype == np.float64


def test_the_patch_keeps_numpys_types():
    def types():
        return [(np.exp(n).dtype, (n**n).dtype) for n in (np.ones(2, it) for it in INTEGERS)]

    before = types()
    with hu.patch_numpy():
        assert types() == before


@pytest.mark.parametrize("kind", INTEGERS + "efd")
def test_the_integer_may_have_any_real_type(of_integer, dtype, kind, same):
    ufunc, ordered = of_integer
    x, n = np.linspace(1, 2, 700).astype(dtype), (np.arange(700) % 3 + 1).astype(kind)
    expected = ufunc(*ordered(x, n.astype(np.int32)))
    same(ufunc(*ordered(x, n)), expected)
    same(ufunc(*ordered(x[::-2], n[::-2])), expected[::-2])
    for one in (n[1], n[1].item()):
        same(ufunc(*ordered(x, one)), ufunc(*ordered(x, np.int32(one))))


def test_the_extreme_integers_fit(same):
    n = np.array([-(2**31), 2**31 - 1], np.int32)
    for kind in (np.int64, np.float64):
        same(hu.powi(1 + 2**-30, n.astype(kind)), hu.powi(1 + 2**-30, n))


def test_a_missing_integer_gives_nan(of_integer, dtype, same):
    ufunc, ordered = of_integer
    x, is_missing = np.ones(700, dtype), np.arange(700) % 300 < 2
    with np.errstate(all="raise"):
        results = ufunc(*ordered(x, np.where(is_missing, np.nan, 2)))
        assert np.isnan(ufunc(*ordered(x, np.nan))).all()
    same(results, np.where(is_missing, dtype(np.nan), ufunc(*ordered(x, 2))))


def test_a_result_that_becomes_the_order_is_read_after_it_is_written():
    assert hu.jn.accumulate([0.0, 0.0, 0.0, 0.0]).tolist() == [0, 1, 0, 1]
    assert hu.jn.reduce([0.0, 0.0, 0.0, 0.0]) == 1


REFUSED = [
    (2**31, OverflowError),
    (-(2**31) - 1, OverflowError),
    (2**63, OverflowError),
    (np.uint64(2**64 - 1), OverflowError),
    (np.uint32(2**31), OverflowError),
    (10**30, OverflowError),
    pytest.param(10**5000, OverflowError, id="10**5000"),
    (2.0**31, OverflowError),
    (-np.inf, OverflowError),
    (2.5, TypeError),
]


def ending_in(bad):
    """Rows that NumPy cannot join into one run, and that do not fit one of its buffers."""
    n = np.ones((3, 20_001), np.asarray(bad).dtype)[:, 1:]
    n[-1, -1] = bad
    return n


@pytest.mark.parametrize(("bad", "error"), REFUSED)
def test_a_refused_integer_raises_in_every_method(of_integer, bad, error):
    ufunc, ordered = of_integer
    n = np.array([1, bad, 1], np.asarray(bad).dtype)
    # An `x` of −3 raises a flag too, and NumPy's warning of that must not hide the error.
    for call in (ufunc, ufunc.outer):
        for x, refused in [(-3, bad), (np.float32([-3, 0, -3]), bad), (-3, n), (0, list(n))]:
            with pytest.raises(error):
                call(*ordered(x, refused))
    target, other = ordered(np.full(3, -3.0), n)
    with pytest.raises(error):
        ufunc.at(target, [0, 1, 2], other)
    with pytest.raises(error):
        ufunc.reduce(np.array(ordered(1, bad), n.dtype))


@pytest.mark.parametrize(("bad", "error"), REFUSED)
def test_a_refused_call_leaves_its_output(of_integer, bad, error):
    (ufunc, ordered), n = of_integer, ending_in(bad)
    for out in (np.full(n.shape, 7.0), np.full(n.shape, 7, np.float32)):
        for refused in (n, bad):
            with pytest.raises(error):
                ufunc(*ordered(1.5, refused), out)
            with pytest.raises(error):
                ufunc(*ordered(out, refused), where=True, out=(out,))
        assert (out == 7).all()


@pytest.mark.parametrize(("bad", "error"), REFUSED)
def test_a_refused_method_leaves_its_output(of_integer, bad, error):
    (ufunc, ordered), n = of_integer, np.array([2, bad], np.asarray(bad).dtype)
    out = np.full((2, 2), 7.0)
    rows = np.array(ordered(np.ones_like(n), n))
    for call in (
        lambda: ufunc.outer(*ordered([2.0, 3.0], n), out=out),
        lambda: ufunc.reduce(rows, out=out[0]),
        lambda: ufunc.reduce(rows, 0, None, out[0]),
        lambda: ufunc.accumulate(rows, out=out),
        lambda: ufunc.reduceat(rows, [0], out=out[:1]),
    ):
        with pytest.raises(error):
            call()
        assert (out == 7).all()
    target, other = ordered(np.full(2, 3.0), n)
    before = target.tolist()
    with pytest.raises(error):
        ufunc.at(target, [0, 1], other)
    assert target.tolist() == before


def test_where_skips_an_integer_that_would_be_refused():
    out = np.zeros(3)
    hu.powi(2.0, np.array([3, 2**40, 0.5]), out=out, where=[True, False, False])
    assert out.tolist() == [8, 0, 0]


def test_the_methods_can_be_pickled():
    assert pickle.loads(pickle.dumps(hu.powi.outer))([2, 3], [2]).tolist() == [[4], [9]]
