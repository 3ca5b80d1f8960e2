"""The figures of `grandmaster` in docs/master.md. Run it with the names of parts, or with none."""

import random
import sys
from functools import partial
from typing import Any

from timing import HERE, baseline_speed, report_ratio, speed

import durak
from reports.answer import Chart, Point
from reports.render.charts import png
from reports.text.names import capital, name_of
from simulator.game.rules import PRESETS
from simulator.game.setting import Setting
from simulator.stats.intervals import Estimate
from simulator.stats.moments import critical_value
from strategies.training.curriculum import house_rules

SEED = 90_002  # The search was tuned on another. Change it if its results ever guide a choice.
FINISHER = HERE / "finisher.py"  # No setting was chosen by playing it.


def loss(player: str, opponent: Any, setting: Setting, games: int) -> Estimate:
    rules, deck, players = setting
    table: dict[str, Any] = {"variant": rules, "deck": deck, "players": players}
    row = durak.run(player, field=opponent, games=games, seed=SEED, quiet=True, **table).table.iloc[
        0
    ]
    margin = row.loss_high - row.loss_share
    name = getattr(opponent, "stem", opponent)
    print(
        f"{player} against {name}, {setting.title}: {row.loss_share:.1%} ±{margin:.1%}", flush=True
    )
    return Estimate(row.loss_share, row.loss_low, row.loss_high)


def against_master() -> None:
    for variant in ("classic", "five", "podkidnoy", "perevodnoy"):
        loss("grandmaster", "master", Setting(PRESETS[variant], 36, 2), 8000)
    loss("grandmaster", "master", Setting(PRESETS["podkidnoy"], 36, 4), 6000)


def against_the_finisher() -> None:
    for variant in ("classic", "podkidnoy"):
        for player in ("master", "grandmaster"):
            loss(player, FINISHER, Setting(PRESETS[variant], 36, 2), 12_000)


def new_rules() -> None:
    """With the deck and the number of players drawn too. The claims allow for all ten at once."""
    rng, widening, ahead = random.Random(SEED), critical_value(10) / critical_value(), 0
    for setting in (Setting(*house_rules(rng)) for _ in range(10)):
        lost = loss("grandmaster", "master", setting, 1500)
        ahead += lost.value + widening * lost.margin < 1 / setting.players
    print(f"clearly ahead under {ahead} of 10 house rules", flush=True)


def cost() -> None:
    for variant in ("classic", "podkidnoy"):
        report_ratio(
            f"baseline games for one against master, {variant}",
            partial(baseline_speed, 10**6),
            partial(speed, 400, lineup="grandmaster,master", variant=variant),
            rounds=5,
        )


def effort() -> None:
    """Draws docs/charts/think.png."""
    points = [
        Point(
            "Two players, 36 cards",
            capital(name_of(PRESETS[variant])),
            f"think={think:g}",
            loss(f"master:think={think}", "master", Setting(PRESETS[variant], 36, 2), 3000),
            0.5,
        )
        for variant in ("classic", "podkidnoy")
        for think in (0.03, 0.1, 0.3, 1, 3)
    ]
    chart = Chart(
        name="think",
        kind="dots",
        title="What thinking gains",
        subtitle="Against master that does not think. Bars are 95% intervals.",
        x_label="Effort",
        value_label="Games lost in 100, lower is better",
        points=points,
        mark_label="no thinking",
    )
    (HERE.parent / "docs" / "charts" / "think.png").write_bytes(png(chart))


if __name__ == "__main__":
    for part in (against_master, against_the_finisher, new_rules, cost, effort):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
