"""A faster `at` for ufuncs of two floats. Before NumPy 2.2 a ufunc cannot be given one."""

from functools import cache, wraps
from types import MethodType
from typing import Any

import numpy as np

from halfulp import _native

_numpys_at: Any = np.ufunc.at


@wraps(_numpys_at)
def at(ufunc: np.ufunc, /, *arguments: object) -> object:
    if len(arguments) == 3 and _native.try_at(ufunc, *arguments):
        return None
    # A subclass of `ndarray` may return something.
    return _numpys_at(ufunc, *arguments)


def _suits(ufunc: np.ufunc) -> bool:
    return "dd->d" in ufunc.types and "di->d" not in ufunc.types and "id->d" not in ufunc.types


def speed_up_at(ufunc: np.ufunc) -> None:
    if _suits(ufunc):
        vars(ufunc)["at"] = MethodType(at, ufunc)


@cache
def speed_up_at_under_patches(ufuncs: tuple[np.ufunc, ...]) -> None:
    for ufunc in ufuncs:
        if _suits(ufunc) and hasattr(ufunc, "__dict__"):
            # A patch replaces only what exists, and this is the method that the ufunc has anyway.
            vars(ufunc).setdefault("at", ufunc.at)
            _native.replace_global(vars(ufunc), "at", MethodType(at, ufunc))
