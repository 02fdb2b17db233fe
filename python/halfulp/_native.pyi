from collections.abc import Callable, Sequence
from types import TracebackType
from typing import Any, ClassVar, Self, final

import numpy as np
from numpy.typing import NDArray

@final
class Library:
    NumPy: ClassVar[Library]
    SciPy: ClassVar[Library]

@final
class Program:
    def __init__(
        self,
        inputs: Sequence[tuple[int, np.dtype[Any]]],
        outputs: Sequence[np.dtype[Any]],
        constants: Sequence[tuple[int, np.dtype[Any]]],
        temporaries: int,
        plan: Sequence[tuple[np.ufunc | str, bool, Sequence[tuple[int, np.dtype[Any]]]]],
    ) -> None: ...
    def run(
        self,
        values: list[Any],
        out: Sequence[NDArray[Any] | None],
        mask: NDArray[np.bool] | None,
        threads: int,
    ) -> tuple[tuple[NDArray[Any], ...], list[int]]: ...

@final
class Patch:
    def __init__(self, library: Library) -> None: ...
    def _begin(self) -> None: ...
    def undo(self) -> None: ...
    def __enter__(self) -> Self: ...
    def __exit__(
        self,
        kind: type[BaseException] | None,
        value: BaseException | None,
        traceback: TracebackType | None,
        /,
    ) -> None: ...

class Function:
    @property
    def name(self) -> str: ...
    @property
    def c_name(self) -> str: ...
    @property
    def arguments(self) -> list[str]: ...
    @property
    def summary(self) -> str: ...
    @property
    def special_values(self) -> str: ...
    @property
    def example(self) -> tuple[str, str]: ...
    def ufunc(self, name: str, doc: str) -> np.ufunc: ...

def backend() -> str: ...
def available_backends() -> list[str]: ...
def replace_global(namespace: dict[str, Any], name: str, value: object) -> None: ...
def replace_loop(
    library: Library,
    theirs: np.ufunc,
    float: np.dtype[Any],
    ours: tuple[np.ufunc, np.ufunc],
    has_same_zeros: bool,
) -> None: ...
def call_patched(
    is_fast: bool,
    function: Callable[..., Any],
    arguments: tuple[Any, ...],
    keywords: dict[str, Any],
) -> Any: ...
def unpatch_numpy() -> None: ...
def unpatch_scipy() -> None: ...
def try_at(ufunc: np.ufunc, array: object, indices: object, terms: object) -> bool: ...
def along_rows(name: str, is_fast: bool, rows: NDArray[Any], out: NDArray[Any]) -> None: ...
def functions(fast: bool) -> list[Function]: ...
