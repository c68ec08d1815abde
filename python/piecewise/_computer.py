"""The computer player."""

import os
from dataclasses import dataclass

from ._native import Match, State


@dataclass(frozen=True, kw_only=True)
class Computer:
    """A player for any game: of a `level` from 1 to 10, or the best within `nodes` or `seconds`.

    With none of those it has level 5. `weights` is a file from `piecewise train`, or `"shipped"`.
    With one thread and no `seconds`, the same settings always give the same move.
    """

    level: int | None = None
    nodes: int | None = None
    seconds: float | None = None
    seed: int = 0
    threads: int = 1
    weights: str | os.PathLike[str] | None = None

    def choose(self, game: Match | State) -> str | None:
        """Its move, or `None` if there is none. Only in a match does it know about repetition."""
        return (Match(game) if isinstance(game, State) else game)._choose(self)
