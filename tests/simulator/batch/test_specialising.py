import pytest
from support import SMALL

import durak
from simulator.batch import runner, specialising
from simulator.native.compiling import on_compiling


@pytest.fixture
def specialised(monkeypatch):
    """Makes every run a long one. Returns the kernels that they get."""
    made = []

    def noting(*arguments):
        made.append(specialising.specialised_kernels(*arguments))
        return made[-1]

    def start():
        monkeypatch.setattr(runner, "REPAYS_COMPILING", 0)
        monkeypatch.setattr(runner, "REPAYS_LOADING", 0)
        monkeypatch.setattr("simulator.batch.experiment.specialised_kernels", noting)
        return made

    return start


@pytest.mark.parametrize(
    "variant", ["classic,prostoy", "perevodnoy,проездной:trumps=two:swap:safe_suit=spades"]
)
def test_a_specialised_kernel_plays_the_same_games(specialised, variant):
    pool = ["hoarder:keep_from=12", "lowest", "hoarder"]
    options = SMALL | {"variant": variant, "players": [2, 5]}
    general = durak.run(pool, **options).table
    made = specialised()
    assert durak.run(pool, **options).table.equals(general)
    assert made


@pytest.mark.slow
def test_a_kernel_for_some_rules_is_not_used_under_others(specialised):
    variants = ("simple", "simple:last_bout=defender_loses")
    general = [durak.run("lowest", **SMALL | {"variant": each}).table for each in variants]
    specialised()
    for variant, expected in zip(variants, general, strict=True):
        assert durak.run("lowest", **SMALL | {"variant": variant}).table.equals(expected)


@pytest.mark.slow
def test_rules_with_the_same_decisions_but_other_bouts_get_a_kernel_each(specialised):
    options = SMALL | {"variant": ["classic", "classic:teams=yes"], "players": 4}
    general = durak.run("pairs,lowest", **options).table
    made = specialised()
    assert durak.run("pairs,lowest", **options).table.equals(general)
    assert len(set(made)) == 2


@pytest.mark.parametrize("fault", ["view.unseen", "view.memory[view.stock_size]"])
@pytest.mark.slow
def test_it_reports_a_plug_ins_fault_in_the_same_words(specialised, write, fault):
    lead = f"def lead(view): return {fault} if view.stock_size == 9 else lowest(view.hand)"
    write("mine.py", f"from durak import lowest\n{lead}")

    def message():
        with pytest.raises(durak.StrategyError) as raised:
            durak.run(lineup="mine.py,mine.py", **SMALL)
        return str(raised.value)

    general, made = message(), specialised()
    assert (message(), bool(made)) == (general, True)


def test_a_short_run_compiles_no_kernel_for_its_strategies():
    durak.run("shedder,lowest", **SMALL)
    compiled = []
    with on_compiling(lambda: compiled.append(True)):
        durak.run("lowest,shedder", **SMALL | {"games": "1M"})
    assert not compiled
