"""Puts the correctly rounded loops into NumPy's and SciPy's own ufuncs, and takes them out."""

import inspect
import sys
from types import ModuleType

import numpy as np

from halfulp import _native, _pandas
from halfulp._indexed import speed_up_at_under_patches
from halfulp._native import Library, Patch
from halfulp._ufuncs import FAST, ROUNDED

# Counts make zeros common here. They are exact, and SciPy has the same, so it is not asked.
_HAS_SCIPYS_ZEROS = {"gammaln", "xlogy", "xlog1py"}

# NumPy's loops of real numbers are correctly rounded already in these.
_EXACT = {"sqrt", "abs", "absolute", "divide"}

_covers_scipy = False


def patch_numpy() -> Patch:
    """Makes NumPy's own `exp`, `power`, `**` and the rest correctly rounded, in every thread.

    It takes effect at once, for float16, float32, float64, complex64 and complex128. The complex
    product and quotient get the same bits on every CPU too. To end it, use the result in a `with`
    statement, call its `undo`, or call `unpatch_numpy`.
    """
    _pandas.avoid_numexpr_under_patches()
    speed_up_at_under_patches(_NUMPYS_UFUNCS)
    return _begin(Library.NumPy)


def patch_scipy() -> Patch:
    """Makes `scipy.special`'s `gammaln`, `ndtr` and the rest correctly rounded, in every thread.

    They keep SciPy's types, special values and `errstate`. It takes effect at once, for float32 and
    float64. To end it, use the result in a `with` statement, call its `undo`, or call
    `unpatch_scipy`.
    """
    import scipy.special  # noqa: F401

    cover_scipy_if_imported()
    return _begin(Library.SciPy)


def _begin(library: Library) -> Patch:
    patch = Patch(library)
    try:
        patch._begin()
        return patch
    except BaseException:
        # After a KeyboardInterrupt here, the caller would have no patch to undo.
        patch.undo()
        raise


def counterparts(module: ModuleType) -> dict[np.ufunc, str]:
    """Each ufunc of `numpy` or `scipy.special` whose real loops a patch changes, and its name."""
    # SciPy's `jn` and `yn` take any order, and halfulp's only some integers.
    names = {it: it for it in ROUNDED if it not in _EXACT and "i" not in ROUNDED[it].types[0]}
    names["float_power"] = "power"
    # With SCIPY_ARRAY_API set, SciPy's ufuncs are inside wrappers.
    found = {inspect.unwrap(vars(module)[it]): names[it] for it in names if it in vars(module)}
    return {ufunc: name for ufunc, name in found.items() if isinstance(ufunc, np.ufunc)}


def _cover(library: Library, module: ModuleType) -> None:
    for theirs, name in counterparts(module).items():
        for kind in "efd":
            if f"{kind * theirs.nin}->{kind}" in theirs.types:
                ours = ROUNDED[name], FAST[name]
                same_zeros = theirs.__name__ in _HAS_SCIPYS_ZEROS
                _native.replace_loop(library, theirs, np.dtype(kind), ours, same_zeros)


def complex_counterparts() -> set[np.ufunc]:
    """The ufuncs of `numpy` whose complex loops a patch changes."""
    shared = (getattr(np, it, None) for it in ROUNDED if "D" in ROUNDED[it].types[-1])
    arithmetic = {np.multiply, np.square, np.reciprocal, np.float_power, np.exp2, np.sign}
    return arithmetic | {it for it in shared if isinstance(it, np.ufunc)}


def cover_scipy_if_imported() -> bool:
    """Lets patches reach SciPy's loops. True if this call has done that."""
    global _covers_scipy
    if _covers_scipy or "scipy.special" not in sys.modules:
        return False
    # This waits if another thread is still importing it.
    import scipy.special

    _cover(Library.SciPy, scipy.special)
    _covers_scipy = True
    return True


_cover(Library.NumPy, np)
for _ufunc in complex_counterparts():
    _native.replace_complex_loops(_ufunc)
_NUMPYS_UFUNCS = tuple(counterparts(np))
