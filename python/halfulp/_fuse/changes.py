"""Arrays are read after the function has returned, and it may have changed them by then.

No flag stops a write by way of an earlier view. So an array that the function captures is copied
when it is used. Copying the arguments would cost as much as the pass, but the function has only
their stand-ins. They need watching only if it has another way to their memory, which is rare.
"""

import copy
import gc
import types
from collections.abc import Iterable
from functools import lru_cache, partial
from opcode import opmap
from typing import Any

import numpy as np

from halfulp._fuse.refusals import refusal
from halfulp._native import Traced

# These packages write only to the arrays that they are given.
_TRUSTED = frozenset("builtins cmath dataclasses halfulp math numpy reprlib scipy".split())
# Types whose instances lead to no array.
INERT: set[type] = {
    *(bool, int, float, complex, str, bytes, range, type(None), Traced, np.ufunc, type(np.where)),
    *(types.GetSetDescriptorType, types.MemberDescriptorType),
    *(kind for it in "?bBhHiIlLqQefdFD" for kind in (np.dtype(it).type, type(np.dtype(it)))),
}
# Before NumPy 2.2 some of halfulp's ufuncs have a class of their own.
INERT.update(np.ufunc.__subclasses__())
# Types that lead only to what the garbage collector sees in them.
_TRANSPARENT = {
    *(tuple, list, dict, set, frozenset, partial, property, staticmethod, classmethod),
    *(types.MethodType, types.BuiltinFunctionType, types.CellType, types.SimpleNamespace),
}
# `Py_TPFLAGS_HEAPTYPE` and `Py_TPFLAGS_HAVE_GC`, which a `class` statement sets.
_HEAP_AND_GC = 1 << 9 | 1 << 14
# With these, code reaches what it does not name.
_REFLECTION = frozenset(
    "__builtins__ __globals__ __import__ __subclasses__ eval exec globals open".split()
)
# Copying this many bytes takes about as long as looking at one object.
_BYTES_PER_OBJECT = 2048


def snapshot(array: Any) -> Any:
    """A copy, or for a lazy array the array itself."""
    if isinstance(array, np.ndarray):
        return array.copy(order="K")
    return copy.deepcopy(array) if hasattr(type(array), "equals") else array


def is_unchanged(array: Any, before: Any) -> bool:
    if not isinstance(array, np.ndarray):
        return array is before or bool(array.equals(before))
    if (array.shape, array.dtype) != (before.shape, before.dtype):
        return False
    if np.ma.isMaskedArray(array) and not is_unchanged(*map(np.ma.getmaskarray, (array, before))):
        return False
    if array.dtype.kind not in "biufc":
        return array.tobytes() == bytes(before.tobytes())
    # As integers, since a NaN differs from itself and the two zeros do not differ.
    bits = f"u{min(array.itemsize, 8)}"
    now, then = (np.asarray(it)[..., None].view(bits) for it in (array, before))
    return np.array_equal(now, then)


def watch(arguments: list[Any], roots: Iterable[object]) -> list[tuple[Any, Any]]:
    """Each argument that code could change, given `roots`, with its snapshot."""
    reached = _arrays_within_reach([*roots], arguments)
    if reached is not None and not reached:
        return []
    return [
        (it, snapshot(it))
        for it in arguments
        if reached is None
        or type(it) is not np.ndarray
        or any(np.may_share_memory(it, other) for other in reached)
    ]


def refuse_if_changed(watched: list[tuple[Any, Any]]) -> None:
    if not all(is_unchanged(*it) for it in watched):
        cause = "a change to an argument by way of another name or view"
        raise refusal(cause, "Pass a copy, or make the change outside the fused function")


def _arrays_within_reach(pending: list[Any], arguments: list[Any]) -> list[Any] | None:
    """None if there is no telling, or if telling would take longer than copying the arguments."""
    arrays, seen, most = [], {}, 32
    while pending:
        it = pending.pop()
        kind = type(it)
        if kind in INERT or id(it) in seen:
            continue
        seen[id(it)] = it
        if kind is types.ModuleType:
            if not _is_trusted(it.__name__):
                return None
        elif kind is types.FunctionType:
            if not _is_trusted(it.__globals__.get("__name__")):
                if (names := _names_in(it.__code__)) is None:
                    return None
                pending += map(it.__globals__.get, names)
            if it.__closure__ or it.__defaults__ or it.__kwdefaults__ or it.__dict__:
                pending += (it.__closure__, it.__defaults__, it.__kwdefaults__, it.__dict__)
        elif kind is np.ndarray and not it.dtype.hasobject:
            arrays.append(it)
            pending.append(it.base)
        elif isinstance(it, type):
            if not _is_trusted(it.__module__):
                pending += it.__bases__
                pending += (v for k, v in vars(it).items() if k[:2] != "__" or callable(v))
        elif kind in _TRANSPARENT or _is_written_in_python(kind):
            if kind in (tuple, list, dict, set, frozenset) and len(it) > 10_000:
                return None
            pending += gc.get_referents(it)
        else:
            return None
        if len(seen) + len(pending) > most:
            most = sum(getattr(type(it), "nbytes", 0) and it.nbytes for it in arguments)
            most //= _BYTES_PER_OBJECT
            if len(seen) + len(pending) > most:
                return None
    return arrays


def _is_written_in_python(kind: Any) -> bool:
    return kind.__new__ is object.__new__ and kind.__flags__ & _HEAP_AND_GC == _HEAP_AND_GC


@lru_cache(maxsize=1024)
def _is_trusted(module: object) -> bool:
    return str(module).partition(".")[0] in _TRUSTED


@lru_cache(maxsize=1024)
def _names_in(code: types.CodeType) -> frozenset[str] | None:
    """Those of its globals among them. None if it can reach others."""
    names = frozenset(code.co_names)
    if names & _REFLECTION or opmap["IMPORT_NAME"] in code.co_code[::2]:
        return None
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            if (more := _names_in(inner)) is None:
                return None
            names |= more
    return names
