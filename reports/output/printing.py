"""Printing a result for the command line."""

from reports.output.formats import RENDERERS, remarks, wrapped
from reports.output.terminal import print_output, print_remark
from reports.result import Result, answer_of


def print_result(result: Result, format: str, quiet: bool, seed_was_given: bool) -> None:
    answer = answer_of(result)
    print_output(RENDERERS[format](answer), format)
    for remark in remarks(answer, format):
        # Even a quiet run names a seed that it picked, or it could never be repeated.
        if not quiet or (remark.startswith("Seed: ") and not seed_was_given):
            print_remark(
                wrapped(remark) if max(map(len, remark.split()), default=0) < 60 else remark
            )
