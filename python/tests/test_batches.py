"""Batches, episodes, observations and symmetries."""

import copy
import pickle

import numpy as np
import pytest

import piecewise


def test_an_observation_worked_out_by_hand():
    state = piecewise.load("connectfour", from_mover=True).step(3).step(3).step(0)
    planes = dict(zip(state.game.plane_names, state.observation(), strict=True))
    assert np.argwhere(planes["own Disc"]).tolist() == [[4, 3]]
    assert np.argwhere(planes["enemy Disc"]).tolist() == [[5, 0], [5, 3]]
    assert planes["own to move"].all() and not planes["enemy to move"].any()
    buffer = np.full(state.game.observation_shape, np.nan, np.float32)
    assert state.observation(0, out=buffer) is buffer and (buffer[0] == planes["enemy Disc"]).all()


def test_a_mirror_image_is_the_mirrored_game():
    start = piecewise.load("connectfour")
    _, mirror = start.game.symmetries()
    left, right = start, start
    for column in [0, 0, 0, 0, 0, 0, 2]:
        left, right = left.step(column), right.step(6 - column)
    assert (mirror.of_observations(left.observation()) == right.observation()).all()
    assert (mirror.of_policies(left.action_mask()) == right.action_mask()).all()
    with pytest.raises(ValueError, match="shape"):
        mirror.of_policies(np.zeros(8))


def test_a_sealed_army_is_hidden_from_the_other_player():
    start = piecewise.load("chess2")
    first, second = (start.step(action) for action in start.legal_actions()[:2])
    assert (first.observation(1) == second.observation(1)).all()
    assert (first.observation(0) != second.observation(0)).any()


@pytest.mark.parametrize("name", ["tictactoe", "english_draughts", "four_player_teams"])
def test_a_batch_plays_as_episodes_do(name):
    start = piecewise.load(name, from_mover=True)
    batch = piecewise.Batch(start, 5, threads=2, max_steps=30, seed=7)
    steps, episodes = batch.reset(), [piecewise.Episode(start, max_steps=30) for _ in range(5)]
    for _ in range(70):
        actions = batch.random_actions()
        assert batch.step(actions.astype(np.uint16), out=steps) is steps
        for game, episode in enumerate(episodes):
            episode.step(actions[game])
            assert steps.rewards[game].tolist() == episode.rewards()
            ends = (episode.terminated, episode.truncated)
            assert (steps.terminated[game], steps.truncated[game]) == ends
            if any(ends):
                episode = episodes[game] = piecewise.Episode(start, max_steps=30)
            assert (steps.observations[game] == episode.observation()).all()
            assert (steps.masks[game] == episode.action_mask()).all()
            assert (steps.players[game], batch.state(game)) == (episode.to_move, episode.state)


def test_a_refused_step_changes_no_game():
    start = piecewise.load("tictactoe")
    batch = piecewise.Batch(start, 2)
    steps = batch.step([4, 0])
    for actions, out, error, words in [
        ([1, 0], None, piecewise.IllegalMoveError, r"game 1: action 0 \(Mark on 0 0\)"),
        ([1, -1], None, piecewise.IllegalMoveError, "game 1: there is no action -1"),
        ([1], None, ValueError, r"shape \(2,\), not \(1,\)"),
        ([1.0, 1.0], None, TypeError, "integers"),
        ([1, 1], steps._replace(masks=steps.masks[:1]), ValueError, "out.masks"),
        ([1, 1], steps._replace(truncated=steps.terminated), ValueError, "shares memory"),
        ([1, 1], steps.masks, TypeError, "Steps"),
    ]:
        with pytest.raises(error, match=words):
            batch.step(actions, out=out)
        assert [batch.state(0), batch.state(1)] == [start.step(4), start.step(0)]
    for size in [0, -1, 10**12]:
        with pytest.raises(ValueError, match="size"):
            piecewise.Batch(start, size)
    with pytest.raises(ValueError, match="not over"):
        piecewise.Batch(start.with_position("MMM/mm1/3 b"), 1)


def test_an_episode_ends_by_repetition_and_keeps_its_history_when_copied():
    episode = piecewise.Episode(piecewise.load("chess"))
    for move in ["Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1"]:
        episode.step(*episode.state.actions_of(move))
    for twin in [copy.deepcopy(episode), pickle.loads(pickle.dumps(episode))]:
        twin.step(*twin.state.actions_of("Ng8"))
        assert twin.outcome().result == "Draw" and twin.legal_actions() == []
    assert not episode.terminated
