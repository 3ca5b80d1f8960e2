"""Having `master` price every decision: of a strategy, or of a player in a recorded game."""

from functools import partial

from durak.games.records.reading import load_record
from durak.games.records.replaying import replayed
from durak.games.reviews import RECORD_SEED, reviewed
from durak.inputs.grid import Grid
from durak.inputs.options import ReviewOptions
from durak.inputs.parsing import GameRecord
from durak.questions.public import question
from durak.questions.review import own_game
from durak.questions.review.answer import FILES, answer
from durak.questions.review.playing import Review
from durak.runs.execute import thread_count
from durak.runs.folder import folder_for_files
from durak.runs.learned import warn_if_far_from_home
from durak.runs.plain_python import as_asked
from durak.runs.result import Result
from reports.render.progress import progress
from simulator.batch.workers import interruptibly, local_threads
from strategies.registry import find


@question(ReviewOptions)
def review(asked: ReviewOptions) -> Result:
    """Find which of a `strategy`'s habits would gain most if they were mended.

    Given a game record in its place, as a file or as text, find the worst moves of that game.
    """
    if isinstance(asked.strategy, GameRecord):
        return _review_game(asked, asked.strategy)
    setting = Grid.of(asked).checked().only_setting("review")
    player, opponent = as_asked((asked.strategy, asked.against), asked)
    warn_if_far_from_home([find("master")], [setting])
    folder = folder_for_files(asked.out, "review", FILES)
    games = Review(setting, player, opponent, asked.seed_in_use)
    deals = -(-asked.games // setting.sides)
    with (
        progress(asked.quiet, asked.no_compile) as shown,
        local_threads(thread_count(asked)) as workers,
    ):
        interruptibly(partial(games.games_of, range(1, 1)))
        tick = partial(shown.update, total=deals * setting.sides, label="Reviewing")
        games.play(deals, workers.executor, tick)
        found = interruptibly(partial(answer, games, workers.executor))
    return Result(found, folder)


def _review_game(asked: ReviewOptions, given: GameRecord) -> Result:
    asked.refuse_all_but({"strategy", "out", "seed", "threads", "format", "quiet"}, "A record")
    replay = replayed(load_record(given.source))
    seed = RECORD_SEED if asked.seed is None else asked.seed
    with progress(asked.quiet), local_threads(thread_count(asked)) as workers:
        found = interruptibly(
            partial(reviewed, replay.course, replay.record.me, seed, workers.executor)
        )
    folder = folder_for_files(asked.out, "review", own_game.FILES)
    return Result(own_game.answer(replay, found, seed), folder)
