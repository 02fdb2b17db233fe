"""Runs `fit.py` as three x86-64 CPUs: as it is, and then with what gives it the same bits on all.

Each library is limited to the instructions of the CPU that it is to take this one for. It fails
unless every CPU's fit is different at first, and every result the same in the end.
"""

import argparse
import os
import platform
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import halfulp as hu


@dataclass
class Cpu:
    name: str
    backend: str
    openblas: str
    glibc_lacks: str
    # Parts of NumPy's names for the features that it lacks.
    numpy_lacks: tuple[str, ...]

    def environment(self) -> dict[str, str]:
        found = np.show_config("dicts")["SIMD Extensions"].get("found", [])
        disabled = [it for it in found if any(part in it for part in self.numpy_lacks)]
        return {
            "HALFULP_BACKEND": self.backend,
            "OPENBLAS_CORETYPE": self.openblas,
            "OPENBLAS_NUM_THREADS": "1",
            "GLIBC_TUNABLES": f"glibc.cpu.hwcaps={self.glibc_lacks}",
            "NPY_DISABLE_CPU_FEATURES": " ".join(disabled),
        }


CPUS = [
    Cpu("AVX-512", "avx512", "SkylakeX", "", ()),
    Cpu("AVX2", "avx2", "Haswell", "-AVX512F", ("512", "V4")),
    Cpu("SSE4", "sse2", "Nehalem", "-AVX512F,-AVX2,-FMA,-FMA4,-AVX", ("AVX", "F16C", "FMA", "_V")),
]
REMEDIES = ["patches", "preload", "coretype"]


def run(cpu: Cpu, remedies: list[str], library: Path) -> dict[str, str]:
    environment = os.environ | cpu.environment()
    if "preload" in remedies:
        environment["LD_PRELOAD"] = str(library.resolve())
    if "coretype" in remedies:
        environment["OPENBLAS_CORETYPE"] = CPUS[-1].openblas
    command = [sys.executable, str(Path(__file__).with_name("fit.py"))]
    command += ["--patch"] * ("patches" in remedies)
    printed = subprocess.check_output(command, env=environment, text=True)
    return dict(line.split(": ") for line in printed.splitlines())


def compare(cpus: list[Cpu], remedies: list[str], library: Path) -> dict[str, set[str]]:
    """Prints a table, and returns the different answers in each of its rows."""
    columns = [run(cpu, remedies, library) for cpu in cpus]
    print(f"\nWith {', '.join(remedies) or 'no remedy'}:\n")
    print(f"| | {' | '.join(it.name for it in cpus)} |\n|---|{'---|' * len(cpus)}")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(it[name] for it in columns)} |", flush=True)
    return {name: {it[name] for it in columns} for name in columns[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="the path of libhalfulp.so")
    parser.add_argument("--without", choices=REMEDIES, help="only show what differs without this")
    options = parser.parse_args()
    if not options.library.is_file():
        parser.error(f"{options.library} is no file; capi/install makes the library")
    if (platform.machine(), platform.libc_ver()[0]) != ("x86_64", "glibc"):
        print("SKIPPED every CPU: it takes x86-64 and glibc.")
        return

    cpus = [it for it in CPUS if it.backend in hu.available_backends()]
    for cpu in CPUS:
        if cpu not in cpus:
            print(f"SKIPPED {cpu.name}, which this CPU lacks.")
    if options.without:
        compare(cpus, [it for it in REMEDIES if it != options.without], options.library)
        return

    before, after = (compare(cpus, it, options.library) for it in ([], REMEDIES))
    if len(before["The fit"]) != len(cpus):
        sys.exit("Two CPUs gave the same fit without any remedy, so this shows nothing.")
    if differing := [name for name, answers in after.items() if len(answers) > 1]:
        sys.exit(f"These still differ between CPUs: {', '.join(differing)}.")
    if not after["The fit"] == after["On joblib"] == after["On Dask"]:
        sys.exit("A worker's fit differs from that of its parent.")
    print(f"\n{len(cpus)} different answers became one.")


if __name__ == "__main__":
    main()
