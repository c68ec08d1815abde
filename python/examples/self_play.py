"""Spreads the computer's games against itself over Ray, and writes them as PGN.

python self_play.py chess --games 100 --out games.pgn
python self_play.py my.game --address ray://head:10001 --out games.pgn

Each game depends on its seed alone, so the file is the same for any number of workers, and a game
whose worker dies is simply played again. The rules travel with the state, so workers need no files.
"""

import argparse
import os
import random
import site
import sys
import tempfile
from pathlib import Path

import piecewise

# The first moves are random, so that games differ.
RANDOM_MOVES, MOST_MOVES = 4, 400


def play(start: piecewise.State, seed: int, nodes: int) -> str:
    match, luck = piecewise.Match(start), random.Random(seed)
    computer = piecewise.Computer(nodes=nodes, seed=seed)
    while match.outcome() is None and len(match) < MOST_MOVES:
        chosen = None if len(match) < RANDOM_MOVES else computer.choose(match)
        match.play(chosen or luck.choice(sorted(match.legal_moves())))
    return piecewise.Record(match, {"Event": "Self-play", "Round": str(seed)}).to_pgn()


def keep_to_this_machine(home: Path) -> None:
    """Has a local Ray listen on the loopback address, and contact nobody."""
    # Unless its home folder describes a cluster, Ray asks cloud metadata services where it is.
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    os.environ.update(
        PYTHONUSERBASE=site.getuserbase(),
        HOME=str(home),
        USERPROFILE=str(home),
        RAY_USAGE_STATS_ENABLED="0",
        RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Self-play over Ray, written as PGN.")
    parser.add_argument("game", help="a bundled game or a .game file")
    parser.add_argument("--out", type=Path, required=True, help="a file that does not exist yet")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="that of the first game")
    parser.add_argument("--nodes", type=int, default=5000, help="positions searched for a move")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--workers", type=int, help="how many to start here; by default one a core")
    where.add_argument("--address", help="that of a running cluster")
    arguments = parser.parse_args()
    if arguments.workers is not None and arguments.workers < 1:
        parser.error("--workers must be at least 1")
    try:
        start = piecewise.load(arguments.game)
        out = arguments.out.open("x", encoding="utf-8")
    except (OSError, piecewise.RulesError) as error:
        sys.exit(str(error))

    scratch = tempfile.TemporaryDirectory()
    if not arguments.address:
        keep_to_this_machine(Path(scratch.name))
    import ray  # It reads its settings now.

    if arguments.address:
        ray.init(arguments.address)
    else:
        ray.init("local", num_cpus=arguments.workers, include_dashboard=False)
    task, shared = ray.remote(max_retries=-1)(play), ray.put(start)
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    pending = [task.remote(shared, seed, arguments.nodes) for seed in seeds]
    with out:
        for number, record in enumerate(pending, 1):
            print(ray.get(record), file=out, flush=True)
            print(f"{number} of {len(pending)} games", flush=True)
    ray.shutdown()
    scratch.cleanup()


if __name__ == "__main__":
    main()
