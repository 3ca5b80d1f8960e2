"""A second reading of the rules, on lists of card names. It shares no code with the engine."""

from collections import Counter

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def rank(card):
    return RANKS.index(card[:-1])


def beats(cover, card, trump, safe=None):
    if cover[-1] == card[-1]:
        return rank(cover) > rank(card)
    return cover[-1] == trump and card[-1] != safe


def is_rejected(hand, redeal, trump):
    suits = Counter(card[-1] for card in hand)
    return {
        "none": False,
        "five_of_a_suit": max(suits.values()) >= 5,
        "one_colour": len({suit in "DH" for suit in suits}) == 1,
        "no_trump": trump is not None and trump not in suits,
    }[redeal]


def can_pair_off(covers, beaten, trump, safe=None):
    partners = {}

    def find_partner(card, tried):
        for cover in covers:
            if beats(cover, card, trump, safe) and cover not in tried:
                tried.add(cover)
                if cover not in partners or find_partner(partners[cover], tried):
                    partners[cover] = card
                    return True
        return False

    return len(covers) == len(beaten) and all(find_partner(card, set()) for card in beaten)


def shape(cards):
    return tuple(sorted(Counter(map(rank, cards)).values(), reverse=True))


def by_cost(cards, trump):
    return sorted(cards, key=lambda card: (card[-1] == trump, rank(card), card[-1]))


def cheapest_cover(hand, lead, trump, partial, safe=None):
    beaten, covers = [], []
    for card in sorted(lead, key=lambda card: (card[-1] != trump, rank(card), card[-1])):
        able = [
            own
            for own in by_cost(hand, trump)
            if own not in covers and beats(own, card, trump, safe)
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
        self.turn_up, self.shown = game["turn_up"], []
        self.trump = self.turn_up[-1] if self.turn_up else {"diamonds": "D"}.get(rules.trumps)
        self.safe = {"spades": "S"}.get(rules.safe_suit)
        self.still_in, self.out, self.discards, self.idle = list(self.hands), [], [], 0
        self.is_first_bout = True

    def judge(self):
        dealt = self.all_cards()
        assert dealt == sorted(r + s for r in RANKS[-self.game["deck"] // 4 :] for s in "CDHS")
        assert {len(hand) for hand in self.hands.values()} == {self.rules.hand_size}
        assert self.stock or self.rules.full_deal == "yes"
        turn_ups = {"turn_up": self.stock[-1:] or self.game["hands"][-1], "two": self.stock[-2:-1]}
        assert self.turn_up in turn_ups.get(self.rules.trumps, [None])
        opener, end = self.first_attacker(), None
        for hand in self.hands.values():
            hand[:] = map(self.after_any_swap, hand)
        defender = self.left_of(opener)
        for record in self.game["bouts"]:
            assert end is None
            bout = Bout(self, opener, defender, record["moves"])
            end = self.finish(bout, record)
            assert self.all_cards() == dealt
            opener, defender = (None, None) if end else self.next_bout(bout)
            self.is_first_bout = False
        assert self.game["result"] == self.result(end)

    def after_any_swap(self, card):
        low = f"{RANKS[-self.game['deck'] // 4]}{self.trump}"
        if self.rules.trump_swap == "no" or card != low or self.turn_up not in self.stock:
            return card
        self.stock[self.stock.index(self.turn_up)] = low
        return self.turn_up

    def next_bout(self, bout):
        held_off = not bout.unbeaten and bout.defender in self.still_in
        opener = bout.defender if held_off else self.left_of(bout.defender)
        return opener, self.left_of(opener)

    def passed_to(self, bout):
        return self.left_of(bout.defender)

    def other_throwers(self, bout):
        return self.round_from(bout.defender)[1:]

    def result(self, end):
        shared = (len(self.out) + 1 + len(self.hands)) / 2
        return {
            "end": end,
            "winner": self.out[0] if self.out else None,
            "fool": self.still_in[0] if end == "fool" else None,
            "places": [self.out.index(s) + 1 if s in self.out else shared for s in self.hands],
            "losers": self.still_in if end == "fool" else [],
        }

    def all_cards(self):
        held = [card for hand in self.hands.values() for card in hand]
        return sorted(held + self.stock + self.discards)

    def left_of(self, seat):
        return min([other for other in self.still_in if other > seat] or self.still_in)

    def round_from(self, seat):
        return sorted(self.still_in, key=lambda other: (other < seat, other))

    def first_attacker(self):
        if self.rules.first_lead == "right_of_dealer":
            return len(self.hands) - 1
        dealt = [(rank(c), c[-1], s) for s, hand in self.hands.items() for c in hand]
        trumps = [card for card in dealt if self.trump in (card[1], None)]
        return min(trumps)[2] if trumps and self.rules.first_lead == "lowest_trump" else 1

    def limit_for(self, defender):
        is_opening = {"first_bout": self.is_first_bout, "until_discard": not self.discards}
        opening = 5 if is_opening.get(self.rules.opening_limit) else 52
        return min(self.rules.attack_limit, opening, len(self.hands[defender]))

    def finish(self, bout, record):
        rules, hands, defender, stock_before = (
            self.rules,
            self.hands,
            bout.defender,
            len(self.stock),
        )
        takes_all = bout.unbeaten and rules.defence == "all"
        beaten, covers = ([], []) if takes_all else (bout.beaten, bout.covers)
        hands[defender] += [card for card in bout.table if card not in beaten + covers]
        self.discards += beaten + covers
        others = [seat for seat in self.round_from(bout.opener) if seat != defender]
        draws = {seat: [] for seat in hands}
        for seat in (
            [*others, defender] if rules.refill == "attacker_first" else [defender, *others]
        ):
            while self.stock and len(hands[seat]) < rules.hand_size:
                draws[seat].append(self.after_any_swap(self.stock.pop(0)))
                hands[seat].append(draws[seat][-1])
        if rules.trumps == "two" and not self.stock:
            self.trump = self.game["stock"][-1][-1]
        if rules.showing != "once_a_game":
            self.shown = []
        self.idle = 0 if beaten or len(self.stock) < stock_before else self.idle + 1
        leaving = [seat for seat in [*others, defender] if not hands[seat]]
        assert (record["attacker"], record["defender"]) == (bout.opener, defender)
        assert (set(record["beaten"]), set(record["cover"])) == (set(beaten), set(covers))
        assert list(map(set, record["draws"])) == list(map(set, draws.values()))
        assert (record["lead"], record["out"]) == (record["moves"][0]["cards"], leaving)
        return self.go_out(leaving, defender)

    def go_out(self, leaving, defender):
        rules = self.rules
        if len(leaving) == len(self.still_in):
            if rules.last_bout == "draw":
                return "draw"
            leaving = leaving[:-1]
        self.out += leaving
        self.still_in = [seat for seat in self.still_in if seat not in leaving]
        if len(self.still_in) == 1:
            return "fool"
        can_stall = len(self.still_in) > 2 or rules.passing != "none"
        return "stall" if self.idle >= rules.stall_limit and can_stall else None


class TeamReferee(Referee):
    def side(self, seat):
        return [other for other in self.hands if other % 2 == seat % 2]

    def partners_from(self, seat):
        """Those of its side who are still in, going to its left and ending with itself."""
        own = [other for other in self.side(seat) if other in self.still_in]
        return sorted(own, key=lambda other: (other <= seat, other))

    def next_bout(self, bout):
        attackers_next, defenders_next = (
            self.partners_from(seat)[0] for seat in (bout.attacker, bout.defender)
        )
        if bout.unbeaten:
            return attackers_next, defenders_next
        return bout.defender if bout.defender in self.still_in else defenders_next, attackers_next

    def passed_to(self, bout):
        return self.partners_from(bout.attacker)[0]

    def other_throwers(self, bout):
        return self.partners_from(bout.attacker)

    def go_out(self, leaving, defender):
        self.still_in, self.losers = [s for s in self.still_in if s not in leaving], []
        if not self.still_in and self.rules.last_bout == "draw":
            return "draw"
        if len({seat % 2 for seat in self.still_in}) < 2:
            self.losers = self.side([*self.still_in, defender][0])
            return "fool"
        is_circling = self.rules.passing != "none" and self.idle >= self.rules.stall_limit
        return "stall" if is_circling else None

    def result(self, end):
        seats, half = list(self.hands), len(self.hands) // 2

        def place(seat):
            shared = seats[half:] if seat in self.losers else seats[:half] if self.losers else seats
            return sum(shared) / len(shared)

        places = [*map(place, seats)]
        return {"end": end, "winner": None, "fool": None, "places": places, "losers": self.losers}


def judge(game, rules):
    (TeamReferee if rules.teams == "yes" else Referee)(game, rules).judge()


class Bout:
    """Goes through a bout as the rules tell it, and requires the moves to be just those asked."""

    def __init__(self, referee, opener, defender, moves):
        self.referee, self.rules, self.moves = referee, referee.rules, list(moves)
        self.hands, self.trump = referee.hands, referee.trump
        self.opener = self.attacker = opener
        self.defender = defender
        self.limit = referee.limit_for(self.defender)
        self.unbeaten, self.beaten, self.covers = [], [], []
        self.lead()
        while self.pass_on():
            pass
        while self.defend() and any(self.throw_in(seat) for seat in self.throwers()):
            pass
        if self.unbeaten and self.rules.after_take == "throw_in":
            for seat in self.throwers():
                self.throw_in(seat, is_taking=True)
        assert not self.moves

    @property
    def table(self):
        return self.unbeaten + self.beaten + self.covers

    def answer(self, seat, decision):
        move = self.moves.pop(0)
        assert (move["seat"], move["decision"]) == (seat, decision)
        return move["cards"], self.referee.game["lineup"][seat - 1]

    def lay(self, seat, cards):
        assert set(cards) <= set(self.hands[seat])
        self.hands[seat] = [card for card in self.hands[seat] if card not in cards]
        return cards

    def lead(self):
        def is_legal(cards):
            return shape(cards) in self.rules.leads and len(cards) <= self.limit

        (cards, name), hand = self.answer(self.opener, "lead"), self.hands[self.opener]
        assert is_legal(cards)
        if name == "lowest":
            assert cards == by_cost(hand, self.trump)[:1]
        if name == "pairs":
            assert set(cards) == set(pairs_lead(hand, self.trump, self.referee.stock, is_legal))
        self.unbeaten += self.lay(self.opener, cards)

    def add(self, seat, decision, room, is_taking=False):
        ranks = set(map(rank, self.table))
        playable = [card for card in by_cost(self.hands[seat], self.trump) if rank(card) in ranks]
        if room <= 0 or not playable:
            return []
        cards, name = self.answer(seat, decision)
        assert set(cards) <= set(playable)
        assert len(cards) <= room
        if name == "lowest":
            assert set(cards) == set(playable[: room if is_taking else 1])
        if name == "pairs":
            spare = [card for card in playable if card[-1] != self.trump or not self.referee.stock]
            assert set(cards) == set(spare[:room])
        self.unbeaten += self.lay(seat, cards)
        return cards

    def show(self, room):
        trump = f"{self.unbeaten[0][:-1]}{self.trump}"
        is_fresh = trump in self.hands[self.defender] and trump not in self.referee.shown
        if self.rules.showing == "no" or not is_fresh or room < 0:
            return False
        shows = set(self.moves[0]["cards"]) == {*self.unbeaten, trump}
        assert shows or self.referee.game["lineup"][self.defender - 1] not in ("lowest", "pairs")
        if shows or not room:
            cards, _ = self.answer(self.defender, "pass_on")
            assert shows or not cards
        self.referee.shown += [trump] * shows
        return shows

    def pass_on(self):
        is_allowed = {"always": True, "after_first_bout": not self.referee.is_first_bout}
        if not is_allowed.get(self.rules.passing) or len(shape(self.unbeaten)) > 1:
            return False
        following = self.referee.passed_to(self)
        limit = self.referee.limit_for(following)
        room = limit - len(self.unbeaten)
        if not (self.show(room) or self.add(self.defender, "pass_on", room)):
            return False
        self.attacker, self.defender, self.limit = self.defender, following, limit
        return True

    def defend(self):
        (cards, name), partial = (
            self.answer(self.defender, "defend"),
            self.rules.defence == "partial",
        )
        beaten = [card for card in cards if card in self.unbeaten]
        covers = [card for card in cards if card not in self.unbeaten]
        assert can_pair_off(covers, beaten, self.trump, self.referee.safe)
        assert partial or len(beaten) in (0, len(self.unbeaten))
        if name in ("lowest", "pairs"):
            hand = self.hands[self.defender]
            safe = self.referee.safe
            assert set(cards) == cheapest_cover(hand, self.unbeaten, self.trump, partial, safe)
        self.unbeaten = [card for card in self.unbeaten if card not in beaten]
        self.beaten += beaten
        self.covers += self.lay(self.defender, covers)
        return not self.unbeaten

    def throwers(self):
        others = self.referee.other_throwers(self)
        allowed = {"attacker": [], "neighbours": others[:1], "all": others}
        if self.rules.throw_in == "none":
            return []
        return list(dict.fromkeys([self.attacker, *allowed[self.rules.throw_in]]))

    def throw_in(self, seat, is_taking=False):
        return self.add(seat, "throw_in", self.limit - len(self.unbeaten + self.beaten), is_taking)
