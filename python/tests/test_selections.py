"""`where=`, `at` and long reductions take ways of their own, which must change nothing."""

import contextlib
import pickle
import warnings

import numpy as np
import pytest

import halfulp as hu


class Unusual(np.ndarray):
    """Calls on a subclass are left to NumPy."""


def outcome(call, out):
    """What a call makes of a copy of `out`, and its warnings, as it is and when left to NumPy."""
    for kind in (np.ndarray, Unusual):
        copy = out.copy("K").view(kind)
        with warnings.catch_warnings(record=True) as caught, np.errstate(all="warn"):
            warnings.simplefilter("always")
            returned = call(copy)
        assert returned is copy or returned is None
        yield np.asarray(copy), sorted(str(it.message) for it in caught)


@pytest.fixture
def agrees(same):
    def check(call, out):
        (ours, our_warnings), (numpys, numpys_warnings) = outcome(call, out)
        same(ours, numpys)
        assert our_warnings == numpys_warnings

    return check


@pytest.fixture(params=[hu, hu.fast, np], ids=["rounded", "fast", "patched"])
def module(request):
    with hu.patch_numpy() if request.param is np else contextlib.nullcontext():
        yield request.param


@pytest.mark.parametrize("share", [0, 0.03, 0.5, 0.99, 1])
def test_where(module, dtype, share, agrees):
    random = np.random.default_rng(1)
    x, y = random.uniform(0.1, 9, (2, 47, 53)).astype(dtype)
    mask = random.random(x.shape) < share
    # These would warn if they were computed.
    x[~mask] = -1
    bad = np.where(random.random(x.shape) < 0.2, 0, x)
    for call in [
        lambda out: module.log(x, out=out, where=mask),
        lambda out: module.log(bad, where=mask, out=out),
        lambda out: module.log(out, out, where=mask),
        lambda out: module.log(x, out=out, where=(mask * np.uint8(2)).view(bool)),
        lambda out: module.log(x, out=out, where=mask[0]),
        lambda out: module.log(np.asfortranarray(x), out=out, where=mask),
        lambda out: module.log(out[::-1], out=out, where=mask),
        lambda out: module.log(x.astype(x.dtype.newbyteorder()), out=out, where=mask),
        lambda out: module.power(x, y, out=out, where=mask),
        lambda out: module.power(x, 0.1, out=out, where=mask),
        lambda out: module.power(3, out, out=out, where=mask),
        lambda out: module.power(x, 1e-60, out=out, where=mask),
        lambda out: module.power(1.1, 70.1, out=out, where=mask),
    ]:
        agrees(call, y)
    agrees(lambda out: module.log(x.T, out=out, where=mask.T), y.T)


def test_where_keeps_numpys_errors(module):
    x, mask = np.zeros(999), np.arange(999) % 2 == 0
    with np.errstate(divide="raise"), pytest.raises(FloatingPointError, match="divide by zero"):
        module.log(x, out=x.copy(), where=mask)
    x.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        module.exp(x, out=x, where=mask)


@pytest.mark.parametrize("places", [1, 7, 10_000])
@pytest.mark.parametrize("name", ["logaddexp", "hypot", "arctan2", "power"])
def test_at(module, dtype, name, places, agrees):
    random, ufunc = np.random.default_rng(2), getattr(module, name)
    start, terms = (random.uniform(-2, 2, size).astype(dtype) for size in (places, 3000))
    indices = random.integers(-places, places, len(terms))
    agrees(lambda out: ufunc.at(out, indices, terms), start)
    agrees(lambda out: ufunc.at(out, indices.astype(np.int32), terms), start)
    agrees(lambda out: ufunc.at(out, indices % len(out), out), np.resize(start, len(terms)))
    indices[-1], out = places, start.copy()
    with pytest.raises(IndexError):
        ufunc.at(out, indices, terms)
    assert np.array_equal(out, start)


def test_at_pickles(module):
    assert pickle.loads(pickle.dumps(module.hypot.at)) == module.hypot.at


def test_numpy_gets_its_own_at_back():
    with hu.patch_numpy():
        pass
    assert np.hypot.at == np.ufunc.at.__get__(np.hypot)


TERMS = {
    "level": lambda random: random.normal(0, 3, 3000),
    "rising": lambda random: np.cumsum(random.exponential(0.02, 3000)),
    "steep": lambda random: np.cumsum(random.exponential(300, 3000)),
    "through zero": lambda random: random.normal(-7.5, 1, 3000),
    "masked": lambda random: np.where(np.arange(3000) % 900 < 500, -np.inf, random.random(3000)),
    "with NaN": lambda random: np.where(np.arange(3000) == 1500, np.nan, random.random(3000)),
    "underflowing": lambda random: np.where(np.arange(3000) == 0, 0, random.normal(-740, 1, 3000)),
}


@pytest.mark.parametrize("kind", TERMS)
def test_a_long_logaddexp_is_its_steps_in_order(module, kind, same):
    terms, seen = TERMS[kind](np.random.default_rng(3)), [set(), set()]
    with np.errstate(all="call", call=lambda error, _: seen[0].add(error)):
        totals = [terms[0]]
        for term in terms[1:]:
            totals.append(module.logaddexp(totals[-1], term))
    with np.errstate(all="call", call=lambda error, _: seen[1].add(error)):
        same(module.logaddexp.accumulate(terms), np.array(totals))
        same(module.logaddexp.accumulate(terms[::-1].copy()[::-1]), np.array(totals))
        same(module.logaddexp.reduce(terms), totals[-1])
    assert seen[0] == seen[1]
