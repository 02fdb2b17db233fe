"""The correctly rounded tier, which the package exports."""

from halfulp._ufuncs import make_ufuncs

_ufuncs = make_ufuncs("halfulp", fast=False)
globals().update(_ufuncs)
__all__ = list(_ufuncs)
