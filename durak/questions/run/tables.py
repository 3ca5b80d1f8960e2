"""A run's tables, as data and for reading."""

import math
from itertools import groupby

import pandas as pd

from durak.questions.run.rows import Row, by_setting
from reports.answer import Sheet, with_interval
from reports.text.numbers import ABOUT_LUCK, decimals_for, plus_minus
from simulator.batch.standings import (
    BOUTS,
    DRAWS,
    FOOLS,
    GAMES,
    HALF_PLACES,
    LOSSES,
    SEATS,
    STALLS,
    WINS,
    Cell,
    Grouping,
)

KEY = (
    "Figures are games in 100. Loses counts being the fool, and a share of a draw or a stall; fair "
    f"is what equal players would get. {ABOUT_LUCK}"
)
MOST_SETTINGS_IN_FULL = 4
MOST_SUMMARY_COLUMNS = 8


def results(rows: list[Row]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            **row.setting.columns,
            **row.factors,
            "deals": row.cell.deals,
            "games": row.cell.total(GAMES),
            "seats_played": row.cell.total(SEATS),
            "wins": row.cell.total(WINS),
            "fools": row.cell.total(FOOLS),
            **with_interval("win_rate", "win", row.cell.rate(WINS)),
            "fair_win": row.fair_share(WINS),
            **with_interval("fool_rate", "fool", row.cell.rate(FOOLS)),
            "fair_fool": row.fair_share(FOOLS),
            **with_interval("loss_share", "loss", row.cell.rate(LOSSES)),
            "draw_rate": row.cell.mean(DRAWS),
            "stall_rate": row.cell.mean(STALLS),
            "mean_place": row.cell.mean(HALF_PLACES) / 2,
            "mean_bouts": row.cell.mean(BOUTS),
            "fair_loss": row.fair_share(LOSSES),
            **_ending_rates(row.cell),
        }
        for row in rows
    )


def _ending_rates(cell: Cell) -> dict[str, float]:
    return {
        **with_interval("draw_rate", "draw", cell.rate(DRAWS)),
        **with_interval("stall_rate", "stall", cell.rate(STALLS)),
    }


def _whole_settings(by_seat: list[Row]) -> list[Row]:
    """A seat takes part in every game, so its row speaks for the table."""
    return [rows[0] for rows in by_setting(by_seat)]


def endings(by_seat: list[Row]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            **row.setting.columns,
            "deals": row.cell.deals,
            "games": row.cell.total(GAMES),
            **_ending_rates(row.cell),
            "mean_bouts": row.cell.mean(BOUTS),
        }
        for row in _whole_settings(by_seat)
    )


def result_sheets(rows: list[Row]) -> list[Sheet]:
    factors = sorted(rows[0].factors, key=lambda factor: factor != "seat")
    is_wide = len(factors) > 2  # Then the player count moves to the title, to make room.
    labels = [factor.capitalize() for factor in (factors if is_wide else ["players", *factors])]
    header = [*labels, "Wins", "fair", "Fool", "fair", "Loses", "fair"]
    places = 1 if is_wide else decimals_for(row.cell.rate(WINS) for row in rows)
    sheets = []
    for game, of_game in groupby(
        rows, lambda row: row.setting.title if is_wide else row.setting.game
    ):
        lines: list[list[str]] = []
        for of_setting in by_setting(list(of_game)):
            for row in of_setting:
                line = [] if is_wide else [str(row.setting.players)]
                line += [str(row.factors[factor]) for factor in factors]
                for counter in (WINS, FOOLS, LOSSES):
                    line += [
                        plus_minus(row.cell.rate(counter), places),
                        f"{row.fair_share(counter) * 100:.1f}",
                    ]
                lines.append(line)
            lines.append([])
        sheets.append(Sheet(game, header, lines[:-1], labels=len(labels)))
    return sheets


def summary_sheet(rows: list[Row], by: Grouping) -> Sheet | None:
    """One line for each setting, where there are too many to read in full."""
    settings, factor = list(by_setting(rows)), by[0]
    columns = list(dict.fromkeys(row.factors[factor] for row in rows))
    if len(by) > 1 or len(settings) <= MOST_SETTINGS_IN_FULL or len(columns) > MOST_SUMMARY_COLUMNS:
        return None
    lines = []
    for own in settings:
        losses = {row.factors[factor]: f"{row.cell.rate(LOSSES).value * 100:.1f}" for row in own}
        game, players = own[0].setting.game, own[0].setting.players
        figures = (losses.get(column, "") for column in columns)
        lines.append([game, str(players), f"{100 / players:.1f}", *figures])
    margin = math.ceil(max(row.cell.rate(LOSSES).margin for row in rows) * 1000) / 10
    names = [
        str(each) if factor == "strategy" else f"{factor.capitalize()} {each}" for each in columns
    ]
    return Sheet(
        f"Games lost in 100, each within ±{margin}", ["Table", "Players", "fair", *names], lines
    )


def endings_sheet(by_seat: list[Row]) -> Sheet:
    lines = [
        [
            row.setting.game,
            str(row.setting.players),
            f"{row.cell.total(GAMES):,}",
            plus_minus(row.cell.rate(DRAWS), 2),
            plus_minus(row.cell.rate(STALLS), 2),
            f"{row.cell.mean(BOUTS):.1f}",
        ]
        for row in _whole_settings(by_seat)
    ]
    header = ["Table", "Players", "Games", "Draws", "Stalls", "Bouts"]
    return Sheet("How the games ended", header, lines)
