"""Rebuilds what was pickled.

Pickles name these functions, so each keeps its name and its arguments. A new form gets a new one.
"""

from functools import lru_cache

from . import _native
from ._native import Episode, Game, Match, State

Source = tuple[str, tuple[tuple[str, bytes], ...]]


# A worker that gets many states of one game compiles it once.
@lru_cache(maxsize=64)
def game_v1(source: Source, from_mover: bool) -> Game:
    path, contents = source
    return _native.compile_contents(path, dict(contents), from_mover)


def state_v1(game: Game, position: str, begun: list[int]) -> State:
    state = game.start.with_position(position)
    for action in begun:
        state = state.step(action)
    return state


def episode_v1(start: State, max_steps: int, actions: list[int]) -> Episode:
    episode = Episode(start, max_steps=max_steps)
    for action in actions:
        episode.step(action)
    return episode


def match_v1(start: State, moves: list[str]) -> Match:
    match = Match(start)
    for move in moves:
        match.play(move)
    return match
