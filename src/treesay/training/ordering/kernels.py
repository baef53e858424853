"""Compiled kernels, for training. Importing this imports numba."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function on its first call, free of the GIL, and keep the result on disk.

    A kernel checks no array bounds. Its cached code is renewed only when its own file changes, so
    after editing a kernel, touch the files of the kernels that call it.
    """
    try:
        compiled = numba.njit(nogil=True, cache=True)(function)
    except (RuntimeError, OSError):  # Neither the package's folder nor the home can be written.
        compiled, _notice.kept = numba.njit(nogil=True)(function), False
    _notice.kernels.add(compiled)
    return cast(Function, compiled)


class _Notice(event.Listener):  # type: ignore[misc]
    """Says once why a run is slow to start. numba calls it under its compiler's lock."""

    def __init__(self) -> None:
        self.kernels: set[object] = set()
        self.kept = True
        self.given = False

    def on_start(self, compilation: Any) -> None:
        if self.given or compilation.data["dispatcher"] not in self.kernels:
            return
        self.given = True
        remark = "this happens once" if self.kept else "set NUMBA_CACHE_DIR to do so only once"
        if sys.stderr:
            print(f"treesay: compiling the search ({remark})", file=sys.stderr, flush=True)

    def on_end(self, compilation: Any) -> None:
        pass


_notice = _Notice()
event.register("numba:compile", _notice)
