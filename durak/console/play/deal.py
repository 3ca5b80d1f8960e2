"""One game in the terminal, from the deal to the review."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

from durak.console.play.screen import HELP, Screen, with_names_for_numbers
from durak.games.game import course_of
from durak.games.grammar import is_defence_before_its_turn, read_move
from durak.games.narration import end_told, move_told, refill_told, swap_told
from durak.games.reviews import RECORD_SEED, mistakes_of
from durak.games.sitting import Sitting
from durak.questions.advise.verdict import advice_in_words
from reports.render.progress import progress
from simulator.batch.workers import interruptibly
from simulator.errors import InputError
from simulator.game.cards import NOTHING
from simulator.game.describing import YOU
from simulator.game.moves import show_trump
from simulator.game.notation import card_names
from simulator.game.view import View, game_behind
from simulator.players.course import Step
from simulator.words import joined
from strategies.judge.rulings import hint

MISTAKES_TOLD = 3


@dataclass
class Deal:
    sitting: Sitting
    screen: Screen
    threads: Executor
    save: Callable[[], None]

    def play(self) -> None:
        game, names, me = self.sitting.game, self.sitting.names, self.sitting.me
        view, course = game.view, course_of(game)
        first = int(course.start.first_turn_up)
        turn_up = [f"The turn-up is {card_names(first)}."] if first else []
        told = [f"\nDeal {game.deal}.", *turn_up, *swap_told(course.first_swap, names)]
        self.screen.say(" ".join(told))
        if view.teams:
            partners = (name for name in names[(me - 1) % 2 :: 2] if name != YOU)
            self.screen.say(f"You play with {joined(partners)}.")
        self._tell_the_bout()
        self.save()
        while not game.is_over:
            if self.sitting.is_my_turn:
                self._my_turn()
            else:
                self._tell(self.sitting.play_opponent())
            self.save()
        self.screen.say(f"\n{end_told(game_behind(game.view), names)}")
        self._review()

    def _my_turn(self) -> None:
        view = self.sitting.game.view
        self.screen.show_position(view, self.sitting.names)
        while True:
            typed = self.screen.ask(_prompt(view))
            word = typed.lower()
            try:
                if word in ("help", "?") or (not typed and view.decision in ("lead", "defend")):
                    self.screen.say(HELP)
                elif word == "hint":
                    self._hint(view)
                elif word == "undo":
                    return self._undo()
                else:
                    return self._play(with_names_for_numbers(view, typed))
            except InputError as error:
                self.screen.say(str(error))

    def _play(self, typed: str) -> None:
        game = self.sitting.game
        if is_defence_before_its_turn(game.view, typed):
            game.copy().play(typed)  # An illegal defence is refused while passing is still open.
            game.play(NOTHING)
        self._tell(self.sitting.play(read_move(game.view, typed)))

    def _undo(self) -> None:
        self.sitting.undo()
        self.screen.say("Your last move is taken back.")
        self._tell_the_bout()

    def _hint(self, view: View) -> None:
        judging = partial(hint, game_behind(view), RECORD_SEED, self.threads)
        with progress(quiet=False):
            ranked = interruptibly(judging)
        self.screen.say(advice_in_words(view, ranked))

    def _tell(self, step: Step) -> None:
        if not step.is_decline:
            self.screen.say(move_told(step, self.sitting.names))
        for sentence in refill_told(step, self.sitting.names, self.sitting.me):
            self.screen.say(sentence)
        if step.ends_bout and not self.sitting.game.is_over:
            self._tell_the_bout()

    def _tell_the_bout(self) -> None:
        self.screen.say(f"\nBout {game_behind(self.sitting.game.view).bouts + 1}")

    def _review(self) -> None:
        game, names = self.sitting.game, self.sitting.names
        judging = partial(mistakes_of, course_of(game), self.sitting.me, RECORD_SEED, self.threads)
        with progress(quiet=False):
            worst = interruptibly(judging)[:MISTAKES_TOLD]
        self.screen.say("Your worst moves:" if worst else "You made no clear mistake.")
        for each in worst:
            self.screen.say(f"- {each.in_words(names)}")


def _prompt(view: View) -> str:
    return {
        "lead": "Your lead:",
        "defend": "Beat it, or take:",
        "throw_in": f"Throw in up to {view.room}, or Enter:",
        "pass_on": f"Pass it on, {'show, ' * bool(show_trump(view))}or Enter to defend:",
    }[view.decision]
