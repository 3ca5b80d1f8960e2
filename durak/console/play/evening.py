"""Deal after deal between a person and some strategies."""

from collections import Counter
from concurrent.futures import Executor
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from durak.console.play.deal import Deal
from durak.console.play.options import PlayOptions
from durak.console.play.screen import HELP, Screen
from durak.games.game import Game, game_from, setting_of
from durak.games.game_files import GAMES_FOLDER, GameFile, claim_number, path_of
from durak.games.narration import fools_of
from durak.games.records.reading import GameRecord, load_record
from durak.games.sitting import Sitting, warm_up
from durak.inputs.grid import Grid
from durak.runs.learned import warn_if_far_from_home
from reports.render.progress import progress
from reports.text.names import table_of
from simulator.batch.workers import interruptibly, local_threads, usable_cores
from simulator.errors import DurakError, InputError, named, quoted
from simulator.game.describing import YOU
from simulator.game.going_out import next_dealer
from simulator.game.view import game_behind
from simulator.players.player import Player
from simulator.shell import as_argument, as_flags, command_text
from simulator.warnings import warn
from simulator.words import joined
from strategies.registry import find_all, is_built_in

LEVELS = "--against master:slips=0.25 is easy, and --against grandmaster is the hardest."


def play(asked: PlayOptions) -> None:
    sitting, file = _resumed(asked, asked.game.source) if asked.game else (_new(asked), None)
    setting = setting_of(sitting.game)
    if len(asked.against) >= setting.players:
        raise InputError(f"{named('players')} leaves no seat for some of {named('against')}.")
    warn_if_far_from_home(sitting.opponents, [setting])
    with local_threads(usable_cores()) as workers:
        with progress(asked.quiet):
            interruptibly(lambda: warm_up(setting, sitting.opponents, workers.executor))
        _Evening(sitting, file, asked.out or GAMES_FOLDER, workers.executor).run()


def _new(asked: PlayOptions) -> Sitting:
    is_implied = asked.against[1:] and "players" not in asked.given
    players = (len(asked.against) + 1,) if is_implied else asked.players
    rules, deck, seats = Grid.of(asked, players=players).checked().only_setting("play")
    return Sitting(Game(cast(Any, rules), seats, deck, asked.seed_in_use), 1, asked.against)


def _resumed(asked: PlayOptions, source: str) -> tuple[Sitting, GameFile | None]:
    """With the file to go on saving to. One that was typed or edited is left as it is."""
    asked.refuse_all_but({"game", "against", "move_time", "out", "quiet"}, "A record")
    file, record = GameFile(Path(source).expanduser()), load_record(source)
    game = game_from(record)
    if game.is_over:
        raise InputError(f"That game is over. Try {command_text('review', as_argument(source))}")
    opponents = asked.against if "against" in asked.given else _opponents_in(record)
    return Sitting(game, record.me, opponents), file if file.holds_only(game) else None


def _opponents_in(record: GameRecord) -> list[Player]:
    """A record may come from anyone, so it never makes us run a file."""
    for name in record.against:
        if not is_built_in(name):
            raise InputError(
                f"This game was against {quoted(name)}, which is not built in. To go on, name the "
                f"opponents with {named('against')}."
            )
    return find_all(record.against or ["master"])


class _Evening:
    def __init__(
        self, sitting: Sitting, file: GameFile | None, folder: Path, threads: Executor
    ) -> None:
        self._sitting, self._file, self._folder, self._threads = sitting, file, folder, threads
        self._setting, self._screen = setting_of(sitting.game), Screen()
        self._fools = Counter[str]()
        self._is_saved = False

    def run(self) -> None:
        with suppress(EOFError, KeyboardInterrupt):
            self._screen.say(f"{table_of(self._setting)}. Seed: {self._sitting.game.seed}")
            self._screen.say("\n".join(f"- {each}" for each in self._setting.rules.sentences()))
            self._screen.say(f"\n{HELP}\n{LEVELS}")
            while True:
                Deal(self._sitting, self._screen, self._threads, self._save).play()
                if not self._goes_on():
                    break
        with suppress(EOFError):
            self._say_goodbye()

    def _save(self) -> None:
        try:
            if self._file and self._file.has_changed:
                warn(f"{self._file.path} was changed elsewhere, so this game goes to a new file.")
                self._file = None
            self._file = self._file or GameFile(path_of(self._folder, claim_number(self._folder)))
            self._file.save(self._sitting.game)
            self._is_saved = True
        except DurakError as error:
            self._is_saved = False
            warn(f"The game is not saved. {error}")

    def _goes_on(self) -> bool:
        last, (rules, deck, players) = self._sitting, self._setting
        end, me = game_behind(last.game.view), last.me
        if fools := fools_of(end, last.names):
            self._fools.update(fools)
            rules = rules.led_by(rules.later_lead)
            me = (me - next_dealer(end) - 1) % players + 1  # The last seat deals.
        if self._is_saved and self._file:
            self._screen.say(f"The game is saved in {self._file.path}")
        game = Game(cast(Any, rules), players, deck, last.game.seed, last.game.deal + 1)
        self._sitting, self._file, self._is_saved = Sitting(game, me, last.opponents), None, False
        dealer = self._sitting.names[-1]
        self._screen.say(f"\nThe next deal is {'yours' if dealer == YOU else f'by {dealer}'}.")
        return not self._screen.ask("Play it? [Y/n]").lower().startswith(("n", "н"))

    def _say_goodbye(self) -> None:
        if self._is_saved and self._file and not self._sitting.game.is_over:
            opponents = [each.spec for each in self._sitting.opponents]
            against = [] if all(map(is_built_in, opponents)) else as_flags("--against", opponents)
            command = command_text("play", "--game", as_argument(self._file.path), *against)
            self._screen.say("\nThe game is saved. To go on with it:")
            self._screen.say(command)
        scores = [f"{name} {times}" for name, times in self._fools.most_common()]
        self._screen.say(f"\nTimes the fool: {joined(scores)}." if scores else "\nGoodbye.")
