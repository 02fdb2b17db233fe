"""What the stand-in for an array can do. It hands each operation to its tracer.

A tracer's `step` takes a ufunc, and its `operate` that of an operator. Its `call` takes `**`,
`np.where` and the like, whose steps depend on their operands.
"""

import operator
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
from numpy.typing import DTypeLike

from halfulp._fuse import refusals
from halfulp._native import Traced

COMPARISONS = (np.less, np.less_equal, np.greater, np.greater_equal, np.equal, np.not_equal)


def astype(x: Any, dtype: type[np.generic], casting: str) -> Any:
    return x.astype(dtype, casting=casting)


def clip(x: Any, low: Any, high: Any) -> Any:
    return x.clip(low, high)


def stored_in(result: Any, target: Any) -> Any:
    """What `target` holds after an operation in place."""
    return result.astype(target.dtype, casting="same_kind")


def _assign(target: Traced, result: Traced) -> Traced:
    if not isinstance(target, Traced) or target.is_argument:
        raise refusals.of_overwriting()
    target.node = target.tracer.call(stored_in, result, target).node
    return target


def _operator(ufunc: np.ufunc) -> Any:
    return lambda self, *other: self.tracer.operate(ufunc, self, *other)


def _in_place(ufunc: np.ufunc) -> Any:
    return lambda self, other: _assign(self, self.tracer.operate(ufunc, self, other))


def _binary(ufunc: np.ufunc) -> tuple[Any, Any, Any]:
    """The operator, its reflection, and its form in place."""
    return _operator(ufunc), lambda self, it: self.tracer.operate(ufunc, it, self), _in_place(ufunc)


def _refused(error: Callable[..., TypeError], *details: str) -> Any:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise error(*details)

    return refuse


class _Members:
    """These go into `Traced`, which has the commonest operators already."""

    tracer: Any
    node: Any

    # pandas leaves an operator to an operand that outranks its own.
    __pandas_priority__ = 5000

    def __repr__(self) -> str:
        return "<an array that halfulp.fuse is tracing>"

    __iadd__, __isub__ = _in_place(np.add), _in_place(np.subtract)
    __imul__, __itruediv__ = _in_place(np.multiply), _in_place(np.divide)
    __floordiv__, __rfloordiv__, __ifloordiv__ = _binary(np.floor_divide)
    __mod__, __rmod__, __imod__ = _binary(np.remainder)
    __divmod__, __rdivmod__ = _binary(np.divmod)[:2]
    __and__, __rand__, __iand__ = _binary(np.bitwise_and)
    __or__, __ror__, __ior__ = _binary(np.bitwise_or)
    __xor__, __rxor__, __ixor__ = _binary(np.bitwise_xor)
    __lshift__, __rlshift__, __ilshift__ = _binary(np.left_shift)
    __rshift__, __rrshift__, __irshift__ = _binary(np.right_shift)
    __rpow__ = _binary(np.power)[1]
    __pos__, __abs__, __invert__ = map(_operator, (np.positive, np.absolute, np.invert))
    __lt__, __le__, __gt__, __ge__, __eq__, __ne__ = map(_operator, COMPARISONS)

    def __pow__(self, exponent: object) -> Any:
        return self.tracer.call(operator.pow, self, exponent)

    def __ipow__(self: Any, exponent: object) -> Any:
        return _assign(self, self**exponent)

    @property
    def dtype(self) -> Any:
        return self.tracer.dtype_of(self)

    @property
    def real(self) -> Any:
        return self.tracer.call(np.real, self)

    @property
    def imag(self) -> Any:
        return self.tracer.call(np.imag, self)

    def conjugate(self) -> Any:
        return self.tracer.step(np.conjugate, self)

    conj = conjugate

    def astype(self, dtype: DTypeLike, *, casting: str = "unsafe", copy: bool = True) -> Any:
        if not copy and self.dtype == dtype:
            return self
        return self.tracer.call(astype, self, np.dtype(dtype).type, casting)

    def clip(self, min: object = None, max: object = None) -> Any:
        return self.tracer.call(clip, self, min, max)

    def copy(self) -> Any:
        return Traced(self.tracer, self.node)

    def _ufunc_with_options(
        self, ufunc: np.ufunc, method: str, inputs: tuple[object, ...], options: dict[str, Any]
    ) -> Traced:
        if method != "__call__":
            refuse = refusals.of_reduction if "reduce" in method else refusals.of_function
            raise refuse(f"{ufunc.__name__}.{method}")
        if other := options.keys() - {"out"}:
            raise refusals.refusal(
                f"the option `{min(other)}=` of {ufunc.__name__}",
                "Use np.where to select elements, and x.astype to choose a type",
            )
        target, *more = options["out"]
        if more:
            raise refusals.of_overwriting()
        return _assign(target, self.tracer.step(ufunc, *inputs))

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


for _name, _member in vars(_Members).items():
    if _name not in ("__annotations__", "__dict__", "__doc__", "__module__", "__weakref__"):
        setattr(Traced, _name, _member)
# `__getattr__` would slow down every other attribute.
for _name in dir(np.ndarray):
    if not _name.startswith("_") and not hasattr(Traced, _name):
        setattr(Traced, _name, property(_refused(refusals.of_function, f"x.{_name}")))


def _where(tracer: Any, condition: object, *choices: object) -> Any:
    if len(choices) != 2:
        raise refusals.refusal("np.where without two values", "Write np.where(condition, a, b)")
    return tracer.call(np.where, condition, *choices)


def _clip(
    tracer: Any,
    a: object,
    a_min: object = None,
    a_max: object = None,
    out: Any = None,
    *,
    min: object = None,
    max: object = None,
) -> Any:
    result = tracer.call(
        np.clip, a, min if a_min is None else a_min, max if a_max is None else a_max
    )
    return result if out is None else _assign(out, result)


def _full_like(tracer: Any, a: Traced, fill_value: object, dtype: Any = None) -> Any:
    return tracer.call(np.full_like, a, fill_value, None if dtype is None else np.dtype(dtype).type)


_FUNCTIONS: dict[object, Callable[..., Traced]] = {
    np.where: _where,
    np.clip: _clip,
    np.real: lambda _, val: val.real,
    np.imag: lambda _, val: val.imag,
    np.angle: lambda tracer, z, deg=False: tracer.call(np.angle, z, deg),
    np.full_like: _full_like,
    np.zeros_like: lambda tracer, a, dtype=None: _full_like(tracer, a, 0, dtype),
    np.ones_like: lambda tracer, a, dtype=None: _full_like(tracer, a, 1, dtype),
}
