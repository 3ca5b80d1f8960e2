"""Machine code kept on disk between runs.

numba's own cache notices changes only in the file that defines a function, so it serves stale
code once a callee changes. This one is named by a hash of all the sources that went in.
"""

import hashlib
import os
import pickle
import re
import sys
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from platformdirs import user_cache_path

CHECKSUM_SIZE = hashlib.sha256().digest_size


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


@cache
def package_digest(folder: Path) -> str:
    """A hash of the Python sources under a folder, whatever their line endings."""
    sources = sorted(folder.rglob("*.py"), key=Path.as_posix)
    return digest(*(source.read_text(encoding="utf-8") for source in sources))


def engine_digest() -> str:
    return package_digest(Path(__file__).parents[1])


def cache_root() -> Path:
    return Path(os.environ.get("DURAK_CACHE_DIR") or user_cache_path("durak-sim"))


def cache_folder() -> Path:
    versions = (numba.__version__, llvmlite.__version__, np.__version__, sys.version)
    return cache_root() / digest(engine_digest(), versions, _compiler_settings())


def _compiler_settings() -> list[tuple[str, str]]:
    """All of numba's settings, but for those that are known to leave the code alone."""
    return [
        (name, str(value))
        for name, value in sorted(vars(numba.config).items())
        if name.isupper() and not re.search("^_|THREAD|CUDA|CACHE|COLOR|DISABLE_JIT", name)
    ]


class CodeCache(NullCache):  # type: ignore[misc]
    """One function's compiled forms. A damaged or unwritable cache only costs a compilation."""

    def __init__(self, key: str) -> None:
        self.key = key

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        try:
            stored = self._path(signature, target_context.codegen()).read_bytes()
        except OSError:
            return None
        checksum, payload = stored[:CHECKSUM_SIZE], stored[CHECKSUM_SIZE:]
        if hashlib.sha256(payload).digest() != checksum:
            return None
        # numba would load all of its compiler here. Finished code needs only the runtime.
        rtsys.initialize(target_context)
        return CompileResult._rebuild(target_context, *pickle.loads(payload))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # It holds addresses from this process.
            return
        if ".numba.unresolved$" in compiled.library.get_llvm_str():
            return  # It is recursive, and loading it again would abort the process.
        payload = serialize.dumps(compiled._reduce())
        path = self._path(signature, compiled.codegen)
        draft = path.with_suffix(f".{uuid.uuid4().hex}")
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(hashlib.sha256(payload).digest() + payload)
            draft.replace(path)

    def _path(self, signature: Any, codegen: Any) -> Path:
        return cache_folder() / f"{digest(self.key, str(signature), codegen.magic_tuple())}.code"
