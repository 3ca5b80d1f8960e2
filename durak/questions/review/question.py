"""Having `master` price every decision of a strategy."""

from functools import partial

from durak.inputs.grid import Grid
from durak.inputs.options import ReviewOptions
from durak.questions.public import question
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
    """Find which of a `strategy`'s habits would gain most if they were mended."""
    setting = Grid.of(asked).checked().only_setting("review")
    player, opponent = as_asked((asked.strategy, asked.against), asked)
    warn_if_far_from_home([find("master")], [setting])
    folder = folder_for_files(asked.out, "review", FILES)
    reviewed = Review(setting, player, opponent, asked.seed_in_use)
    deals = -(-asked.games // setting.sides)
    with (
        progress(asked.quiet, asked.no_compile) as shown,
        local_threads(thread_count(asked)) as workers,
    ):
        interruptibly(partial(reviewed.games_of, range(1, 1)))
        tick = partial(shown.update, total=deals * setting.sides, label="Reviewing")
        reviewed.play(deals, workers.executor, tick)
        found = interruptibly(partial(answer, reviewed, workers.executor))
    return Result(found, folder)
