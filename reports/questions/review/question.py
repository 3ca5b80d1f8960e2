"""Having `master` price every decision of a strategy."""

from functools import partial

from reports.inputs.asking import question
from reports.inputs.grid import Grid
from reports.inputs.options import ReviewOptions
from reports.questions.review.answer import FILES, answer
from reports.questions.review.playing import Review
from reports.render.progress import progress
from reports.runs.execute import thread_count
from reports.runs.folder import folder_for_files
from reports.runs.learned import warn_if_far_from_home
from reports.runs.plain_python import as_asked
from reports.runs.result import Result
from simulator.batch.workers import interruptibly, local_threads
from strategies.registry import find


@question(ReviewOptions)
def review(asked: ReviewOptions) -> Result:
    """Find where a `strategy` loses its games, and its worst moves."""
    setting = Grid(asked.variant, asked.deck, asked.players).checked().only_setting("review")
    player, opponent = as_asked((asked.strategy, asked.against), asked)
    warn_if_far_from_home([find("master")], [setting])
    folder = folder_for_files(asked.out, "review", FILES)
    reviewed = Review(setting, player, opponent, asked.seed_in_use)
    deals = -(-asked.games // setting.players)
    with (
        progress(asked.quiet, asked.no_compile) as shown,
        local_threads(thread_count(asked)) as workers,
    ):
        interruptibly(partial(reviewed.games_of, range(1, 1)))
        tick = partial(shown.update, total=deals * setting.players, label="Reviewing")
        reviewed.play(deals, workers.executor, tick)
        found = answer(reviewed, interruptibly(partial(reviewed.worst_moves, workers.executor)))
    if folder:
        found.notes.extend(folder.save(found, holds_run=False))
    return Result(found)
