"""A quicker way to compile helpers that only ever run as a part of their callers.

numba optimises every function and turns it into machine code, and then does both again in each
caller. Leaving that to the outermost caller shortens the first run.

It overrides private methods, which numba may rename. If one is gone, the stock compiler is used.
"""

import inspect
from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
from numba.core.compiler import Compiler


class _LinkedLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        """Without these passes games run 6% slower. Unlike numba, this skips mere declarations."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                # Copying a helper that is not `inlined` into its callers only lengthens compiling.
                if b"alwaysinline" not in b"".join(function.attributes):
                    function.add_function_attribute("noinline")
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda *_: None)


class _LinkingCompiler(Compiler):  # type: ignore[misc]
    """Its functions have no Python environment, so they cannot `print`."""

    def __init__(self, typing: Any, target: Any, _library: None, *rest: Any) -> None:
        super().__init__(typing, target, _LinkedLibrary(target.codegen(), "linked"), *rest)


def _fits_this_numba() -> bool:
    overridden = [name for name in vars(_LinkedLibrary) if not name.startswith("__")]
    needed = {
        JITCodeLibrary: [*overridden, "_ensure_finalized"],
        JITCPUCodegen: ["_function_pass_manager"],
    }
    has_all = all(hasattr(owner, name) for owner, names in needed.items() for name in names)
    return has_all and list(inspect.signature(Compiler).parameters)[2:3] == ["library"]


HelperCompiler: type = _LinkingCompiler if _fits_this_numba() else Compiler
