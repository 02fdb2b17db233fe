"""One call of a fused function on NumPy's arrays: its values, and the nodes of its steps."""

import operator
import sys
import warnings
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy._core import umath
from numpy.typing import NDArray

from halfulp._fuse import changes, graph, refusals, traced
from halfulp._fuse.graph import ARRAYS, CONSTANTS, RESULTS, DType, Modes, Node
from halfulp._native import Traced, Tracer, call_patched, errstate


def modes_since(errstate_before: object) -> Modes:
    return None if errstate() is errstate_before else tuple(np.geterr().items())


def level_of_caller() -> int:
    """The `stacklevel` of the first frame outside this package."""
    frame, level = sys._getframe(1), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    return level


def overrides_ufuncs(value: object) -> bool:
    own = np.ndarray.__array_ufunc__
    return getattr(type(value), "__array_ufunc__", own) is not own


def inline(
    tracer: Tracer,
    function: Callable[..., Any],
    is_fast: bool,
    arguments: tuple[Any, ...],
    keywords: dict[str, Any],
) -> Any:
    """Adds a function's steps to those of the tracer, in a tier of their own."""
    was_fast, tracer.is_fast = tracer.is_fast, is_fast
    try:
        return call_patched(is_fast, function, arguments, keywords)
    finally:
        tracer.is_fast = was_fast


# A subclass's own would be passed over, since the function gets a stand-in.
_OPERATORS = [
    f"__{it}__"
    for name in "add sub mul truediv floordiv mod divmod pow and or xor lshift rshift".split()
    for it in (name, f"r{name}")
] + [f"__{it}__" for it in "neg pos abs invert lt le gt ge eq ne".split()]


@lru_cache(maxsize=256)
def _sees_each_step(kind: Any) -> bool:
    """Whether a subclass of `ndarray` looks at each ufunc's result. It refuses own operators."""
    usual = np.ma.MaskedArray if issubclass(kind, np.ma.MaskedArray) else np.ndarray
    for name in _OPERATORS:
        if getattr(kind, name) is not getattr(usual, name):
            cause = f"{kind.__module__}.{kind.__name__}, which has its own {name}"
            raise refusals.refusal(cause, "Pass np.asarray(x), or call the function without fuse")
    return kind.__array_wrap__ not in (np.ndarray.__array_wrap__, np.memmap.__array_wrap__)


class Watchful(Tracer):
    """Arrays are read after the function has returned, so it keeps copies of captured ones."""

    snapshots: tuple[tuple[Any, Any], ...] = ()
    has_returned = False

    def as_it_is_now(self, array: Any) -> Any:
        latest = next((copy for it, copy in reversed(self.snapshots) if it is array), None)
        if latest is not None and changes.is_unchanged(array, latest):
            return latest
        if self.has_returned:
            return array
        self.snapshots += ((array, changes.snapshot(array)),)
        return self.snapshots[-1][1]


class Trace(Watchful):
    """The extension module repeats what `add_array` and `new_step` do, in the commonest cases."""

    # Masked arrays and the like, which wrap the results.
    subclassed: tuple[NDArray[Any], ...] = ()
    is_stepwise = False

    @property
    def modes(self) -> Modes:
        return modes_since(self.errstate)

    def add_array(self, array: NDArray[Any]) -> Node:
        if type(array) is not np.ndarray:
            self.is_stepwise |= _sees_each_step(type(array))  # type: ignore[arg-type]
            self.subclassed += (array,)
        key = (len(self.values), array.dtype)
        node = ARRAYS.get(key) or graph.new_array(*key)
        self.values.append(array)
        self.arrays.append(node)
        return node

    def node_of(self, value: Any) -> Node:
        kind = type(value)
        if kind is not float and kind is not int and kind is not complex:
            if isinstance(value, Traced):
                if value.tracer is not self:
                    raise refusals.of_other_call()
                return value.node  # type: ignore[no-any-return]
            if not isinstance(value, np.generic):
                return self._node_of_captured(value)
        key = (len(self.values), kind)
        self.values.append(value)
        return CONSTANTS.get(key) or graph.new_constant(*key)

    def _node_of_captured(self, value: object) -> Node:
        """Of what is not an argument, but a global, an attribute or the like."""
        if overrides_ufuncs(value):
            cause = f"a {type(value).__name__} that the function does not get as an argument"
            raise refusals.refusal(cause, "Pass it as one")
        array = np.asanyarray(value)
        graph.check_type(array.dtype, None if array.ndim else type(value).__name__)
        if array.ndim == 0 and type(array) is np.ndarray:
            return self.node_of(array[()])
        array = self.as_it_is_now(array)
        known: Iterator[Node] = (it for it in self.arrays if self.values[it.index] is array)
        return next(known, None) or self.add_array(array)

    def new_step(self, ufunc: np.ufunc, operands: tuple[Any, ...]) -> Any:
        if ufunc in traced.COMPARISONS:
            operands = _comparable(*operands)
        nodes, modes = tuple(map(self.node_of, operands)), self.modes
        key = (self.is_fast, modes, ufunc, *nodes)
        results = RESULTS.get(key)
        if results is None:
            results = RESULTS[key] = graph.ufunc_step(ufunc, nodes, self.is_fast, modes)
        if len(results) == 1:
            return Traced(self, results[0])
        return tuple(Traced(self, it) for it in results)

    def call(self, function: Callable[..., Any], *operands: object) -> Traced:
        return _LOWERINGS[function](self, *operands)

    def dtype_of(self, traced: Traced) -> DType:
        return self.node_of(traced).dtype  # type: ignore[no-any-return]

    def as_array(self, value: object, dtype: DType) -> Traced:
        return Traced(self, graph.cast(self.node_of(value), dtype, self.modes))


class _Probe(np.ndarray[Any, Any]):
    """Tells which ufunc one of NumPy's operators calls."""

    def __array_ufunc__(self, ufunc: np.ufunc, *_: object, **__: object) -> Any:
        return ufunc


@lru_cache(maxsize=None, typed=True)
def _ufunc_of_power(dtype: DType, exponent: Any) -> np.ufunc:
    """`x**2` is `np.square` and so on, whose types and special values are not all `np.power`'s.

    Which exponents count depends on NumPy's version.
    """
    found: Any = np.ones(1, dtype).view(_Probe) ** exponent
    return found if isinstance(found, np.ufunc) else np.power


def _power(trace: Trace, base: Traced, exponent: Any) -> Any:
    is_special = isinstance(exponent, (int, float, np.number)) and exponent in (2, 0.5, -1, 1, 0)
    # A masked array's `**` has no such cases.
    if is_special and not any(map(np.ma.isMaskedArray, trace.subclassed)):
        dtype = base.node.dtype
        # NumPy 2.0 squares integers in float64 for the exponent 2.0, which is what `np.power` does.
        if dtype.kind not in "iu" or isinstance(exponent, int | np.integer):
            ufunc = _ufunc_of_power(dtype, exponent)
            if ufunc.nin == 1:
                return trace.step(ufunc, base)
    return trace.step(np.power, base, exponent)


def _is_beyond(number: object, array: object) -> bool:
    """Whether it is a Python integer that the array's integers cannot hold."""
    if type(number) is not int:
        return False
    dtype = getattr(array, "dtype", None)
    return bool(
        dtype is not None
        and dtype.kind in "iu"
        and not np.iinfo(dtype).min <= number <= np.iinfo(dtype).max
    )


def _comparable(left: Any, right: Any) -> tuple[Any, Any]:
    """Unlike arithmetic, a comparison takes an integer of any size."""
    if _is_beyond(left, right):
        left = np.inf if left > 0 else -np.inf
    elif _is_beyond(right, left):
        right = np.inf if right > 0 else -np.inf
    return left, right


def _clip(trace: Trace, x: Any, low: Any, high: Any) -> Any:
    x = x if isinstance(x, Traced) else np.asanyarray(x)
    if low is None or _is_beyond(low, x) and low < 0:
        low = None
    if high is None or _is_beyond(high, x) and high > 0:
        return trace.step(np.positive, x) if low is None else trace.step(np.maximum, x, low)
    if low is None:
        return trace.step(np.minimum, x, high)
    return trace.step(umath.clip, x, low, high)  # type: ignore[attr-defined]


# float64 equals `float`, but is not weak.
@lru_cache(maxsize=None, typed=True)
def _common_type(*kinds: Any) -> DType:
    return np.result_type(*(it() if isinstance(it, type) else it for it in kinds))


def _where(trace: Trace, condition: object, *choices: Any) -> Traced:
    mask = graph.cast(trace.node_of(condition), _BOOL, trace.modes)
    nodes = [trace.node_of(it) for it in choices]
    dtype = _common_type(*(it.dtype for it in nodes))
    for which, node in enumerate(nodes):
        # `np.where` has its own rule for an integer that does not fit.
        if node.dtype is int and not 0 <= trace.values[node.index] <= 127:
            nodes[which] = trace.node_of(np.where(True, choices[which], np.zeros((), dtype))[()])
    types = (_BOOL, dtype, dtype, dtype)
    return Traced(trace, graph.typed_step("where", (mask, *nodes), types, False, trace.modes)[0])


def _astype(trace: Trace, x: Traced, dtype: Any, casting: Any) -> Traced:
    check_cast(x.dtype, np.dtype(dtype), casting)
    if x.dtype.kind == "c" and np.dtype(dtype).kind not in "bc":
        message = "Casting complex values to real discards the imaginary part"
        warnings.warn(message, np.exceptions.ComplexWarning, stacklevel=level_of_caller())
    return trace.as_array(x, np.dtype(dtype))


def check_cast(source: DType, target: DType, casting: Any) -> None:
    if not np.can_cast(source, target, casting):
        raise TypeError(f"Cannot cast from {source!r} to {target!r} with casting rule {casting!r}")


def _full_like(trace: Trace, like: Any, value: object, dtype: Any) -> Traced:
    dtype = np.dtype(dtype or like.dtype)
    full = trace.as_array(value if isinstance(value, Traced) else np.array(value, dtype), dtype)
    # By way of `where`, it takes the mask of `like`.
    return _where(trace, like, full, full) if trace.is_stepwise else full


def _real(trace: Trace, z: Traced) -> Traced:
    return trace.as_array(z, np.finfo(z.dtype).dtype if z.dtype.kind == "c" else z.dtype)


def _imag(trace: Trace, z: Traced) -> Traced:
    if z.dtype.kind != "c":
        return _full_like(trace, z, 0, None)
    types = (z.dtype, np.finfo(z.dtype).dtype)
    return Traced(trace, graph.typed_step("imag", (trace.node_of(z),), types, False, None)[0])


def _angle(trace: Trace, z: Traced, in_degrees: object) -> Any:
    angle = trace.step(np.arctan2, _imag(trace, z) if z.dtype.kind == "c" else 0, _real(trace, z))
    return angle * (180 / np.pi) if in_degrees else angle


_BOOL = np.dtype(bool)
_LOWERINGS: dict[object, Callable[..., Traced]] = {
    operator.pow: _power,
    np.clip: _clip,
    np.where: _where,
    np.full_like: _full_like,
    np.real: _real,
    np.imag: _imag,
    np.angle: _angle,
    traced.astype: _astype,
    traced.clip: _clip,
    traced.stored_in: lambda trace, result, it: _astype(trace, result, it.dtype, "same_kind"),
}
