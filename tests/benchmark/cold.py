"""Run as a new process on one grid from standard input: prints the cold costs, and the peak memory."""

import json
import sys
import time
from pathlib import Path


def peak_megabytes():
    # getrusage would report the parent's peak, which a child inherits on Linux.
    status = Path("/proc/self/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM")), float("nan"))


def main():
    text = sys.stdin.read()
    marks = [time.process_time()]
    import masyu_logic as ml

    marks.append(time.process_time())
    grid = ml.parse(text)
    ml.hint(grid)
    marks.append(time.process_time())
    walk = ml.solve(grid)
    marks.append(time.process_time())
    spans = {name: marks[i + 1] - marks[i] for i, name in enumerate(("import", "first hint", "solve"))}
    print(json.dumps({**spans, "status": walk.status, "steps": len(walk.steps), "MB": peak_megabytes()}))


if __name__ == "__main__":
    main()
