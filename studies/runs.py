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
    "seats": 2500,
    "five": 4000,
    "spreader": 4000,
    "openings": 4000,
    "evenings": 2500,
    "rulings": 2000,
}


@cache
def result(study: str, player: str | None = None, by: str | None = None) -> durak.Result:
    """Runs are stored, so a second time only what is missing is played."""
    file, options = HERE / f"{study}.toml", dict[str, Any]()
    command = tomllib.loads(file.read_text(encoding="utf-8"))["command"]
    if player:
        options["strong" if command == "compare" else "strategies"] = player
    if player == SEARCH:
        options["games"] = SEARCH_GAMES[study]
    folder = STORED / f"{study}-{(player or 'all').partition(':')[0]}"
    if not any(folder.glob("*.csv")):
        getattr(durak, command)(study=file, out=folder, **options)
    return durak.show(folder, by=by)


def play_all() -> None:
    for study in ("skill", "habits_added", "habits_removed", "habits_ending"):
        result(study)
    for player in PLAYERS:
        for study in SEARCH_GAMES:
            result(study, player)
