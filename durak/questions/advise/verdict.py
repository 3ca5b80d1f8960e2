"""Advice in a sentence or two, for `advise` and for a hint."""

from reports.text.games import order_words
from reports.text.numbers import plus_minus
from simulator.game.view import View
from strategies.judge.choices import Chances
from strategies.solver.endings import hides_nothing

MOST_NAMED = 8
MANY_DRAWS = 0.1


def move_in_words(view: View, judged: Chances) -> str:
    return order_words(*judged.choice, view.lead)


def advice_in_words(view: View, ranked: list[Chances]) -> str:
    best, *rest = ranked
    move = move_in_words(view, best)
    if not any(each.rollouts for each in ranked) and best.fool.value:
        if not rest:
            return f"{move}: it is the only move, and loses against best play."
        return f"{move} is the best try, but every move loses against best play."
    if not best.rollouts and not best.fool.value:
        winning = "wins for your side" if view.teams else "gets you out"
        result = "forces a draw" if best.draw.value else winning
        equal = [move_in_words(view, each) for each in rest if each.is_tied and not each.rollouts]
        more = f"; and {len(equal) - MOST_NAMED} more" if len(equal) > MOST_NAMED else ""
        also = f" Just as good: {'; '.join(equal[:MOST_NAMED])}{more}." if equal else ""
        return f"{move}: it {result} against any play.{also}"
    if hides_nothing(view) and not rest:
        return f"{move}: it is the only move."
    if hides_nothing(view):
        return f"{move} is the best guess, but it is not proven: the ending is too large."
    verdict = f"{move}: {_outcome(view, best)}."
    if tied := [move_in_words(view, each) for each in rest if each.is_tied]:
        return f"{verdict} About as good: {'; '.join(tied)}."
    return verdict


def _outcome(view: View, best: Chances) -> str:
    if best.draw.value == 1:
        return "the game is then a draw, on every deal that was tried"
    losing = "your side then loses" if view.teams else "you then lose"
    loss = f"{losing} {plus_minus(best.loss, 1)} games in 100"
    draws = (
        f" ({best.draw.value * 100:.0f} in 100 are draws, each of which counts as a shared loss)"
    )
    return loss + draws * (best.draw.value >= MANY_DRAWS)
