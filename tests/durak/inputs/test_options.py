"""One entry for each option serves the command line, Python and study files."""

import inspect

import pytest

import cli
import durak
from durak.questions.series.options import SeriesOptions


def refusal(question, **options):
    with pytest.raises(durak.InputError) as refused:
        question(**options)
    return str(refused.value)


@pytest.mark.parametrize(
    ("key", "value"), [("games", "0"), ("players", "9"), ("seed", "x"), ("threads", "0")]
)
def test_an_error_names_the_option_as_its_caller_wrote_it(command, write, key, value):
    write("s.toml", f'{key} = "{value}"')
    assert command(f"run --{key} {value}").err.startswith(f"Error: --{key} must be")
    assert refusal(durak.run, **{key: value}).startswith(f"{key} must be")
    assert refusal(durak.run, study="s.toml").startswith(f"{key} in 's.toml' must be")
    assert command("run --study s.toml").err.startswith(f"Error: {key} in 's.toml' must be")
    assert command(f"run --study s.toml --{key} {value}").err.startswith(f"Error: --{key} must")


def test_an_error_about_a_name_in_a_study_file_says_where_it_stands(write):
    write("s.toml", 'strong = "pears"')
    assert refusal(durak.compare, study="s.toml").startswith("strong in 's.toml': Unknown strategy")


def test_errors_in_python_mention_no_flags(write):
    write("file", "")
    write("plain.py", "import json\ndef lead(view): return json.loads('1')")
    small = {"strategies": "pairs", "players": 2, "games": 10}
    durak.run(**small, seed=1, out="o")
    messages = [
        refusal(durak.run, lineup="pairs,pairs", players=3),
        refusal(durak.run, lineup="pairs,pairs", strategies="pairs"),
        refusal(durak.run, **small, seed=2, out="o"),
        refusal(durak.run, **small, out="file"),
        refusal(durak.run, **small, save_games="games.txt"),
        refusal(durak.run, **small, scheduler="x", threads=1),
        refusal(durak.run, strategies="plain.py"),
        refusal(durak.duel, players="2-3"),
        refusal(durak.compare, vary="hand_size"),
        refusal(durak.show, folder="o", by="trumps"),
        refusal(durak.show, folder="nowhere"),
        refusal(durak.advise, hand="7h"),
    ]
    assert [message for message in messages if "--" in message or " -s" in message] == []
    assert "overwrite=True" in messages[2]


def test_one_entry_gives_the_flag_the_argument_and_the_help(command):
    entry = SeriesOptions.entries()["length"]
    assert f"--length N {entry.help} [default: 10]" in command("series --help").words
    parameter = inspect.signature(durak.series).parameters["length"]
    assert (parameter.default, parameter.annotation) == (10, int | str)
    assert entry.help in durak.series.__doc__


@pytest.mark.parametrize("name", sorted(set(cli.commands.commands) & set(durak.__all__)))
def test_a_command_and_its_function_have_the_same_options(name):
    flags = {parameter.name for parameter in cli.commands.commands[name].params}
    arguments = set(inspect.signature(getattr(durak, name)).parameters)
    assert arguments <= flags <= arguments | {"format", "quiet", "variants"}
