"""The examples, and the code in the manual."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import piecewise

PACKAGE = Path(__file__).parents[1]


@pytest.mark.parametrize("page", ["README.md", "../docs/python.md"])
def test_the_manual_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (PACKAGE / page).read_text(), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


def test_the_agent_learns_to_beat_random_play():
    command = [sys.executable, PACKAGE / "examples/train.py", "tictactoe", "--rounds", "60"]
    report = subprocess.check_output(command, text=True)
    before, after = map(float, re.findall(r"wins ([\d.]+)%", report))
    assert before < 50 and after > 85


def workers_of(driver):
    """The processes under `driver` that are playing a game."""
    rows = []
    for path in Path("/proc").glob("[0-9]*"):
        try:
            parent = (path / "stat").read_text().rpartition(")")[2].split()[1]
            rows.append((int(path.name), int(parent), (path / "cmdline").read_bytes()))
        except OSError:
            continue
    family = {driver}
    for _ in range(4):
        family |= {pid for pid, parent, _ in rows if parent in family}
    return [pid for pid, _, title in rows if pid in family and title.startswith(b"ray::play")]


@pytest.mark.skipif(sys.platform != "linux", reason="it finds a worker through /proc")
def test_self_play_is_the_same_for_any_workers_and_survives_their_death(tmp_path):
    def command(workers):
        script = [sys.executable, PACKAGE / "examples/self_play.py", "connectfour"]
        out = ["--out", tmp_path / f"{workers}.pgn", "--workers", str(workers)]
        return [*script, *out, "--games", "12", "--nodes", "1000"]

    subprocess.run(command(1), check=True, capture_output=True)
    with subprocess.Popen(command(2), stdout=subprocess.DEVNULL) as driver:
        while not (workers := workers_of(driver.pid)):
            assert driver.poll() is None, "no worker was seen"
            time.sleep(0.01)
        os.kill(workers[0], signal.SIGKILL)
    assert driver.returncode == 0
    assert (tmp_path / "1.pgn").read_text() == (tmp_path / "2.pgn").read_text()
    with (tmp_path / "2.pgn").open("rb") as file:
        records = list(piecewise.Records(piecewise.load("connectfour"), file))
    assert [record.tags["Round"] for record in records] == [str(seed) for seed in range(12)]
    assert len({record.to_match().state for record in records}) > 8
