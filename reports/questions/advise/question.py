"""The best move in a position."""

import pandas as pd

from reports.answer import Answer, Sheet, with_interval
from reports.inputs.asking import question
from reports.inputs.options import AdviseOptions
from reports.questions.advise.position import Position
from reports.render.progress import progress
from reports.runs.result import Result
from reports.text.numbers import plus_minus
from simulator.batch.workers import interruptibly
from simulator.errors import switched_on
from simulator.game.notation import card_codes, card_names
from simulator.game.state import DECISIONS, DEFEND, LEAD, PASS_ON, THROW_IN
from simulator.game.view import View
from strategies.search.advice import FINALISTS, MOST_MOVES, Chances, chances
from strategies.solver.endings import is_solvable


@question(AdviseOptions)
def advise(asked: AdviseOptions) -> Result:
    """Rank the moves open to `hand`: leads, answers to a `lead`, or cards to `throw_in`.

    `others` are the sizes of the other hands, and `opponent` has a string of known cards for each,
    both from your left. What is left out is sampled.
    """
    position = Position(asked)
    setting, game, number = position.setting, position.game(), asked.seed_in_use
    with progress(asked.quiet):
        ranked = interruptibly(lambda: chances(game, number))
    shown, view = ranked if asked.all else ranked[:FINALISTS], View(game)
    is_sampled = not is_solvable(view)
    if not is_sampled:
        asked.ignore("seed", "nothing is hidden in this ending, so nothing is sampled")
    notes = []
    if len(shown) < len(ranked):
        notes.append(f"{switched_on('all')} lists all {len(ranked)} moves.")
    if len(ranked) == MOST_MOVES:
        notes.append(f"Only the first {MOST_MOVES:,} moves were tried.")
    method = "Exact, with best play on both sides."
    if is_sampled:
        method = "In percent, ± a 95% interval, with expert playing every seat from here on."
    elif any(each.rollouts for each in ranked):
        method += " This ending is too large to solve whole: a ? marks expert's guess."
    header = ["Move", "Win", "Draw", "Fool", "Loss share"]
    return Result(
        Answer(
            title=f"Advice at {setting.title}",
            preface=[*position.describe(), method],
            tables={"moves": pd.DataFrame(_row(view, each) for each in shown)},
            sheets=[Sheet("", header, [_line(view, each) for each in shown])],
            verdict=_verdict(view, ranked),
            notes=notes,
            seed=number if is_sampled else None,
        )
    )


def _row(view: View, judged: Chances) -> dict[str, object]:
    return {
        "move": card_codes(judged.cards),
        **with_interval("win", "win", judged.win),
        **with_interval("draw", "draw", judged.draw),
        **with_interval("fool", "fool", judged.fool),
        **with_interval("loss_share", "loss", judged.loss),
        "exact": not judged.rollouts,
        "rollouts": judged.rollouts,
        "decision": DECISIONS[judged.phase(view)],
    }


def _line(view: View, judged: Chances) -> list[str]:
    figures = (judged.win, judged.draw, judged.fool, judged.loss)
    if is_solvable(view):
        cells = [f"{each.value:.0%}{'?' if judged.rollouts else ''}" for each in figures]
    else:
        cells = [plus_minus(each, 1) for each in figures]
    return [_move_words(view, judged), *cells]


def _move_words(view: View, judged: Chances) -> str:
    move, phase = judged.cards, judged.phase(view)
    if phase != DEFEND:
        verb = {LEAD: "Lead", THROW_IN: "Throw in", PASS_ON: "Pass on with"}[phase]
        return f"{verb} {card_names(move)}"
    if not move:
        return "Take"
    part = "" if move & view.lead == view.lead else f" {card_names(move & view.lead)}"
    return f"Beat{part} with {card_names(move & view.hand)}"


def _verdict(view: View, ranked: list[Chances]) -> str:
    best, *rest = ranked
    move = _move_words(view, best)
    is_proven = not any(each.rollouts for each in ranked)
    if is_proven and best.fool.value:
        return "Every move loses against best play."
    if not best.rollouts and not best.fool.value:
        result = "forces a draw" if best.draw.value else "gets you out"
        return f"{move}: it {result} against any play."
    if is_solvable(view):
        return f"{move} is the best guess, but it is not proven: the ending is too large."
    verdict = f"{move}: you are then the fool in {plus_minus(best.fool, unit='%')} of games."
    if rest and rest[0].loss.low < best.loss.high:
        return f"{verdict} The next move is about as good."
    return verdict
