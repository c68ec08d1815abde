"""PettingZoo's own tests, on every bundled game."""

import pytest
from pettingzoo.test import api_test, render_test, seed_test

import piecewise

# It warns of any observation that is a dictionary, unless the game is one of its own.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("name", piecewise.bundled_games())
def test_the_api_and_seeds(name):
    api_test(piecewise.pettingzoo.env(name, max_steps=80), num_cycles=100)
    seed_test(lambda: piecewise.pettingzoo.env(name), num_cycles=10)


def test_rendering():
    render_test(lambda render_mode=None: piecewise.pettingzoo.env("hex", render_mode=render_mode))


def test_each_agent_is_told_its_reward():
    env, script, rewards = piecewise.pettingzoo.env("tictactoe"), [0, 3, 1, 4, 2], {}
    env.reset()
    with pytest.raises(piecewise.IllegalMoveError):
        env.step(9)
    for agent in env.agent_iter():
        _, rewards[agent], terminated, _, _ = env.last()
        env.step(None if terminated else script.pop(0))
    assert rewards == {"player_0": 1, "player_1": -1}
