"""States, their errors and their pickles."""

import copy
import pickle
import random
import shutil
import signal
import subprocess
import sys
import threading
import xml.etree.ElementTree as ET
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest

import piecewise

ROOT = Path(__file__).parents[2]
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def walk(state, steps, seed=0):
    luck = random.Random(seed)
    for _ in range(steps):
        yield state
        if state.is_over:
            return
        state = state.step(luck.choice(state.legal_actions()))


def test_published_counts():
    chess = piecewise.load("chess")
    assert [chess.perft(depth) for depth in range(6)] == [1, 20, 400, 8902, 197281, 4865609]
    assert chess.with_position(KIWIPETE).perft(3) == 97862
    assert piecewise.load(ROOT / "games/tictactoe.game").perft(9) == 127872
    assert piecewise.load("tictactoe").perft(10_000) == 0


def test_a_game_from_start_to_end():
    state = start = piecewise.load("chess")
    assert "Nf3" in state.legal_moves("san") and state.format_move("Nf3") == "g1f3"
    for move in ["f3", "e7e5", "g4", "Qh4#"]:
        assert state.outcome() is None and state.rewards() == [0, 0]
        state = state.play(move)
    assert (state.is_over, state.in_check, state.legal_moves()) == (True, True, [])
    assert state.outcome() == piecewise.Outcome((1,), (0,), "Black wins", "White is checkmated.")
    assert state.rewards() == [-1, 1] and state.piece_at(4, 7) == (1, 4)
    assert start == piecewise.load("chess") and len({start, state, copy.deepcopy(start)}) == 2
    with pytest.raises(AttributeError):
        state.to_move = 1


def test_random_games_have_the_known_odds():
    tally = piecewise.load("tictactoe").playouts(20_000, seed=1)
    assert sum(tally.wins) + tally.draws == 20_000
    assert tally.wins[0] / 20_000 == pytest.approx(737 / 1260, abs=0.015)


@pytest.mark.parametrize("name", piecewise.bundled_games())
def test_moves_actions_and_pickles_agree(name):
    start = piecewise.load(name, from_mover=len(name) % 2 == 0)
    for number, state in enumerate(walk(start, 45)):
        # Each call leaves texts behind for later positions.
        moves = state.legal_moves()
        assert state.legal_actions() == np.flatnonzero(state.action_mask()).tolist()
        for move in random.Random(number).sample(moves, min(2, len(moves))):
            assert state.format_move(move) == move
            if not state.begun and not state.is_over:
                stepped = state
                for action in state.actions_of(move):
                    last, stepped = stepped.move_of(action), stepped.step(action)
                assert (stepped, last) == (state.play(move), move)
        if number % 9 == 0 or state.begun:
            again = pickle.loads(pickle.dumps(state))
            assert again == state and hash(again) == hash(state)
    assert ET.fromstring(state.svg()).tag == "{http://www.w3.org/2000/svg}svg"
    assert state.position() in str(state) and start.game.players[0] in start.game.rules()


def test_a_pickle_carries_every_file_of_its_rules(tmp_path):
    folder = tmp_path / "règles"
    folder.mkdir()
    (folder / "base.game").write_text('game Base extends "tictactoe.game" { board { size: 4x4 } }')
    (folder / "mark.svg").write_text('<svg viewBox="0 0 9 9"><rect width="7" height="7"/></svg>')
    rules = 'game Mine extends "base.game" {\r\n piece Mark is Mark { image: "mark.svg" } }'
    (folder / "mine.game").write_text(rules, encoding="utf-16")
    data = pickle.dumps(piecewise.load(folder / "mine.game").play("0 0"))
    shutil.rmtree(folder)
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).perft(2))"
    assert subprocess.check_output([sys.executable, "-c", script], input=data) == b"210\n"


def test_the_first_format_of_pickles_opens():
    state, episode, match = pickle.loads((ROOT / "tests/saved/pickle-1/all.pickle").read_bytes())
    assert state.legal_moves() == ["9x18x25", "9x18x27"] and len(state.begun) == 1
    assert episode.state == match.state == piecewise.load("chess").play("e4").play("c5")


def test_bad_rules_raise_their_diagnostics(tmp_path):
    path = tmp_path / "bad.game"
    path.write_text('game Bad extends "tictactoe.game" {\n  board { size: 3x }\n}')
    with pytest.raises(piecewise.RulesError, match=r"bad\.game:2") as caught:
        piecewise.load(path)
    first = pickle.loads(pickle.dumps(caught.value)).diagnostics[0]
    assert (first.is_error, first.line, first.file) == (True, 2, str(path))
    with pytest.raises(FileNotFoundError, match="did you mean 'chess'"):
        piecewise.load("Chess")
    with pytest.raises(piecewise.RulesError, match="folder"):
        piecewise.load(tmp_path)
    with pytest.raises(piecewise.RulesError):
        piecewise.load_text("")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda s: s.play("e2e5"), piecewise.IllegalMoveError, "e5"),
        (lambda s: s.play(""), piecewise.IllegalMoveError, "move"),
        (lambda s: s.play(3), TypeError, "step"),
        (lambda s: s.step(0), piecewise.IllegalMoveError, r"\(a8 to b8\) is not legal"),
        (lambda s: s.step(-1), piecewise.IllegalMoveError, "no action -1"),
        (lambda s: s.step(10**30), piecewise.IllegalMoveError, "no action"),
        (lambda s: s.step(1.0), TypeError, "integer"),
        (lambda s: s.perft(-1), ValueError, "depth"),
        (lambda s: s.with_position("8/8 w"), piecewise.PositionError, "8"),
        (lambda s: s.with_arrangement(1), piecewise.PositionError, "arrangement"),
        (lambda s: s.legal_moves("uci"), ValueError, "coordinates"),
        (lambda s: s.observation(2), ValueError, "player must be from 0 to 1"),
        (lambda s: s.observation(out=np.zeros(3, np.float32)), ValueError, r"not \(3,\)"),
        (lambda s: s.observation(out=np.zeros(3)), TypeError, "float32, not one of float64"),
        (lambda s: s.observation(out=s.observation().copy("F")), ValueError, "C order"),
        (lambda s: s.action_mask(out=np.frombuffer(bytes(1972), bool)), ValueError, "read-only"),
        (lambda s: piecewise.Computer(level=11).choose(s), ValueError, "level"),
        (lambda s: piecewise.Computer(seconds=float("nan")).choose(s), ValueError, "seconds"),
        (lambda s: piecewise.Computer(weights="none").choose(s), piecewise.WeightsError, "none"),
    ],
)
def test_bad_arguments_say_why(call, error, words):
    with pytest.raises(error, match=words):
        call(piecewise.load("chess"))


def test_a_notebook_shows_names_as_text():
    figure = piecewise.load("shogi")._repr_html_()
    assert ET.fromstring(figure.replace('"><figcaption', '"/><figcaption'))[1].text.startswith("S")
    assert "<b>" not in piecewise._data.figure("", "<b>")


def test_the_computer_and_records():
    match = piecewise.Match(piecewise.load("chess"))
    for move in ["f3", "e5", "g4"]:
        match.play(move)
    assert piecewise.Computer(nodes=2000, weights="shipped").choose(match) == "d8h4"
    text = piecewise.Record(match, {"Event": 'Café "1"'}).to_pgn()
    records = piecewise.Records(match.state, BytesIO(f'[Event "?"]\n1. e5 *\n\n{text}'.encode()))
    with pytest.raises(piecewise.RecordError, match="e5"):
        next(records)
    [record] = records
    assert record.tags["Event"] == 'Café "1"' and record.to_pdn() is None
    assert record.to_match().moves("san") == ["f3", "e5", "g4"] and match.undo() == "g2g4"


@pytest.mark.parametrize(
    "work",
    [
        lambda state: state.perft(20),
        lambda state: state.playouts(10**12),
        lambda state: piecewise.Computer(nodes=10**15).choose(state),
    ],
)
def test_a_long_call_lets_other_threads_run_and_hears_ctrl_c(work):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    state = piecewise.load("chess")
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        work(state)
    signal.signal(signal.SIGINT, previous)
