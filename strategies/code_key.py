"""What names the built-in strategies' compiled code in the cache."""

from pathlib import Path

from simulator.batch.playing import Hooks, Kernels, ask_by_address, kernels_asking
from simulator.native.cache import digest, package_digest
from simulator.players.decisions import Compilable
from simulator.players.strategy import Decision


def code_key() -> str:
    return package_digest(Path(__file__).parent)


def as_built_in(decision: Decision) -> Compilable:
    return Compilable(decision, digest(code_key(), decision.__module__, decision.__qualname__))


def watched_kernels(name: str, hooks: Hooks) -> Kernels:
    return kernels_asking(f"{name}_{code_key()}", ask_by_address, is_open=True, hooks=hooks)
