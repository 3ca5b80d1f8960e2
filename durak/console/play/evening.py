"""Deal after deal between a person and some strategies."""

import re
from collections import Counter
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial
from itertools import count as counting
from itertools import cycle, islice
from string import ascii_uppercase
from typing import Any, cast

from durak.console.play.screen import HELP, Screen, with_names_for_numbers
from durak.games.game import Game
from durak.games.mistakes import Decision, mistakes_in
from durak.games.typed_moves import is_defence_before_its_turn, read_move
from durak.inputs.grid import Grid
from durak.inputs.options import PlayOptions
from durak.questions.advise.verdict import advice_in_words
from durak.runs.learned import warn_if_far_from_home
from reports.render.progress import progress
from reports.text.games import move_words
from reports.text.names import table_of
from simulator.batch.workers import interruptibly, local_threads, usable_cores
from simulator.errors import InputError, named
from simulator.game.cards import NOTHING, Cards, count
from simulator.game.going_out import next_dealer
from simulator.game.notation import card_codes, card_names
from simulator.game.setting import Setting
from simulator.game.view import View, game_behind
from simulator.players.player import Player
from simulator.words import counted, joined
from strategies.search.judge import hint

YOU = "You"
MISTAKES_TOLD = 3
LEVELS = "--against master:slips=0.25 is easy, and --against grandmaster is the hardest."

Seat = tuple[str, Player | None]  # A name, and who plays; nobody for the person.


def play(asked: PlayOptions) -> None:
    players = asked.players if "players" in asked.given else (len(asked.against) + 1,)
    setting = Grid.of(asked, players=players).checked().only_setting("play")
    if len(asked.against) >= setting.players:
        raise InputError(f"{named('players')} leaves no seat for some of {named('against')}.")
    warn_if_far_from_home(asked.against, [setting])
    opponents = list(islice(cycle(asked.against), setting.players - 1))
    with local_threads(usable_cores()) as workers:
        evening = _Evening(setting, opponents, asked.seed_in_use, workers.executor)
        with progress(asked.quiet):
            interruptibly(evening.warm_up)
        evening.run()


class _Evening:
    def __init__(
        self, setting: Setting, opponents: list[Player], seed: int, threads: Executor
    ) -> None:
        names = _names_of(opponents)
        self._seats: list[Seat] = [(YOU, None), *zip(names, opponents, strict=True)]
        self._setting, self._seed, self._threads = setting, seed, threads
        self._screen, self._fools = Screen(), Counter[str]()
        self._had_a_fool = False  # In the last game.
        self._typed_ahead = ""  # A defence that was typed at the offer to pass on.

    def warm_up(self) -> None:
        """Compile before the first move, rather than during the game."""
        game = self._game(1)
        for _, player in self._seats[1:]:
            game.suggest(cast(Any, player))
        game.play(game.legal_moves()[0])
        for stock in ("", "9d 10d Js"):  # Tiny games, for the two kinds of analysis.
            tiny = Game("simple:hand_size=1", hands=["6c", "8c"], stock=stock, trump="s")
            hint(game_behind(tiny.view), self._seed, self._threads)

    def run(self) -> None:
        with suppress(EOFError, KeyboardInterrupt):
            self._screen.say(f"{table_of(self._setting)}. Seed: {self._seed}\n{HELP}\n{LEVELS}")
            for deal in counting(1):
                self._play_deal(deal)
                dealer = self._seats[-1][0]
                self._screen.say(
                    f"\nThe next deal is {'yours' if dealer == YOU else f'by {dealer}'}."
                )
                if self._screen.ask("Play it? [Y/n]").lower().startswith(("n", "н")):
                    break
        score = (
            joined(f"{name} {times}" for name, times in self._fools.most_common())
            if self._fools
            else ""
        )
        with suppress(EOFError):
            self._screen.say(f"\nTimes the fool: {score}." if score else "\nGoodbye.")

    @property
    def _names(self) -> list[str]:
        return [name for name, _ in self._seats]

    def _game(self, deal: int) -> Game:
        rules, deck, players = self._setting
        rules = rules.led_by(rules.later_lead) if self._had_a_fool else rules
        return Game(cast(Any, rules), players, deck, self._seed, deal)

    def _play_deal(self, deal: int) -> None:
        game, decisions = self._game(deal), list[Decision]()
        self._screen.say(f"\nDeal {deal}. The turn-up is {card_names(game.view.turn_up)}.")
        if self._setting.rules.has_teams:
            own = self._names[self._names.index(YOU) % 2 :: 2]
            self._screen.say(f"You play with {joined(name for name in own if name != YOU)}.")
        while not game.is_over:
            view, hands = game.view, game.hands
            name, player = self._seats[view.seat - 1]
            if player:
                game.play(move := game.suggest(cast(Any, player)))
            else:
                move = self._your_turn(game)
                decisions.append((view, move))
            # Whether another player could have added a card is not for this one to know.
            if move or view.decision == "defend":
                words = move_words(view.decision, {*card_codes(move)}, {*card_codes(view.lead)})
                self._screen.say(_sentence(name, words))
            self._tell_of_the_refill(view, hands, game)
        self._tell_of_the_end(game)
        self._review(decisions)

    def _your_turn(self, game: Game) -> Cards:
        view = game.view
        if defence := self._typed_ahead:
            self._typed_ahead = ""
            return self._played(game, defence)
        self._screen.show_position(view, self._names)
        while True:
            typed = self._screen.ask(_prompt(view))
            if typed.lower() in ("help", "?") or (
                not typed and view.decision in ("lead", "defend")
            ):
                self._screen.say(HELP)
            elif typed.lower() == "hint":
                self._hint(view)
            else:
                try:
                    return self._played(game, with_names_for_numbers(view, typed))
                except InputError as error:
                    self._screen.say(str(error))

    def _played(self, game: Game, typed: str) -> Cards:
        if is_defence_before_its_turn(game.view, typed):
            game.copy().play(typed)  # An illegal defence is refused while passing is still open.
            move, self._typed_ahead = NOTHING, typed
        else:
            move = read_move(game.view, typed)
        game.play(move)
        return move

    def _hint(self, view: View) -> None:
        with progress(quiet=False):
            ranked = interruptibly(partial(hint, game_behind(view), self._seed, self._threads))
        self._screen.say(advice_in_words(view, ranked))

    def _tell_of_the_refill(self, before: View, hands: list[Cards], game: Game) -> None:
        after = game.view
        if game_behind(after).bouts == game_behind(before).bouts:
            return
        was_in_play = sum(hands) | before.lead | before.beaten | before.covers
        for seat, (name, hand) in enumerate(zip(self._names, game.hands, strict=True), 1):
            if drawn := hand & ~was_in_play:
                what = card_names(drawn) if name == YOU else counted(count(drawn), "card")
                self._screen.say(_sentence(name, f"draws {what}"))
            if before.is_in(seat) and not after.is_in(seat):
                self._screen.say("You are out." if name == YOU else f"{name} is out.")

    def _tell_of_the_end(self, game: Game) -> None:
        fools = [
            name for name, loss in zip(self._names, game.losses or (), strict=True) if loss == 1
        ]
        self._fools.update(fools)
        self._had_a_fool = bool(fools)
        if not fools:
            self._screen.say("\nNobody is the fool.")
            return
        verb = "are the fools" if fools[1:] else "are the fool" if YOU in fools else "is the fool"
        self._screen.say(f"\n{joined(fools)} {verb}.")
        dealer = next_dealer(game_behind(game.view))
        self._seats = self._seats[dealer:] + self._seats[:dealer]  # The last seat deals.

    def _review(self, decisions: list[Decision]) -> None:
        with progress(quiet=False):
            found = interruptibly(lambda: list(mistakes_in(decisions, self._seed, self._threads)))
        worst = sorted(found, key=lambda each: -each.cost.value)[:MISTAKES_TOLD]
        self._screen.say("Your worst moves:" if worst else "You made no clear mistake.")
        for each in worst:
            self._screen.say(f"- {each.in_words(self._names)}")


def _names_of(opponents: list[Player]) -> list[str]:
    """Without their parameters, and with a letter each where that leaves two alike."""
    names = [each.alias or each.with_values({}).label for each in opponents]
    return [
        f"{name} {ascii_uppercase[names[:place].count(name)]}"
        if [YOU, *names].count(name) > 1
        else name
        for place, name in enumerate(names)
    ]


def _prompt(view: View) -> str:
    return {
        "lead": "Your lead:",
        "defend": "Beat it, or take:",
        "throw_in": f"Throw in up to {view.room}, or Enter:",
        "pass_on": "Pass it on, or Enter to defend:",
    }[view.decision]


def _sentence(name: str, words: str) -> str:
    """The words are about a third person."""
    if name == YOU:
        words = re.sub(r"\b(lead|throw|beat|take|draw)s\b|\b(pass)es\b", r"\1\2", words)
    return f"{name} {words}."
