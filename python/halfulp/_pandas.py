"""Keeps pandas on NumPy's loops while NumPy is patched.

Where numexpr is installed, pandas gives it `eval`, `query`, and the operators on more than a
million elements, and numexpr calls the C library. The option `compute.use_numexpr` would stop that,
but setting it runs Python code, which an interrupt could leave half done. So the patch replaces the
two globals that pandas consults, in the same step as NumPy's loops.
"""

import math
import sys

from halfulp import _native

_MODULE = "pandas.core.computation.expressions"
_WITHOUT_NUMEXPR = {"USE_NUMEXPR": False, "_MIN_ELEMENTS": math.inf}

_is_registered = False


def avoid_numexpr_under_patches() -> None:
    """It takes effect now, or when pandas is imported."""
    _register_if_imported()
    if not _is_registered and _ImportWatcher not in sys.meta_path:
        sys.meta_path.insert(0, _ImportWatcher)


def _register_if_imported() -> None:
    global _is_registered
    if _is_registered:
        return
    namespace = getattr(sys.modules.get(_MODULE), "__dict__", {})
    if _WITHOUT_NUMEXPR.keys() <= namespace.keys():
        # If an interrupt or another thread makes this happen twice, both are undone in turn.
        for name, value in _WITHOUT_NUMEXPR.items():
            _native.replace_global(namespace, name, value)
        _is_registered = True


class _ImportWatcher:
    """A finder that finds nothing. It hears of the modules that pandas imports after `_MODULE`."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name.startswith("pandas."):
            _register_if_imported()
