"""The figures of docs/master.md. Run it with the names of parts, or with none."""

import random
import sys
import time
from functools import partial
from itertools import product
from statistics import fmean
from typing import Any

from timing import SCRATCH, baseline_speed, report_ratio, speed

import durak
from durak.inputs.grid import Grid
from durak.questions.matches import matches, mean_loss
from simulator.batch.runner import run_jobs
from simulator.batch.workers import local_threads, usable_cores
from simulator.game.rules import PRESETS
from simulator.game.setting import Setting
from simulator.stats.moments import critical_value
from strategies.registry import fast_built_in, find
from strategies.training.curriculum import house_rules

# Neither training nor the choice of its settings saw it. Change it if its results ever guide them.
SEED = 80_001
QUIET: dict[str, Any] = {"seed": SEED, "quiet": True}


def pool(player: str, opponent: str, variant: str, players: int, games: int) -> None:
    table = durak.run(
        [player, opponent], variant=variant, players=players, deck=36, games=games, **QUIET
    ).table
    loss, high = table.loss_share[0], table.loss_high[0]
    print(
        f"{player} against {opponent}, {variant}, {players}: {loss:.1%} ±{high - loss:.1%}",
        flush=True,
    )


def exam() -> None:
    for variant in ("classic", "five", "simple"):
        pool("master", "expert", variant, 2, 100_000)
    pool("master", "pairs", "podkidnoy", 2, 100_000)
    for players in (3, 5):
        pool("master", "expert", "classic", players, 100_000)
    pool("master", "search", "classic", 2, 6000)
    pool("master:nodes=20000", "expert", "classic", 2, 20_000)
    pool("master:slips=0.25", "master", "classic", 2, 20_000)


def preset_tables() -> list[Setting]:
    return Grid(tuple(PRESETS.values()), (36, 52), tuple(range(2, 8))).settings


def every_table() -> None:
    against_every_strategy(preset_tables(), games=8000)


def against_every_strategy(settings: list[Setting], games: int) -> None:
    """One `master` among copies of each other strategy, allowing for all the matches at once."""
    names = fast_built_in()
    count = len(settings) * len(names)
    jobs = matches([find("master")], list(map(find, names)), settings, games * count, SEED)
    with local_threads(usable_cores()) as workers:
        run_jobs(jobs, workers, lambda: None)
    leads = []
    for (setting, name), job in zip(product(settings, names), jobs, strict=True):
        loss = mean_loss([job], {0: 1})
        margin = loss.margin * critical_value(count) / critical_value()
        leads.append((setting.fair_loss - loss.value, margin, setting.title, name))
    lead, margin, title, name = min(leads)
    print(f"clearly ahead in {sum(each[0] > each[1] for each in leads)} of {count} matches")
    print(f"narrowest: {lead:.1%} ±{margin:.1%} against {name} at {title}", flush=True)


def stalls() -> None:
    """Among `master` players alone, under the presets and under house rules."""
    rng = random.Random(SEED + 2)
    house = [Setting(*house_rules(rng)) for _ in range(200)]
    for name, tables in (("presets", preset_tables()), ("house rules", house)):
        rates = {}
        for each in tables:
            lineup, variant = ["master"] * each.players, each.rules.spec
            result = durak.run(lineup=lineup, variant=variant, deck=each.deck, games=2000, **QUIET)
            rates[each.title] = result.table.stall_rate[0]
        print(f"stalls under {name}: {fmean(rates.values()):.2%} on average, and at most")
        for title in sorted(rates, key=rates.__getitem__, reverse=True)[:5]:
            print(f"  {rates[title]:.1%} at {title}", flush=True)


def gain(start: str, games: str, **options: Any) -> None:
    """What training from `start` gains on it."""
    result = durak.learn(
        SCRATCH / "gain.npz", start=start, games=games, overwrite=True, **options, **QUIET
    )
    row = result.table.iloc[0]
    print(
        f"{row.opponent}, {games}, {row.players} players, {row.deck} cards, {row.variant}: "
        f"{row.gain:+.1%} ±{row.gain_high - row.gain:.1%}",
        flush=True,
    )


def exploitability() -> None:
    for variant in ("classic", "five", "podkidnoy"):
        gain("master", "1M", variant=variant, against="master")


def new_rules() -> None:
    """For two players and 36 cards, like the other figures."""
    rng = random.Random(SEED)
    for rules, _, _ in (house_rules(rng) for _ in range(10)):
        gain("master", "300k", variant=rules.spec)


def new_tables() -> None:
    """Other house rules, with the deck and the number of players drawn too."""
    rng = random.Random(SEED + 1)
    for rules, deck, players in (house_rules(rng) for _ in range(10)):
        gain("master", "300k", variant=rules.spec, deck=deck, players=players)


def other_presets() -> None:
    for variant, deck, players in (
        *((name, 52, 2) for name in PRESETS),
        ("perevodnoy", 36, 2),
        ("podkidnoy", 36, 3),
        ("podkidnoy", 52, 3),
        ("perevodnoy", 36, 4),
    ):
        gain("master", "100k", variant=variant, deck=deck, players=players)


def undertrained() -> None:
    """The same commands must gain on a file that has something to learn."""
    weak = str(SCRATCH / "undertrained.npz")
    durak.learn(weak, start="scratch", games="30k", variant=list(PRESETS), **QUIET)
    gain(weak, "1M", against=weak)
    gain(weak, "300k", variant=house_rules(random.Random(SEED))[0].spec)


def playing_speed() -> None:
    master = partial(speed, 10_000, lineup="master,master")
    report_ratio("baseline games for one of 2 x master", partial(baseline_speed, 10**6), master, 7)


def many_variants() -> None:
    def pace(hand_sizes: range) -> float:
        variants = [f"{name}:hand_size={size}" for name in PRESETS for size in hand_sizes]
        return len(variants) * speed(
            2000, durak.compare, variant=variants, strong="master", players=2
        )

    twelve, six = partial(pace, range(4, 6)), partial(pace, range(4, 5))
    report_ratio("games a second of compare, twelve variants over six", twelve, six, 5)


def learning_speed() -> None:
    def learned(games: int, threads: int) -> tuple[float, durak.Result]:
        began, file = time.perf_counter(), SCRATCH / "speed.npz"
        result = durak.learn(
            file, start="scratch", games=games, threads=threads, overwrite=True, **QUIET
        )
        return time.perf_counter() - began, result

    learned(100, 1)
    for games in range(30_000, 300_000, 15_000):
        before, (seconds, result) = baseline_speed(10**6), learned(games, 1)
        row = result.table.set_index("opponent").loc["expert"]
        spent = seconds * (before + baseline_speed(10**6)) / 2
        print(
            f"{games:,} games: {row.loss_share:.1%}, in the time of {spent / 1e6:.1f}M", flush=True
        )
        if row.loss_share <= 0.3:
            break

    def pace(threads: int) -> float:
        return 60_000 / learned(60_000, threads)[0]

    report_ratio("learn on two threads over one", partial(pace, 2), partial(pace, 1), 3)


if __name__ == "__main__":
    parts = (
        exam,
        every_table,
        stalls,
        exploitability,
        new_rules,
        new_tables,
        other_presets,
        undertrained,
        playing_speed,
        many_variants,
        learning_speed,
    )
    for part in parts:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
