"""Print peer's time ÷ ours for each job and size, as a Markdown table."""

import argparse
import importlib
import pkgutil
import secrets

from threadpoolctl import threadpool_limits

import benchmarks.api
from benchmarks.datasets import SHAPES, SIZES
from benchmarks.race import CLOCKS, best_time


def main() -> None:
    found = pkgutil.iter_modules(benchmarks.api.__path__)
    modules = [module.name for module in found if not module.name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=modules, default=modules)
    parser.add_argument("--sizes", nargs="+", choices=list(SIZES), default=list(SIZES))
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=["plain"])
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10_000))
    parser.add_argument("--clock", choices=list(CLOCKS), default="wall")
    options = parser.parse_args()
    clock = CLOCKS[options.clock]
    print(f"Seed {options.seed}, {options.clock} time, one BLAS thread.\n")
    print("| Job | Size | Shape | regviz, ms | Quickest peer | Peer, ms | Ratio | Target |")
    print("|---|---|---|--:|---|--:|--:|--:|")
    for name in options.only:
        races = importlib.import_module(f"benchmarks.api.{name}").races
        for size in options.sizes:
            for shape in options.shapes:
                for race in races(size, shape, options.seed):
                    with threadpool_limits(1):
                        ours = best_time(race.ours, clock, budget=3.0)
                        peers = {peer: best_time(job, clock) for peer, job in race.peers.items()}
                    cells = [race.job, size, shape, f"{1e3 * ours:,.1f}", "", "", "", ""]
                    if peers:
                        peer = min(peers, key=peers.__getitem__)
                        ratio = peers[peer] / ours
                        cells[4:7] = peer, f"{1e3 * peers[peer]:,.1f}", f"{ratio:.1f}"
                        if race.target:
                            cells[7] = f"{race.target:g}{' missed' if ratio < race.target else ''}"
                    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
