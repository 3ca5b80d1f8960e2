"""Printing a result for the command line."""

import inspect
from collections.abc import Callable
from typing import Any

from reports.inputs.asking import reading
from reports.inputs.option import Options
from reports.render.formats import RENDERERS, remarks
from reports.render.terminal import print_output, print_remark
from reports.runs.result import Result, answer_of, previewing
from reports.text.wrapping import wrapped


def ask_and_print(
    question: Callable[..., Result], kind: type[Options], given: dict[str, Any]
) -> None:
    printed: list[Result] = []
    format: str

    def print_once(result: Result) -> None:
        if result not in printed:
            printed.append(result)
            print_output(RENDERERS[format](answer_of(result)), format)

    with reading(kind, given) as asked, previewing(print_once):
        format, quiet = asked.settled["format"], asked.settled["quiet"]
        print_once(result := inspect.unwrap(question)(asked))
    answer = answer_of(result)
    for remark in remarks(answer, format):
        # Even a quiet run names a seed that it picked, or it could never be repeated.
        if not quiet or (remark.startswith("Seed: ") and "seed" not in asked.given):
            print_remark(wrapped(remark, keep_words_whole=True))
    if quiet and not answer.is_finished:
        print_remark("This run is unfinished.")
