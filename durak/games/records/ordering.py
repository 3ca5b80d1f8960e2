"""The engine's moves for a bout that people played in an order of their own.

A search tries the written order first, and then any other that leaves every card in the same place.
"""

from collections.abc import Iterator
from itertools import combinations, groupby

from durak.games.grammar import Verb
from durak.games.records.lines import Line
from durak.games.records.written_bout import WrittenBout
from simulator.errors import InputError
from simulator.game.cards import NOTHING, Cards, count, each
from simulator.game.moves import TAKE
from simulator.game.state import DEFEND, PASS_ON, GameState
from simulator.limits import FULL_DECK_SIZE
from simulator.players.course import after

_MOST_TRIES = 20_000
_RULING = (
    "by our ruling, the defender answers all the unbeaten cards at once, and only then may more be "
    "thrown in. Covers that he takes back were never on the table, and he cannot pass on after a "
    "throw-in. In that order, the cards of this bout cannot end where they did"
)


def _marked(line: Line) -> Line:
    """A shown trump may be laid later, so its showing gets a bit of its own, above the cards."""
    return line._replace(cards=line.cards << FULL_DECK_SIZE * (line.verb == Verb.SHOWS))


def as_a_move(cards: Cards, game: GameState) -> Cards:
    """From one of `Ordering.moves`, at the position in which it is made."""
    shown = cards >> FULL_DECK_SIZE
    return shown | int(game.lead) if shown else cards


class Ordering:
    def __init__(self, start: GameState, table: WrittenBout) -> None:
        self._start, self._table = start, table
        self._written = list(map(_marked, table.lines))
        self._attacks = self._lines(Verb.LEADS, Verb.THROWS)
        self._passes = self._lines(Verb.PASSES, Verb.SHOWS)
        self._covers = [card for line in self._lines(Verb.BEATS) for card in each(line.cards)]
        self._is_taken, self._is_partial = bool(table.game.is_taking), table.rules.defence != "all"
        # A defender who takes gets his covers back, so it is all the same whether he played them.
        self._optional = sum(self._covers) if self._is_taken and not self._is_partial else NOTHING
        self._closest = table.cards  # The fewest cards that any order has left unplayed.
        self._seen: set[tuple[int, ...]] = set()
        self._tries = 0

    def moves(self) -> list[Cards] | None:
        """They stop at the last card or the take, so the bout may still wait for declines."""
        showings = sum(line.cards for line in self._lines(Verb.SHOWS))
        return self._search(self._start, self._table.cards | showings, has_taken=False)

    def refusal(self) -> InputError:
        lines = self._written
        stuck = next((line for line in lines if line.cards & self._closest), lines[-1])
        return stuck.source.error(_RULING)

    def is_as_written(self, moves: list[Cards]) -> bool:
        """A defence that is written a card to a line is one move."""
        turns = groupby(self._written, lambda line: (line.seat, line.verb))
        written = (sum(line.cards for line in lines) for _, lines in turns)
        covers = sum(self._covers)
        played = (move & covers or move for move in moves)
        return list(filter(None, written)) == list(filter(None, played))

    def _lines(self, *verbs: Verb) -> list[Line]:
        return [line for line in self._written if line.verb in verbs]

    def _search(self, game: GameState, unplayed: Cards, has_taken: bool) -> list[Cards] | None:
        needed = unplayed & ~self._optional
        if not needed and has_taken == self._is_taken:
            return []
        self._closest = min(self._closest, needed, key=count)
        key = (unplayed, has_taken, *map(int, (game.lead, game.phase, game.turn, game.to_ask)))
        if game.bouts != self._start.bouts or key in self._seen:
            return None
        self._seen.add(key)
        for move in self._candidates(game, unplayed):
            self._tries += 1
            if self._tries > _MOST_TRIES:
                break
            if (following := after(game, as_a_move(move, game))) is not None:
                takes = bool(game.phase == DEFEND and game.lead & ~move)
                rest = self._search(following, unplayed & ~move, has_taken or takes)
                if rest is not None:
                    return [move, *rest]
        return None

    def _candidates(self, game: GameState, unplayed: Cards) -> Iterator[Cards]:
        if game.phase == DEFEND:
            yield from self._defences(int(game.lead), unplayed)
            return
        lines = self._passes if game.phase == PASS_ON else self._attacks
        waiting = [line for line in lines if line.cards & unplayed]
        is_next = waiting and waiting[0].seat == game.turn
        if not game.is_taking:  # After a take each player is asked only once.
            yield waiting[0].cards & unplayed if is_next else NOTHING
        if game.phase != PASS_ON:
            waiting_cards = [
                *each(sum(line.cards for line in waiting if line.seat == game.turn) & unplayed)
            ]
            for size in range(len(waiting_cards), -1, -1):
                yield from map(sum, combinations(waiting_cards, size))

    def _defences(self, lead: Cards, unplayed: Cards) -> Iterator[Cards]:
        covers = [card for card in self._covers if card & unplayed]
        beaten = lead & int(self._table.game.beaten) if self._is_partial else lead
        if beaten == lead or self._is_taken:
            yield from (beaten | sum(some) for some in combinations(covers, count(beaten)))
        if self._is_taken:
            yield TAKE
