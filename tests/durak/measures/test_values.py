"""Measures against the same figures worked out from `replay`, and from a separate engine."""

import numpy as np
import pandas as pd
import pytest
from support import ROOT, SMALL, cards

import durak
from durak import count, per_game, per_move, per_seat

EXAMPLES = str(ROOT / "examples" / "measures.py")
SUITS = {suit: cards([f"{r}{suit}" for r in (*range(2, 11), *"JQKA")]) for suit in "CDHS"}


@per_game
def summary(game):
    if game.end == "draw":
        return None
    return game.winner + 8 * game.fool + 64 * game.first_leader + count(game.last_attack) / 8


@per_game
def passes(game):
    found = 0
    for view, move in game.moves():
        found += view.decision != "lead" and view.decision != "defend" and move != 0
    return found / 1000


@per_seat
def standing(game, seat):
    return (
        count(game.dealt(seat) & game.trumps) - 9 * count(game.hand(seat)) + game.loss_share(seat)
    )


@per_move
def spent(view, move):
    return count(move) * 150 - view.stock_size if view.decision == "lead" else None


def cases_in(game):
    """Each measure's cases as (measure, seat, value), from the JSON of `replay`."""
    result, bouts, players = game["result"], game["bouts"], len(game["hands"])
    moves = [move for bout in bouts for move in bout["moves"]]
    if result["end"] != "draw":
        attack = sum(len(m["cards"]) for m in bouts[-1]["moves"] if m["decision"] != "defend")
        seats = (result["winner"] or 0) + 8 * (result["fool"] or 0) + 64 * bouts[0]["attacker"]
        yield "summary", 0, seats + attack / 8
    added = [move for move in moves if move["decision"] in ("throw_in", "pass_on")]
    yield "passes", 0, sum(bool(move["cards"]) for move in added) / 1000
    hands, stock = [set(hand) for hand in game["hands"]], len(game["stock"])
    for bout in bouts:
        yield "spent", bout["attacker"], len(bout["lead"]) * 150 - stock
        laid = {card for move in bout["moves"] for card in move["cards"]}
        hands = [hand - laid | set(drawn) for hand, drawn in zip(hands, bout["draws"], strict=True)]
        hands[bout["defender"] - 1] |= laid - {*bout["beaten"], *bout["cover"]}
        stock -= sum(map(len, bout["draws"]))
    last = [place == max(result["places"]) for place in result["places"]]
    for seat in range(players):
        trumps = count(cards(game["hands"][seat]) & SUITS[game["turn_up"][-1]])
        loss = last[seat] / sum(last) * (players / 2 if "teams" in game["variant"] else 1)
        yield "standing", seat + 1, trumps - 9 * len(hands[seat]) + round(loss, 3)


def assert_as_replayed(table, deals, **more):
    games = durak.replay(**table, deal=f"1-{deals}")
    cases = pd.DataFrame([c for game in games for c in cases_in(game)], columns=[*"msv"])
    expected = cases.groupby(["m", "s"]).v.agg(["size", "mean"])
    found = durak.run(
        **table, games=deals, measure=[summary, passes, standing, spent], **more
    ).table
    found = found.fillna({"seat": 0}).set_index(["measure", "seat"]).loc[expected.index]
    assert found.counted.tolist() == expected["size"].tolist()
    assert found.value.tolist() == pytest.approx(expected["mean"].tolist(), abs=1e-9)
    return {game["result"]["end"] for game in games}, max(len(game["bouts"]) for game in games)


@pytest.mark.parametrize(
    ("variant", "lineup", "no_compile"),
    [
        ("classic", "pairs,lowest", False),
        ("classic:defence=partial", "pairs,random,lowest", True),
        ("perevodnoy", "pairs,random,lowest", False),
        ("perevodnoy:teams=yes", "pairs,lowest,random,pairs", False),
        ("podkidnoy:teams=yes", "pairs,lowest,random,pairs", True),
    ],
)
def test_each_kind_agrees_with_replay(variant, lineup, no_compile):
    table = {"variant": variant, "lineup": lineup, "deck": 36, "seed": 1}
    assert assert_as_replayed(table, 60, no_compile=no_compile)[0] >= {"fool"}


@pytest.mark.parametrize("variant", ["simple", "podkidnoy:throw_in=none:passing=always"])
def test_stalls_and_games_that_outgrow_the_log(monkeypatch, write, variant):
    monkeypatch.setattr("simulator.batch.meters.FIRST_LOG", 64)
    write("taker.py", "def defend(view):\n    return 0\ndef pass_on(view):\n    return 0\n")
    table = {"lineup": ["taker.py"] * 3, "deck": 36, "seed": 1}
    ends, longest = assert_as_replayed(table | {"variant": f"{variant}:stall_limit=700"}, 3)
    assert "stall" in ends
    assert longest > 700


@per_move
def most(view, move):
    return 1000 if view.seat == 1 else -1000 + view.stock_size


def test_no_sum_overflows(write):
    write("taker.py", "def defend(view):\n    return 0\n")
    table = {"lineup": ["taker.py"] * 3, "variant": "simple:stall_limit=100000", "deck": 36}
    first, second, _ = durak.run(**table, games=40, seed=1, measure=most).table.itertuples()
    assert first.counted > 2_000_000
    # The stock stays at 16 once nobody needs to draw.
    assert (first.value, second.value) == (1000, pytest.approx(-1000 + 16, abs=0.1))
    # The deals hardly differ, so the width is that of the unseen ones: 2 × 2.02 × 2 / 40.
    assert second.value_high - second.value_low == pytest.approx(0.202, abs=0.001)


def test_the_examples_agree_with_a_separate_engine():
    reference = pd.read_csv(ROOT / "tests" / "reference" / "measures.csv")
    for (variant, lineup), rows in reference.groupby(["variant", "lineup"]):
        ours = durak.run(
            lineup=lineup, variant=variant, deck=36, games=60_000, seed=1, measure=EXAMPLES
        ).table
        ours = ours[ours.seat.fillna(1) == 1].set_index("measure")
        for row in rows.itertuples():
            error = np.sqrt(2 * row.value * (1 - row.value) / row.counted)
            allowed = 0.005 if row.measure == "beats_with_trump" else 4 * error
            assert ours.value[row.measure] == pytest.approx(row.value, abs=allowed)
            assert ours.counted[row.measure] == pytest.approx(row.counted, rel=0.04)


@per_game
def nested(game):
    later = 0
    for _, move in game.moves():
        for _, other in game.moves():
            later += other == move
    return later >= 2 * game.bouts


@per_game
def sizes(game):
    total = 0
    for view, _ in game.moves():
        total += count(view.hand)
        for _ in game.moves():
            break
    return total / 10


def test_loops_over_the_moves_may_be_nested():
    options = SMALL | {"games": 20, "strategies": "pairs", "measure": [nested, sizes]}
    compiled, plain = (durak.run(**options, no_compile=each).table for each in (False, True))
    assert compiled.value[0] == 1
    pd.testing.assert_frame_equal(compiled, plain)


@pytest.mark.parametrize("seating", [{"strategies": "pairs,lowest,random"}, {"field": "lowest"}])
def test_a_measure_splits_results_as_our_own_factor_does(seating):
    @per_seat
    def mine(game, seat):
        return count(game.dealt(seat) & game.trumps)

    @per_seat
    def some(game, seat):
        return mine(game, seat) or None

    options = SMALL | {"strategies": "pairs,hoarder", "players": 3} | seating
    ours = durak.run(**options, by="strategy,trumps").table
    theirs = durak.run(**options, by="strategy,mine", measure=mine)
    pd.testing.assert_frame_equal(theirs.table.rename(columns={"mine": "trumps"}), ours)
    assert theirs.tables["measures"].value.tolist() == ours.trumps.tolist()
    assert theirs.tables["measures"].counted.tolist() == ours.seats_played.tolist()
    skipping = durak.run(**options, by="strategy,some", measure=some).table
    assert skipping.wins.tolist() == ours[ours.trumps > 0].wins.tolist()


@per_game
def drawn(game):
    return game.end == "draw"


@per_game
def long(game):
    return game.bouts


@pytest.mark.parametrize("sides", [{"variant": "classic,five"}, {"vary": "deck=36,28"}])
def test_compare_and_sweep_agree_with_our_own_measures(sides):
    options = {"strong": "pairs", "players": 2, "games": 6000, "seed": 1, **sides}
    table = durak.compare(**options, measure=[drawn, long]).table.set_index("measure")
    columns = ["base_value", "value", "difference", "difference_low", "difference_high"]
    swept = durak.sweep(**options, measure=[drawn, long], sort="long").table
    for mine, ours in (("drawn", "draw_rate"), ("long", "mean_bouts")):
        expected = table.loc[ours, columns].tolist()
        assert table.loc[mine, columns].tolist() == pytest.approx(expected, abs=0.002, rel=0.002)
        assert swept[mine].tolist() == pytest.approx(swept[ours].tolist())
    assert swept.long.is_monotonic_increasing


@per_game
def rare_rate(game):
    return game.winner == 1 if game.bouts > 23 else None


@per_seat
def rare_mean(game, seat):
    return count(game.hand(seat)) if game.bouts > 23 else None


@pytest.mark.slow
def test_intervals_hold_even_if_most_games_are_skipped():
    options = SMALL | {"strategies": "pairs", "measure": [rare_rate, rare_mean, long, spent]}
    truth = durak.run(**options | {"games": "3M", "seed": 0}).table
    assert truth.counted[0] < 0.1 * 3_000_000
    tables = (durak.run(**options | {"games": 5000, "seed": n}).table for n in range(1, 1001))
    held = np.mean(
        [(t.value_low <= truth.value) & (truth.value <= t.value_high) for t in tables], 0
    )
    assert ((held >= 0.93) & (held <= 0.97)).all(), held


def test_a_negated_measure_has_the_same_interval_in_a_long_run():
    @durak.per_game
    def gain(game):
        return game.bouts

    @durak.per_game
    def debt(game):
        return -game.bouts

    table = {"lineup": "pairs,pairs", "variant": "classic", "deck": 36, "games": "600k", "seed": 1}
    gained, owed = durak.run(**table, measure=[gain, debt]).table.itertuples()
    assert (owed.value_low, owed.value_high) == pytest.approx(
        (-gained.value_high, -gained.value_low)
    )
