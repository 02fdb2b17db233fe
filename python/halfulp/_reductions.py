"""Softmax, its relatives and the sum along any axes, in an order that only the shape decides."""

import math
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple
from numpy.typing import ArrayLike, NDArray

from halfulp import _native

Axis = int | tuple[int, ...] | None


class Tier:
    """The functions that have a form in each tier."""

    def __init__(self, *, is_fast: bool) -> None:
        self._is_fast = is_fast

    def softmax(self, x: ArrayLike, axis: Axis = None) -> Any:
        """`exp(x) / sum(exp(x))` along `axis`, or over all elements, with no overflow on the way.

        >>> import halfulp as hu
        >>> hu.softmax([1000.0, float("-inf"), 1000.0])
        array([0.5, 0. , 0.5])
        """
        return _Rows(x, axis).map("softmax", self._is_fast)

    def log_softmax(self, x: ArrayLike, axis: Axis = None) -> Any:
        """`x - logsumexp(x)` along `axis`, or over all elements, with no cancellation.

        >>> import halfulp as hu
        >>> hu.log_softmax([[0.0, -800.0]], axis=1)
        array([[   0., -800.]])
        """
        return _Rows(x, axis).map("log_softmax", self._is_fast)

    def logsumexp(self, a: ArrayLike, axis: Axis = None, *, keepdims: bool = False) -> Any:
        """`log(sum(exp(a)))` along `axis`, or over all elements, with no overflow on the way.

        >>> import halfulp as hu
        >>> hu.logsumexp([[1000.0, 0.0]], axis=1, keepdims=True)
        array([[1000.]])
        """
        # As in SciPy, a scalar is one row.
        return _Rows(np.atleast_1d(a), axis).reduce("logsumexp", self._is_fast, -np.inf, keepdims)


def sum(a: ArrayLike, axis: Axis = None, *, keepdims: bool = False) -> Any:
    """The sum along `axis`, or of all elements, with the same bits on every machine.

    The elements are added in float64, in an order that depends on the shape and not on the strides.

    >>> import halfulp as hu
    >>> hu.sum([[1.0, 2.0], [3.0, 4.0]], axis=0)
    array([4., 6.])
    """
    return _Rows(a, axis, halves_in=np.float64).reduce("sum", False, 0.0, keepdims)


class _Rows:
    """An array as a contiguous matrix, with a row for each position along the other axes."""

    def __init__(self, x: ArrayLike, axis: Axis, halves_in: type[Any] = np.float32) -> None:
        if np.ma.is_masked(x):
            raise TypeError("the mask would be ignored: pass x.filled(value) or x.compressed()")
        array = np.asarray(x)
        if not np.can_cast(array.dtype, np.float64):
            raise TypeError(f"halfulp takes real numbers of up to 64 bits, not {array.dtype}")
        self.dtype = np.dtype(array.dtype.type if array.dtype.kind == "f" else np.float64)
        self.shape = array.shape
        every = range(array.ndim)
        self.along = sorted(every if axis is None else normalize_axis_tuple(axis, array.ndim))
        self.others = [it for it in every if it not in self.along]
        computed_in = halves_in if self.dtype == np.float16 else self.dtype
        self.moved = np.require(array.transpose(self.others + self.along), computed_in, ["C", "A"])
        sizes = [math.prod(self.shape[it] for it in axes) for axes in (self.others, self.along)]
        self.matrix = self.moved.reshape(sizes)

    def map(self, name: str, is_fast: bool) -> Any:
        out = np.empty(self.matrix.shape, self.matrix.dtype)
        if out.size:
            _native.along_rows(name, is_fast, self.matrix, out)
        order = self.others + self.along
        back = sorted(range(len(order)), key=order.__getitem__)
        return self._finished(out.reshape(self.moved.shape).transpose(back))

    def reduce(self, name: str, is_fast: bool, of_nothing: float, keepdims: bool) -> Any:
        out = np.full((len(self.matrix), 1), of_nothing, self.matrix.dtype)
        if self.matrix.size:
            _native.along_rows(name, is_fast, self.matrix, out)
        kept = [1 if axis in self.along else size for axis, size in enumerate(self.shape)]
        return self._finished(out.reshape(kept if keepdims else [kept[it] for it in self.others]))

    def _finished(self, out: NDArray[Any]) -> Any:
        if out.dtype != self.dtype:
            # No other width warns.
            with np.errstate(all="ignore"):
                out = out.astype(self.dtype)
        return out if out.ndim else out[()]
