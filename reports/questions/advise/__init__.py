"""The best move in a position."""

import pandas as pd

from reports.answer import Answer, Sheet, with_interval
from reports.grid import Grid
from reports.options import Numbers, Variants, listed, read_seed
from reports.output.progress import progress
from reports.questions.advise.position import CardsText, Position, Typed
from reports.result import Result
from reports.words import plus_minus
from simulator.batch.workers import interruptibly
from simulator.game.cards import Cards
from simulator.game.notation import card_codes, card_names
from simulator.game.view import View
from strategies.lookahead.advice import FINALISTS, MOST_MOVES, Chances, chances


def advise(
    hand: CardsText,
    *,
    trump: str | None = None,
    stock: int | str | None = None,
    lead: CardsText = "",
    turn_up: str = "",
    discards: CardsText = "",
    others: Numbers | None = None,
    opponent: CardsText = (),
    players: Numbers | None = None,
    deck: Numbers = 36,
    variant: Variants = "classic",
    all: bool = False,
    seed: int | str | None = None,
    quiet: bool = False,
) -> Result:
    """Rank the moves open to `hand`: leads or, given a `lead`, defences.

    `others` are the sizes of the other hands, and `opponent` has a string of known cards for each,
    both from your left. What is left out is sampled.
    """
    sizes = None if others is None else listed(others, "--others")
    known = [opponent] if isinstance(opponent, str) else list(opponent)
    default_players = 1 + (len(sizes) if sizes else 1)
    table = Grid.read(variant, deck, default_players if players is None else players).only_table(
        "advise"
    )
    if table.players == 2:
        known = [" ".join(known)] * bool(known)
    position = Position(table, Typed(hand, trump, stock, lead, turn_up, discards, sizes, known))
    game, number = position.game(), read_seed(seed)
    with progress({"quiet": quiet}):
        ranked = interruptibly(lambda: chances(game, number))
    shown, view = ranked if all else ranked[:FINALISTS], View(game)
    is_exact = not ranked[0].rollouts
    notes = [f"--all lists all {len(ranked)} moves."] * (len(shown) < len(ranked))
    notes += [f"Only the first {MOST_MOVES:,} moves were tried."] * (len(ranked) == MOST_MOVES)
    method = (
        "Exact, with best play on both sides."
        if is_exact
        else ("In percent, ± a 95% interval, with expert playing every seat from here on.")
    )
    return Result(
        Answer(
            title=f"Advice at {table.title}",
            preface=[*position.describe(), method],
            tables={"moves": pd.DataFrame(map(_row, shown))},
            sheets=[
                Sheet("", ["Move", "Win", "Draw", "Fool"], [_line(view, each) for each in shown])
            ],
            verdict=_verdict(view, ranked),
            notes=notes,
            seed=None if is_exact else number,
        )
    )


def _row(judged: Chances) -> dict[str, object]:
    return {
        "move": card_codes(judged.move),
        **with_interval("win", "win", judged.win),
        **with_interval("draw", "draw", judged.draw),
        **with_interval("fool", "fool", judged.fool),
        "loss_share": judged.loss_share,
        "exact": not judged.rollouts,
        "rollouts": judged.rollouts,
    }


def _line(view: View, judged: Chances) -> list[str]:
    figures = (judged.win, judged.draw, judged.fool)
    cells = [plus_minus(each, 1) if judged.rollouts else f"{each.value:.0%}" for each in figures]
    return [_move_words(view, judged.move), *cells]


def _move_words(view: View, move: Cards) -> str:
    if not view.lead:
        return f"Lead {card_names(move)}"
    if not move:
        return "Take"
    part = "" if move & view.lead == view.lead else f" {card_names(move & view.lead)}"
    return f"Beat{part} with {card_names(move & view.hand)}"


def _verdict(view: View, ranked: list[Chances]) -> str:
    best, *rest = ranked
    move = _move_words(view, best.move)
    if not best.rollouts:
        if best.fool.value:
            return "Every move loses against best play."
        return (
            f"{move}: it {'forces a draw' if best.draw.value else 'gets you out'} against any play."
        )
    verdict = f"{move}: you are then the fool in {plus_minus(best.fool, unit='%')} of games."
    if rest and rest[0].loss_share - best.loss_share < best.fool.margin + rest[0].fool.margin:
        return f"{verdict} The next move is about as good."
    return verdict
