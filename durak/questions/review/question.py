"""Having `master` price every decision: of a strategy, or of a player in a recorded game."""

from functools import partial

from durak.games.records.reading import load_record
from durak.games.records.replaying import replayed
from durak.games.reviews import RECORD_SEED, reviewed
from durak.inputs.grid import Grid
from durak.inputs.parsing import RecordSource
from durak.questions.public import question
from durak.questions.review import own_game
from durak.questions.review.options import ReviewOptions
from durak.questions.review.study import Review
from durak.runs.execute import execute, thread_count
from durak.runs.result import Result
from durak.runs.resuming import take_stored_options
from durak.storage.folder import folder_for_files
from reports.render.progress import progress
from simulator.batch.workers import interruptibly, local_threads
from strategies.registry import find


@question(ReviewOptions)
def review(asked: ReviewOptions) -> Result:
    """Find which of a `strategy`'s habits would gain most if they were mended.

    Given a game record in its place, as a file or as text, find the worst moves of that game.
    """
    if isinstance(asked.strategy, RecordSource):
        return _review_game(asked, asked.strategy)
    take_stored_options(asked, Review)
    grid = Grid.of(asked).checked()
    grid.only_setting("review")
    players, weights = (asked.strategy, asked.against), find("master").hash_at(grid.settings)
    return execute(Review(grid=grid, players=players, games=asked.games, priced_by=weights), asked)


def _review_game(asked: ReviewOptions, given: RecordSource) -> Result:
    asked.refuse_all_but({"strategy", "out", "seed", "threads", "format", "quiet"}, "A record")
    replay = replayed(load_record(given.source))
    seed = RECORD_SEED if asked.seed is None else asked.seed
    with progress(asked.quiet), local_threads(thread_count(asked)) as workers:
        found = interruptibly(
            partial(reviewed, replay.course, replay.record.me, seed, workers.executor)
        )
    folder = folder_for_files(asked.out, "review", own_game.FILES)
    return Result(own_game.answer(replay, found, seed), folder)
