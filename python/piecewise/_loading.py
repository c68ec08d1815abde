"""Opens a game by its name, its path or its text."""

import difflib
import os
from functools import cache

from . import _native
from ._native import Game, State

NameOrPath = str | os.PathLike[str]


def load(game: NameOrPath, *, from_mover: bool = False) -> State:
    """The first state of a bundled game, or of the one in a `.game` file.

    With `from_mover`, actions and observations are seen from the player's own side.
    """
    names = _native.bundled_games()
    if isinstance(game, str) and game in names:
        return _bundled(game, from_mover).start
    path = os.fspath(game)
    if not os.path.exists(path):
        stem = os.path.basename(path).lower().removesuffix(".game")
        close = difflib.get_close_matches(stem, names, n=1)
        advice = f"did you mean {close[0]!r}?" if close else "bundled_games() lists those"
        raise FileNotFoundError(f"{path!r} is neither a file nor a bundled game; {advice}")
    return _native.compile_file(path, False, from_mover).start


def load_text(text: str, *, from_mover: bool = False) -> State:
    """The same for rules as text. They can extend a bundled game, and name no other file."""
    return _native.compile_text("text", text, from_mover).start


def start_of(game: NameOrPath | State, from_mover: bool) -> State:
    """A state as it is, or else the first of a game."""
    return game if isinstance(game, State) else load(game, from_mover=from_mover)


@cache
def _bundled(name: str, from_mover: bool) -> Game:
    return _native.compile_file(name, True, from_mover)
