"""The best move in a position."""

import pandas as pd

from durak.games.game import Game, setting_of
from durak.games.narration import names_by_seat
from durak.games.records.reading import load_record
from durak.games.records.replaying import replayed
from durak.games.reviews import RECORD_SEED
from durak.questions.advise.options import AdviseOptions
from durak.questions.advise.position import TypedPosition
from durak.questions.advise.verdict import advice_in_words, move_in_words
from durak.questions.public import question
from durak.runs.result import Result
from reports.answer import Answer, Sheet, with_interval
from reports.render.progress import progress
from reports.text.games import order_words
from reports.text.names import titled
from reports.text.numbers import ABOUT_LUCK, plus_minus
from simulator.batch.workers import interruptibly, local_threads, usable_cores
from simulator.errors import InputError, named, switched_on
from simulator.game.describing import Sight, describe
from simulator.game.moves import TAKE
from simulator.game.notation import card_codes
from simulator.game.setting import Setting
from simulator.game.state import DECISIONS, DEFEND, PASS_ON, GameState
from simulator.game.view import View, game_behind
from strategies.judge.choices import MOST_MOVES, Chances, Choice
from strategies.judge.exact import LineMove
from strategies.judge.rulings import Advice, advice
from strategies.solver.endings import hides_nothing

SHOWN = 8


@question(AdviseOptions)
def advise(asked: AdviseOptions) -> Result:
    """Rank the moves open to `hand`: leads, answers to a `lead`, or cards to `throw_in`.

    `others` are the sizes of the other hands, and `opponent` has a string of known cards for each,
    both from your left. What is left out is sampled. In place of all that, `hand` may be a `Game`,
    whose player to move is then advised, or `game` an unfinished record, as a file or as text.
    """
    if asked.game or isinstance(asked.hand, Game):
        setting, game, own_seed = _game_given(asked)
        names = names_by_seat((), int(game.turn), setting.players)
        echo, proviso = describe(Sight.of(View(game)), names), ""
        number = own_seed if asked.seed is None else asked.seed
    elif asked.hand is None:
        raise InputError(f"advise needs {named('hand')}, or a record in {named('game')}.")
    else:
        position, number = TypedPosition(asked), asked.seed_in_use
        setting, game = position.setting, position.game()
        echo, proviso = position.describe(), position.proviso
    with progress(asked.quiet), local_threads(usable_cores()) as workers:
        found = interruptibly(lambda: advice(game, number, asked.all, workers.executor))
    view, ranked = View(game), found.ranked
    shown = [
        each
        for place, each in enumerate(ranked)
        if asked.all or place < SHOWN or _is_always_shown(each)
    ]
    is_sampled = not hides_nothing(view)
    if not is_sampled:
        asked.ignore("seed", "nothing is hidden in this ending, so nothing is sampled")
    notes = []
    if len(shown) < found.legal_moves:
        notes.append(f"{switched_on('all')} lists all {found.legal_moves:,} moves.")
    if found.legal_moves >= MOST_MOVES:
        notes.append(f"Only the first {MOST_MOVES:,} moves were listed.")
    header = ["Move", "Win", "Draw", "Fool", "Loses"]
    tables = {"moves": pd.DataFrame(map(_row, shown))}
    sheets = [Sheet("", header, [_line(view, each) for each in shown])]
    if found.line:
        tables["line"] = pd.DataFrame(map(_step_row, found.line))
        sheets.append(_line_sheet(found))
    return Result(
        Answer(
            title=titled([setting], "what should you play?"),
            preface=[*echo, _method(found, is_sampled)],
            tables=tables,
            sheets=sheets,
            verdict=f"{advice_in_words(view, ranked)} {proviso}".strip(),
            notes=notes,
            seed=number if is_sampled else None,
        )
    )


def _game_given(asked: AdviseOptions) -> tuple[Setting, GameState, int]:
    """Its setting, its position and its seed."""
    free = {"all", "seed", "quiet", "format"}
    if asked.game:
        asked.refuse_all_but({"game", *free}, "A record")
        replay = replayed(load_record(asked.game.source))
        return replay.record.setting, replay.my_decision(), RECORD_SEED
    asked.refuse_all_but({"hand", *free}, "A Game")
    if asked.hand.is_over:
        raise InputError("The game is over.")
    return setting_of(asked.hand), game_behind(asked.hand.view), asked.hand.seed


def _is_always_shown(judged: Chances) -> bool:
    """Taking is, and so is every move that sampling cannot tell from the best."""
    return judged.choice == Choice(DEFEND, TAKE) or (judged.is_tied and judged.rollouts > 1)


def _method(found: Advice, is_sampled: bool) -> str:
    if is_sampled:
        method = (
            "Figures are games in 100, with master playing every seat from here on. Loses counts a "
            f"draw as half. {ABOUT_LUCK}"
        )
        if found.candidates < found.legal_moves:
            method += (
                f" master picked the {found.candidates} most promising moves to try in earnest."
            )
        return method
    if any(each.rollouts for each in found.ranked):
        return (
            "Exact, but this ending is too large to solve whole. A ? marks how one game between "
            "copies of master went; the first such move was chosen by a longer search."
        )
    return "Exact, with best play on both sides."


def _step_row(step: LineMove) -> dict[str, object]:
    who = "you" if step.is_yours else "opponent"
    return {"player": who, "decision": DECISIONS[step.phase], "move": card_codes(step.move)}


def _line_sheet(found: Advice) -> Sheet:
    rows = [
        ["You" if step.is_yours else "Opponent", order_words(step.phase, step.move, step.unbeaten)]
        for step in found.line
        if step.move or step.phase != PASS_ON  # The defence comes next, and says it all.
    ]
    kind = "drawing" if found.ranked[0].draw.value else "winning"
    return Sheet(f"A {kind} line, against one of the defences", ["Who", "Move"], rows, labels=2)


def _row(judged: Chances) -> dict[str, object]:
    return {
        "move": card_codes(judged.choice.cards),
        **with_interval("win", "win", judged.win),
        **with_interval("draw", "draw", judged.draw),
        **with_interval("fool", "fool", judged.fool),
        **with_interval("loss_share", "loss", judged.loss),
        "exact": not judged.rollouts,
        "rollouts": judged.rollouts,
        "decision": DECISIONS[judged.choice.phase],
        "tied": judged.is_tied,
    }


def _line(view: View, judged: Chances) -> list[str]:
    figures = (judged.win, judged.draw, judged.fool, judged.loss)
    if hides_nothing(view):
        cells = [f"{each.value:.0%}{'?' if judged.rollouts else ''}" for each in figures]
    else:
        cells = [plus_minus(each, 1) for each in figures]
    return [move_in_words(view, judged), *cells]
