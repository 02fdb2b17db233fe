"""One call: finds the arrays among its arguments, and runs it or hands it to their library."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from halfulp._fuse import changes, on_pandas, on_polars
from halfulp._fuse.formula import Formula, hand_over
from halfulp._fuse.recording import Recording
from halfulp._fuse.refusals import refusal
from halfulp._fuse.run import run
from halfulp._fuse.trace import Trace, inline, overrides_ufuncs
from halfulp._native import Traced, call_patched
from halfulp._patch import cover_scipy_if_imported


def evaluate(
    function: Callable[..., Any],
    is_fast: bool,
    arguments: tuple[Any, ...],
    keywords: dict[str, Any],
    threads: int,
    dtype: Any = None,
    **options: Any,
) -> Any:
    """`options` are `out`, `where` and `casting`."""
    tracer: Trace | Recording = Trace(is_fast, True)
    stand_ins = None if keywords or dtype is not None else tracer.plain_stand_ins(arguments)
    named = keywords
    if stand_ins is None:
        given = (*arguments, *keywords.values())
        if outer := [it for it in given if isinstance(it, Traced)]:
            return _inline(outer[0], function, is_fast, arguments, keywords, dtype, options)
        if any(map(overrides_ufuncs, given)):
            tracer = Recording(is_fast, False)
        # A comprehension here would make every call pay for the variables that it captures.
        stand_in = partial(_stand_in, tracer, dtype)
        stand_ins = tuple(map(stand_in, arguments))
        named = dict(zip(keywords, map(stand_in, keywords.values()), strict=True))

    cover_scipy_if_imported()
    watched = changes.watch(tracer.values, (function, *stand_ins, *named.values()))
    returned = call_patched(is_fast, function, stand_ins, named)
    tracer.has_returned = True
    if watched:
        changes.refuse_if_changed(watched)
        del watched
    if cover_scipy_if_imported():
        # The function itself has imported SciPy, too late for what it computed on scalars.
        return evaluate(function, is_fast, arguments, keywords, threads, dtype, **options)

    if returned is None:
        raise refusal("a function that returns None", "Return an array, or a tuple of them")
    is_single = not isinstance(returned, (tuple, list))
    parts = (returned,) if is_single else returned
    if dtype is not None:
        parts = [(it if isinstance(it, Traced) else np.asarray(it)).astype(dtype) for it in parts]
    if isinstance(tracer, Trace):
        results = run(tracer, parts, threads, **options)
    else:
        name = getattr(function, "__name__", "fused")
        operands = tuple(map(tracer.operand, parts))
        formula = Formula(name, len(tracer.values), (*tracer.calls,), operands, threads)
        if any(map(on_polars.is_of_polars, tracer.values)):
            results = on_polars.apply(formula, tracer.values, options)
        elif any(map(on_pandas.is_of_pandas, tracer.values)):
            results = on_pandas.apply(formula, tracer.values, options)
        else:
            results = hand_over(formula, tracer.values, options)
    if is_single:
        return results[0]
    # A named tuple keeps its names.
    return getattr(returned, "_make", tuple)(results)


def _stand_in(tracer: Trace | Recording, dtype: Any, value: Any) -> object:
    """A scalar, or anything else that is no array, goes to the function as it is."""
    kind = type(value)
    if kind is float or kind is int:
        return value
    if kind is np.ndarray or not overrides_ufuncs(value):
        if kind is not np.ndarray:
            if not (kind in (list, tuple, range) or hasattr(kind, "__array__")):
                return value
            on_polars.refuse_frame(value)
            value = value if isinstance(value, np.generic) else np.asanyarray(value)
        if not value.ndim:
            return value if dtype is None or value.dtype == bool else value.astype(dtype)
    argument = Traced(tracer, tracer.add_array(value), is_argument=True)
    if dtype is None or getattr(value, "dtype", None) == np.bool:
        return argument
    return argument.astype(dtype)


def _inline(
    outer: Traced,
    function: Callable[..., Any],
    is_fast: bool,
    arguments: tuple[Any, ...],
    keywords: dict[str, Any],
    dtype: Any,
    options: dict[str, Any],
) -> Any:
    """A call from another fused function becomes part of that one's pass, in its own tier."""
    if options or dtype is not None:
        name = min(options, default="dtype")
        raise TypeError(f"Only the outermost fused function takes `{name}=`.")
    return inline(outer.tracer, function, is_fast, arguments, keywords)


def checked_threads(threads: int) -> int:
    if operator.index(threads) < 1:
        raise ValueError(f"`threads` must be at least 1, not {threads}")
    return operator.index(threads)
