"""What the benchmarks share: the C baseline, and ratios that a noisy machine does not tilt."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import durak

HERE = Path(__file__).parent
DURAK = str(Path(sys.executable).with_name("durak"))

_scratch = tempfile.TemporaryDirectory()
SCRATCH = Path(_scratch.name)


@cache
def _program(name: str) -> Path:
    program = SCRATCH / name
    subprocess.run(["cc", "-O3", "-march=native", HERE / f"{name}.c", "-o", program], check=True)
    return program


def baseline_speed(
    games: int, deck: int = 36, letters: str = "pp", name: str = "baseline"
) -> float:
    """Games a second."""
    command = [str(_program(name)), str(games), str(deck), letters]
    return float(subprocess.check_output(command).split()[1])


def speed(games: int, question: Callable[..., Any] | None = None, **options: Any) -> float:
    """Games a second through the public API, from the call to the finished result."""
    defaults: dict[str, Any] = {"deck": 36, "threads": 1, "seed": 1, "quiet": True}
    if question is None:
        defaults["variant"] = "classic"
    began = time.perf_counter()
    (question or durak.run)(games=games, **defaults | options)
    return games / (time.perf_counter() - began)


def measured(command: list[str], **environment: str) -> tuple[float, float]:
    """A command's seconds and peak memory in megabytes."""
    began = time.perf_counter()
    quietly: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=SCRATCH, env=os.environ | environment, **quietly) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {' '.join(command)}")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def report_ratio(
    name: str, ours: Callable[[], float], theirs: Callable[[], float], rounds: int = 11
) -> None:
    """Measure the two in turn, after a warm-up, and print the median and quartiles of the ratio."""
    pairs = [(ours(), theirs()) for _ in range(rounds + 1)][1:]
    low, middle, high = quantiles([top / bottom for top, bottom in pairs])
    tops, bottoms = zip(*pairs, strict=True)
    sizes = f"{median(tops):,.2f} over {median(bottoms):,.2f}"
    print(f"{name:56} {middle:.3f} ({low:.3f} to {high:.3f})  {sizes}", flush=True)


def report_seconds(name: str, seconds: Callable[[], float], rounds: int) -> None:
    """Print the median and the range, after a warm-up."""
    taken = [seconds() for _ in range(rounds + 1)][1:]
    print(f"{name:56} {median(taken):.1f} s ({min(taken):.1f} to {max(taken):.1f})", flush=True)
