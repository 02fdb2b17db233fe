"""The correctly rounded tier, which the package exports."""

from halfulp._ufuncs import finder_by_own_name, make_ufuncs

_ufuncs = make_ufuncs("halfulp", fast=False)
globals().update(_ufuncs)
__all__ = list(_ufuncs)
__getattr__ = finder_by_own_name("halfulp", _ufuncs)
