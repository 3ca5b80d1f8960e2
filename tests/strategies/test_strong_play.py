import json
import random
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest
from referee import can_pair_off, shape
from support import ONE_TABLE, SMALL, cards, position

import durak
from simulator.game.cards import deck_of
from simulator.game.house_rules import load_rules
from simulator.game.notation import card_codes, with_signs
from simulator.game.rules import PRESETS
from simulator.game.typed_cards import read_cards
from simulator.players.transcript import play_out
from strategies.registry import find_all
from strategies.search.exact_advice import _play

DECK = card_codes(deck_of(36))
STRAIGHT = [name for name, rules in PRESETS.items() if not rules.is_open]
EXAMPLE = ["--hand", "7h 7s Qd Ac 10c", "--trump", "S", "--stock", "12"]


@cache
def subsets(hand):
    return [frozenset(c) for size in range(len(hand) + 1) for c in combinations(sorted(hand), size)]


@cache
def covers(hand, beaten):
    return [cover for cover in subsets(hand) if can_pair_off(cover, beaten, "S")]


@cache
def lead_values(attacking, defending, rules):
    """Plain brute force, with spades as trumps: 1 wins for the attacker, 0 draws and -1 loses."""

    def best(own, other):
        return max(lead_values(own, other, rules).values())

    def answered(lead, beaten, cover):
        own, other = attacking - lead, (defending - cover) | (lead - beaten)
        if not own or not other:
            return -1 if own else 1 if other or rules.last_bout != "draw" else 0
        return -best(other, own) if beaten == lead else best(own, other)

    return {
        lead: min(
            answered(lead, beaten, cover)
            for beaten in (subsets(lead) if rules.defence == "partial" else (frozenset(), lead))
            for cover in covers(defending, beaten)
        )
        for lead in subsets(attacking)
        if shape(lead) in rules.leads and len(lead) <= len(defending)
    }


@pytest.mark.slow
@pytest.mark.parametrize("variant", [*STRAIGHT, "classic:last_bout=defender_loses"])
def test_endings_are_solved_as_brute_force_solves_them(variant):
    rng, rules, seen = random.Random(1), load_rules(variant), set()
    for _ in range(40):
        dealt, split = rng.sample(DECK[:16], 7), rng.randint(2, 5)
        own, other = dealt[:split], dealt[split:]
        expected = lead_values(frozenset(own), frozenset(other), rules)
        table = durak.advise(
            own, opponent=other, trump="S", stock=0, variant=variant, all=True
        ).table
        assert table.exact.all()
        assert {frozenset(row.move): row.win - row.fool for row in table.itertuples()} == expected
        start = position(rules, [own, other])
        start.discards = deck_of(36) ^ cards(dealt)
        played = play_out(start, rules, find_all(["search", "search"])).result
        assert {1: 1, None: 0, 2: -1}[played["winner"]] == max(expected.values())
        seen.add(max(expected.values()))
    assert {1, -1} <= seen


@pytest.mark.slow
def test_expert_and_search_are_strong():
    expert = durak.run(strategies="expert,pairs", **SMALL | {"games": 100_000}).table
    search = durak.run(strategies="search,expert", **SMALL | {"games": 600}).table
    assert expert.win_low[0] > 0.70
    assert search.wins[0] > 0.6 * (search.wins[0] + search.fools[0])


def test_advice_has_every_move_with_chances_that_add_up(command):
    done = command("advise --format json --all --seed 1", *EXAMPLE)
    moves = json.loads(done.out)
    assert len(moves) == 5 + 1 + 3
    assert ["7H", "7S", "10C"] in [each["move"] for each in moves]
    assert all(each["win"] + each["draw"] + each["fool"] == pytest.approx(1) for each in moves)
    assert not any(each["exact"] for each in moves)
    assert "You hold 7♥ 7♠ 10♣ Q♦ A♣" in done.words
    assert "14 unseen cards left the game" in done.words
    assert command("advise --format json --all --seed 1", *EXAMPLE) == done


def test_advice_on_a_defence():
    ending = durak.advise("7h", lead="6h", others=0, trump="s", stock=0).table
    assert ending[["move", "draw", "fool"]].values.tolist() == [[["6H", "7H"], 1, 0], [[], 0, 1]]
    crowded = durak.advise("7h 8h 9s Qd Kd", lead="6h", turn_up="6s", others="5,6,4", seed=1).table
    assert len(crowded) == 4


@pytest.mark.parametrize("typed", ["10h as qd", "10♥,Т♠,дб", "TH; A♠️ DD", "10Ч тп QD"])
def test_cards_read_as_people_type_them(typed):
    assert read_cards(typed) == cards("10H AS QD")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"hand": "7h 7h"}, "twice"),
        ({"hand": "7x"}, "not a card"),
        ({"discards": "7h"}, "7♥ is in two places"),
        ({"discards": "2h"}, "has no 2♥"),
        ({"stock": 27}, "more than the deck has"),
        ({"lead": "6h 8h"}, "not a legal lead"),
        ({"turn_up": "6h"}, "must be a trump"),
        ({"turn_up": "7s"}, "under the stock"),
        ({"others": 2}, "all hold 5 or more"),
        ({"others": 1, "stock": 0, "opponent": "6h 6d"}, "cannot hold"),
        ({"trump": None}, "Give the trump suit with trump"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(options, reason):
    with pytest.raises(durak.InputError, match=reason):
        durak.advise(**{"hand": "7h 7s Qd Ac 10c", "trump": "S", "stock": 12} | options)


def test_tuning_a_plug_in_gains_on_fresh_deals(command):
    command("new mine.py")
    options = {"generations": 12, "games": 2000, "seed": 1}
    row = durak.tune("mine.py:deep_stock=0:high=8", **options, threads=1).table.iloc[0]
    assert row.gain_low > 0
    assert (
        durak.tune("mine.py:deep_stock=0:high=8", **options, threads=3).table.tuned[0] == row.tuned
    )
    played = durak.run(strategies=[row.tuned, "pairs"], **SMALL | {"games": 40_000}).table
    assert played.loss_share[0] == pytest.approx(row.loss_share)
    assert "no parameters" in command("tune pairs").err


def test_a_new_strategy_passes_its_check_and_is_never_overwritten(command):
    assert command("new mine.py").status == 0
    report = command("check mine.py --games 2k --seed 1").words
    assert "no illegal move at 52 tables" in report
    assert "2 to 6 players" in report
    assert "At classic, 36 cards, 2 players, it beats" in report
    assert "loses to" in report
    assert "search is left out" in report
    Path("mine.py").write_text(
        Path("mine.py").read_text().replace(" and can_lead(view, attack)", "")
    )
    assert command("new mine.py").status == 2
    failed = command("check mine.py --games 2k --seed 1")
    assert (failed.status, "illegal lead" in failed.err, "Hand: " in failed.err) == (1, True, True)


def test_check_judges_under_the_variant_and_tries_its_largest_table(write):
    write("shy.py", "def throw_in(view): return 0")
    result = durak.check("shy.py", variant="podkidnoy:max_players=7", games=40, seed=1)
    assert set(result.table.variant) == {"podkidnoy:max_players=7"}
    for words in ("At podkidnoy:max_players=7, 36", "2 to 7 players", "search --variant podkidnoy"):
        assert words in result.verdict
    write("six.py", "def throw_in(view): return view.hand if view.players == 6 else 0")
    with pytest.raises(durak.StrategyError, match="illegal throw-in"):
        durak.check("six.py", games=400, seed=1)


def test_plain_python_plays_the_same_games_and_allows_any_library(command, write):
    source = """
        from durak import *
        def lead(view, shift=1):
            leads = legal_leads(view)
            view.memory[0] += shift
            choice = random_below(view, 50) + view.memory[0] + cost(view, view.hand)
            return leads[choice % len(leads)]
        def defend(view):
            return cheapest_cover(view) if count(beaters(view, highest(view.lead))) > 3 else TAKE
    """
    write("mine.py", source)
    line = "run -s mine.py:shift=2 -s pairs --players 3 --variant prostoy --games 60 --seed 1"
    assert command(line, "--no-compile").out == command(line).out != ""
    write(
        "mine.py",
        "import json\ndef lead(view):\n    print(json.dumps(view.seat))\n    return {}[1]",
    )
    assert "--no-compile" in command(f"run -s mine.py {ONE_TABLE}").err
    failed = command(f"run -s mine.py {ONE_TABLE} --no-compile")
    assert (failed.status, failed.out) == (1, "1\n")
    assert failed.err.endswith(" --no-compile\n")
    assert "KeyError: 1 At: mine.py, line 4" in failed.words


def test_replay_shows_what_one_seat_saw(command):
    line = "replay --lineup pairs,lowest --seed 1 --view 2"
    game = json.loads(command(line, "--format", "json").out)
    assert [view["bout"] for view in game["views"]] == list(range(1, len(game["bouts"]) + 1))
    assert game["views"][0]["hand"] == game["hands"][1]
    assert "| Seat 2 answers" in command(line).out


HARD_ENDING = {"opponent": "JD KC 8H QS 7S 6H 10D QC", "trump": "S", "stock": 0, "all": True}


def test_an_ending_over_the_budget_tells_its_proofs_from_its_guesses(monkeypatch):
    truth = durak.advise("9H AH QD 6C 9S 9D KD 7D", **HARD_ENDING).table
    assert truth.exact.all()
    assert truth.move[truth.win == 1].tolist() == [["7D"]]
    monkeypatch.setattr("strategies.search.exact_advice.NODES", 50_000)
    result = durak.advise("9H AH QD 6C 9S 9D KD 7D", **HARD_ENDING)
    guesses, proofs = (result.table[result.table.exact == each] for each in (False, True))
    assert len(guesses) and len(proofs)
    assert (guesses.loss_high - guesses.loss_low == 1).all()
    values = dict(zip(map(tuple, truth.move), truth.loss_share, strict=True))
    assert [values[tuple(move)] for move in proofs.move] == proofs.loss_share.tolist()
    assert "not proven" in result.verdict


@pytest.mark.parametrize(
    ("options", "echo"),
    [
        ({"opponent": "9h 9d", "discards": "6s 6d"}, "other hands: 2 (with 9♦ 9♥)."),
        ({"discards": [card for card in DECK[3:] if card not in ("7H", "8D")]}, "other hands: 3."),
        ({"trump": "дама пик"}, "Trumps ♠, stock 0."),
        ({"hand": "7h 8d 9s 9c Kd", "trump": "6s", "stock": 12}, "Trumps ♠, turn-up 6♠"),
        ({"hand": "7h 8d 9s 9c Kd", "trump": "9s", "stock": 12}, "Trumps ♠, stock 12"),
        ({"opponent": ["9h", "9d"]}, "other hands: 2 (with 9♦ 9♥)."),
        ({"opponent": [["9h", "9d"]]}, "other hands: 2 (with 9♦ 9♥)."),
        ({"opponent": ["9h 9d", "6s"]}, "3 players"),
        ({"opponent": ["", "6s"]}, "other hands: 5, 5 (with 6♠)."),
        ({"hand": "7h 8d 9s 9c Kd", "stock": 11}, "off by one"),
    ],
)
def test_what_is_left_out_of_a_position_is_filled_in_as_a_player_means_it(options, echo):
    result = durak.advise(**{"hand": "7h 8d", "trump": "S", "stock": 0} | options)
    assert echo in " ".join(repr(result).split())


@pytest.mark.parametrize("variant", STRAIGHT)
def test_expert_beats_pairs_under_every_preset(variant):
    table = durak.run("expert,pairs", variant=variant, games=40_000, seed=1).table
    own = table[table.strategy == "expert"]
    assert (own.loss_high < own.fair_loss).all()


def test_advice_on_a_large_hand_agrees_between_seeds_and_names_its_ties():
    hand = "6c 6d 6h 7c 7d 7s 8c 8h 9d 9h 9s 10c 10d Jh Js Qc Qd Kh Ks Ac"
    first, second = (durak.advise(hand, trump="S", stock=4, seed=seed) for seed in (1, 2))
    ties = [{tuple(move) for move in each.table.move[each.table.tied]} for each in (first, second)]
    assert tuple(first.table.move[0]) in ties[1]
    assert tuple(second.table.move[0]) in ties[0]
    assert first.table.loss_low[0] < second.table.loss_high[0]
    assert second.table.loss_low[0] < first.table.loss_high[0]
    assert all(f"Lead {with_signs(move)}" in first.verdict for move in ties[0])


def test_an_exact_ending_shows_a_line_that_wins():
    hand, result = "9H AH QD 6C 9S 9D KD 7D", durak.advise("9H AH QD 6C 9S 9D KD 7D", **HARD_ENDING)
    start, line = (
        position(PRESETS["classic"], [hand, HARD_ENDING["opponent"]]),
        result.tables["line"],
    )
    for step in line.itertuples():
        assert (start.turn == 1) == (step.player == "you")
        _play(start, cards(step.move))
    assert (line.move[0], start.half_places[1]) == (["7D"], 2)
    assert "A winning line" in repr(result)
