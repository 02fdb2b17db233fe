"""Applies a formula to Polars' columns: in one pass, unless Polars has its own rule for a call.

The types, the nulls and the order of NaN are Polars'. Powers and quotients are rounded correctly,
where Polars would use the C library or a reciprocal.
"""

import operator
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial, reduce
from typing import Any

import numpy as np

from halfulp._fuse import columns, traced
from halfulp._fuse.columns import DIVISIONS, LOGIC, OPERATORS, POWERS
from halfulp._fuse.formula import Formula, call_directly
from halfulp._fuse.recording import Call
from halfulp._fuse.refusals import refusal

# NaN equals itself, and is greater than every number.
_COMPARISONS: dict[object, Callable[..., Any]] = {
    np.less: lambda a, b: ~((a >= b) | np.isnan(a)),
    np.less_equal: lambda a, b: (a <= b) | np.isnan(b),
    np.greater: lambda a, b: ~((a <= b) | np.isnan(b)),
    np.greater_equal: lambda a, b: (a >= b) | np.isnan(a),
    np.equal: lambda a, b: (a == b) | np.isnan(a) & np.isnan(b),
    np.not_equal: lambda a, b: (a != b) & ~(np.isnan(a) & np.isnan(b)),
}

_UNWRAPPING = {np.where, np.full_like, np.clip, np.real, np.imag, np.angle}


def _polars() -> Any:
    return sys.modules.get("polars")


def is_of_polars(value: object) -> bool:
    return isinstance(value, (getattr(_polars(), "Series", ()), getattr(_polars(), "Expr", ())))


def refuse_frame(value: object) -> None:
    """NumPy would take it for a matrix of one type, without nulls."""
    if isinstance(value, getattr(_polars(), "DataFrame", ())):
        raise refusal("a DataFrame of Polars", "Pass its columns, as in frame.select(f(pl.all()))")


def apply(formula: Formula, inputs: list[Any], options: dict[str, Any]) -> Sequence[Any]:
    if named := options.keys() - {"casting"}:
        raise TypeError(f"With Polars' columns, a fused function takes no `{min(named)}=`.")
    if others := [it for it in inputs if not (is_of_polars(it) or type(it) is np.ndarray)]:
        raise refusal(f"a {type(others[0]).__name__} beside a column of Polars", "Convert it")
    if not any(isinstance(it, _polars().Expr) for it in inputs):
        return _on_series(formula, inputs, is_lazy=False)
    return [_expression(formula.only(it), inputs) for it in formula.results]


def _expression(formula: Formula, inputs: list[Any]) -> Any:
    """The types are known only when Polars runs it."""
    pl = _polars()
    # The first gives its name.
    order = sorted(range(formula.nin), key=lambda it: it != _namesake(formula, inputs)[0])

    def of_batch(*batch: Any) -> Any:
        given = [batch[order.index(at)] for at in range(formula.nin)]
        given = [
            it.to_numpy() if isinstance(of, np.ndarray) else it
            for it, of in zip(given, inputs, strict=True)
        ]
        return _on_series(formula, given, is_lazy=True)[0]

    expressions = [it if isinstance(it, pl.Expr) else pl.lit(pl.Series(it)) for it in inputs]
    if formula.nin == 1:
        return expressions[0].map_batches(of_batch, is_elementwise=True)
    ordered = [expressions[it] for it in order]
    return pl.map_batches(ordered, lambda batch: of_batch(*batch), is_elementwise=True)


def _namesake(formula: Formula, inputs: list[Any]) -> list[int]:
    """For each result, the leftmost column that it is made from."""
    return [
        next(at for at in (*sources, *range(formula.nin)) if is_of_polars(inputs[at]))
        for sources in columns.sources(formula)
    ]


def _on_series(formula: Formula, inputs: list[Any], is_lazy: bool) -> list[Any]:
    """`is_lazy` asks for the types of an expression, which are not all those of a Series."""
    numpys = columns.left_to_numpy(formula, inputs, _UNWRAPPING)
    formula = columns.without_casts_in_place(formula, numpys)
    if _suits_one_pass(formula, inputs, numpys, is_lazy):
        calls = (
            replace(it, function=_COMPARISONS.get(it.function, it.function))
            if it.is_operator and it not in numpys
            else it
            for it in formula.calls
        )
        results = _with_numpy(replace(formula, calls=(*calls,)), inputs)
    else:
        values = formula.walk(inputs, partial(_compute, formula, numpys, is_lazy))
        length = np.broadcast_shapes(*(it.shape for it in inputs))[-1]
        results = [_as_column(it, length) for it in values]
    names = (inputs[it].name for it in _namesake(formula, inputs))
    return [it.alias(name) for it, name in zip(results, names, strict=True)]


def _suits_one_pass(formula: Formula, inputs: list[Any], numpys: set[Call], is_lazy: bool) -> bool:
    pl = _polars()
    series = [*filter(is_of_polars, inputs)]
    if not all(it.dtype in (pl.Float32, pl.Float64, pl.Boolean) for it in series):
        return False
    has_nulls = any(it.has_nulls() for it in series)
    for call in formula.calls:
        if has_nulls and (call.function in LOGIC or call.function is np.where):
            return False
        if call not in numpys and (
            (call.is_operator and call.function in DIVISIONS)
            or (call.function is traced.clip and not columns.has_plain_limits(call))
        ):
            return False
    calls = tuple(map(_with_any_floats, formula.calls))
    kinds: Any = tuple(type(it) for call in calls for it in call.operands)
    types: Any = tuple((type(it), it.dtype) for it in inputs)
    return _has_numpys_types(calls, kinds, types, is_lazy)


def _with_any_floats(call: Call) -> Call:
    """A float's value decides no type, and may change from one call to the next."""
    operands = (type(it)(1) if isinstance(it, float | np.floating) else it for it in call.operands)
    return replace(call, operands=(*operands,), modes=None)


@lru_cache(maxsize=1024)
def _has_numpys_types(
    calls: tuple[Call, ...], _kinds: object, types: tuple[tuple[type, Any], ...], is_lazy: bool
) -> bool:
    """Tries each call on empty columns. `_kinds` keeps 1 and 1.0 apart in the cache."""
    pl = _polars()
    inputs = [np.empty(0, it) if kind is np.ndarray else pl.Series(dtype=it) for kind, it in types]
    formula = Formula("empty", len(inputs), calls, (), 1)
    numpys = columns.left_to_numpy(formula, inputs, _UNWRAPPING)
    agreements = []

    def compute(call: Call, operands: list[Any]) -> Any:
        theirs = _compute(formula, numpys, is_lazy, call, operands)
        if _is_polars_own(call, numpys):
            try:
                ours = _call_with_numpy(formula, call, operands)
            except TypeError:
                agreements.append(False)
            else:
                agreements.append(ours.dtype == theirs.dtype)
        return theirs

    formula.walk(inputs, compute)
    return all(agreements)


def _is_polars_own(call: Call, numpys: set[Call]) -> bool:
    """Polars has no `divmod` or shifts, and cannot apply a ufunc that gives booleans."""
    function = call.function
    if call in numpys or call.nout > 1:
        return False
    if call.is_operator:
        return function in OPERATORS
    if isinstance(function, np.ufunc):
        return not function.types[0].endswith("?") or function.types[-1][-1] not in "?O"
    return function in (operator.pow, traced.clip)


def _compute(
    formula: Formula, numpys: set[Call], is_lazy: bool, call: Call, operands: list[Any]
) -> Any:
    pl = _polars()
    if call.function is columns.result_of or not any(map(is_of_polars, operands)):
        return call_directly(call, operands)
    if call.function is np.where:
        return _select(formula, call, operands)
    if not _is_polars_own(call, numpys):
        return _call_with_numpy(formula, call, operands)
    is_ufunc = isinstance(call.function, np.ufunc) and not call.is_operator
    if is_ufunc or isinstance(operands[0], np.ndarray):
        # NumPy's operators call the ufunc too.
        is_taken = all(map(_suits_a_ufunc, operands)) and call.function not in _COMPARISONS
        return (call_directly if is_taken else partial(_call_with_numpy, formula))(call, operands)

    operate = partial(_operate, OPERATORS.get(call.function, call.function), is_lazy)
    if call.function is np.divide or call.function in POWERS:
        empty = [it[:0] if np.ndim(it) else it for it in operands]
        if (dtype := operate(empty).dtype).is_float():
            kind = pl.Series(dtype=dtype).to_numpy().dtype
            cast = [it.cast(dtype) if is_of_polars(it) else _cast(it, kind) for it in operands]
            return _call_with_numpy(formula, call, cast)
    return operate(operands)


def _suits_a_ufunc(operand: Any) -> bool:
    if is_of_polars(operand):
        return bool(operand.dtype != _polars().Boolean)
    return isinstance(operand, int | float | np.ndarray)


def _cast(operand: Any, kind: np.dtype[Any]) -> Any:
    return operand.astype(kind) if isinstance(operand, np.ndarray | np.generic) else operand


def _operate(function: Callable[..., Any], is_lazy: bool, operands: list[Any]) -> Any:
    if not is_lazy:
        return function(*operands)
    return _polars().select(function(*map(_literal, operands))).to_series()


def _literal(value: Any) -> Any:
    """One element stands for any number, as the mean of a column does."""
    if not is_of_polars(value):
        return value
    return _polars().lit(value).first() if len(value) == 1 else _polars().lit(value)


def _select(formula: Formula, call: Call, operands: list[Any]) -> Any:
    """As in `pl.when`, a null condition is false, and only the chosen value's null counts."""
    condition, *choices = operands
    if is_of_polars(condition):
        condition = condition.cast(_polars().Boolean).fill_null(False)
    result = _call_with_numpy(formula, call, [*map(_as_array, (condition, *choices))])
    gaps = [is_of_polars(it) and it.has_nulls() and it.is_null().to_numpy() for it in choices]
    return _with_nulls(result, np.where(_as_array(condition), *gaps))


def _call_with_numpy(formula: Formula, call: Call, operands: list[Any]) -> Any:
    results = _with_numpy(*formula.of_one(call, operands))
    return (*results,) if call.nout > 1 else results[0]


def _with_numpy(formula: Formula, inputs: list[Any]) -> list[Any]:
    """One pass. A result is null where one of its sources is."""
    arrays = formula(*map(_as_array, inputs))
    gaps = {
        at: it.is_null().to_numpy()
        for at, it in enumerate(inputs)
        if is_of_polars(it) and it.has_nulls()
    }
    results = [_as_column(it) for it in (arrays if formula.nout > 1 else [arrays])]
    if not gaps:
        return results
    return [
        _with_nulls(result, reduce(operator.or_, (gaps[at] for at in sources if at in gaps), False))
        for result, sources in zip(results, columns.sources(formula), strict=True)
    ]


def _as_array(value: Any) -> Any:
    """A null becomes a value that gives few warnings."""
    if not is_of_polars(value):
        return value
    if value.has_nulls() and (value.dtype.is_integer() or value.dtype == _polars().Boolean):
        value = value.fill_null(strategy="one")
    return value.to_numpy()


def _as_column(value: Any, length: int = 1) -> Any:
    """One element is repeated to that length."""
    if not is_of_polars(value):
        array = np.atleast_1d(value)
        if array.ndim > 1 or array.dtype.kind == "c":
            raise TypeError(f"No column of Polars holds {array.dtype} in the shape {array.shape}.")
        value = _polars().Series(array)
    return value.new_from_index(0, length) if len(value) == 1 != length else value


def _with_nulls(column: Any, is_null: Any) -> Any:
    if not np.any(is_null):
        return column
    return column.set(_polars().Series(np.broadcast_to(is_null, len(column))), None)
