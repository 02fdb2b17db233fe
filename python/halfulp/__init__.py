"""Correctly rounded NumPy ufuncs: the same bits on every CPU, at vector speed.

>>> import halfulp as hu
>>> float(hu.cbrt(27.0))
3.0

`halfulp.fast` has the same functions within 3 ulp, and `patch_numpy` makes NumPy's own use these.
"""

from importlib.metadata import version as _version
from typing import TYPE_CHECKING

from halfulp import fast as fast
from halfulp._native import Patch as Patch
from halfulp._native import available_backends as available_backends
from halfulp._native import backend as backend
from halfulp._native import unpatch_numpy as unpatch_numpy
from halfulp._patch import patch_numpy as patch_numpy
from halfulp._rounded import *  # noqa: F403

# A type checker would take it to mean that every name exists.
if not TYPE_CHECKING:
    from halfulp._rounded import __getattr__ as __getattr__

__version__: str = _version(__name__)
