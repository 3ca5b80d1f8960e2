"""Splitting experiments into tasks, and merging their results in the order of the deals.

Only the complete prefix of an experiment's deals is ever looked at, so nothing that a user sees
depends on the sizes of the tasks, or on the order in which they finish.
"""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field, replace

from simulator.batch.experiment import Experiment, Played, play
from simulator.batch.specialising import can_specialise, shared_constants, was_specialised
from simulator.batch.tally import Tally
from simulator.batch.workers import Workers
from simulator.native.records import Array

MAX_TASK_DEALS = 2**26  # Keeps a task's sums of squares far inside int64.
FIRST_LOOK = 100
TASK_GROWTH = 16
SHORTEST_TASK_SECONDS = 0.05
TICK_SECONDS = 0.2
DEALS_FOR_A_PROCESS = 32  # The least in a task that starts a process for each arm.
GAMES_KEPT = 300  # Of players who may not repeat them.

# Games of 36 cards that repay compiling a kernel for their strategies, or loading one.
REPAYS_COMPILING, REPAYS_LOADING = 10_000_000, 200_000


def next_look(deals: int) -> int:
    """The first count above `deals` at which a stopping rule is consulted.

    The schedule is fixed, so a run stops at the same deal however it was split or capped.
    """
    look = FIRST_LOOK
    while look <= deals:
        look += look // 4
    return look


@dataclass
class Job:
    """An experiment, and how far it has got."""

    experiment: Experiment
    most_deals: int
    # A stopping rule: how many times wider than wanted the intervals still are.
    shortfall: Callable[[Tally], float] | None = None
    take_games: Callable[[Array, Array], None] | None = None  # Gets `Played.games`, in order.
    take_moves: Callable[[Array], None] | None = None  # Gets the logged moves, in order.
    tally: Tally = field(default_factory=Tally)
    first_games: dict[int, object] = field(default_factory=dict)  # `Played.summaries`, by deal.
    expected_deals: int = field(init=False)

    def __post_init__(self) -> None:
        self.expected_deals = self.most_deals

    @property
    def done(self) -> bool:
        return self.tally.deals >= self.expected_deals

    @property
    def games(self) -> int:
        return self.tally.deals * self.experiment.games_a_deal

    @property
    def expected_games(self) -> int:
        return self.expected_deals * self.experiment.games_a_deal

    @property
    def is_at_a_look(self) -> bool:
        return bool(self.shortfall) and self.tally.deals == next_look(self.tally.deals - 1)

    def limit_after(self, deals: int) -> int:
        """The deal that a task starting here must not cross."""
        return min(self.most_deals, next_look(deals)) if self.shortfall else self.most_deals

    def add(self, tally: Tally) -> None:
        self.tally += tally
        deals = self.tally.deals
        if self.shortfall and self.is_at_a_look:
            shortfall = self.shortfall(self.tally)
            needed = next_look(int(deals * min(shortfall, 1e6) ** 2)) if shortfall > 1 else deals
            self.expected_deals = min(self.most_deals, needed)


def specialise(jobs: Sequence[Job]) -> None:
    """Give long jobs kernels of their own. One that may stop early counts the games behind it."""
    groups: dict[object, list[Job]] = {}
    for job in jobs:
        if not job.experiment.constants and not job.experiment.watcher:
            groups.setdefault((job.experiment.players, job.experiment.is_open), []).append(job)
    for group in groups.values():
        games = sum(
            (job.games if job.shortfall else job.expected_games - job.games)
            * job.experiment.deck
            / 36
            for job in group
        )
        if games < REPAYS_LOADING or not can_specialise(players := group[0].experiment.decisions()):
            continue
        first = group[0].experiment
        constants = shared_constants(setup for job in group for setup in job.experiment.setups)
        if games >= REPAYS_COMPILING or was_specialised(
            players, constants, first.is_open, first.is_series
        ):
            for job in group:
                job.experiment = replace(job.experiment, constants=constants)


class _Queue:
    """One job's tasks that are out, in the order of their deals."""

    def __init__(self, job: Job, workers: Workers) -> None:
        self.job, self.workers = job, workers
        self.tasks: list[Future[Played]] = []
        self.deals_sent = job.tally.deals
        self.task_deals, self.began = 1, time.monotonic()
        self.is_timed = False  # Until then, one growing task at a time finds the pace.
        self.fault: BaseException | None = None

    @property
    def has_work(self) -> bool:
        unsent = self.deals_sent < self.job.expected_deals
        return unsent and not self.fault and (self.is_timed or not self.tasks)

    def send(self) -> None:
        left = self.job.expected_deals - self.deals_sent
        # Tasks shrink towards the end, so that the workers finish together. A lone one's need not.
        fair_part = left // (2 * self.workers.slots() - 1)
        size = min(self.task_deals, max(fair_part, self.task_deals // 8, 1))
        if self.job.experiment.is_played_arm_by_arm:
            size = max(size, DEALS_FOR_A_PROCESS)
        last = min(self.deals_sent + size, self.job.limit_after(self.deals_sent))
        deals = range(self.deals_sent + 1, last + 1)
        self.tasks.append(self.workers.executor.submit(play, self.job.experiment, deals))
        self.deals_sent = last

    def collect(self) -> None:
        while self.tasks and self.tasks[0].done():
            task = self.tasks.pop(0)
            self.fault = task.exception()
            if not self.fault:
                self._merge(task.result())
            if self.fault or self.job.done:
                self.cancel()

    def cancel(self) -> None:
        while self.tasks:
            self.tasks.pop().cancel()

    def _merge(self, played: Played) -> None:
        if self.job.take_games:
            for outcomes, readings in played.games:
                self.job.take_games(outcomes, readings)
        if self.job.take_moves:
            for moves in played.moves:
                self.job.take_moves(moves)
        if len(self.job.first_games) < GAMES_KEPT:
            self.job.first_games.update(enumerate(played.summaries, self.job.tally.deals + 1))
        self.job.add(played.tally)
        if self.job.is_at_a_look:
            specialise([self.job])
        # Tasks start short and lengthen with the run, so that progress shows at once.
        age = time.monotonic() - self.began
        seconds = min(self.workers.task_seconds, max(SHORTEST_TASK_SECONDS, age / 10))
        fitting = int(played.tally.deals * seconds / max(played.seconds, 1e-6))
        ceiling = min(self.task_deals * TASK_GROWTH, MAX_TASK_DEALS)
        self.is_timed |= played.seconds * TASK_GROWTH >= SHORTEST_TASK_SECONDS
        self.task_deals = max(1, min(fitting, ceiling))


def run_jobs(jobs: Sequence[Job], workers: Workers, tick: Callable[[], None]) -> None:
    """Play until every job is done, calling `tick` after each step and several times a second.

    Of several faults, the one raised is that of the first job, at its lowest deal.
    """
    queues = [_Queue(job, workers) for job in jobs if not job.done]
    try:
        while queues:
            if queues[0].fault:
                raise queues[0].fault
            wait(_top_up(queues, workers.slots()), TICK_SECONDS, FIRST_COMPLETED)
            for queue in queues:
                queue.collect()
            queues = [queue for queue in queues if not queue.job.done]
            tick()
    finally:
        for queue in queues:
            queue.cancel()


def _top_up(queues: list[_Queue], slots: int) -> list[Future[Played]]:
    """Keep a task running and one waiting for each slot. Returns those that are unfinished."""
    unmerged = [task for queue in queues for task in queue.tasks]
    unfinished = [task for task in unmerged if not task.done()]
    # Results pile up behind a slow task, so those are bounded too.
    room = min(2 * slots - len(unfinished), 8 * slots - len(unmerged))
    for queue in queues:
        if queue.fault:
            break
        while room > 0 and queue.has_work:
            queue.send()
            unfinished.append(queue.tasks[-1])
            room -= 1
    return unfinished
