"""The adapter, and agreement with OpenSpiel's own version of each game that it has."""

import random
import re

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts

import piecewise

POINTS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split()  # noqa: SIM905
TWISTS = ["b5ccw", "b5cw", "e5ccw", "e5cw", "e2ccw", "e2cw", "b2ccw", "b2cw"]


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def cell(row, column, rows):
    return f"{chr(ord('a') + column)}{rows - row}"


def cells(text, rows):
    """Each row and column, counted from 0 at the top left, as a file and a rank."""
    found = numbers(text)
    return "".join(cell(*found[at : at + 2], rows) for at in range(0, len(found), 2))


def flipped(text, rows):
    return re.sub(r"\d", lambda rank: str(rows + 1 - int(rank[0])), text.rstrip("*"))


def draughts(text):
    squares = [4 * (int(r) - 1) + (ord("h") - ord(f)) // 2 + 1 for f, r in (text[:2], text[2:])]
    return "{} to {}".format(*squares)


def shogi(text):
    def square(found):
        return cell(ord(found[2]) - ord("a"), 9 - int(found[1]), 9)

    return re.sub(r"(\d)([a-i])", square, text).replace("*", "@")


def ultimate(text):
    block, row, column = numbers(text)[-3:]
    return cell(block // 3 * 3 + row, block % 3 * 3 + column, 9)


def go(text):
    if "PASS" in text:
        return "pass"
    return chr(ord(text[2]) - (text[2] > "i")) + text[3:]


# Our name, their name, and how their text becomes ours. A comma parts two of our moves.
SHARED = [
    ("tictactoe", "tic_tac_toe", lambda text: "{} {}".format(*numbers(text))),
    ("connectfour", "connect_four", lambda text: text[1:]),
    ("othello", "othello", str),
    ("breakthrough", "breakthrough", lambda text: flipped(text, 8)),
    ("chess", "chess", str),
    ("antichess", "antichess", str),
    ("crazyhouse", "crazyhouse", str),
    ("english_draughts", "checkers", draughts),
    ("clobber", "clobber(rows=6,columns=5)", lambda text: flipped(text, 6)),
    ("amazons", "amazons", lambda t: cells(re.sub(r"\d+", lambda n: str(int(n[0]) - 1), t), 10)),
    ("gomoku", "gomoku", lambda text: cells(text, 15)),
    ("go_9x9", "go(board_size=9)", go),
    ("go", "go", go),
    ("hex", "hex", str),
    ("lines_of_action", "lines_of_action", lambda text: text[:2] + text[3:]),
    ("nine_mens_morris", "nine_mens_morris", lambda t: "".join(POINTS[n] for n in numbers(t))),
    ("pentago", "pentago", lambda text: f"{flipped(text[:2], 6)},{TWISTS[ord(text[2]) - 115]}"),
    ("shogi", "shogi", shogi),
    ("ultimate_tictactoe", "ultimate_tic_tac_toe", ultimate),
    ("xiangqi", "xiangqi", lambda text: cells(text, 10)),
]


def their_moves(state):
    """Each move's text with its actions. Some begin with an action that only picks."""
    for action in state.legal_actions():
        text = state.action_to_string(action)
        if state.get_game().get_type().short_name == "crazyhouse" and "@" not in text:
            # Its SAN has letters of its own for promoted pieces.
            text = pyspiel.crazyhouse.action_to_move(action, state.board()).to_lan()
        if text.startswith("Choose") or " From " in text:
            for rest, actions in their_moves(state.child(action)):
                yield f"{text} {rest}", [action, *actions]
        else:
            yield text, [action]


def our_moves(name, state):
    """Each move's text, with what gives the state after it."""
    if name == "english_draughts":
        return {state.game.action_name(it): [it] for it in state.legal_actions()}
    moves = state.legal_moves()
    if name == "pentago":
        return {f"{move},{twist}": [move, twist] for move in moves for twist in TWISTS}
    if name in ("chess", "antichess"):
        return {san.rstrip("+#"): [san] for san in state.legal_moves("san")}
    return {move.removeprefix("x"): [move] for move in moves}


@pytest.mark.parametrize(("name", "their_name", "translate"), SHARED, ids=[it[0] for it in SHARED])
@pytest.mark.parametrize("seed", range(2))
def test_legal_moves_and_results_agree(name, their_name, translate, seed):
    ours, theirs = piecewise.load(name), pyspiel.load_game(their_name).new_initial_state()
    luck, first = random.Random(seed), theirs.current_player()
    for _ in range(200):
        if ours.is_over or theirs.is_terminal():
            break
        offered = {translate(text): actions for text, actions in their_moves(theirs)}
        if translate is str:
            offered = {text.rstrip("+#"): actions for text, actions in offered.items()}
        legal = our_moves(name, ours)
        assert sorted(legal) == sorted(offered), ours
        text = luck.choice(sorted(legal))
        for action in offered[text]:
            theirs.apply_action(action)
        for move in legal[text]:
            ours = ours.play(move) if isinstance(move, str) else ours.step(move)
    # The two count moves towards a draw differently.
    if any(ours.rewards()) or (any(theirs.returns()) and not name.startswith("go")):
        assert ours.rewards()[0] == theirs.returns()[first], ours


@pytest.mark.parametrize("name", ["connectfour", "checkers", "chess2", "four_player_teams"])
def test_its_own_simulation_passes(name):
    game = pyspiel.load_game(piecewise.openspiel.register(name, max_steps=40))
    pyspiel.random_sim_test(game, num_sims=2, serialize=False, verbose=False)


def test_its_mcts_beats_random_play():
    game = pyspiel.load_game(piecewise.openspiel.register("tictactoe"))
    luck = np.random.RandomState(0)
    bot, total = (
        mcts.MCTSBot(game, 2, 200, mcts.RandomRolloutEvaluator(1, luck), random_state=luck),
        0,
    )
    for _ in range(5):
        state = game.new_initial_state()
        while not state.is_terminal():
            is_bots = state.current_player() == 0
            state.apply_action(bot.step(state) if is_bots else luck.choice(state.legal_actions()))
        total += state.returns()[0]
    assert total >= 4


def test_a_sealed_choice_is_in_no_other_players_strings():
    start = pyspiel.load_game(piecewise.openspiel.register("chess2")).new_initial_state()
    first, second = (start.child(action) for action in start.legal_actions()[:2])
    for view in ["information_state_string", "observation_string", "observation_tensor"]:
        assert getattr(first, view)(1) == getattr(second, view)(1)
        assert getattr(first, view)(0) != getattr(second, view)(0)
