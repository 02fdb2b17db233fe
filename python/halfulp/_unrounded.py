"""Keeps NumPy's conversions from rounding an operand of the ufuncs in `halfulp.bounds`.

NumPy rounds to nearest as it converts an argument to a loop's type, or a result to that of `out=`.
The bounds might then exclude the true value. The extension module uses `operands` for a plain call.
"""

from functools import wraps
from typing import Any

import numpy as np
from numpy.typing import NDArray

from halfulp import _native
from halfulp._all_or_nothing import surely_fits
from halfulp._fuse.trace import overrides_ufuncs
from halfulp._own_methods import override
from halfulp._ufuncs import ROUNDED

_INTEGERS = (int, np.integer)


def operands(ufunc: np.ufunc, arguments: tuple[Any, ...], options: dict[str, Any]) -> list[Any]:
    """Positional arguments of the same values, or the error for an operand that would be rounded.

    A call that NumPy would refuse, or hand to another library, is left to it. Such a library calls
    the ufunc again, with its arrays.
    """
    inputs, outputs = list(arguments[: ufunc.nin]), arguments[ufunc.nin :] or options.get("out")
    outputs = outputs if isinstance(outputs, tuple) else ()
    if len(inputs) < ufunc.nin or any(map(overrides_ufuncs, (*inputs, *outputs))):
        return list(arguments)
    integer = ufunc.types[0].find("i", 0, ufunc.nin)
    reals = [which for which in range(ufunc.nin) if which != integer]
    arrays = {which: _as_array(inputs[which]) for which in reals}
    if any(array.dtype.kind not in "biuf" for array in arrays.values()):
        return list(arguments)

    # A Python number would take the type of a float32 array beside it.
    types: list[Any] = [np.dtype(np.int32)] * ufunc.nin
    for which, array in arrays.items():
        types[which] = array.dtype
        if _is_python_number(inputs[which]):
            is_short = _holds(np.dtype(np.float32), array)
            inputs[which] = float(array) if is_short else np.float64(array)
            types[which] = float if is_short else np.dtype(np.float64)
        elif isinstance(inputs[which], list | tuple):
            inputs[which] = array
    loop = _loop_types(ufunc, types, options)

    for which, array in arrays.items():
        if not _holds(loop[which], array):
            raise _rounded_argument(loop[which])
    for out, result in zip(outputs, loop[ufunc.nin :], strict=False):
        if (
            isinstance(out, np.ndarray)
            and result.kind == "f"
            and not np.can_cast(result, out.dtype)
        ):
            raise TypeError(
                f"these bounds are {result}, and rounding them to the {out.dtype} of `out` might "
                f"exclude the exact value. Give an output of {result}, or narrower arguments"
            )
    if integer >= 0 and outputs and not surely_fits(inputs[integer]):
        # This raises the error of a bad integer before anything is written.
        ROUNDED["powi"](1.0, inputs[integer], out=None, where=options.get("where", True))
    return [*inputs, *arguments[ufunc.nin :]]


def _is_python_number(operand: object) -> bool:
    return isinstance(operand, int | float) and not isinstance(operand, np.generic)


def _loop_types(
    ufunc: np.ufunc, types: list[Any], options: dict[str, Any]
) -> tuple[np.dtype[Any], ...]:
    signature = options.get("signature", options.get("sig"))
    if signature is None:
        signature = (None,) * ufunc.nin + (options.get("dtype"),) * ufunc.nout
    given: Any = (*types, *[None] * ufunc.nout)
    return ufunc.resolve_dtypes(given, signature=signature, casting="unsafe")


def _as_array(operand: Any) -> NDArray[Any]:
    """`np.asarray` rounds the large integers of a list that also has floats."""
    array = np.asarray(operand)
    if isinstance(operand, np.ndarray | np.generic | float) or array.dtype.kind not in "fO":
        return array
    if array.dtype.kind == "O" and isinstance(operand, int):
        array = array.astype(np.float64)
    if array.dtype == np.float64 and (is_large := np.abs(array) >= 2.0**53).any():
        given = np.asarray(operand, object)[is_large]
        if any(isinstance(it, _INTEGERS) and int(it) != int(float(it)) for it in given):
            raise _rounded_argument(array.dtype)
    return array


def _holds(dtype: np.dtype[Any], array: NDArray[Any]) -> bool:
    """Whether a type of float has every value of the array."""
    # NumPy calls the conversion of 64-bit integers to float64 safe.
    is_integer = array.dtype.kind in "iu"
    if np.can_cast(array.dtype, dtype) and not (is_integer and array.itemsize == 8):
        return True
    with np.errstate(all="ignore"):
        converted = array.astype(dtype)
        if not is_integer:
            return bool(np.all((converted == array) | np.isnan(array)))
        # The largest integers round to a float that their type lacks.
        fits = converted < float(np.iinfo(array.dtype).max + 1)
        return bool(np.all(fits & (converted.astype(array.dtype) == array)))


def _rounded_argument(dtype: np.dtype[Any]) -> ValueError:
    return ValueError(
        f"an argument is not exactly a {dtype}, and the bounds of its rounded value might exclude "
        "the exact result. Enclose it in two floats first"
    )


def guard_outer(ufunc: np.ufunc) -> None:
    """NumPy's `outer` bypasses the call. No other method takes a ufunc of several results."""
    numpys: Any = np.ufunc.outer

    @wraps(numpys)
    def outer(ufunc: np.ufunc, /, *arguments: Any, **options: Any) -> Any:
        # It gives a Python number the type that it has alone.
        typed = tuple(_as_array(it) if _is_python_number(it) else it for it in arguments)
        return _native.in_default_mode(
            lambda: numpys(ufunc, *operands(ufunc, typed, options), **options)
        )

    if ufunc.nin == 2:
        override(ufunc, "halfulp.bounds", {"outer": outer})
