"""Simulates counts, fits a negative-binomial regression, and prints a digest of each stage's bits.

`three_cpus.py` runs it as different CPUs. With `--patch` it patches itself and its workers.
"""

import argparse
import hashlib
from typing import Any

import joblib
import numpy as np
import polars as pl
from distributed import Client, LocalCluster
from numpy.typing import NDArray
from scipy import optimize, special

import halfulp as hu
from halfulp.dask import PatchNumPy, PatchSciPy

Array = NDArray[Any]
ROWS = 20_000


def patch() -> None:
    hu.patch_numpy()
    hu.patch_scipy()


def simulate() -> tuple[Array, Array]:
    random = np.random.default_rng(1)
    income, age = random.lognormal(1, 0.5, ROWS), random.weibull(2.5, ROWS)
    features = pl.DataFrame({"income": income, "age": age}).select(
        pl.lit(1.0), pl.col("income").log(), (-pl.col("age")).exp()
    )
    # BLAS adds in another order for another layout, and Dask may send an array in C's.
    x = features.to_numpy(order="c")
    mean = np.exp(x @ [0.5, 0.8, -1.2])
    return x, random.poisson(random.gamma(3, mean / 3))


def fit(x: Array, y: Array) -> Array:
    """The coefficients, and then the logarithm of the shape."""

    def loss_and_gradient(parameters: Array) -> tuple[float, Array]:
        predictor, shape = x @ parameters[:-1], np.exp(parameters[-1])
        mean = np.exp(predictor)
        log_total = np.log(mean + shape)
        likelihood = special.gammaln(y + shape) - special.gammaln(shape) - special.gammaln(y + 1)
        likelihood += shape * (parameters[-1] - log_total) + y * (predictor - log_total)
        residual = (y - mean) / (mean + shape)
        by_shape = special.digamma(y + shape) - special.digamma(shape)
        by_shape += parameters[-1] - log_total - residual
        return -likelihood.mean(), -shape * np.append(residual @ x / len(y), by_shape.mean())

    return np.asarray(optimize.minimize(loss_and_gradient, np.zeros(x.shape[1] + 1), jac=True).x)


def each_library() -> dict[str, Any]:
    """One result from each library alone, on numbers that are the same everywhere."""
    u = np.random.default_rng(2).random(100_000)
    return {
        "NumPy": np.tanh(u) * np.exp(u) ** u,
        "SciPy": special.gammaln(9 * u),
        "BLAS": u.reshape(100, -1) @ u.reshape(-1, 100),
        "numpy.random": np.random.default_rng(3).lognormal(size=len(u)),
        "Polars": pl.Series(u).exp().to_numpy(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--patch", action="store_true")
    is_patched = parser.parse_args().patch
    if is_patched:
        patch()

    x, y = simulate()
    results = each_library() | {"The fit": fit(x, y)}
    # A worker is a new process, which inherits the environment and not the patches.
    parallel = joblib.Parallel(n_jobs=2, initializer=patch if is_patched else None)
    (results["On joblib"],) = parallel([joblib.delayed(fit)(x, y)])
    cluster = LocalCluster(n_workers=1, dashboard_address=None)
    with cluster, Client(cluster) as client:
        if is_patched:
            client.register_plugin(PatchNumPy())
            client.register_plugin(PatchSciPy())
        results["On Dask"] = client.submit(fit, x, y).result()

    for name, result in results.items():
        print(f"{name}: {hashlib.sha256(result.tobytes()).hexdigest()[:8]}")
    print(f"Slope: {float(results['The fit'][1])!r}")


if __name__ == "__main__":
    main()
