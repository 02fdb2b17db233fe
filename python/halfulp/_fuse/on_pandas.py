"""Applies a formula to pandas' objects: in one pass, unless pandas has its own rule for a call."""

import operator
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import Any

import numpy as np

from halfulp._fuse import columns, traced
from halfulp._fuse.columns import DIVISIONS, LOGIC, OPERATORS, POWERS
from halfulp._fuse.formula import Compute, Formula, call_directly, hand_over
from halfulp._fuse.recording import Call, Reference

_ARITHMETIC = {np.add, np.subtract, np.multiply, np.divide}
_CLIPS = {np.clip, traced.clip}
_UNWRAPPING = {np.where, np.full_like, np.real, np.imag, np.angle}


def is_of_pandas(value: object) -> bool:
    return hasattr(value, "__pandas_priority__")


def apply(formula: Formula, inputs: list[Any], options: dict[str, Any]) -> Sequence[Any]:
    numpys = columns.left_to_numpy(formula, inputs, _UNWRAPPING)
    calls = (it if it in numpys else _as_operator(it) for it in formula.calls)
    formula = columns.without_casts_in_place(replace(formula, calls=(*calls,)), numpys)
    if _suits_one_pass(formula, inputs):
        return hand_over(formula, inputs, options)

    values = formula.walk(inputs, partial(_compute, formula, numpys))
    like = max(filter(is_of_pandas, inputs), key=lambda it: it.ndim)
    if options:
        results = tuple(Reference(None, it) for it in range(len(values)))
        copier = replace(formula, nin=len(values) + 1, calls=(), results=results)
        return hand_over(copier, [*values, like], options)
    return [_labelled(formula, it, like, inputs) for it in values]


def _as_operator(call: Call) -> Call:
    """pandas turns such a ufunc into its operator, and NumPy's scalars there into Python's."""
    if call.function not in _ARITHMETIC | DIVISIONS | POWERS:
        return call
    operands = (
        it.item() if isinstance(it, np.integer | np.floating) else it for it in call.operands
    )
    function = operator.pow if call.function is np.power else call.function
    return replace(call, function=function, operands=(*operands,))


def _suits_one_pass(formula: Formula, inputs: list[Any]) -> bool:
    objects = [it for it in inputs if not isinstance(it, np.ndarray)]
    if not all(is_of_pandas(it) and it.ndim == objects[0].ndim for it in objects):
        return False
    dtypes = {dtype for it in objects for dtype in _dtypes(it)}
    is_nullable = any(map(_is_nullable, dtypes))
    if not all(map(_suits_a_ufunc, objects)):
        return False
    # Among several operands of a ufunc, a DataFrame becomes one plain array.
    if formula.nin > 1 and objects[0].ndim == 2 and (is_nullable or len(dtypes) > 1):
        return False
    are_aligned = all(_are_aligned(objects[0], it) for it in objects[1:])
    plain = [it for it in inputs if not _is_masked(it)] if is_nullable else []
    if any(not are_aligned or np.isnan(np.asarray(it)).any() for it in plain):
        # An operator takes their NaN for NA, and in pandas 2 a ufunc does not.
        return False
    if is_nullable or not are_aligned:
        # One pass gives each result the missing values of all the inputs.
        reach_all = all(len(it) == formula.nin for it in columns.sources(formula))
        if not (reach_all and all(map(_keeps_missing_values, formula.calls))):
            return False
    are_floats = all(it.kind == "f" for it in dtypes)
    has_integers = any(it.kind in "iu" for it in dtypes)
    return not any(
        it.function in DIVISIONS
        or (it.function in LOGIC and has_integers)
        or (it.function in _CLIPS and not (are_floats and columns.has_plain_limits(it)))
        for it in formula.calls
    )


def _keeps_missing_values(call: Call) -> bool:
    """NaN counts too, since pandas may turn it into NA after each call."""
    function = call.function
    if function is operator.pow:
        base, exponent = call.operands
        if isinstance(base, int | float):
            return base != 1
        return isinstance(exponent, int | float) and exponent != 0
    is_unary = isinstance(function, np.ufunc) and "d->d" in function.types
    others = {np.maximum, np.minimum, columns.result_of}
    return is_unary or function in _ARITHMETIC | _CLIPS | others


def _dtypes(value: Any) -> list[Any]:
    return [*value.dtypes] if value.ndim == 2 else [value.dtype]


def _is_nullable(dtype: object) -> bool:
    """Whether it is `Float64` or one of its kin, which are NumPy's arrays with a mask."""
    return hasattr(dtype, "numpy_dtype") and not hasattr(dtype, "pyarrow_dtype")


def _is_masked(value: Any) -> bool:
    return is_of_pandas(value) and any(map(_is_nullable, _dtypes(value)))


def _suits_a_ufunc(value: Any) -> bool:
    """Whether a ufunc gives the types of an operator, as it does not for Arrow's arrays."""
    if not is_of_pandas(value):
        return value is not sys.modules["pandas"].NA
    return all(isinstance(it, np.dtype) or _is_nullable(it) for it in _dtypes(value))


def _are_aligned(first: Any, second: Any) -> bool:
    pairs = zip(getattr(first, "axes", ()), getattr(second, "axes", ()), strict=False)
    return all(one.equals(other) for one, other in pairs)


def _compute(formula: Formula, numpys: set[Call], call: Call, operands: list[Any]) -> Any:
    objects = [*filter(is_of_pandas, operands)]
    if not objects:
        return call_directly(call, operands)
    if call in numpys or call.function is traced.astype:
        compute = _select if call.function in (np.where, np.full_like) else _as_ufunc
    elif call.function is operator.pow and all(map(_suits_a_ufunc, operands)):
        # pandas may give a power to numexpr, which has other bits.
        compute = _power
    else:
        function = OPERATORS.get(call.function) if call.is_operator else None
        return call_directly(replace(call, function=function or call.function), operands)
    if all(isinstance(it, sys.modules["pandas"].api.extensions.ExtensionArray) for it in objects):
        return compute(formula, call, operands)
    # pandas aligns the labels, and comes back here with any nullable arrays behind them.
    return _each_column(partial(_as_ufunc, formula), call, operands)


def _as_ufunc(formula: Formula, call: Call, operands: list[Any]) -> Any:
    results = hand_over(*formula.of_one(call, operands), {})
    return (*results,) if call.nout > 1 else results[0]


def _power(formula: Formula, call: Call, operands: list[Any]) -> Any:
    """`1 ** NA` and `NA ** 0` are 1."""
    result = _as_ufunc(formula, call, operands)
    for plain in (it for it in operands if isinstance(it, np.ndarray)):
        result[np.broadcast_to(np.isnan(plain), result.shape)] = None
    for operand, value in zip(operands, (1, 0), strict=True):
        is_one = operand == value
        is_one = is_one.to_numpy(bool, na_value=False) if _is_masked(is_one) else is_one
        result[np.broadcast_to(is_one, result.shape)] = 1
    return result


def _select(formula: Formula, call: Call, operands: list[Any]) -> Any:
    """A value that is not chosen leaves the result alone, even if it is missing."""
    if call.function is np.full_like:
        return _as_ufunc(formula, call, [_filled(operands[0]), *operands[1:]])
    condition, *choices = operands
    result = _as_ufunc(formula, call, [condition, *map(_filled, choices)])
    if any(map(_is_masked, choices)):
        gaps = [_is_masked(it) and it.isna() for it in choices]
        result[_as_ufunc(formula, call, [condition, *gaps]).fillna(True).astype(bool)] = None
    return result


def _filled(value: Any) -> Any:
    return value.fillna(value.dtype.type(0)) if _is_masked(value) else value


def _each_column(compute: Compute, call: Call, operands: list[Any]) -> Any:
    """So each column of a DataFrame keeps its type and its missing values."""
    pandas = sys.modules["pandas"]
    frames = [it for it in operands if isinstance(it, pandas.DataFrame)]
    if not frames:
        return compute(call, operands)
    like = reduce(lambda one, other: one.align(other)[0], frames)
    for series in (it for it in operands if isinstance(it, pandas.Series)):
        like = like.align(series, axis=1)[0]

    def as_frame(it: Any) -> Any:
        if isinstance(it, pandas.DataFrame):
            return it.align(like, join="right")[0]
        dtype = it.dtype if _is_masked(it) else None
        it = it.align(like.columns.to_series(), "right")[0] if hasattr(it, "align") else it
        rows = np.broadcast_to(np.asarray(it), like.shape)
        return pandas.DataFrame(rows, like.index, like.columns, dtype)

    operands = [
        as_frame(it) if isinstance(it, np.ndarray) or is_of_pandas(it) else it for it in operands
    ]
    made = [
        compute(call, [it.iloc[:, at] if is_of_pandas(it) else it for it in operands])
        for at in range(like.shape[1])
    ]

    def joined(parts: Sequence[Any]) -> Any:
        return pandas.concat(parts, axis=1).set_axis(like.columns, axis=1) if parts else like.copy()

    if call.nout == 1:
        return joined(made)
    return tuple(joined([it[which] for it in made]) for which in range(call.nout))


def _labelled(formula: Formula, value: Any, like: Any, inputs: list[Any]) -> Any:
    """A new object of pandas, even for a constant or an argument."""
    if is_of_pandas(value):
        return value.copy() if any(value is it for it in inputs) else value
    call = Call(np.full_like, (), False, None)
    return _compute(formula, {call}, call, [like, value, np.asarray(value).dtype.type])
