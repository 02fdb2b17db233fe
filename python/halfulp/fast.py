"""The same ufuncs, faster, and within 3 ulp of the exact result.

Their bits may differ between CPUs and between releases.
"""

from halfulp._ufuncs import finder_by_own_name, make_ufuncs

_ufuncs = make_ufuncs(__name__, fast=True)
globals().update(_ufuncs)
__all__ = list(_ufuncs)
__getattr__ = finder_by_own_name(__name__, _ufuncs)
