"""Patches NumPy on the workers of a Dask cluster. This module needs `distributed`."""

from distributed import Worker, WorkerPlugin

from halfulp import Patch, patch_numpy


class PatchNumPy(WorkerPlugin):
    """Calls `halfulp.patch_numpy` on each worker, those that join later included.

    Turn it on with `client.register_plugin(PatchNumPy())`, and off with
    `client.unregister_worker_plugin(PatchNumPy.name)`.
    """

    name = "halfulp-patch-numpy"
    idempotent = True
    _patch: Patch

    def setup(self, worker: Worker) -> None:
        self._patch = patch_numpy()

    def teardown(self, worker: Worker) -> None:
        self._patch.undo()
