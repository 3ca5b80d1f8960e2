"""Printing results and games for the command line."""

import inspect
import json
from collections.abc import Callable
from typing import Any

from durak.console.my_game import reading_a_command
from durak.inputs.option import Options
from durak.questions.replay.options import ReplayOptions
from durak.runs.result import Result, answer_of, save_files
from reports.render.formats import RENDERERS, remarks
from reports.render.terminal import print_output, print_remark
from reports.text.games import narrate
from reports.text.wrapping import wrapped
from strategies.outside.program import finish_programs


def ask_print_and_save(
    question: Callable[..., Result], kind: type[Options], given: dict[str, Any]
) -> None:
    """Printing comes before saving, since drawing the charts takes a while."""
    with reading_a_command(kind, given) as asked:
        format, quiet = asked.settled["format"], asked.settled["quiet"]
        result = inspect.unwrap(question)(asked)
        finish_programs()
        try:
            print_output(RENDERERS[format](answer_of(result)), format)
        finally:
            save_files(result)
    answer = answer_of(result)
    for remark in remarks(answer, format):
        # Even a quiet run names a seed that it picked, or it could never be repeated.
        if not quiet or (remark.startswith("Seed: ") and "seed" not in asked.given):
            print_remark(wrapped(remark, keep_words_whole=True))
    if quiet and not answer.is_finished:
        print_remark("This run is unfinished.")


def print_games(asked: ReplayOptions) -> None:
    """Each as soon as it has been replayed."""
    from durak.questions.replay.question import replayed  # It loads the judge, which is slow.

    for number, game in enumerate(replayed(asked)):
        if asked.format == "json":
            text = json.dumps(game.as_json()) + "\n"
        else:
            text = "\n" * bool(number) + narrate(*game)
        if not print_output(text, asked.format):
            return
