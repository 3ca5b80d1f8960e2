"""Whether a strategy plays legally everywhere, and how fast and how well."""

import time
from typing import Any

import pandas as pd

from reports.answer import Answer, Sheet
from reports.inputs.asking import question
from reports.inputs.options import CheckOptions
from reports.inputs.shared_options import Playing
from reports.questions.run.question import run
from reports.questions.tournament.question import tournament
from reports.runs.result import Result
from reports.text.numbers import plus_minus
from simulator.game.rules import PRESETS
from simulator.players.player import SCRIPT
from simulator.shell import as_argument, command_text
from simulator.stats.intervals import Estimate
from simulator.stats.moments import critical_value
from simulator.words import joined
from strategies.registry import built_in, fast_built_in, find

TIMED_SECONDS = 0.3


@question(CheckOptions)
def check(asked: CheckOptions) -> Result:
    """Try a strategy under every preset, deck and player count, then against the built-in ones.

    The first illegal move raises `StrategyError`.
    """
    player, number, seed = asked.strategy, asked.games, asked.seed_in_use
    options: dict[str, Any] = asked.passed_on(Playing) | {"seed": seed}
    # A random opponent brings about positions that sensible ones never would.
    pool: Any = list(dict.fromkeys([player, find("pairs"), find("random")]))
    tried = run(strategies=pool, variant=list(PRESETS), games=max(1, number // 20), **options)
    pace = _speed(player, options)
    relative_pace = pace / _speed("pairs", options | {"no_compile": False})
    opponents = [name for name in fast_built_in() if name != player.spec]
    pairings = (tournament([pool[0], name], games=number, **options) for name in opponents)
    rows = [
        each.tables["head_to_head"].query("strategy != @name")
        for name, each in zip(opponents, pairings, strict=True)
    ]
    table = pd.concat(rows, ignore_index=True).sort_values("loss_share", ignore_index=True)
    shares = {
        str(row["opponent"]): Estimate(row["loss_share"], row["loss_low"], row["loss_high"])
        for row in table.to_dict("records")
    }
    widening = critical_value(len(shares)) / critical_value()
    clear = {
        name: share.value
        for name, share in shares.items()
        if abs(share.value - 0.5) > share.margin * widening
    }
    standing = {
        "beats": [name for name, value in clear.items() if value < 0.5],
        "is too close to call against": [name for name in shares if name not in clear],
        "loses to": [name for name, value in clear.items() if value > 0.5],
    }
    ranking = "; ".join(f"{verb} {joined(names)}" for verb, names in standing.items() if names)
    slow = [name for name, strategy in built_in().items() if strategy.is_slow]
    duel = command_text("duel", as_argument(player.spec), slow[0])
    if player.file == SCRIPT:
        duel = f"durak.duel({player.stem}, {slow[0]!r})"
    verdict = (
        f"{player.label} made no illegal move at {len(tried.tables['endings'])} tables: every "
        f"preset, with both decks and 2 to 5 players. It plays {pace:,.0f} games a second against "
        f"itself on one thread, {relative_pace:.2g} times the speed of pairs. "
        f"It {ranking}. {joined(slow)} is left out because it is slow. To try it:\n{duel}"
    )
    lines = [[name, plus_minus(share, 1)] for name, share in shares.items()]
    return Result(
        Answer(
            title=f"Check of {player.label}",
            tables={"head_to_head": table},
            sheets=[
                Sheet(
                    "classic, 36 cards, 2 players",
                    ["Opponent", "Games that it loses in 100"],
                    lines,
                )
            ],
            verdict=verdict,
            seed=seed,
        )
    )


def _speed(spec: Any, options: dict[str, Any]) -> float:
    """Runs grow until one is long enough to time; what a run of one game costs is taken off."""

    def seconds(games: int) -> float:
        local: dict[str, Any] = {
            **options,
            "threads": 1,
            "scheduler": None,
            "wait": None,
            "quiet": True,
        }
        began = time.perf_counter()
        run(lineup=[spec, spec], deck=36, variant="classic", games=games, **local)
        return time.perf_counter() - began

    overhead, games = min(seconds(1), seconds(1)), 4
    while (spent := seconds(games) - overhead) < TIMED_SECONDS:
        games *= 4
    return games / spent
