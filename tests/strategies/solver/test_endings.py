"""Exact endings."""

import random
from functools import cache
from itertools import combinations

import pytest
from referee import can_pair_off, shape
from support import cards, played_out, position

import durak
from simulator.game.cards import deck_of
from simulator.game.house_rules import load_rules
from simulator.game.notation import card_codes
from simulator.game.rules import PRESETS
from simulator.players.course import after
from strategies.registry import find_all

DECK = card_codes(deck_of(36))
STRAIGHT = [name for name, rules in PRESETS.items() if not rules.is_open]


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


@pytest.mark.parametrize("variant", [*STRAIGHT, "classic:last_bout=defender_loses"])
@pytest.mark.parametrize("endings", [10, pytest.param(40, marks=pytest.mark.slow)])
def test_endings_are_solved_as_brute_force_solves_them(variant, endings):
    rng, rules, seen = random.Random(1), load_rules(variant), set()
    for _ in range(endings):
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
        played = played_out(start, rules, find_all(["search", "search"])).result
        assert {1: 1, None: 0, 2: -1}[played["winner"]] == max(expected.values())
        seen.add(max(expected.values()))
    assert {1, -1} <= seen


HARD_ENDING = {"opponent": "JD KC 8H QS 7S 6H 10D QC", "trump": "S", "stock": 0, "all": True}


def test_an_ending_over_the_budget_tells_its_proofs_from_its_guesses(monkeypatch):
    truth = durak.advise("9H AH QD 6C 9S 9D KD 7D", **HARD_ENDING).table
    assert truth.exact.all()
    assert truth.move[truth.win == 1].tolist() == [["7D"]]
    monkeypatch.setattr("strategies.judge.rulings.NODES", 50_000)
    result = durak.advise("9H AH QD 6C 9S 9D KD 7D", **HARD_ENDING)
    guesses, proofs = (result.table[result.table.exact == each] for each in (False, True))
    assert len(guesses) and len(proofs)
    assert (guesses.loss_high - guesses.loss_low == 1).all()
    values = dict(zip(map(tuple, truth.move), truth.loss_share, strict=True))
    assert [values[tuple(move)] for move in proofs.move] == proofs.loss_share.tolist()
    assert "not proven" in result.verdict


def test_an_exact_ending_shows_a_line_that_wins():
    hand, result = "9H AH QD 6C 9S 9D KD 7D", durak.advise("9H AH QD 6C 9S 9D KD 7D", **HARD_ENDING)
    start, line = (
        position(PRESETS["classic"], [hand, HARD_ENDING["opponent"]]),
        result.tables["line"],
    )
    for step in line.itertuples():
        assert (start.turn == 1) == (step.player == "you")
        start = after(start, cards(step.move))
    assert (line.move[0], start.half_places[1]) == (["7D"], 2)
    assert "A winning line" in repr(result)
