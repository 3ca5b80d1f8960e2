"""Machine code kept on disk between runs.

numba's own cache notices changes only in the file that defines a function, so it serves stale
code once a callee changes. This one is named by a hash of all the sources that went in.
"""

import hashlib
import os
import pickle
import re
import sys
import time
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

from simulator.errors import DurakError
from simulator.writing import write_whole

CHECKSUM_SIZE = hashlib.sha256().digest_size
MOST_BYTES, MOST_UNUSED_DAYS = 2**30, 30
# DURAK_CACHE_DIR may hold the user's own files too, so only names that we make are ever deleted.
_OUR_FILES = re.compile(r"(trainings/)?[0-9a-f]{20}/([0-9a-f]{20}\.[\w.]+|\.durak-\w+\.part)")
UNCACHED = "uncached_"  # Code whose key holds this is never kept on disk.


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def joined_key(*keys: object) -> str:
    """The key of code that is made of other code. It is cached only if all of that is."""
    return f"{UNCACHED if UNCACHED in repr(keys) else ''}{digest(*keys)}"


@cache
def package_digest(folder: Path) -> str:
    """A hash of the Python sources under a folder, whatever their line endings."""
    found = sorted(folder.rglob("*.py"), key=Path.as_posix)
    # Hidden files are not ours: macOS leaves a binary `._name.py` beside each on some disks.
    sources = [each for each in found if "/." not in f"/{each.relative_to(folder).as_posix()}"]
    return digest(*(source.read_text(encoding="utf-8") for source in sources))


def engine_digest() -> str:
    return package_digest(Path(__file__).parents[1])


def cache_root() -> Path:
    return Path(os.environ.get("DURAK_CACHE_DIR") or user_cache_path("durak-sim"))


def cache_folder() -> Path:
    versions = (numba.__version__, llvmlite.__version__, np.__version__, sys.version)
    return cache_root() / digest(engine_digest(), versions, _compiler_settings())


def mark_as_used(file: Path) -> None:
    with suppress(OSError):
        os.utime(file)


def prune(root: Path) -> None:
    """Delete what has long been unused, and then the least lately used until the rest fits."""
    files = []
    for path in (*root.glob("*/*"), *root.glob("trainings/*/*")):
        with suppress(OSError):  # Another process may be pruning too.
            if _OUR_FILES.fullmatch(path.relative_to(root).as_posix()):
                files.append((path.stat().st_mtime, path.stat().st_size, path))
    total, too_old = 0, time.time() - MOST_UNUSED_DAYS * 24 * 3600
    for used, size, path in sorted(files, reverse=True):
        total += size
        if used < too_old or total > MOST_BYTES:
            with suppress(OSError):
                path.unlink()
                path.parent.rmdir()  # It fails until the folder is empty.


_prune_once = cache(prune)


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
        path = self._path(signature, target_context.codegen())
        try:
            stored = path.read_bytes()
        except OSError:
            return None
        mark_as_used(path)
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
        with suppress(OSError, DurakError):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, hashlib.sha256(payload).digest() + payload)
            _prune_once(cache_root())

    def _path(self, signature: Any, codegen: Any) -> Path:
        return cache_folder() / f"{digest(self.key, str(signature), codegen.magic_tuple())}.code"
