"""The correctly rounded tier, which the package exports."""

from halfulp._ufuncs import ROUNDED, add_own_names

globals().update(ROUNDED)
__all__ = list(ROUNDED)
add_own_names(globals(), ROUNDED)
