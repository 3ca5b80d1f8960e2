"""The tips that ship for the presets, so that the standard report need not search for them.

They are ordinary stored runs, which studies/shipped_tips.py plays.
"""

from dataclasses import replace
from pathlib import Path

from durak.inputs.grid import Grid
from durak.questions.tips.answer import TOPIC
from durak.questions.tips.question import TipsStudy
from durak.storage.record import read_run
from reports.html.contents import Section
from simulator.game.rules import PRESETS
from simulator.game.setting import Setting
from simulator.shell import command_text

FOLDER = Path(__file__).with_name("presets")
DECK, PLAYERS = 36, 2


def how_to_play(grid: Grid) -> Section:
    """For the grid's first variant: its shipped tips, or else the command that finds them."""
    first = grid.settings[0]
    shipped = Setting(first.rules, DECK, PLAYERS)
    if first.rules != PRESETS[first.rules.base] or shipped not in grid.settings:
        command = command_text("tips", *first.flags)
        words = "This command finds rules of thumb for these rules, and proves each by play:"
        return Section(
            topic=TOPIC, question="How should I play?", answer=[words, command], charts=[]
        )
    stored = read_run(FOLDER / first.rules.base)
    study = stored.study(TipsStudy)
    section = study.proof(stored.tallies).brief_section()
    source = "These tips come with durak-sim. This command finds them again:"
    return replace(section, more=[*section.more, source, study.command_line()])
