"""A run's tables, as data and for reading."""

from itertools import groupby
from statistics import fmean

import pandas as pd

from durak.questions.run.rows import Row, by_setting, factor_heading
from reports.answer import Sheet, with_interval
from reports.text.names import capital, game_of, name_of, table_of
from reports.text.numbers import ABOUT_LUCK, decimals_for, plus_minus, widest_margin
from simulator.batch.cells import Grouping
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
)
from simulator.game.setting import Setting

_WINNING = "To win is to go out first"
_LOSING = "To lose is to be the fool, or to share a draw or a stall"
_IN_TEAMS = (
    "A side wins once all its players are out, and the others are then all fools. Losses count a "
    "draw or a stall as half"
)
_FAIR = "fair is what equal players would get"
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


def endings(whole_games: list[Row]) -> pd.DataFrame:
    """From a row for each setting or, with a field, for each strategy there."""
    return pd.DataFrame(
        {
            **row.setting.columns,
            **({} if "seat" in row.factors else row.factors),
            "deals": row.cell.deals,
            "games": row.cell.total(GAMES),
            **_ending_rates(row.cell),
            "mean_bouts": row.cell.mean(BOUTS),
        }
        for row in whole_games
    )


def result_sheets(rows: list[Row]) -> list[Sheet]:
    factors = sorted(rows[0].factors, key=lambda factor: factor != "seat")
    is_wide = len(factors) > 2  # Then the player count moves to the title, to make room.
    labels = list(map(factor_heading, factors if is_wide else ["players", *factors]))
    header = [*labels, "Wins", "fair", "Fool", "fair", "Loses", "fair"]
    places = 1 if is_wide else decimals_for(row.cell.rate(WINS) for row in rows)
    sheets = []
    for game, of_game in groupby(rows, lambda row: (table_of if is_wide else game_of)(row.setting)):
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


def key(by: Grouping, is_summary: bool, settings: list[Setting]) -> str:
    teams = " A side wins once all its players are out."
    teams *= any(setting.rules.has_teams for setting in settings)
    if all(setting.rules.has_teams for setting in settings):
        return f"Figures are games in 100. {_IN_TEAMS}, and {_FAIR}. {ABOUT_LUCK}"
    if is_summary:
        return f"{_WINNING if by == ('strategy',) else _LOSING}, and {_FAIR}.{teams}"
    return f"Figures are games in 100. {_WINNING}. {_LOSING}, and {_FAIR}.{teams} {ABOUT_LUCK}"


def summary_sheet(rows: list[Row], by: Grouping) -> Sheet | None:
    """One line for each setting, where there are too many to read in full."""
    settings, factor = list(by_setting(rows)), by[0]
    columns = list(dict.fromkeys(row.factors[factor] for row in rows))
    has_one_row_a_cell = len(by) == 1 and all(
        len(at_setting) <= len(columns) for at_setting in settings
    )
    if not has_one_row_a_cell or len(settings) <= MOST_SETTINGS_IN_FULL:
        return None
    if len(columns) > MOST_SUMMARY_COLUMNS:
        return None
    counter, verb = (WINS, "won") if factor == "strategy" else (LOSSES, "lost")
    if factor == "strategy":  # The winner comes first, where even a phone shows it.
        wins = {
            name: sum(r.excess(WINS).value for r in rows if r.factors[factor] == name)
            for name in columns
        }
        columns.sort(key=lambda name: -wins[name])
    lines, game = [], None
    for at_setting in settings:
        rates = {
            row.factors[factor]: f"{row.cell.rate(counter).value * 100:.1f}" for row in at_setting
        }
        rules, deck, players = setting = at_setting[0].setting
        labels = ["", ""] if setting.game == game else [capital(name_of(rules)), str(deck)]
        fair = fmean(row.fair_share(counter) for row in at_setting) * 100
        figures = (rates.get(column, "") for column in columns)
        lines.append([*labels, str(players), f"{fair:.1f}", *figures])
        game = setting.game
    margin = widest_margin(row.cell.rate(counter) for row in rows)
    names = [
        str(each) if factor == "strategy" else f"{factor_heading(factor)} {each}"
        for each in columns
    ]
    header = ["Game", "Cards", "Players", "fair", *names]
    return Sheet(f"Games {verb} in 100, each within {margin}", header, lines)


def endings_sheet(whole_games: list[Row]) -> Sheet:
    factors = [] if "seat" in whole_games[0].factors else ["strategy"]
    lines = [
        [
            game_of(row.setting),
            *(str(row.factors[factor]) for factor in factors),
            str(row.setting.players),
            f"{row.cell.total(GAMES):,}",
            plus_minus(row.cell.rate(DRAWS), 2),
            plus_minus(row.cell.rate(STALLS), 2),
            f"{row.cell.mean(BOUTS):.1f}",
        ]
        for row in whole_games
    ]
    header = ["Game", *map(str.capitalize, factors), "Players", "Games", "Draws", "Stalls", "Bouts"]
    return Sheet("How the games ended", header, lines, labels=1 + len(factors))
