"""Bots in other programs, which `exec:` names."""

import io
import json
import shlex
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from support import CASES, DURAK, ONE_TABLE, ROOT, SMALL

import durak
from simulator.files import checksum_of
from simulator.game.view import game_behind
from strategies.outside import conversation, program, protocol
from strategies.outside.process import Process
from strategies.outside.program import running_programs
from strategies.registry import find

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("with_short_checks")]

BOT = """
import json, os, subprocess, sys, time
open("pids", "a").write(f"{os.getpid()}\\n")
log = open("heard", "a", buffering=1)
for number, line in enumerate(sys.stdin):
    log.write(line)
    message = json.loads(line)
    if message["type"] == "move":
        %s
        print(json.dumps({"move": message["legal"][-1]}), flush=True)
"""
WITH_A_CHILD = (
    "open('pids', 'a').write(f'{subprocess.Popen([\"sleep\", \"99\"]).pid}\\n'); time.sleep(99)"
)


def bot(mischief="pass", name="bot.py"):
    Path(name).write_text(BOT % mischief)
    return f"exec:{shlex.quote(sys.executable)} {name}"


def heard():
    return list(map(json.loads, Path("heard").read_text().splitlines()))


def pids():
    return list(map(int, Path("pids").read_text().split()))


def is_asleep(pid):
    with suppress(psutil.Error):
        return psutil.Process(pid).name() == "sleep"


def running():
    """A child that is killed stays a zombie until the system adopts it."""
    time.sleep(0.1)
    listed = ["ps", "-o", "stat=", "-p", ",".join(map(str, pids()))]
    states = subprocess.run(listed, capture_output=True, text=True, check=False).stdout.split()
    return [state for state in states if not state.startswith("Z")]


@pytest.mark.parametrize("variant", ["classic", "perevodnoy:teams=yes"])
def test_a_program_plays_the_games_of_a_plug_in_that_chooses_alike(write, variant):
    last = "def lead(view): return legal_moves(view)[-1]\ndefend = throw_in = pass_on = lead"
    plug_in = write("alike.py", f"from durak import legal_moves\n{last}")
    options = SMALL | {"variant": variant, "players": 4, "games": 60, "threads": 2}
    outside, inside = (durak.run([each, "pairs"], **options).table for each in (bot(), plug_in))
    assert outside.loss_share.tolist() == inside.loss_share.tolist()
    assert not running()


@pytest.mark.parametrize("variant", ["classic", "perevodnoy"])
def test_it_hears_the_start_each_move_that_it_may_see_and_the_end(variant):
    options = {"lineup": ["pairs", bot(), "lowest"], "variant": variant, "seed": 3, "deck": 36}
    (game,) = durak.replay(deal=1, **options)
    Path("heard").unlink()
    durak.run(games=1, threads=1, **options)
    start, *turns = heard()
    end = next(each for each in turns if each["type"] == "end")
    turns = turns[: turns.index(end)]
    assert (start["protocol"], start["type"], start["players"]) == (1, "start", 3)
    assert durak.Game({**start["rules"]}, 3, seed=3).hands == durak.Game(variant, 3, seed=3).hands
    assert end["losses"] == [float(seat in game["result"]["losers"]) for seat in (1, 2, 3)]
    told = []
    for turn in turns:
        told += [
            *turn["moves"],
            {"seat": 2, "decision": turn["decision"], "cards": turn["legal"][-1]},
        ]
        assert 0 <= turn["seed"] < 2**32
    moves = [move for bout in game["bouts"] for move in bout["moves"]]
    seen = [
        move for move in moves if move["cards"] or move["decision"] == "defend" or move["seat"] == 2
    ]
    assert told == seen[: len(told)]
    assert not any(move["seat"] == 2 for move in seen[len(told) :])


def test_its_view_has_every_fact_of_a_view_and_nothing_else():
    view = durak.Game(seed=1).view
    facts = protocol.move_message(view, [])["view"]
    names = {name for name in vars(durak.View) if not name.startswith("_")}
    assert facts.keys() == names - {"memory", "is_over", "loss_share"}
    assert durak.cards(facts["unseen"]) == view.unseen


def test_a_long_list_of_moves_is_cut_short():
    hand = durak.card_names(durak.at_least(7))
    view = durak.Game(
        "classic:leads=1/1+1+1+1+1", deck=52, hands=[hand, "2c 2d 2h 2s 3c"], trump="s"
    ).view
    message = protocol.move_message(view, [])
    assert (len(message["legal"]), message["truncated"]) == (10_000, True)


def holds(new, old):
    """A later release may add keys."""
    return all(holds(new[key], old[key]) for key in old) if isinstance(old, dict) else new == old


def test_the_messages_of_protocol_1_never_change():
    durak.replay(lineup=["pairs", bot()], variant="perevodnoy", deck=24, seed=1, deal=1)
    stored = (ROOT / "tests" / "stored" / "protocol-1.jsonl").read_text().splitlines()
    for old, new in zip(map(json.loads, stored), heard(), strict=False):
        assert holds(new, old)
    assert len(heard()) >= len(stored)


@pytest.mark.parametrize(
    ("mischief", "words"),
    [
        ("raise SystemExit(3)", "stopped with exit status 3"),
        ("1 / 0", "ZeroDivisionError"),
        (WITH_A_CHILD, "gave no answer within 1 s"),
        ("[print('x' * 999, end='') for _ in iter(int, 1)]", "more than 64 KB"),
        ("[print('x' * 999, file=sys.stderr) for _ in iter(int, 1)]", "gave no answer"),
        ("print('thinking', flush=True); time.sleep(9)", "It is not JSON"),
        ("print('thinking')", "wrote when it was not asked"),
        ("message['legal'] = [['2C']]", "does not hold 2♣"),
        ("message['legal'] = [['joker']]", "'joker' is not a card"),
        ("message['legal'] = [7]", "An answer is one line of JSON"),
    ],
)
def test_a_misbehaving_program_stops_the_run_and_is_not_left_behind(command, mischief, words):
    name = bot(
        f"if len(message['view']['discards']) > 9: print('Oh dear', file=sys.stderr); {mischief}"
    )
    stopped = command(f"run {ONE_TABLE} --games 50 --move-time 1s -s pairs -s", name)
    assert (stopped.status, running()) == (1, [])
    assert words in stopped.words
    assert "Oh dear" in stopped.words or "stderr" in mischief
    replay = shlex.split(stopped.err.partition("To see the game: durak ")[2])
    again = command("", *replay, "--move-time=1s")
    assert (again.status, words in again.words, running()) == (1, True, [])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_leaves_no_process_and_keeps_what_was_played(stop):
    name = bot(f"if number > 300 and os.path.exists('o/run.sqlite'): {WITH_A_CHILD}")
    line = [DURAK, "run", *ONE_TABLE.split(), "-s", "pairs", "-s", name, "--out=o", "--threads=1"]
    with subprocess.Popen([*line, "--move-time=2m"], stderr=subprocess.DEVNULL) as process:
        while not (Path("pids").exists() and any(map(is_asleep, pids()))):
            assert process.poll() is None
            time.sleep(0.1)
        process.send_signal(stop)
        assert (process.wait(30), running()) == (130, [])
    assert durak.show("o").table.games[0] > 0


def test_a_stored_run_starts_a_program_only_when_it_is_named_again(command, without_pictures):
    name = bot()
    assert command(f"run {ONE_TABLE} --games 10 --out o -s pairs -s", name).status == 0
    Path("pids").unlink()
    assert (command("show o").status, command("report o").status) == (0, 0)
    assert "name it again" in command("run --games 20 --out o").words
    assert not Path("pids").exists()
    assert "Found 10 games" in command("run --games 20 --out o -s pairs -s", name).words
    assert "different study" in command("run --games 30 --out o -s pairs -s", f"{name} -x").words


def test_a_stored_run_with_a_program_and_teams_opens():
    table = durak.show(ROOT / "tests" / "stored" / "format-2" / "outside").table
    assert (table.strategy.tolist(), table.loss_share.sum()) == (["bot", "master"], 1)


def test_a_cluster_refuses_a_program_before_it_is_reached(command, monkeypatch):
    monkeypatch.setattr("durak.runs.execute.cluster_workers", None)
    assert "cannot be sent to a cluster" in command("duel --scheduler x pairs", bot()).words


def test_no_shell_reads_the_command_and_its_commas_are_its_own(command):
    name = bot(name="my bot.py").replace("my bot.py", "'my bot.py' a,b $(touch x) > y")
    table = durak.run(f"pairs,mine={name}", **SMALL | {"games": 4}).table
    assert table.strategy.tolist() == ["pairs", "mine"]
    assert not (Path("x").exists() or Path("y").exists())
    for wrong, words in (
        ("exec:", "Give a command"),
        ("exec:bot.js", "no program"),
        ("exec:'a", "Cannot read"),
    ):
        assert words in command("duel pairs", wrong).words


@pytest.mark.parametrize(
    "line",
    [
        "check --games 2",
        "review --games 4",
        "duel --games 8 pairs",
        "tournament --games 4 -s pairs -s",
        "series --games 20 --players 2 -s",
        "compare classic five --players 2 --games 4 --strong",
        "sweep classic --vary hand_size=4,5 --players 2 --games 4 --strong",
        "tune hoarder --games 2 --generations 1 --against",
        "learn x.npz --games 8 --against",
        "run --players 2 --deck 36 --variant classic --games 4 --save-moves m.csv -s",
        "play --seed 3 --against",
    ],
)
def test_every_question_seats_a_program(command, line, without_pictures, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n"))
    done = command(line, bot())
    assert (done.status, running()) == (0, []), done.err
    kinds = [each["type"] for each in heard()]
    assert "move" in kinds
    assert kinds.count("start") == kinds.count("end") or line.startswith("play")


def test_only_a_quick_program_is_checked_for_games_that_do_not_repeat():
    fickle = "message['legal'] = [message['legal'][number % len(message['legal'])]]"
    quick = durak.run([bot(fickle), "pairs"], **SMALL | {"games": 400})
    assert any("cannot be replayed" in note for note in quick.notes)
    Path("heard").unlink()
    durak.run([bot("time.sleep(0.01)"), "pairs"], **SMALL | {"games": 6})
    assert sum(each["type"] == "start" for each in heard()) == 6


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_the_example_in_javascript_beats_lowest():
    name = f"exec:node {shlex.quote(str(ROOT / 'examples' / 'bot.js'))}"
    assert durak.run([name, "lowest"], **SMALL | {"games": 400}).table.loss_high[0] < 0.5


def test_a_repeated_lineup_adds_seats_only_beside_a_program(command):
    table = "run --deck 36 --variant classic --games 2 --format csv"
    assert len(command(f"{table} --lineup pairs,lowest --lineup pairs,pairs").table) == 2
    assert len(command(f"{table} --lineup", bot(), "--lineup", "pairs,pairs").table) == 3


def test_a_game_and_an_environment_let_their_program_go():
    durak.Game(seed=1).suggest(bot())
    assert not running()
    Path("heard").unlink()
    env = durak.env(against=bot())
    for _ in range(3):
        seen, _ = env.reset(seed=2)
        for _ in range(4):
            seen, *_ = env.step(52 - seen["action_mask"][::-1].argmax())
    env.close()
    assert (sum(each["type"] == "start" for each in heard()), running()) == (3, [])


def test_a_program_that_joins_a_game_or_is_overruled_hears_every_move():
    game, name = durak.Game("simple", seed=1), bot()
    for _ in range(6):
        game.play(game.suggest("pairs"))
    seat, answer = game.seat, game.suggest(name)
    game.play(next(move for move in game.legal_moves() if move != answer))
    while game.seat != seat:
        game.play(game.suggest("pairs"))
    game.suggest(name)
    told = [move for each in heard()[1:] for move in each["moves"]]
    assert [durak.cards(move["cards"]) for move in told] == [turn.move for turn in game.history]


@pytest.mark.parametrize("wrapper", ["timeout 99 {}", "sh -c 'timeout 99 {}; true'"])
def test_a_bot_behind_a_wrapper_ends_at_its_time_limit(command, wrapper):
    name = "exec:" + wrapper.format(bot(WITH_A_CHILD).removeprefix("exec:"))
    stopped = command(f"run {ONE_TABLE} --games 2 --move-time 1s -s pairs -s", name)
    assert ("gave no answer within 1 s" in stopped.words, running()) == (True, [])


def test_a_bot_that_never_reads_a_long_message_is_late():
    hand = durak.card_names(durak.at_least(7))
    game = durak.Game("classic:leads=1/1+1+1+1", deck=52, hands=[hand, "2c 2d 2h 2s"], trump="s")
    with running_programs() as scope, pytest.raises(durak.StrategyError, match="gave no answer"):
        scope.seconds = 0.2
        game.suggest("exec:sleep 99")


def test_time_that_durak_spends_suspended_is_not_the_bots():
    name = bot("if number == 1 and not os.path.exists('go'): open('go', 'w'); time.sleep(0.3)")
    line = [DURAK, "run", *ONE_TABLE.split(), "-s", "pairs", "-s", name, "--games=2"]
    with subprocess.Popen([*line, "--move-time=1s"], stdout=subprocess.DEVNULL) as process:
        while not Path("go").exists():
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(signal.SIGSTOP)
        time.sleep(1.5)
        process.send_signal(signal.SIGCONT)
    assert process.returncode == 0


@pytest.mark.parametrize("pause", [0, 0.2])
@pytest.mark.parametrize("line", ["run --games 1", "run --games 4 --threads 1", "replay"])
def test_a_bot_that_answers_the_end_is_always_blamed_for_that(command, line, pause):
    source = (CASES / "answers_the_end.py").read_text()
    Path("bot.py").write_text(
        source.replace("print('", f"__import__('time').sleep({pause}); print('")
    )
    name = f"exec:{shlex.quote(sys.executable)} bot.py"
    stopped = command(f"{line} --deck 36 --variant classic --lineup", name, "--lineup", "pairs")
    assert (stopped.status, "bot wrote when it was not asked" in stopped.words) == (1, True)
    assert not stopped.out or line == "replay"


def test_a_bot_may_say_goodbye():
    name = bot()
    Path("bot.py").write_text(Path("bot.py").read_text() + "print('Goodbye')")
    assert durak.run([name, "pairs"], **SMALL | {"games": 2}).finished


@pytest.fixture
def meetings(monkeypatch):
    """For each process, the shuffle of every game that it was told of."""
    found, tell = {}, conversation.Conversation.decide

    def decide(talk, view, seconds):
        if not talk._last_move:
            found.setdefault(talk, []).append(int(game_behind(view).deal_key))
        assert talk.place.seat == view.seat
        return tell(talk, view, seconds)

    monkeypatch.setattr(conversation.Conversation, "decide", decide)
    return found


@pytest.mark.parametrize(
    "line",
    [
        "run --players 2,4 --deck 36 --variant classic,five --games 8 -s pairs -s",
        "run --players 4 --deck 36 --variant podkidnoy:teams=yes --games 3 --out o -s",
        "run --players 3 --deck 36 --variant classic --games 6 --save-moves m.csv -s lowest -s",
        "compare classic five --players 3 --games 8 --strong",
        "series --games 20 --players 2 -s",
        "tune hoarder --games 4 --generations 2 --against",
        "review --games 4",
        "learn x.npz --games 8 --players 3 --against",
    ],
)
def test_no_process_meets_a_shuffle_twice_or_holds_two_seats(
    command, meetings, without_pictures, line
):
    assert command(line, bot()).status == 0
    assert all(len(shuffles) == len(set(shuffles)) for shuffles in meetings.values())
    every = [shuffle for shuffles in meetings.values() for shuffle in shuffles]
    assert len(every) > len(set(every))


def test_a_duel_keeps_its_processes_and_a_large_study_limits_them(monkeypatch):
    monkeypatch.setattr("durak.runs.repeatability.SHARE_OF_THE_TIME", 0)
    durak.duel(name := bot(), "pairs", games=60, threads=1, seed=1)
    assert len(pids()) == 2
    Path("pids").unlink()
    alive = []
    monkeypatch.setattr(
        program,
        "Process",
        lambda words: alive.append(len(psutil.Process().children())) or Process(words),
    )
    pool = [f"hoarder:keep_from={rank}" for rank in range(5, 15)]
    options = {"gauntlet": True, "games": 16, "threads": 1, "seed": 1}
    outside = durak.tournament([name, *pool], **options).tables["head_to_head"]
    assert (len(pids()), max(alive) - alive[0] < 6) == (20, True)
    last = "def lead(view): return legal_moves(view)[-1]\ndefend = lead"
    Path("bot.py").write_text(f"from durak import legal_moves\n{last}")
    assert outside.equals(durak.tournament(["bot.py", *pool], **options).tables["head_to_head"])


def test_a_bot_that_learns_does_no_better_at_a_later_table():
    name = f"exec:{shlex.quote(sys.executable)} {shlex.quote(str(CASES / 'learner.py'))}"
    variants = ["classic", *(f"classic:stall_limit={limit}" for limit in (90, 91, 92))]
    options = SMALL | {"variant": variants, "games": 200, "threads": 1}
    own = durak.run([name, "pairs"], **options).table.query("strategy == 'learner'")
    assert own.loss_low.max() < own.loss_share.min()


def test_games_that_are_abandoned_on_one_shuffle_leave_few_processes():
    env = durak.env(against=bot())
    for _ in range(40):
        seen, _ = env.reset(seed=2)
        for _ in range(2):
            seen, *_ = env.step(52 - seen["action_mask"][::-1].argmax())
    assert (len(pids()), len(running()) <= 18) == (40, True)
    env.close()


def test_only_the_bots_own_script_labels_it_and_is_hashed():
    for name in ("bot", "log.txt", "bot.py"):
        Path(name).write_text(name)
    Path("bot").chmod(0o755)
    commands = ["./bot log.txt", "sh bot.py log.txt", "sh -c bot.x"]
    players = [find(f"exec:{each}") for each in commands]
    hashes = [checksum_of(Path("bot")), checksum_of(Path("bot.py")), ""]
    assert [each.label for each in players] == ["bot", "bot", "sh"]
    assert [each.source_hash for each in players] == hashes
