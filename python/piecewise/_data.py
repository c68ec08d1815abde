"""The exceptions and plain values that the native module gives."""

import base64
import html
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Scalar = TypeVar("Scalar", bound=np.generic)


@dataclass(frozen=True)
class Diagnostic:
    """One fault in a game's rules, with the fields that `piecewise check --format json` gives."""

    code: str
    path: str
    file: str
    line: int
    column: int
    message: str
    help: str | None
    rendered: str
    is_error: bool

    def __str__(self) -> str:
        return self.rendered


class RulesError(ValueError):
    """The rules have a mistake. It reads as `piecewise check` shows it."""

    def __init__(self, diagnostics: tuple[Diagnostic, ...]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


class IllegalMoveError(ValueError):
    """A move or an action cannot be made."""


class PositionError(ValueError):
    """A position is malformed, or cannot occur."""


class RecordError(ValueError):
    """A saved game cannot be read."""


class WeightsError(ValueError):
    """The computer's weights are missing, damaged, or for other rules."""


class LimitError(RuntimeError):
    """A position has too many chains of captures to list."""


@dataclass(frozen=True)
class Outcome:
    """How a game ended. A draw has neither winners nor losers."""

    winners: tuple[int, ...]
    losers: tuple[int, ...]
    result: str
    reason: str

    def __str__(self) -> str:
        return f"{self.result}. {self.reason}"


@dataclass(frozen=True)
class Playouts:
    """The tally of some random games. `losses` counts those that nobody won."""

    wins: list[int]
    losses: list[int]
    draws: int
    unfinished: int
    plies: int


class Steps(NamedTuple):
    """What a batch's step gives, with a row for each game.

    For a game that has just ended, the first three are already those of the next. `rewards` has a
    column for each player.
    """

    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]
    players: NDArray[np.uint8]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Symmetry:
    """A turn or a reflection of the board. Each table tells where to look in the original."""

    cells: NDArray[np.intp]
    actions: NDArray[np.intp]

    def of_observations(self, planes: NDArray[Scalar]) -> NDArray[Scalar]:
        """The image of an array whose last two axes are the rows and the columns."""
        if planes.shape[-2:] != self.cells.shape:
            raise ValueError(f"the shape must end in {self.cells.shape}, but is {planes.shape}")
        return planes.reshape(*planes.shape[:-2], self.cells.size)[..., self.cells]

    def of_policies(self, values: NDArray[Scalar]) -> NDArray[Scalar]:
        """The image of an array whose last axis is the actions, such as a mask."""
        if values.shape[-1:] != self.actions.shape:
            raise ValueError(f"the shape must end in {self.actions.size}, but is {values.shape}")
        return values[..., self.actions]


def figure(svg: str, caption: str) -> str:
    """A board for a notebook. As an image, it cannot take its drawings from another on the page."""
    source = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    text = html.escape(caption)
    return f'<figure><img src="{source}" alt="{text}"><figcaption>{text}</figcaption></figure>'
