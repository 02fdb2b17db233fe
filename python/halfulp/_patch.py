"""Puts the correctly rounded loops into NumPy's own ufuncs, and takes them out again."""

import numpy as np

from halfulp import _native, _pandas
from halfulp._native import Patch


def patch_numpy() -> Patch:
    """Makes NumPy's own `exp`, `power`, `**` and the rest correctly rounded, in every thread.

    It takes effect at once, for float16, float32 and float64. To end it, use the result in a
    `with` statement, call its `undo`, or call `unpatch_numpy`.
    """
    _pandas.avoid_numexpr_under_patches()
    patch = Patch()
    try:
        patch._begin()
        return patch
    except BaseException:
        # After a KeyboardInterrupt here, the caller would have no patch to undo.
        patch.undo()
        raise


def counterparts() -> list[tuple[_native.Function, np.ufunc]]:
    """Each of NumPy's ufuncs that the patch changes, after the function that takes its place."""
    functions = {it.name: it for it in _native.functions(False)}
    functions["float_power"] = functions["power"]
    # NumPy's is correctly rounded already.
    del functions["sqrt"]
    found = [(function, getattr(np, name, None)) for name, function in functions.items()]
    return [(function, ufunc) for function, ufunc in found if isinstance(ufunc, np.ufunc)]


for _function, _ufunc in counterparts():
    _function.replace_loops(_ufunc)
