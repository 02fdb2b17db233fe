"""One call of a fused function on another library's arrays, whose types only that library knows.

The operations are recorded, to be replayed on each NumPy array that the library holds. Dask does
that later and elsewhere, when the function's globals may have changed or be missing.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from halfulp._fuse import refusals
from halfulp._fuse.graph import DType, Modes
from halfulp._fuse.trace import Watchful, modes_since, overrides_ufuncs
from halfulp._native import Traced


@dataclass(frozen=True)
class Reference:
    """An input if `call` is None, and otherwise a result of that call."""

    call: int | None
    index: int


@dataclass(frozen=True)
class Call:
    function: Callable[..., Any]
    # References and constants.
    operands: tuple[object, ...]
    is_fast: bool
    modes: Modes
    # The code has `a + b`, and not `np.add(a, b)`.
    is_operator: bool = False

    @property
    def references(self) -> list[Reference]:
        return [it for it in self.operands if isinstance(it, Reference)]

    @property
    def nout(self) -> int:
        return getattr(self.function, "nout", 1)


class Recording(Watchful):
    """Its values are the inputs, since a call holds its own constants."""

    def __init__(self, is_fast: bool, shares_nodes: bool) -> None:
        self.calls: list[Call] = []

    def add_array(self, array: object) -> Reference:
        self.values.append(array)
        return Reference(None, len(self.values) - 1)

    def operand(self, value: Any) -> object:
        if isinstance(value, Traced):
            if value.tracer is not self:
                raise refusals.of_other_call()
            return value.node
        if overrides_ufuncs(value):
            return self.add_array(self.as_it_is_now(value))
        if isinstance(value, np.ndarray | list | tuple):
            array = np.asanyarray(value)
            if not array.ndim:
                return array[()]
            return self.add_array(self.as_it_is_now(array))
        return value

    def new_step(self, ufunc: np.ufunc, operands: tuple[object, ...]) -> Any:
        if ufunc.signature is not None:
            raise refusals.of_function(ufunc.__name__)
        first = self.call(ufunc, *operands)
        others = [Traced(self, Reference(first.node.call, it)) for it in range(1, ufunc.nout)]
        return (first, *others) if others else first

    def new_operation(self, ufunc: np.ufunc, operands: tuple[object, ...]) -> Any:
        result = self.new_step(ufunc, operands)
        self.calls[-1] = replace(self.calls[-1], is_operator=True)
        return result

    def call(self, function: Callable[..., Any], *operands: object) -> Traced:
        recorded = tuple(map(self.operand, operands))
        self.calls.append(Call(function, recorded, self.is_fast, modes_since(self.errstate)))
        return Traced(self, Reference(len(self.calls) - 1, 0))

    def dtype_of(self, traced: Traced) -> DType:
        if traced.node.call is None:
            dtype = getattr(self.values[traced.node.index], "dtype", None)
            if isinstance(dtype, np.dtype):
                return dtype
        raise refusals.refusal(
            "this `.dtype`, which another library has yet to decide",
            "Name the type, or pass NumPy's arrays",
        )
