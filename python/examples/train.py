"""Teaches a small network a game by self-play, with NumPy alone, and tries it against random play.

python train.py connectfour --seconds 60
"""

import argparse
import time

import numpy as np
from numpy.typing import NDArray

import piecewise

Floats = NDArray[np.float32]
GAMES, STEPS, HIDDEN, RATE = 256, 64, 128, 0.004
# The weight of a bonus for keeping its options open.
EXPLORATION = 0.15


def flattened(observations: Floats) -> Floats:
    """Scales down any plane that is all ones, which would drown out the pieces."""
    totals = np.maximum(observations.sum(axis=(2, 3), keepdims=True), 1)
    is_full = totals == observations[0, 0].size
    return np.where(is_full, observations / totals, observations).reshape(len(observations), -1)


class Agent:
    """A policy with one hidden layer, trained by REINFORCE and Adam."""

    def __init__(self, game: piecewise.Game, rng: np.random.Generator) -> None:
        inputs = int(np.prod(game.observation_shape))
        first = rng.standard_normal((inputs, HIDDEN), np.float32) / np.float32(inputs**0.5)
        self.weights: list[Floats] = [first, np.zeros((HIDDEN, game.action_count), np.float32)]
        self.moments = [np.zeros((2, *layer.shape), np.float32) for layer in self.weights]
        self.rng = rng

    def forward(self, observations: Floats, masks: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        hidden = np.maximum(flattened(observations) @ self.weights[0], 0)
        logits = np.where(masks, hidden @ self.weights[1], -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True)

    def act(self, steps: piecewise.Steps, luck: float) -> NDArray[np.intp]:
        _, policy = self.forward(steps.observations, steps.masks)
        scores = np.log(policy + 1e-9) + luck * self.rng.gumbel(size=policy.shape)
        return np.asarray(np.where(steps.masks, scores, -np.inf).argmax(axis=1))

    def learn(
        self, seen: Floats, masks: NDArray[np.bool_], actions: NDArray[np.intp], results: Floats
    ) -> None:
        hidden, policy = self.forward(seen, masks)
        logs = np.log(policy + 1e-9)
        entropy = -(policy * logs).sum(axis=1, keepdims=True)
        results = results - results.mean()
        slope = -policy * (results[:, None] + EXPLORATION * (logs + entropy))
        slope[np.arange(len(actions)), actions] += results
        inner = (slope @ self.weights[1].T) * (hidden > 0)
        gradients = [flattened(seen).T @ inner, hidden.T @ slope]
        for layer, moments, gradient in zip(self.weights, self.moments, gradients, strict=True):
            moments[0] += 0.1 * (gradient - moments[0])
            moments[1] += 0.01 * (gradient**2 - moments[1])
            layer += RATE * moments[0] / (np.sqrt(moments[1]) + 1e-6)


def practise(agent: Agent, batch: piecewise.Batch, steps: piecewise.Steps) -> piecewise.Steps:
    """Plays on, and learns from each of its actions whose game has ended since."""
    # In some games one seat plays at random, or it would only ever meet its own habits.
    played, random_seats = [], np.arange(len(batch)) % (len(batch.game.players) + 1)
    for _ in range(STEPS):
        own = agent.act(steps, luck=1)
        actions = np.where(steps.players == random_seats, batch.random_actions(), own)
        played.append((steps, actions, steps := batch.step(actions)))
    rewards, lessons = np.full_like(steps.rewards, np.nan), []
    for before, actions, after in reversed(played):
        ended = after.terminated | after.truncated
        rewards[ended] = after.rewards[ended]
        results = rewards[np.arange(len(batch)), before.players]
        known = ~np.isnan(results) & (before.players != random_seats)
        lessons.append([it[known] for it in (before.observations, before.masks, actions, results)])
    # Mixed, so that each update sees early moves and late ones.
    columns = [np.concatenate(column) for column in zip(*lessons, strict=True)]
    for part in np.array_split(agent.rng.permutation(len(columns[0])), 8):
        if len(part) > 0:
            agent.learn(*(column[part] for column in columns))
    return steps


def trial(agent: Agent, start: piecewise.State, games: int = 1000) -> str:
    """How it does against random play, from each seat in turn."""
    batch = piecewise.Batch(start, games, max_steps=1000)
    steps, results = batch.reset(), np.full(games, np.nan)
    seats = np.arange(games) % len(start.game.players)
    while np.isnan(results).any():
        own = agent.act(steps, luck=0.01)
        steps = batch.step(np.where(steps.players == seats, own, batch.random_actions()))
        first = (steps.terminated | steps.truncated) & np.isnan(results)
        results[first] = steps.rewards[first, seats[first]]
    return f"wins {np.mean(results > 0):.1%}, loses {np.mean(results < 0):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="connectfour", help="a name or a .game file")
    parser.add_argument("--seconds", type=float, default=60, help="the most time to train for")
    parser.add_argument("--rounds", type=int, default=10**9, help="the most rounds of self-play")
    arguments = parser.parse_args()

    start = piecewise.load(arguments.game, from_mover=True)
    agent = Agent(start.game, np.random.default_rng(0))
    print(f"Untrained, against random play: {trial(agent, start)}")
    batch, began = piecewise.Batch(start, GAMES), time.monotonic()
    steps = batch.reset()
    for number in range(1, arguments.rounds + 1):
        steps = practise(agent, batch, steps)
        if time.monotonic() - began > arguments.seconds:
            break
        if number % 250 == 0:
            print(f"After {number * GAMES * STEPS:,} steps: {trial(agent, start)}", flush=True)
    print(f"Trained, against random play: {trial(agent, start)}")


if __name__ == "__main__":
    main()
