"""Playing the study files behind docs/findings.md, each with weak, middling and strong players."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import durak

HERE = Path(__file__).parent
STORED = HERE.parent / "durak-results" / "findings"

SEARCH = "search:rollouts=100"
PLAYERS = ("pairs", "expert", SEARCH)
# search is too slow for the studies' own sizes.
SEARCH_GAMES = {
    "seats": 8000,
    "five": 15_000,
    "spreader": 15_000,
    "openings": 15_000,
    "evenings": 8000,
    "rulings": 6000,
}


@cache
def played(study: str, player: str = "") -> Path:
    """The folder of a finished run. It is stored, so a second time nothing is played."""
    file, options = HERE / f"{study}.toml", dict[str, Any]()
    command = tomllib.loads(file.read_text(encoding="utf-8"))["command"]
    if player:
        options["strong" if command == "compare" else "strategies"] = player
    if player == SEARCH:
        options["games"] = SEARCH_GAMES[study]
    folder = STORED / f"{study}-{player.partition(':')[0] or 'all'}"
    getattr(durak, command)(study=file, out=folder, **options)
    return folder
