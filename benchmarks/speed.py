"""The figures of docs/speed.md. Run it on an idle machine, with the names of parts or with none."""

import random
import sys
import tempfile
import time
from functools import partial
from typing import Any

from timing import (
    DURAK,
    HERE,
    SCRATCH,
    baseline_speed,
    measured,
    report_ratio,
    report_seconds,
    speed,
)

import durak
from simulator.game.rules import KEYS, TRUMP_KEYS

GAMES = 1_000_000
LONG_RUN = 10 * GAMES  # It compiles a kernel for its strategies, which shorter runs then use too.
ONE_TABLE = [DURAK, "run", "--lineup=pairs,pairs", "--deck=36", "--variant=classic", "--format=csv"]


def start_up() -> None:
    """It comes first: a child's peak memory starts from its parent's, which must still be small."""
    cold = {"DURAK_CACHE_DIR": str(SCRATCH / "cache")}
    print(f"first 1,000 games of pairs: {measured([*ONE_TABLE, '--games=1k'], **cold)[0]:.1f} s")
    small, large = (measured([*ONE_TABLE, f"--games={n}"], **cold)[1] for n in ("1M", "100M"))
    print(f"peak memory, 100M games over 1M: {large / small:.3f} ({large:.0f} MB)")
    measuring = [*ONE_TABLE, f"--measure={HERE.parent / 'examples' / 'measures.py'}"]
    measured([*measuring, "--games=1k"], **cold)
    small, large = (measured([*measuring, f"--games={n}"], **cold)[1] for n in ("1M", "30M"))
    print(f"peak memory with four measures, 30M games over 1M: {large / small:.3f}")
    saving = [*ONE_TABLE, "--save-moves=moves.parquet"]
    small, large = (measured([*saving, f"--games={n}"])[1] for n in ("50k", "500k"))
    print(
        f"peak memory with --save-moves, 500k games over 50k: {large / small:.3f} ({large:.0f} MB)"
    )
    report_ratio(
        "seconds for 1,000 games over importing numba and pandas",
        lambda: measured([*ONE_TABLE, "--games=1k"])[0],
        lambda: measured([sys.executable, "-c", "import numba, pandas"])[0],
        rounds=7,
    )


def _first_time(command: list[str]) -> float:
    return measured(command, DURAK_CACHE_DIR=tempfile.mkdtemp(dir=SCRATCH))[0]


def waits() -> None:
    """The README's commands, one after another on an empty cache, and then again."""
    cache, examples = tempfile.mkdtemp(dir=SCRATCH), HERE.parent / "examples"
    commands = {
        "run": ["run"],
        "compare": ["compare", "podkidnoy", "perevodnoy", "--players=3"],
        "advise": ["advise", "--hand=7h 7s Qd Ac 10c", "--trump=S", "--stock=12"],
        "review of a record": ["review", str(examples / "game.txt")],
        "a game of grandmaster": ["replay", "--lineup=grandmaster,master", "--seed=1"],
    }
    compiling = 0.0
    for name, words in commands.items():
        first, again = (measured([DURAK, *words], DURAK_CACHE_DIR=cache)[0] for _ in range(2))
        compiling += first - again
        print(f"{name:56} {again:.1f} s, and {first:.1f} s the first time", flush=True)
    print(f"compiling in all: {compiling:.0f} s")


def report() -> None:
    report_seconds("the standard report", lambda: measured([DURAK, "report"])[0], rounds=1)


def first_run() -> None:
    """With and without the shortcut of simulator/native/linking.py."""
    stock = "from simulator.native import linking; linking.HelperCompiler = linking.Compiler"
    report_ratio(
        "seconds of the first default study, stock compiler over ours",
        partial(_first_time, [sys.executable, "-c", f"{stock}; import cli; cli.main()", "run"]),
        partial(_first_time, [DURAK, "run"]),
        rounds=3,
    )


def stepping() -> None:
    def moves_a_second() -> float:
        rng, moves, began = random.Random(1), 0, time.perf_counter()
        for deal in range(1, 1001):
            game = durak.Game(seed=1, deal=deal)
            while not game.is_over:
                game.play(rng.choice(game.legal_moves()))
                moves += 1
        return moves / (time.perf_counter() - began)

    baseline = partial(baseline_speed, GAMES)
    report_ratio(
        "random moves of durak.Game over the baseline's games", moves_a_second, baseline, 5
    )


def _over_c(variant: str, program: str, *tables: tuple[int, str]) -> None:
    for deck, letters in tables:
        lineup = [{"p": "pairs", "l": "lowest"}[letter] for letter in letters]
        ours = partial(speed, lineup=lineup, deck=deck, variant=variant)
        ours(LONG_RUN, threads=2)
        report_ratio(
            f"{','.join(lineup)}, {deck} cards, over {program}.c",
            partial(ours, GAMES),
            partial(baseline_speed, GAMES, deck, letters, program),
            rounds=21,  # On a shared machine, the median of eleven moves by a tenth.
        )


def engine() -> None:
    _over_c("classic", "baseline", (36, "pp"), (52, "plpl"), (52, "ppppp"))


def open_bouts() -> None:
    _over_c("podkidnoy", "podkidnoy", (36, "pp"), (52, "plpl"))


def house_rules() -> None:
    def bouts_a_second(variant: str) -> float:
        began = time.perf_counter()
        table = durak.run(
            lineup="pairs,pairs", variant=variant, deck=36, games="500k", threads=1, quiet=True
        ).table
        return float(table.games[0] * table.mean_bouts[0]) / (time.perf_counter() - began)

    rules = [f"{key}={each}" for key in TRUMP_KEYS for each in KEYS[key].values.split(", ")[1:]]
    for preset in ("classic", "perevodnoy"):
        speed(LONG_RUN, lineup="pairs,pairs", variant=preset, threads=2)
        for rule in rules:
            speed(LONG_RUN, lineup="pairs,pairs", variant=f"{preset}:{rule}", threads=2)
            ours, usual = (partial(bouts_a_second, preset + added) for added in (f":{rule}", ""))
            report_ratio(f"bouts with {rule} over {preset}", ours, usual, 5)


def threads() -> None:
    play = partial(speed, 3 * GAMES, lineup="pairs,pairs")
    report_ratio("two threads over one", partial(play, threads=2), play)


def plug_in() -> None:
    for name in (HERE / "pairs_copy.py", "pairs"):
        speed(LONG_RUN, lineup=[name, name], threads=2)
    report_ratio(
        "a plug-in copy of pairs over the built-in one",
        partial(speed, GAMES, lineup=[HERE / "pairs_copy.py"] * 2),
        partial(speed, GAMES, lineup="pairs,pairs"),
    )


def measures() -> None:
    plain = partial(speed, GAMES, lineup="pairs,pairs")
    speed(LONG_RUN, lineup="pairs,pairs", threads=2)
    for name in ("epaulettes", "comeback", "beats_with_trump"):
        measure = f"{HERE.parent / 'examples' / 'measures.py'}:{name}"
        report_ratio(f"with {name} over without", partial(plain, measure=measure), plain, 21)


def questions() -> None:
    shared: dict[str, Any] = {"players": 3, "variant": "classic,five"}
    report_ratio(
        "compare over run, with pairs and lowest",
        partial(speed, GAMES // 2, durak.compare, strong="pairs", weak="lowest", **shared),
        partial(speed, GAMES // 2, strategies="pairs,lowest", **shared),
    )


def tournament() -> None:
    def pace(strategies: int) -> float:
        pool = [f"hoarder:until_stock={number}" for number in range(strategies)]
        pairings = strategies * (strategies - 1) // 2
        return pairings * speed(3 * GAMES // pairings, durak.tournament, strategies=pool)

    report_ratio("a tournament of 32 over one of 8", partial(pace, 32), partial(pace, 8), 5)


def storing() -> None:
    """The charts are drawn once a run, so their time is taken off."""

    def stored_speed(games: int = 10 * GAMES) -> float:
        play = partial(speed, lineup="pairs,pairs", threads=2, out=SCRATCH / "run", overwrite=True)
        return games / (games / play(games) - 1000 / play(1000))

    plain = partial(speed, 10 * GAMES, lineup="pairs,pairs", threads=2)
    report_ratio("with --out over without", stored_speed, plain, rounds=7)


def moves() -> None:
    file = SCRATCH / "moves.parquet"
    plain = partial(speed, GAMES // 10, lineup="master,master", threads=2)
    report_ratio(
        "master,master with Parquet over without", partial(plain, save_moves=file), plain, 5
    )


def tips() -> None:
    report_seconds("the default tips", lambda: measured([DURAK, "tips"])[0], rounds=3)


if __name__ == "__main__":
    in_play = (
        engine,
        open_bouts,
        house_rules,
        threads,
        plug_in,
        measures,
        questions,
        tournament,
        storing,
        stepping,
        moves,
        tips,
    )
    for part in (start_up, waits, report, first_run, *in_play):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
