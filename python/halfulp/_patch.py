"""Puts the correctly rounded loops into NumPy's own ufuncs, and takes them out again."""

from threading import Lock
from typing import Self

import numpy as np

from halfulp import _native
from halfulp._ufuncs import PYTHON_NAMES


class Patch:
    """Keeps NumPy patched until it is undone, or until its `with` block ends."""

    def undo(self) -> None:
        """Ends this patch. NumPy gets its own loops back when the last one has ended."""
        with _lock:
            _patches.discard(self)
            if not _patches:
                _restore()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.undo()


_lock = Lock()
_patches: set[Patch] = set()
_replaced: list[_native.Replaced] = []


def patch_numpy() -> Patch:
    """Makes NumPy's own `exp`, `power`, `**` and the rest correctly rounded, in every thread.

    It takes effect at once, for float16, float32 and float64. To end it, use the result in a
    `with` statement, call its `undo`, or call `unpatch_numpy`.
    """
    patch = Patch()
    with _lock:
        if not _patches:
            _replaced.extend(function.replace_loops(ufunc) for function, ufunc in counterparts())
        _patches.add(patch)
    return patch


def unpatch_numpy() -> None:
    """Ends every patch, so that NumPy has its own loops."""
    with _lock:
        _patches.clear()
        _restore()


def counterparts() -> list[tuple[_native.Function, np.ufunc]]:
    """Each of NumPy's ufuncs that the patch changes, after the function that takes its place."""
    functions = {PYTHON_NAMES.get(it.name, it.name): it for it in _native.functions(False)}
    functions["float_power"] = functions["power"]
    # NumPy's is correctly rounded already.
    del functions["sqrt"]
    found = [(function, getattr(np, name, None)) for name, function in functions.items()]
    return [(function, ufunc) for function, ufunc in found if isinstance(ufunc, np.ufunc)]


def _restore() -> None:
    while _replaced:
        _replaced.pop().restore()
