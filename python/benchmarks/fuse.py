"""Times eight fused formulas beside NumPy, numexpr and Numba, on one thread.

Every contender allocates its result. It needs SciPy, numexpr and Numba. To compare on AVX2, set
HALFULP_BACKEND=avx2 and NPY_DISABLE_CPU_FEATURES="X86_V4 AVX512_ICL AVX512_SPR".
"""

import argparse
import math
from collections.abc import Callable
from functools import partial
from inspect import getsource, signature
from statistics import geometric_mean
from time import process_time
from timeit import timeit
from types import FunctionType
from typing import Any

import numba
import numexpr
import numpy as np
from numpy import arcsin, cos, exp, log, log1p, log10, sin, sqrt, tanh
from scipy.special import erfc

import halfulp as hu

# The formulas are those of `benches/beside_c`.


def morse(a: Any, b: Any) -> Any:
    return 4.7 * (1 - exp(-b * (a - 1.2))) ** 2 - 4.7


def gelu(a: Any, b: Any) -> Any:
    return 0.5 * a * (1 + tanh(0.7978846 * (a + 0.044715 * a * a * a))) * b


def decibels(a: Any, b: Any) -> Any:
    return 10 * log10(a * a + b * b + 1e-12)


def gabor(a: Any, b: Any) -> Any:
    return exp(-0.5 * (a * a + 0.25 * b * b)) * cos(3 * a + 0.4)


def logistic_loss(a: Any, b: Any, c: Any) -> Any:
    return log1p(exp(-a * (1.3 * b - 0.4 * c)))


def weibull_hazard(a: Any, b: Any) -> Any:
    return exp(-0.3 * a) * b * (0.5 * a) ** (b - 1)


def black_scholes(a: Any, b: Any, c: Any, d: Any) -> Any:
    spot, strike, years, volatility = a + 9, b + 9, c, 0.2 * d + 0.1
    deviation = volatility * sqrt(years)
    d1 = (log(spot / strike) + (0.03 + 0.5 * volatility * volatility) * years) / deviation
    paid = strike * exp(-0.03 * years) * erfc((d1 - deviation) * -0.70710678)
    return 0.5 * (spot * erfc(d1 * -0.70710678) - paid)


def haversine(a: Any, b: Any, c: Any, d: Any) -> Any:
    across = cos(0.4 * a) * cos(0.4 * b) * sin(0.2 * (c - d)) ** 2
    return 2 * arcsin(sqrt(sin(0.2 * (a - b)) ** 2 + across))


FORMULAS: list[Any] = [
    *(morse, gelu, decibels, gabor),
    *(logistic_loss, weibull_hazard, black_scholes, haversine),
]
PEERS = ["NumPy", "numexpr", "Numba"]


def rebound(formula: FunctionType, names: dict[str, Any]) -> FunctionType:
    return FunctionType(formula.__code__, globals() | names)


def for_numexpr(formula: FunctionType, dtype: str) -> Callable[..., Any] | None:
    """Compiled beforehand, so that a call parses nothing. numexpr has no `erfc`."""
    if "erfc" in getsource(formula):
        return None
    names = list(signature(formula).parameters)
    # numexpr calls float32 `float`. It computes in float64 wherever there is a constant.
    kind = float if dtype == "float32" else numexpr.necompiler.double
    types = dict.fromkeys(names, kind)
    variables = [
        numexpr.expressions.VariableNode(it, numexpr.necompiler.type_to_kind[kind]) for it in names
    ]
    expression = rebound(formula, numexpr.expressions.functions)(*variables)
    compiled = numexpr.NumExpr(expression, list(types.items()))
    return partial(compiled, ex_uses_vml=False)


def for_numba(formula: FunctionType, dtype: str) -> Any:
    types = f"{dtype}({', '.join([dtype] * formula.__code__.co_argcount)})"
    return numba.vectorize([types])(rebound(formula, {"erfc": math.erfc}))


def best_times(calls: dict[str, Callable[[], Any]], rounds: int, repeats: int) -> dict[str, float]:
    best = dict.fromkeys(calls, math.inf)
    for _ in range(rounds):
        for name, call in calls.items():
            best[name] = min(best[name], timeit(call, timer=process_time, number=repeats) / repeats)
    return best


def measure(formula: FunctionType, dtype: str, count: int, rounds: int) -> dict[str, float]:
    """Nanoseconds for each element, by contender."""
    random = np.random.default_rng(1)
    arrays = [
        random.uniform(0.05, 3.05, count).astype(dtype) for _ in signature(formula).parameters
    ]
    contenders = {
        "NumPy": formula,
        "numexpr": for_numexpr(formula, dtype),
        "Numba": for_numba(formula, dtype),
        "fuse": hu.fuse(formula),
        "fast.fuse": hu.fast.fuse(formula),
    }
    calls: dict[str, Callable[[], Any]] = {
        name: partial(it, *arrays) for name, it in contenders.items() if it
    }
    expected = formula(*arrays)
    for name, call in calls.items():
        assert np.allclose(call(), expected, atol=1e-4), f"{name} computes something else"
    rounds, repeats = (rounds * 10, 3) if count < 100_000 else (rounds, 1)
    return {name: it / count * 1e9 for name, it in best_times(calls, rounds, repeats).items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--elements", type=int, nargs="+", default=[16_384, 4_000_000])
    parser.add_argument("--types", nargs="+", choices=["float64", "float32"])
    parser.add_argument("--rounds", type=int, default=10, help="the best one counts")
    parser.add_argument("--each", action="store_true", help="list every formula's nanoseconds")
    options = parser.parse_args()
    if min(options.rounds, *options.elements) < 1:
        parser.error("--rounds and --elements must be at least 1")
    numexpr.set_num_threads(1)

    print(
        f"halfulp on {hu.backend()}, as a multiple of the speed of each formula's fastest peer:\n"
    )
    print("| Elements | Type | `fuse` | Worst | `fast.fuse` |\n|--:|---|--:|---|--:|")
    for count in options.elements:
        for dtype in options.types or ["float64", "float32"]:
            times = {it.__name__: measure(it, dtype, count, options.rounds) for it in FORMULAS}
            peer = {name: min(row[it] for it in PEERS if it in row) for name, row in times.items()}
            rounded, fast = (
                {name: peer[name] / times[name][it] for name in times}
                for it in ("fuse", "fast.fuse")
            )
            worst = min(rounded, key=rounded.__getitem__)
            print(
                f"| {count:,} | {dtype} | {geometric_mean(rounded.values()):.2f} "
                f"| {rounded[worst]:.2f} `{worst}` | {geometric_mean(fast.values()):.2f} |"
            )
            for name, row in times.items() if options.each else []:
                listed = ", ".join(f"{contender} {it:.2f}" for contender, it in row.items())
                print(f"| | `{name}` | {rounded[name]:.2f} | {listed} | {fast[name]:.2f} |")


if __name__ == "__main__":
    main()
