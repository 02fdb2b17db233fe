"""What pandas and Polars have in common: missing values, and operators that are not NumPy's."""

import operator
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

import numpy as np

from halfulp._fuse import traced
from halfulp._fuse.formula import Formula
from halfulp._fuse.recording import Call, Reference

OPERATORS: dict[object, Callable[..., Any]] = {
    np.add: operator.add,
    np.subtract: operator.sub,
    np.multiply: operator.mul,
    np.divide: operator.truediv,
    np.floor_divide: operator.floordiv,
    np.remainder: operator.mod,
    np.power: operator.pow,
    np.negative: operator.neg,
    np.positive: operator.pos,
    np.absolute: operator.abs,
    np.invert: operator.invert,
    np.bitwise_and: operator.and_,
    np.bitwise_or: operator.or_,
    np.bitwise_xor: operator.xor,
    np.less: operator.lt,
    np.less_equal: operator.le,
    np.greater: operator.gt,
    np.greater_equal: operator.ge,
    np.equal: operator.eq,
    np.not_equal: operator.ne,
}
POWERS = {np.power, operator.pow}
DIVISIONS = {np.floor_divide, np.remainder, np.divmod}
LOGIC = {np.bitwise_and, np.bitwise_or, np.bitwise_xor}


def left_to_numpy(formula: Formula, inputs: list[Any], unwrapping: Collection[object]) -> set[Call]:
    """The calls in which the plain function would have NumPy's arrays, and so NumPy's rules.

    The functions in `unwrapping` return such an array for any operands.
    """
    calls: set[Call] = set()

    def is_numpys(call: Call, operands: list[Any]) -> tuple[bool, ...]:
        flags = _arrays(call, operands)
        if call.function in unwrapping or (
            flags[-1] if call.function is traced.stored_in else all(flags)
        ):
            calls.add(call)
        return (call in calls,) * call.nout

    formula.walk([isinstance(it, np.ndarray) for it in inputs], is_numpys)
    return calls


def sources(formula: Formula) -> list[list[int]]:
    """For each result, the inputs whose missing values reach it, from left to right."""

    def joined(call: Call, operands: list[Any]) -> tuple[list[int], ...]:
        lists = _arrays(call, operands)[call.function is np.full_like :]
        return ([*dict.fromkeys(it for each in lists for it in each)],) * call.nout

    found = formula.walk([[it] for it in range(formula.nin)], joined)
    return [it if isinstance(it, list) else [] for it in found]


def _arrays(call: Call, operands: list[Any]) -> list[Any]:
    return [it for it, of in zip(operands, call.operands, strict=True) if isinstance(of, Reference)]


def result_of(result: Any, _target: Any) -> Any:
    return result


def without_casts_in_place(formula: Formula, numpys: set[Call]) -> Formula:
    """After `y += x`, a column has the type of the sum."""
    calls = (
        replace(it, function=result_of)
        if it.function is traced.stored_in and it not in numpys
        else it
        for it in formula.calls
    )
    return replace(formula, calls=(*calls,))


def has_plain_limits(clip: Call) -> bool:
    """Each library has its own rules for limits that are missing, NaN or reversed."""
    low, high = clip.operands[1:]
    limits: Any = (-np.inf if low is None else low, np.inf if high is None else high)
    return all(isinstance(it, int | float) for it in limits) and bool(limits[0] <= limits[1])
