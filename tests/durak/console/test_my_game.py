"""durak.toml, and options that belong to another command."""

import shlex
from pathlib import Path

import pytest
from support import ROOT

import durak

pytestmark = pytest.mark.usefixtures("without_pictures")

RUN = "run -s pairs --games 30 --format csv"


@pytest.fixture(autouse=True)
def my_game(write):
    write("kitchen.toml", 'base = "five"\nhand_size = 4')
    write("durak.toml", 'variant = "kitchen.toml"\ndeck = 28\nplayers = 3')


def tables(done):
    return done.table[["variant", "deck", "players"]].drop_duplicates().values.tolist()


@pytest.mark.parametrize(
    ("line", "table", "said"),
    [
        (RUN, ["kitchen", 28, 3], "variant kitchen.toml, deck 28 and players 3"),
        (f"{RUN} --variant five --deck 36", ["five", 36, 3], "players 3"),
        (f"{RUN} --variant simple:teams=yes", ["simple:teams=yes", 28, 4], "deck 28"),
        (f"{RUN} --study s.toml", ["kitchen", 28, 2], "variant kitchen.toml and deck 28"),
        (
            "run --lineup pairs,pairs --games 9 --format csv",
            ["kitchen", 28, 2],
            "variant kitchen.toml and deck 28",
        ),
    ],
)
def test_it_yields_in_silence_and_says_what_it_gave(command, write, line, table, said):
    write("s.toml", "players = 2")
    done = command(line)
    assert tables(done) == [table]
    assert done.err.count("durak.toml") == done.err.count(f"Using {said} from durak.toml.") == 1
    assert "Warning" not in done.err


def test_python_records_and_stored_runs_ignore_it(command):
    assert durak.duel("pairs", "lowest", out="o").table.variant[0] == "classic"
    for line in ("duel --out o", f"advise --game {ROOT / 'examples' / 'unfinished.txt'}"):
        done = command(line)
        assert (done.status, "durak.toml" in done.err, "36 cards" in done.out) == (0, False, True)


@pytest.mark.parametrize(
    ("named", "base", "other"),
    [
        ("", "kitchen", "five"),
        ("prostoy", "kitchen", "prostoy"),
        ("classic five", "classic", "five"),
    ],
)
def test_its_variant_is_the_base_of_a_comparison(command, named, base, other):
    row = command(f"compare {named} --strong pairs --games 30 --format csv").table.iloc[0]
    assert (row.base, row.variant, row.deck, row.players) == (base, other, 28, 3)


def test_a_sweep_starts_from_it(command):
    line = "sweep --strong pairs --games 30 --format csv"
    assert {"kitchen", "classic", "five"} <= set(command(line).table.variant)
    assert command(line, "--vary", "refill=defender_first").table.variant[0].startswith("kitchen:")


def test_the_browser_offers_it_first(command, monkeypatch):
    def stop(menu, *_):
        raise KeyboardInterrupt(menus.append(menu.listed()))

    menus = []
    monkeypatch.setattr("durak.web.routes.application", stop)
    command("serve --no-browser --port 0")
    (menu,) = menus
    assert (menu["variants"][0]["label"], menu["usualDeck"], menu["usualPlayers"]) == (
        "kitchen",
        28,
        3,
    )


def test_a_printed_command_means_its_table_in_any_folder(command):
    said = command("run -s pairs --variant simple --deck 36 --players 2 --games 30").err
    tips = next(line for line in said.splitlines() if line.startswith("durak tips"))
    assert shlex.split(tips)[2:] == ["--variant", "simple", "--deck", "36", "--players", "2"]


@pytest.mark.parametrize(
    "saved", ['\ufeffPlayers = "3"\r\n'.encode(), "# Трое\nplayers = [3]".encode("utf-16")]
)
def test_it_is_read_as_people_save_it(command, saved):
    Path("durak.toml").write_bytes(saved)
    assert set(command(RUN).table.players) == {3}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('players = "2-4"', "one value"),
        ("games = 5", "games"),
        ('variant = "nope"', "nope"),
        ("deck = 37", "37"),
    ],
)
def test_anything_else_in_it_is_refused(command, write, text, cause):
    write("durak.toml", text)
    refused = command(RUN)
    assert (refused.status, "durak.toml" in refused.err, cause in refused.err) == (2, True, True)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("compare -s pairs", "Use --strong here."),
        ("run --against pairs", "Use --field here."),
        ("duel -s pairs", "durak duel [A] [B]"),
        ("tips --vary x", "is an option of compare and sweep"),
    ],
)
def test_another_commands_option_gets_the_right_one(command, line, advice):
    refused = command(line)
    assert (refused.status, advice in refused.words) == (2, True)
