"""A second reading of the rules, on lists of card names. It shares no code with the engine."""

from collections import Counter
from itertools import permutations

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def rank(card):
    return RANKS.index(card[:-1])


def beats(cover, card, trump):
    return rank(cover) > rank(card) if cover[-1] == card[-1] else cover[-1] == trump


def can_pair_off(covers, beaten, trump):
    return len(covers) == len(beaten) and any(
        all(beats(*pair, trump) for pair in zip(order, beaten, strict=True))
        for order in permutations(covers)
    )


def shape(cards):
    return tuple(sorted(Counter(map(rank, cards)).values(), reverse=True))


def by_cost(cards, trump):
    return sorted(cards, key=lambda card: (card[-1] == trump, rank(card), card[-1]))


def cheapest_cover(hand, lead, trump, partial):
    beaten, covers = [], []
    for card in sorted(lead, key=lambda card: (card[-1] != trump, rank(card), card[-1])):
        able = [
            own for own in by_cost(hand, trump) if own not in covers and beats(own, card, trump)
        ]
        if able:
            beaten.append(card)
            covers.append(able[0])
    return set(beaten + covers) if partial or len(beaten) == len(lead) else set()


def pairs_lead(hand, trump, has_stock, is_legal):
    hand = by_cost(hand, trump)
    pool = [card for card in hand if card[-1] != trump and has_stock] or hand

    def cheapest_pair(cards):
        groups = ([twin for twin in cards if rank(twin) == rank(card)] for card in cards)
        return next((group[:2] for group in groups if len(group) > 1), [])

    def spare(used):
        return [card for card in pool if card not in used][:1]

    first = cheapest_pair(pool)
    both = first + cheapest_pair([card for card in pool if card not in first])
    choices = [(both + spare(both), 5), (both, 4), (first + spare(first), 3), (first, 2)]
    return next((lead for lead, size in choices if len(lead) == size and is_legal(lead)), hand[:1])


class Referee:
    def __init__(self, game, rules):
        self.game, self.rules = game, rules
        self.hands = {seat: list(hand) for seat, hand in enumerate(game["hands"], 1)}
        self.stock = list(game["stock"])
        self.trump = self.stock[-1][-1]
        self.still_in, self.out, self.discards, self.idle = list(self.hands), [], [], 0

    def judge(self):
        dealt = self.all_cards()
        assert dealt == sorted(r + s for r in RANKS[-self.game["deck"] // 4 :] for s in "CDHS")
        assert {len(hand) for hand in self.hands.values()} == {self.rules.hand_size}
        attacker, end = self.first_attacker(), None
        for bout in self.game["bouts"]:
            assert end is None
            defender = self.left_of(attacker)
            assert (bout["attacker"], bout["defender"]) == (attacker, defender)
            self.check_moves(bout, attacker, defender)
            end = self.play(bout, attacker, defender)
            assert self.all_cards() == dealt
            held_off = len(bout["beaten"]) == len(bout["lead"]) and defender in self.still_in
            attacker = defender if held_off else self.left_of(defender)
        shared = (len(self.out) + 1 + len(self.hands)) / 2
        assert self.game["result"] == {
            "end": end,
            "winner": self.out[0] if self.out else None,
            "fool": self.still_in[0] if end == "fool" else None,
            "places": [self.out.index(s) + 1 if s in self.out else shared for s in self.hands],
        }

    def all_cards(self):
        held = [card for hand in self.hands.values() for card in hand]
        return sorted(held + self.stock + self.discards)

    def left_of(self, seat):
        return min([other for other in self.still_in if other > seat] or self.still_in)

    def first_attacker(self):
        if self.rules.first_lead == "right_of_dealer":
            return len(self.hands) - 1
        trumps = [
            (rank(c), s) for s, hand in self.hands.items() for c in hand if c[-1] == self.trump
        ]
        return min(trumps)[1] if trumps and self.rules.first_lead == "lowest_trump" else 1

    def check_moves(self, bout, attacker, defender):
        lead, beaten, covers = bout["lead"], bout["beaten"], bout["cover"]
        attacking, defending = self.hands[attacker], self.hands[defender]
        partial = self.rules.defence == "partial"

        def is_legal(cards):
            return shape(cards) in self.rules.leads and len(cards) <= len(defending)

        assert is_legal(lead)
        assert set(beaten) <= set(lead) <= set(attacking)
        assert set(covers) <= set(defending)
        assert can_pair_off(covers, beaten, self.trump)
        assert partial or len(beaten) in (0, len(lead))
        leader, answerer = (self.game["lineup"][seat - 1] for seat in (attacker, defender))
        if leader == "lowest":
            assert lead == by_cost(attacking, self.trump)[:1]
        if leader == "pairs":
            assert set(lead) == set(pairs_lead(attacking, self.trump, self.stock, is_legal))
        if answerer in ("lowest", "pairs"):
            assert set(beaten + covers) == cheapest_cover(defending, lead, self.trump, partial)

    def play(self, bout, attacker, defender):
        hands, stock_before = self.hands, len(self.stock)
        gone = bout["beaten"] + bout["cover"]
        hands[attacker] = [card for card in hands[attacker] if card not in bout["lead"]]
        hands[defender] = [card for card in hands[defender] + bout["lead"] if card not in gone]
        self.discards += gone
        for seat in [attacker, defender][:: 1 if self.rules.refill == "attacker_first" else -1]:
            while self.stock and len(hands[seat]) < self.rules.hand_size:
                hands[seat].append(self.stock.pop(0))
        self.idle = 0 if gone or len(self.stock) < stock_before else self.idle + 1
        leaving = [seat for seat in (attacker, defender) if not hands[seat]]
        if len(leaving) == len(self.still_in):
            if self.rules.last_bout == "draw":
                return "draw"
            leaving = [attacker]
        self.out += leaving
        self.still_in = [seat for seat in self.still_in if seat not in leaving]
        if len(self.still_in) == 1:
            return "fool"
        return "stall" if self.idle >= self.rules.stall_limit and len(self.still_in) > 2 else None
