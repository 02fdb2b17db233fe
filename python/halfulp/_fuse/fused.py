"""The fused function, and the decorator that makes one."""

import inspect
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial, reduce, update_wrapper
from types import FunctionType, MethodType
from typing import Any, Protocol, overload

import numpy as np

from halfulp._fuse.evaluate import checked_threads, evaluate

_OPTIONS = frozenset({"out", "where", "dtype", "casting", "threads"})


class Fused:
    """A function that runs as one pass over its arrays.

    A call also takes `threads` and a ufunc's `out`, `where`, `dtype` and `casting`, unless the
    function has a parameter of that name.
    """

    def __init__(self, function: Callable[..., Any], is_fast: bool, threads: int) -> None:
        if not callable(function):
            raise TypeError(f"halfulp.fuse takes a function, not a {type(function).__name__}")
        update_wrapper(self, function, updated=())
        self._function, self._is_fast, self._threads = function, is_fast, checked_threads(threads)
        self._options = _OPTIONS
        if not isinstance(function, np.ufunc):
            # Some built-in functions have no signature.
            with suppress(ValueError):
                self._options = _OPTIONS.difference(inspect.signature(function).parameters)

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        if not keywords:
            return evaluate(self._function, self._is_fast, arguments, keywords, self._threads)
        options = {name: keywords.pop(name) for name in self._options.intersection(keywords)}
        threads = checked_threads(options.pop("threads")) if "threads" in options else self._threads
        return evaluate(self._function, self._is_fast, arguments, keywords, threads, **options)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self if instance is None else MethodType(self, instance)

    def __repr__(self) -> str:
        return f"<halfulp{'.fast' if self._is_fast else ''}.fuse of {self._function!r}>"

    def __reduce__(self) -> str | tuple[Any, ...]:
        name: str = getattr(self, "__qualname__", "")
        if _look_up(self.__module__, name) is not self:
            return Fused, (self._function, self._is_fast, self._threads)
        if not isinstance(self._function, FunctionType):
            return name
        return _unpickled, (self._findable, self._is_fast, self._threads)

    @cached_property
    def _findable(self) -> FunctionType:
        """The function under a name that leads to it, since the decorator has taken its own.

        So pickle can name it, and cloudpickle can send its code to a worker that lacks `__main__`.
        """
        it: Any = self._function
        copy = FunctionType(it.__code__, it.__globals__, None, it.__defaults__, it.__closure__)
        update_wrapper(copy, it)
        copy.__kwdefaults__, copy.__qualname__ = it.__kwdefaults__, f"{it.__qualname__}._findable"
        return copy


def _look_up(module: str, name: str) -> object:
    with suppress(KeyError, AttributeError):
        return reduce(getattr, name.split("."), sys.modules[module])
    return None


def _unpickled(function: Any, is_fast: bool, threads: int) -> Fused:
    found = _look_up(function.__module__, function.__qualname__.removesuffix("._findable"))
    if isinstance(found, Fused) and found._findable is function:
        return found
    return Fused(function, is_fast, threads)


class Decorator(Protocol):
    @overload
    def __call__(self, function: Callable[..., Any], /, *, threads: int = 1) -> Fused: ...
    @overload
    def __call__(self, /, *, threads: int = 1) -> Callable[[Callable[..., Any]], Fused]: ...


def decorator(module: str, *, is_fast: bool) -> Decorator:
    """One tier's `fuse`."""

    def fuse(function: Callable[..., Any] | None = None, /, *, threads: int = 1) -> Any:
        """Turns a function of arrays into one pass over them, without temporary arrays.

        It may use operators, ufuncs, `np.where` and `np.clip`. Under `halfulp.fuse` its results
        are those of the same code under `patch_numpy` and `patch_scipy`. Under `halfulp.fast.fuse`
        each of halfulp's functions is of the fast tier. A call may use up to `threads` threads,
        which changes no bit.

        >>> import numpy as np, halfulp as hu
        >>> @hu.fuse
        ... def softened(x, limit=2):
        ...     return np.where(x > limit, limit + np.log2(x - 1), x)
        >>> softened(np.array([1.5, 9.0]))
        array([1.5, 5. ])
        """
        if function is None:
            return partial(fuse, threads=checked_threads(threads))
        return Fused(function, is_fast, threads)

    fuse.__module__, fuse.__qualname__ = module, "fuse"
    return fuse
