"""What names the strategies' compiled code in the cache."""

from pathlib import Path

from simulator.native.cache import package_digest


def code_key() -> str:
    return package_digest(Path(__file__).parent)
