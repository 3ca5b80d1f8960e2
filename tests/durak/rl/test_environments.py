"""`durak.env`, `durak.vector_env` and `durak.policy`."""

import copy
import json
import pickle
import random
import warnings
from functools import partial

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test
from support import ONE_TABLE, ROOT, SMALL, tables

import durak
from durak.rl.actions import ACTIONS, DONE, UNFINISHED_MOVE, Draft, add_action
from durak.rl.episodes import observe_draft
from durak.rl.observations import FIELDS, SIZE
from simulator.game.house_rules import load_rules
from simulator.game.positions import determinize
from simulator.game.rules import PRESETS
from simulator.game.state import GameState
from simulator.game.view import game_behind, view_of
from simulator.native.compiling import dispatcher
from simulator.native.records import copy_of

EVERY_PRESET = [*PRESETS, *(f"{name}:teams=yes" for name in PRESETS)]


def observed(game, draft):
    row, mask = np.zeros(SIZE, np.int8), np.zeros(ACTIONS, np.int8)
    observe_draft(game, draft, row, mask)
    return row, mask


def by_field(row):
    ends = np.cumsum([size for size, _ in FIELDS.values()])
    return dict(zip(FIELDS, np.split(row, ends[:-1]), strict=True))


def as_cards(flags):
    return sum(1 << int(place) for place in np.flatnonzero(flags))


def buildable(game, draft, seen):
    """Every move that some allowed actions complete. No action may lead to a dead end."""
    if draft.tobytes() in seen:
        return set()
    seen.add(draft.tobytes())
    moves, actions = set(), np.flatnonzero(observed(game, draft)[1]).tolist()
    assert actions
    for action in actions:
        move = add_action(game, further := copy_of(draft), action)
        moves |= buildable(game, further, seen) if move == UNFINISHED_MOVE else {move}
    return moves


def first_allowed(observation, mask):
    return mask.argmax()


def random_actions(chance, masks):
    return (chance.random(masks.shape) * masks).argmax(axis=-1)


@pytest.mark.parametrize("variant", EVERY_PRESET)
def test_pettingzoos_own_tests_pass(variant):
    with warnings.catch_warnings():
        # It exempts its own games with an action mask from these two, by their names.
        warnings.filterwarnings("ignore", "Observation space for each agent probably")
        warnings.filterwarnings("ignore", "Observation is not a NumPy array")
        api_test(durak.env(variant), num_cycles=300)
    seed_test(partial(durak.env, variant))


@settings(max_examples=60)
@given(tables() | tables(in_teams=True), st.integers(0, 999))
@example((load_rules("classic:hand_size=8:leads=1/3+1/2+2+1/3+2/4+1+1/1+1+1"), 24, 2), 1)
def test_the_actions_build_every_legal_move_and_no_other(table, seed):
    (rules, deck, players), chance = table, random.Random(seed)
    game = durak.Game(rules, players, deck, seed)
    for _ in range(40):
        if game.is_over:
            break
        if durak.count(game.view.hand) <= 10:
            built = buildable(game_behind(game.view), Draft.blank(), set())
            assert built == set(game.legal_moves())
        game.play(chance.choice(game.legal_moves()))


@pytest.fixture(scope="module")
def redealt():
    compiled = dispatcher(lambda game, other, key: determinize(view_of(game), other, key), None)

    def deal_again(game, key):
        other = GameState.blank()
        compiled(game, other, key)
        return other

    return deal_again


@settings(max_examples=40)
@given(tables() | tables(in_teams=True), st.integers(0, 999))
def test_an_observation_is_the_view_and_holds_nothing_hidden(redealt, table, seed):
    (rules, deck, players), chance = table, random.Random(seed)
    game = durak.Game(rules, players, deck, seed)
    for turn in range(40):
        if game.is_over:
            break
        view, state = game.view, game_behind(game.view)
        row, mask = observed(state, Draft.blank())
        assert data_equivalence((row, mask), observed(redealt(state, turn), Draft.blank()))
        fields = by_field(row)
        for name in ("hand", "lead", "beaten", "covers", "discards", "unseen", "turn_up"):
            assert as_cards(fields[name]) == getattr(view, name), name
        seats = [(view.seat + place - 1) % players + 1 for place in range(players)]
        for name in ("cards_held", "is_in", "is_partner"):
            assert fields[name][:players].tolist() == list(map(getattr(view, name), seats))
        known = list(map(as_cards, fields["known"].reshape(6, 52)))
        assert known[: players - 1] == list(map(view.known, seats[1:]))
        assert seats[fields["defender"].argmax()] == view.defender
        game.play(chance.choice(game.legal_moves()))


def test_an_agent_learns_nothing_of_another_agents_turn():
    env, chance = durak.env("podkidnoy", 3), np.random.default_rng(1)
    env.reset(seed=1)
    while not any(env.terminations.values()):
        for agent in set(env.agents) - {env.agent_selection}:
            seen = env.observe(agent)
            private = [by_field(seen["observation"])[f] for f in ("picked", "decision", "room")]
            assert not np.concatenate([seen["action_mask"], *private]).any()
        env.step(random_actions(chance, env.last()[0]["action_mask"]))


@pytest.mark.parametrize("variant", ["prostoy", "perevodnoy:teams=yes"])
def test_an_environment_and_a_policy_play_the_game_that_replay_shows(variant):
    env, rewards = durak.env(variant, 4), {}
    env.reset(seed=5)
    env.reset()
    for agent in env.agent_iter():
        seen, rewards[agent], is_over, *_ = env.last()
        env.step(None if is_over else first_allowed(*seen.values()))
    game, bot = durak.Game(variant, 4, seed=5, deal=2), durak.policy(first_allowed)
    while not game.is_over:
        game.play(game.suggest(bot))
    fair = np.mean(game.losses)
    assert [rewards[f"player_{n}"] for n in range(4)] == pytest.approx(fair - np.array(game.losses))


def test_a_defender_is_shown_one_card_at_a_time_and_may_take_only_at_first():
    game = durak.Game(hands=["7h 7s 9d", "8h Ks Ac"], stock="6c Jd 10s")
    game.play("7h 7s")
    state, draft = game_behind(game.view), Draft.blank()
    for shown, allowed in (("7h", [26, DONE]), ("7s", [47])):  # 4 × (8 − 2) + 2 is 8♥.
        row, mask = observed(state, draft)
        assert as_cards(by_field(row)["shown"]) == durak.cards(shown)
        assert np.flatnonzero(mask).tolist() == allowed
        move = add_action(state, draft, allowed[0])
    assert move == durak.cards("7h 7s 8h Ks")


@pytest.mark.parametrize(
    ("variant", "against"), [("classic", "pairs"), ("podkidnoy:teams=yes", "master")]
)
def test_the_vector_environment_is_gymnasiums_own_vector_of_the_single_one(variant, against):
    single = partial(durak.env, variant, against=against)
    theirs = SyncVectorEnv([single] * 5, autoreset_mode=AutoresetMode.SAME_STEP)
    ours, chance = durak.vector_env(5, against=against, variant=variant), np.random.default_rng(1)
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    seen, _ = ours.reset(seed=7)
    assert data_equivalence(seen, theirs.reset(seed=7)[0])
    endings = 0
    for _ in range(200):
        actions = random_actions(chance, ours.action_masks())
        (seen, *results, info), (expected, *their_results, their_info) = (
            each.step(actions) for each in (ours, theirs)
        )
        assert seen in ours.observation_space
        assert data_equivalence((seen, results), (expected, their_results))
        assert info.keys() == their_info.keys()
        for number in np.flatnonzero(results[1]):
            assert data_equivalence(info["final_obs"][number], their_info["final_obs"][number])
            endings += 1
    assert endings > 5


def test_gymnasiums_own_check_passes_with_allowed_actions(monkeypatch):
    env = durak.env(against="pairs", render_mode="ansi")
    env.reset(seed=1)
    monkeypatch.setattr(env.action_space, "sample", lambda: env.action_masks().argmax())
    step = env.step  # The check samples one action before a reset, and plays it after.
    monkeypatch.setattr(env, "step", lambda _: step(env.action_space.sample()))
    with pytest.warns(UserWarning, match="not having a spec"):
        check_env(env)
    assert "The learner has seat" in env.render()


def test_the_mean_reward_is_what_a_run_measures():
    env, rewards = durak.vector_env(512, against="pairs", players=3), []
    seen, _ = env.reset(seed=1)
    for _ in range(1500):
        seen, reward, is_over, *_ = env.step(seen["action_mask"].argmax(axis=1))
        rewards += reward[is_over].tolist()
    bot = durak.policy(first_allowed)
    row = durak.run([bot], field="pairs", **SMALL | {"players": 3, "games": 1500}).table.iloc[0]
    assert row.loss_low < 1 / 3 - np.mean(rewards) < row.loss_high


def test_a_forbidden_action_is_refused_and_changes_no_game():
    env = durak.vector_env(3)
    with pytest.raises(durak.InputError, match="Call reset first"):
        env.step([0, 0, 0])
    seen, _ = env.reset(seed=1)
    actions = seen["action_mask"].argmax(axis=1)
    for wrong in (
        [*actions[:2], 0],
        [*actions[:2], 99],
        [*actions[:2], -1],
        actions[:2],
        actions / 1,
    ):
        with pytest.raises(durak.InputError, match=r"in game 2|3 whole numbers"):
            env.step(wrong)
    assert (env.action_masks() == seen["action_mask"]).all()


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_an_environment_goes_its_own_way(copied):
    env = durak.vector_env(4, against="master")
    start, _ = env.reset(seed=1)

    def after_some_steps(own):
        for _ in range(60):
            seen, *_ = own.step(own.action_masks().argmax(axis=1))
        return seen

    of_the_copy = after_some_steps(copied(env))
    assert (env.action_masks() == start["action_mask"]).all()
    assert data_equivalence(of_the_copy, after_some_steps(env))


def test_ctrl_c_in_a_policy_is_no_fault():
    def interrupted(observation, mask):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        durak.Game().suggest(durak.policy(interrupted))


def test_an_opponents_fault_is_explained(write):
    env = durak.vector_env(8, against=write("bad.py", "def lead(view):\n    return 0"))
    with pytest.raises(durak.StrategyError, match="bad made an illegal lead"):
        env.reset(seed=1)


def test_a_policy_plays_from_a_file_and_its_faults_are_explained(command, write):
    write("mine.py", "import durak\nbot = durak.policy(lambda seen, mask: mask.argmax())")
    from_file = command(f"run -s mine.py -s pairs {ONE_TABLE} --games 100 --seed 1 --format csv")
    as_object = durak.run([durak.policy(first_allowed), "pairs"], **SMALL | {"games": 100})
    assert from_file.table.wins.tolist() == as_object.table.wins.tolist()
    write("bad.py", "import durak\nbot = durak.policy(lambda seen, mask: {}['x'])")
    assert "bad.py, line 2" in command("duel bad.py pairs").words
    for action, words in ((0, "chose action 0"), (None, "returned no action")):
        with pytest.raises(durak.StrategyError, match=rf"(?s){words}.*durak\.replay\("):
            durak.duel(durak.policy(lambda seen, mask, action=action: action), "pairs")


def test_a_run_with_a_policy_that_cannot_be_copied_is_stored_and_goes_on(without_pictures):
    numbers = (n for n in iter(int, 1))  # No generator can be pickled.
    bot = durak.policy(lambda seen, mask: mask.argmax() + next(numbers))
    durak.run([bot, "pairs"], **SMALL | {"games": 20}, out="run")
    with pytest.raises(durak.InputError, match="name it again"):
        durak.run(games=40, out="run")
    longer = durak.run([bot, "pairs"], games=40, out="run")
    assert durak.show("run").table.equals(longer.table)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr("durak.rl.making.find_spec", lambda name: None)
    with pytest.raises(durak.InputError, match=r"\.\[rl\]"):
        durak.env()


def test_observations_of_version_1_never_change():
    stored = json.loads((ROOT / "tests" / "stored" / "observations-1.json").read_text())
    env = durak.env(stored["variant"])
    env.reset(seed=stored["seed"])
    for step in stored["steps"]:
        row, mask = env.last()[0].values()
        assert (np.repeat(np.arange(SIZE), row).tolist(), np.flatnonzero(mask).tolist()) == (
            step["row"],
            step["allowed"],
        )
        env.step(step["action"])


def test_the_manual_gives_each_fields_place():
    manual, start = (ROOT / "docs" / "learning.md").read_text(encoding="utf-8"), 0
    for name, (size, _) in FIELDS.items():
        assert f"| `{name}` | {start} | {size} |" in manual
        start += size


def test_gymnasiums_statistics_count_whole_episodes():
    envs, steps, ended = RecordEpisodeStatistics(durak.vector_env(1)), 0, 0
    seen, _ = envs.reset(seed=1)
    while ended < 3:
        seen, _, (is_over,), _, info = envs.step(seen["action_mask"].argmax(axis=1))
        steps += 1
        if is_over:
            assert info["episode"]["l"][0] == steps
            steps, ended = 0, ended + 1


@pytest.mark.parametrize("kind", [bool, np.int8, int])
def test_a_reset_mask_of_any_type_resets_the_games_that_it_marks(kind):
    envs = durak.vector_env(3)
    before = envs.reset(seed=1)[0]["observation"]
    after = envs.reset(options={"reset_mask": np.array([0, 0, 1], kind)})[0]["observation"]
    assert (before != after).any(axis=1).tolist() == [False, False, True]
    for wrong in ([2], [0, 1, 2]):
        with pytest.raises(durak.InputError, match="3 truth values"):
            envs.reset(options={"reset_mask": wrong})


@pytest.mark.parametrize(
    "make", [partial(durak.env, against="pairs"), partial(durak.vector_env, 2)]
)
def test_the_seed_of_an_unseeded_reset_gives_its_deal_again(make):
    env = make()
    seen, _ = env.reset()
    assert data_equivalence(make().reset(seed=env.np_random_seed)[0], seen)
