"""Correctly rounded NumPy ufuncs: the same bits on every CPU, at vector speed.

>>> import halfulp as hu
>>> float(hu.cbrt(27.0))
3.0

`halfulp.fast` has the same functions within 3 ulp, and `patch_numpy` makes NumPy's own use these.
"""

from importlib.metadata import version as _version

from halfulp import fast as fast
from halfulp._native import available_backends as available_backends
from halfulp._native import backend as backend
from halfulp._patch import Patch as Patch
from halfulp._patch import patch_numpy as patch_numpy
from halfulp._patch import unpatch_numpy as unpatch_numpy
from halfulp._rounded import *  # noqa: F403

__version__: str = _version(__name__)
