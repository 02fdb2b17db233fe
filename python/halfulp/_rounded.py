"""The correctly rounded tier, which the package exports."""

from halfulp._ufuncs import ROUNDED, finder_by_own_name

globals().update(ROUNDED)
__all__ = list(ROUNDED)
__getattr__ = finder_by_own_name("halfulp", ROUNDED)
