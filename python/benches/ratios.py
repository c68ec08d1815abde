"""Times random play from Python against OpenSpiel's, on one thread, and prints a table.

It needs a release build, `pip install "./python[openspiel]"`. Memory is read as Linux reports it.
"""

import multiprocessing
import os
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import random

import pyspiel

import piecewise

GAMES = {
    "tictactoe": "tic_tac_toe",
    "connectfour": "connect_four",
    "othello": "othello",
    "breakthrough": "breakthrough",
    "chess": "chess",
}
BATCH, SECONDS, PAIRS = 1024, 0.15, 7
# Each does some work, and returns how many steps that was.
Loop = Callable[[], int]


def batched(start: piecewise.State) -> Loop:
    batch = piecewise.Batch(start, BATCH)
    steps = batch.reset()

    def loop() -> int:
        batch.step(batch.random_actions(), out=steps)
        return BATCH

    # Games that began together must first spread out.
    for _ in range(600):
        loop()
    return loop


def their_observed(game: pyspiel.Game) -> int:
    state, steps = game.new_initial_state(), 0
    while actions := state.legal_actions():
        state.legal_actions_mask()
        state.observation_tensor()
        state.apply_action(actions[int(random() * len(actions))])
        steps += 1
    return steps


def single(state: piecewise.State) -> int:
    steps = 0
    while actions := state.legal_actions():
        state = state.step(actions[int(random() * len(actions))])
        steps += 1
    return steps


def in_place(start: piecewise.State) -> int:
    episode, steps = piecewise.Episode(start), 0
    while actions := episode.legal_actions():
        episode.step(actions[int(random() * len(actions))])
        steps += 1
    return steps


def single_as_text(state: piecewise.State) -> int:
    steps = 0
    while not state.is_over:
        moves = state.legal_moves()
        state = state.play(moves[int(random() * len(moves))])
        steps += 1
    return steps


def their_single(game: pyspiel.Game) -> int:
    state, steps = game.new_initial_state(), 0
    while actions := state.legal_actions():
        state.apply_action(actions[int(random() * len(actions))])
        steps += 1
    return steps


def rate(loop: Loop) -> float:
    began, steps = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - began) < SECONDS:
        steps += sum(loop() for _ in range(10))
    return steps / elapsed


def compared(ours: Loop, theirs: Loop) -> str:
    pairs = [(rate(ours), rate(theirs)) for _ in range(PAIRS)]
    speed = statistics.median(first for first, _ in pairs)
    return f"{speed / 1e6:.2f}, {statistics.median(a / b for a, b in pairs):.1f}x"


def memory(name: str) -> str:
    """The megabytes that a batch of 10,000 holds after 200 steps, and those of its arrays."""

    def resident() -> int:
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")

    start = piecewise.load(name)
    before = resident()
    batch = piecewise.Batch(start, 10_000)
    steps = batch.reset()
    for _ in range(200):
        batch.step(batch.random_actions(), out=steps)
    arrays = sum(array.nbytes for array in steps)
    return f"{(resident() - before - arrays) / 1e6:.0f} + {arrays / 1e6:.0f}"


def main() -> None:
    print("| Game | `Batch` | `State` | `Episode` | `State`, by text | 10,000 games, MB |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, their_name in GAMES.items():
        start, game = piecewise.load(name), pyspiel.load_game(their_name)
        cells = [
            compared(batched(start), partial(their_observed, game)),
            compared(partial(single, start), partial(their_single, game)),
            compared(partial(in_place, start), partial(their_single, game)),
            compared(partial(single_as_text, start), partial(their_single, game)),
        ]
        # A new process has no freed memory to use again.
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            cells.append(pool.apply(memory, [name]))
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
