"""Board games from their rules, as fast environments for agents.

>>> import piecewise
>>> state = piecewise.load("chess").play("e4")
>>> state.perft(2)
600
"""

from ._computer import Computer
from ._data import (
    Diagnostic,
    IllegalMoveError,
    LimitError,
    Outcome,
    Playouts,
    PositionError,
    RecordError,
    RulesError,
    Steps,
    Symmetry,
    WeightsError,
)
from ._loading import load, load_text
from ._native import Batch, Episode, Game, Match, Record, Records, State, bundled_games

__all__ = [
    "Batch",
    "Computer",
    "Diagnostic",
    "Episode",
    "Game",
    "IllegalMoveError",
    "LimitError",
    "Match",
    "Outcome",
    "Playouts",
    "PositionError",
    "Record",
    "RecordError",
    "Records",
    "RulesError",
    "State",
    "Steps",
    "Symmetry",
    "WeightsError",
    "bundled_games",
    "load",
    "load_text",
]


def __getattr__(name: str) -> object:
    """Imports an adapter when it is first used, since each needs an optional package."""
    if name in ("openspiel", "pettingzoo"):
        from importlib import import_module

        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
