"""Advice under throwing in and passing on, against a brute force that counts idle bouts."""

import random
from functools import cache
from itertools import combinations

import pytest
import referee
from referee import can_pair_off, rank

import durak
from simulator.game.cards import deck_of
from simulator.game.house_rules import load_rules
from simulator.game.notation import card_codes

DECK = card_codes(deck_of(36))
EMPTY = frozenset()


@cache
def subsets(cards, most=9):
    sizes = range(min(most, len(cards)) + 1)
    return [frozenset(some) for size in sizes for some in combinations(sorted(cards), size)]


@cache
def matching(hand, table):
    return frozenset(card for card in hand if rank(card) in map(rank, table))


@cache
def covers(hand, lead):
    return [cover for cover in subsets(hand) if can_pair_off(cover, lead, "S")]


shape = cache(referee.shape)


class BruteForce:
    """Two hands with spades as trumps. A value is the attacker's: 1 wins, 0 draws, -1 loses."""

    def __init__(self, rules):
        self.rules = rules
        for name in ("leads", "answers", "defences", "throws"):
            setattr(self, name, cache(getattr(self, name)))

    def leads(self, own, other, idle):
        fits = (cards for cards in subsets(own, len(other)) if shape(cards) in self.rules.leads)
        return {
            cards: min(self.answers(own - cards, other, cards, idle).values()) for cards in fits
        }

    def answers(self, own, other, lead, idle):
        values = dict(self.defences(own, other, lead, EMPTY, idle))
        if self.rules.passing == "always" and len(shape(lead)) == 1:
            for cards in subsets(matching(other, lead), len(own) - len(lead))[1:]:
                values[cards] = -min(self.answers(other - cards, own, lead | cards, idle).values())
        return values

    def defences(self, own, other, lead, table, idle):
        values = {EMPTY: max(self.throws(own, other, lead, table, idle).values())}
        for cover in covers(other, lead):
            after = self.throws(own, other - cover, EMPTY, table | lead | cover, idle)
            values[lead | cover] = max(after.values())
        return values

    def throws(self, own, other, taken, table, idle):
        values = {}
        for cards in subsets(matching(own, table | taken), len(other) - len(taken)):
            if taken:
                values[cards] = self.next_bout(own - cards, other | table | taken | cards, idle + 1)
            elif cards:
                values[cards] = min(self.defences(own - cards, other, cards, table, idle).values())
            else:
                values[cards] = -self.next_bout(other, own, 0)
        return values

    def next_bout(self, own, other, idle):
        if not own or not other:
            return bool(other) - bool(own)
        return 0 if idle == self.rules.stall_limit else max(self.leads(own, other, idle).values())


def values_of(table):
    exact = table[table.exact]
    return {frozenset(row.move): row.win - row.fool for row in exact.itertuples()}


@pytest.mark.slow
@pytest.mark.parametrize(
    "variant", ["podkidnoy", "perevodnoy:stall_limit=10", "perevodnoy:stall_limit=30"]
)
def test_every_kind_of_decision_is_solved_as_brute_force_solves_it(variant):
    rng, truth, kinds = random.Random(1), BruteForce(load_rules(variant)), set()
    for _ in range(15):
        dealt, split = rng.sample(DECK[:12], 7), rng.randint(3, 4)
        own, other = frozenset(dealt[:split]), frozenset(dealt[split:])
        lead = frozenset(dealt[:1])
        cases = [
            (own, other, {}, truth.leads(own, other, 0)),
            (
                other,
                own - lead,
                {"lead": lead},
                {m: -v for m, v in truth.answers(own - lead, other, lead, 0).items()},
            ),
            (
                own - lead,
                other,
                {"lead": lead, "throw_in": True},
                truth.throws(own - lead, other, lead, EMPTY, 0),
            ),
        ]
        for cover in (each for each in subsets(other, 1) if can_pair_off(each, lead, "S")):
            bout = {"beaten": lead, "covers": cover, "throw_in": True}
            values = truth.throws(own - lead, other - cover, EMPTY, lead | cover, 0)
            cases.append((own - lead, other - cover, bout, values))
        for hand, opponent, bout, expected in cases:
            ending = {"trump": "S", "stock": 0, "variant": variant, "all": True}
            table = durak.advise(hand, opponent=" ".join(opponent), **ending, **bout).table
            assert values_of(table) == expected
            kinds |= set(table.decision)
    assert len(kinds) == (3 if variant == "podkidnoy" else 4)


@pytest.mark.slow
def test_a_bout_in_progress_with_three_players(command):
    line = "advise --variant perevodnoy --trump S --players 3 --seed 1 --hand"
    passing = command(line, "7s 7d 9h Qd Ac Kc", "--lead", "7h").words
    assert all(move in passing for move in ("Pass on with 7♦", "Beat with 9♥", "Take"))
    bout = ["--beaten", "7h", "--covers", "9h"]
    throwing = command(line, "7s 9d Qd Ac Kc 6c", *bout, "--throw-in", "--defender", 2).words
    assert all(move in throwing for move in ("Throw in 9♦", "Throw in nothing", "Beaten: 7♥"))
    assert "Pass on" not in command(line, "9s Qd Ac Kc 6c", *bout, "--lead", "9d").words


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"beaten": "7h", "covers": "6h", "throw_in": True}, "one for one"),
        ({"beaten": "7h", "covers": "9h"}, "every card is beaten"),
        ({"beaten": "7h", "covers": "9h", "lead": "8d"}, "matches no rank"),
        ({"throw_in": True}, "no attack"),
        ({"throw_in": True, "lead": "7h", "variant": "classic"}, "no throwing in"),
        (
            {"throw_in": True, "lead": "7h", "variant": "podkidnoy:after_take=nothing"},
            "do not let you",
        ),
        ({"lead": "7h 7d 7c", "variant": "podkidnoy:attack_limit=2"}, "over the bout's limit"),
    ],
)
def test_an_impossible_bout_is_refused(options, reason):
    with pytest.raises(durak.InputError, match=reason):
        durak.advise(
            **{"hand": "7s 9d Qd Ac Kc 6c", "trump": "S", "variant": "podkidnoy"} | options
        )
