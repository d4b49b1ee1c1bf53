"""The speed of replay: ``python -m tests.benchmark.replaying PEER [FILES]``."""

import random
import tempfile
from pathlib import Path

import click

import masyu_logic as ml

from .__main__ import collection_argument, entries_of
from .reading import seconds
from .research import followed

TIMER = """
import sys, time
from masyu_logic import load
from masyu_logic.research import replay
logs = list(load(sys.argv[1]))
start = time.process_time()
count = sum(len(replay(log{}).moves) for log in logs)
print(count, time.process_time() - start)
"""


def as_log(entry):
    """An entry that has no moves is solved by following hints."""
    if "moves" in entry.metadata:
        return entry
    return ml.Entry(
        entry.grid, {"moves": [e for hint, _ in followed(entry.grid, "likely") for e in hint.lines]}
    )


@click.command()
@click.argument("peer", type=click.Path(exists=True, file_okay=False, resolve_path=True))
@collection_argument
@click.option("--sample", default=20, help="How many solves to replay.")
@click.option("--side", default=17, help="The greatest width and height to take.")
@click.option("--rounds", default=2, help="The best of so many runs is taken.")
@click.option("--seed", default=0)
@click.option("--quick", is_flag=True, help="Time this checkout's quick replay.")
def main(peer, files, sample, side, rounds, seed, quick):
    """CPU time to replay solves with the default rules, as a multiple of that of PEER, another checkout."""
    entries = [e for e in entries_of(files) if max(e.grid.width, e.grid.height) <= side]
    logs = list(map(as_log, random.Random(seed).sample(entries, min(sample, len(entries)))))
    count = sum(len(log.metadata["moves"]) for log in logs)
    with tempfile.TemporaryDirectory() as folder:
        ml.dump(logs, file := Path(folder, "logs.jsonl"), "json")
        timers = {
            Path(ml.__file__).parents[1]: TIMER.format(", quick=True" if quick else ""),
            peer: TIMER.format(""),
        }
        times = [[seconds(at, file, count, timer) for at, timer in timers.items()] for _ in range(rounds)]
    ours, theirs = map(min, zip(*times, strict=True))
    print(f"{ours / theirs:.2f} times as long, for {count:,} moves ({count / ours:,.0f} a second)")


if __name__ == "__main__":
    main()
