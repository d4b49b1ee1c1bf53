"""CPU seconds, ours and the peers'."""

import resource
import shutil
import subprocess
import time

import click


def seconds(function, *args, **kwargs):
    start = time.process_time()
    function(*args, **kwargs)
    return time.process_time() - start


def puzzlekit_seconds(grid):
    """OR-Tools CP-SAT on one thread, solving with no explanation."""
    try:
        import puzzlekit
    except ImportError:
        raise click.ClickException('the benchmark needs puzzlekit: pip install -e ".[bench]"') from None
    rows = (" ".join(row.lower().replace(".", "-")) for row in grid.rows)
    text = "\n".join([f"{grid.height} {grid.width}", *rows])
    return seconds(puzzlekit.solve, text, "masyu", solver_options={"num_workers": 1, "time_limit_sec": 120})


def pearl_seconds(seed):
    """Simon Tatham's Pearl making one 12x12 Tricky puzzle."""
    program = shutil.which("sgt-pearl") or shutil.which("sgt-pearl", path="/usr/games")
    if not program:
        raise click.ClickException("the generator benchmark needs sgt-pearl, from Debian's sgt-puzzles")
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    subprocess.run([program, "--generate", "1", f"12x12dt#{seed}"], check=True, capture_output=True)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
