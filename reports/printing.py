"""Printing a result for the command line."""

from collections.abc import Callable
from typing import Any

from reports.output.formats import RENDERERS, remarks, wrapped
from reports.output.terminal import print_output, print_remark
from reports.result import Result, answer_of
from reports.study_files import with_study
from simulator.errors import unknown
from simulator.files import plain_word


def ask_and_print(question: Callable[..., Result], given: dict[str, Any]) -> None:
    options = with_study(question, given)
    format = plain_word(options.pop("format", "table"))
    if format not in RENDERERS:
        raise unknown("format", format, RENDERERS)
    quiet, seed_was_given = options.get("quiet"), "seed" in options
    if question.__name__ == "show":  # It plays nothing, so it has no progress to hide.
        options.pop("quiet", None)
    answer = answer_of(question(**options))
    print_output(RENDERERS[format](answer), format)
    for remark in remarks(answer, format):
        # Even a quiet run names a seed that it picked, or it could never be repeated.
        if not quiet or (remark.startswith("Seed: ") and not seed_was_given):
            print_remark(wrapped(remark, keep_words_whole=True))
    if quiet and not answer.is_finished:
        print_remark("This run is unfinished.")
