"""Puts an output back as it was when a ufunc refuses its integer argument.

NumPy hands a loop a row or a buffer at a time, so the loop may meet a bad integer after it has
written other results. The extension module uses `Backup` for a plain call.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from halfulp._own_methods import override

_INT32 = np.iinfo(np.int32)


class Backup:
    """A copy of `out[index]`, unless the integer argument `n` is sure to be accepted."""

    def __init__(self, n: object, out: object, index: object = ...) -> None:
        if isinstance(out, tuple) and len(out) == 1:
            (out,) = out
        self._saved: tuple[NDArray[Any], Any, NDArray[Any]] | None = None
        # Other containers call the ufunc again, with their arrays.
        if isinstance(out, np.ndarray) and out.flags.writeable and not surely_fits(n):
            array = np.asarray(out)
            self._saved = array, index, np.array(array[cast(Any, index)])

    def restore_after(self, error: BaseException) -> None:
        if self._saved and isinstance(error, OverflowError | TypeError):
            array, index, values = self._saved
            array[index] = values


def surely_fits(n: object) -> bool:
    if isinstance(n, int | float):
        return _INT32.min <= n <= _INT32.max and n == int(n)
    if not isinstance(n, np.ndarray | np.generic) or n.dtype.kind not in "biu":
        return False
    if np.can_cast(n.dtype, np.int32) or n.size == 0:
        return True
    array = np.asarray(n)
    return bool(_INT32.min <= int(array.min()) and int(array.max()) <= _INT32.max)


def guard_methods(ufunc: np.ufunc, module: str) -> None:
    """Wraps the methods of a ufunc, if it has an integer argument."""
    position = ufunc.types[0].find("i", 0, ufunc.nin)
    if position >= 0:
        names = ("at", "outer", "reduce", "accumulate", "reduceat")
        override(ufunc, module, {name: _guarded(name, position) for name in names})


def _guarded(name: str, position: int) -> Callable[..., object]:
    method = getattr(np.ufunc, name)
    out_position = {"reduce": 3, "accumulate": 3, "reduceat": 4}.get(name)

    @wraps(method)
    def guarded(ufunc: np.ufunc, /, *arguments: object, **options: object) -> object:
        given = dict(enumerate(arguments))
        if name == "at":
            # The first operand is also the output, so a result may become the integer.
            backup = Backup(given.get(2) if position else None, given.get(0), given.get(1))
        elif out_position is None:
            backup = Backup(given.get(position), options.get("out"))
        else:
            backup = Backup(None, given.get(out_position, options.get("out")))
            arguments = (*map(_integers_as_floats, arguments[:1]), *arguments[1:])
        try:
            return method(ufunc, *arguments, **options)
        except Exception as error:
            backup.restore_after(error)
            raise

    return guarded


def _integers_as_floats(operand: object) -> object:
    """`accumulate` and `reduceat` need one type throughout, which only a float64 loop has."""
    if not isinstance(operand, np.ndarray | list | tuple):
        return operand
    array = np.asanyarray(operand)
    is_huge = array.dtype == object and all(isinstance(it, int) for it in array.flat)
    return array.astype(np.float64) if is_huge or array.dtype.kind in "biu" else operand
