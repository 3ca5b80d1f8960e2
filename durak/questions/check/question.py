"""Whether a strategy plays legally everywhere, and how fast and how well."""

import time
from typing import Any

import pandas as pd

from durak.inputs.grid import Grid, usual_players
from durak.inputs.shared import Playing
from durak.questions.check.options import CheckOptions
from durak.questions.public import question
from durak.questions.run.question import run
from durak.questions.tournament.question import tournament
from durak.runs.result import Result
from reports.answer import Answer, Sheet
from reports.text.names import name_of, table_of
from reports.text.numbers import plus_minus
from simulator.errors import named
from simulator.game.house_rules import load_rules
from simulator.game.rules import PRESETS
from simulator.game.setting import Setting
from simulator.limits import MAX_PLAYERS
from simulator.players.player import SCRIPT, Player
from simulator.shell import Command, as_argument, command_text
from simulator.stats.intervals import Estimate
from simulator.stats.moments import critical_value
from simulator.words import NUMBER_WORDS, joined
from strategies.registry import built_in, fast_built_in, find

TIMED_SECONDS = 0.3
IN_TEAMS = load_rules("perevodnoy:teams=yes")


@question(CheckOptions)
def check(asked: CheckOptions) -> Result:
    """Try a strategy under every preset, deck and player count, then against the built-in ones.

    Its speed and strength are measured under `variant`. An illegal move raises `StrategyError`.
    """
    player, number, seed = asked.strategy, asked.games, asked.seed_in_use
    deck, players = asked.defaults.get("deck", 36), asked.defaults.get("players", 2)
    grid = Grid(asked.variant, (deck,), usual_players(asked.variant, (players,)))
    setting = grid.checked().only_setting("check")
    asked.announce_defaults(["variant", "deck", *["players"] * (setting.players == players)])
    options: dict[str, Any] = asked.passed_on(Playing) | {"seed": seed, "variant": setting.rules}
    here: dict[str, Any] = options | {"deck": setting.deck, "players": setting.players}
    # A random opponent brings about positions that sensible ones never would.
    pool: Any = list(dict.fromkeys([player, find("pairs"), find("random")]))
    variants = list(dict.fromkeys([*PRESETS.values(), IN_TEAMS, setting.rules]))
    everywhere: dict[str, Any] = {"variant": variants, "players": f"2-{MAX_PLAYERS}"}
    tried = run(pool, games=max(1, number // 20), **options | everywhere).tables["endings"]
    pace = _speed(player, here)
    relative_pace = pace / _speed("pairs", here | {"no_compile": False})
    opponents = [name for name in fast_built_in() if name != player.spec]
    pairings = (tournament([pool[0], name], games=number, **here) for name in opponents)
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
    own_rules = f", and {name_of(setting.rules)}" if len(variants) > len(PRESETS) + 1 else ""
    hint = f" To judge it under other rules, give {named('variant')}." * (
        "variant" not in asked.given
    )
    verdict = (
        f"{player.label} made no illegal move at {len(tried)} tables. That is every preset, "
        f"one of them in teams too{own_rules}, with both decks and 2 to {tried.players.max()} "
        "players where the rules allow.\n"
        f"In {name_of(setting.rules)} for {NUMBER_WORDS[setting.players]}, it {ranking}. It plays "
        f"{pace:,.0f} games a second against itself on one thread, {relative_pace:.2g} times the "
        f"speed of pairs.{hint}\n"
        f"{joined(slow)} are left out because they are slow."
    )
    lines = [[name, plus_minus(share, 1)] for name, share in shares.items()]
    return Result(
        Answer(
            title=f"Check of {player.label}",
            tables={"head_to_head": table},
            sheets=[
                Sheet(
                    table_of(setting),
                    ["Opponent", "Games that it loses in 100"],
                    lines,
                )
            ],
            verdict=verdict,
            afterword=["To try a slow one:", _how_to_duel(player, slow[-1], setting)],
            seed=seed,
        )
    )


def _how_to_duel(player: Player, opponent: str, setting: Setting) -> str:
    if player.file == SCRIPT:
        return Command(f"durak.duel({player.stem}, {opponent!r}, variant={setting.rules.spec!r})")
    return command_text("duel", as_argument(player.spec), opponent, *setting.flags)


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
        run(lineup=[spec] * options["players"], games=games, **local)
        return time.perf_counter() - began

    overhead, games = min(seconds(1), seconds(1)), 4
    while (spent := seconds(games) - overhead) < TIMED_SECONDS:
        games *= 4
    return games / spent
