"""Partnerships, in every question."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from support import as_written

import durak
from durak.questions.seating import Seating
from durak.runs.result import answer_of
from durak.storage.record import read_run, write_run
from simulator.game.house_rules import load_rules
from simulator.game.setting import Setting
from simulator.game.view import View
from simulator.players.course import replay_deal
from strategies.network.master import SHIPPED
from strategies.network.weights_file import read_weights
from strategies.registry import find_all

TEAMS = "podkidnoy:teams=yes"
TABLE = {"variant": TEAMS, "deck": 36, "seed": 1}

pytestmark = pytest.mark.usefixtures("without_pictures")


@pytest.mark.parametrize("word", ["yes", True, "true", 2, "2", "2v2", "2X2", "3v3"])
def test_the_words_for_teams(word):
    assert load_rules({"teams": word}).has_teams


def test_counts_that_cannot_form_two_sides_are_skipped_and_the_default_gives_way(command):
    result = durak.run("pairs", players="2-6", games=10, **TABLE)
    assert result.table.players.tolist() == [4, 6]
    assert sum("two sides need four or six" in note for note in result.notes) == 3
    assert durak.duel(games=10, **TABLE).table.players.tolist() == [4]
    assert len(durak.Game(TEAMS).hands) == 4
    assert "four or six" in command(f"duel --variant {TEAMS} --players 2").err


def test_in_a_pool_a_side_is_one_strategy_and_the_questions_agree():
    games = durak.replay(strategies="pairs,lowest,random", players=6, deal="1-30", **TABLE)
    lineups = [game["lineup"] for game in games]
    assert all(each == each[:2] * 3 and each[0] != each[1] for each in lineups)
    assert len(set(map(tuple, lineups))) == 6
    shared = {"players": 4, "games": 2000, **TABLE}
    pool = durak.run("pairs,random", **shared).table
    assert (pool.fair_loss.tolist(), pool.loss_share.sum()) == ([0.5, 0.5], pytest.approx(1))
    assert pool.fair_win.tolist() == pytest.approx([pool.win_rate.mean()] * 2)
    field = durak.run("pairs", field="random", **shared).table
    head_to_head = durak.tournament("pairs,random", **shared).tables["head_to_head"]
    same = [field.loss_share[0], head_to_head.set_index("strategy").loss_share["pairs"]]
    assert same == pytest.approx([pool.loss_share[0]] * 2)
    assert durak.duel("pairs", "random", **shared).table.verdict[0] == "first"


def test_partners_are_one_observation():
    by_seat, by_strategy = (
        durak.run(lineup="pairs,lowest,pairs,lowest", by=by, games=500, **TABLE).table.iloc[0]
        for by in ("seat", "strategy")
    )
    assert by_strategy.seats_played == 2 * by_seat.seats_played
    assert (by_strategy.loss_low, by_strategy.loss_high) == pytest.approx(
        (by_seat.loss_low, by_seat.loss_high)
    )


def test_verdicts_speak_of_sides():
    result = durak.run(
        "pairs", variant="classic:teams=yes", players=4, deck=36, games="20k", seed=1
    )
    assert "the dealer's side loses" in result.verdict
    mixed = durak.run(lineup="pairs,random,lowest,random", games=2000, **TABLE)
    assert "the side of pairs and lowest (seat 1) loses 1." in mixed.verdict


def test_saved_games_moves_views_and_replays_tell_the_sides(command):
    table = {"lineup": "pairs,lowest,random,pairs", **TABLE}
    moves, games = durak.moves(games=40, save_games="g.csv", **table), pd.read_csv("g.csv")
    replays = durak.replay(deal="1-40", view=2, **table)
    assert games[["winner", "fool"]].isna().all(axis=None)
    losers = [" ".join(map(str, game["result"]["losers"])) for game in replays]
    assert games.losers.fillna("").tolist() == losers
    assert moves.side.tolist() == (2 - moves.seat % 2).tolist()
    assert replays[0]["views"][0]["partners"] == [4]
    view = durak.Game(TEAMS, 6, seed=1).view
    assert sum(map(view.is_partner, range(1, 7))) == 2
    assert (view.teams, view.is_partner(view.seat), durak.Game(players=4).view.teams) == (1, 0, 0)
    told = command(f"replay -s pairs -s random --variant {TEAMS} --seed 1 --fool random").words
    assert "Seats 1 and 3 play against 2 and 4." in told
    assert told.count("lose, and are the fools.") == 3


def test_skill_with_and_without_teams_is_told_on_one_scale():
    variants, size = ["classic", "classic:teams=yes"], {"players": 4, "deck": 36, "games": "40k"}
    result = durak.compare(variants, strong="pairs", weak="lowest", seed=1, **size)
    fairness, _, skill, *_ = answer_of(result).scorecard.lines
    assert "less fair" not in fairness.words[0].text
    table = durak.run("pairs,lowest", variant=variants, seed=2, **size).table
    alone, as_a_side = table[table.strategy == "lowest"].loss_share * 100
    # With half of the players weak, these two are their share of all the losses.
    assert [float(gap) for gap in skill.figures] == pytest.approx(
        [2 * alone - 50, 2 * as_a_side - 100], abs=1.5
    )
    assert skill.words[0].text == ("more" if as_a_side > 2 * alone else "less")


def test_a_sweep_ranks_teams_and_no_teams_on_one_scale():
    result = durak.sweep(
        "perevodnoy", vary="teams=no,yes", strong="pairs", weak="lowest", players=4, seed=1
    )
    gaps, ranked = (result.tables[name].set_index("variant").skill_gap for name in result.tables)
    assert sorted(ranked / gaps) == pytest.approx([0.5, 1])


def test_mixed_partners_get_a_verdict_on_their_side_and_rules_that_speak_of_sides(command):
    result = durak.run(lineup="lowest,random,pairs,random", variant=TEAMS, deck=36, games=2000)
    assert "side of lowest and pairs" in result.verdict
    assert "do not show" not in result.verdict
    assert not re.search("Everyone but|last two|last with cards", command("rules", TEAMS).words)


def test_partners_are_no_rivals_in_an_evening():
    result = durak.series(lineup="pairs,random,lowest,random", variant=TEAMS, games=2000, seed=1)
    assert not re.search("pairs +lowest|lowest +pairs", repr(result))
    assert re.search("pairs +random", repr(result))


def test_advice_takes_you_for_the_attacker_where_nobody_else_may_throw_in():
    bout = {"throw_in": True, "beaten": "7c", "covers": "8c", "defender": 3, "others": [0, 2, 2]}
    advice = durak.advise("7h 9s", trump="s", stock=0, variant=f"{TEAMS}:throw_in=attacker", **bout)
    assert sorted(advice.table.move) == [[], ["7H"]]


def test_compare_judges_each_variant_against_its_own_fair_share():
    result = durak.compare(["podkidnoy", TEAMS], strong="pairs", games="20k", seed=1)
    rows = result.table.set_index("measure")
    assert "different scales" in " ".join(repr(result).split())
    assert rows.difference.tolist() == pytest.approx((rows.value - rows.base_value).tolist())
    assert rows.value["seat_1_edge"] == pytest.approx(-rows.value["seat_2_edge"])
    assert abs(rows.difference["seat_1_edge"]) < 0.03


def evenings(variant):
    rules = load_rules(variant)
    single = Seating(tuple(find_all(["pairs"]))).experiment(Setting(rules, 36, 4), None, 1)
    series = replace(single, arms=single.arms * 10, is_series=True)
    return rules, next(series.blocks(range(1, 31))).outcomes


@pytest.mark.parametrize(("later_lead", "leader"), [("left_of_dealer", 1), ("right_of_dealer", 3)])
@pytest.mark.parametrize("base", ["podkidnoy", TEAMS])
def test_an_evening_follows_the_rules_for_the_next_dealer_and_leader(base, later_lead, leader):
    rules, outcomes = evenings(f"{base}:later_lead={later_lead}")
    for number, evening in enumerate(outcomes):
        losers, dealer = [], evening[0]["dealer"]
        for place, outcome in enumerate(evening):
            led = rules.led_by(later_lead) if losers else rules
            course = replay_deal(led, 36, find_all(["pairs"] * 4), 1, 10 * number + place + 1)
            game = as_written(course)
            assert (outcome["dealer"], outcome["bouts"]) == (dealer, len(game.bouts))
            assert outcome["first_attacker"] == (leader if losers else game.bouts[0]["attacker"])
            if losers := game.result["losers"]:
                dealer = (dealer + max(losers, key=View(course.now).cards_held)) % 4


def test_a_series_has_a_fair_share_of_a_half():
    result = durak.series(strategies="pairs,random", players=4, games=2000, **TABLE)
    assert result.tables["players"].fair_loss.tolist() == [0.5, 0.5]
    assert result.tables["luck"].better.tolist() == ["pairs"]


def test_master_beats_its_weights_without_teams_which_get_a_note():
    shutil.copy(SHIPPED, "old.npz")
    result = durak.run("master,old.npz", players=4, games=1000, **TABLE)
    assert result.table.loss_high[0] < 0.5
    assert "old.npz never learned teams" in " ".join(result.notes)


def test_the_hash_of_the_team_weights_counts_only_with_teams(command):
    for variant, status in (("podkidnoy", 0), (TEAMS, 2)):
        line = f"run -s master --variant {variant} --players 4 --deck 36 --out o --games"
        command(line, 10, "--overwrite")
        stored = read_run(Path("o"))
        stored.encoded_study["strategies"][0]["team_hash"] = "another"
        write_run(Path("o"), stored)
        assert command(line, 20).status == status


def test_learning_teams_leaves_the_other_games_alone():
    result = durak.learn("x.npz", against="pairs", games=600, **TABLE)
    assert set(result.table.fair_loss) == {0.5}
    assert result.table.set_index("opponent").loss_high["pairs"] < 0.5
    before, after = (read_weights(str(path)).weights for path in (SHIPPED, "x.npz"))
    assert before.items() < after.items()


def test_advice_is_for_the_side():
    """The leader goes out at once, and his side can still lose."""
    game = durak.Game(
        "simple:teams=yes:hand_size=1", hands=["Ah", "7h", "6c 6d 8d", "7c"], trump="s"
    )
    (row,) = durak.advise(game).table.itertuples()
    assert 0 < row.fool < 1
    typed = durak.advise("7h 9s", trump="s", stock=0, others="1,0,2", defender=3, variant=TEAMS)
    assert "The second player to your left, a partner, is out" in " ".join(repr(typed).split())
    with pytest.raises(durak.InputError, match="names your partner"):
        durak.advise("7h", trump="s", stock=0, others="1,1,1", defender=2, variant=TEAMS)
    with pytest.raises(durak.InputError, match="other side has no cards"):
        durak.advise("7h", trump="s", stock=0, others="0,1,0", variant=TEAMS)


@pytest.mark.parametrize(
    "line",
    [
        "sweep podkidnoy --vary teams=no,yes --strong pairs --games 200",
        f"tune hoarder --variant {TEAMS} --games 20 --generations 1",
        f"review pairs --variant {TEAMS} --games 4",
        f"tips {TEAMS} --games 100",
        f"report -s pairs -s lowest --variant {TEAMS} --deck 36 --games 40",
        f"compare podkidnoy {TEAMS} --strong master --games 60 --learn --learn-games 10",
    ],
)
def test_the_other_commands_seat_four(command, line):
    done = command(line, "--seed=1", "--out=o")
    assert done.status == 0, done.err
    tables = [pd.read_csv(file) for file in Path("o").rglob("*.csv")]
    seated = {count for each in tables if "players" in each for count in each.players}
    assert seated | set(map(int, re.findall(r"(\d) players", done.out))) == {4}


@pytest.mark.parametrize(("teams", "players"), [("2v2", 4), ("3v3", 6), ("3 на 3", 6)])
def test_the_size_of_a_side_means_its_number_of_players(command, teams, players):
    variant = f"classic:teams={teams}"
    assert len(durak.Game(variant).hands) == players
    assert len(durak.Game(record=durak.Game(variant).record()).hands) == players
    durak.run("pairs", variant=variant, deck=36, games=4, out="o")
    assert durak.run(out="o", games=8).table.players.tolist() == [players]
    compared = durak.compare(["podkidnoy", f"podkidnoy:teams={teams}"], strong="pairs", games=4)
    assert set(compared.table.players) == {players}
    for other in (f"--players={10 - players}", f"--lineup={','.join(['pairs'] * (10 - players))}"):
        refused = command("run --games 4", other, "--variant", variant)
        assert (refused.status, f"seats {players} players" in refused.words) == (2, True)


def test_sides_of_two_sizes_each_get_their_own_tables_and_max_players_must_allow_them():
    result = durak.sweep("podkidnoy", vary="teams=2v2,3v3", strong="pairs", games=4)
    table = result.table
    assert "teams of two" in repr(result) and "teams of three" in repr(result)
    with pytest.raises(durak.InputError, match="share no deals"):
        durak.compare("podkidnoy", vary="teams=2v2,3v3")
    assert sorted(zip(table.variant, table.players, strict=True)) == [
        ("podkidnoy:teams=2v2", 4),
        ("podkidnoy:teams=3v3", 6),
    ]
    with pytest.raises(durak.InputError, match="seats 6 players, but max_players is 5"):
        durak.Game("podkidnoy:teams=3v3:max_players=5")
