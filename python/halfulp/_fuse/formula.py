"""A recording as a ufunc, which another library applies to each NumPy array that it holds."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from halfulp._fuse import changes
from halfulp._fuse.plan import FAST_TWINS
from halfulp._fuse.recording import Call, Reference
from halfulp._fuse.trace import inline, overrides_ufuncs
from halfulp._native import Traced, call_patched

# Computes a call from the values of its operands.
Compute = Callable[[Call, list[Any]], Any]


@dataclass(frozen=True, eq=False, repr=False)
class Formula:
    """A recording, with as much of a ufunc as other libraries' `__array_ufunc__` asks for."""

    name: str
    nin: int
    calls: tuple[Call, ...]
    results: tuple[object, ...]
    threads: int

    signature = None
    identity = None

    def __repr__(self) -> str:
        return f"<fused function {self.name}>"

    @property
    def __name__(self) -> str:
        """A library may run NumPy's function for a ufunc that has its name."""
        return f"{self.name}_"

    @property
    def nout(self) -> int:
        return len(self.results)

    @property
    def nargs(self) -> int:
        return self.nin + self.nout

    def __call__(self, *inputs: object, **options: Any) -> Any:
        # That module imports this one.
        from halfulp._fuse.evaluate import evaluate

        return evaluate(self._replay, False, inputs, {}, self.threads, **options)

    def _replay(self, *inputs: object) -> object:
        results = self.walk(inputs, _traced)
        return tuple(results) if self.nout > 1 else results[0]

    def walk(self, inputs: Sequence[Any], compute: Compute) -> list[Any]:
        """The results, from one call at a time. Each value is dropped after its last use."""
        values = {Reference(None, index): it for index, it in enumerate(inputs)}
        last_uses = {it: at for at, call in enumerate(self.calls) for it in call.references}
        last_uses |= {it: -1 for it in self.results if isinstance(it, Reference)}

        def value_of(it: object) -> Any:
            return values[it] if isinstance(it, Reference) else it

        for at, call in enumerate(self.calls):
            with np.errstate(**dict(call.modes)) if call.modes else nullcontext():
                made = compute(call, [*map(value_of, call.operands)])
            for index, it in enumerate(made if isinstance(made, tuple) else (made,)):
                values[Reference(at, index)] = it
            for it in call.references:
                if last_uses[it] == at:
                    values.pop(it, None)
        return [*map(value_of, self.results)]

    def only(self, result: object) -> "Formula":
        return replace(self, results=(result,))

    def of_one(self, call: Call, operands: list[Any]) -> tuple["Formula", list[Any]]:
        """The formula of that call alone, and its inputs."""
        inputs: list[Any] = []

        def referred_to(operand: Any) -> object:
            if not (isinstance(operand, np.ndarray) or overrides_ufuncs(operand)):
                return operand
            inputs.append(operand)
            return Reference(None, len(inputs) - 1)

        calls = (replace(call, operands=tuple(map(referred_to, operands))),)
        results = tuple(Reference(0, it) for it in range(call.nout))
        return replace(self, nin=len(inputs), calls=calls, results=results), inputs


changes.INERT.add(Formula)


def _traced(call: Call, operands: list[Any]) -> Any:
    if outer := [it for it in operands if isinstance(it, Traced)]:
        return inline(outer[0].tracer, call.function, call.is_fast, (*operands,), {})
    return call_patched(call.is_fast, call.function, (*operands,), {})


def call_directly(call: Call, operands: list[Any]) -> Any:
    """As the plain function would, in the call's tier."""
    function: Any = call.function
    function = FAST_TWINS.get(function, function) if call.is_fast else function
    return call_patched(call.is_fast, function, (*operands,), {})


def hand_over(formula: Formula, inputs: list[Any], options: dict[str, Any]) -> Sequence[Any]:
    """Offers the call to each library in turn, subclasses first, as NumPy does for a ufunc."""
    out = options.pop("out", None)
    if out is not None:
        options["out"] = out if isinstance(out, tuple) else (out,)
    owners: dict[Any, Any] = {}
    for owner in filter(overrides_ufuncs, inputs):
        # pandas 2 drops labels unless it is the first.
        owners.setdefault(type(owner), owner)
    for kind in sorted(owners, key=lambda kind: sum(issubclass(it, kind) for it in owners)):
        if kind.__array_ufunc__ is None:
            raise TypeError(f"a {kind.__name__} does not support ufuncs")
        try:
            result = owners[kind].__array_ufunc__(formula, "__call__", *inputs, **options)
        except NotImplementedError:
            if formula.nout == 1:
                raise
        else:
            if result is not NotImplemented:
                return (result,) if formula.nout == 1 else result
    if formula.nout > 1 and out is None:
        # Dask takes only one result at a time.
        return [hand_over(formula.only(it), inputs, options)[0] for it in formula.results]
    names = " and ".join(it.__name__ for it in owners)
    raise TypeError(f"{names} cannot apply {formula!r}. Pass NumPy's arrays.")
