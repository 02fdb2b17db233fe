"""Times the ufuncs beside NumPy's and SciPy's, on 65,536 elements with `out=`, and on 10.

To compare on AVX2, set HALFULP_BACKEND=avx2 and
NPY_DISABLE_CPU_FEATURES="X86_V4 AVX512_ICL AVX512_SPR".
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import geometric_mean
from timeit import timeit
from types import ModuleType

import numpy as np
import scipy.special
from numpy.typing import NDArray

import halfulp as hu

LONG, SHORT = 65_536, 10
RANDOM = np.random.default_rng(1)

Draw = Callable[[int], NDArray[np.float64]]


def uniform(low: float, high: float) -> Draw:
    return lambda count: RANDOM.uniform(low, high, count)


def binades(low: float, high: float) -> Draw:
    return lambda count: 2 ** RANDOM.uniform(low, high, count)


# The everyday range of each argument.
RANGES: dict[str, list[Draw]] = {
    "cbrt log log2 log10 sqrt": [binades(-100, 100)],
    "exp": [uniform(-80, 80)],
    "exp2": [uniform(-120, 120)],
    "exp10": [uniform(-35, 35)],
    "expm1": [uniform(-5, 5)],
    "log1p": [uniform(-0.9, 10)],
    "power": [binades(-10, 10), uniform(-10, 10)],
    "sin cos tan arcsinh sindg cosdg tandg": [uniform(-100, 100)],
    "hypot arctan2": [uniform(-100, 100)] * 2,
    "arcsin arccos arctanh erfinv": [uniform(-1, 1)],
    "arctan": [binades(-6, 6)],
    "sinh cosh": [uniform(-10, 10)],
    "tanh ndtr": [uniform(-8, 8)],
    "arccosh": [uniform(1, 100)],
    "erf": [uniform(-4, 4)],
    "erfc": [uniform(-4, 9)],
    "gamma": [uniform(0.01, 30)],
    "gammaln": [uniform(0.01, 100)],
    "j0 j1 y0 y1": [uniform(0, 50)],
    "erfcinv": [uniform(0, 2)],
    "erfcx": [uniform(-4, 30)],
    "log_ndtr": [uniform(-30, 8)],
    "ndtri logit": [uniform(0, 1)],
    "expit softplus": [uniform(-20, 20)],
    "logaddexp": [uniform(-20, 20)] * 2,
}


@dataclass
class Row:
    """The least times of a call of the peer, of halfulp and of `halfulp.fast`."""

    name: str
    calls: list[Callable[[], object]]
    seconds: list[float]

    def measure(self, repeats: int) -> None:
        times = [timeit(call, number=repeats) / repeats for call in self.calls]
        self.seconds = list(map(min, self.seconds, times))

    def speed(self, contender: int) -> float:
        return self.seconds[0] / self.seconds[contender]


def rows_for(peer: ModuleType, dtype: str, count: int) -> list[Row]:
    rows = []
    for names, draws in RANGES.items():
        for name in names.split():
            # A function that both have counts for NumPy.
            if peer is (np if hasattr(np, name) else scipy.special):
                arguments = [draw(count).astype(dtype) for draw in draws]
                out = np.empty(count, dtype)
                functions = [getattr(module, name) for module in (peer, hu, hu.fast)]
                calls: list[Callable[[], object]] = [
                    partial(it, *arguments, out=out) for it in functions
                ]
                rows.append(Row(name, calls, [np.inf] * 3))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20, help="the best one counts")
    parser.add_argument("--each", action="store_true", help="list every function")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    print(f"halfulp on {hu.backend()}, as a multiple of the peer's speed, in the geometric mean:\n")
    print("| Peer | Elements | Type | halfulp | Worst | `fast` |\n|---|--:|---|--:|--:|--:|")
    for peer, count in [(np, LONG), (scipy.special, LONG), (np, SHORT)]:
        for dtype in ("float64", "float32"):
            rows = rows_for(peer, dtype, count)
            for _ in range(options.rounds):
                for row in rows:
                    row.measure(2 if count == LONG else 200)
            rounded, fast = (geometric_mean(row.speed(it) for row in rows) for it in (1, 2))
            worst = min(rows, key=lambda row: row.speed(1))
            print(
                f"| {peer.__name__} | {count:,} | {dtype} | {rounded:.2f} "
                f"| {worst.speed(1):.2f} `{worst.name}` | {fast:.2f} |"
            )
            for row in rows if options.each else []:
                print(f"| `{row.name}` | | | {row.speed(1):.2f} | | {row.speed(2):.2f} |")


if __name__ == "__main__":
    main()
