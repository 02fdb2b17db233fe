"""Replaces methods of one ufunc, and of no other."""

from collections.abc import Callable
from types import MethodType

import numpy as np

from halfulp import _native


def override(ufunc: np.ufunc, module: str, methods: dict[str, Callable[..., object]]) -> None:
    """`module` is where pickles look for the ufunc."""
    if hasattr(ufunc, "__dict__"):
        vars(ufunc).update({name: MethodType(it, ufunc) for name, it in methods.items()})
        return
    # A subclass would hide the ufunc's docstring, and pickle knows only NumPy's own class.
    members = {"__doc__": vars(np.ufunc)["__doc__"], "__module__": module, "__reduce__": _name}
    _native.give_own_class(ufunc, members | methods)


def _name(ufunc: np.ufunc) -> str:
    return ufunc.__name__
