"""Makes each function a ufunc, with its names and its docstring."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from inspect import cleandoc

import numpy as np
from numpy.ma import core as masked

from halfulp import _native
from halfulp._all_or_nothing import guard_methods
from halfulp._indexed import speed_up_at


def _make_ufuncs(
    module: str,
    functions: list[_native.Function],
    docstring: Callable[[_native.Function, str], str],
) -> dict[str, np.ufunc]:
    """One tier's ufuncs under all their names. Pickles will look for them in `module`."""
    ufuncs: dict[str, np.ufunc] = {}
    for function in functions:
        name = function.name
        # The records name their types as Rust does.
        doc = docstring(function, f"{module}.{name}")
        doc = doc.replace("`f32`", "float32").replace("`f64`", "float64")
        # pandas, Dask, Pint and others run NumPy's function for a ufunc that has its `__name__`.
        ufunc = function.ufunc(f"{name}_", doc)
        # Before NumPy 2.2 a ufunc takes no attributes, and pickle searches the modules for it.
        with suppress(AttributeError):
            ufunc.__module__ = module
            speed_up_at(ufunc)
        guard_methods(ufunc, module)
        _mask_as_numpy_does(ufunc, getattr(np, name, None))
        ufuncs |= dict.fromkeys([name, function.c_name], ufunc)
    return ufuncs


def add_own_names(namespace: dict[str, object], ufuncs: dict[str, np.ufunc]) -> None:
    """Lets pickle find each ufunc in a module by its `__name__`, which `dir` leaves out.

    A `__getattr__` would do that too, but makes every lookup in its module slower.
    """
    by_own_name = {ufunc.__name__: ufunc for ufunc in ufuncs.values()}
    namespace.update(by_own_name)
    namespace["__dir__"] = lambda: [name for name in namespace if name not in by_own_name]


def _mask_as_numpy_does(ufunc: np.ufunc, counterpart: object) -> None:
    """A masked array looks a ufunc's domain up, and masks the results outside it."""
    for table in (vars(masked)["ufunc_domain"], vars(masked)["ufunc_fills"]):
        if counterpart in table:
            table[ufunc] = table[counterpart]


def _as_complex(parts: str) -> str:
    """A record's example lists the real and the imaginary part of each number."""
    return re.sub(r"[^, ]+, [^, ]+", r"complex(\g<0>)", parts)


def _docstring(function: _native.Function, path: str, *, fast: bool) -> str:
    arguments, results = function.example
    if function.is_complex:
        arguments, results = _as_complex(arguments), _as_complex(results)
    elif "," in results:
        results = f"({results})"
    if fast and not function.is_complex:
        accuracy = "The result is within 3 ulp. Its bits may differ between CPUs and releases."
        check = f"np.allclose({path}({arguments}), {results})"
    else:
        accuracy = "The result is correctly rounded, so its bits are the same on every CPU."
        check = f"np.array_equal({path}({arguments}), {results})"
    paragraphs = [
        cleandoc(function.summary),
        f"The arguments are `{'`, `'.join(function.arguments)}`. {accuracy}",
        f"Special values\n--------------\n{cleandoc(function.special_values)}",
        f"Examples\n--------\n>>> {check}\nTrue",
    ]
    if twin := function.complex_twin:
        text = "\n".join(map(cleandoc, (twin.summary, twin.special_values)))
        paragraphs.insert(-1, f"Complex numbers\n---------------\n{text}")
    return "\n\n".join(paragraphs)


def _docstring_of_bounds(function: _native.Function, path: str) -> str:
    arguments, results = function.example
    names = ", ".join(function.results)
    down, up = function.results[:2]
    paragraphs = [
        cleandoc(function.summary),
        f"The arguments are `{'`, `'.join(function.arguments)}`. The results are `{names}`. "
        "Each pair is the exact value rounded down and up.",
        f"Special values\n--------------\n{cleandoc(function.special_values)}",
        f"Examples\n--------\n>>> {names} = {path}({arguments})\n"
        f">>> bool({down} <= {results.split(',')[0]} <= {up})\nTrue",
    ]
    return "\n\n".join(paragraphs)


ROUNDED = _make_ufuncs("halfulp", _native.functions(False), partial(_docstring, fast=False))
FAST = _make_ufuncs("halfulp.fast", _native.functions(True), partial(_docstring, fast=True))
BOUNDS = _make_ufuncs("halfulp.bounds", _native.bounds(), _docstring_of_bounds)
