"""Which runs go on a page."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from support import ONE_TABLE, ROOT

import durak
from durak.storage.record import read_run, write_run


def test_stored_runs_of_every_question_make_one_page(command):
    folders = [
        shutil.copytree(f, f.name) for f in sorted((ROOT / "tests/stored/format-1").iterdir())
    ]
    written = command("report", *folders)
    assert written.out == f"{Path(folders[0], 'report.html')}\n"
    assert "Does the fool stay the fool?" in Path(written.out.strip()).read_text(encoding="utf-8")
    assert (
        command("report duel --out duel/report.html").status == command("report duel").status == 0
    )
    Path("duel/report.html").write_text("mine")
    assert (command("report duel").status, Path("duel/report.html").read_text()) == (2, "mine")


def test_a_standard_study_is_reopened_from_its_folder_and_guarded_whole(command):
    line = "report -s pairs --deck 36 --variant classic --games 100 --out o --players"
    assert command(line, 2).status == 0
    assert command(line, 3, "-s", "lowest").status == 2
    assert not Path("o/strategies").exists()
    assert command(line, 2, "-s", "lowest").status == 0
    first = Path("o/report.html").read_text(encoding="utf-8")
    assert command("report o o/seats").status == 0
    assert Path("o/report.html").read_text(encoding="utf-8") == first
    assert "several runs" in command("show o").err


def test_a_run_says_that_the_page_beside_it_is_stale(command):
    command("duel pairs lowest --out o")
    command("report o")
    assert "Renew it" in command("duel pairs random --out o --overwrite").words


def test_a_title_replaces_the_games_name_and_stays_text(command):
    command("duel pairs lowest --out o")
    command("report o --title", "<i>Ours</i>")
    page = Path("o/report.html").read_text(encoding="utf-8")
    assert page.count(">&lt;i&gt;Ours&lt;/i&gt;</") == 2
    assert command("report o --title", " ").status == 2


def test_a_page_that_was_edited_is_not_replaced(command):
    command("duel pairs lowest --out o")
    command("report o")
    page = Path("o/report.html")
    page.write_bytes(edited := page.read_bytes().replace(b"<h1>", b"<h1>Our "))
    assert (command("report o").status, page.read_bytes()) == (2, edited)


def test_a_standard_study_is_not_played_into_the_folder_of_a_run(command):
    command("duel pairs lowest --out o")
    assert "as in durak report o." in command("report --out o").words


def test_runs_that_differ_only_in_their_players_get_one_conclusion(command):
    for name in ("pairs", "expert"):
        command(f"run -s {name} --by seat {ONE_TABLE} --games 20k --seed 1 --out {name}")
        command(f"compare --strong {name} --players 2 --games 30k --seed 1 --out compared-{name}")
    seats = durak.report(["pairs", "expert"]).read_text(encoding="utf-8")
    assert seats.count("<h2>Which seat is safest?") == 1
    assert re.search(
        r"of 100 games in .*?, the \w+( leader)? loses \d+ with pairs, and \d+ with expert", seats
    )
    compared = durak.report(["compared-pairs", "compared-expert"]).read_text(encoding="utf-8")
    assert compared.count('class="answer"') == 1
    assert "when expert plays" in compared
    assert "A bout is one attack" in compared


def test_a_player_is_not_said_to_agree_with_itself_or_on_too_few_games(command):
    for weak in ("lowest", "random"):
        command(f"compare --strong pairs --weak {weak} --players 2 --games 3k --out {weak}")
    page = durak.report(["lowest", "random"]).read_text(encoding="utf-8")
    assert (page.count("<h2>Fool with Couples or Five"), " agrees" in page) == (2, False)
    assert (
        "saver agrees" not in command("compare --strong pairs,saver --players 2 --games 120").words
    )


@pytest.mark.parametrize("change", [{"deck": 100_000}, {"hands": [[]] * 200}, {"seed": 2}])
def test_a_sample_game_that_cannot_be_played_is_damage(command, change):
    command(f"run -s pairs {ONE_TABLE} --games 10 --seed 1 --out o")
    stored = read_run(Path("o"))
    write_run(Path("o"), replace(stored, sample_game=stored.sample_game | change))
    assert "is damaged" in command("report o").words


def test_a_run_of_another_engine_gets_a_page_without_its_sample_game(command):
    command(f"run -s pairs {ONE_TABLE} --games 10 --seed 1 --out o")
    write_run(Path("o"), replace(read_run(Path("o")), engine_version=0))
    assert "A sample game" not in durak.report("o").read_text(encoding="utf-8")


def test_a_stored_table_that_does_not_exist_is_never_dealt(command):
    command(f"run -s pairs {ONE_TABLE} --games 10 --seed 1 --out o")
    stored = read_run(Path("o"))
    stored.encoded_study["grid"]["decks"] = [100_000]
    write_run(Path("o"), stored)
    assert command("run --out o --games 20").status == 2


@pytest.mark.parametrize("label", ["Dr. Evil", "durak master"])
def test_a_label_stays_in_its_sentence(label):
    durak.duel(f"{label}=pairs", "lowest", seed=1, out="o")
    page = durak.report("o").read_text(encoding="utf-8")
    whole = f"{label} is stronger than lowest in Fool with Couples with two players and 36 cards: "
    assert f'<a href="#section-1">{whole}' in page
    assert f'<p class="answer">{whole}' in page
    assert max(map(len, repr(durak.show("o")).splitlines())) <= 80


def test_a_page_tells_its_runs_and_their_bots_apart(write):
    for name, variant in (("a", "classic"), ("b", "five")):
        Path(name).mkdir()
        bot = write(f"{name}/mine.py", f'"""Bot {name}."""\nfrom durak import lead_pairs as lead')
        durak.tournament([bot, "lowest"], variant=variant, games=400, seed=1, out=f"{name}/o")
    page = durak.report(["a/o", "b/o"]).read_text(encoding="utf-8")
    assert re.findall(r'">(Head to head.*?)</a>', page) == [
        "Head to head (Fool with Couples)",
        "Head to head (Five)",
    ]
    assert "<dt>mine</dt>\n<dd>Bot a</dd>" in page
    assert "<dt>mine (2)</dt>\n<dd>Bot b</dd>" in page
    assert "mine (2) beats every other strategy in Five" in page


def test_the_standard_study_is_known_by_its_runs_and_not_by_a_folders_name(command):
    command(f"run -s pairs {ONE_TABLE} --games 30 --out seats")
    assert "How should I play?" not in durak.report("seats").read_text(encoding="utf-8")
    command(f"report -s pairs {ONE_TABLE} --games 30 --out o")
    Path("o/seats").rename("o/renamed")
    assert "How should I play?" in durak.report("o").read_text(encoding="utf-8")


def test_a_stored_run_suggests_the_page_on_itself(command):
    assert '\ndurak report "my run"\n' in command("run -s pairs --games 9 --out", "my run").err
