"""What is promised for good. The surface may grow, but nothing may go."""

import inspect
import json

import pytest
from support import ROOT, SMALL

import cli
import durak
from strategies.registry import built_in, find


def surface():
    def members(value):
        if inspect.isfunction(value):
            return list(inspect.signature(value).parameters)
        is_ours = value in (
            durak.Game,
            durak.View,
            durak.FinishedGame,
            durak.Result,
            durak.Strategy,
        )
        return [name for name in vars(value) if not name.startswith("_")] if is_ours else []

    questions = {
        "run": durak.run(strategies="pairs", **SMALL),
        "compare": durak.compare(strong="pairs", players=2, games=10),
        "sweep": durak.sweep("classic,five", strong="pairs", games=10),
        "duel": durak.duel("pairs", "lowest"),
        "tournament": durak.tournament("pairs,lowest", games=10),
        "series": durak.series(strategies="pairs,lowest", players=2, games=10),
        "tune": durak.tune("hoarder", games=10, generations=1),
        "learn": durak.learn("x.npz", games=10),
        "review": durak.review("pairs", games=10),
        "review game": durak.review(ROOT / "examples" / "unfinished.txt"),
        "tips": durak.tips(games=2),
        "advise": durak.advise("7h", opponent="8h", trump="s", stock=0),
    }
    found = {f"durak.{name}": members(getattr(durak, name)) for name in durak.__all__}
    for name, each in cli.commands.commands.items():
        found[f"command {name}"] = [flag for p in each.params for flag in p.opts if flag[0] == "-"]
    for name, result in questions.items():
        found[f"figures of {name}"] = list(result.figures)
        found |= {f"table {name} {key}": list(table) for key, table in result.tables.items()}
    found["table moves"] = list(durak.moves(games=1))
    return found | {f"strategy {name}": list(find(name).parameters) for name in built_in()}


def test_the_public_surface_is_as_pinned():
    pinned = json.loads((ROOT / "tests" / "surface.json").read_text())
    assert surface() == {name: members.split() for name, members in pinned.items()}


@pytest.mark.parametrize(
    ("options", "wins", "fools"),
    [
        ({"lineup": "pairs,lowest"}, [597, 248], [248, 597]),
        ({"lineup": "pairs,lowest,pairs", "variant": "prostoy"}, [401, 191, 408], [287, 445, 185]),
        ({"lineup": "lowest,lowest", "variant": "simple"}, [390, 369], [369, 390]),
        (
            {"strategies": "pairs,lowest", "players": 5, "deck": 52, "variant": "five"},
            [695, 305],
            [336, 619],
        ),
    ],
)
def test_seeded_results_of_the_yardsticks_never_change(options, wins, fools):
    table = durak.run(
        **{"deck": 36, "variant": "classic", "games": 1000, "seed": 1} | options
    ).table
    assert (table.wins.tolist(), table.fools.tolist()) == (wins, fools)


def test_help_groups_every_command_once(command):
    listed = [name for _, names in cli.Commands.PURPOSES for name in names.split()]
    assert sorted(listed) == sorted(cli.commands.commands)
    assert "Write and improve a bot:" in command("--help").out
