"""Times ufuncs for `halfulp-bench interfaces`, which starts this script and chooses the inputs.

The first line of output names each function that has a peer, as in `NumPy:exp`. Each request is a
line `OWNER FUNCTION METHOD TYPES LENGTH STEP COUNT`, followed by COUNT doubles: rows of three
arguments, which replace the last ones unless COUNT is 0. The rows are repeated up to LENGTH
elements, of which each call takes STEP. The answer is the nanoseconds of the best pass over them.
"""

import sys
from collections.abc import Callable
from functools import cache, partial
from time import perf_counter_ns
from typing import Any

import numpy as np
import scipy.special
from numpy.typing import NDArray

import halfulp as hu

Array = NDArray[Any]

# As in the Rust timer: a shorter pass only warms the caches, and passes repeat for at least VISIT.
LONG_PASS, VISIT = 300_000, 20_000
# Columns a whole number of pages apart would make loads wait for unrelated stores.
STAGGER = 9 * 64


def peer_of(name: str) -> np.ufunc | None:
    name = getattr(hu, name).__name__.removesuffix("_")
    found = (getattr(module, name, None) for module in (np, scipy.special))
    return next((it for it in found if isinstance(it, np.ufunc)), None)


@cache
def memory(which: int, length: int) -> Array:
    """Room for one operand of any type, aligned to 64 bytes."""
    room = np.ones(8 * length + 4096 + which * STAGGER, np.uint8)
    return room[-room.ctypes.data % 4096 + which * STAGGER :]


def column(which: int, length: int, code: str) -> Array:
    return memory(which, length)[: length * np.dtype(code).itemsize].view(code)


def tiled(which: int, length: int, code: str, sample: Array) -> Array:
    result, sample = column(which, length, code), sample[:length].astype(code)
    whole = length - length % len(sample)
    result[:whole].reshape(-1, len(sample))[:] = sample
    result[whole:] = sample[: length - whole]
    return result


@cache
def places(length: int) -> Array:
    return np.random.default_rng(1).integers(length, size=length)


def call_of(
    ufunc: np.ufunc, method: str, inputs: list[Array], outputs: list[Array]
) -> Callable[[], object]:
    first, out = inputs[0], outputs[0]

    def at() -> None:
        # It works in place, so each pass must start from the arguments again.
        out[:] = first
        ufunc.at(out, places(len(out)), *inputs[1:])

    match method:
        case "call":
            return partial(ufunc, *inputs, out=tuple(outputs))
        case "where":
            return partial(ufunc, *inputs, out=tuple(outputs), where=places(len(out)) % 2 == 0)
        case "reduce":
            return partial(ufunc.reduce, first)
        case "reduce-rows":
            return partial(ufunc.reduce, first.reshape(-1, 4), axis=1, out=out[: len(out) // 4])
        case "accumulate":
            return partial(ufunc.accumulate, first, out=out)
        case "at":
            return at
    raise ValueError(f"{method} is not a method")


def best_pass(calls: list[Callable[[], object]]) -> int:
    times: list[int] = []
    while sum(times) < (LONG_PASS if len(times) < 2 else VISIT):
        start = perf_counter_ns()
        for call in calls:
            call()
        times.append(perf_counter_ns() - start)
    return min(times)


def main() -> None:
    np.seterr(all="ignore")
    peers = {name: peer_of(name) for name in dir(hu) if isinstance(getattr(hu, name), np.ufunc)}
    libraries = {
        name: "NumPy" if getattr(np, peer.__name__, None) is peer else "SciPy"
        for name, peer in peers.items()
        if peer
    }
    print(*(f"{library}:{name}" for name, library in libraries.items()), flush=True)

    owners: dict[str, dict[str, Any]] = {"halfulp": vars(hu), "fast": vars(hu.fast), "peer": peers}
    cases = np.empty((0, 3))
    while line := sys.stdin.buffer.readline():
        owner, name, method, types, *numbers = line.decode().split()
        length, step, count = map(int, numbers)
        if count:
            cases = np.frombuffer(sys.stdin.buffer.read(8 * count)).reshape(-1, 3)
        ufunc = owners[owner][name]
        inputs = [tiled(which, length, code, cases[:, which]) for which, code in enumerate(types)]
        outputs = [column(3 + which, length, types[0]) for which in range(ufunc.nout)]
        parts = [slice(start, start + step) for start in range(0, length, step)]
        calls = [
            call_of(ufunc, method, [it[part] for it in inputs], [it[part] for it in outputs])
            for part in parts
        ]
        print(best_pass(calls), flush=True)


if __name__ == "__main__":
    main()
