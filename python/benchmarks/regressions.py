"""Times two regressions in plain NumPy and SciPy, without and with both patches."""

import argparse
from collections.abc import Callable
from time import process_time
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import betaln, digamma, expit, gammaln, xlog1py, xlogy

import halfulp as hu

Array = NDArray[Any]
# The loss and its gradient, for coefficients that end with the logarithm of a shape.
Model = Callable[[Array, Array, Array], tuple[float, Array]]


def negative_binomial(parameters: Array, x: Array, y: Array) -> tuple[float, Array]:
    mean, shape = np.exp(x @ parameters[:-1]), np.exp(parameters[-1])
    p = shape / (shape + mean)
    likelihood = gammaln(y + shape) - gammaln(shape) - gammaln(y + 1)
    likelihood += shape * np.log(p) + xlog1py(y, -p)
    residual = (y - mean) * p
    by_shape = shape * (digamma(y + shape) - digamma(shape) + np.log(p)) - residual
    return -likelihood.mean(), -np.append(residual @ x / len(y), by_shape.mean())


def beta(parameters: Array, x: Array, y: Array) -> tuple[float, Array]:
    mean, precision = expit(x @ parameters[:-1]), np.exp(parameters[-1])
    a, b = mean * precision, (1 - mean) * precision
    likelihood = xlogy(a - 1, y) + xlog1py(b - 1, -y) - betaln(a, b)
    by_a = np.log(y) - digamma(a) + digamma(precision)
    by_b = np.log1p(-y) - digamma(b) + digamma(precision)
    by_predictor = (by_a - by_b) * a * (1 - mean)
    return -likelihood.mean(), -np.append(by_predictor @ x / len(y), (a * by_a + b * by_b).mean())


def timed_fit(model: Model, x: Array, y: Array) -> tuple[float, Any]:
    start = process_time()
    found = minimize(model, np.zeros(x.shape[1] + 1), (x, y), jac=True)
    assert found.success, found.message
    return process_time() - start, found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=5, help="the best one counts")
    options = parser.parse_args()
    if options.rows < 100 or options.rounds < 1:
        parser.error("it takes at least 100 rows and 1 round")

    random = np.random.default_rng(1)
    x = np.column_stack([np.ones(options.rows), random.normal(size=(options.rows, 4))])
    predictor = x @ [0.8, 0.4, -0.3, 0.2, 0.1]
    counts = random.poisson(random.gamma(3, np.exp(predictor) / 3)).astype(float)
    shares = random.beta(20 * expit(predictor), 20 * expit(-predictor))

    print(f"halfulp on {hu.backend()}, {options.rows:,} rows:\n")
    print(
        "| Regression | Evaluations | Unpatched, ms | Patched, ms | Speed |\n|---|--:|--:|--:|--:|"
    )
    for model, y in [(negative_binomial, counts), (beta, shares)]:
        plain = patched = np.inf
        for _ in range(options.rounds):
            seconds, theirs = timed_fit(model, x, y)
            plain = min(plain, seconds)
            with hu.patch_numpy(), hu.patch_scipy():
                seconds, ours = timed_fit(model, x, y)
            patched = min(patched, seconds)
        assert np.allclose(ours.x, theirs.x, atol=1e-4)
        print(
            f"| `{model.__name__}` | {theirs.nfev}, {ours.nfev} | {plain * 1e3:.0f} "
            f"| {patched * 1e3:.0f} | {plain / patched:.2f} |"
        )


if __name__ == "__main__":
    main()
