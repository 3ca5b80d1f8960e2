"""Printing the games of a run as they are replayed."""

import json

from durak.inputs.options import ReplayOptions
from durak.questions.replay import as_data, replayed
from reports.render.terminal import print_output
from reports.text.games import narrate


def replay(asked: ReplayOptions) -> None:
    for number, (game, views) in enumerate(replayed(asked)):
        if asked.format == "json":
            text = json.dumps(as_data(game, views)) + "\n"
        else:
            text = "\n" * bool(number) + narrate(game, views, asked.variant[0].has_teams)
        if not print_output(text, asked.format):
            return
