"""Patches NumPy or SciPy on the workers of a Dask cluster. This module needs `distributed`."""

from distributed import Worker, WorkerPlugin

from halfulp import Patch, patch_numpy, patch_scipy


class _Plugin(WorkerPlugin):
    idempotent = True
    _patch: Patch

    def teardown(self, worker: Worker) -> None:
        self._patch.undo()


class PatchNumPy(_Plugin):
    """Calls `halfulp.patch_numpy` on each worker, those that join later included.

    Turn it on with `client.register_plugin(PatchNumPy())`, and off with
    `client.unregister_worker_plugin(PatchNumPy.name)`.
    """

    name = "halfulp-patch-numpy"

    def setup(self, worker: Worker) -> None:
        self._patch = patch_numpy()


class PatchSciPy(_Plugin):
    """The same as `PatchNumPy`, for `halfulp.patch_scipy`."""

    name = "halfulp-patch-scipy"

    def setup(self, worker: Worker) -> None:
        self._patch = patch_scipy()
