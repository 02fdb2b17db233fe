"""Computes a chunked array on Dask workers with different backends, and checks its bits."""

import os
from typing import Any

import dask.array as da
import numpy as np
from distributed import Client, LocalCluster

import halfulp as hu
from halfulp.dask import PatchNumPy


class MixedCluster(LocalCluster):
    """One worker process for each backend of this CPU, in place of machines that differ."""

    def __init__(self) -> None:
        super().__init__(n_workers=0, threads_per_worker=1, dashboard_address=None)  # type: ignore[no-untyped-call]
        self.scale(len(hu.available_backends()))  # type: ignore[no-untyped-call]
        self.wait_for_workers(len(hu.available_backends()))

    def new_worker_spec(self) -> dict[Any, Any]:
        ((name, spec),) = super().new_worker_spec().items()  # type: ignore[no-untyped-call]
        environment = {"HALFULP_BACKEND": hu.available_backends()[name]}
        return {name: spec | {"options": spec["options"] | {"env": environment}}}


def model(x: Any) -> Any:
    """Plain NumPy code, which knows nothing of halfulp."""
    return np.tanh(np.log(x)) + np.exp(np.sin(x)) * x**1.7


def main() -> None:
    x = np.random.default_rng(1).uniform(0.1, 50.0, 400_000)
    with hu.patch_numpy():
        expected = model(x)
    print(f"Unpatched, NumPy differs on {np.mean(model(x) != expected):.1%} of the elements.")

    with MixedCluster() as cluster, Client(cluster) as client:
        client.register_plugin(PatchNumPy())
        backends = client.run(lambda: hu.backend())
        assert sorted(backends.values()) == sorted(hu.available_backends())
        assert os.getpid() not in client.run(os.getpid).values()

        result = model(da.from_array(x, chunks=25_000)).compute()
        assert result.tobytes() == expected.tobytes()
        # The scheduler may have left a worker idle, so each also computes a part by itself.
        for worker, backend in backends.items():
            result = client.submit(model, x[:50_000], workers=[worker], pure=False).result()
            assert result.tobytes() == expected[:50_000].tobytes(), backend
    print(f"Workers on {', '.join(backends.values())} gave the bits of this process.")


if __name__ == "__main__":
    main()
