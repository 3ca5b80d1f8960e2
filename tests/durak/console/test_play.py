"""`durak play`, through a real pseudo-terminal."""

import io
import os
import re
from pathlib import Path

import pexpect
from support import DURAK

import durak

PROMPTS = ["Your lead:", "Beat it, or take:", "or Enter:", "Enter to defend:", r"\[Y/n\]"]


def start(*more, columns=80, **environment):
    variables = (
        os.environ
        | {"COLUMNS": str(columns)}
        | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"}
        | environment
    )
    arguments = ["play", "--seed", "3", *more]
    return pexpect.spawn(
        DURAK, arguments, env=variables, encoding="utf-8", timeout=200, dimensions=(24, columns)
    )


def test_a_whole_game_fits_80_columns_and_the_fool_deals_next():
    terminal, shown = start("--variant", "perevodnoy", "--players", "3"), ""
    while (prompt := terminal.expect(PROMPTS)) < 4:
        shown += terminal.before
        terminal.sendline(["1", "take", "", ""][prompt])
    shown += terminal.before
    terminal.sendline("y")
    terminal.expect("Deal 2")
    terminal.expect(PROMPTS)
    terminal.sendeof()
    terminal.expect("Times the fool: You 1")
    assert terminal.wait() == 0
    assert "\x1b[31m" in shown
    for words in ("You are the fool", "Your worst moves", "The next deal is yours"):
        assert words in shown
    plain = re.sub(r"\x1b\[[\d;?]*\w", "", shown[shown.index("Deal 1") :])
    assert max(map(len, plain.splitlines())) <= 80


def test_a_bad_move_is_explained_a_hint_is_given_and_no_hidden_card_shows():
    game, terminal = durak.Game(seed=3), start(NO_COLOR="1")
    terminal.expect(PROMPTS[0])
    opening = terminal.before
    hidden = durak.card_names(game.view.unseen).split()
    assert all(card in opening for card in durak.card_names(game.view.hand).split())
    assert not any(card in opening for card in hidden)
    assert "\x1b[31m" not in opening
    answers = {hidden[0]: "does not hold", "9": "from 1 to 5", "zz": "not a card", "hint": "Lead "}
    for typed, words in answers.items():
        terminal.sendline(typed)
        terminal.expect(words)
        terminal.expect(PROMPTS[0])
    terminal.sendintr()
    terminal.expect(pexpect.EOF)
    assert ("Goodbye" in terminal.before, terminal.wait()) == (True, 0)


def test_words_that_are_no_defence_are_asked_again_on_a_narrow_terminal_with_line_editing():
    opponents = ["--against", "lowest,hoarder:keep_from=9,hoarder:keep_from=9"]
    terminal = start(*opponents, columns=40, NO_COLOR="1")
    terminal.expect(PROMPTS[0])
    shown = terminal.before
    terminal.sendline("z\x7f 1\x1b[D\x1b[D ")  # With a backspace and two left arrows.
    terminal.expect(PROMPTS[1])
    assert "You lead" in terminal.before
    for word in ("бито", "done", "pass"):
        terminal.sendline(word)
        terminal.expect(PROMPTS[1])
        shown += terminal.before
        assert "is not a move now" in terminal.before
    terminal.sendline("беру")
    terminal.expect("You take")
    terminal.close()
    plain = re.sub(r"\x1b\[[\d;?]*\w", "", shown[shown.index("Fool with") :])
    assert max(map(len, plain.splitlines())) <= 40
    assert "hoarder A holds 5. hoarder B holds 5" in " ".join(plain.split())


def test_a_game_is_saved_gone_on_with_and_taken_back(command, monkeypatch):
    def typing(lines, line):
        monkeypatch.setattr("sys.stdin", io.StringIO(lines))
        return command(line).words

    saved = "durak-results/games/game-1.txt"
    first = typing("1 2 3 4\n1\n", "play --seed 3 --against hoarder")
    assert "shape" not in first
    for words in ("A lead may be one card", "Bout 2", f"durak play --game {saved}"):
        assert words in first
    assert len(durak.Game(record=saved).history) > 1
    assert "hoarder holds" in typing("undo\n", f"play --game {saved}")
    assert durak.Game(record=saved).history == []

    typed = Path(saved).read_text() + "# My notes.\n"
    Path(saved).write_text(typed)
    assert "game-2.txt" in typing("1\n", f"play --game {saved}")
    assert Path(saved).read_text() == typed
    Path(saved).write_text(typed.replace("hoarder", "bot.py"))
    assert "not built in" in typing("", f"play --game {saved}")


def test_a_file_that_is_changed_during_the_game_is_left_alone():
    terminal, saved = start(), Path("durak-results/games/game-1.txt")
    terminal.expect(PROMPTS[0])
    saved.write_text("Notes.")
    terminal.sendline("1")
    terminal.expect(PROMPTS)
    terminal.close()
    assert saved.read_text() == "Notes."
    assert durak.Game(record=saved.with_stem("game-2")).history
