"""The stand-in for an array, which hands each operation on it to a tracer."""

import operator
from collections.abc import Callable
from typing import Any, NoReturn, Protocol, Self

import numpy as np
from numpy.typing import DTypeLike

from halfulp._fuse import refusals

COMPARISONS = (np.less, np.less_equal, np.greater, np.greater_equal, np.equal, np.not_equal)


class Tracer(Protocol):
    is_fast: bool

    def step(self, ufunc: np.ufunc, *operands: object) -> Any:
        """The stand-in for a ufunc's result, or a tuple of them."""

    def call(self, function: Callable[..., Any], *operands: object) -> "Traced":
        """The same for `**`, `np.where` and the like, whose steps depend on its operands."""

    def dtype_of(self, traced: "Traced") -> np.dtype[Any]: ...


def astype(x: Any, dtype: type[np.generic], casting: str) -> Any:
    return x.astype(dtype, casting=casting)


def stored_in(result: Any, target: Any) -> Any:
    """What `target` holds after an operation in place."""
    return result.astype(target.dtype, casting="same_kind")


def _unary(ufunc: np.ufunc) -> Callable[["Traced"], Any]:
    return lambda self: self.tracer.step(ufunc, self)


def _binary(ufunc: np.ufunc) -> tuple[Callable[["Traced", object], Any], ...]:
    """The operator, its reflection, and its form in place."""
    return (
        lambda self, other: self.tracer.step(ufunc, self, other),
        lambda self, other: self.tracer.step(ufunc, other, self),
        lambda self, other: self.assign(self.tracer.step(ufunc, self, other)),
    )


def _comparison(ufunc: np.ufunc) -> Any:
    return lambda self, other: self.tracer.call(ufunc, self, other)


def _refused(error: Callable[..., TypeError], *details: str) -> Any:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise error(*details)

    return refuse


class Traced:
    """`node` is whatever the tracer knows the array by."""

    __slots__ = ("node", "tracer")
    # pandas leaves an operator to an operand that outranks its own.
    __pandas_priority__ = 5000

    def __init__(self, tracer: Tracer, node: Any) -> None:
        self.tracer = tracer
        self.node = node

    def __repr__(self) -> str:
        return "<an array that halfulp.fuse is tracing>"

    def assign(self, result: "Traced") -> Self:
        self.node = self.tracer.call(stored_in, result, self).node
        return self

    __add__, __radd__, __iadd__ = _binary(np.add)
    __sub__, __rsub__, __isub__ = _binary(np.subtract)
    __mul__, __rmul__, __imul__ = _binary(np.multiply)
    __truediv__, __rtruediv__, __itruediv__ = _binary(np.divide)
    __floordiv__, __rfloordiv__, __ifloordiv__ = _binary(np.floor_divide)
    __mod__, __rmod__, __imod__ = _binary(np.remainder)
    __divmod__, __rdivmod__ = _binary(np.divmod)[:2]
    __and__, __rand__, __iand__ = _binary(np.bitwise_and)
    __or__, __ror__, __ior__ = _binary(np.bitwise_or)
    __xor__, __rxor__, __ixor__ = _binary(np.bitwise_xor)
    __lshift__, __rlshift__, __ilshift__ = _binary(np.left_shift)
    __rshift__, __rrshift__, __irshift__ = _binary(np.right_shift)
    __rpow__ = _binary(np.power)[1]
    __neg__, __pos__ = _unary(np.negative), _unary(np.positive)
    __abs__, __invert__ = _unary(np.absolute), _unary(np.invert)
    __lt__, __le__, __gt__, __ge__, __eq__, __ne__ = map(_comparison, COMPARISONS)

    def __pow__(self, exponent: object) -> "Traced":
        return self.tracer.call(operator.pow, self, exponent)

    def __ipow__(self, exponent: object) -> Self:
        return self.assign(self**exponent)

    @property
    def dtype(self) -> np.dtype[Any]:
        return self.tracer.dtype_of(self)

    def astype(self, dtype: DTypeLike, *, casting: str = "unsafe", copy: bool = True) -> "Traced":
        if not copy and self.dtype == dtype:
            return self
        return self.tracer.call(astype, self, np.dtype(dtype).type, casting)

    def clip(self, min: object = None, max: object = None) -> "Traced":
        return self.tracer.call(np.clip, self, min, max)

    def copy(self) -> "Traced":
        return Traced(self.tracer, self.node)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: object, **options: Any) -> Any:
        if method != "__call__":
            refuse = refusals.of_reduction if "reduce" in method else refusals.of_function
            raise refuse(f"{ufunc.__name__}.{method}")
        if not options:
            if ufunc in COMPARISONS:
                return self.tracer.call(ufunc, *inputs)
            return self.tracer.step(ufunc, *inputs)
        if other := options.keys() - {"out"}:
            raise refusals.refusal(
                f"the option `{min(other)}=` of {ufunc.__name__}",
                "Use np.where to select elements, and x.astype to choose a type",
            )
        target, *more = options["out"]
        if more or not isinstance(target, Traced):
            raise refusals.of_overwriting()
        return target.assign(self.__array_ufunc__(ufunc, method, *inputs))

    def __array_function__(
        self, function: Any, _: object, arguments: tuple[Any, ...], options: dict[str, Any]
    ) -> Any:
        if function not in _FUNCTIONS:
            raise refusals.of_function(f"{function.__module__}.{function.__name__}")
        return _FUNCTIONS[function](self.tracer, *arguments, **options)

    __bool__ = _refused(refusals.of_truth)
    __float__ = __int__ = __index__ = __complex__ = __round__ = _refused(refusals.of_number)
    __array__ = _refused(refusals.of_conversion)
    __getitem__ = __iter__ = __contains__ = _refused(refusals.of_indexing)
    __setitem__ = _refused(refusals.of_assignment)
    __len__ = _refused(refusals.of_function, "len(x)")
    __matmul__ = __rmatmul__ = _refused(refusals.of_reduction, "@")


# `__getattr__` would slow down every other attribute.
for _name in dir(np.ndarray):
    if not _name.startswith("_") and not hasattr(Traced, _name):
        setattr(Traced, _name, property(_refused(refusals.of_function, f"x.{_name}")))


class Argument(Traced):
    """The caller's own array."""

    __slots__ = ()

    def assign(self, result: Traced) -> NoReturn:
        raise refusals.of_overwriting()


def _where(tracer: Tracer, condition: object, *choices: object) -> Traced:
    if len(choices) != 2:
        raise refusals.refusal("np.where without two values", "Write np.where(condition, a, b)")
    return tracer.call(np.where, condition, *choices)


def _clip(
    tracer: Tracer,
    a: object,
    a_min: object = None,
    a_max: object = None,
    out: object = None,
    *,
    min: object = None,
    max: object = None,
) -> Traced:
    result = tracer.call(
        np.clip, a, min if a_min is None else a_min, max if a_max is None else a_max
    )
    if out is None:
        return result
    if not isinstance(out, Traced):
        raise refusals.of_overwriting()
    return out.assign(result)


def _full_like(tracer: Tracer, a: Traced, fill_value: object, dtype: Any = None) -> Traced:
    return tracer.call(np.full_like, a, fill_value, None if dtype is None else np.dtype(dtype).type)


_FUNCTIONS: dict[object, Callable[..., Traced]] = {
    np.where: _where,
    np.clip: _clip,
    np.full_like: _full_like,
    np.zeros_like: lambda tracer, a, dtype=None: _full_like(tracer, a, 0, dtype),
    np.ones_like: lambda tracer, a, dtype=None: _full_like(tracer, a, 1, dtype),
}
