"""Plays the study files in this folder, each once. Their runs are kept for the next time."""

import tomllib
from functools import cache
from pathlib import Path

import durak

HERE = Path(__file__).parent
RESULTS = HERE.parent / "durak-results" / "findings"


@cache
def played(study: str) -> durak.Result:
    file = HERE / f"{study}.toml"
    question = getattr(durak, tomllib.loads(file.read_text(encoding="utf-8"))["command"])
    result: durak.Result = question(study=file, out=RESULTS / study, quiet=True)
    return result
